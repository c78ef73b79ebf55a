<?php
function declares() { function twice() {} }
function last() { echo error_get_last()["type"], "\n"; }
register_shutdown_function("last");
declares();
echo "before\n";
declares(1);
