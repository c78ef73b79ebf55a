<?php
foreach ([1, 2, 3] as $sorted_at) {
    foreach ([['c' => 1, 'b' => 2, 'a' => 3, 2 => 4, 1 => 5], [5 => 1, 3 => 2, 1 => 3, 4 => 4]] as $elements) {
        $wrapped = new ArrayObject($elements);
        $count = 0;
        foreach ($wrapped as $key => $_) {
            echo "$key ";
            if (++$count == $sorted_at) $wrapped->ksort();
        }
        $wrapped[] = 0;
        echo '| ', implode(' ', array_keys((array) $wrapped)), "\n";
    }
}
