<?php
// LZW compression of generated text, and back.
declare(strict_types=1);

const MAX_CODES = 16384;

function compress(string $text): array
{
    $dictionary = [];
    for ($byte = 0; $byte < 256; $byte++) {
        $dictionary[chr($byte)] = $byte;
    }
    $codes = [];
    $phrase = '';
    for ($i = 0, $length = strlen($text); $i < $length; $i++) {
        $longer = $phrase . $text[$i];
        if (isset($dictionary[$longer])) {
            $phrase = $longer;
            continue;
        }
        $codes[] = $dictionary[$phrase];
        if (count($dictionary) < MAX_CODES) {
            $dictionary[$longer] = count($dictionary);
        }
        $phrase = $text[$i];
    }
    $codes[] = $dictionary[$phrase];
    return $codes;
}

function decompress(array $codes): string
{
    $phrases = array_map('chr', range(0, 255));
    $text = $previous = $phrases[array_shift($codes)];
    foreach ($codes as $code) {
        $phrase = $phrases[$code] ?? $previous . $previous[0];
        $text .= $phrase;
        if (count($phrases) < MAX_CODES) {
            $phrases[] = $previous . $phrase[0];
        }
        $previous = $phrase;
    }
    return $text;
}

mt_srand(11);
$words = explode(' ', 'the quick brown fox jumps over a lazy dog while seven wizards quietly box with five jolly zebras near my old oak');
$text = '';
for ($i = 0; $i < 100_000; $i++) {
    $text .= $words[mt_rand(0, count($words) - 1)] . ($i % 11 === 10 ? ".\n" : ' ');
}
$total = 0;
for ($round = 0; $round < 30; $round++) {
    $input = substr($text, $round * 100);
    $codes = compress($input);
    $total += decompress($codes) === $input ? count($codes) : throw new LogicException('The text changed');
}
echo strlen($text), " bytes, $total codes in all\n";
