<?php
set_error_handler(function ($level, $message) { echo "[$message] "; });

function attempt(string $label, Closure $work) {
    echo "$label: ";
    try { echo json_encode($work()), "\n"; } catch (Error $error) { echo $error->getMessage(), "\n"; }
}

// A literal name is `$this` itself. A computed one finds it only for reading.
$uses = [
    'return isset(${"this"})', 'return empty(${"th" . "is"})', 'return ${"this"} ?? 5', 'return isset($$name)',
    'return empty($$name)', 'return $$name ?? 5', 'return $$name', 'return isset($$name->p)', 'return gettype($$name)',
    '$$name = 1', '$$name .= 1', '$$name->p = 3', '$r = &$$name', 'global $$name', 'unset($$name)', 'unset($$name->p)',
];
foreach ($uses as $use) {
    $body = "{ \$name = 'this'; $use; }";
    $object = eval("return new class { public \$p = 1; static function without() $body function with() $body };");
    attempt("$use, static", $object::without(...));
    attempt($use, $object->with(...));
}

// A literal array becomes a name when it is compiled.
class Statics { static $Array = 1; }
foreach (['${[]}', 'isset(${[]})', '$object->{[]}', '$object->{[]} = 1', 'Statics::${[]}', '$GLOBALS[[]]'] as $use) {
    attempt($use, eval("return function () { \$object = new stdClass; return $use; };"));
}
