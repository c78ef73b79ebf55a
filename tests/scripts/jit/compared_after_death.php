<?php
// An object is freed between a comparison and the branch on it, so the address has to exist.
class Box { function with() { return new static; } }
function run($turns) {
    $box = new Box;
    for ($i = $same = 0; $i < $turns; $i++) {
        if ($box === $box->with()) $same++;
        if ($i > 150) $same += 2;
    }
    return $same;
}
echo run(200), "\n";
