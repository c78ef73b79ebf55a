<?php
$text = "hello"; $copy = $text;
var_dump($text[0], $text[-1], $text["1"], $text[1][0], $text[9], $text[-9], $text[1.7], $text[true], $text["1x"]);
var_dump(isset($text[4]), isset($text[5]), isset($text["1"]), isset($text["a"]), isset($text[1][0]), isset($text[1][1]));
var_dump($text[9] ?? "none", $text["a"] ?? "none", empty($text[0]), empty("0"[0]));
$text[0] = "J"; $text[-1] = "y"; $text[7] = "!";
var_dump($text, $copy, $text[1] = "abc", $text[2] = 7, $text[-20] = "x", $text);
$nested = ["a" => ["word"]]; $before = $nested;
$nested["a"][0][0] = "c";
echo $nested["a"][0], " ", $before["a"][0], "\n";
$empty = ""; $empty[2] = "x";
var_dump($empty);
$byte = $text[0]; $byte[0] = "?"; $byte .= "?";
echo $text[0], $byte, "\n";
[$first] = $text;
var_dump($first, strlen($text[1]), ord($text[100]));
$text[0] .= "x";
