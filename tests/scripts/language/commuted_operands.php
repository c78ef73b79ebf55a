<?php
// PHP puts a variable before the result of a call, that before any other temporary, and a constant last.
set_error_handler(function ($level, $message) { echo "[$message] "; });
function same($value) { return $value; }
class Limits { const MOST = 3; }

foreach (['2', 'PHP_INT_SIZE', 'Limits::MOST', '-$int', 'strlen("$int")', 'same(2)', '@same(2)', '$int'] as $left) {
    foreach (['[]', '[$int]', 'func_get_args()', 'same([])', '$list'] as $right) {
        $multiply = eval("return fn(\$int, \$list) => $left * $right;");
        try { $multiply(2, []); } catch (TypeError $error) { echo "$left * $right: {$error->getMessage()}\n"; }
    }
}

foreach (['&', '|', '^', '+', '-'] as $operator) {
    $list = [];
    try { eval("6 $operator \$list;"); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
}

$half = 2.5;
echo 1.5 | $half, "\n";

// The swap also decides which of two temporaries goes first.
class Noisy
{
    public function __construct(private string $name) {}
    public function __destruct() { echo $this->name, ' '; }
}
foreach (['===', '!==', '==', '!=', 'xor', '<=>'] as $operator) {
    $compare = eval("return fn() => ([new Noisy('left')] $operator same([new Noisy('right')]));");
    for ($i = 0; $i < 3; $i++) {
        var_dump($compare());
    }
}
