# Imports a CSV file into SQLite in batches, one of which is rolled back; Python then reads and extends the database.
source "$(dirname "$0")/support/common.bash"
seq 20000 | awk '{ print $1 ",Zoë " $1 % 7 "," ($1 == 12345 ? -1 : $1 % 1000) }' >orders.csv
php <<'PHP' | tee imported
<?php
$db = Pdo\Sqlite::connect('sqlite:shop.db');
$db->createFunction('shout', mb_strtoupper(...), 1, Pdo\Sqlite::DETERMINISTIC);
$db->createAggregate('bits', fn ($all, $row, $value) => $all | $value, fn ($all) => $all, 1);
$db->exec('CREATE TABLE orders (id INTEGER PRIMARY KEY, who TEXT NOT NULL, cents INT CHECK (cents >= 0), scan BLOB)');
$insert = $db->prepare('INSERT INTO orders (id, who, cents) VALUES (?, shout(?), ?)');
foreach (array_chunk(file('orders.csv', FILE_IGNORE_NEW_LINES), 1000) as $batch => $lines) {
    $db->beginTransaction();
    try {
        foreach ($lines as $line) $insert->execute(explode(',', $line));
        $db->commit();
    } catch (PDOException $e) {
        $insert->closeCursor();
        $db->rollBack();
        echo "batch $batch rolled back: {$e->getCode()} {$e->errorInfo[1]} {$e->getMessage()}\n";
    }
}
$scan = $db->prepare('INSERT INTO orders (who, cents, scan) VALUES (:who, :cents, :scan)');
$scan->bindValue('who', "O'Neil");
$scan->bindValue('cents', null, PDO::PARAM_NULL);
$scan->bindValue('scan', "\x00\xFF\x01", PDO::PARAM_LOB);
$scan->execute();
echo "last id {$db->lastInsertId()}, ", $db->exec('UPDATE orders SET cents = 1 WHERE cents = 0'), " updated\n";
echo json_encode($db->query('SELECT count(*) n, avg(cents) mean, bits(cents) bits FROM orders')->fetch(PDO::FETCH_ASSOC)), "\n";
print_r($db->query('SELECT who, sum(cents) FROM orders GROUP BY who ORDER BY who')->fetchAll(PDO::FETCH_KEY_PAIR));

foreach ([fn () => $db->query('SELECT * FROM nowhere'), fn () => $insert->execute([1, 'again', 5]), $db->commit(...)] as $mistake) {
    try { $mistake(); } catch (PDOException $e) { echo $e->getMessage(), "\n"; }
}
$db->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_SILENT);
echo json_encode([$db->exec('SELEKT 1'), $db->errorInfo(), $db->quote("it's")]), "\n";
PHP
has imported 'batch 12 rolled back: 23000 19' 'last id 20001, 19 updated' '"n":19001' '"bits":1023' \
  'no such table: nowhere' 'UNIQUE constraint failed: orders.id' 'no active transaction' 'syntax error'

python3 - <<'PYTHON'
import sqlite3

with sqlite3.connect("shop.db") as db:
    assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    kept = [(n, f"ZOË {n % 7}", n % 1000 or 1, None) for n in range(1, 20001) if not 12000 < n <= 13000]
    assert db.execute("SELECT * FROM orders ORDER BY id").fetchall() == kept + [(20001, "O'Neil", None, b"\0\xff\1")]
    db.execute("INSERT INTO orders VALUES (?, ?, ?, NULL)", (2**62, "Ångström", 2.5))
PYTHON
php <<'PHP' | tee reread
<?php
class Order { public int $id; public string $who; public int|float|null $cents; }
$rows = (new PDO('sqlite:shop.db'))->query('SELECT id, who, cents FROM orders WHERE id >= 20000', PDO::FETCH_CLASS, Order::class);
foreach ($rows as $order) echo json_encode($order, JSON_UNESCAPED_UNICODE), "\n";
PHP
has reread '{"id":4611686018427387904,"who":"Ångström","cents":2.5}'
