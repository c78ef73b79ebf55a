<?php
// Hashes, rounding and random numbers.

require __DIR__ . '/shared.inc';

return [
    'md5' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord(md5("user:$i")[0]);
        }
        return $sum;
    },

    'sha1' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord(sha1($lines[$i & 15] . $i)[0]);
        }
        return $sum;
    },

    'hash_hmac' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord(hash_hmac('sha256', $lines[$i & 15], "key$i")[0]);
        }
        return $sum;
    },

    'sha256_long' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord(hash('sha256', $text . $i)[0]);
        }
        return $sum;
    },

    'hash_xxh' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord(hash('xxh128', $lines[$i & 15])[0]);
        }
        return $sum;
    },

    'floor_ceil_abs' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) (floor($i / 3) + ceil($i / 7) + abs(50 - $i % 100) + fmod($i, 2.5));
        }
        return $sum;
    },

    'round' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) (round($i * 0.137, 2) * 100) + (int) round($i / 3);
        }
        return $sum;
    },

    'shuffle' => function (int $n) {
        mt_srand(1);
        $a = range(1, 32);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            shuffle($a);
            $sum += $a[$i & 31] + array_rand($a);
        }
        return $sum;
    },

    'base_convert' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(base_convert((string) $i, 10, 36)) + bindec(decbin($i & 255)) + intval('7f', 16);
        }
        return $sum;
    },
];
