<?php // Running require_once on a file that is already loaded.
$root = sys_get_temp_dir() . '/ro' . getmypid();
mkdir("$root/lib/util", 0777, true);
file_put_contents("$root/lib/util/h.php", '<?php function h($x) { return $x & 3; }');
function work($root, $i)
{
    require_once "$root/lib/../lib/util/h.php";
    return h($i);
}
$t = 0;
for ($i = 0; $i < 4600000; $i++) {
    $t += work($root, $i);
}
echo $t, "\n";
unlink("$root/lib/util/h.php");
rmdir("$root/lib/util");
rmdir("$root/lib");
rmdir($root);
