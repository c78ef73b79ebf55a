<?php
// The walk separates the array before it meets the missing property, which only the general form can add.
function tangle(): int
{
    $list = [new stdClass, new stdClass];
    $list[0]->all = $list;
    return count($list[0]->all);
}
for ($i = $total = 0; $i < 50; $i++) $total += tangle();
echo $total, "\n";
