<?php
function show(callable $work): void
{
    try {
        echo json_encode($work()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ' ', $error->getCode(), ': ', $error->getMessage(), json_encode($error->errorInfo ?? null), "\n";
    }
}
set_error_handler(fn ($level, $message) => print("warning: $message\n"));

$database = PDO::connect('sqlite::memory:');
$database->exec('CREATE TABLE notes (id INTEGER PRIMARY KEY, body UNIQUE, parent REFERENCES notes)');
$insert = $database->prepare('INSERT INTO notes (body, parent) VALUES (:body, 99)');
$insert->execute(['body' => "'); DROP TABLE notes; --"]);
$insert->execute([':body' => 5]);
foreach ([[6, PDO::PARAM_INT], ["a\0b", PDO::PARAM_LOB], [true, PDO::PARAM_BOOL], [1.5, PDO::PARAM_STR], [null, PDO::PARAM_INT], [fopen('data:,stream', 'r'), PDO::PARAM_LOB]] as [$value, $type]) {
    $insert->bindValue('body', $value, $type);
    $insert->execute();
}
$insert->bindParam(':body', $later);
$later = 77;
$insert->execute();
show(fn () => [$later, $insert->rowCount(), $database->lastInsertId(), $database->query('SELECT typeof(body), body FROM notes')->fetchAll(PDO::FETCH_NUM)]);
show(fn () => $insert->execute(['body' => 5]));
show(fn () => $insert->execute(['other' => 5]));
show(fn () => [$insert->errorCode(), $database->errorCode(), $database->quote("it's")]);
show(fn () => $database->prepare('SELEKT'));
show(fn () => new PDO('nothing:'));

$database->beginTransaction();
show(fn () => [$database->exec('DELETE FROM notes'), $database->inTransaction(), $database->rollBack(), $database->query('SELECT count(*) FROM notes')->fetchColumn()]);
show($database->commit(...));

$database->createFunction('twice', fn ($value) => $value === 'bad' ? throw new DomainException('from a function') : [$value, $value][0] . $value);
$database->createFunction('nested', fn () => $database->query('SELECT max(id) FROM notes')->fetchColumn());
$database->createAggregate('listed', fn ($all, $row, $value) => "$all$row:$value ", fn ($all, $rows) => "$all/$rows");
$database->createCollation('backwards', fn ($left, $right) => $left === 'bad' || $right === 'bad' ? throw new RangeException('from a collation') : strcmp($right, $left));
show(fn () => $database->query('SELECT twice(4), nested(), listed(id), listed(id * 2) FROM notes WHERE id < 4')->fetch(PDO::FETCH_NUM));
show(fn () => $database->query("SELECT column1 FROM (VALUES ('a'), ('b')) ORDER BY 1 COLLATE backwards")->fetchAll(PDO::FETCH_COLUMN));
show(fn () => $database->query("SELECT column1 FROM (VALUES ('a'), ('bad')) ORDER BY 1 COLLATE backwards"));
show(fn () => iterator_to_array($database->query("SELECT twice(column1) FROM (VALUES ('a'), ('bad'))")));
show(fn () => $database->sqliteCreateFunction('older', fn () => 1));
show(fn () => $database->noSuchMethod());
$database->setAuthorizer(fn (int $action) => $action === 9 ? Pdo\Sqlite::DENY : Pdo\Sqlite::OK);
show(fn () => $database->exec('DELETE FROM notes'));

$blob = $database->openBlob('notes', 'body', 4, flags: Pdo\Sqlite::OPEN_READWRITE);
show(fn () => [fwrite($blob, 'X'), fread($blob, 9), fwrite($blob, 'more'), rewind($blob), stream_get_contents($blob)]);
$database->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_WARNING);
show(fn () => [$database->query('SELECT * FROM missing'), $database->errorInfo()]);
