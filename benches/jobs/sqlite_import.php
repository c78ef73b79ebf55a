<?php
// Reads a million rows of CSV, prices them with bcmath, and writes them to SQLite in transactions.
$csv = tmpfile();
for ($block = 0; $block < 1000; $block++) {
    for ($lines = '', $id = 1000 * $block; $id < 1000 * ($block + 1); $id++) {
        $lines .= "$id,\"Customer " . $id % 977 . ', Ltd",' . $id % 500 . '.' . ($id % 90 + 10) . ',' . ($id % 9 + 1) . "\n";
    }
    fwrite($csv, $lines);
}
rewind($csv);

$path = tempnam(sys_get_temp_dir(), 'orders');
$database = new PDO("sqlite:$path");
$database->exec('CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, net TEXT, tax TEXT, gross TEXT)');
$insert = $database->prepare('INSERT INTO orders VALUES (?, ?, ?, ?, ?)');
$total = '0';
$database->beginTransaction();
while ($row = fgetcsv($csv, escape: '')) {
    [$id, $customer, $price, $quantity] = $row;
    $net = bcmul($price, $quantity, 2);
    $tax = bcdiv(bcmul($net, '19', 2), '100', 2);
    $gross = bcadd($net, $tax, 2);
    $total = bcadd($total, $gross, 2);
    $insert->execute([$id, $customer, $net, $tax, $gross]);
    if ($id % 50000 === 0) {
        $database->commit();
        $database->beginTransaction();
    }
}
$database->commit();
echo $total, ' ', $database->query('SELECT count(*) FROM orders')->fetchColumn(), "\n";
unlink($path);
