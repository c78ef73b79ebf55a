<?php
require __DIR__ . '/support.inc';

function convert(string $filter, array $options, string ...$pieces): string {
    ob_start();
    $output = fopen('php://output', 'w');
    stream_filter_append($output, "convert.$filter", STREAM_FILTER_WRITE, $options);
    foreach ($pieces as $piece) fwrite($output, $piece);
    fclose($output);
    return ob_get_clean();
}

$lines = ['line-length' => 12, 'line-break-chars' => "\r\n"];
foreach ([[], $lines, $lines + ['binary' => true], ['force-encode-first' => true]] as $options) {
    show(convert('quoted-printable-encode', $options, "one two \r\nthree\t", " four \r\n", "= and some more  "));
}
foreach ([[], ['line-break-chars' => "\r\n"]] as $options) {
    foreach ([["a=\r\nb"], ["a= \r\nb"], ["a=\nb"], ["a=\rb"], ['a=4', '1=4'], ['a=', "\r", "\nb"], ['a=zz'], ['=4a=c3']] as $pieces) {
        show($pieces, convert('quoted-printable-decode', $options, ...$pieces));
    }
}
foreach ([['YQ'], ['Y', "Q=\n="], ['YW*J j'], ['='], ['YQ==YQ=='], ['YWJjY']] as $pieces) {
    show($pieces, convert('base64-decode', [], ...$pieces));
}
