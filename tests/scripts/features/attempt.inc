<?php
/** Prints what each piece of work returns, or what it throws and where. */
function attempt(Closure ...$works) {
    foreach ($works as $work) {
        try {
            $result = json_encode($work());
            echo $result, "\n";
        } catch (Throwable $e) {
            echo $e::class, ' on line ', $e->getLine(), ': ', $e->getMessage(), "\n";
        }
    }
}
