<?php // Needs Debian's php-parser. Parses generated PHP classes, resolves names, rewrites the trees and prints them.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'PhpParser/autoload.php';
require __DIR__ . '/shared.inc';

use PhpParser\{Lexer, Node, NodeTraverser, NodeVisitor, NodeVisitorAbstract, ParserFactory, PrettyPrinter};

function name(): string
{
    return pick(['item', 'total', 'user', 'rows', 'key', 'result', 'options', 'limit', 'path', 'tmp']);
}

function type(): string
{
    return pick(['Order', 'Money', 'Log\Writer', '\ArrayObject', 'Repo']);
}

function expr(int $depth): string
{
    if ($depth-- <= 0) {
        return match (rnd(10)) {
            0, 1 => (string) rnd(1000),
            2 => rnd(100) . '.' . rnd(100),
            3 => "'" . name() . " isn\\'t set'",
            4 => '"row {$' . name() . '->id} of $' . name() . '\n"',
            5 => pick(['null', 'true', 'self::LIMIT', 'PHP_EOL', '0x1F', '__CLASS__', 'Money::class']),
            6 => '$this->' . name(),
            default => '$' . name(),
        };
    }
    return match (rnd(14)) {
        0, 1, 2 => '(' . expr($depth) . pick([' + ', ' * ', ' - ', ' . ', ' && ', ' === ', ' < ', ' ?? ']) . expr($depth) . ')',
        3 => pick(['count', 'trim', 'sizeof', 'is_array']) . '(' . expr($depth) . ')',
        4 => '$' . name() . pick(['->', '?->']) . 'get' . ucfirst(name()) . '(' . expr($depth) . ')',
        5 => type() . '::from(' . expr($depth) . ', strict: true)',
        6 => "['" . name() . "' => " . expr($depth) . ', ' . expr($depth) . ', ...$rows]',
        7 => '(' . expr($depth) . ' ? ' . expr($depth) . ' : ' . expr(0) . ')',
        8 => '(new ' . type() . '(' . expr($depth) . '))',
        9 => 'array_map(static fn(int $x) => ' . expr($depth) . ', $' . name() . ')',
        10 => '$' . name() . '[' . expr($depth) . ']',
        11 => pick(['!', '(int) ', '(string) ']) . expr($depth),
        12 => 'match ($key) { 1, 2 => ' . expr($depth) . ', default => ' . expr(0) . ' }',
        default => '(' . rnd(60) . ' * ' . rnd(60) . ')',
    };
}

function block(int $depth, string $pad): string
{
    $out = "{\n";
    $in = "$pad    ";
    for ($n = 1 + rnd(4); $n > 0; $n--) {
        $out .= $in . match (rnd($depth > 0 ? 14 : 6)) {
            0, 1, 2 => '$' . name() . pick([' = ', ' .= ', ' += ', '[] = ', ' ??= ']) . expr(2) . ';',
            3 => '// check the ' . name() . "\n$in" . '$this->log(' . expr(1) . ');',
            4 => pick(['return ', 'yield ', 'echo ']) . expr(2) . ';',
            5 => rnd(3) ? '[$key, $item] = ' . expr(1) . ';' : "\$tmp = <<<SQL\n$in  SELECT * FROM t WHERE id = {\$key}\n$in  SQL;",
            6, 7 => 'if (' . expr(2) . ') ' . block($depth - 1, $in) . (rnd(2) ? ' else ' . block($depth - 1, $in) : ''),
            8, 9 => 'foreach ($' . name() . ' as $key => ' . pick(['', '&']) . '$item) ' . block($depth - 1, $in),
            10 => pick(['for ($i = 0; $i < $limit; ++$i) ', 'while ($rows->valid()) ']) . block($depth - 1, $in),
            11 => 'try ' . block($depth - 1, $in) . ' catch (\LogicException | NotFound $e) { throw $e; }',
            12 => 'switch (' . expr(0) . ') { case 1: case 2: $tmp++; break; default: unset($rows[$key]); }',
            13 => '$tmp = function ($x) use (&$total, $user) ' . block($depth - 1, $in) . ';',
        } . "\n";
    }
    return "$out$pad}";
}

function source(int $id): string
{
    $out = "<?php\ndeclare(strict_types=1);\n\nnamespace App\\Module$id;\n\nuse App\\Model\\{Order, Money};\n"
        . "use Vendor\\Log;\nuse Vendor\\Storage\\Repository as Repo;\n\n"
        . (rnd(4) ? '' : "enum Status$id: string { case Open = 'open'; case Paid = 'paid'; }\n\n")
        . "#[Service(id: $id)]\nfinal class Handler$id extends Base implements \\Countable\n{\n    use Log\\Aware;\n\n"
        . '    private const LIMIT = ' . rnd(500) . ";\n    protected static ?array \$cache = null;\n\n"
        . "    public function __construct(private readonly Repo \$repo) {}\n";
    for ($m = 3 + rnd(6); $m > 0; $m--) {
        $out .= "\n    /**\n     * Handles the " . name() . ".\n     * @return mixed\n     */\n    " . pick(['public', 'private'])
            . " function step$m(" . type() . ' $user, int|string $key = 0, array ...$rows) ' . block(2, '    ') . "\n";
    }
    return "$out}\n";
}

final class Refactor extends NodeVisitorAbstract
{
    public array $seen = [];
    public int $changes = 0;

    public function enterNode(Node $node)
    {
        $this->seen[$node->getType()] = ($this->seen[$node->getType()] ?? 0) + 1;
        return null;
    }

    public function leaveNode(Node $node)
    {
        if ($node instanceof Node\Expr\Variable && $node->name === 'tmp') {
            $node->name = 'scratch';
            $this->changes++;
        } elseif ($node instanceof Node\Expr\BinaryOp\Mul
            && $node->left instanceof Node\Scalar\LNumber && $node->right instanceof Node\Scalar\LNumber) {
            $this->changes++;
            return new Node\Scalar\LNumber($node->left->value * $node->right->value);
        }
        return null;
    }
}

$files = (int) ($argv[1] ?? 100);
$lexer = new Lexer(['usedAttributes' => ['comments', 'startLine', 'endLine', 'startTokenPos', 'endTokenPos']]);
$parser = (new ParserFactory())->create(ParserFactory::ONLY_PHP7, $lexer);
$printer = new PrettyPrinter\Standard();
$refactor = new Refactor();
$copy = new NodeTraverser();
$copy->addVisitor(new NodeVisitor\CloningVisitor());
$resolve = new NodeTraverser();
$resolve->addVisitor(new NodeVisitor\NameResolver());
$resolve->addVisitor($refactor);
$rewrite = new NodeTraverser();
$rewrite->addVisitor($refactor);

$in = $out = 0;
$digest = '';
for ($i = 0; $i < $files; $i++) {
    $code = source($i);
    $old = $parser->parse($code);
    if ($i % 4 === 1) {
        // Every fourth file keeps its layout, as a refactoring tool would print it.
        $printed = $printer->printFormatPreserving($rewrite->traverse($copy->traverse($old)), $old, $lexer->getTokens());
    } else {
        $printed = $printer->prettyPrintFile($resolve->traverse($old));
    }
    $in += strlen($code);
    $out += strlen($printed);
    $digest = md5($digest . $printed);
}
ksort($refactor->seen);
echo "files $files, source $in bytes, printed $out bytes\n";
echo 'nodes ', array_sum($refactor->seen), ' of ', count($refactor->seen), " kinds, changes $refactor->changes\n";
echo md5($digest . json_encode($refactor->seen)), "\n";
