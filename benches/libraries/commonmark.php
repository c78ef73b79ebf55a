<?php // Needs Debian's php-league-commonmark. Renders generated release notes as GitHub's Markdown.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'League/CommonMark/autoload.php';

function sentence(int $count): string
{
    $words = ['the', 'cache', '*now*', 'keeps', '**every**', '`index`', 'of', '[a page](https://example.org/a)', 'résumé',
        'and', '~~never~~', 'waits', 'for', 'www.example.org', '<b>bold</b>', 'queue', '&amp;', 'worker'];
    return implode(' ', array_map(fn (): string => $words[mt_rand(0, count($words) - 1)], range(1, $count))) . '.';
}

function notes(int $release): string
{
    $text = "# Release $release\n\n" . sentence(40) . "\n\n> " . sentence(12) . "\n\n";
    for ($item = 0; $item < 6; $item++) {
        $text .= '- [' . ($item % 2 ? 'x' : ' ') . '] ' . sentence(9) . "\n  1. " . sentence(5) . "\n";
    }
    $text .= "\n| option | meaning |\n| --- | ---: |\n";
    for ($row = 0; $row < 4; $row++) {
        $text .= "| `--level=$row` | " . sentence(4) . " |\n";
    }
    return $text . "\n```php\necho \$release < $release;\n```\n";
}

mt_srand(3);
$converter = new League\CommonMark\GithubFlavoredMarkdownConverter(['html_input' => 'escape']);
$digest = hash_init('md5');
for ($release = 0; $release < 200; $release++) {
    hash_update($digest, (string) $converter->convert(notes($release)));
}
echo hash_final($digest), "\n";
