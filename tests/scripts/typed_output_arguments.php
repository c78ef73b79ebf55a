<?php
class Box { public int $number = 1; public string $text = ''; }
foreach ([
    fn ($box) => parse_str('a=1', $box->number),
    fn ($box) => mb_parse_str('a=1', $box->number),
    fn ($box) => sscanf('word', '%s', $box->number),
    fn ($box) => sscanf('12', '%d', $box->text),
    fn ($box) => similar_text('ab', 'ac', $box->number),
    fn ($box) => str_replace('a', 'b', 'banana', $box->text),
    fn ($box) => func_get_arg(1),
] as $call) {
    try {
        $call($box = new Box);
    } catch (Error $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
    echo json_encode($box), "\n";
}
