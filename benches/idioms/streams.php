<?php
// Streams, files and output buffers.

require __DIR__ . '/shared.inc';

return [
    'fwrite_memory' => function (int $n) {
        $stream = fopen('php://memory', 'w+');
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += fwrite($stream, $lines[$i & 15]);
            if ($i % 256 === 255) {
                rewind($stream);
            }
        }
        return $sum;
    },

    'fread_small' => function (int $n) {
        $stream = tmpfile();
        fwrite($stream, str_repeat(text(), 8));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(fread($stream, 1 + ($i & 15)));
            if (feof($stream)) {
                rewind($stream);
            }
        }
        return $sum;
    },

    'temporary_stream' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $stream = fopen('php://temp', 'w+');
            fwrite($stream, $lines[$i & 15]);
            rewind($stream);
            $sum += strlen(stream_get_contents($stream));
            fclose($stream);
        }
        return $sum;
    },

    'csv_stream' => function (int $n) {
        $stream = fopen('php://memory', 'w+');
        $rows = records(16);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            rewind($stream);
            fputcsv($stream, $rows[$i & 15], escape: '');
            rewind($stream);
            $sum += (int) fgetcsv($stream, escape: '')[3];
        }
        return $sum;
    },

    'output_buffer' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            ob_start();
            echo '<li id="', $i, '">', $words[$i & 15], "</li>\n";
            $sum += strlen(ob_get_clean());
        }
        return $sum;
    },

    'printf_buffered' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            ob_start();
            for ($k = 0; $k < 16; $k++) {
                printf("%s=%d\n", $words[$k], $i);
            }
            $sum += ob_get_length();
            ob_end_clean();
        }
        return $sum;
    },
];
