<?php
function attempt(callable $work): void
{
    try {
        $work();
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
set_error_handler(fn ($level, $message) => print('warning' . strstr($message, ': ') . "\n"));

$shop = new SimpleXMLElement('<shop xmlns:t="urn:tax"><item id="1">tea</item><item id="2">rice</item></shop>');
$shop->item[0] = 'a < b & "c"';
$shop->item[] = 'salt';
$shop->item[1]['price'] = 2.5;
$shop->owner->name = 'Zoë';
$shop->owner['since'] = 1999;
$shop->addChild('note', 'x &amp; y')->addAttribute('t:rate', '<7>', 'urn:tax');
$shop->addChild('t:due', null, 'urn:tax')->addChild('inner');
$shop->addChild('plain', '', 'urn:other');
$shop->flag = true;
$shop->count = 1;
$shop->count += 2;
$shop->owner->name .= '!';
unset($shop->item[2], $shop->item[0]['id'], $shop->missing);
echo $shop->asXML();
attempt(function () use ($shop) { $shop->item = 'all'; });
attempt(function () use ($shop) { $shop->list = [1]; });
attempt(function () use ($shop) { $shop->item[7] = 'far'; });
attempt(function () use ($shop) { $shop[] = 'more'; });
attempt(function () use ($shop) { $shop->attributes()[] = 'more'; });
attempt(fn () => $shop->addChild(''));
attempt(fn () => $shop->note->addAttribute('rate', 'again', 'urn:tax'));
attempt(fn () => $shop->addChild('bad', 'a & b'));
attempt(fn () => $shop->xpath('//['));
attempt(fn () => serialize($shop));
attempt(fn () => new SimpleXMLElement('<open>'));
echo json_encode([$shop->getNamespaces(true), $shop->getDocNamespaces(true), $shop->xpath('//item/@id'), $shop->xpath('//t:due')]), "\n";
$copy = clone $shop->owner;
$copy->name = 'other';
echo $shop->owner->asXML(), $copy->asXML(), "\n";
foreach (new RecursiveIteratorIterator(new SimpleXMLIterator($shop->asXML()), RecursiveIteratorIterator::SELF_FIRST) as $name => $node) {
    echo $name, '=', $node, ' ';
}
$element = dom_import_simplexml($shop->owner);
$element->setAttribute('seen', 'yes');
echo "\n", $shop->owner['seen'], simplexml_import_dom($element)->name, "\n";
$held = $shop->owner->name;
unset($shop->owner);
echo $held, "\n";
