<?php
var_dump(getservbyname('no such service', 'tcp'), getservbyport(80, 'no such protocol'));
var_dump(getprotobyname('no such protocol'), getprotobynumber(-5));
try {
    getservbyname('www', "tcp\0");
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}

// A fresh machine may lack the databases, so each answer is held against the files.
function entries_of(string $path): array {
    $lines = preg_replace('/#.*/s', '', is_file($path) ? file($path) : []);
    return array_filter(array_map(fn($line) => preg_split('~[\s/]+~', $line, flags: PREG_SPLIT_NO_EMPTY), $lines));
}
foreach (array_slice(entries_of('/etc/services'), 0, 20) as [$name, $port, $protocol]) {
    if (getservbyname($name, $protocol) !== (int) $port || getservbyport($port, $protocol) !== $name) echo "wrong: $name\n";
}
foreach (array_slice(entries_of('/etc/protocols'), 2, 20) as [$name, $number]) {
    if (getprotobyname($name) !== (int) $number || getprotobynumber($number) !== $name) echo "wrong: $name\n";
}
