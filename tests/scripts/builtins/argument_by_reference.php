<?php
require __DIR__ . '/common.inc';

$number = 1;
sort($number);
