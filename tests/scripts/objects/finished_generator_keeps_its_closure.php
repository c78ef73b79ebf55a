<?php
class Noisy {
    function __construct(private $name) {}
    function __destruct() { echo "$this->name is destroyed\n"; }
    function steps() { yield 1; }
}
function generator_of($captured, $fails) {
    return (function ($argument) use ($captured, $fails) {
        yield 1;
        if ($fails) throw new Exception;
    })(new Noisy('the argument'));
}
ini_set('zend.exception_ignore_args', '1');
foreach ([false, true] as $fails) {
    $generator = generator_of(new Noisy('the capture'), $fails);
    try {
        foreach ($generator as $_);
    } catch (Exception) {
    }
    echo "finished\n";
    $generator = null;
    echo "dropped\n";
}
$generator = new Noisy('the object')->steps();
foreach ($generator as $_);
echo "finished\n";
