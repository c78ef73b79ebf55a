<?php
// A time that comes twice depends on where its zone was named.
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo get_class($error), ": ", $error->getMessage(), "\n";
    }
}

attempt(fn() => date_create('2022-10-30 02:15 Europe/Berlin')->format('c'));
attempt(fn() => date_create('2022-10-30 02:15', new DateTimeZone('Europe/Berlin'))->format('c'));
attempt(fn() => date_create_from_format('Y-m-d H:i e', '2022-10-30 02:15 Europe/Berlin')->format('c'));
attempt(fn() => date_create('2022-10-30 12:00 +250 ms 1 day ago')->format('d H:i:s.v'));

// With a date in the text, the season of the base time does not matter.
foreach (['America/New_York' => '2004-10-31 +1 hour', 'Europe/Berlin' => '2004-10-31 +2 hours'] as $zone => $text) {
    date_default_timezone_set($zone);
    attempt(fn() => [strtotime($text, 1720000000), strtotime($text, 1700000000)]);
}
