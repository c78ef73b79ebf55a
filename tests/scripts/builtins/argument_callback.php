<?php
require __DIR__ . '/common.inc';

array_map("missing", []);
