<?php
// A loop by reference leaves references that only the array holds. A write to its cast must not go through them.
function row(): array
{
    $row = ['p' => 1, 'r' => 2];
    foreach ($row as &$each) {
    }
    return $row;
}

$computed = new class {
    public function __toString(): string
    {
        return 'r';
    }
};
foreach (['r', $computed] as $name) {
    $object = (object) ($row = row());
    $object->$name = 9;
    echo $row['r'], ' ', $object->r, "\n";
}

$row = row();
$bound = &$row['r'];
$object = (object) $row;
$object->$computed = 9;
echo $bound, "\n";
