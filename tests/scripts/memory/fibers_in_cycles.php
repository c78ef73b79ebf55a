<?php

// The collector sees all that a suspended fiber's frames own, and frees nothing that something else still does.

final class Holder
{
    public $fiber;

    public function wait()
    {
        Fiber::suspend();
    }
}

function pair($first, $second) {}

function rows($holder)
{
    yield Fiber::suspend();
}

$places = [
    'variable' => function ($holder) { Fiber::suspend(); },
    'method' => function ($holder) { $holder->wait(); },
    'half-built array' => function ($holder) { [$holder, Fiber::suspend()]; },
    'half-built call' => function ($holder) { pair([$holder], Fiber::suspend()); },
    'extra argument' => function () { Fiber::suspend(); },
    'generator' => function ($holder) { foreach (rows($holder) as $row); },
    'named variable' => function ($holder) { $name = 'other'; $$name = $holder; Fiber::suspend(); },
    'hot loop' => function ($holder) {
        for ($i = 0; $i < 300; $i++) {
            $local = [$holder, $i];
            if ($i === 299) $holder->wait();
        }
    },
];

foreach ($places as $name => $place) {
    $holder = new Holder;
    $holder->fiber = new Fiber(function ($holder) use ($name, $place) {
        try {
            $place($holder);
        } finally {
            echo "$name: closed\n";
        }
    });
    $holder->fiber->start($holder);
    gc_collect_cycles();
    echo "$name: ", $holder->fiber->isSuspended() ? "suspended\n" : "lost\n";
    unset($holder);
    gc_collect_cycles();
}
echo "end\n";
