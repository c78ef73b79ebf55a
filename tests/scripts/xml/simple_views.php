<?php
// What a list, a node and an attribute look like, to each of the ways to look.
$documents = [
    '<a><b/><c><x/></c></a>', '<a><c><x/></c><c><y/></c></a>', '<a><c>1</c><c>2</c></a>', '<a><c>1</c></a>', '<a><b/><c>1</c></a>',
    '<a><c k="v">1</c><c>2</c></a>', '<a><c/><c>2</c></a>', '<a><c> </c><c>2</c></a>', '<a><c><![CDATA[x]]></c><c>2</c></a>',
    '<a><c>1<x/></c><c>2</c></a>', '<a k="v">t</a>', '<a><c><x>1</x></c><c><x>2</x></c></a>', '<a> <c>1</c> <!--n--><?p q?></a>',
    '<a xmlns:n="u" n:k="1" k="2"><n:c>1</n:c><c n:k="3"/></a>', '<a xmlns="u"><c>1</c></a>', '<a><c><!--n--></c><c/></a>',
];
foreach ($documents as $text) {
    $a = simplexml_load_string($text);
    echo $text, "\n";
    foreach ([$a, $a->c, $a->c[0], $a->c[1], $a->children(), $a->attributes(), $a['k'], $a->none, $a->children('u'), $a->attributes('n', true)] as $view) {
        echo '  ', json_encode([$view, (bool) $view, (string) $view, $view?->count(), $view?->getName()]), "\n";
    }
    echo '  ', json_encode([isset($a->c), empty($a->c), isset($a->c[1]), isset($a['k']), empty($a['k']), (int) $a->c, $a->c == '1']), "\n";
}
