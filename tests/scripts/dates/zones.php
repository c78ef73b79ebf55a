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

$summer = new DateTimeImmutable('2020-07-01 12:00 UTC');
foreach (['UTC', 'utc', 'Z', 'est', 'CEST', 'Europe/Paris', 'US/Pacific', 'Etc/GMT+5', 'EST5EDT', '+01:02:03', 'GMT+1', '-0530', 'a'] as $name) {
    $zone = new DateTimeZone($name);
    echo json_encode($zone), ' ', $zone->getOffset($summer), $summer->setTimezone($zone)->format(' H e T p I'), "\n";
}
$paris = new DateTimeZone('Europe/Paris');
var_dump($paris);
show(
    fn() => [serialize($paris), unserialize(serialize($paris)) == $paris, $paris == new DateTimeZone('Europe/Rome'), DateTimeZone::__set_state((array) $paris)],
    fn() => $paris == new DateTimeZone('+01:00'),
    fn() => [$paris->getTransitions(1600000000, 1620000000), timezone_transitions_get(new DateTimeZone('UTC')), new DateTimeZone('EST')->getTransitions()],
    fn() => [$paris->getLocation(), timezone_location_get(new DateTimeZone('UTC')), timezone_offset_get($paris, new DateTime('2500-07-01'))],
    fn() => [DateTimeZone::listIdentifiers(DateTimeZone::ARCTIC | DateTimeZone::UTC), timezone_identifiers_list(DateTimeZone::PER_COUNTRY, 'NZ')],
    fn() => [in_array('Asia/Kolkata', timezone_identifiers_list()), in_array('Asia/Calcutta', timezone_identifiers_list()), in_array('Asia/Calcutta', timezone_identifiers_list(DateTimeZone::ALL_WITH_BC))],
    fn() => [timezone_name_from_abbr('CET'), timezone_name_from_abbr('', 3600, 0), timezone_name_from_abbr('', -14400, 1), timezone_name_from_abbr('foo'), timezone_name_from_abbr('utc')],
    fn() => timezone_abbreviations_list()['jst'][0],
    fn() => timezone_identifiers_list(DateTimeZone::PER_COUNTRY),
    fn() => new DateTimeZone('../etc/passwd'),
    fn() => new DateTimeZone(''),
    fn() => timezone_open('Foo/Bar'),
);
