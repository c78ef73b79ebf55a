<?php
set_error_handler(function ($level, $message) { echo "[$message]"; });

#[AllowDynamicProperties]
class Point { public $x = 1; public $y = 2; protected $hidden = 3; public int $late; }

// A dynamic property that is set again comes last. A declared one keeps its place.
foreach ([(object) ['x' => 1, 'y' => 2, 'z' => 3], new Point] as $object) {
    $steps = 0;
    foreach ($object as $name => $value) {
        echo "$name=$value ";
        if ($steps++ === 0) {
            unset($object->x, $object->y);
            [$object->y, $object->x, $object->late] = [4, 5, 6];
        }
    }
    echo "\n";
}

[$object, $steps] = [(object) ['x' => 0], 0];
foreach ($object as $value) {
    unset($object->x);
    if (++$steps < 100) $object->x = $steps;
}
echo "$steps steps\n";

// By reference, the loop follows its variable.
$replacements = [fn() => (object) ['a' => 7], fn() => new Point, fn() => [7, 8], fn() => 1];
foreach ($replacements as $replacement) {
    foreach ([new Point, [5, 6]] as $subject) {
        $steps = 0;
        foreach ($subject as $name => &$element) {
            echo "$name=$element ";
            if ($steps++ === 0) $subject = $replacement();
        }
        unset($element);
        echo "\n";
    }
}

// So does array_walk(), which also sees what is added, and is not kept out by `readonly`.
class Fixed { function __construct(public readonly int $number = 1, private $secret = 2) {} }
$fixed = new Fixed;
array_walk($fixed, function (&$value, $name) { echo json_encode($name), ' '; $value = 9; });
echo $fixed->number, "\n";
try { $fixed->number++; } catch (Error $error) { echo $error->getMessage(), "\n"; }

$object = (object) ['a' => 1, 'b' => 2];
array_walk($object, function ($value, $name) use ($object) { echo "$name "; unset($object->b); $object->c = 3; });
$subject = [1, 2];
array_walk($subject, function ($value, $name) use (&$subject) {
    echo json_encode($name), ' ';
    if ($name === 0) $subject = new Point;
});
echo "\n";
