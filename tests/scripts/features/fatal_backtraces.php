<?php
class Loader {
    static function load(string $code, #[SensitiveParameter] string $password, array $options, object $with) { eval($code); }
}
function steps() { yield array_map(fn($n) => Loader::load('class Loader {} // and more', 'secret', [$n], new stdClass), [1.5]); }
register_shutdown_function(function () {
    $error = error_get_last();
    echo implode(' ', array_keys($error)), ': ', implode(' ', array_column($error['trace'], 'function')), "\n";
    ini_set('fatal_error_backtraces', '0');
    eval('function steps() {}');
});
foreach (steps() as $step);
