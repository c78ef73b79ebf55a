<?php
// The constant whose deprecation is being handled is not reported again.
set_error_handler(function ($level, $message) {
    echo $message, ' ', E_STRICT, "\n";
});
for ($round = 0; $round < 2; $round++) {
    echo E_STRICT, "\n";
}
