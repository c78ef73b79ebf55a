<?php
require __DIR__ . '/common.inc';

array_keys([1], strict: true);
