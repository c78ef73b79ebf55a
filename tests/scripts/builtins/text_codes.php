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

$words = 'Thompson Knight Wright Xavier whale aerial laugh night ghost signed science school church judge nation thumb photo quick accident
    Schwarz watch yellow bigger Thomas asthma mission 1st';
$long = str_repeat('déjà vu = 日本 ', 8) . " \r\n\0\n";
show(
    fn() => [implode(' ', array_map('metaphone', preg_split('/\s+/', $words))), metaphone('Which way?', 2), metaphone('')],
    fn() => [quoted_printable_encode($long), quoted_printable_decode(quoted_printable_encode($long)) === $long, quoted_printable_decode("a= \r\nb=4x=41=")],
    fn() => [convert_uuencode("test\n"), convert_uuencode(''), convert_uudecode(convert_uuencode($long)) === $long, convert_uudecode(''), convert_uudecode('M12')],
    fn() => [bin2hex(inet_pton('1.2.3.4')), inet_ntop(inet_pton('2001:0db8:0:0::1')), inet_ntop(inet_pton('::ffff:1.2.3.4')), inet_pton('x'), inet_ntop('abc')],
    fn() => array_map(fn ($address) => inet_ntop(inet_pton($address)), ['::123.234.235.236', '::0.1.0.0', '::0.0.1.0', '::1']),
    fn() => [localeconv(), nl_langinfo(ABMON_2), nl_langinfo(DAY_7), nl_langinfo(RADIXCHAR), nl_langinfo(-5)],
    fn() => [PCRE_VERSION_MAJOR, str_starts_with(PCRE_VERSION, PCRE_VERSION_MAJOR . '.' . PCRE_VERSION_MINOR), is_bool(PCRE_JIT_SUPPORT), MT_RAND_PHP, DATE_RFC7231],
    fn() => sprintf('%$s', 1),
);
