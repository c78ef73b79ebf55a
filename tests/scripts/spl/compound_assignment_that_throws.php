<?php
class Refusing extends ArrayObject
{
    public function offsetGet($key): mixed
    {
        throw new Exception('refused');
    }
}

class RefusingFixed extends SplFixedArray
{
    public function offsetGet($key): mixed
    {
        throw new Exception('refused');
    }
}

foreach ([new Refusing(), new RefusingFixed(4), new SplFixedArray(1), new SplQueue()] as $container) {
    try {
        $container[3] += 1;
    } catch (Throwable $thrown) {
        echo $thrown->getMessage(), ' after ', $thrown->getPrevious()?->getMessage(), "\n";
    }
}
