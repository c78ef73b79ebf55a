<?php
set_error_handler(fn ($level, $message) => print("warning: $message\n"));

$writer = XMLWriter::toMemory();
$writer->setIndent(true);
$writer->startDocument('1.0', 'UTF-8');
$writer->startElementNs('p', 'rows', 'urn:p');
foreach (['<b>&"', 'é'] as $index => $text) {
    $writer->startElement('row');
    $writer->writeAttribute('text', $text);
    $writer->writeElement('cell', $text);
    $writer->writeElement('empty');
    $writer->writeCdata("raw $index");
    $writer->writeComment('note');
    $writer->endElement();
}
$writer->endDocument();
echo $text = $writer->outputMemory();
try {
    $writer->startElement('a b');
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}

$reader = XMLReader::fromString($text);
while ($reader->read()) {
    if ($reader->nodeType !== XMLReader::SIGNIFICANT_WHITESPACE) {
        echo json_encode([$reader->depth, $reader->nodeType, $reader->name, $reader->value, $reader->isEmptyElement, $reader->getAttribute('text')]), "\n";
    }
}
$reader = XMLReader::XML($text);
while ($reader->read() && $reader->name !== 'row');
do {
    $kept[] = $reader->expand(new DOMDocument);
    echo strlen($reader->readOuterXml()), ' ';
} while ($reader->next('row'));
$reader->close();
echo $kept[0]->getAttribute('text'), $kept[1]->firstElementChild->textContent, "\n";

$parser = xml_parser_create_ns('UTF-8', '|');
xml_set_element_handler(
    $parser,
    fn ($parser, $name, $attributes) => print("<$name " . json_encode($attributes) . xml_get_current_line_number($parser) . '>'),
    fn ($parser, $name) => print("</$name>"),
);
xml_set_character_data_handler($parser, fn ($parser, $data) => print(trim($data)));
foreach (str_split($text, 7) as $piece) {
    xml_parse($parser, $piece);
}
$parser = xml_parser_create();
xml_set_element_handler($parser, fn () => throw new LogicException('from a handler'), null);
try {
    xml_parse($parser, '<a><b/></a>', true);
} catch (LogicException $error) {
    echo "\n", $error->getMessage(), "\n";
}
$parser = xml_parser_create();
echo xml_parse($parser, '<a></b>', true), xml_error_string(xml_get_error_code($parser)), "\n";
