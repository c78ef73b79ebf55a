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

$database = new SQLite3(':memory:');
$database->exec('CREATE TABLE t (a UNIQUE, b)');
$insert = $database->prepare('INSERT INTO t VALUES (?, :b)');
foreach ([[1, 'one'], [2.5, null], ['x', true]] as [$a, $b]) {
    $insert->bindValue(1, $a);
    $insert->bindValue('b', $b);
    $insert->execute();
}
show(fn () => [$insert->getSQL(true), $insert->paramCount(), $insert->readOnly(), $database->changes(), $database->lastInsertRowID()]);
show(fn () => [$insert->execute(), $database->lastErrorCode(), $database->lastExtendedErrorCode(), $database->lastErrorMsg()]);
$rows = $database->query('SELECT * FROM t');
show(fn () => [$rows->numColumns(), $rows->columnName(1), $rows->fetchArray(), $rows->columnType(0), $rows->fetchAll(SQLITE3_ASSOC)]);
show(fn () => [$database->querySingle('SELECT b FROM t'), $database->querySingle('SELECT * FROM t WHERE 0', true), $database->query('SELEKT')]);
$database->createAggregate('total', fn ($sum, $row, $value) => $sum + (float) $value, fn ($sum, $rows) => "$sum/$rows");
show(fn () => $database->querySingle('SELECT total(a) FROM t'));
$copy = new SQLite3(':memory:');
show(fn () => [$database->backup($copy), $copy->querySingle('SELECT count(*) FROM t'), SQLite3::escapeString("it's")]);
$database->enableExceptions(true);
show(fn () => $database->exec('DROP TABLE missing'));
$database->close();
show($rows->fetchArray(...));
show($insert->execute(...));
show(fn () => $database->exec('SELECT 1'));
