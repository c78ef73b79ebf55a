<?php
// The string builtins, on short inputs and some long ones.

require __DIR__ . '/shared.inc';

return [
    'strtolower' => function (int $n) {
        $lines = lines();
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord(strtolower($lines[$i & 15])[0]) + ord(strtoupper($words[$i & 15])[0]);
        }
        return $sum;
    },

    'explode_long' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count(explode($i & 1 ? "\n" : ' ', $text));
        }
        return $sum;
    },

    'explode_pair' => function (int $n) {
        $headers = ['Host: example.org', 'Accept: text/html', 'X-Time: 12: 30'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            [$name, $value] = explode(': ', $headers[$i % 3], 2);
            $sum += strlen($name) * strlen($value);
        }
        return $sum;
    },

    'strpos' => function (int $n) {
        $lines = lines();
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) strpos($lines[$i & 15], $words[$i % 13]);
        }
        return $sum;
    },

    'substr' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(substr($lines[$i & 15], $i & 7, 12)) + (int) (substr($lines[$i & 15], -($i & 7)) === 'today');
        }
        return $sum;
    },

    'str_replace_arrays' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(str_replace(['#', '@', 'Order', "\r\n"], ['no. ', ' at ', 'Item', "\n"], $lines[$i & 15]));
        }
        return $sum;
    },

    'str_replace' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(str_replace(' ', '%20', $lines[$i & 15]));
        }
        return $sum;
    },

    'trim' => function (int $n) {
        $padded = array_map(fn ($w) => "  $w \n", words());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(trim($padded[$i & 15]));
        }
        return $sum;
    },

    'rtrim_with_list' => function (int $n) {
        $paths = ['/usr/lib/', '\\App\\Model', 'a/b//', 'plain'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(ltrim(rtrim($paths[$i & 3], '/\\'), '\\'));
        }
        return $sum;
    },

    'implode' => function (int $n) {
        $words = array_slice(words(), 0, 6);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $words[0] = $i & 1 ? 'a' : 'bcd';
            $sum += strlen(implode(', ', $words));
        }
        return $sum;
    },

    'str_repeat' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(str_repeat('    ', $i & 7));
        }
        return $sum;
    },

    'htmlspecialchars' => function (int $n) {
        $inputs = [...lines(), '<a href="x">Tom & Jerry</a>', 'café'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(htmlspecialchars($inputs[$i % 18]));
        }
        return $sum;
    },

    'htmlspecialchars_long' => function (int $n) {
        $html = str_replace('Order', '<b>"Order"</b>', text());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(htmlspecialchars($html . $i));
        }
        return $sum;
    },

    'substr_count' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += substr_count($text, "\n", 0, 1 + ($i & 2047));
        }
        return $sum;
    },

    'str_pad' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(str_pad((string) ($i & 4095), 8, '0', STR_PAD_LEFT));
        }
        return $sum;
    },

    'strcasecmp' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) (strcasecmp($words[$i & 15], 'TITLE') === 0) + (int) (strncmp($words[$i & 15], 'pa', 2) === 0);
        }
        return $sum;
    },

    'strtr_characters' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord(strtr($lines[$i & 15], ' #@', '_-.')[$i & 31]);
        }
        return $sum;
    },

    'strtr_long' => function (int $n) {
        $text = text();
        $pairs = array_combine(words(), array_map('strrev', words()));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord(strtr($i . $text, $pairs)[20]);
        }
        return $sum;
    },

    'substr_replace' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(substr_replace($lines[$i & 15], '...', 10 + ($i & 15)));
        }
        return $sum;
    },

    'str_starts_with' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $line = $lines[$i & 15];
            $sum += (int) str_starts_with($line, 'The t') + (int) str_ends_with($line, 'day') + (int) str_contains($line, 'user1');
        }
        return $sum;
    },

    'str_split' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count(str_split($lines[$i & 15], 1 + ($i & 1)));
        }
        return $sum;
    },

    'strspn' => function (int $n) {
        $text = text();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strspn($text, 'abcdefghijklmnopqrstuvwxyz_', $i & 2047) + strcspn($text, "#\n", $i & 2047);
        }
        return $sum;
    },

    'camel_case' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(lcfirst(str_replace('_', '', ucwords($words[$i & 15], '_'))));
        }
        return $sum;
    },

    'addcslashes' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(addcslashes($lines[$i & 15], "\0..\37#\\")) + strlen(addslashes($lines[$i & 15]));
        }
        return $sum;
    },

    'strstr' => function (int $n) {
        $lines = lines();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(strstr($lines[$i & 15], '@', true)) + strlen(strpbrk($lines[$i & 15], '#@'));
        }
        return $sum;
    },

    'strip_tags' => function (int $n) {
        $html = array_map(fn ($l) => "<p class=\"a\">$l <b>&amp; more</b></p>", lines());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(strip_tags($html[$i & 15]));
        }
        return $sum;
    },

    'html_entity_decode' => function (int $n) {
        $html = array_map(fn ($w) => "&lt;$w&gt; &amp; caf&eacute; &#8364;", words());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(html_entity_decode($html[$i & 15]));
        }
        return $sum;
    },

    'levenshtein' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += levenshtein($words[$i & 15], $words[$i % 13]);
        }
        return $sum;
    },

    'dirname_basename' => function (int $n) {
        $paths = array_map(fn ($w) => "/srv/app/src/$w.php", words());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(dirname($paths[$i & 15])) + strlen(basename($paths[$i & 15], '.php'));
        }
        return $sum;
    },

    'pathinfo' => function (int $n) {
        $paths = array_map(fn ($w) => "/srv/app/src/$w.php", words());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(pathinfo($paths[$i & 15])['filename']);
        }
        return $sum;
    },
];
