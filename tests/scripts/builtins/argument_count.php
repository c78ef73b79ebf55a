<?php
require __DIR__ . '/common.inc';

substr("abc");
