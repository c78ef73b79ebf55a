<?php
require __DIR__ . '/common.inc';

show(strlen(123), strlen(1.50), strlen(true), strlen(null), sqrt('16'), abs('-1e1'), str_repeat('a', '2'), str_repeat('a', 2.5));
show(substr(string: 'abcdef', length: 2, offset: 1), str_pad('a', 3, pad_type: STR_PAD_LEFT), sizeof([1]));
show(in_array('1', [1], 0), in_array('1', [1], null), array_slice([1, 2], 1, null));
substr('abc', 1, []);
