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

$cases = [
    ['Y-m-d H:i:s', '2020-02-30 10:11:12'], ['!d/m/y', '5/6/70'], ['Y-m-d|', '2020-01-02'], ['!D, d M Y', 'Mon, 15 aug 2005'], ['!l', 'friday'],
    ['!jS F Y g:i a', '1st March 2021 12:05 am'], ['!h A', '03 P.M.'], ['U', '-86400'], ['U.u', '1600000000.25'], ['!Y z', '2020 365'],
    [DATE_ATOM, '2020-01-05T10:00:00Z'], [DATE_RFC3339_EXTENDED, '2020-01-05T10:00:00.123-05:30'], ['!Y e', '2020 Asia/Tokyo'], ['!H T', '10 edt'],
    ['!Y#m?d', '2020/01x02'], ['!Y * d', '2020 word 02'], ['!Y+', '2020 and more'], ['!\Y Y', 'Y 2020'], ['!X-m', '+12345-06'], ['!Ymd', '20201301'],
    ['!H:i', '25:61'], ['Y-m-d', '2020-01'], ['Y', '2020x'], ['!Y', '20'], ['Y-m', '2020/01'], ['d', 'xx'], ['H:i', '1:2'], ['g', '13'], ['a', 'am'],
    ['M', 'Foo'], ['D', 'Foo'], ['e', 'Nowhere'], ['z', '5'], ['\a', 'b'], ['k', 'b'], ['#', 'a'], ['Y', ''], ['!y', '5'], ['!dS', '01xx'],
    ['!Y m', '2020   01'], ['!Y m', '202001'], ['!Y ', '2020'], ['U', 'x'], ['!H a', '13 pm'], ['!u', '1234567'], ['!Y?', '2020'], ['!Y*', '2020'],
];
foreach ($cases as [$format, $text]) {
    $date = DateTimeImmutable::createFromFormat($format, $text, new DateTimeZone('Europe/Paris'));
    echo "$format, $text: ", $date ? $date->format('Y-m-d H:i:s.u e') : 'false', ' ', json_encode(DateTime::getLastErrors()), "\n";
}
show(
    fn() => date_parse_from_format('Y-m-d H P', '2020-02-03 04 +01:00'),
    fn() => date_parse_from_format('D y', 'Tue 5x'),
    fn() => date_create_from_format('Y-m-d', '2020-01-01')->format('Y-m-d'),
    fn() => date_create_immutable_from_format('Y', "20\0"),
);
