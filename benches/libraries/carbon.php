<?php // Needs Debian's php-nesbot-carbon. Works out billing dates, working days and reminders for generated subscriptions.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Carbon/autoload.php';
require __DIR__ . '/shared.inc';

use Carbon\{Carbon, CarbonImmutable, CarbonInterval, CarbonPeriod};

date_default_timezone_set('UTC');
$now = CarbonImmutable::create(2024, 6, 7, 12);
Carbon::setTestNow($now);
CarbonImmutable::setTestNow($now);

$subscriptions = (int) ($argv[1] ?? 360);
$bills = $workdays = 0;
$digest = '';
for ($i = 0; $i < $subscriptions; $i++) {
    $zone = pick(['UTC', '+02:00', '-05:00', '+05:30']); // Offsets, so that no time zone database matters.
    $start = CarbonImmutable::parse(sprintf('%d-%02d-%02d %02d:%02d', 2021 + rnd(3), 1 + rnd(12), 1 + rnd(28), rnd(24), rnd(60)), $zone)
        ->locale(pick(['en', 'en', 'de', 'fr', 'pl']));
    $lines = [$start->isoFormat('dddd, D MMMM YYYY LT'), $start->diffForHumans($now, ['parts' => 1 + rnd(3)])];
    for ($month = 1, $months = 2 + rnd(8); $month <= $months; $month++, $bills++) {
        $due = $start->addMonthsNoOverflow($month)->endOfDay();
        if ($due->isWeekend()) {
            $due = $due->nextWeekday();
        }
        $reminder = $due->toMutable()->subDays(3 + rnd(5))->setTime(9, 30)->utc();
        $lines[] = "{$due->toIso8601String()} Q$due->quarter W$due->isoWeek {$due->diffInDays($start)} $reminder "
            . $reminder->translatedFormat('D j M') . ($due->between($now->startOfYear(), $now) ? ' this year' : '');
    }
    $trial = CarbonPeriod::create($start->startOfWeek(), '1 day', $start->addDays(5 + rnd(10)))->filter('isWeekday');
    $workdays += $trial->count();
    $used = CarbonInterval::minutes(rnd(50000))->addSeconds(rnd(600))->cascade();
    $lines[] = $used->forHumans(['short' => rnd(2) === 1]) . ' ' . $used->spec() . ' ' . $start->add($used)->toDateTimeString();
    $digest = md5($digest . implode("\n", $lines));
}
echo "subscriptions $subscriptions, bills $bills, working days $workdays\n$digest\n";
