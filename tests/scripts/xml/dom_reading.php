<?php
set_error_handler(fn ($level, $message) => print("warning: $message\n"));

$document = new DOMDocument;
$document->preserveWhiteSpace = false;
$document->loadXML("\u{feff}<l xmlns='urn:l' xmlns:x='urn:x'>\r\n <i n='3' x:k='a'>c</i>\r\n <i n='4'>d<b>e</b></i></l>");
$xpath = new DOMXPath($document);
$xpath->registerNamespace('l', 'urn:l');
$xpath->registerNamespace('php', 'http://php.net/xpath');
$xpath->registerPhpFunctions(['strtoupper', 'twice' => fn (array $nodes) => 2 * count($nodes)]);
$queries = [
    'sum(//l:i/@n)', 'string(//l:i[2])', 'count(//*) > 3', '//l:i[@x:k]', '//l:i/text()', '/*/namespace::x', '//nothing', '//y:z', '1 +',
    'php:functionString("strtoupper", //l:i)', 'php:function("twice", //l:i)', 'php:function("system", "true")', DOMXPath::quote('a"b\'c'),
];
foreach ($queries as $query) {
    try {
        $result = $xpath->evaluate($query);
        $describe = fn ($node) => [$node::class, $node->nodeName, $node->nodeValue];
        echo $query, ' => ', json_encode($result instanceof DOMNodeList ? array_map($describe, iterator_to_array($result)) : $result), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
foreach ($document->documentElement->firstChild->attributes as $name => $attribute) {
    echo "$name $attribute->nodeName $attribute->namespaceURI $attribute->value {$attribute->getLineNo()}\n";
}

$schema = '<s:schema xmlns:s="http://www.w3.org/2001/XMLSchema"><s:element name="n" type="s:int"/></s:schema>';
foreach (['<n>1</n>', '<n>one</n>', '<m/>'] as $text) {
    $document->loadXML($text);
    var_dump($document->schemaValidateSource($schema));
}

$document->loadHTML('<meta charset="utf-8"><title>é</title><p class=a>one<br>two &amp; <a href="x y">three</a><script>1<2</script>');
echo $document->saveHTML(), $document->saveHTML($document->getElementsByTagName('p')[0]), "\n";

libxml_use_internal_errors(true);
var_dump($document->loadXML("<a>\n<b></a>"));
foreach (libxml_get_errors() as $error) {
    echo "$error->level $error->code $error->line ", $error->message;
}
