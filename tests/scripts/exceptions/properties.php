<?php
class Preset extends Exception { protected $message = 'preset'; protected $code = 'text'; }
enum Mode { case Fast; }
class Worker {
    function run(#[SensitiveParameter] $secret, ...$rest) { return self::fail(); }
    static function fail() { return array_map(fn() => new Preset(previous: new TypeError('inner', 3)), [1])[0]; }
}

$error = new Worker()->run('password', Mode::Fast, new stdClass, 1.0, "a long string, with\na break", named: []);
var_dump($error->getMessage(), $error->getCode(), $error->getLine(), $error->getPrevious()->getCode());
echo $error, "\n";
print_r($error->getTrace()[2]);
var_dump(new ErrorException('message', 1, E_NOTICE, 'file.php'));

ini_set('zend.exception_string_param_max_len', '2');
echo (fn($text) => new Error)('abc')->getTraceAsString(), "\n";
ini_set('zend.exception_ignore_args', '1');
echo (fn($text) => new Error)('abc')->getTraceAsString(), "\n";

foreach ([fn() => new Error([]), fn() => new Exception(previous: new stdClass), fn() => clone $error, fn() => intdiv(1, 0)] as $misuse) {
    try {
        $misuse();
    } catch (Error $caught) {
        echo $caught::class, ' on line ', $caught->getLine(), ': ', $caught->getMessage(), "\n";
    }
}
