<?php // An uncaught exception is reported as a fatal error, yet destructors and finally blocks still run.
class Noisy {
    function __construct(public string $name) {}
    function __destruct() { echo "$this->name is destructed\n"; }
}
function waiting() {
    try { yield; } finally { echo "the generator is closed\n"; }
}
function fail(Noisy $argument) {
    $local = new Noisy('the local');
    throw new Exception('uncaught');
}
register_shutdown_function(fn() => print "shutting down\n");
$alone = new Noisy('the global');
$shared = $twin = new Noisy('the shared one');
$generator = waiting();
$generator->current();
fail(new Noisy('the argument'));
