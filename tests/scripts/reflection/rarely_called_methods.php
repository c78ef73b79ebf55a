<?php
// Dumpers and mock generators find these by reflection.
function numbers() { yield 1; }
var_dump(numbers()->__debugInfo(), numbers());
try {
    new SplFileInfo('a')->_bad_state_ex();
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
