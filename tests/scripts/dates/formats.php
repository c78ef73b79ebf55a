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

$letters = 'd D j l N S w z W F m M n t L o X x Y y a A B g G h H i s u v e I O P p T Z c r U \Y\\\\';
foreach (['UTC', 'America/St_Johns', 'Europe/London', 'Asia/Kathmandu'] as $zone) {
    date_default_timezone_set($zone);
    foreach ([0, 1609459199, 1594000000, -86400 * 365 * 3000, 32503680000 * 12] as $time) {
        echo date($letters, $time), "\n";
    }
}
date_default_timezone_set('Europe/Paris');
show(
    fn() => [gmdate('e T \T P H', 1594000000), date_default_timezone_get(), date_default_timezone_set('Mars/Olympus')],
    fn() => array_map(fn($letter) => idate($letter, 1594000000), str_split('BdhHiILmNstUwWyYzZo')),
    fn() => [idate('yy'), idate('x')],
    fn() => [mktime(1, 2, 3, 4, 5, 2006), mktime(25, -1, 0, 14, 0, 99), gmmktime(0, 0, 0, 2, 30, 5), mktime(2, 30, 0, 3, 28, 2021), mktime(2, 30, 0, 10, 31, 2021)],
    fn() => [checkdate(2, 29, 2000), checkdate(2, 29, 1900), checkdate(13, 1, 2000), checkdate(1, 1, 0)],
    fn() => [getdate(1594000000), localtime(1594000000), localtime(0, true)],
    fn() => strftime('%a %A %b %B %c %C %d %D %e %F %g %G %H %I %j %k %l %m %M %p %r %R %S %T %u %U %V %w %W %x %y %Y %z %Z %%', 1594000000),
    fn() => gmstrftime('%H %Z', 0),
    fn() => array_map(fn($format) => date($format, 0), [DATE_ATOM, DATE_COOKIE, DATE_RFC850, DATE_RSS, DateTime::RFC3339_EXTENDED, DateTime::RFC7231]),
    fn() => [abs(strtotime('now') - time()) < 5, date('Y') >= 2025, gmdate('c', PHP_INT_MAX - 86400)],
);
