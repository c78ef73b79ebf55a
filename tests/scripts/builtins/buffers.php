<?php
ob_start();
echo 'outer ';
ob_start(fn($text, $mode) => "[$mode:" . strtoupper($text) . ']');
echo 'a';
ob_flush();
echo 'dropped';
ob_clean();
echo 'b';
$state = [ob_get_level(), ob_get_length(), ob_get_contents(), ob_get_status()['flags']];
ob_end_flush();
var_dump(ob_get_clean(), $state);

function reversed($text) { return strrev($text); } ob_start('reversed', 3);
echo 'ab', 'cd', 'e';
print_r(ob_list_handlers());
ob_end_flush();

ob_start(fn() => false);
echo "refused\n";
ob_flush();
echo "passes\n";
ob_end_clean();

var_dump(ob_flush(), ob_clean(), ob_end_flush(), ob_end_clean(), ob_get_flush(), ob_get_clean(), ob_start('none'));

ob_start(fn() => throw new Exception('from the handler'));
echo "kept\n";
try {
    ob_end_flush();
} catch (Exception $error) {
    echo $error->getMessage(), "\n";
}

ob_start(fn($text) => "$text-at the end\n", 0, 0);
var_dump(ob_clean(), ob_flush(), ob_end_clean(), ob_get_clean() !== false);
