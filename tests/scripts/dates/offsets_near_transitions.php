<?php
// Walks across changes of the clocks in both directions, by instants and by wall time, with one object for each zone.
foreach (['Europe/London', 'Australia/Lord_Howe', 'Pacific/Apia', 'Asia/Tokyo'] as $name) {
    $zone = new DateTimeZone($name);
    foreach (['2011-03-20', '2040-03-20'] as $day) {
        $start = (new DateTimeImmutable($day, $zone))->getTimestamp();
        $seen = '';
        foreach ([...range(0, 300 * 86400, 5400), ...range(300 * 86400, 0, 12600)] as $seconds) {
            $seen .= (new DateTimeImmutable('@' . ($start + $seconds)))->setTimezone($zone)->format('Z');
            $seen .= (new DateTimeImmutable(gmdate('Y-m-d H:i', $start + $seconds), $zone))->getTimestamp();
        }
        echo $name, ' ', $day, ' ', md5($seen), "\n";
    }
}
