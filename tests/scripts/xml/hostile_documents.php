<?php
libxml_use_internal_errors(true);
function load(string $what, string $text, int $options = 0): void
{
    libxml_clear_errors();
    $root = simplexml_load_string($text, options: $options);
    echo $what, ': ', json_encode([$root === false ? false : (string) $root, array_column(libxml_get_errors(), 'code')[0] ?? null]), "\n";
}

$secret = tempnam(sys_get_temp_dir(), 'xml');
file_put_contents($secret, 'secret');
$external = "<!DOCTYPE a [<!ENTITY e SYSTEM '$secret'>]><a>&e;</a>";
load('external', $external);
load('external, asked for', $external, LIBXML_NOENT);
load('external, asked for and forbidden', $external, LIBXML_NOENT | LIBXML_NO_XXE);
$parser = xml_parser_create();
xml_parse_into_struct($parser, $external, $values);
echo json_encode($values), "\n";
$reader = XMLReader::fromString($external);
while ($reader->read()) {
    echo $reader->nodeType, ':', $reader->value, ' ';
}
echo "\n";
unlink($secret);

$entities = '<!ENTITY e0 "laugh">';
for ($level = 1; $level < 12; $level++) {
    $entities .= "<!ENTITY e$level \"" . str_repeat('&e' . ($level - 1) . ';', 10) . '">';
}
load('expansion', "<!DOCTYPE a [$entities]><a>&e11;</a>", LIBXML_NOENT);
load('loop', '<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>');
load('nesting', str_repeat('<a>', 100000));
load('bytes', "<a>\xff\0</a>");
load('empty', '');

// A tree that a script builds can be deeper than any that is parsed.
$document = new DOMDocument;
$node = $document->createElement('leaf');
for ($depth = 0; $depth < 20000; $depth++) {
    $parent = $document->createElement('a');
    $parent->appendChild($node);
    $node = $parent;
}
$document->appendChild($node);
echo strlen($document->saveXML()), ' ', count($document->getElementsByTagName('a')), ' ', strlen($node->cloneNode(true)->textContent), "\n";
