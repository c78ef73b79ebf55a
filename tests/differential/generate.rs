//! Writes terminating programs whose hot loops change their habits late.
//!
//! A program is a list of lines, each a whole statement or a fixed part of the frame, so that dropping statements
//! leaves a valid program. Variables keep to a kind (number, string, list of numbers, list of lists, object) so that few
//! programs throw; within a kind, types flip, slots become references, and arrays are shared and change layout.

pub struct Line {
    pub text: String,
    pub is_removable: bool,
}

/// In a template, `@x` stands for a random expansion of the rule `x`.
const RULES: &[(char, &[&str])] = &[
    // Variables of each kind.
    ('N', &["$a", "$a", "$b", "$b", "$c", "$d", "$e"]),
    ('S', &["$s", "$t"]),
    ('L', &["$x", "$x", "$y"]),
    ('O', &["$o", "$o", "$w"]),
    ('C', &["new Box(@n)", "new Box(@n)", "new Loud(@n)", "new Loud(@i, @O)", "new Lazy(@n)", "@O->with(@n)", "clone @O", "@O", "same(@O)"]),
    // Places that hold a number.
    ('P', &["@N", "@N", "@N", "@L[@k]", "@L[@k]", "$m[@j][@k]", "$r['p']", "$r['q']", "@O->v", "@O->v", "@O->list[@k]", "Box::$count"]),
    ('j', &["0", "1", "$i & 1"]),
    ('k', &["0", "1", "2", "$i & 3", "$i & 3", "$i % 5", "@i & 3", "(@w ? @K : 1)"]),
    ('K', &["'k'", "'2'", "7", "-1", "$i", "'k' . ($i & 1)"]),
    // Conditions that change their habits late.
    ('w', &["$i == @T", "$i > @T", "$i > @T", "$i % 37 == 5", "$i > @T && $i & 1", "$i % 3 == 0"]),
    ('T', &["70", "99", "130", "171", "222"]),
    ('i', &["$i", "$i", "@I", "(int) @n", "count(@L)", "strlen(@S)", "($i * 7 ^ 21)", "ord(@c)", "(@n <=> @n)"]),
    ('I', &["0", "1", "2", "3", "-1", "7", "255", "1000003", "-8", "4294967296", "PHP_INT_MAX", "PHP_INT_MIN"]),
    ('o', &["0.5", "-0.0", "2.0", "1e18", "NAN", "'3'", "'1.5'", "null", "true", "false", "PHP_INT_MAX - 150"]),
    ('c', &["(@S . 'z')[0]", "chr($i & 127)", "'abc'[$i % 3]", "'a'", "'7'"]),
    ('+', &["+", "+", "-", "*"]),
    ('&', &["&", "|", "^"]),
    ('<', &["<", "<=", ">", ">=", "==", "!=", "===", "!=="]),
    ('D', &["2", "3", "8", "-4", "7", "1000003", "2147483647", "-1", "(@i | 1)", "($i + 1)"]),
    ('n', &[
        "@N", "@N", "@N", "@P", "@P", "@i", "@i", "@I", "(@w ? @o : @i)",
        "(@n @+ @n)", "(@n @+ @n)", "(@i @& @i)", "(@i % @D)", "(@n / @D)", "(@i << ($i & 7))", "(@i >> $i % 70)",
        "(-@N)", "(~@i)", "(float) @n", "(@b ? @n : @n)", "(@L[@k] ?? @n)", "(@N ?: @n)", "abs(@i)", "min(@i, @i)",
        "max(@n, @n)", "intdiv(@i, 3)", "sqrt(@i & 1023)", "@P++", "--@P", "(@P = @n)", "(@P @+= @n)", "array_sum(@L)",
        "add(@n, @n)", "add(@n)", "bump(@P)", "pick(@l, @i)", "sum(@l)", "depth($i & 3, @n)", "ticket()", "poke(@n)",
        "@O->get()", "@O->plus(@n)", "(@C)->v", "(@O->next?->v ?? 0)", "Box::twice(@n)", "@O::SIZE", "$f(@n)", "(fn($p) => $p + @N)(@n)",
        "risky(@n, @w)", "keep(@C, @C)", "array_sum(array_map($f, @l))", "@O->whole",
        "typed(@i, @i)", "rest(@n, @n, @n)", "add(q: @n, p: @n)", "slot(@L, @k)", "match (@i & 3) { 0 => @n, 1, 2 => @n, default => @n }",
    ]),
    ('b', &[
        "@w", "@n @< @n", "@n @< @n", "@i @< @i", "@s @< @s", "@c @< @c", "isset(@L[@k])", "empty(@P)", "is_int(@n)",
        "@N", "!@N", "isset(@N)", "(@b && @b)", "(@b || @b)", "@L", "@L === @L", "$i & 1", "@S !== ''", "@N === null",
        "@O instanceof Loud", "@O === @O", "isset(@O->next)", "@C",
    ]),
    ('s', &["@S", "@S", "@c", "'lit'", "(@s . @s)", "(@s . @i)", "\"{@S}-{@N}.\"", "substr(@S, 1, 4)", "(string) @i", "same(@s)"]),
    ('l', &["@L", "@L", "[@n, @n, @n, @n]", "[1, 2, 3, 4]", "[0.5, 1.5, 2.5, 3.5]", "$m[@j]", "same(@L)", "range(0, 4)", "['k' => @n, 0 => @n]"]),
    // Statements.
    ('!', &[
        "@P = @n;", "@P = @n;", "@N = @n;", "@N = @i;", "@P @+= @n;", "@N = (int) @N @& @i;", "@P++;", "@P--;", "@P ??= @n;",
        "@S = @s;", "@S .= @s;", "@S .= @n;", "$r['s'] .= @c;", "@S = $r['s'];", "$r['s'] = @S;", "@S[1] = @c;",
        "@L = @l;", "@L[] = @n;", "@L[@k] = @n;", "$m[@j] = @l;", "$m[@j][] = @n;", "$copy = $m;", "$copy = $r;", "unset(@L[@k]);",
        "[@P, @P] = [@n, @n];", "[@N, @N] = @l;", "swap(@P, @P);", "swap(@S, @S);", "swap(@L, @L);", "push(@L, @n);", "array_pop(@L);", "array_push(@L, @n);", "@N = end(@L);", "$r['s'][0] = @c;",
        "if (@b) { @! }", "if (@b) { @! } else { @! }", "if (@w) { @! }", "if (@w) { @? }", "if (@w) { @? }", "@?", "if (@w) continue;",
        "foreach (@l as $v) { @N = $v; @! }", "foreach (@l as $k => @N) { @S = \"$k\"; }", "foreach (@L as &$u) { $u @+= @i; } unset($u);",
        "foreach ($m as $row) { @N = $row[0] ?? 0; $m[0][0] = @n; }", "for ($j = 0; $j < ($i & 3); $j++) { @P @+= $j; @N = @n; }",
        "switch (@i & 7) { case 0: @N++; case 1: @N = @n; break; case 5: @S = @s; break; default: @P = @n; }",
        "@O = @C;", "@O = @C;", "@C;", "$o->next = new Loud(@i);", "@O->whole = @i;", "@O->whole += 1;", "@O->text .= @c; @O->text = @s;",
        "@O->list = @l;", "@L = @O->list;", "$f = fn($p) => $p @+ @N;", "$f = function ($p) use (&@N) { static $n = 0; return $p + $n++; };",
        "try { @! @N = risky(@n, @w); } catch (Exception $caught) { @! } finally { @N++; }",
        "foreach (steps($i & 3, @C) as @N) { if (@b) break; @P = @n; }",
        "note(@n);", "note(@s);", "note(@l);", "note(@b);",
    ]),
    // Statements that change a habit.
    ('?', &[
        "@N = &@P;", "@L[@k] = &@N;", "$r['p'] = &@N;", "unset(@N);", "@N = @o;", "@P = @o;", "$s = &$t;", "$x = &$y;", "$m[@j] = &@L;",
        "unset($y); $y = [1, 2, 3];", "unset($t); $t = 'new';", "@L['k'] = @n;", "@N = &slot(@L, @k);", "note($copy);", "array_shift(@L);",
        "@N = &@O->whole;", "@O->v = &@N;", "unset(@O->v);", "$f = abs(...);", "$f = @O->plus(...);",
    ]),
];

