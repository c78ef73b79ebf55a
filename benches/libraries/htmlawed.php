<?php // Needs Debian's php-htmlawed. Filters and balances generated forum posts of careless HTML.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'php-htmlawed/htmLawed.php';
require __DIR__ . '/shared.inc';

function words(int $n): string
{
    static $words = ['the', 'of', 'and', 'with', 'request', 'cache', 'server', 'order', 'invoice', 'returns', 'value',
        'default', 'release', 'queue', 'configuration', 'customer', 'before', 'missing', 'café', 'Zürich', 'file', 'is'];
    return implode(' ', array_map(fn () => pick($words), range(1, $n)));
}

function attributes(): string
{
    return pick(['', '', '', ' class="note c' . rnd(9) . '"', ' title=\'' . words(2) . '\' lang=en', ' onclick="track()"',
        ' style="color: #' . dechex(256 + rnd(3800)) . '; margin: 0 ' . rnd(20) . 'px; position: fixed"', ' align=center',
        ' style="font: bold 12px/1.5 \'Open Sans\', serif; border: 1px solid rgb(0, 10, ' . rnd(300) . ')"', ' id="p' . rnd(99) . '"']);
}

function inline(): string
{
    $out = '';
    for ($n = 1 + rnd(4); $n > 0; $n--) {
        $tag = pick(['b', 'i', 'em', 'strong', 'span', 'code', 'U', 'font']);
        $out .= words(2 + rnd(8)) . ' ' . match (rnd(10)) {
            0, 1 => '<a href="' . pick(['https://example.org/t/', '../topic?id=', 'mailto:a@example.org?x=', 'app:open/'])
                . rnd(9999) . '" target="_blank">' . words(2) . '</a>',
            2 => '<img src="/img/' . rnd(99) . '.png" width=' . rnd(2000) . '><br>',
            3 => 'R&D &copy; &#8364;' . rnd(99) . ' 1 < 2 <!-- note -->',
            4 => "<$tag>" . words(3), // Never closed.
            default => "<$tag" . attributes() . '>' . words(1 + rnd(3)) . "</$tag>",
        } . ' ';
    }
    return $out;
}

function blocks(int $depth): string
{
    $out = '';
    for ($n = 2 + rnd(4); $n > 0; $n--) {
        $out .= match (rnd($depth > 0 ? 9 : 7)) {
            0 => '<ul><li>' . inline() . '<li>' . inline() . '</ul>',
            1 => '<table border=1><tr><th>' . words(1) . '<td' . attributes() . '>' . inline() . '</td></tr></table>',
            2 => pick(['<script>count();</script>', '<center>' . words(3) . '</center>', '</div><hr noshade>']),
            3 => words(12) . "\n\n" . inline(),
            7, 8 => '<blockquote><div' . attributes() . '>' . blocks($depth - 1) . '</div></blockquote>',
            default => '<p' . attributes() . '>' . inline() . '</p>',
        } . "\n";
    }
    return $out;
}

$posts = (int) ($argv[1] ?? 2000);
$configs = [
    ['safe' => 1, 'keep_bad' => 1, 'unique_ids' => 0],
    ['elements' => '* -script -center', 'deny_attribute' => 'on*', 'make_tag_strict' => 1, 'no_deprecated_attr' => 2, 'unique_ids' => 0],
    ['elements' => 'a, b, i, em, strong, p, ul, li, img', 'comment' => 1, 'abs_url' => 1, 'base_url' => 'https://example.org/forum/'],
];
$in = $out = 0;
$digest = '';
for ($i = 0; $i < $posts; $i++) {
    $post = blocks(2);
    $clean = htmLawed($post, $configs[$i % 3]);
    $in += strlen($post);
    $out += strlen($clean);
    $digest = md5($digest . $clean);
}
echo "posts $posts, html $in bytes, clean $out bytes\n$digest\n";
