<?php
function attempt(callable $work) {
    try { $work(); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}
function inner() { $got = yield 1; echo "got $got\n"; yield 'k' => 2; return 3; }
function outer() { $result = yield from inner(); yield from [10, 20]; return $result + 1; }

$g = outer();
var_dump($g->current(), $g->send('sent'), $g->key());
attempt($g->getReturn(...));
attempt($g->rewind(...));
for (; $g->valid(); $g->next()) echo $g->key(), ' => ', $g->current(), "\n";
var_dump($g->getReturn());
attempt(function () use ($g) { foreach ($g as $value); });

function guarded() {
    try { yield 1; } catch (Exception $e) { yield $e->getMessage(); } finally { echo "finally\n"; }
}
$g = guarded();
var_dump($g->throw(new Exception('thrown')));
unset($g);

function &cells(array &$list) { foreach ($list as &$cell) yield $cell; }
$list = [1, 2];
foreach (cells($list) as &$cell) $cell *= 2;
echo implode(',', $list), "\n";

$g = (function () use (&$g) { yield $g->next(); })();
attempt($g->current(...));
