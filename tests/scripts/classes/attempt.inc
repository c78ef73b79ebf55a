<?php
// Prints what the callback returns, or what it throws.
function attempt(callable $work): void {
    try {
        var_dump($work());
    } catch (Throwable $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}
