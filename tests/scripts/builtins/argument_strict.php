<?php
declare(strict_types=1);
require __DIR__ . '/common.inc';

show(sqrt(16));
str_repeat(1, 2);
