<?php
// Parses, queries and writes a document of 50 MB.
ini_set('memory_limit', '-1');
$text = '<r>';
for ($id = 0; strlen($text) < 50_000_000; $id++) {
    $text .= '<item id="' . $id . '" kind="' . $id % 7 . "\"><name>Thing &amp; more $id</name><price>" . $id % 1000 . ".50</price></item>\n";
}
$text .= '</r>';

$document = new DOMDocument;
$document->loadXML($text);
$total = 0;
foreach ((new DOMXPath($document))->query('/r/item[@kind="3"]') as $item) {
    $total += (float) $item->lastChild->textContent + strlen($item->getAttribute('id'));
    $item->setAttribute('seen', 'yes');
}
echo $total, ' ', crc32($document->saveXML()), "\n";
