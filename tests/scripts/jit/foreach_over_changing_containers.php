<?php
// Each loop is hot before its container starts to change under it.
function walk(Traversable $container, Closure $disturb): string
{
    $seen = '';
    $turn = 0;
    foreach ($container as $key => $value) {
        $seen .= $key . '=' . (is_object($value) ? $value->name : $value) . ',';
        if (++$turn > 2500) {
            $disturb($container, $key, $turn);
        }
    }
    return "$turn " . md5($seen) . "\n";
}

function named(): array
{
    for ($i = 0; $i < 3000; $i++) {
        $named['k' . $i * 7 % 3000] = $i;
    }
    return $named;
}

function pool(): SplObjectStorage
{
    $pool = new SplObjectStorage();
    for ($i = 0; $i < 3000; $i++) {
        $pool[(object) ['name' => "o$i"]] = $i;
    }
    return $pool;
}

$fixed = fn() => SplFixedArray::fromArray(range(1, 3000));
echo walk($fixed(), fn($list, $key) => $key < 2999 && $list[$key + 1] = "s$key");
echo walk($fixed(), fn($list) => $list->setSize(2600));
echo walk($fixed(), fn($list) => $list->setSize(3100));

foreach (['ArrayObject', 'ArrayIterator'] as $class) {
    foreach ([range(1, 3000), array_fill(-5, 3000, 1.5), named()] as $elements) {
        echo walk(new $class($elements), fn($all, $key, $turn) => $turn < 2600 && $all["new$turn"] = $turn);
        echo walk(new $class($elements), function ($all, $key, $turn) use ($elements) {
            if ($turn == 2501) {
                foreach (array_slice(array_keys($elements), 0, 2000) as $early) {
                    unset($all[$early]);
                }
                for ($i = 0; $i < 1500; $i++) {
                    $all["late$i"] = $i;
                }
            }
        });
    }
}
echo walk(new ArrayObject(named()), fn($all, $key, $turn) => $turn == 2550 && $all->ksort());
echo walk(new ArrayIterator(named()), fn($all) => $all->next());

echo walk(pool(), fn($pool, $key, $turn) => $turn < 2600 && $pool[(object) ['name' => 'new']] = 0);
echo walk(pool(), fn($pool) => $pool->next());
echo walk(pool(), function ($pool, $key, $turn) {
    static $copy;
    if ($turn % 100 == 1) {
        echo $copy?->current()->name, ' ';
        $copy = clone $pool;
    }
});
