<?php
// Usage: mutation.php SEED ROUNDS. Feeds each parser mutations of good input; an exception is a refusal.
[, $seed, $rounds] = $argv;
mt_srand((int) $seed);
error_reporting(0);
date_default_timezone_set('America/New_York');

function pick(array $choices) {
    return $choices[mt_rand(0, count($choices) - 1)];
}

function mutate(array $samples): string {
    $text = pick($samples);
    for ($count = mt_rand(0, 3); $count > 0; $count--) {
        $insertion = match (mt_rand(0, 4)) {
            0 => '',
            1 => chr(mt_rand(0, 255)),
            2 => chr(mt_rand(32, 126)),
            3 => pick(['0', '-1', '9999999999999', '9223372036854775807', '-9223372036854775808', str_repeat('9', 45), 'é', ' ']),
            4 => substr($other = pick($samples), mt_rand(0, strlen($other)), mt_rand(1, 12)),
        };
        $text = substr_replace($text, $insertion, mt_rand(0, strlen($text)), mt_rand(0, 3));
    }
    return $text;
}

$dates = ['2020-01-05T10:00:00.5+02:00', 'last friday of next month noon', '+3 weekdays 2 months ago', '@-86400.25', 'March 3rd, 2019 4:08 p.m. EST',
    '2020-W10-3 Europe/Paris', '10/Oct/2000:13:55:36 -0700', '+12345-01-01 back of 7pm', 'monday this week 1530'];
$formatted = ['Y-m-d H:i:s.u P~2020-01-05 10:00:00.5 +02:00', '!D, jS M y g:i a e~Mon, 1st Aug 05 3:04 pm UTC', 'U.v+~-5.123 more', 'X z|?*\\a#~+12345 300xyza'];
$durations = ['P1Y2M3W4DT5H6M7S', 'P0001-02-03T04:05:06', 'R2/2012-07-01T00:00:00Z/P7D', '20120701T000000Z/20130701T000000Z'];
$shared = new ArrayObject([1.5]);
$stored = array_map('serialize', [[1, 'a' => [true, null], $shared, $shared], (object) ['text' => 'é'], RoundingMode::HalfEven, new DateInterval('P1D'),
    new DatePeriod(new DateTime('2020-01-01'), new DateInterval('P1D'), 2), new DateTimeZone('+01:00'), new Random\Engine\Xoshiro256StarStar(1)]);
$stored[] = 'a:2:{i:0;i:1;i:1;R:2;}';
$texts = ['déjà 日本語 😀', "\xff\xfea\0\x3d\xd8\x00\xde", 'a+AOk-b', "\x1b\$BF|K\\\x1b(B", '&eacute;&#x41;&nvlt;', '=?UTF-8?B?w6k=?= =?latin1?Q?=E9?='];
$start = new DateTimeImmutable('2021-03-14 01:30');
$folder = exec('mktemp -d');
register_shutdown_function(fn() => exec('rm -r ' . escapeshellarg($folder)));
foreach (['tar', 'zip'] as $ending) {
    (new PharData("$folder/good.$ending"))->addFromString('dir/file', 'content');
    $archives[] = file_get_contents("$folder/good.$ending");
}
$manifest = pack('VnVVV', 1, 0x1100, 0, 0, 0) . pack('Va8V6', 8, 'dir/file', 7, 0, 7, crc32('content'), 0644, 0);
$archives[] = '<?php __HALT_COMPILER();' . pack('V', strlen($manifest)) . $manifest . 'content';
$archives[] = gzencode($archives[0]);

$parsers = [
    'archives' => function () use ($folder, $archives) {
        file_put_contents($path = "$folder/" . mt_rand() . '.phar', mutate($archives));
        [$listing, $contents] = [scandir("phar://$path/dir"), [file_get_contents("phar://$path/dir/file"), file_get_contents("zip://$path#dir/file")]];
        return unlink($path) && $listing && array_filter($contents);
    },
    'XML' => fn() => json_encode(new SimpleXMLElement(mutate(['<!DOCTYPE a [<!ENTITY e "t">]><a xmlns:n="u" n:k="&e;"><b>&e;</b><![CDATA[x]]><?p q?></a>']))),
    'dates' => fn() => $start->modify(mutate($dates))->diff(new DateTime(mutate($dates)))->format('%y %a'),
    'zones' => fn() => $start->setTimezone(new DateTimeZone(mutate(['Europe/Paris', 'GMT+01:30', '-053015', '(CEST)'])))->format('c e T'),
    'dates by format' => fn() => DateTime::createFromFormat(...explode('~', mutate($formatted), 2))->format(mutate(['c r o-W z t B X \\'])),
    'intervals' => fn() => $start->sub(new DateInterval(mutate($durations)))->add(DateInterval::createFromDateString(mutate(['3 weekdays']))),
    'periods' => fn() => DatePeriod::createFromISO8601String(mutate($durations))->getIterator()->current(),
    // A width of many digits is no fault, but it ends the script at the memory limit.
    'printf' => fn() => sprintf(preg_replace('/\d{4,}/', '77', mutate(["%05.2f %'x-10s %2\$b %+e %c %%", '%*d %.*g %X %u'])), 3, 2, 1, 'text', -1, 0),
    'sscanf' => fn() => sscanf(mutate(['12 ab 1.5e3 ff']), mutate(['%d %[a-z] %f %x', '%2$3s %1$i %n', '%*c%[^]a] %o'])),
    'JSON' => fn() => json_decode(mutate(['{"a":[1,-2.5e3,true,null],"b":"\u00e9\ud83d\ude00\n"}', '[[[{}]]]']), flags: JSON_THROW_ON_ERROR),
    'unserialize' => fn() => ($value = unserialize(mutate($stored))) === false ? false : print_r($value, true),
    'encodings' => function () use ($texts) {
        [$text, $encoding, $from, $length] = [mutate($texts), pick(mb_list_encodings()), mt_rand(-9, 9), mt_rand(-9, 9)];
        mb_convert_encoding(mb_convert_case(mb_substr($text, $from, $length, $encoding), mt_rand(0, 7), $encoding), pick(mb_list_encodings()), $encoding);
        mb_str_split(mb_strcut($text, $from, $length, pick(['UTF-8', 'UTF-16', 'SJIS', 'UCS-4'])), 2, $encoding);
        return [mb_strripos($text, mutate(['é']), $from, $encoding), mb_strimwidth($text, $from, $length, '…', $encoding)];
    },
    'headers' => fn() => iconv_mime_decode_headers('A: ' . mutate($texts) . mb_encode_mimeheader(mutate($texts))),
    'HTML' => fn() => htmlentities(html_entity_decode(mutate($texts), mt_rand(0, 255)), mt_rand(0, 255), pick(['UTF-8', 'EUC-JP', 'cp1252']), false) ?: false,
    'filters' => fn() => filter_var(mutate(['-1,000.5e3', '0x1f', 'http://u:p@[::1]:80/?a', '"a\\"".b@c.d', '01:23:45:67:89:ab']), filter_id(pick(filter_list())), mt_rand(0, 1 << 23)),
];
foreach ($parsers as $name => $parse) {
    $accepted = 0;
    for ($round = 0; $round < $rounds; $round++) {
        try {
            $accepted += $parse() === false ? 0 : 1;
        } catch (Throwable) {
        }
    }
    echo $name, ': ', $accepted > 0 && $accepted < $rounds ? 'some of each' : "accepted $accepted", "\n";
}
