<?php
// Each builtin gives the same whatever the layout, the length and the holes of its array, and appends go on from the right key.
function arrays(int $length): Generator
{
    $numbers = range(1, $length);
    $words = array_map(fn (int $number): string => $number % 5 ? 'w' . $number % 11 : (string) $number, $numbers);
    $keyed = fn (Closure $key, array $values): array => array_combine(array_map($key, $numbers), $values);
    foreach ([$numbers, $words, array_map(fn (int $number): float => $number / 2, $numbers)] as $values) {
        yield $values;
        yield $keyed(fn (int $number): string => "Key$number", $values);
        yield $keyed(fn (int $number): int => $number + 1000, $values);
        yield $keyed(fn (int $number): int => $number * -7 % 101, $values);
        yield $keyed(fn (int $number): int|string => $number % 2 ? $number : "k$number", $values);
    }
}

function variants(array $array): Generator
{
    yield $array;
    $keys = array_keys($array);
    $shared = &$array[$keys[1]];
    yield $array;
    unset($array[$keys[0]]);
    yield $array;
    unset($array[$keys[2]], $shared);
    yield $array;
}

$calls = [
    'keys' => array_keys(...),
    'keys of' => fn ($array) => [array_keys($array, 'w3'), array_keys($array, 10), array_keys($array, 2, true)],
    'values' => array_values(...),
    'search' => fn ($array) => [array_search('5', $array), array_search(4, $array, true), array_search(null, $array)],
    'slice' => fn ($array) => [array_slice($array, 1), array_slice($array, 2, -1, true)],
    'reverse' => fn ($array) => [array_reverse($array), array_reverse($array, true)],
    'filter' => fn ($array) => [array_filter($array), array_filter($array, fn ($value) => crc32($value) % 4)],
    'sparse' => fn ($array) => array_filter($array, fn ($value) => crc32($value) % 3 == 0),
    'unique' => array_unique(...),
    'difference' => fn ($array) => [array_diff($array, ['w2', 4, '7']), array_diff_assoc($array, [1 => 2, 2 => 'w3'])],
    'grep' => fn ($array) => preg_grep('/3/', $array, PREG_GREP_INVERT),
    'sort' => function ($array) { asort($array, SORT_STRING); return $array; },
    'fill keys' => fn ($array) => [array_fill_keys($array, 0), array_combine($array, $array)],
    'pad' => fn ($array) => [array_pad($array, 50, 0), array_pad($array, -50, 'x')],
    'case' => array_change_key_case(...),
    'join' => fn ($array) => [implode(', ', $array), @array_sum($array), count([$array], COUNT_RECURSIVE)],
    'recursive' => fn ($array) => [array_merge_recursive($array, $array), array_replace_recursive([$array], [[3 => [1]]])],
];
foreach ($calls as $name => $call) {
    $digest = '';
    foreach ([4, 12, 40] as $length) {
        foreach (arrays($length) as $array) {
            foreach (variants($array) as $variant) {
                $result = $call($variant);
                foreach (is_array(reset($result)) ? $result : [$result] as $part) {
                    $part[] = 'next';
                    $digest = md5($digest . serialize([$part, count($part), array_key_first($part)]));
                }
            }
        }
    }
    echo "$name: $digest\n";
}
