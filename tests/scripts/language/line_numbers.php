<?php
function where() { debug_print_backtrace(); return [1]; }
function takes(
    $first,
    int $second = 0,
) {}
where(
    1,
    where(),
    $missing,
);
$sum = 1 +
    $missing +
    2;
$list = [
    $missing,
    "key" => $absent,
];
$list
    ["a"]
    ["b"]
    .= $missing;
echo $list
    ["x"]
    ["y"];
echo "text
    $missing
    {$list['z']}
", <<<TEXT
    $missing
    TEXT;
if ($missing
    || $absent) {
} elseif (
    $missing
) {}
foreach (
    $missing
    as $v
) {}
$name = "where";
$name
(
);
$value =
    $missing
    ?: $absent;
echo match ($missing) {
    null => "null",
}, match ($missing) {
    1 => "one",
    default => "other",
};
[
    $first,
] = $missing;
takes(
    1,
    "x"
);
