<?php
function pairs(array $keys) {
    foreach ($keys as $key) {
        echo "yield $key\n";
        yield $key => 1;
    }
    echo "done\n";
}
function any(...$all) { echo json_encode($all), "\n"; }
function one($size) {}
function bound(&...$all) {}

foreach ([['any', ['size', 'size', 0]], ['one', ['size', 'size']], ['any', ['size', 0, 1]], ['one', ['other', 0]],
    ['any', [5, '5', 'size']], ['bound', [0, 0]]] as [$callee, $keys]) {
    try {
        $callee(...pairs($keys));
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
echo json_encode([...pairs(['size', 3, 'size', 3])]), "\n";
