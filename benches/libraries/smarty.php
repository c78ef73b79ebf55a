<?php // Needs Debian's smarty4. Compiles generated templates in memory and renders each once, as after a deployment.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'smarty4/Smarty.class.php';
require __DIR__ . '/shared.inc';

function words(int $n): string
{
    static $words = ['the', 'of', 'and', 'with', 'request', 'cache', 'server', 'order', 'invoice', 'returns', 'value',
        'default', 'release', 'queue', 'configuration', 'customer', 'before', 'missing', 'café', 'Zürich', 'file', 'is'];
    return implode(' ', array_map(fn () => pick($words), range(1, $n)));
}

function expression(): string
{
    return pick(['$item.name|escape', '$item.name|truncate:' . (10 + rnd(20)) . ':"..."|upper', '$item.name|capitalize',
        '($item.price * ' . (1 + rnd(9)) . ' / 100)|string_format:"%.2f"', '$item.note|default:"none"|replace:"e":"3"',
        '$user->name|escape:"url"', '$item.stock + ' . rnd(50) . ' - $items|count', '"`$user->name` has {$item.stock}"',
        '$item.tags[0]|cat:"-":$item.stock|lower', '$item.name|regex_replace:"/\\\\s+/":"_"']);
}

function markup(int $depth): string
{
    $out = '';
    for ($n = 2 + rnd(3); $n > 0; $n--) {
        $out .= match ($depth > 0 ? rnd(11) : 6 + rnd(5)) {
            0, 1 => '{if $item.stock > ' . rnd(30) . ' && !empty($item.tags)}' . markup($depth - 1)
                . '{elseif $item.price is even}' . markup($depth - 1) . '{else}' . words(3) . '{/if}',
            2 => "<ul>{foreach \$item.tags as \$tag$depth}<li>{\$tag$depth@iteration}. {\$tag$depth}" . markup($depth - 1)
                . '</li>{foreachelse}<li>none</li>{/foreach}</ul>',
            3 => "{for \$i$depth = 1 to " . (1 + rnd(3)) . '}' . markup($depth - 1) . '{/for}',
            4 => "{capture name=\"part$depth\"}" . markup($depth - 1) . "{/capture}{\$smarty.capture.part$depth|strip}",
            5 => "{section name=s$depth loop=\$items max=2}{\$items[s$depth].price}{/section}",
            6 => '{* ' . words(4) . ' *}{$total = $total + $item.price}<tr class="{cycle values="odd,even"}">',
            7 => '{html_options options=$item.tags selected=' . rnd(3) . '}',
            default => '<p class="c' . rnd(20) . '">' . words(1 + rnd(8)) . ' {' . expression() . '}</p>',
        } . "\n";
    }
    return $out;
}

$templates = (int) ($argv[1] ?? 90);
$smarty = new Smarty();
$smarty->assign('user', (object) ['name' => 'Zoë <admin>']);
$in = $out = 0;
$digest = '';
for ($i = 0; $i < $templates; $i++) {
    $source = '<h1>' . words(3) . '</h1>{assign var="total" value=0}{foreach $items as $item}' . markup(3) . '{/foreach}{$total}';
    $smarty->assign('items', array_map(fn () => ['name' => words(4) . ' & co', 'price' => rnd(9000), 'stock' => rnd(40),
        'note' => rnd(2) ? words(2) : null, 'tags' => explode(' ', words(1 + rnd(3)))], range(0, 5 + rnd(10))));
    $html = $smarty->fetch("eval:$source"); // An "eval:" template is never written to disk.
    $in += strlen($source);
    $out += strlen($html);
    $digest = md5($digest . $html);
}
echo "templates $templates, source $in bytes, html $out bytes\n$digest\n";
