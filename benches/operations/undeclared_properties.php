<?php
// Classes whose properties are made by their constructors and never declared, as in older code.

#[AllowDynamicProperties]
class Tank
{
    function __construct($capacity)
    {
        $this->capacity = $capacity;
        $this->level = 0;
        $this->spills = [0, 0, 0, 0];
    }

    function pour($amount)
    {
        $this->level += $amount;
        if ($this->level > $this->capacity) {
            $this->spills[$this->level & 3]++;
            $this->level -= $this->capacity;
        }
    }
}

$pipes = [];
for ($i = 0; $i < 50; $i++) {
    $pipe = new stdClass();
    $pipe->tank = new Tank(100 + $i);
    $pipe->flow = 1 + ($i % 7);
    $pipes[] = $pipe;
}
for ($tick = 0; $tick < 300000; $tick++) {
    foreach ($pipes as $pipe) {
        $pipe->tank->pour($pipe->flow);
    }
}
echo array_sum(array_map(fn($pipe) => $pipe->tank->level + max($pipe->tank->spills), $pipes)), "\n";
