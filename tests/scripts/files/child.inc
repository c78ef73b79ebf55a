<?php
/** Starts this interpreter on `$code`. */
function start_php(string $code, array $descriptors, ?array &$pipes, array $settings = []) {
    $options = array_merge(...array_map(fn($setting) => ['-d', $setting], $settings));
    return proc_open([PHP_BINARY, '-n', ...$options, '-r', $code], $descriptors, $pipes);
}

/** Prints what `$code` writes to standard output and error, and its exit status. */
function run_php(string $label, string $code, array $descriptors = [], array $settings = []): void {
    $child = start_php($code, $descriptors + [['null'], ['pipe', 'w'], ['pipe', 'w']], $pipes, $settings);
    $texts = array_map(stream_get_contents(...), $pipes);
    ksort($texts);
    echo $label, ': ', json_encode($texts, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE), ' ', proc_close($child), "\n";
}
