<?php
$f = fopen('php://memory', 'r+');
var_dump(STDIN, STDOUT, STDERR, $f, fopen('php://temp', 'r'), fopen(__FILE__, 'r'));
require __DIR__ . '/support.inc';
var_dump(stream_context_create(), stream_context_get_default());
show((int) $f, (float) $f, "$f", (bool) $f, (array) $f, gettype($f), get_debug_type($f), get_resource_id($f), get_resource_type($f));
show($f == 5, $f == '5', $f == 5.0, $f === $f, $f == STDIN, $f > STDIN, $f == true, $f == null, $f == 'x', $f <=> [], is_scalar($f), is_numeric($f));
show([$f => 1], isset([5 => 1][$f]), array_key_exists($f, [5 => 1]), $f[0], isset($f[0]), in_array($f, [STDIN, $f], true), max($f, 2));
print_r([$f]); var_export([$f]); echo serialize([$f]), "\n";
show(json_encode($f), json_last_error_msg(), sprintf('%d %s', $f, $f), http_build_query(['a' => $f, 'b' => 1]), (object) $f);
attempt(fn() => $f + 1, fn() => ~$f, function () use ($f) { $f++; }, fn() => strlen($f), fn() => 'abc'[$f], fn() => match ($f) { 1 => 2 },
    function () use ($f) { $f[0] = 1; }, fn() => $f(), fn() => (function (int $x) {})($f) , fn() => fgets('x'), fn() => fopen('x', 'r', false, 1),
    fn() => fgets(stream_context_create()), fn() => fopen('x', 'r', false, $f), fn() => count($f), fn() => $f->x);
function fails($handle) { throw new Exception; }
try { fails($f); } catch (Exception $e) { echo $e->getTraceAsString(), "\n"; }
fclose($f);
var_dump($f);
show(is_resource($f), gettype($f), get_debug_type($f), get_resource_type($f), (int) $f, (bool) $f);
attempt(fn() => fclose($f), fn() => fwrite($f, 'x'), fn() => stream_copy_to_stream(STDIN, $f), fn() => fscanf($f, '%d'), fn() => get_resources('x'));

class Holder { public mixed $any = null; public ?int $number = null; }
function pass(mixed $value): mixed { return $value; }
function maybe(?int $value) { return $value; }
$holder = new Holder;
$counts = [0, 0, 0, 0];
for ($i = 0; $i < 300; $i++) {
    $value = $i % 3 ? fopen('php://memory', 'r') : null;
    $holder->any = pass($value);
    $counts[0] += (int) is_resource($holder->any);
    $counts[1] += (int) ($value === null) + (int) is_null($value) + (int) isset($value) + (int) !$value;
    try { maybe($value); } catch (TypeError) { $counts[2]++; }
    try { $holder->number = $value; } catch (TypeError) { $counts[3]++; }
}
show($counts, count(get_resources('stream')) < 10);