const PRELUDE: &str = r#"<?php
function note($v) { static $crc = 0; return $crc = crc32($crc . var_export($v, true)); }
function warned($level, $message, $file, $line) { note("$message $line"); $GLOBALS['e'] = $line; }
set_error_handler('warned');
gc_disable();
function add($p, $q = 2) { return $p + $q; }
function same($p) { $q = $p; return $q; }
function bump(&$p) { return ++$p; }
function swap(&$p, &$q) { $old = $p; $p = $q; $q = $old; }
function push(&$list, $p) { $list[] = $p; }
function pick($list, $at) { $list[0] = $at; return $list[$at & 3] ?? 0; }
function sum($list) { $total = 0; foreach ($list as $item) $total += $item; return $total; }
function depth($n, $p) { return $n ? depth($n - 1, $p) + 1 : $p; }
function ticket() { static $n = 0; return $n++ % 50 ? $n : $n / 4; }
function poke($p) { global $d; $d = $p; return $GLOBALS['c'] ?? 0; }
function typed(int $p, float $q): float { return $p > 9 ? $p : $q; }
function rest($p, ...$more) { return $p + count($more) + func_num_args(); }
class Box {
    const SIZE = 1; static $count = 0; public int $whole = 0; public string $text = ''; public array $list = [1, 2, 3, 4, 5];
    function __construct(public $v, public ?Box $next = null) { self::$count++; if ($next) $next->next = null; }
    function get() { return $this->v; }
    function plus($p) { return $this->get() + $p; }
    function with($p): static { return new static($p); }
    static function twice($p) { return $p * static::SIZE; }
}
class Loud extends Box { const SIZE = 2; function __destruct() { note(['free', spl_object_id($this)]); $GLOBALS['b'] = $this->whole; } }
class Lazy extends Box { function get() { return 7; } function __get($name) { note($name); return 3; } }
function keep(Box $p, Box $q) { $both = [$q, $p]; return count($both); }
function risky($p, $fails) { $guard = new Loud(0); if ($fails) throw new Exception('late'); return $p; }
function steps($n, $held) { try { while ($n--) yield $n; } finally { note('done'); } }
function &slot(&$list, $key) { return $list[$key]; }"#;

