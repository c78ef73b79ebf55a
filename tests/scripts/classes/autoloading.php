<?php
require __DIR__ . '/attempt.inc';

function first($name) { echo "first $name\n"; }
class Loader {
    static function shared($name) { echo "shared $name\n"; }
    private function own($name) {
        echo "own $name\n";
        var_dump(class_exists($name));
        if ($name === 'Wanted') {
            eval('class Wanted {}');
        }
    }
    function register() { spl_autoload_register([$this, 'own'], prepend: true); }
}
spl_autoload_register('first');
spl_autoload_register('FIRST');
spl_autoload_register('loader::SHARED');
new Loader()->register();
var_dump(spl_autoload_functions());

var_dump(class_exists('\Wanted'), interface_exists('A\B'), class_exists('Lazy', false), class_exists('no name'));
var_dump(new stdClass instanceof Unloaded);
var_dump(spl_autoload_unregister([Loader::class, 'shared']), spl_autoload_unregister('strlen'));
spl_autoload_call('Direct');

spl_autoload_register(fn($name) => throw new Exception("no $name"), prepend: true);
for ($i = 0; $i < 2; $i++) {
    attempt(function () { class Orphan extends Absent {} });
}
var_dump(class_exists('Orphan', false));
attempt(fn() => spl_autoload_register('spl_autoload_call'));
