<?php
// Writes the files in src/shared/charset/data by asking PHP about every code and character. Run it with PHP 8.5, built with
// GNU libiconv:
//
//     php -d memory_limit=2G vm/stdlib/tools/probe_encodings.php
//
// It reads iconv_names.txt, which is what that library's `iconv -l` prints. src/shared/charset/table.rs describes the tables.

const FOLDER = __DIR__ . '/../src/shared/charset/data';
const INVALID = 0x10FFFE;
const INCOMPLETE = 0x10FFFD;

const MBSTRING_WIDE = ['SJIS', 'CP932', 'SJIS-win', 'EUC-JP', 'eucJP-win', 'CP51932', 'CP936', 'EUC-CN', 'GB18030',
    'GB18030-2022', 'BIG-5', 'CP950', 'EUC-TW', 'UHC', 'EUC-KR', 'ISO-2022-JP', 'JIS', 'ISO-2022-JP-MS', 'CP50221',
    'CP50220', 'CP50222', 'EUC-JP-2004', 'SJIS-2004', 'ISO-2022-JP-2004', 'SJIS-mac', 'SJIS-Mobile#DOCOMO', 'SJIS-Mobile#KDDI',
    'SJIS-Mobile#SOFTBANK', 'ISO-2022-JP-MOBILE#KDDI', 'HZ', 'ISO-2022-KR'];
const ICONV_WIDE = ['MS_KANJI', 'CP932', 'EUC-JP', 'CN-GB', 'GBK', 'CP936', 'GB18030', 'GB18030:2022', 'BIG-5', 'CP950',
    'EUC-KR', 'CP949', 'ISO-IR-149', 'ISO-2022-JP', 'ISO-2022-JP-1'];
/** Single-byte encodings in which a letter and the marks after it are read as one character. */
const COMPOSING = ['CP1255', 'CP1258', 'TCVN'];
/** The character sets of ISO-2022-JP, by the first byte of their codes in a table. */
const ESCAPES = [1 => "\e(B", "\e(J", "\e(I", "\e\$B", "\e\$(D", "\e\$(?", "\e\$(Q", "\e\$(P"];
const OTHER_ESCAPES = ['HZ' => [1 => '~}', 4 => '~{'], 'ISO-2022-KR' => [1 => "\x0f", 4 => "\x0e"]];

final class Converter
{
    public readonly bool $shifts;
    /** @var array<int, string> */
    public readonly array $escapes;
    /** @var array<int, list<int>> The codes that have several characters. */
    public array $texts = [];

    public function __construct(public readonly string $library, public readonly string $name)
    {
        $this->shifts = preg_match('/^(JIS$|ISO-2022|CP5022|HZ)/', $name) === 1;
        $this->escapes = OTHER_ESCAPES[$name] ?? ESCAPES;
    }

    /** @return list<int> */
    public function decode(string $bytes): array
    {
        if ($this->library === 'mbstring') {
            mb_substitute_character(INVALID);
            return array_values(unpack('N*', mb_convert_encoding($bytes, 'UTF-32BE', $this->name)));
        }
        $units = @iconv($this->name, 'UTF-32BE', $bytes);
        if ($units === false) {
            return [str_contains(error_get_last()['message'], 'incomplete') ? INCOMPLETE : INVALID];
        }
        return array_values(unpack('N*', $units));
    }

    public function character(string $bytes): ?int
    {
        $decoded = $this->decode($bytes);
        return count($decoded) === 1 && !in_array($decoded[0], [INVALID, INCOMPLETE]) ? $decoded[0] : null;
    }

    /** @param list<int> $decoded */
    public function noteText(int $code, array $decoded): bool
    {
        $isText = $this->library === 'mbstring' && count($decoded) > 1 && !in_array(INVALID, $decoded);
        if ($isText) {
            $this->texts[$code] = $decoded;
        }
        return $isText;
    }

    public function encode(int ...$characters): string
    {
        mb_substitute_character('none');
        $units = pack('N*', ...$characters);
        return $this->library === 'mbstring'
            ? mb_convert_encoding($units, $this->name, 'UTF-32BE')
            : (string) @iconv('UTF-32BE', $this->name, $units);
    }

