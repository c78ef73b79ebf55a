<?php
[$object, $array] = [new stdClass, []];
try { @$object->total += []; } catch (TypeError) {}
try { @$array['total'] %= 0; } catch (DivisionByZeroError) {}
try { @$total *= []; } catch (TypeError) {}
var_dump($object, $array, array_key_exists('total', get_defined_vars()));
