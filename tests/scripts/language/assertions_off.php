<?php
namespace App;

function said($value) { echo "evaluated\n"; return $value; }
foreach (['1', '0', '1'] as $mode) {
    ini_set('zend.assertions', $mode);
    var_dump([1, assert(said(true)), \assert(description: said('text'), assertion: true)]);
}
for ($i = $runs = 0; $i < 600; $i++) {
    if ($i === 400) ini_set('zend.assertions', '0');
    assert(++$runs);
}
$indirect = 'assert';
var_dump($runs, $indirect(said(false)));