    public function code(int ...$characters): ?int
    {
        $bytes = $this->encode(...$characters);
        $bytes = $this->name === 'ISO-2022-KR' ? substr($bytes, strlen("\e\$)C")) : $bytes;
        if ($bytes === '' || !$this->shifts) {
            return $bytes === '' || strlen($bytes) > 4 ? null : number($bytes);
        }
        if ($this->name === 'CP50222' && strlen($bytes) === 3) {
            return 3 << 16 | ord($bytes[1]);
        }
        foreach ($this->escapes as $set => $escape) {
            if (strlen($bytes) > strlen($escape) && str_starts_with($bytes, $escape)) {
                $bytes = substr($bytes, strlen($escape), -strlen($this->escapes[1]));
                return strlen($bytes) > 2 ? null : $set << 16 | number($bytes);
            }
        }
        return strlen($bytes) > 2 ? null : 1 << 16 | number($bytes);
    }
}

function number(string $bytes): int
{
    return hexdec(bin2hex($bytes));
}

/** @return iterable<int> */
function characters(int $end = 0x10000): iterable
{
    for ($character = 0; $character < $end; $character++) {
        if ($character < 0xD800 || $character > 0xDFFF) {
            yield $character;
        }
    }
}

/** Ascending numbers as `20-7e a0`. */
function ranges(iterable $numbers, string $separator): string
{
    $runs = [];
    foreach ($numbers as $number) {
        if ($runs && end($runs)[1] === $number - 1) {
            $runs[count($runs) - 1][1] = $number;
        } else {
            $runs[] = [$number, $number];
        }
    }
    $spell = fn ($run) => $run[0] === $run[1] ? dechex($run[0]) : vsprintf('%x-%x', $run);
    return implode($separator, array_map($spell, $runs));
}

/** Finds the characters of the codes that begin with `$prefix`, and the bytes after it that stay in one sequence. */
function explore(Converter $converter, string $prefix, array &$characters, array &$followers): void
{
    $composes = $converter->library === 'iconv' && in_array($converter->name, COMPOSING);
    for ($byte = 0; $byte < 256; $byte++) {
        $bytes = $prefix . chr($byte);
        $decoded = $converter->decode($bytes);
        if ($converter->noteText(number($bytes), $decoded) && $prefix !== '') {
            $followers[bin2hex($prefix)][] = $byte;
        }
        if (count($decoded) !== 1) {
            continue;
        }
        $isCharacter = !in_array($decoded[0], [INVALID, INCOMPLETE]);
        if ($isCharacter) {
            $characters[number($bytes)] = $decoded[0];
        }
        if ($prefix !== '' && !$composes) {
            $followers[bin2hex($prefix)][] = $byte;
        }
        $hasRoom = $prefix === '' || ($prefix === "\x8f" && preg_match('/euc-?jp/i', $converter->name))
            || ($converter->name === 'EUC-TW' && preg_match('/^\x8e[\xa1\xa2\xae]?$/D', $prefix));
        $isLead = $hasRoom && $decoded[0] === ($converter->library === 'iconv' ? INCOMPLETE : INVALID);
        if ($composes ? $isCharacter : $isLead) {
            explore($converter, $bytes, $characters, $followers);
        }
    }
}

function shifted_characters(Converter $converter): array
{
    $characters = [];
    foreach ($converter->escapes as $set => $escape) {
        // HZ cannot shift to the set that it is in.
        $escape = $escape === '~}' ? '' : $escape;
        if ($converter->decode($escape) !== []) {
            continue;
        }
        foreach ($set < 4 ? range(0, 0xFF) : range(0x2121, 0xA07E) as $code) {
            $bytes = $escape . ($set < 4 ? chr($code) : pack('n', $code));
            if ($code >> 8 > 0x20 && $converter->decode($escape . chr($code >> 8)) === [INVALID]) {
                $converter->noteText($set << 16 | $code, $converter->decode($bytes));
            }
            $character = $converter->character($bytes);
            if ($character !== null) {
                $characters[$set << 16 | $code] = $character;
            }
        }
    }
    return $characters;
}

