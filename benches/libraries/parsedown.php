<?php // Needs Debian's php-parsedown. Converts generated documentation pages from Markdown to HTML.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Parsedown/autoload.php';
require __DIR__ . '/shared.inc';

function words(int $n): string
{
    static $words = ['the', 'a', 'of', 'and', 'to', 'with', 'when', 'every', 'request', 'cache', 'server', 'order',
        'invoice', 'returns', 'stores', 'updates', 'value', 'option', 'default', 'release', 'queue', 'worker',
        'configuration', 'database', 'customer', 'before', 'after', 'quickly', 'missing', 'shared', 'café', 'naïve',
        'Zürich', '東京', 'file', 'index', 'message', 'timeout', 'is', 'not'];
    $out = [];
    while ($n-- > 0) {
        $out[] = pick($words);
    }
    return implode(' ', $out);
}

function inline(int $parts): string
{
    $out = [];
    while ($parts-- > 0) {
        $w = words(1 + rnd(3));
        $out[] = words(2 + rnd(6)) . ' ' . match (rnd(16)) {
            0 => "*$w*",
            1 => "**$w**",
            2 => "__{$w}__ and _{$w}_",
            3 => '`$app->get(' . rnd(100) . ') < 3`',
            4 => "[$w](https://example.org/docs/" . rnd(1000) . '?a=1&b=2 "Read more")',
            5 => "[$w][ref" . rnd(6) . ']',
            6 => "![$w](img/" . rnd(50) . '.png)',
            7 => "~~$w~~",
            8 => 'https://example.com/issues/' . rnd(9000),
            9 => '<team' . rnd(9) . '@example.org>',
            10 => '<kbd class="key">Ctrl</kbd> &copy; R&D \*literal\*',
            11 => "**$w *nested* $w**",
            default => "$w.",
        };
    }
    return implode(' ', $out);
}

function bullets(int $depth): string
{
    $out = '';
    $ordered = rnd(3) === 0;
    for ($i = 1, $n = 2 + rnd(4); $i <= $n; $i++) {
        $out .= str_repeat('    ', $depth) . ($ordered ? "$i. " : '- ') . inline(1) . "\n";
        if ($depth < 2 && rnd(4) === 0) {
            $out .= bullets($depth + 1);
        }
    }
    return $out;
}

function table(): string
{
    $out = "| Option | Default | Meaning |\n|:---|---:|:---:|\n";
    for ($n = 2 + rnd(5); $n > 0; $n--) {
        $out .= '| `opt_' . rnd(99) . '` | ' . rnd(5000) . ' | ' . inline(1) . " |\n";
    }
    return $out;
}

function page(): string
{
    $blocks = ['# ' . words(4)];
    for ($n = 15 + rnd(30); $n > 0; $n--) {
        $blocks[] = match (rnd(14)) {
            0 => str_repeat('#', 2 + rnd(3)) . ' ' . words(3),
            1 => words(3) . "\n--------",
            2, 3 => bullets(0),
            4 => table(),
            5 => "```php\nif (\$n < " . rnd(99) . " && \$ok) {\n\techo \"" . words(3) . "\";\n}\n```",
            6 => "Run:\n\n    make install PREFIX=/opt/v" . rnd(9) . "\n    make check > log",
            7 => '> ' . inline(2) . "\n>\n> > " . inline(1),
            8 => rnd(3) ? "<div class=\"note\">\n<p>" . words(8) . "</p>\n</div>" : "<!-- todo -->\n\n* * *",
            default => inline(2 + rnd(3)) . "  \n" . inline(1 + rnd(3)),
        };
    }
    for ($i = 0; $i < 5; $i++) {
        $blocks[] = "[ref$i]: https://example.org/ref/" . rnd(500) . ' "' . words(2) . '"';
    }
    return implode("\n\n", $blocks) . "\n";
}

$pages = (int) ($argv[1] ?? 600);
$trusted = new Parsedown();
$safe = (new Parsedown())->setSafeMode(true)->setBreaksEnabled(true);
$in = $out = 0;
$digest = '';
for ($i = 0; $i < $pages; $i++) {
    $markdown = page();
    $in += strlen($markdown);
    foreach ([$trusted, $safe] as $parser) {
        $html = $parser->text($markdown);
        $out += strlen($html);
        $digest = md5($digest . $html);
    }
}
echo "pages $pages, markdown $in bytes, html $out bytes\n$digest\n";
