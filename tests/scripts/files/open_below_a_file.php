<?php
var_dump(fopen(__FILE__ . '/x', 'r'), file_put_contents(__FILE__ . '/x/y', ''), opendir(__FILE__ . '/x'));
