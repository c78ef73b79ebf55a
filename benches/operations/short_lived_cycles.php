<?php
// Builds and drops small trees whose nodes know their parents, beside a large index that stays.

final class Element
{
    /** @var list<Element> */
    public array $children = [];

    public function __construct(public string $name, public ?Element $parent = null)
    {
        if ($parent !== null) {
            $parent->children[] = $this;
        }
    }
}

$index = [];
for ($id = 0; $id < 200_000; $id++) {
    $index[] = new Element("kept $id");
}

$sum = 0;
for ($page = 0; $page < 300_000; $page++) {
    $root = new Element($index[$page % 200_000]->name);
    for ($child = 0; $child < 5; $child++) {
        $sum += strlen((new Element("child $child", $root))->parent->name);
    }
}
echo $sum, "\n";
