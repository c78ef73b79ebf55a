# Fetches over http and https with file_get_contents and fopen, and refuses a certificate it has no reason to trust.
source "$(dirname "$0")/support/common.bash"
serve
certificate stranger
cat >fetch.php <<'PHP'
<?php
set_error_handler(function (int $level, string $message) use ($argv) {
    $message = str_replace($argv[1], '', $message);
    echo 'warning: ', str_contains($message, 'certificate verify failed') ? 'certificate verify failed' : trim($message), "\n";
});
function fetch(string $path, array $http = [], array $ssl = ['cafile' => 'server.pem']): string|false {
    return file_get_contents($GLOBALS['argv'][1] . $path, false, stream_context_create(compact('http', 'ssl')));
}
function statuses(): string { return implode(', ', preg_grep('~^HTTP/~', http_get_last_response_headers())); }

echo fetch('/redirect'), ' after ', statuses(), "\n";
fetch('/redirect', ['follow_location' => 0]);
print_r(http_get_last_response_headers());
echo fetch('/echo', [
    'method' => 'POST', 'content' => http_build_query(['name' => 'Zoë', 'tags' => ['a b']]),
    'header' => ['Content-Type: application/x-www-form-urlencoded', 'X-Job: import'],
]), "\n";
$rows = implode(array_map(fn ($n) => str_repeat("row $n\n", $n), range(1, 199)));
echo 'chunked: ', json_encode(fetch('/chunked') === $rows), "\n";
var_dump(fetch('/missing'));
echo trim(fetch('/missing', ['ignore_errors' => true])), ' with ', statuses(), "\n";

$stream = fopen("$argv[1]/chunked", 'r', false, stream_context_create(['ssl' => ['cafile' => 'server.pem']]));
for ($lines = 0; fgets($stream) !== false; $lines++);
echo "$lines lines by ", stream_get_meta_data($stream)['wrapper_type'], "\n";

if (str_starts_with($argv[1], 'https')) {
    echo json_encode([
        'no cafile' => fetch('/echo?untrusted', ssl: []),
        'wrong cafile' => fetch('/echo?untrusted', ssl: ['cafile' => 'stranger.pem']),
        'wrong name' => fetch('/echo?untrusted', ssl: ['cafile' => 'server.pem', 'peer_name' => 'other.invalid']),
    ]), "\n";
}
PHP
for address in "$HTTP" "$HTTPS"; do
  php fetch.php "$address" | tee fetched
  has fetched '"query": "from=redirect"' 'after HTTP/1.1 302 Found, HTTP/1.1 200 OK' 'Location: /echo' \
    '"body": "name=Zo%C3%AB&tags%5B0%5D=a+b"' '"X-Job": "import"' 'chunked: true' \
    'HTTP request failed! HTTP/1.1 404' 'no such page with HTTP/1.1 404' '19900 lines by http'
done
has fetched 'certificate verify failed' '{"no cafile":false,"wrong cafile":false,"wrong name":false}'
exits 1 grep untrusted server.log
cat server.log
