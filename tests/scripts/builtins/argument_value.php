<?php
require __DIR__ . '/common.inc';

explode("", "abc");
