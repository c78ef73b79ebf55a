<?php
if (isset($isInner)) {
    show('hidden');
    return;
}
function show($secret) {
    echo json_encode(array_map(fn($call) => count($call['args'] ?? []), debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS)));
    ini_set('zend.exception_ignore_args', '1');
    echo "\n", basename((new Exception)->getTrace()[1]['args'][0]), "\n";
}
$isInner = true;
require __FILE__;
