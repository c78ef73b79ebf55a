<?php
function show(callable ...$cases) {
    foreach ($cases as $case) {
        try {
            echo json_encode($case(), JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION | JSON_THROW_ON_ERROR), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

$text = "<b>a</b> < c> 'd\" &amp; `é\t-1,5.0e+3 @[x]/";
$flags = [0, FILTER_FLAG_STRIP_LOW | FILTER_FLAG_STRIP_HIGH | FILTER_FLAG_STRIP_BACKTICK | FILTER_FLAG_NO_ENCODE_QUOTES | FILTER_FLAG_ALLOW_FRACTION,
    FILTER_FLAG_ENCODE_LOW | FILTER_FLAG_ENCODE_HIGH | FILTER_FLAG_ENCODE_AMP | FILTER_FLAG_ALLOW_THOUSAND | FILTER_FLAG_ALLOW_SCIENTIFIC];
foreach (array_slice(filter_list(), 9, -1) as $name) {
    show(fn() => [$name, ...array_map(fn($flags) => filter_var($text, filter_id($name), $flags), $flags)]);
}
$data = ['id' => '5', 'tags' => ['1', 'x', ['2']], 'name' => 'ab'];
show(
    fn() => [FILTER_SANITIZE_STRING, filter_id('what'), filter_var('', FILTER_DEFAULT, FILTER_FLAG_EMPTY_STRING_NULL), filter_var(1.5)],
    fn() => [filter_var($data, FILTER_VALIDATE_INT), filter_var($data, FILTER_VALIDATE_INT, FILTER_REQUIRE_ARRAY), filter_var('1', FILTER_VALIDATE_INT, FILTER_FORCE_ARRAY), filter_var('1', FILTER_VALIDATE_INT, FILTER_REQUIRE_ARRAY)],
    fn() => filter_var($data, FILTER_CALLBACK, ['options' => 'strtoupper']),
    fn() => filter_var(1, FILTER_CALLBACK),
    fn() => filter_var_array($data, ['id' => FILTER_VALIDATE_INT, 'tags' => ['filter' => FILTER_VALIDATE_INT, 'flags' => FILTER_REQUIRE_ARRAY], 'gone' => FILTER_DEFAULT]),
    fn() => [filter_var_array($data, FILTER_VALIDATE_INT), filter_var_array($data, ['gone' => FILTER_DEFAULT, 'tags' => FILTER_DEFAULT], false)],
    fn() => filter_var_array($data, [FILTER_DEFAULT]),
    fn() => [filter_input(INPUT_GET, 'a'), filter_input(INPUT_POST, 'a', FILTER_DEFAULT, FILTER_NULL_ON_FAILURE), filter_input(INPUT_GET, 'a', options: ['options' => ['default' => 1]])],
    fn() => [filter_has_var(INPUT_COOKIE, 'a'), filter_input_array(INPUT_GET), filter_has_var(INPUT_SERVER, 'SCRIPT_NAME')],
    fn() => filter_input(INPUT_GET, 'a', FILTER_DEFAULT, FILTER_THROW_ON_FAILURE),
    fn() => filter_input(9, 'a'),
);
