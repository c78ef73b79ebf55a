<?php
// What a failed assertion does.
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo get_class($error), ": ", $error->getMessage(), "\n";
    }
}

attempt(fn() => ini_set('assert.exception', '0'));
attempt(fn() => assert_options(ASSERT_EXCEPTION));
error_reporting(E_ALL & ~E_DEPRECATED);
attempt(fn() => assert_options(77));
assert_options(ASSERT_CALLBACK, fn($file, ...$rest) => print(basename($file) . json_encode($rest) . "\n"));
attempt(fn() => assert(1 > 2));
attempt(fn() => [assert_options(ASSERT_WARNING, 'off'), assert(false, 'quietly')]);
attempt(fn() => [assert_options(ASSERT_ACTIVE, 0), assert(false), assert_options(ASSERT_ACTIVE, 1)]);
assert_options(ASSERT_CALLBACK, null);
assert_options(ASSERT_EXCEPTION, true);
attempt(fn() => assert(false, 'thrown'));
