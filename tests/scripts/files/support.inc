<?php
// Moves to a new temporary directory, which is removed at the end.
function enter_scratch(): string {
    $folder = tempnam(sys_get_temp_dir(), 'minivm');
    unlink($folder);
    mkdir($folder);
    chdir($folder);
    umask(022);
    register_shutdown_function('remove_tree', $folder);
    return $folder;
}

function remove_tree(string $path): void {
    if (is_link($path) || !is_dir($path)) {
        unlink($path);
        return;
    }
    foreach (array_diff(scandir($path), ['.', '..']) as $name) remove_tree("$path/$name");
    rmdir($path);
}

function plain(mixed $value): mixed {
    if (is_array($value)) return array_map('plain', $value);
    return is_object($value) || str_starts_with(gettype($value), 'resource') ? get_debug_type($value) : $value;
}

// Prints the values on one line, after the caller's line number.
function show(mixed ...$values): void {
    $flags = JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE | JSON_PRESERVE_ZERO_FRACTION;
    echo debug_backtrace()[0]['line'], ': ', substr(json_encode(plain($values), $flags), 1, -1), "\n";
}

function attempt(callable ...$actions): void {
    foreach ($actions as $action) {
        try {
            echo json_encode(plain($action()), JSON_UNESCAPED_SLASHES), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

set_error_handler(function ($level, $message) {
    if (error_reporting() & $level) echo "[$level] $message\n";
});
