<?php
foreach ([1, 2, 3] as $n) {
    if ($n == 1): echo "one "; elseif ($n == 2): echo "two "; else: echo "many\n"; endif;
}
for ($i = 0, $j = 5; print("."), $i < $j; $i++, $j--) echo $i, $j;
$i = 0;
while (true) { if (++$i % 2) continue; if ($i > 6) break; echo $i; }
do { echo "once"; continue; } while (false);
while ($i--): echo $i; endwhile;
echo "\n";
foreach ([[1, 2], [3, 4], [5, 6], [7]] as $row) {
    foreach ($row as $n) {
        switch ($n . "") {
            case "2": continue 3;
            case "3": continue 2;
            case "6": break 3;
        }
        echo $n;
    }
    echo "|";
}
echo "\n";

function by_int($value) {
    switch ($value) {
        case 0: echo "zero ";
        default: echo "default ";
        case 1: echo "one"; break;
        case 2: case 2: return print("two\n");
    }
    echo "\n";
}
function by_text($value) { switch ($value) { case "a": return "A"; case "": return "empty"; case "b": return "B"; } }
function by_digits($value) { switch ($value) { case "1": return "1"; case "01": return "01"; case 2.5: return "2.5"; } }
function by_match($value) { return match ($value) { 1, 2 => "small", "1" => "text", default => "other" }; }
foreach ([0, 1, 2, 9, "1", "01", 2.0, 2.5, "a", null, true, []] as $value) {
    echo by_text($value), ",", by_digits($value), ",", by_match($value), ",";
    by_int($value);
}
switch (true) { case $i > 0: echo "positive\n"; break; case $i: echo "truthy\n"; }
switch ($missing) { case 1: case 2: echo "never"; case 0: echo "zero\n"; }
switch ($i) {}
echo match (true) { $i > 0 => "positive", $i < 0, print("never") => "negative" }, "\n";
echo match ($missing) { 1 => "one", 2 => "two", default => "none" }, "\n";

function jumps() {
    $n = 0;
    again:
    foreach ([1, 2] as $a) foreach ([3, 4] as $b) {
        if (++$n < 3) goto again;
        if ($b == 3) goto next;
        if ($a == 2) goto done;
        echo "$a$b ";
        next:
    }
    echo "never";
    done:
    return $n;
}
echo jumps(), "\n";
echo match ("a long text that is cut short") { 1 => 1 };
