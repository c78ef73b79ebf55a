<?php
// The properties of intervals and periods stand for their state.
require __DIR__ . '/../builtins/attempt.inc';

$interval = new DateInterval('PT0S');
[$interval->y, $interval->m, $interval->d, $interval->h, $interval->i] = [1.0, '5', null, 0.5, true];
[$interval->s, $interval->f, $interval->invert] = [35.83, 0.1234567, true];
$interval->s += 0.75;
unset($interval->y);
$alias = &$interval->m;
$alias = 9;
echo json_encode($interval), "\n";
for ($step = 0; $step < 300; $step++) {
    $interval->d += 1.5;
}
var_dump($interval->d, isset($interval->days), empty($interval->h));

class Duration extends DateInterval
{
    public $y;

    public function __set($name, $value)
    {
        echo "__set($name)\n";
    }
}
$duration = new Duration('P1D');
$duration->days = 4;
for ($step = 0; $step < 3; $step++) {
    $duration->y .= '1';
}
var_dump($duration->days, $duration->y);
foreach (DateInterval::createFromDateString('3 days') as $name => $value) {
    echo "$name: $value\n";
}

$period = new DatePeriod(new DateTime('2020-01-01'), new DateInterval('P1D'), 2);
for ($step = 0; $step < 300; $step++) {
    $period->start->modify('+1 day');
}
attempt(
    fn () => $period->start->format('c'),
    fn () => $period->start === $period->start,
    fn () => $period->interval->d = 9,
    fn () => $period->recurrences++,
    function () use ($period) {
        unset($period->end);
    },
);
