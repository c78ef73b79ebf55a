<?php
// PHP compiles some builtins to an opline, which reads a variable after the arguments that follow it.
namespace {
    function improve() { global $best; $best += 10; return 3; }
    function attempt($call) { try { var_dump($call()); } catch (Throwable $thrown) { echo $thrown->getMessage(), "\n"; } }

    $a = 1; var_dump(max($a, --$a), max($a, --$a, -9), min($a, $a += 5));
    $best = 0; $best = max($best, improve()); var_dump($best);
    $at = 0; var_dump(substr('abcdef', $at, ++$at), strpos($s = 'ab', $s, ($s = 'b') ? 0 : 1));
    $key = 1; var_dump(array_key_exists($key, [++$key => 1]), in_array($key, [++$key]));
    $n = 1; var_dump(sprintf('%d%%%s', $n, $n++), sprintf('%2d %s', $n, $n++), sprintf('%s', $n, $n++));
    $list = [1]; var_dump(max($list[0], --$list[0]), max($a, ...[--$a]), intdiv($a, --$a));
    attempt(fn() => max($undefined, print("first\n")));
    attempt(fn() => str_replace($a, [new stdClass], throw new Exception('cut off')));
    for ($i = $sum = 0; $i < 300; $i++) { $j = $i; $sum += 1 + min($j, $j *= 2); }
    var_dump($sum);
}

namespace Falls\Back {
    $a = 1; var_dump(max($a, --$a), sprintf('%d %d', $a, ++$a), array_key_exists($a, [++$a => 1]));
}

namespace Own {
    function max($first, $second) { return "$first $second"; }
    $a = 1; var_dump(max($a, --$a));
    eval('namespace Own; function trim(&$text, $more) { $text .= $more; }');
    $text = 'a'; trim($text, strtoupper('b')); var_dump($text);
}
