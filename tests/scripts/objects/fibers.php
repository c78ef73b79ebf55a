<?php
function attempt(callable $work) {
    try { $work(); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}

$fiber = new Fiber(function (int $first) {
    $second = Fiber::suspend($first + 1);
    try { Fiber::suspend($second + 1); } catch (Exception $e) { echo 'caught ', $e->getMessage(), "\n"; }
    return array_map(fn($n) => Fiber::suspend($n), [5]);
});
attempt($fiber->getReturn(...));
attempt($fiber->resume(...));
var_dump($fiber->start(first: 1), $fiber->resume(3), $fiber->throw(new Exception('in')), $fiber->isSuspended());
var_dump($fiber->resume(6), $fiber->isTerminated(), $fiber->getReturn());
attempt($fiber->start(...));
attempt(Fiber::suspend(...));

echo "nesting, and a backtrace\n";
$outer = new Fiber(function () use (&$outer) {
    new Fiber(function () use ($outer) {
        var_dump($outer->isRunning(), Fiber::getCurrent()->isRunning());
        throw new Exception('out');
    })->start();
});
try { $outer->start(); } catch (Exception $e) { echo $e->getTraceAsString(), "\n"; }
attempt($outer->getReturn(...));

echo "destruction\n";
$fiber = new Fiber(function () {
    try { Fiber::suspend(); } catch (Throwable) { echo "not caught\n"; } finally { attempt(Fiber::suspend(...)); }
});
$fiber->start();
unset($fiber);

echo "silence stays in its fiber\n";
$fiber = new Fiber(function () { echo error_reporting(), "\n"; @Fiber::suspend(); });
@$fiber->start();
echo error_reporting(), "\n";

echo "hot code, deep stacks and generators\n";
function depth(int $n): int { return $n ? depth($n - 1) + 1 : Fiber::suspend(0); }
function numbers() { for ($i = 0; $i < 300; $i++) yield Fiber::suspend($i); }
$fibers = [];
for ($i = 0; $i < 20; $i++) {
    $fibers[$i] = new Fiber(fn() => depth(5000) + array_sum(iterator_to_array(numbers())));
    $fibers[$i]->start();
}
while (!$fibers[0]->isTerminated()) foreach ($fibers as $i => $each) $each->resume($i);
echo $fibers[19]->getReturn(), "\n";

$last = new Fiber(function () { try { Fiber::suspend(); } finally { echo "closed at the end\n"; } });
$last->start();
new Fiber(fn() => exit("exit\n"))->start();
echo "not reached\n";
