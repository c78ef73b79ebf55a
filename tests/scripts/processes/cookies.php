<?php
// Cookies go nowhere at the command line, but are checked.
ob_start();
$arguments = [
    [''], ['a b'], ["a\0b"], ['a', 'b c;'], ['a', "b\0"], ['a', 'b=c'], ['a', 'b', 0, '/a;'], ['a', 'b', 0, '/a=b', 'c,d'], ['a', 'b', 253402300799], ['a', 'b', 253402300800],
    ['a', '', 253402300800], ['a', 'b', [], '/'], ['a', 'b', ['x']], ['a', 'b', ['unknown' => 1]], ['a', 'b', ['PATH' => 'a b']], ['a', 'b', ['domain' => "a\n"]],
    ['a', 'b', ['expires' => '253402300800']], ['a', 'b', ['samesite' => 'a;b', 'httponly' => [], 'secure' => 1]], ['a', 'b', ['partitioned' => true]],
    ['a', 'b', ['partitioned' => true, 'secure' => true]], ['a', 'b', ['path' => []]], ['', 'b', ['unknown' => 1]], ['a', 'b', ['samesite' => "a\nb"]],
    ['a', '', ['partitioned' => true]], ['a', 'b', 0, "a\0;"],
];
set_error_handler(fn($level, $message) => print "$message: ");
foreach (['setcookie', 'setrawcookie'] as $function) {
    foreach ($arguments as $list) {
        try {
            echo json_encode($function(...$list)), "\n";
        } catch (Error $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}
