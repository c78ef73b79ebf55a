<?php
// Prints diagnostics and the error that ends a script without the script's path.

function show(...$values) {
    $texts = [];
    foreach ($values as $value) {
        $texts[] = describe($value);
    }
    echo implode(' ', $texts), "\n";
}

function describe($value) {
    if (!is_array($value)) {
        return is_string($value) ? '"' . addcslashes($value, "\0..\37\177..\377") . '"' : var_export($value, true);
    }
    $elements = [];
    foreach ($value as $key => $element) {
        $elements[] = (array_is_list($value) ? '' : describe($key) . ' => ') . describe($element);
    }
    return '[' . implode(', ', $elements) . ']';
}

function print_diagnostic($level, $message) {
    echo "($level) $message\n";
}

function print_last_error() {
    if ($error = error_get_last()) {
        echo strstr($error['message'], ' in ' . $error['file'], true) ?: $error['message'], "\n";
    }
}

ini_set('display_errors', '0');
set_error_handler('print_diagnostic');
register_shutdown_function('print_last_error');
