<?php
// Builtins that keep something from one call to the next, or take a short way for a common case.
function show(mixed ...$values): void
{
    echo json_encode($values, JSON_UNESCAPED_UNICODE), "\n";
}

$table = array_combine(range('a', 'l'), range(1, 12)) + ['ab' => 'long', 7 => 'seven'];
show(strtr('abc7', $table), strtr('bal', $table));
$table['b'] = &$changing;
foreach (['x', 'y'] as $changing) {
    show(strtr('cb', $table));
}
show(strtr('abab', ['a' => 1, 'aba' => 2, 'b' => 3]), str_replace('a', 'b', 'banana', $count), $count);

foreach (['2024-05', '2024', '2024-06', 'x'] as $date) {
    preg_match('/(?<year>\d+)(?:-(?<month>\d+))?/', $date, $groups);
    $groups[] = 'next';
    preg_match('/(?J)(?<n>\d{4})-|(?<n>\d)/', $date, $shared, PREG_OFFSET_CAPTURE);
    show($groups, $shared);
}

foreach ([range(1, 6), [1.5, 2.5, 3.5], ['a', 'b', [1], null], [true, false]] as $original) {
    foreach ([[0, 0, [9]], [1, 1, []], [1, 2, ['x', 2, 3]], [-1, 5, [7]], [0, 9, []]] as [$offset, $length, $inserted]) {
        $list = [...$original];
        $list[0] = $original[0];
        $removed = array_splice($list, $offset, $length, $inserted);
        $list[] = 'end';
        show($list, $removed, array_unshift($list, 0, 1), $list);
    }
}

$names = array_flip(str_split('qwertyuiopas')) + [40 => 'int', -3 => 'negative'];
$kept = array_slice($names, 1, null, true);
$kept[] = 'next';
ksort($names, SORT_STRING);
show($kept, $kept['s'], array_reverse($names, true), array_diff_key($names, ['w' => 0]), array_unique([3, '3', 'a', 3.0, 'a']));

show(array_map(fn ($text) => [base64_decode($text), base64_decode($text, true)], ['YWJj', 'YQ', 'YQ=', 'Y Q==', 'Y', 'YQ==YQ', '*']));
show(mb_convert_case("ǆa o'NEIL ΟΔΟΣ İx ß 東a", MB_CASE_TITLE), mb_strtolower('ΟΔΟΣ İ É'), mb_strtoupper('ßé'));
show(stripslashes('a\\\\b\0c\\'), addslashes("a'b\"c\\"), str_rot13('Azn[`{@'), rawurlencode('a ~é'), urldecode('%4+%41%'));
