<?php
// Writes the page on the library, by asking the VM that runs it about each name that PHP has:
//
//     minivm vm/stdlib/tools/describe_library.php > docs/library.md

const KINDS = ['functions', 'classes', 'methods'];

/** For each extension and kind, whether the VM has each name. */
function survey(): array {
    $extensions = [];
    foreach (file(__DIR__ . '/../src/core/php_names.txt', FILE_IGNORE_NEW_LINES) as $line) {
        $names = explode(' ', $line);
        $keyword = array_shift($names);
        if ($keyword === 'extension') {
            $extension = implode(' ', $names);
            $extensions[$extension] = array_fill_keys(KINDS, []);
        } elseif ($keyword === 'function') {
            $extensions[$extension]['functions'] += array_combine($names, array_map(function_exists(...), $names));
        } elseif ($keyword === 'class') {
            $class = array_shift($names);
            $exists = class_exists($class) || interface_exists($class);
            $extensions[$extension]['classes'][$class] = $exists;
            foreach ($names as $method) {
                $extensions[$extension]['methods']["$class::$method"] = $exists && method_exists($class, $method);
            }
        }
    }
    uksort($extensions, strcasecmp(...));
    return $extensions;
}

function paragraph(string $start, array $names): string {
    return wordwrap($start . implode(', ', array_map(fn($name) => "`$name`", $names)) . '.', 118) . "\n";
}

$extensions = survey();
$loaded = array_filter($extensions, extension_loaded(...), ARRAY_FILTER_USE_KEY);

echo <<<'TEXT'
# The library

What minivm has of PHP 8.5's functions and classes. `function_exists` and `extension_loaded` agree with this page, and
using a missing name is PHP's own error with the extension added:

    Call to undefined function curl_init() (minivm lacks this part of PHP's curl extension)

[The language](language.md) lists where a builtin behaves differently. This page is written by

    minivm vm/stdlib/tools/describe_library.php > docs/library.md

| extension | functions | classes | methods |
| --- | --- | --- | --- |

TEXT;
foreach ($loaded as $name => $kinds) {
    $counts = array_map(fn($names) => $names ? count(array_filter($names)) . ' of ' . count($names) : '', $kinds);
    echo "| `$name` | ", implode(' | ', $counts), " |\n";
}

echo "\n## Missing from those\n\n";
foreach ($loaded as $name => $kinds) {
    $has_class = fn($method) => $kinds['classes'][strstr($method, '::', true)];
    $kinds['methods'] = array_filter($kinds['methods'], $has_class, ARRAY_FILTER_USE_KEY);
    if ($missing = array_keys(array_merge(...array_values($kinds)), false, true)) {
        echo str_replace("\n`", "\n  `", paragraph("- **$name**: ", $missing));
    }
}

echo "\n## Extensions that are left out\n\n", paragraph('', array_keys(array_diff_key($extensions, $loaded)));
echo "\n`Normalizer` and the `grapheme_*` functions are there, though `intl` does not count as loaded, so that polyfills bring the rest.\n";
