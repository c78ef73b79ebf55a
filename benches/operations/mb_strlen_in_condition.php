<?php // Calling mb_strlen and mb_strpos on a long text in a loop.
$s = mb_substr(str_repeat('Grüße aus Köln – 東京 ', 41000), 0, 41000);
$t = 0;
for ($i = 0; $i < mb_strlen($s); $i++) {
    if ($i % 20 == 0) {
        $t += (int) mb_strpos($s, ' ', $i);
    }
}
echo $t, "\n";
