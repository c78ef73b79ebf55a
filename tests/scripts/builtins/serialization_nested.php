<?php
// Calls inside a Serializable share the numbers of the outer call, and bad text fails where it does in PHP.
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo get_class($error), ": ", $error->getMessage(), "\n";
    }
}

error_reporting(E_ALL & ~E_DEPRECATED);
eval('class Parcel implements Serializable {
    public $content;
    function serialize() { return serialize($this->content); }
    function unserialize($text) { $this->content = unserialize($text); echo "unpacked\n"; }
}');
error_reporting(E_ALL);

class Sleeper
{
    public $note;

    function __wakeup()
    {
        echo "awake\n";
    }
}

class Pair
{
    public int $whole;
    public float $real;
}

$shared = new Sleeper;
$parcel = new Parcel;
$parcel->content = [$shared, $parcel, new Sleeper];
echo $text = serialize([$shared, $parcel, $parcel->content[2]]), "\n";
$copy = unserialize($text);
var_dump($copy[0] === $copy[1]->content[0], $copy[1] === $copy[1]->content[1], $copy[2] === $copy[1]->content[2]);

$texts = [
    'd:nan;', 'd:-INF', 's:+2:"ab";', 'a:+0:{}', 'a:9:{i:0;N;}', 'S:2:"\\7ay";', 'S:2:"\\7', 'O:4:"Pair":', 'O:4:"Pa r":0:{}',
    'O:0:"":0:{}', 'O:4:"Pair":-2:{}', 'O:6:"Parcel":0:{}', 'C:6:"Parcel":20:{N;}', 'C:6:"Parcel":1:{N;}', 'a:1:{r:1;N;}',
    'i:' . str_repeat('7', 50) . ';', 'a:2:{i:0;O:7:"Sleeper":0:{}i:1;?}', "O:4:\"Pair\":1:{s:2:\"\0x\";N;}",
    'O:4:"Pair":2:{s:5:"whole";i:3;s:4:"real";R:2;}', 'a:2:{i:0;C:6:"Parcel":3:{i:5}i:1;R:3;}',
    'O:4:"Pair":' . str_repeat('8', 25) . ':{}', 'C:11:"ArrayObject":17:{x:i:0;N;;m:a:0:{}}',
];
foreach ($texts as $text) {
    attempt(fn() => unserialize($text));
}
foreach ([[7], ['two words']] as $names) {
    attempt(fn() => unserialize('N;', ['allowed_classes' => $names]));
}
