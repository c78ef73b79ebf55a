<?php
function filtered(string $name, array $pieces, array $options = []): void
{
    $stream = fopen('php://memory', 'w+');
    $filter = stream_filter_append($stream, $name, STREAM_FILTER_WRITE, $options);
    foreach ($pieces as $piece) {
        fwrite($stream, $piece);
    }
    stream_filter_remove($filter);
    echo json_encode(stream_get_contents($stream, offset: 0)), "\n";
}
$text = "café = a drink\r\nthat comes in cups, and\nsometimes in a mug\t\r\nend";
foreach ([[], ['line-length' => 12], ['line-length' => 9, 'line-break-chars' => "\n"], ['binary' => true],
    ['line-length' => 20, 'force-encode-first' => true]] as $options) {
    filtered('convert.quoted-printable-encode', [$text], $options);
}
filtered('convert.quoted-printable-decode', str_split("caf=C3=a9 =3D=\r\n a=\ndrink"));
filtered('dechunk', str_split("3\r\nabc\r\nA;name=1\n0123456789\n0\r\nTrailer: x\r\n\r\n", 2));
filtered('dechunk', ["2\r\nabcd"]);
filtered('dechunk', ["not chunks"]);
