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

$page = '<head><meta name="Author" content="A. N.">
    <META NAME=geo.position CONTENT=\'1;2\'/><meta name="bare"><meta content="lost"><p>It\'s</p></head><meta name="late" content="x">';
show(
    fn() => get_meta_tags('data:,' . rawurlencode($page)),
    fn() => [ini_set('arg_separator.output', ';'), http_build_query(['a' => 1, 'b' => 2])],
    fn() => [ini_set('date.timezone', 'Mars/Olympus'), ini_set('date.timezone', 'Asia/Tokyo'), date('e H', 0)],
    fn() => [array_keys($now = gettimeofday()), $now['minuteswest'], abs(gettimeofday(true) - $now['sec']) < 60],
    fn() => [ini_set('default_charset', 'ISO-8859-1'), htmlentities("\xe9"), mb_internal_encoding(), mb_strlen('é'), iconv_strlen('é')],
);