/** The characters of GB18030's codes of four bytes, by the code's place among those. */
function four_byte_characters(Converter $converter): array
{
    $characters = [];
    foreach ([...range(0, 50399), ...range(189000, 189000 + 0xFFFFF)] as $place) {
        $decoded = $converter->decode(four_byte_code($place));
        if ($place >= 189000 + 0xFFFFD || $converter->character(four_byte_code($place)) !== null) {
            $characters[$place] = $decoded[0];
        }
    }
    return $characters;
}

function four_byte_code(int $place): string
{
    $digits = [0x81 + intdiv($place, 12600), 0x30 + intdiv($place, 1260) % 10, 0x81 + intdiv($place, 10) % 126];
    return pack('C*', ...[...$digits, 0x30 + $place % 10]);
}

/** Lines for a map of codes to characters, or to null for those to remove. */
function mapping_lines(array $map, string $mark = ''): string
{
    ksort($map);
    [$lines, $literalEnd] = [[], null];
    for ($codes = array_keys($map), $at = 0; $at < count($codes); $at += $length) {
        [$code, $character] = [$codes[$at], $map[$codes[$at]]];
        $continues = fn ($step) => ($codes[$at + $step] ?? null) === $code + $step
            && $map[$code + $step] === ($character === null ? null : $character + $step);
        for ($length = 1; $continues($length); $length++);
        $isVisible = $character !== null && preg_match('/^[\pL\pN\pP\pS]$/uD', mb_chr($character));
        if ($mark !== '' || !$isVisible || $length >= 16) {
            $lines[] = sprintf('%s%x+%x %s', $mark, $code, $length, $character === null ? '-' : dechex($character));
            continue;
        }
        if ($literalEnd !== $code) {
            $lines[] = dechex($code) . ' ';
        }
        $lines[count($lines) - 1] .= mb_chr($character);
        [$length, $literalEnd] = [1, $code + 1];
    }
    return implode(array_map(fn ($line) => "$line\n", $lines));
}

/** The heading and the characters of a table, as the changes to an earlier one if that is shorter. */
function character_lines(string $title, array $characters): string
{
    static $earlier = [];
    [$base, $fewest] = ['', $characters];
    foreach ($earlier as $other => $known) {
        $changes = array_diff_assoc($characters, $known) + array_map(fn () => null, array_diff_key($known, $characters));
        $cost = fn ($map) => count(array_filter($map, 'is_int')) + count($map) / 4;
        if ($cost($changes) < $cost($fewest)) {
            [$base, $fewest] = [$other, $changes];
        }
    }
    $earlier[$title] = $characters;
    return "\n[$title]$base\n" . mapping_lines($fewest);
}

/** Lines that say which bytes stay together when they are invalid or cut short. */
function sequence_lines(Converter $converter, array $followers): string
{
    $groups = [];
    foreach ($followers as $prefix => $bytes) {
        $prefix = str_split((string) $prefix, 2);
        $last = hexdec(array_pop($prefix));
        $groups[implode(' ', [...$prefix, '%s', ranges($bytes, ',')])][] = $last;
    }
    $lines = '';
    foreach ($groups as $shape => $bytes) {
        $lines .= '! ' . sprintf($shape, ranges($bytes, ',')) . "\n";
    }
    if (str_starts_with($converter->name, 'GB18030')) {
        $lines .= "! 81-84,90-e3 30-39 0-ff\n! 81-84,90-e3 30-39 81-fe 0-ff\n";
    }
    foreach ($converter->library === 'mbstring' && !$converter->shifts ? [2, 3, 4] : [] as $length) {
        $has = fn ($lead) => strlen(mb_str_split(chr($lead) . "\xa1\xa1\xa1", 1, $converter->name)[0]) === $length;
        $leads = array_filter(range(0, 255), $has);
        $lines .= $leads && !str_starts_with($converter->name, 'GB18030') ? "=$length " . ranges($leads, ',') . "\n" : '';
    }
    return $lines;
}

