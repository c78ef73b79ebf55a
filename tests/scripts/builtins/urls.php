<?php
require __DIR__ . '/common.inc';

foreach (['https://user:pw@host:8080/a/b?q=1#top', '//host/a', 'host:80', 'mailto:a@b', 'file:///a', '/a:1x?b', 'http://[::1]/', 'http://h:99999', ''] as $url) {
    show(parse_url($url));
}
$query = http_build_query(['a b' => 'c~d', 5 => [1.5, 'k' => false, null]], 'n');
parse_str("$query&list[]=1&list[]=2&dotted.name&open[=3", $fields);
show($query, $fields, http_build_query(['a b'], '', ';', PHP_QUERY_RFC3986));
parse_url('a', 99);
