<?php
// Writes src/date/database/{rules.bin,zones.txt,version.txt} from an unpacked release of the tz database
// (https://www.iana.org/time-zones, in the public domain). Needs `make`, `awk` and a `zic` from that project:
// the one in glibc 2.36 writes some zones wrongly.
//
//     php vm/stdlib/tools/compile_zones.php FOLDER
//
// As for PHP's own copy, the zones of `zone.tab` keep their history before 1970, and daylight saving may be negative.

function run(string $command): void
{
    passthru($command, $status);
    if ($status !== 0) {
        exit($status);
    }
}

$release = realpath($argv[1] ?? exit("Name the folder of a release.\n"));
$compiled = "$release/compiled";
run('make -s -C ' . escapeshellarg($release) . ' VERSION_DEPS= PACKRATDATA=backzone PACKRATLIST=zone.tab tzdata.zi');
run('zic -b slim -d ' . escapeshellarg($compiled) . ' ' . escapeshellarg("$release/tzdata.zi"));

$places = [];
foreach (file("$release/zone.tab", FILE_IGNORE_NEW_LINES) as $line) {
    if (!str_starts_with($line, '#')) {
        [$country, $coordinates, $name, $comment] = explode("\t", $line) + [3 => ''];
        $places[$name] = rtrim(" $country $coordinates $comment");
    }
}

preg_match_all('/^(?:Z|L \S+) (\S+)/m', file_get_contents("$release/tzdata.zi"), $found);
$names = $found[1];
usort($names, 'strcasecmp');

[$rules, $starts, $index] = ['', [], ''];
foreach ($names as $name) {
    $zone = file_get_contents("$compiled/$name");
    if (!isset($starts[$zone])) {
        $starts[$zone] = strlen($rules);
        $rules .= $zone;
    }
    $index .= "$name $starts[$zone] " . strlen($zone) . ($places[$name] ?? '') . "\n";
}

$folder = __DIR__ . '/../src/date/database';
file_put_contents("$folder/rules.bin", $rules);
file_put_contents("$folder/zones.txt", $index);
copy("$release/version", "$folder/version.txt");
