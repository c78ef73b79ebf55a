<?php
// Every opline gives back what it takes: one small block lost in each round would pass the bound.
function same($value) { return $value; }
function &slot(&$value) { return $value; }
function rest(string $first = "", ...$rest): array { return $rest; }
function round_of_work($n) {
    static $kept;
    global $shared;
    $text = "t$n"; $list = [$text, "k$n" => [$text . 1], 5 => &$kept];
    $kept = $shared = $list[0] . $list["k$n"][0];
    $list["k$n"][0] .= "$text-$n"; $list["k$n"][] = [$text]; $list["n$n"] ??= "$n"; $list["k$n"] ??= "$n";
    $text[0] = chr(65); $list[0][0] = "$n"[0]; $list += ["u$n" => "u$n"];
    [$a, [$b]] = [same("a$n"), ["b$n"]]; [&$c] = $list; $d = &slot($list["r$n"]);
    foreach ($list as $key => &$value) foreach ([$key, "$n"] as $item) if ("$item$n" === "") break 2; else continue 2;
    switch ("s$n") { case "x$n": break; default: $e = match ("m$n") { "m$n" => "$n!", default => 0 }; }
    $f = [isset($list["k$n"]["$n"]), empty($list["z$n"]), "$n." == "$n!", "a$n" < "b$n", !"$n.", strlen("$n."), count([$a])];
    $g = [rest("$n.", "$n!", k: "$n?"), rest(...["$n.", "$n!"]), same($list["k$n"]), @$list["z$n"], "$n." ?: 0, [...$f]];
    $name = "a"; $$name .= $b; unset($list["k$n"], $list["z$n"]["$n."]); (array) "$n."; (int) "$n."; "{$n}0" + 1;
    foreach (["$n."] as $last) return [$last, eval('return "$a$b";')];
}
round_of_work(0);
$before = memory_get_usage();
for ($n = 1; $n < 50000; $n++) round_of_work($n);
var_dump(memory_get_usage() - $before < 200000);
