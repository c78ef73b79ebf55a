<?php
// Formatting, encoding and parsing of data.

require __DIR__ . '/shared.inc';

return [
    'sprintf_strings' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(sprintf('Field "%s" of row %d is not valid', $words[$i & 15], $i));
        }
        return $sum;
    },

    'sprintf_padding' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(sprintf('%-12s %05d %02x', $words[$i & 15], $i, $i & 255));
        }
        return $sum;
    },

    'sprintf_floats' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(sprintf('%.2f (%5.1f%%)', $i / 7, $i % 1000 / 10));
        }
        return $sum;
    },

    'number_format' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(number_format($i * 13.37, 2));
        }
        return $sum;
    },

    'var_export' => function (int $n) {
        $row = records(1)[0];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $row['id'] = $i;
            $sum += strlen(var_export($row, true));
        }
        return $sum;
    },

    'json_encode' => function (int $n) {
        $row = records(1)[0];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $row['id'] = $i;
            $sum += strlen(json_encode($row));
        }
        return $sum;
    },

    'json_encode_long' => function (int $n) {
        $data = ['rows' => records(100), 'text' => text()];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $data['at'] = $i;
            $sum += strlen(json_encode($data));
        }
        return $sum;
    },

    'json_decode' => function (int $n) {
        $documents = array_map('json_encode', records(16));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += json_decode($documents[$i & 15], true)['score'];
        }
        return $sum;
    },

    'json_decode_long' => function (int $n) {
        $json = json_encode(records(100), JSON_PRETTY_PRINT);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += json_decode($json)[$i % 100]->score;
        }
        return $sum;
    },

    'serialize' => function (int $n) {
        $rows = records(4);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $rows[0]['id'] = $i;
            $sum += strlen(serialize($rows));
        }
        return $sum;
    },

    'unserialize' => function (int $n) {
        $stored = array_map('serialize', array_chunk(records(64), 4));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += unserialize($stored[$i & 15])[1]['score'];
        }
        return $sum;
    },

    'unserialize_objects' => function (int $n) {
        $stored = array_map(fn ($x) => serialize([new Point($x), new Link($x)]), noise(16));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += unserialize($stored[$i & 15])[0]->x;
        }
        return $sum;
    },

    'base64' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(base64_decode(base64_encode($lines[$i & 15])));
        }
        return $sum;
    },

    'base64_long' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(base64_decode(base64_encode($text . $i)));
        }
        return $sum;
    },

    'bin2hex' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(bin2hex($words[$i & 15])) + hexdec(dechex($i));
        }
        return $sum;
    },

    'parse_url' => function (int $n) {
        $urls = array_map(fn ($w) => "https://example.org:8080/api/$w?page=2&sort=$w#top", words());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(parse_url($urls[$i & 15])['path']);
        }
        return $sum;
    },

    'http_build_query' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(http_build_query(['page' => $i, 'q' => 'a b&c', 'filter' => ['by' => $words[$i & 15]]]));
        }
        return $sum;
    },

    'rawurlencode' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(rawurldecode(rawurlencode($lines[$i & 15])));
        }
        return $sum;
    },

    'filter_var' => function (int $n) {
        $inputs = ['12', 'abc', '-7', 'ann@example.org'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) filter_var($inputs[$i & 3], FILTER_VALIDATE_INT) + strlen((string) filter_var($inputs[$i & 3], FILTER_VALIDATE_EMAIL));
        }
        return $sum;
    },

    'token_get_all' => function (int $n) {
        $code = '<?php ' . str_repeat('function area(int $w, $h = 2) { /* size */ return $w * $h + strlen("a $w"); } ', 10);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count(token_get_all($code . "echo $i;"));
        }
        return $sum;
    },
];
