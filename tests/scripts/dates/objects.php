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

class Stamp extends DateTimeImmutable {
    public $label = 'a';
    protected $note = 'b';
    private $secret = 'c';
}
class Lazy extends DateTime {
    function __construct() {}
}
$date = new DateTime('2021-01-31 10:00:00.5', new DateTimeZone('America/New_York'));
$stamp = new Stamp('2020-05-05 12:00 +02:00');
var_dump($date, $stamp);
print_r(new DateTime('2020-07-01 EDT'));
var_export($date);
echo "\n", strtr(serialize($stamp), "\0", '~'), "\n";
$stamp->modify('+1 day');
$text = fn($date) => $date->format('Y-m-d H:i:s.u e');
show(
    fn() => [$date, $stamp, (array) $date, get_object_vars($stamp), isset($date->date)],
    fn() => [unserialize(serialize($stamp)) == $stamp, $text(eval('return ' . var_export($date, true) . ';'))],
    fn() => [$date > $stamp, $date == clone $date, $date <=> new DateTimeImmutable('2021-01-31 15:00:00.6Z'), max($stamp, $date) === $date, $date == new stdClass],
    fn() => [$stamp->modify('+1 day')::class, $text($stamp), $date->modify('+1 month') === $date, $text($date)],
    fn() => array_map($text, [$stamp->setDate(2020, 14, 35), $stamp->setISODate(2021, 1, 0), $stamp->setTime(25, 0, 0, 1500000), $stamp->setTimestamp(5), $stamp->setMicrosecond(7)]),
    fn() => array_map($text, [$stamp->setTimezone(new DateTimeZone('Asia/Tokyo')), $stamp->modify('@86400'), $stamp->modify('10:00 UTC'), new DateTime('@1.5')]),
    fn() => array_map($text, [DateTime::createFromImmutable($stamp), Stamp::createFromMutable($date), Stamp::createFromInterface($date), DateTime::createFromTimestamp(-1.25)]),
    fn() => [Stamp::createFromFormat('Y', '2020')::class, $date->getOffset(), $date->getTimestamp(), $date->getMicrosecond(), $date->getTimezone()],
    fn() => array_map($text, [date_create('2020-01-01'), date_create_immutable('2020-01-01', timezone_open('+01:00')), date_date_set($date, 2000, 1, 2), date_time_set($date, 3, 4)]),
    fn() => [date_format(date_isodate_set($date, 2020, 10), 'c'), date_timestamp_get(date_timestamp_set($date, 9)), date_offset_get(date_timezone_set($date, timezone_open('CET'))), timezone_name_get(date_timezone_get($date))],
    fn() => [date_create('nonsense'), date_get_last_errors(), date_modify($date, '?'), date_create('2020-01-01') && date_get_last_errors()],
    fn() => new DateTime('2020-01-01 foo'),
    fn() => $stamp->modify(''),
    fn() => $stamp->setMicrosecond(-1),
    fn() => DateTime::createFromTimestamp(NAN),
    fn() => new Lazy()->format('Y'),
    fn() => new Lazy < $date,
    fn() => DateTime::__set_state([]),
    fn() => unserialize('O:8:"DateTime":1:{s:4:"date";i:1;}'),
    fn() => $date->diff('today'),
    fn() => $date->__wakeup(),
);
