<?php
enum Level: string { case Low = 'l'; }
enum Unit { case One; }
class Base { private $own = 'base'; protected ?int $missing; public $open = [1.0]; }
#[AllowDynamicProperties]
class Derived extends Base { private $own = 'derived'; }
class Custom { function __debugInfo() { echo "asked\n"; return [1, 'b' => 2]; } }
class Wire implements JsonSerializable {
    function __construct(private $data) {}
    function jsonSerialize(): mixed { return $this->data; }
}

$derived = new Derived;
$derived->{5} = Level::Low;
$shared = &$derived->open;
$ring = new stdClass;
$ring->next = $ring;
foreach ([$derived, [new Custom, Unit::One], $ring] as $value) {
    var_dump($value);
    print_r($value);
    var_export($value);
    echo "\n", json_encode($value, JSON_PARTIAL_OUTPUT_ON_ERROR), ' ', json_last_error_msg(), "\n";
}
echo json_encode([new Wire(new Wire([1])), new stdClass, (object) [1]], JSON_PRETTY_PRINT), "\n";
var_dump(json_decode('{"a": {"0": {}}, "": [{"b": 1}]}'));
try {
    json_decode('{"\u0000a": 1}', flags: JSON_THROW_ON_ERROR);
} catch (JsonException $error) {
    echo $error->getCode(), ' ', $error->getMessage(), "\n";
}
