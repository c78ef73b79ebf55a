<?php
// Literals, interpolation, heredocs and concatenation in place.
$name = "world"; $map = ["key" => "value", 5 => "five", -1 => "minus", "05" => "padded"]; $key = "key";
echo "a\tb \x41 \101 \u{263A} \$name \\ \q", ' a\tb \' \\', "\n";
echo "$name, {$name}s, $map[key], $map[5], $map[-1], $map[05], $map[$key], {$map['key'][0]}, $name[0], $name[-1]\n";
echo <<<TEXT
    indented $name
      {$map[$key]} "quoted"

    TEXT, <<<'RAW'
  $name \n
  RAW, "\n";
$null = null; $true = true; $float = 1.50;
echo "[$null][$true][$float][$missing][$map]\n";
var_dump("$float", "$null$true", 1 . 2, "a" . 1.0 . true);

$text = "ab"; $copy = $text;
$text .= $text; $text .= 1; $text .= 2.5; $text .= null;
$alias = &$text; $alias .= $text; $text = $text . "|" . $text;
echo "$copy $text\n";
function literal() { $text = "x"; $text .= "y"; return "$text-{$text}-" . "z"; }
echo literal(), literal(), "\n";
$undefined .= "new"; $number = 5; $number .= 5; $map["key"] .= "!"; $map["new"] .= "?";
var_dump($undefined, $number, $map["key"], $map["new"]);
$words = ["a" => str_repeat("x", 2), "b" => [7]]; $before = $words; $word = &$words["a"];
$words["a"] .= $word; $words["a"] .= 1; $words["a"] .= "$name!"; $words["b"][0] .= "th"; $words["b"][0] .= $words["b"][0];
echo json_encode([$words, $before]), "\n";
$i = 1;
echo "$i {$map[$i = 5]} $i", " ", $i . ($i = 7) . $i, "\n";
?>
inline <?= $name, "!" ?>

<?php echo print("printed "), "\n";
