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

function each_of(int $filter, array|int $options, array $values) {
    show(fn() => array_map(fn($value) => filter_var($value, $filter, $options), $values));
}
function accepted(int $filter, int $flags, string $words) {
    echo implode(' ', array_filter(preg_split('/\s+/', $words), fn($word) => filter_var($word, $filter, $flags) !== false)), "\n";
}
$integers = ['1', ' -12 ', '+0', '-0', '007', '0x1F', '0o17', '1.0', '', '9223372036854775807', '9223372036854775808', '-9223372036854775808', '0x', '0xffffffffffffffff', 1.0, true, null];
each_of(FILTER_VALIDATE_INT, 0, $integers);
each_of(FILTER_VALIDATE_INT, FILTER_FLAG_ALLOW_HEX | FILTER_FLAG_ALLOW_OCTAL | FILTER_NULL_ON_FAILURE, $integers);
each_of(FILTER_VALIDATE_INT, ['options' => ['min_range' => 1, 'max_range' => '5', 'default' => 3]], [0, 1, 5, 6, 'x', [], new stdClass]);
each_of(FILTER_VALIDATE_BOOL, FILTER_NULL_ON_FAILURE, ['1', 'Yes', ' on', 'TRUE', '0', 'no', 'off', 'false', '', null, 2, 'y']);
$floats = ['1', '-1.5', '.5', '5.', '1e3', '1E-3', '1e', '.', '1,000.5', '1,00', "1'000", '1e999', '1e-999', '0e5', 'inf', '0x1', '1.2.3', ''];
each_of(FILTER_VALIDATE_FLOAT, 0, $floats);
each_of(FILTER_VALIDATE_FLOAT, FILTER_FLAG_ALLOW_THOUSAND, $floats);
each_of(FILTER_VALIDATE_FLOAT, ['flags' => FILTER_FLAG_ALLOW_THOUSAND, 'options' => ['decimal' => ',', 'max_range' => 2000]], ['1.000,5', '1,5', '1.5', '3.000']);
each_of(FILTER_VALIDATE_REGEXP, ['options' => ['regexp' => '/^a+$/']], ['aa', 'ab']);
$domains = 'example.com example.com. a..b .a -a.com a-.com a_b.com localhost 1.2 ' . str_repeat('a', 64) . '.com';
accepted(FILTER_VALIDATE_DOMAIN, 0, $domains);
accepted(FILTER_VALIDATE_DOMAIN, FILTER_FLAG_HOSTNAME, $domains);
$urls = 'http://example.com https://u:p@example.com:8/a?b#c example.com http:// http://a_b.com ftp://a_b mailto:a@b.c file:///a urn:x http://[::1]/
    http://[1]/ http://é.com http://a.com/é http://a.com:99999 http://u^@a.com http://%41@a.com //a.com javascript:alert(1) HTTP://A.B/';
accepted(FILTER_VALIDATE_URL, 0, $urls);
accepted(FILTER_VALIDATE_URL, FILTER_FLAG_PATH_REQUIRED | FILTER_FLAG_QUERY_REQUIRED, $urls);
$mails = 'a@b.c a.b+c@d-e.fg a@b a..b@c.d .a@b.c a.@b.c "a@b"@c.d "a\"b".c@d.e ""@a.b a@-b.c a@b.1 a@1.b a@b.c. a@[1.2.3.4] a@[IPv6:::1] a@[1] é@b.c a@é.c @b.c a(b)@c.d
    a@xn--e1a.xn--p1ai ' . str_repeat('a', 65) . '@b.c';
accepted(FILTER_VALIDATE_EMAIL, 0, $mails);
accepted(FILTER_VALIDATE_EMAIL, FILTER_FLAG_EMAIL_UNICODE, $mails);
$addresses = '1.2.3.4 01.2.3.4 1.2.3 256.1.1.1 10.0.0.1 172.16.0.1 172.32.0.1 192.168.0.1 127.0.0.1 0.1.1.1 240.0.0.1 100.64.0.1 192.0.2.1 224.0.0.1
    ::1 :: ::ffff:1.2.3.4 fe80::1 fd00::1 2001:db8::1 2002::1 2606::1 1::2::3 1:2:3:4:5:6:7:8:9';
foreach ([0, FILTER_FLAG_IPV4, FILTER_FLAG_IPV6, FILTER_FLAG_NO_PRIV_RANGE, FILTER_FLAG_NO_RES_RANGE, FILTER_FLAG_GLOBAL_RANGE] as $flags) {
    accepted(FILTER_VALIDATE_IP, $flags, $addresses);
}
accepted(FILTER_VALIDATE_MAC, 0, '01:23:45:67:89:ab 01-23-45-67-89-AB 0123.4567.89ab 01:23-45:67:89:ab 01:23:45:67:89:ag');
show(
    fn() => filter_var('a', FILTER_VALIDATE_INT, FILTER_THROW_ON_FAILURE),
    fn() => filter_var([], FILTER_VALIDATE_INT, FILTER_THROW_ON_FAILURE),
    fn() => filter_var(1, FILTER_VALIDATE_INT, FILTER_THROW_ON_FAILURE | FILTER_NULL_ON_FAILURE),
    fn() => filter_var(1, 9),
    fn() => filter_var(1, FILTER_VALIDATE_REGEXP),
    fn() => filter_var(1, FILTER_VALIDATE_FLOAT, ['options' => ['decimal' => 'ab']]),
);
