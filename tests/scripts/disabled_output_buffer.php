<?php
ob_start(fn () => false);
echo "text\n";
ob_flush();
echo ob_get_status()['buffer_size'], "\n";
