<?php
try { array_key_exists([], []); } catch (TypeError $e) { echo $e->getTraceAsString(), "\n"; }
class Text { function __toString() { debug_print_backtrace(); return ''; } }
strval(new Text);
try { require __DIR__ . '/included/throws.inc'; } catch (Exception $e) { echo $e->getTraceAsString(), "\n"; }

$e = new Exception;
$odd = ['x', ['file' => 0], ['file' => 'f', 'line' => null, 'function' => 1, 'args' => 2]];
(new ReflectionProperty($e, 'trace'))->setValue($e, $odd);
echo $e->getTraceAsString(), "\n";
