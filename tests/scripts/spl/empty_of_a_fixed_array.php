<?php
class Asks extends SplFixedArray
{
    function offsetExists($index): bool
    {
        return $index === 1;
    }
}

class Reads extends SplFixedArray
{
    function offsetGet($index): mixed
    {
        echo 'read ';
        return 0;
    }
}

foreach ([new SplFixedArray(3), new Asks(3), new Reads(3)] as $list) {
    $list[0] = 7;
    $list[2] = 0;
    foreach ([0, 1, 2, 3] as $index) {
        echo json_encode([empty($list[$index]), isset($list[$index]), $list[$index] ?? 'none']), "\n";
    }
}
