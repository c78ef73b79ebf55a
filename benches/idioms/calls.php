<?php
// Closures, callables and ways of passing arguments.

require __DIR__ . '/shared.inc';

function add3(int $a, int $b = 2, int $c = 3): int
{
    return $a + $b + $c;
}

function total(int ...$numbers): int
{
    $total = 0;
    foreach ($numbers as $x) {
        $total += $x;
    }
    return $total;
}

function configure(array $options = []): int
{
    $options += ['size' => 10, 'depth' => 2, 'strict' => false];
    return $options['size'] + $options['depth'];
}

function swap(&$a, &$b): void
{
    $t = $a;
    $a = $b;
    $b = $t;
}

function parseInto(int $x, ?array &$result = null): bool
{
    $result = ['value' => $x];
    return $x % 5 > 0;
}

function lengthOf(string $word): int
{
    static $cache = [];
    return $cache[$word] ??= strlen($word);
}

function tally(int $x): int
{
    global $tally;
    $tally += $x;
    return $tally;
}

function apply(callable $f, int $x): int
{
    return $f($x);
}

function packUp(int $id, string $name): array
{
    $size = strlen($name);
    return compact('id', 'name', 'size');
}

function render(array $variables): int
{
    extract($variables);
    return $id + $size;
}

return [
    'closure_create_and_call' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $f = function (int $x) use ($i) {
                return $x + $i;
            };
            $sum += $f(2);
        }
        return $sum;
    },

    'closure_by_reference' => function (int $n) {
        $total = 0;
        $add = function ($x) use (&$total) {
            $total += $x;
        };
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $add($i & 7);
            $sum += $total & 3;
        }
        return $sum;
    },

    'closure_bind' => function (int $n) {
        $p = new Point(5);
        $f = function ($a) {
            return $this->x + $a;
        };
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += Closure::bind($f, $p, Point::class)($i);
        }
        return $sum;
    },

    'closure_call' => function (int $n) {
        $p = new Point(5);
        $f = function ($a) {
            return $this->x + $a;
        };
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $f->call($p, $i);
        }
        return $sum;
    },

    'first_class_builtin' => function (int $n) {
        $f = strlen(...);
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $f($words[$i & 15]);
        }
        return $sum;
    },

    'string_callable' => function (int $n) {
        $names = ['strtoupper', 'trim', 'ucfirst'];
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ord($names[$i % 3]($words[$i & 15])[0]);
        }
        return $sum;
    },

    'array_callable' => function (int $n) {
        $f = [new Point(5), 'plus'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $f($i);
        }
        return $sum;
    },

    'call_user_func' => function (int $n) {
        $callables = [[new Point(5), 'plus'], 'add3', fn ($x) => $x + 1];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += call_user_func($callables[$i % 3], $i);
        }
        return $sum;
    },

    'named_arguments' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += add3(c: $i, a: 1);
        }
        return $sum;
    },

    'call_user_func_array' => function (int $n) {
        $f = [new Point(5), 'plus'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += call_user_func_array($f, [$i]);
        }
        return $sum;
    },

    'spread_arguments' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $arguments = [$i, 1, 2];
            $sum += add3(...$arguments);
        }
        return $sum;
    },

    'spread_named_arguments' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $arguments = ['a' => $i, 'c' => 2];
            $sum += add3(...$arguments);
        }
        return $sum;
    },

    'variadic' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += total($i, 2, 3);
        }
        return $sum;
    },

    'options_array' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += configure(['size' => $i]);
        }
        return $sum;
    },

    'reference_to_elements' => function (int $n) {
        $a = range(0, 15);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            swap($a[$i & 15], $a[$i * 7 + 3 & 15]);
            $sum += $a[0];
        }
        return $sum;
    },

    'output_parameter' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            if (parseInto($i, $result)) {
                $sum += $result['value'];
            }
        }
        return $sum;
    },

    'static_memo' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += lengthOf($words[$i & 15]);
        }
        return $sum;
    },

    'global_statement' => function (int $n) {
        $GLOBALS['tally'] = 0;
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += tally($i & 3) & 15;
        }
        return $sum;
    },

    'globals_array' => function (int $n) {
        $GLOBALS['settings'] = ['step' => 3, 'hits' => 0];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $GLOBALS['settings']['hits'] += $i & 1;
            $sum += $GLOBALS['settings']['step'] + $GLOBALS['settings']['hits'];
        }
        return $sum;
    },

    'event_listeners' => function (int $n) {
        $listeners = ['save' => [fn ($e) => $e->x, fn ($e) => $e->y]];
        $listeners['load'] = [fn ($e) => $e->z, fn ($e) => 1, fn ($e) => $e->x & 3];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $event = new Point($i, 1, 2);
            foreach ($listeners[$i % 3 ? 'save' : 'load'] as $listener) {
                $sum += $listener($event);
            }
        }
        return $sum;
    },

    'callable_type_check' => function (int $n) {
        $callables = ['abs', [new Point(5), 'plus'], fn ($x) => $x + 1];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += apply($callables[$i % 3], $i);
        }
        return $sum;
    },

    'fresh_builtin_callable' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(...)(strtoupper(...)($words[$i & 15]));
        }
        return $sum;
    },

    'compact' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += packUp($i, $words[$i & 15])['size'];
        }
        return $sum;
    },

    'extract' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += render(['id' => $i, 'size' => 2, 'name' => 'x']);
        }
        return $sum;
    },

    'variable_variables' => function (int $n) {
        $a = 1;
        $b = 2;
        $names = ['a', 'b'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $name = $names[$i & 1];
            $sum += $$name;
        }
        return $sum;
    },
];
