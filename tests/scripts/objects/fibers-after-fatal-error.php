<?php
// After a fatal error, nothing of a suspended fiber runs, whether it is freed or stays to the end.
class Witness { function __destruct() { echo "destructor\n"; } }
function steps() { try { yield Fiber::suspend(); } finally { echo "generator\n"; } }
function suspended() {
    $fiber = new Fiber(function () {
        $witness = new Witness;
        try { array_map(fn() => steps()->current(), [1]); } catch (Throwable) { echo "catch\n"; } finally { echo "finally\n"; }
    });
    $fiber->start();
    return $fiber;
}
function fail() { $local = suspended(); eval('function fail() {}'); }
$alone = suspended();
$listed = [suspended()];
fail();
