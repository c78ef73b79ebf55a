<?php
function show(callable $work): void
{
    try {
        echo json_encode($work(), JSON_UNESCAPED_SLASHES | JSON_PARTIAL_OUTPUT_ON_ERROR), "\n";
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), $thrown->getCode() ? " ({$thrown->getCode()})" : '', "\n";
    }
}

function listed(string $code, int $flags = 0): string
{
    $shown = fn($token) => is_array($token) ? token_name($token[0]) . "@$token[2]" . json_encode($token[1]) : $token;
    return implode(' ', array_map($shown, token_get_all($code, $flags))) . "\n";
}
$sources = [
    "text\n<?= \$a ?>\r\nmore<?php\n# c ?> <? 1",
    '<?php namespace A\B; use \C\D, namespace\E; #[F] enum G: int { public private(set) &$x; A&B } enum extends',
    '<?php 0x1F 1_0.5e3 9223372036854775808 089 ( int )(binary)(real)(void) <> <=> ??= **= ... |> ?-> yield /**/ from',
    '<?php "a $b[0] $c[k] $d[-1] $e->f $g?->h {$i} ${j} ${k[1]} \$" b"$l" `m $n` \'o\' "$p[ "',
    "<?php <<<A\n  x \$y\n  A;\n<<<'B'\n\$z\nB . <<<C\nC;\n",
    "<?php \$a->class->\nlist; A::new(); } ) \x01 /** open",
    "<?php 'open\n", '<?php "open $a', "<?php <<<D\nopen",
    "<?php __halt_compiler ( ) ; raw \"\n<?php", '',
];
foreach ($sources as $source) echo listed($source);
echo listed('<?php class A { const list = 1; function new() { return self::list + f(array: 1) . A::class; } }', TOKEN_PARSE);
try {
    token_get_all("<?php\n\n1 1;", TOKEN_PARSE);
} catch (ParseError $error) {
    echo $error->getMessage(), ' on ', $error->getLine(), "\n";
}
show(fn() => array_map(token_name(...), range(259, 412)));
show(fn() => [T_DOUBLE_COLON, T_PAAMAYIM_NEKUDOTAYIM, TOKEN_PARSE, token_name(PHP_INT_MIN)]);

class Marked extends PhpToken { public array $marks = ['default']; }
$tokens = Marked::tokenize("<?php\necho 1;");
show(fn() => $tokens);
foreach ($tokens as $token) {
    show(fn() => [$token->getTokenName(), $token->isIgnorable(), $token->is([T_ECHO, ';']), $token->is('1'), "$token"]);
}
show(fn() => $tokens[0]->is(1.5));
show(fn() => $tokens[0]->is([[]]));
show(fn() => [new PhpToken(9999, 'x'), new PhpToken(9999, 'x')->getTokenName()]);
unset($tokens[0]->id);
show($tokens[0]->isIgnorable(...));

foreach (['0787', '0177777777777777777777787', '0777777777777777777777_9'] as $octal) {
    echo token_name(token_get_all("<?php $octal")[1][0]), "\n";
}

echo highlight_string("a <b>\n<?php // c\n\$a = 'x' . \"y \$b\" + f(1, __LINE__);\t?> z&", true), "\n";
echo substr(php_strip_whitespace(__FILE__), 0, 400), "\n";
