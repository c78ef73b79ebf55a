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

date_default_timezone_set('Europe/Berlin');
$forms = 'now|today|noon|midnight|yesterday 14:00|tomorrow noon|monday|Sun|next monday|last friday|this sunday|next week|monday this week
    |friday next week|next month|last year|first day of|last day of next month|last day of february 2024|first monday of|last friday of next month
    |third wed of jan 2021|+1 day|-2 weeks|3 months ago|+1 week 2 days 4 hours 2 seconds|+5 weekdays|-3 weekdays|next weekday|+90 min|+1 sat|second day
    |10:30|10:30:15.25|4pm|12am|4:08 p.m.|T0815|1530|24:00|back of 7pm|front of 10|March|sept|Feb 28|28 Feb|Feb 2020|March 3rd, 2019|3-Mar-19
    |May-09-78|78-Dec-22|14 III 1879|Dec 25 10:00|2020-02-30|2020-1-5|2020-06|12/25|12/25/99|2020/12/05|25.12.2020|20200105|2020-W10-3|2020W53|2020.123
    |2020-01-05T10:00:00|2020-01-05T10:00:00.5+02:00|20200105T101112|2008:08:07 18:11:31|10/Oct/2000:13:55:36 -0700|-0002-07-26|+12345-01-01
    |Sat, 13 Mar 2010 11:30:59 -0800|Monday, 15-Aug-05 15:52:01 UTC|Thu Jan  1 00:00:07 1970|10:00 EST|10:00 (CET)|10:00 GMT+1|10:00 Asia/Tokyo|@86400|@-1.5
    |2021-03-28 02:30|2021-10-31 02:30|2021-01-31 +1 month||foo|25:00|2020-13-01|10:00 11:00|1 fortnight|32.1.2020';
foreach (array_map('trim', explode('|', $forms)) as $form) {
    $time = strtotime($form, 1600000000);
    echo $form, ' => ', $time === false ? 'false' : date('D Y-m-d H:i:s T', $time), "\n";
}
show(
    fn() => date_parse('2020-02-30 10:00:00.5 CEST'),
    fn() => date_parse('last day of next month monday 3 weekdays'),
    fn() => date_parse('25:00 Europe/Paris ?'),
    fn() => date_parse('10:00 UTC +01:00'),
    fn() => date_parse(''),
);
