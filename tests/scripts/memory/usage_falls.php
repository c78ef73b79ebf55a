<?php

// memory_get_usage() follows what is alive, and the peak can be reset.

function rows(): array
{
    for ($i = 0; $i < 50000; $i++) {
        $rows[] = ['id' => $i, 'name' => "row $i", 'object' => new stdClass];
    }
    return $rows;
}

function descend(int $depth): int
{
    return $depth ? descend($depth - 1) + 1 : memory_get_usage();
}

$before = memory_get_usage();
$rows = rows();
var_dump(memory_get_usage() - $before > 5 << 20);
unset($rows);
var_dump(memory_get_usage() - $before < 1 << 20, memory_get_peak_usage() - $before > 5 << 20);
memory_reset_peak_usage();
var_dump(memory_get_peak_usage() - $before < 1 << 20);
var_dump(descend(100000) - $before > 5 << 20, memory_get_usage() - $before < 1 << 20);
