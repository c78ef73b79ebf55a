<?php
// A file that is included again is never stale, however it has changed.
$folder = sys_get_temp_dir() . '/included_again' . getmypid();
mkdir("$folder/other", recursive: true);
$file = "$folder/row.php";

function render(string $file, mixed $row = null): mixed
{
    return include $file;
}

/** Often enough, and late enough, for the file to be kept. */
function render_often(string $file): array
{
    usleep(40000);
    return array_unique(array_map(fn ($row) => render($file, $row), range(1, 5)));
}

file_put_contents($file, '<?php return "one";');
echo json_encode(render_often($file)), "\n";
$modified = filemtime($file);
foreach (['two', 'six'] as $word) {
    file_put_contents($file, "<?php return '$word';");
    touch($file, $modified);
    echo render($file), "\n";
}
echo json_encode(render_often($file)), "\n";
$before = (int) fopen('php://memory', 'r');
render($file);
echo (int) fopen('php://memory', 'r') - $before, "\n";
unlink($file);
var_dump(@render($file));

file_put_contents($file, '<?php static $count = 0; return ++$count;');
echo json_encode(render_often($file)), "\n";
file_put_contents($file, '<?php return (function () { static $count = 0; return ++$count; })();');
echo json_encode(render_often($file)), "\n";
file_put_contents($file, '<?php return get_class(new class {});');
echo count(render_often($file)), "\n";

file_put_contents($file, '<?php namespace Late; return strrev("ab");');
echo json_encode(render_often($file)), "\n";
eval('namespace Late; function strrev() { return "own"; }');
echo render($file), "\n";

file_put_contents($file, '<?php $sum = 0; for ($i = 0; $i < 300; $i++) $sum += $i * $row; return [$sum, isset($this) ? $this->name : null];');
class View
{
    public function __construct(private string $name) {}

    public function render(string $file, mixed $row): array
    {
        return include $file;
    }
}
foreach ([1, 2, 2.5, '3', 4] as $row) {
    echo json_encode([render($file, $row), render($file, 1), (new View("v$row"))->render($file, $row)]), "\n";
}

// What `require_once` has resolved holds only until the directory or the path changes.
file_put_contents($file, '<?php echo "first\n";');
file_put_contents("$folder/other/row.php", '<?php echo "second\n";');
file_put_contents("$folder/last.php", '<?php echo "third\n";');
file_put_contents("$folder/other/last.php", '<?php echo "fourth\n";');
foreach ([$folder, $folder, "$folder/other", "$folder/other"] as $directory) {
    chdir($directory);
    require_once './row.php';
}
foreach ([$folder, "$folder/other"] as $directory) {
    set_include_path($directory);
    for ($round = 0; $round < 3; $round++) {
        require_once 'last.php';
    }
}
array_map('unlink', glob("$folder/{,other/}*.php", GLOB_BRACE));
rmdir("$folder/other");
rmdir($folder);
