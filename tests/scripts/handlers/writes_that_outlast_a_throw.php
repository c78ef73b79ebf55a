<?php
// PHP looks for an exception only between oplines, so a handler that throws may leave a write half or wholly done.
set_error_handler(fn($level, $message) => throw new Exception($message));

class Box {
    public $none;
    public $false = false;
    public $digits = '5x';
    public int $typed = 1;
    static $shared;
}

const SETUP = '$false = false; $empty = []; $list = [1]; $box = new Box; $plain = new stdClass; $int = 1; $null = null;
    $digits = "5x"; $text = "abc"; Box::$shared = false;';
const WRITES = [
    '$u += 1', '$u .= "x"', '$u -= $v', '$int .= $u', '$int *= $u', '$u .= $list', '$u += $list', '$digits += 1',
    '$u++', '$u--', '$text++', '$int /= $u', '$u /= 0', '$int = $int % $u', '$int = $u', '$text[1] = $u',
    '$empty["k"] += 1', '$u["k"] += 1', '$null["k"]++', '$list[0] .= $u', '$empty[] .= $u', '$empty["x"][$u] = 1',
    '$empty["x"]["y"][1.5] = 1', '$false[] = 1', '$false["k"]["j"] = 1', '$false["k"] += 1', '$false[] .= "x"',
    '$r = &$false["k"]', 'unset($false["k"])', '$false["k"] ??= 1', '$false[$u] = 1', '$false[0]->x = 1',
    '$box->false[] = 1', 'Box::$shared[] = 1', '$plain->x += 1', '$plain->x .= "y"', '$plain->x++', '$plain->x--',
    '$plain->x["k"] += 1', '$plain->x = $u', '$plain->$u = 1', '$plain->a[$u] = 1', '$plain->a->$u = 1',
    '$box->new = 1', '$box->new += 1', '$box->new[] = 1', '$r = &$box->new', '$box->new->b = 1', 'unset($box->new->b)',
    '$box->digits += 1', '$box->none .= $u', '$box->none["k"] += 1', '$box->typed += 1.5', '${"w$int"} += 1',
];

foreach (WRITES as $write) {
    $run = eval('return function ($writes) { ' . SETUP . "
        try { if (\$writes) { $write; } } catch (Throwable \$thrown) { report(\$thrown); }
        unset(\$writes, \$thrown);
        return array_map(json_encode(...), get_defined_vars() + ['shared' => Box::\$shared]);
    };");
    echo "$write: ";
    $before = $run(false);
    foreach (array_diff_assoc($run(true), $before) as $name => $value) echo "; \$$name is $value";
    echo "\n";
}

function report(Throwable $thrown) {
    echo $thrown->getMessage(), $thrown->getPrevious() ? " after {$thrown->getPrevious()->getMessage()}" : '';
}
