<?php
function show(callable $work): void
{
    try {
        echo json_encode($work(), JSON_UNESCAPED_SLASHES | JSON_PARTIAL_OUTPUT_ON_ERROR), "\n";
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), $thrown->getCode() ? " ({$thrown->getCode()})" : '', "\n";
    }
}

class Account
{
    public int $id;
    public $tags = ['default'];
    public string $name { get => ucfirst($this->name); }

    public function __construct(int $id = 1) { $this->id = $id; $this->name = 'ann'; }
    public function __destruct() { echo '~'; }
}
$class = new ReflectionClass(Account::class);
$makers = [
    fn(int $options = 0) => $class->newLazyGhost(function ($ghost) { echo 'init '; $ghost->__construct(); }, $options),
    fn(int $options = 0) => $class->newLazyProxy(function () { echo 'make '; return new Account; }, $options),
];
$uses = [
    fn($o) => $o->id, fn($o) => $o->name, fn($o) => $o->id = 5, fn($o) => $o->tags[] = 'x', fn($o) => ++$o->id,
    fn($o) => isset($o->id), fn($o) => $o->none ?? 0, fn($o) => (array) $o, get_object_vars(...), fn($o) => $o,
    serialize(...), fn($o) => clone $o, fn($o) => $o == new Account, fn($o) => var_export($o, true),
    function ($o) { unset($o->tags); return (array) $o; },
    function ($o) { foreach ($o as $name => $_) echo $name; },
];
foreach ($makers as $make) {
    foreach ($uses as $use) show(fn() => $use($make()));
    $lazy = $make();
    $class->getProperty('id')->setRawValueWithoutLazyInitialization($lazy, '9');
    $class->getProperty('tags')->skipLazyInitialization($lazy);
    show(fn() => [$lazy->id, $lazy->tags, $class->getProperty('name')->isLazy($lazy), $class->isUninitializedLazyObject($lazy)]);
    echo preg_replace('/#\d+/', '', (function () use ($lazy, $class) {
        ob_start();
        var_dump($lazy);
        $class->initializeLazyObject($lazy);
        var_dump($lazy, $class->getLazyInitializer($lazy));
        return ob_get_clean();
    })());
    show(fn() => serialize($make(ReflectionClass::SKIP_INITIALIZATION_ON_SERIALIZE)));
    show(fn() => (array) $class->markLazyObjectAsInitialized($make()));
    show(fn() => $class->resetAsLazyGhost($make(), 'strlen'));
}
$failing = $class->newLazyGhost(function ($ghost) { $ghost->id = 3; throw new Exception('no'); });
show(fn() => $failing->id);
show(fn() => [(array) $failing, $class->isUninitializedLazyObject($failing)]);
show(fn() => $class->newLazyGhost(fn() => 1)->id);
show(fn() => $class->newLazyProxy(fn() => new stdClass)->id);
show(fn() => $class->newLazyProxy(fn($proxy) => $proxy)->id);
show(fn() => new ReflectionClass(ArrayObject::class)->newLazyGhost('strlen'));
$used = new Account(4);
$class->resetAsLazyProxy($used, fn() => new Account(8));
show(fn() => $used->id);

// Code that has grown hot on ordinary objects has to notice a lazy one.
class Counter
{
    public int $count;
    public int $step = 1;

    public function start(int $count): void { $this->count = $count; }
}
class Subcounter extends Counter {}
function total(Closure $make): int
{
    for ($i = $total = 0; $i < 300; $i++) {
        $counter = $make($i);
        $counter->start($i);
        $total += $counter->count + $counter->step;
    }
    return $total;
}
foreach ([Counter::class, Subcounter::class] as $name) {
    $ghost = fn() => new ReflectionClass($name)->newLazyGhost(function ($it) { $it->count = -1; $it->step = 1000; });
    show(fn() => total(fn($i) => $i > 200 && $i % 2 ? $ghost() : new Counter));
}
