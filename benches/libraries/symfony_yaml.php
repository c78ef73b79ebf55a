<?php // Needs Debian's php-symfony-yaml. Dumps generated configuration to YAML, parses it back, and parses hand-style YAML.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Symfony/Component/Yaml/autoload.php';
require __DIR__ . '/shared.inc';

use Symfony\Component\Yaml\Exception\ParseException;
use Symfony\Component\Yaml\Yaml;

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

function scalar(): mixed
{
    return match (rnd(14)) {
        0, 1 => rnd(70000) - 500,
        2 => (2 * rnd(5000) + 1) / 8,
        3 => rnd(2) === 1,
        4 => null,
        5 => pick(['yes', 'null', '007', '1e3', '', '~', '2024-02-29', '@mailer', '%kernel.debug%', '*.log']),
        6 => 'https://example.org:' . rnd(9000) . '/v1#' . rnd(9),
        7 => words(2) . ": it's \"" . words(1) . "\"\t[x]",
        8 => words(5) . "\n" . words(7) . "\n",
        9 => '/var/lib/app/' . rnd(100),
        default => words(1 + rnd(4)),
    };
}

function settings(int $depth): array
{
    $out = [];
    $list = rnd(4) === 0;
    for ($i = 0, $n = 2 + rnd(5); $i < $n; $i++) {
        $key = $list ? $i : pick(['host', 'port', 'path', 'retry', 'level', 'driver', 'pool', 'log file', 'ttl']) . "_$i";
        $out[$key] = $depth > 0 && rnd(3) === 0 ? settings($depth - 1) : scalar();
    }
    return $out;
}

function config(): array
{
    $services = [];
    for ($n = 4 + rnd(8); $n > 0; $n--) {
        $services["app.service_$n"] = [
            'class' => 'App\Service\Handler' . rnd(300),
            'arguments' => [scalar(), scalar()],
            'tags' => [['name' => 'event.listener', 'priority' => rnd(200) - 100]],
            'options' => settings(2),
        ];
    }
    return ['parameters' => settings(3), 'services' => $services];
}

// What people write and the dumper does not: comments, anchors, merges, folded text, flow collections over several lines.
function pipeline(): string
{
    $out = "---\n# " . words(5) . "\ndefaults: &defaults\n  image: \"php:8." . rnd(5) . "\"\n  timeout: 1_" . (100 + rnd(900))
        . "\n  mask: 0x" . dechex(rnd(4096)) . "\n  paths: &paths [src, tests, 'my docs']\n\njobs:\n";
    for ($n = 3 + rnd(6); $n > 0; $n--) {
        $out .= "  job$n:\n    <<: *defaults\n    retries: " . rnd(5) . '   # ' . words(3) . "\n    only: *paths\n" . match (rnd(4)) {
            0 => "    about: >-\n      " . words(8) . "\n      " . words(6) . "\n",
            1 => "    script: |\n      make -j" . rnd(16) . "\n        ./check --all\n",
            2 => "    env: {\n      LEVEL: " . rnd(9) . ", NAME: \"caf\\u00e9\\n\",\n      LIST: [1.5, ~, true]\n    }\n",
            3 => "    steps:\n      - name: " . words(2) . "\n        version: !!str " . rnd(20) . "\n      - " . words(3) . "\n",
        };
    }
    return rnd(12) ? $out : "$out  job1: again\n";
}

$documents = (int) ($argv[1] ?? 350);
$bytes = $same = $errors = 0;
$digest = '';
for ($i = 0; $i < $documents; $i++) {
    $config = config();
    $yaml = Yaml::dump($config, 3 + rnd(5), pick([2, 4]), rnd(2) ? Yaml::DUMP_MULTI_LINE_LITERAL_BLOCK : 0);
    $back = Yaml::parse($yaml);
    $same += (int) ($back === $config);
    $written = pipeline();
    try {
        $jobs = Yaml::parse($written, rnd(4) ? 0 : Yaml::PARSE_OBJECT_FOR_MAP);
    } catch (ParseException $e) {
        $jobs = $e->getMessage();
        $errors++;
    }
    $bytes += strlen($yaml) + strlen($written);
    $digest = md5($digest . $yaml . json_encode([$back, $jobs], JSON_THROW_ON_ERROR));
}
echo "documents $documents, yaml $bytes bytes, round trips equal $same, rejected $errors\n$digest\n";
