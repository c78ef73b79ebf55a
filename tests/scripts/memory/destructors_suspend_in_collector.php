<?php

// A destructor that the collector runs in a fiber has a fiber of its own to suspend.

final class Waiter
{
    public $self;

    public function __construct()
    {
        $this->self = $this;
    }

    public function __destruct()
    {
        echo "a destructor starts\n";
        $GLOBALS['waiting'][] = Fiber::getCurrent();
        Fiber::suspend();
        echo "a destructor ends\n";
    }
}

$waiting = [];
$fiber = new Fiber(function () {
    new Waiter;
    new Waiter;
    gc_collect_cycles();
    echo "collected\n";
});
$fiber->start();
var_dump($fiber->isTerminated(), in_array($fiber, $waiting, true));
foreach ($waiting as $other) {
    $other->resume();
}
