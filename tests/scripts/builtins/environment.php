<?php
require __DIR__ . '/common.inc';

show(trigger_error('careful', E_USER_WARNING), get_error_handler(), error_reporting(E_ERROR), error_reporting(E_ALL));
show(ini_set('precision', 5), ini_get('precision'), (string) M_PI, ini_get('missing'), ini_set('missing', 1));
show(putenv('MINIVM_TEST=a=b'), getenv('MINIVM_TEST'), putenv('MINIVM_TEST'), getenv('MINIVM_TEST'));
$start = hrtime(true);
usleep(2000);
show(hrtime(true) - $start >= 2_000_000, abs(microtime(true) - time()) < 2, uniqid() === uniqid());
$before = memory_get_usage();
$block = str_repeat('x', 5_000_000);
show(memory_get_usage() - $before >= 4_900_000, PHP_MAJOR_VERSION, PHP_MINOR_VERSION);
exit("done\n");
