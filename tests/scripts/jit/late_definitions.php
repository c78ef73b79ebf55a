<?php
// Definitions that end what running traces assumed.

class Plain {}
function declare_late($i) { if ($i == 200) { class Late extends Plain {} } return $i < 200 ? new Plain : new Late; }
function count_late() {
    for ($i = $late = 0; $i < 300; $i++) $late += declare_late($i) instanceof Late;
    return $late;
}
echo count_late(), "\n";

function count_aliases($object) {
    for ($i = $found = 0; $i < 300; $i++) {
        array_map(function ($at) { for ($j = 0; $j < 2; $j++) if ($at == 250 && $j) class_alias('Plain', 'Other'); }, [$i]);
        $found += $object instanceof Other;
    }
    return $found;
}
echo count_aliases(new Plain), "\n";

function make($i, $depth) {
    if ($depth) return make($i, $depth - 1);
    if ($i == 297) { class Loud { function __destruct() { echo "free\n"; } } }
    return $i < 297 ? new Plain : new Loud;
}
function first_destructor() {
    for ($i = 0; $i < 300; $i++) {
        $object = make($i, 3);
        $object = null;
        if ($i > 295) echo "turn $i\n";
    }
}
first_destructor();
