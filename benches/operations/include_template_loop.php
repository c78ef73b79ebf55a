<?php // Including one small template file for every row.
$f = sys_get_temp_dir() . '/tpl' . getmypid() . '.php';
file_put_contents(
    $f,
    '<ul><?php foreach ($row["tags"] as $k => $tag): ?><li class="<?= $k % 2 ? "odd" : "even" ?>"><?= htmlspecialchars($tag) ?></li><?php endforeach ?></ul><?php if ($row["id"] % 3 === 0) { echo "<b>", number_format($row["id"] * 1.5, 2), "</b>"; } else { printf("<i>%05d</i>", $row["id"]); } ?>',
);
touch($f, time() - 100);
function render($f, $row)
{
    ob_start();
    include $f;
    return ob_get_clean();
}
$t = 0;
for ($i = 0; $i < 210000; $i++) {
    $t += strlen(render($f, ['id' => $i, 'tags' => ['a<', 'b', "c$i"]]));
}
echo $t, "\n";
unlink($f);
