<?php
function show(callable ...$cases) {
    foreach ($cases as $case) {
        try {
            echo json_encode($case(), JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION | JSON_THROW_ON_ERROR), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

date_default_timezone_set('Europe/Paris');
show(
    fn() => date_sun_info(1600000000, 48.8, 2.3),
    fn() => date_sun_info(1592700000, 80, -150),
    fn() => date_sun_info(1608500000, 70, 20),
    fn() => date_sun_info(0, NAN, 0),
    fn() => [date_sunrise(1600000000), date_sunset(1600000000, 0, 48.8, 2.3), round(date_sunset(1600000000, 2, 48.8, 2.3, 96, 2), 6), date_sunrise(1608500000, 1, 89, 0)],
);