function table(Converter $converter): string
{
    [$characters, $followers, $codes] = [[], [], []];
    if ($converter->shifts) {
        $characters = shifted_characters($converter);
    } else {
        explore($converter, '', $characters, $followers);
    }
    $long = str_starts_with($converter->name, 'GB18030') ? four_byte_characters($converter) : [];
    $written = [];
    foreach ([...characters(), ...$characters] as $character) {
        $code = $converter->code($character);
        // In ISO-2022-KR, PHP writes a character that it lacks as the unrelated code of the same number.
        $isStray = $converter->name === 'ISO-2022-KR' && $code === (4 << 16 | $character);
        $written[$character] = $isStray && ($characters[$code] ?? null) !== $character ? null : $code;
    }
    $set = fn (?int $code) => $converter->shifts ? $code >> 16 : 0;
    $unwrittenSets = array_diff(array_unique(array_map($set, array_keys($characters))), array_map($set, $written));
    ksort($characters);
    foreach ($characters as $code => $character) {
        if (!in_array($set($code), $unwrittenSets)) {
            $codes[$character] ??= $code;
        }
    }
    foreach ($long as $place => $character) {
        $codes[$character] ??= number(four_byte_code($place));
    }
    $exceptions = $unwrittenSets ? '< ' . implode(' ', array_map(fn ($set) => "{$set}0000-{$set}ffff", $unwrittenSets)) . "\n" : '';
    foreach ($written as $character => $code) {
        if ($code !== ($codes[$character] ?? null)) {
            $exceptions .= sprintf("> %x %s\n", $character, $code === null ? '-' : dechex($code));
        }
    }
    return character_lines("$converter->library $converter->name", $characters) . mapping_lines($long, '@')
        . sequence_lines($converter, $followers) . text_lines($converter, $converter->code(...)) . $exceptions;
}

/** Lines for the codes that have several characters, and for the characters that are written together. */
function text_lines(Converter $converter, callable $codeOf): string
{
    $spell = fn (int ...$numbers): string => implode(' ', array_map('dechex', $numbers)) . "\n";
    [$lines, $runs] = ['', $converter->texts];
    foreach ($converter->texts as $code => $characters) {
        $lines .= '& ' . $spell($code, ...$characters);
    }
    foreach ($converter->name === 'CP50220' ? range(0xFF61, 0xFF9D) : [] as $kana) {
        array_push($runs, [$kana, 0xFF9E], [$kana, 0xFF9F]);
    }
    if ($converter->name === 'ISO-2022-JP-MOBILE#KDDI') {
        $keycaps = array_map(fn (string $key): array => [ord($key), 0x20E3], str_split('#0123456789'));
        $flag = fn (string $country): array => [0x1F1A5 + ord($country[0]), 0x1F1A5 + ord($country[1])];
        array_push($runs, ...$keycaps, ...array_map($flag, str_split('CNDEESFRGBITJPKRRUUS', 2)));
    }
    foreach (array_unique($runs, SORT_REGULAR) as $characters) {
        $code = $codeOf(...$characters);
        // Half a flag says nothing, since PHP then reads what its last call left behind.
        $isOne = isset($converter->texts[$code ?? -1]) || $characters[0] >= 0x1F1E6
            || ($converter->shifts && $code !== $codeOf($characters[0]));
        $lines .= $code !== null && $isOne ? '&> ' . $spell($code, ...$characters) : '';
    }
    return $lines;
}

/** For UTF-8 with a carrier's emoji. A code is the character for private use that stands for one. */
function emoji_table(Converter $converter): string
{
    $codeOf = fn (int ...$characters): ?int => mb_ord($converter->encode(...$characters) ?: "\0") ?: null;
    $characters = [];
    foreach (range(0xE000, 0xF8FF) as $code) {
        $decoded = $converter->decode(mb_chr($code));
        if (!$converter->noteText($code, $decoded) && $decoded !== [$code]) {
            $characters[$code] = $decoded[0];
        }
    }
    [$lowest, $exceptions] = [array_flip(array_reverse($characters, true)), ''];
    foreach ([...characters(0x20000), ...range(0xFE000, 0xFEFFF)] as $character) {
        $code = $codeOf($character) ?? $character;
        $exceptions .= $code === ($lowest[$character] ?? $character) ? '' : sprintf("> %x %x\n", $character, $code);
    }
    return "\n[mbstring $converter->name]\n" . mapping_lines($characters) . text_lines($converter, $codeOf) . $exceptions;
}

