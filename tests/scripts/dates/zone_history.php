<?php
// Zones that agree since 1970 keep their own earlier history, and daylight saving can be negative.
$days = ['Europe/Amsterdam' => '1930-07-01', 'Europe/Stockholm' => '1947-07-01', 'Europe/Oslo' => '1962-07-01',
    'Atlantic/Reykjavik' => '1965-01-01', 'Europe/Dublin' => '2024-01-01', 'Africa/Casablanca' => '2024-07-01',
    'America/Ojinaga' => '2022-11-01'];
foreach ($days as $zone => $day) {
    echo $zone, ' ', new DateTime("$day 12:00", new DateTimeZone($zone))->format('c T I U'), "\n";
}

$history = '';
foreach (DateTimeZone::listIdentifiers(DateTimeZone::ALL_WITH_BC) as $name) {
    foreach ([1880, 1915, 1935, 1945, 1962, 1990] as $year) {
        $history .= new DateTime("$year-07-01 12:00", new DateTimeZone($name))->format('c T I');
    }
}
echo md5($history), "\n";

echo json_encode(new DateTimeZone('America/New_York')->getLocation()), "\n";
$abbreviations = DateTimeZone::listAbbreviations();
echo count($abbreviations), json_encode([$abbreviations['ist'][3], $abbreviations['a']]), "\n";
var_dump(timezone_name_from_abbr('IST', 19800), timezone_name_from_abbr('z', 0, 0), timezone_name_from_abbr('', 3600, 0));
