<?php // Loading a large var_export cache file.
$f = sys_get_temp_dir() . '/big' . getmypid() . '.php';
$h = fopen($f, 'w');
fwrite($h, "<?php return [\n");
for ($i = 0; $i < 30000; $i++) {
    fwrite(
        $h,
        "'src/File$i.php' => " .
            var_export(
                [
                    'hash' => md5("$i"),
                    'deps' => ["A$i", "B$i", 'Base'],
                    'errors' => [['line' => $i, 'message' => 'Something is off', 'tip' => null]],
                ],
                true,
            ) .
            ",\n",
    );
}
fwrite($h, '];');
fclose($h);
$c = include $f;
unlink($f);
echo count($c), "\n";
