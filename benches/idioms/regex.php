<?php
// The preg functions.

require __DIR__ . '/shared.inc';

return [
    'preg_match_test' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += preg_match('/^[a-z]+$/', $words[$i & 15]);
        }
        return $sum;
    },

    'preg_match_named' => function (int $n) {
        $urls = array_map(fn ($w) => "/$w/" . strlen($w) * 31 . '/edit', words());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            preg_match('#^/(?<kind>[^/]+)/(?<id>\d+)(?:/(?<action>\w+))?$#', $urls[$i & 15], $m);
            $sum += (int) $m['id'];
        }
        return $sum;
    },

    'preg_match_unicode' => function (int $n) {
        $names = ['Zoë Müller', 'plain name', 'Ærø 12', 'Привет мир'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += preg_match('/^[\p{L} ]+$/u', $names[$i & 3]);
        }
        return $sum;
    },

    'preg_match_at_offset' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            preg_match('/\G(?:\s+|\w+|.)/', $text, $m, 0, $i & 2047);
            $sum += strlen($m[0]);
        }
        return $sum;
    },

    'preg_replace' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(preg_replace('/[^a-z0-9]+/i', '-', $lines[$i & 15]));
        }
        return $sum;
    },

    'preg_replace_groups' => function (int $n) {
        $names = ['createdAt', 'parentNodeId', 'name', 'toHtmlString'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(preg_replace('/([a-z])([A-Z])/', '$1_$2', $names[$i & 3]));
        }
        return $sum;
    },

    'preg_replace_long' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(preg_replace('/\d+/', "<$i>", $text));
        }
        return $sum;
    },

    'preg_replace_callback' => function (int $n) {
        $row = ['name' => 'Ann', 'count' => '3'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(preg_replace_callback('/\{(\w+)\}/', fn ($m) => $row[$m[1]], "Hello {name}, {count} of $i left"));
        }
        return $sum;
    },

    'preg_match_all_offsets' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += preg_match_all('/(\d+)|(\w+)/', $lines[$i & 15], $m, PREG_SET_ORDER | PREG_OFFSET_CAPTURE);
        }
        return $sum;
    },

    'preg_match_all_long' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += preg_match_all('/\w+/', $text, $m, 0, $i & 255);
        }
        return $sum;
    },
];
