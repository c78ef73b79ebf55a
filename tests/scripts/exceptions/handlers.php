<?php
function first($error) {
    echo 'first: ', $error->getMessage(), "\n";
    var_dump(get_exception_handler());
    set_exception_handler(function ($error) {
        echo 'second: ', $error->getMessage(), "\n";
        throw new Exception('three');
    });
    throw new Exception('two');
}
var_dump(set_exception_handler('first'), set_exception_handler(null), get_exception_handler());
restore_exception_handler();
throw new Exception('one');
