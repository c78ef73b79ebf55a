<?php
// Indexes generated classes with PHP-Parser. Its fault: a cache keeps every tree, until memory runs out.

namespace CodeSearch;

use PhpParser\{Node, NodeFinder, Parser, ParserFactory};

set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
ini_set('memory_limit', '32M');
require 'PhpParser/autoload.php';

final class Index
{
    private array $trees = [];
    private array $counts = [];

    public function __construct(private Parser $parser)
    {
    }

    public function add(string $source): void
    {
        $sample = $this->parser->parse($source . ' class Unused { function other() { return [1, 2, 3]; } }');
        $tree = $this->trees[md5($source)] ??= $this->parser->parse($source); // fault
        foreach ((new NodeFinder())->findInstanceOf([...$tree, ...$sample], Node\Stmt\ClassMethod::class) as $method) {
            $this->counts["$method->name"] = ($this->counts["$method->name"] ?? 0) + 1;
        }
    }
}

$index = new Index((new ParserFactory())->create(ParserFactory::PREFER_PHP7));
for ($id = 1; $id <= 100000; $id++) {
    $index->add("<?php class Page$id { function title(\$name) { return strtoupper(\$name) . ' page ' . $id; } }");
}
