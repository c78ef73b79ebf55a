<?php
// Binding an element, or a reference to a static property's, in loops that are compiled.
class Cache
{
    public static array $rows = [];
    public static ?int $typed = null;
    public int $unset;
}

function bind(array $tree, int $rounds): array
{
    $copy = $tree;
    for ($round = 0; $round < $rounds; $round++) {
        $cell = $round;
        $tree['deep'][$round % 3]['cell'] = &$cell;
        $list = [];
        $list[] = &$cell;
        $list[0]++;
        unset($cell);
        $row = &Cache::$rows[$round % 2];
        $row += $tree['deep'][$round % 3]['cell'];
        $typed = &Cache::$typed;
        $typed = "$round";
    }
    return [$copy, $tree, Cache::$rows, Cache::$typed];
}
echo json_encode(bind(['deep' => [['cell' => 'old']]], 300)), "\n";

$ghosts = new ReflectionClass(Cache::class);
for ($round = $found = 0; $round < 300; $round++) {
    $object = $round < 290 ? new Cache : $ghosts->newLazyGhost(function (Cache $own): void { $own->unset = 100; });
    if ($round % 50 == 49) {
        $object->unset = 2;
    }
    $found += ($object->unset ?? 0) + isset($object->unset);
}
echo $found, "\n";
