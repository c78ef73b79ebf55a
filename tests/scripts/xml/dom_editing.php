<?php
function attempt(callable $work): void
{
    try {
        echo json_encode($work()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ' ', $error->getCode(), ': ', $error->getMessage(), "\n";
    }
}
set_error_handler(fn ($level, $message) => print("warning: $message\n"));

$document = new DOMDocument('1.0', 'UTF-8');
$document->formatOutput = true;
$root = $document->appendChild($document->createElementNS('urn:a', 'a:root'));
$root->setAttributeNS('http://www.w3.org/2000/xmlns/', 'xmlns:b', 'urn:b');
$first = $root->appendChild($document->createElement('first', 'x &lt; y'));
$first->setAttribute('title', "<\"é\" & '\n'>");
$first->setAttributeNS('urn:b', 'b:flag', '1');
$first->setAttributeNS('urn:c', 'loose', '2');
$root->append('text & more', $document->createComment('note'), $second = $document->createElementNS('urn:b', 'b:second'));
$second->appendChild($document->createCDATASection('a ]]> b'));
$second->before($document->createProcessingInstruction('go', 'now'));
$second->after('tail');
echo $document->saveXML();
attempt(fn () => [$root->childElementCount, $root->childNodes->length, $root->lastElementChild->tagName, $first->getAttributeNames()]);
attempt(fn () => [$second->lookupNamespaceURI('a'), $second->lookupPrefix('urn:b'), $second->getNodePath(), $root->textContent]);
attempt(fn () => [$root->contains($second), $first->compareDocumentPosition($second), $first->isEqualNode($first->cloneNode(true))]);
attempt(fn () => $first->appendChild($root));
attempt(fn () => $first->removeChild($second));
attempt(fn () => $first->appendChild((new DOMDocument)->createElement('foreign')));
attempt(fn () => $document->createElement('not valid'));
attempt(fn () => $document->createElementNS('', 'p:q'));
attempt(fn () => $first->setAttributeNS(null, '@', '1'));
attempt(fn () => $first->setAttributeNS('urn:x', 'p:@', '1'));
attempt(fn () => $first->firstChild->splitText(2)->wholeText);
attempt(fn () => $first->firstChild->substringData(9, 1));
attempt(function () use ($first) { $first->tagName = 'other'; });
attempt(fn () => (new DOMElement('alone'))->appendChild(new DOMText('x')));

$fragment = $document->createDocumentFragment();
$fragment->appendXML('<p id="1">one</p><p id="2">two</p>');
$root->replaceChild($fragment, $first);
$live = $document->getElementsByTagName('p');
$live[0]->setIdAttribute('id', true);
$live[1]->remove();
attempt(fn () => [count($live), $document->getElementById('1')->nodeValue, $first->parentNode, $first->isConnected]);
$other = new DOMDocument;
$other->appendChild($other->importNode($second, true));
$other->documentElement->appendChild($other->adoptNode($first))->toggleAttribute('on');
$other->documentElement->insertAdjacentText('afterbegin', 'start');
$other->normalize();
echo $other->saveXML(), $other->C14N(), "\n", $second->C14N(true), "\n";

// A node outlives its document's variable, and keeps what a script has put on it.
final class Tagged extends DOMElement
{
    public int $tag = 0;
}
$other->registerNodeClass(DOMElement::class, Tagged::class);
$tagged = $other->documentElement->appendChild($other->createElement('t'));
$tagged->tag = 7;
unset($other);
attempt(fn () => [$tagged->ownerDocument->documentElement->lastChild->tag, $tagged->parentNode->nodeName]);
$root->textContent = '<replaced>';
attempt(fn () => [$second->nodeName, $second->parentNode, $document->saveXML($root)]);
