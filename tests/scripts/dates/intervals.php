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

var_dump(new DateInterval('P1Y2M1W3DT4H5M6S'), DateInterval::createFromDateString('next monday'));
$at = fn($text, $zone = 'America/New_York') => new DateTimeImmutable($text, new DateTimeZone($zone));
$pairs = [
    ['2020-01-31', '2020-03-01'], ['2019-01-31', '2019-03-01'], ['2000-02-29 12:00:00.5', '2021-02-28 11:00'], ['2021-03-13 04:30', '2021-03-14 04:30'],
    ['2021-03-14 01:30', '2021-03-14 03:30'], ['2021-11-06 12:00', '2021-11-07 11:00'], ['2021-01-01 UTC', '2021-01-01 +09:00'],
];
foreach ($pairs as [$start, $end]) {
    echo $at($start)->diff($at($end))->format('%R %y %m %d %h %i %s %f %a'), ', ', date_diff($at($end), $at($start))->format('%r %Y %M %D %H %I %S %F %% %z'), "\n";
}
foreach (['P1M', 'P1D', 'PT24H', 'P1DT1H', 'P0001-00-02T03:00:00'] as $duration) {
    $interval = new DateInterval($duration);
    echo $at('2021-03-13 12:00')->add($interval)->format('c '), $at('2021-03-15 02:30')->sub($interval)->format('c'), "\n";
}
$interval = new DateInterval('P1D');
$interval->d += 2;
$interval->f = 0.25;
$interval->invert = 1;
$dates = fn($period) => array_map(fn($date) => $date::class . $date->format(' m-d H'), iterator_to_array($period));
[$start, $end, $step] = [$at('2021-03-12'), new DateTime('2021-03-16 America/New_York'), new DateInterval('P2D')];
show(
    fn() => [$interval, $interval->format('%a'), $start->add($interval), unserialize(serialize($interval)), (clone $interval)->d],
    fn() => [$start->diff($end, true), unserialize(serialize($start->diff($end)))->days, DateInterval::__set_state(['d' => 2])],
    fn() => array_map(fn($words) => $start->add(DateInterval::createFromDateString($words))->format('c'), ['3 weekdays', 'last day of next month', '1 day ago']),
    fn() => [date_interval_create_from_date_string('2 weeks')->d, date_interval_format($step, '%d'), date_sub(date_add(clone $end, $step), $step) == $end],
    fn() => $start->sub(DateInterval::createFromDateString('3 weekdays')),
    fn() => DateInterval::createFromDateString('foo'),
    fn() => DateInterval::createFromDateString('2020-01-01'),
    fn() => $interval == $step,
    ...array_map(fn($text) => fn() => new DateInterval($text), ['', 'P', 'PT', 'P1', 'P1.5D', 'P1S', 'P1D1Y', '2020-01-01T00:00:00Z/2020-02-03T00:00:00Z']),
);
$period = new DatePeriod($start, $step, 2);
show(
    fn() => $period,
    fn() => [$dates($period), $period->getRecurrences(), $period->getEndDate(), $period->getStartDate() == $start, $period->getDateInterval()->d, $period->current],
    fn() => [$dates(new DatePeriod($start, $step, $end)), $dates(new DatePeriod($end, $step, 1, DatePeriod::EXCLUDE_START_DATE))],
    fn() => [$dates(new DatePeriod($start, $step, $end, DatePeriod::INCLUDE_END_DATE)), $dates(new DatePeriod($start, $step, 1, 3))],
    fn() => [$dates(DatePeriod::createFromISO8601String('R2/2012-07-01T00:00:00Z/P7D')), $dates(unserialize(serialize($period)))],
    fn() => $dates(new DatePeriod($start, DateInterval::createFromDateString('last thursday of next month'), 2)),
    fn() => $dates(new DatePeriod('R1/2012-07-01T00:00:00Z/P7D')),
    fn() => $period->recurrences = 1,
    fn() => new DatePeriod($start, $step, 0),
    fn() => new DatePeriod($start, 1, 2),
    fn() => DatePeriod::createFromISO8601String('R2/P7D'),
);
