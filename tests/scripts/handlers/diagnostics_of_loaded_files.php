<?php
// The handler hears of a file's diagnostics once its functions and classes are declared, in the order of the source.
function load(int $number, string $code, bool $evaluates = false) {
    $GLOBALS['number'] = $number;
    echo "-- $number\n";
    $file = tempnam(sys_get_temp_dir(), 'held');
    file_put_contents($file, "<?php $code");
    try {
        $evaluates ? eval($code) : require $file;
    } catch (Throwable $thrown) {
        echo $thrown::class, ' with ', declared(), "\n";
    }
    unlink($file);
}

function declared() {
    global $number;
    return json_encode([class_exists("A$number"), class_exists("B$number"), function_exists("f$number")]);
}

$throws = false;
set_error_handler(function ($level, $message) use (&$throws) {
    echo substr($message, 0, 40), ' ', declared(), "\n";
    if ($throws) throw new Exception;
});

$members = fn($n) => "class A$n { function m(int \$a = null) {} } class B$n extends ArrayObject { function count() {} }
    function f$n(int \$a = null) {} echo \"runs\n\";";
load(1, $members(1));
load(2, 'class B2 extends ArrayObject { function count() {} } class A2 { function m(int $a = null) {} }');
load(3, 'echo "runs\n"; class B3 implements Countable { function count() {} }');
load(4, 'use Plain; switch (1) { case 1: continue; } function f4() {}');
load(5, '(integer) 1; function f5() {} not code');
load(6, 'function f6(int $a = null) {} class A6 {}', true);

// What it throws leaves them declared, and the rest is not heard.
$throws = true;
load(7, $members(7));
load(8, 'class B8 extends ArrayObject { function count() {} function getIterator() {} }');
load(9, 'class B9 implements Countable { function count() {} }');
load(10, 'function f10(int $a = null, int $b = null) {} class A10 {}', true);
