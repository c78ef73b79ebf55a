<?php
function pointers() {
    $original = ['p' => 1, 'q' => 2];
    end($original);
    next($original);
    $copy = $original;
    unset($copy['missing']);
    return json_encode([key($copy), next($original)]);
}
$seen = [];
for ($i = 0; $i < 300; $i++) $seen[pointers()] = true;
set_error_handler(fn() => true);
for ($i = 0; $i < 300; $i++) $seen[pointers()] = true;
echo implode("\n", array_keys($seen)), "\n";