const SETUP: &str = "$a = 1; $b = 2; $c = 0.5; $d = 4; $e = 5; $s = 'ab'; $t = 'c'; $x = [1, 2, 3, 4, 5]; $y = [0.5, 1.5, 2.5, 3.5];
$m = [[1, 2, 3, 4], [5, 6, 7, 8]]; $r = ['p' => 1, 'q' => 2, 's' => 'r']; $copy = [];
$o = new Box(1); $w = new Box(2); $f = fn($p) => $p;";

const BOUNDS: &str = "if (strlen($s) + strlen($t) + strlen($r['s']) > 90) { note([$s, $t, $r]); $s = $t = $r['s'] = 'cut'; }
if (count($x) + count($y) + count($m[0]) + count($m[1]) > 40) { note([$x, $y, $m]); $x = $y = $m[0] = $m[1] = [4, 3, 2, 1]; }
if (count($o->list) + count($w->list) + strlen($o->text . $w->text) > 90) { $o->list = $w->list = [1]; $o->text = $w->text = ''; }";

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    /// Deeper down, shorter templates are likelier, so that expansion ends.
    fn expand(&mut self, template: &str, depth: usize) -> String {
        let mut parts = template.split('@');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let (_, options) = RULES.iter().find(|(name, _)| part.starts_with(*name)).expect("the rule exists");
            let drawn: Vec<_> = (0..depth.max(2) - 1).map(|_| options[self.below(options.len())]).collect();
            text += &self.expand(drawn.into_iter().min_by_key(|option| option.matches('@').count()).unwrap(), depth + 1);
            text += &part[1..];
        }
        text
    }
}

pub fn program(seed: u64) -> Vec<Line> {
    let mut random = Random(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let fixed = |text: &str| Line { text: text.into(), is_removable: false };
    let mut lines = vec![fixed(PRELUDE)];
    for number in 0..4 {
        let in_function = random.below(4) != 0;
        lines.push(fixed(&if in_function { format!("function run{number}($turns) {{") } else { "$turns = 300; {".into() }));
        lines.push(fixed(SETUP));
        let mut add = |lines: &mut Vec<Line>, template: &str, most: usize| {
            for _ in 0..random.below(most + 1) {
                lines.push(Line { text: random.expand(template, 0), is_removable: true });
            }
        };
        lines.push(fixed("$i = 0;"));
        add(&mut lines, "@?", 1);
        lines.push(fixed(&format!("for ($i = 0; $i < $turns; $i++) try {{\n{BOUNDS}")));
        add(&mut lines, "@!", 6);
        add(&mut lines, "@!", 3);
        lines.push(fixed("} catch (Error $error) { note($error->getMessage()); }"));
        add(&mut lines, "note([@N, @S, @L]);", 3);
        add(&mut lines, "note([$a, $b, $c, $d, $e, $s, $t, $x, $y, $m, $r, $copy]);", 2);
        lines.push(fixed("echo note(0), \"\\n\"; }"));
        if in_function {
            lines.push(fixed(&format!("run{number}(300); run{number}(180);")));
        }
    }
    lines
}