/** The HTML functions have a MacRoman of their own. */
function html_table(): string
{
    $characters = range(0, 0x7F);
    foreach (characters() as $character) {
        $bytes = html_entity_decode("&#$character;", ENT_QUOTES | ENT_XML1, 'MacRoman');
        if (strlen($bytes) === 1 && ord($bytes) >= 0x80) {
            $characters[ord($bytes)] = $character;
        }
    }
    return character_lines('html MacRoman', $characters);
}

function richness(string $text): int
{
    return max([0, ...array_map('mb_ord', mb_str_split($text))]);
}

/** Each character's stand-in. A target that lacks a part of that takes the part's own, which is plainer. */
function transliterations(array $targets): string
{
    $lines = '';
    foreach (characters(0x20000) as $character) {
        // Some East Asian targets spell out Hangul, and take one ideograph for another. That is left out.
        if ($character < 0x80 || ($character >= 0x4E00 && $character < 0xD800)) {
            continue;
        }
        [$text, $found] = [mb_chr($character), []];
        foreach ($targets as $target) {
            $bytes = @iconv('UTF-8', "$target//TRANSLIT", $text);
            if ($bytes !== false && @iconv('UTF-8', $target, $text) === false) {
                $found[] = iconv($target, 'UTF-8', $bytes);
            }
        }
        $lines .= $found ? dechex($character) . "\t" . max(array_map(fn ($text) => [richness($text), $text], $found))[1] . "\t;\n" : '';
    }
    return $lines;
}

/** In UTF-7 a character counts for 1 or 30 against its encoding, and its four bytes in ASCII for something between. */
function is_common(int $character): bool
{
    $bytes = '+' . rtrim(base64_encode(pack('n', $character)), '=');
    return mb_detect_encoding($bytes, ['UTF-7', 'ASCII'], true) === 'UTF-7';
}

function is_single_byte(Converter $converter): bool
{
    $decoded = array_map(fn ($byte) => $converter->decode(chr($byte)), range(0, 255));
    return !in_array([INCOMPLETE], $decoded) && !in_array([], $decoded);
}

$converters = [];
foreach (preg_grep('/^(ASCII|ISO-8859|Windows|KOI8|CP8|ArmSCII)/', mb_list_encodings()) as $name) {
    $converters[] = new Converter('mbstring', $name);
}
foreach (file(FOLDER . '/iconv_names.txt') as $names) {
    $converter = new Converter('iconv', strtok($names, " \n"));
    if (is_single_byte($converter)) {
        $converters[] = $converter;
    }
}
$tables = implode(array_map('table', $converters)) . html_table();
foreach (['mbstring' => MBSTRING_WIDE, 'iconv' => ICONV_WIDE] as $library => $names) {
    foreach ($names as $name) {
        $tables .= table(new Converter($library, $name));
    }
}
foreach (preg_grep('/^UTF-8-Mobile/', mb_list_encodings()) as $name) {
    $tables .= emoji_table(new Converter('mbstring', $name));
}
file_put_contents(FOLDER . '/tables.txt', $tables);

$targets = ['ASCII', 'ISO-8859-1', 'ISO-8859-2', 'ISO-8859-4', 'ISO-8859-5', 'ISO-8859-7', 'ISO-8859-8', 'ISO-8859-15',
    'CP1250', 'CP1251', 'CP1252', 'CP1256', 'CP437', 'CP850', 'KOI8-R', 'MACINTOSH', 'SJIS', 'EUC-JP', 'GBK', 'BIG5',
    'CP932', 'CP949'];
file_put_contents(FOLDER . '/transliterations.txt', transliterations($targets));

$wide = array_filter([...characters(0x110000)], fn ($character) => mb_strwidth(mb_chr($character)) === 2);
file_put_contents(FOLDER . '/wide.txt', wordwrap(ranges($wide, ' '), 120) . "\n");
file_put_contents(FOLDER . '/common.txt', wordwrap(ranges(array_filter([...characters()], 'is_common'), ' '), 120) . "\n");
