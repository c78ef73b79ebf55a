<?php
// pack() first reads its format, then checks the positions, and only then converts its arguments.
require __DIR__ . '/attempt.inc';
set_error_handler(fn ($level, $message) => print "$message\n");
foreach ([['H2x*X9', 'zz', 1, 2], ['H2X9N', 'zz'], ['NX9H4X9a', [], 'z', [], 5], ['a*y', []], ['a2y', []], ['x2147483647x5']] as $call) {
    attempt(fn () => bin2hex(pack(...$call)));
}
