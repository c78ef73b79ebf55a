<?php // addslashes, base64, bin2hex, strrev and str_rot13 over a text of a few kilobytes.
$s = str_repeat("Several small words in a 'plain' row ", 120);
$t = 0;
for ($i = 0; $i < 27000; $i++) {
    $s[5] = chr(97 + ($i % 26));
    $t +=
        strlen(stripslashes(addslashes($s))) +
        strlen(base64_decode(base64_encode($s))) +
        strlen(bin2hex($s)) +
        ord(strrev($s)[0]) +
        ord(str_rot13($s)[0]);
}
echo $t, "\n";
