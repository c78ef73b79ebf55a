<?php
// repeated_builtin.php, with the advice followed.
$template = str_repeat("<tr></tr>", 500);
$digest = md5($template);
for ($i = $length = 0; $i < 30_000; $i++) {
    $length += strlen($digest . $i);
}
echo $length, "\n";
