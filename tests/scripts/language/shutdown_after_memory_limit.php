<?php
class Note {
    function __construct(public $text) {}
    function __destruct() { echo $this->text, "\n"; }
}
$old = new Note('made before the error');
register_shutdown_function(function () {
    echo substr(error_get_last()['message'], 0, 19), "\n";
    new Note('made after it');
});
ini_set('display_errors', 0);
ini_set('memory_limit', '8M');
for ($hoard = []; ; ) $hoard[] = str_repeat('x', 2000 + count($hoard) % 2);
