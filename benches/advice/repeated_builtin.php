<?php
// The same digest is computed for every row.
$template = str_repeat("<tr></tr>", 500);
for ($i = $length = 0; $i < 30_000; $i++) {
    $length += strlen(md5($template) . $i); // builtin: $template
}
echo $length, "\n";
