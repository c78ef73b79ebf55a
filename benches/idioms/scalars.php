<?php
// Strings, numbers, conversions and comparisons.

require __DIR__ . '/shared.inc';

function identity(mixed $value): mixed
{
    return $value;
}

return [
    'string_offset_write' => function (int $n) {
        $s = str_repeat('.', 64);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $s[$i & 63] = chr(97 + $i % 26);
            $sum += ord($s[-1]);
        }
        return $sum;
    },

    'character_ranges' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $c = $text[$i & 2047];
            if ($c >= 'a' && $c <= 'z') {
                $sum += 1;
            } elseif ($c >= '0' && $c <= '9') {
                $sum += 2;
            }
        }
        return $sum;
    },

    'build_by_character' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $word = $words[$i & 15];
            $out = '';
            for ($k = strlen($word) - 1; $k >= 0; $k--) {
                $out .= $word[$k];
            }
            $sum += ord($out[0]);
        }
        return $sum;
    },

    'concatenation_chain' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $word = $words[$i & 15];
            $sum += strlen('<' . $word . ' id="' . $i . '">' . $word . '</' . $word . '>');
        }
        return $sum;
    },

    'prepend' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            if ($i % 32 === 0) {
                $s = '';
            }
            $s = $words[$i & 15] . '/' . $s;
            $sum += strlen($s);
        }
        return $sum;
    },

    'append_to_element' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            if ($i % 256 === 0) {
                $parts = ['', '', '', ''];
            }
            $parts[$i & 3] .= $words[$i & 15];
            $sum += strlen($parts[0]);
        }
        return $sum;
    },

    'numeric_string_arithmetic' => function (int $n) {
        $fields = ['12', '7', '1500', '3.25'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) ($fields[$i & 3] * 4 + $i);
        }
        return $sum;
    },

    'string_to_int' => function (int $n) {
        $fields = array_map('strval', noise(64));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) $fields[$i & 63];
        }
        return $sum;
    },

    'int_to_string' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen((string) ($i * 37));
        }
        return $sum;
    },

    'float_to_string' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen((string) ($i / 100 + 0.5));
        }
        return $sum;
    },

    'loose_string_equality' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $words[$i & 15] == 'title' || $words[$i % 13] == 'type' ? 1 : 0;
        }
        return $sum;
    },

    'loose_mixed_equality' => function (int $n) {
        $values = [0, '0', '', null, false, '1', 1.0, 'a'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) ($values[$i & 7] == $values[$i >> 3 & 7]);
        }
        return $sum;
    },

    'truthiness' => function (int $n) {
        $values = assorted();
        $noise = noise(1024);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $values[$noise[$i & 1023] & 7] ? 1 : 2;
        }
        return $sum;
    },

    'short_ternary' => function (int $n) {
        $names = ['', 'ann', null, '0'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen($names[$i & 3] ?: 'nobody');
        }
        return $sum;
    },

    'mixed_pass_through' => function (int $n) {
        $values = assorted();
        $noise = noise(1024);
        $out = [];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $out[$i & 15] = identity(identity($values[$noise[$i & 1023] & 7]));
            $sum += (int) isset($out[3]);
        }
        return $sum;
    },

    'int_or_float' => function (int $n) {
        $prices = [10, 2.5, 7, 0.25, 3];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $prices[$i % 5] * ($i & 7) / 2;
        }
        return $sum;
    },

    'mixed_to_string' => function (int $n) {
        $values = [1, 'two', 3.5, null, true, 100000];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen('=' . $values[$i % 6]);
        }
        return $sum;
    },

    'string_xor' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord(($lines[$i & 15] ^ $lines[$i % 13])[9]);
        }
        return $sum;
    },

    'overflowing_hash' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $hash = 5381;
            foreach (str_split($words[$i & 15]) as $c) {
                $hash = $hash * 33 + ord($c) & 0xffffffff;
            }
            $sum += $hash;
        }
        return $sum;
    },
];
