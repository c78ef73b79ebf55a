<?php
// Prints the abbreviations of time zones that PHP knows. Run it with PHP 8.5:
//
//     php vm/stdlib/tools/list_abbreviations.php > vm/stdlib/src/date/database/abbreviations.txt
//
// A line has an abbreviation, its offset, whether it is summer time, and the zones that use it so.

foreach (DateTimeZone::listAbbreviations() as $name => $uses) {
    $previous = null;
    foreach ($uses as $use) {
        $meaning = sprintf('%s %d %d', strtoupper($name), $use['offset'], $use['dst']);
        if ($meaning !== $previous) {
            echo $previous === null ? '' : "\n", $meaning;
        }
        echo $use['timezone_id'] === null ? '' : " {$use['timezone_id']}";
        $previous = $meaning;
    }
    echo "\n";
}
