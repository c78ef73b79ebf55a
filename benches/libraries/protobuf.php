<?php // Needs Debian's php-google-protobuf. Builds, encodes and decodes messages with the pure-PHP runtime.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
// The package has no autoloader.
spl_autoload_register(fn ($class) => ($file = stream_resolve_include_path(strtr($class, '\\', '/') . '.php')) && require $file);
require __DIR__ . '/shared.inc';

use Google\Protobuf\{Field, ListValue, Option, SourceContext, Struct, Type, Value};

function words(int $n): string
{
    static $words = ['the', 'of', 'and', 'with', 'request', 'cache', 'server', 'order', 'invoice', 'returns', 'value',
        'default', 'release', 'queue', 'configuration', 'customer', 'before', 'missing', 'café', 'Zürich', 'file', 'is'];
    return implode(' ', array_map(fn () => pick($words), range(1, $n)));
}

function value(int $depth): Value
{
    return new Value(match (rnd($depth > 0 ? 7 : 5)) {
        0, 1 => ['string_value' => words(1 + rnd(6))],
        2, 3 => ['number_value' => rnd(100000) / 8],
        4 => ['bool_value' => rnd(2) === 1],
        5 => ['list_value' => new ListValue(['values' => array_map(fn () => value($depth - 1), range(0, rnd(4)))])],
        6 => ['struct_value' => record($depth - 1)],
    });
}

function record(int $depth): Struct
{
    $record = new Struct();
    for ($n = 2 + rnd(5); $n > 0; $n--) {
        $record->getFields()[pick(['id', 'name', 'price', 'tags', 'owner', 'state']) . $n] = value($depth);
    }
    return $record;
}

function schema(): Type
{
    $type = (new Type())->setName('shop.v1.Message' . rnd(999))->setSyntax(rnd(2))->setOneofs(explode(' ', words(2)))
        ->setSourceContext(new SourceContext(['file_name' => 'shop/v1/api' . rnd(9) . '.proto']));
    for ($n = 3 + rnd(10); $n > 0; $n--) {
        $type->getFields()[] = new Field(['kind' => 1 + rnd(18), 'cardinality' => 1 + rnd(3), 'number' => rnd(1 << rnd(29)),
            'name' => "field_$n", 'packed' => rnd(3) === 0, 'oneof_index' => rnd(4) - 1, 'default_value' => words(1),
            'options' => rnd(4) ? [] : [new Option(['name' => 'deprecated'])]]);
    }
    return $type;
}

$messages = (int) ($argv[1] ?? 400);
$bytes = $same = 0;
$digest = '';
for ($i = 0; $i < $messages; $i++) {
    $message = $i % 2 ? schema() : record(2);
    $wire = $message->serializeToString();
    $back = new ($message::class)();
    $back->mergeFromString($wire);
    $same += (int) ($back->serializeToString() === $wire);
    $bytes += strlen($wire);
    $digest = md5($digest . $wire . ($i % 8 < 2 ? $back->serializeToJsonString() : ''));
}
echo "messages $messages, wire $bytes bytes, round trips equal $same\n$digest\n";
