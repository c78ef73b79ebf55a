<?php
function show(string $after): void
{
    echo $after, ': ', error_reporting(), ' ', json_encode(ini_get_all()['error_reporting']), "\n";
}

error_reporting(E_ALL);
show('no change');
error_reporting(0);
error_reporting(E_ERROR | E_PARSE);
show('two calls');
var_dump(ini_set('error_reporting', '7'));
show('ini_set');
@(fn() => error_reporting(E_NOTICE))();
show('a silenced call');
(new Fiber(fn() => show('in a fiber')))->start();
ini_restore('error_reporting');
echo error_reporting(), "\n";
