<?php
function show(callable $work): void
{
    try {
        echo json_encode($work()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ' ', $error->getCode(), ': ', $error->getMessage(), "\n";
    }
}
set_error_handler(fn ($level, $message) => print("warning: $message\n"));

#[AllowDynamicProperties]
final class Fruit
{
    private ?string $name = null;
    public array $seen;

    public function __construct(mixed ...$arguments)
    {
        $this->seen = [$this->name, $arguments];
    }
}

$database = new PDO('sqlite::memory:');
$database->exec("CREATE TABLE fruit (kind TEXT, name TEXT, price REAL); INSERT INTO fruit VALUES ('Fruit', 'fig', 1.5), ('Fruit', '', 2), ('nut', NULL, 3)");
$all = fn (string $columns = '*') => $database->query("SELECT $columns FROM fruit");
$modes = [
    [PDO::FETCH_ASSOC], [PDO::FETCH_NUM], [PDO::FETCH_BOTH], [PDO::FETCH_OBJ], [PDO::FETCH_COLUMN, 1], [PDO::FETCH_COLUMN, 5], [PDO::FETCH_KEY_PAIR],
    [PDO::FETCH_CLASS, Fruit::class, [7]], [PDO::FETCH_CLASS | PDO::FETCH_PROPS_LATE, Fruit::class], [PDO::FETCH_CLASS | PDO::FETCH_CLASSTYPE],
    [PDO::FETCH_FUNC, fn ($kind, $name) => "$kind:$name"], [PDO::FETCH_GROUP | PDO::FETCH_NUM], [PDO::FETCH_GROUP | PDO::FETCH_COLUMN],
    [PDO::FETCH_UNIQUE | PDO::FETCH_ASSOC], [PDO::FETCH_GROUP], [PDO::FETCH_LAZY], [PDO::FETCH_ASSOC, 1], [99], [PDO::FETCH_CLASS, 'Missing'],
];
foreach ($modes as $mode) {
    show(fn () => $all()->fetchAll(...$mode));
}
show(fn () => $all('kind, name AS kind, price')->fetch(PDO::FETCH_NAMED));
show(fn () => $all('name, price')->fetchAll(PDO::FETCH_KEY_PAIR));
show(fn () => [($row = $all()->fetch(PDO::FETCH_LAZY))->name, $row[2], $row['kind'], isset($row->none)]);
show(fn () => [($rows = $all())->fetchColumn(2), $rows->fetchObject(Fruit::class), $rows->fetchObject(), $rows->fetch(), $rows->columnCount()]);
show(fn () => iterator_to_array($database->query('SELECT name FROM fruit', PDO::FETCH_INTO, new ArrayObject)));
show(fn () => $all()->getColumnMeta(2));

$rows = $all();
$rows->bindColumn(3, $price, PDO::PARAM_INT);
$rows->bindColumn('name', $name);
while ($rows->fetch(PDO::FETCH_BOUND)) {
    echo json_encode([$name, $price]);
}
$database->setAttribute(PDO::ATTR_CASE, PDO::CASE_UPPER);
$database->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
$database->setAttribute(PDO::ATTR_ORACLE_NULLS, PDO::NULL_EMPTY_STRING);
$database->setAttribute(PDO::ATTR_DEFAULT_FETCH_MODE, PDO::FETCH_ASSOC);
foreach ($all() as $index => $row) {
    echo "\n$index", json_encode($row);
}
echo "\n";
show(fn () => $database->getAttribute(PDO::ATTR_SERVER_INFO));
