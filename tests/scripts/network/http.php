<?php
require __DIR__ . '/server.inc';

$answer = function ($client): void {
    $request = read_request($client);
    [$path, $query] = explode('?', explode(' ', $request)[1], 2) + [1 => ''];
    fwrite($client, match (basename($path)) {
        '302', '307' => 'HTTP/1.1 ' . basename($path) . " Moved\r\nLocation: $query\r\n\r\n",
        'loop' => "HTTP/1.1 302 Found\r\nLocation: /loop\r\n\r\n",
        'chunked' => "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nA: 1\r\n 2\r\nA: 3\r\n\r\n2\r\nab\r\n1;x\r\nc\r\n0\r\n\r\n",
        'missing' => "HTTP/1.0 404 Not Found\nContent-Type: text/plain\n\nnone",
        'short' => "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\ncut",
        'rubbish' => "\x01\x02 rubbish\r\n\r\n",
        'closed' => '',
        'stalled' => (string) usleep(300000),
        default => "HTTP/1.1 200 OK\r\n\r\n$request",
    });
};
$host = serve($answer);

function fetch(string $url, array $http = []): void
{
    echo tidy(var_export(file_get_contents($url, context: stream_context_create(compact('http'))), true));
}

$post = ['method' => 'POST', 'content' => 'a=1', 'header' => "Content-Type: text/plain\r\nX-Own: yes\r\n", 'user_agent' => 'test'];
fetch("http://me:p%40ss@$host/echo?q#fragment", $post);
fetch("http://$host/302?/echo", $post);
fetch("http://$host/307?echo", $post);
fetch("http://$host/echo", ['method' => 'DELETE', 'protocol_version' => 1.0, 'header' => ['Host: other', 'Connection: own']]);
fetch("http://$host/echo\r\nAdded: header");
fetch('http://unused.invalid/echo', ['proxy' => "tcp://$host", 'request_fulluri' => true]);
fetch("http://$host/loop", ['max_redirects' => 3]);
echo json_encode(http_get_last_response_headers()), "\n";
fetch("http://$host/chunked");
echo json_encode(get_headers("http://$host/chunked", true)), "\n";
fetch("http://$host/missing", ['ignore_errors' => true]);
foreach (['missing', 'short', 'rubbish', 'closed', 'stalled'] as $path) {
    fetch("http://$host/$path", ['timeout' => $path === 'stalled' ? 0.1 : 20]);
}

function headers_of(string $url): array
{
    $http_response_header = [];
    for ($round = 0, $lines = 0; $round < 40; $round++) {
        $stream = fopen($url, 'r');
        $lines += count($http_response_header);
        $http_response_header = [];
    }
    return [$lines, array_diff_key(stream_get_meta_data($stream), ['uri' => 0, 'eof' => 0, 'unread_bytes' => 0])];
}
$bound = function () use ($host, &$http_response_header) {
    fopen("http://$host/short", 'r');
    return $http_response_header ?? null;
};
echo json_encode($bound()), "\n";
echo json_encode(headers_of("http://$host/short")), "\n";
