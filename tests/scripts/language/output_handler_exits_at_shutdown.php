<?php
echo "before\n";
ob_start(fn($text) => "[$text]");
echo 'outer';
ob_start(function () {
    fwrite(STDOUT, "in the handler\n");
    exit('lost');
});
echo 'inner';
