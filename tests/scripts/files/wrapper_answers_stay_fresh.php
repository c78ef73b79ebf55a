<?php
// Where PHP would repeat a wrapper's earlier answer about a file that has changed since, minivm asks again.
require __DIR__ . '/logging_wrapper.inc';

Logged::$files['log://file'] = 'a';
echo filesize('log://file'), "\n";
file_put_contents('log://file', 'abc');
echo filesize('log://file'), "\n";
