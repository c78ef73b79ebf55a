<?php
/** Dumps what each function returns, or prints what it throws. */
function attempt(callable ...$functions) {
    foreach ($functions as $function) {
        try {
            echo preg_replace('/#\d+ /', ' ', dumped($function())), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

function dumped($value) {
    ob_start();
    var_dump($value);
    return preg_replace('/\s+/', ' ', rtrim(ob_get_clean()));
}
