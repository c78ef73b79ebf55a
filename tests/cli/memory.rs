//! What counts toward `memory_limit`, what is given back, and what happens when the system has no more.

use std::path::Path;

use crate::assert_contains;
use crate::common::{MODES, ROOT, minivm, run, shell};

/// Reports at the end how many megabytes of resident memory the process has gained.
const MEASURE: &str = r#"function resident() {
        return (int) explode(' ', file_get_contents('/proc/self/statm'))[1] * 4096 >> 20;
    }
    $before = resident();
    register_shutdown_function(function () use ($before) {
        ini_set('memory_limit', '-1');
        fwrite(STDERR, resident() - $before);
    });
    class Plain { public int $a = 1; }"#;

/// Runs `statement` with `$i` counting, under a limit of 8 MB. Returns the output and the growth in megabytes.
fn repeat(mode: &str, count: &str, statement: &str) -> (String, u32) {
    let code = format!("{MEASURE} for ($i = 0; $i < {count}; $i++) {{ {statement} }}");
    let outcome = minivm([mode, "-d", "memory_limit=8M", "-r", &code]);
    let growth = outcome.stderr.parse().unwrap_or_else(|_| panic!("{statement}: {outcome:#?}"));
    (outcome.stdout, growth)
}

#[test]
fn whatever_a_script_hoards_ends_it_near_the_limit() {
    for statement in [
        "$kept[] = new DateTime('2020-01-01');",
        "$kept[] = hash_init('xxh3');",
        "$kept[] = new Random\\Engine\\Mt19937(1);",
        "$kept ??= new WeakMap; $kept[$keys[] = new stdClass] = 1;",
        "$kept ??= new SplQueue; $kept[] = 1;",
        "$kept[] = $fiber = new Fiber(fn() => Fiber::suspend()); $fiber->start();",
        "$kept[] = eval('return fn() => 1;');",
        "$GLOBALS[\"v$i\"] = 1;",
        "define(\"C$i\", 1);",
        "class_alias('Plain', \"C$i\");",
        "set_error_handler('strlen');",
        "set_exception_handler('strlen');",
        "eval(\"function f$i() { class C$i { const A = [\" . str_repeat('1,', 500) . ']; } }');",
        "eval(\"/** \" . str_repeat('x', 5000) . \" */ class C$i extends ArrayObject {}\");",
        "eval('new class { function f() {} };');",
    ] {
        let (printed, growth) = repeat("-n", "PHP_INT_MAX", statement);
        assert_eq!(printed.matches("Fatal error: Allowed memory size").count(), 1, "{statement}: {printed}");
        assert!(growth < 24, "{statement} took {growth} MB");
    }
}

#[test]
fn a_million_sets_of_keys_take_bounded_memory() {
    let statement = "$row = []; $row['a' . $i % 1000] = 1; $row['b' . intdiv($i, 1000)] = 2; $object = (object) $row; $object->{\"c$i\"} = 3;";
    let (printed, growth) = repeat("-n", "1_000_000", statement);
    assert!(printed.is_empty() && growth < 12, "{printed} took {growth} MB");
}

#[test]
fn what_comes_and_goes_leaves_nothing_behind() {
    for statement in [
        "(eval(\"return fn() => $i;\"))();",
        "(eval(\"return function () { yield $i; };\"))()->current();",
        "eval('array_map(fn($x) => $x + 1, range(1, 60));');",
        "eval('Closure::bind(fn() => 1, new Plain, Plain::class)();');",
        "eval('new ReflectionParameter(fn($a = new Plain) => 1, 0)->getDefaultValue();');",
        "$GLOBALS[\"v$i\"] = 1; unset($GLOBALS[\"v$i\"], $GLOBALS[\"w$i\"], $GLOBALS[\"x$i\"], $GLOBALS[\"y$i\"]);",
        "new Fiber(function () { $own = Fiber::getCurrent(); array_map(fn() => Fiber::suspend(), [1]); })->start();",
        "$o = new stdClass; $o->own = $o; $o->file = fopen(PHP_BINARY, 'r');",
    ] {
        for mode in ["--jit=off", "--jit=trace"] {
            let (printed, growth) = repeat(mode, "20000", statement);
            assert!(printed.is_empty() && growth < 24, "{mode} {statement} took {growth} MB: {printed}");
        }
    }
}

#[test]
fn a_worker_with_jobs_of_every_kind_stays_flat() {
    let worker = Path::new(ROOT).join("benches/worker.php");
    for mode in MODES {
        let outcome = minivm([mode, "-d", "memory_limit=8M", worker.to_str().unwrap(), "10000"]);
        assert_contains(outcome.printed(), "10000 jobs, 10000 cleaned up");
    }
}

#[test]
fn little_address_space_is_enough_to_start_and_for_many_fibers() {
    assert_eq!(run(&mut shell(r#"ulimit -v 500000 && exec "$0" -r "$1""#, "echo 42;"), "").printed(), "42");
    let code = "for ($i = 0; $i < 1000; $i++) ($all[] = new Fiber(fn() => Fiber::suspend()))->start(); echo $i;";
    assert_eq!(run(&mut shell(r#"ulimit -v 2500000 && exec "$0" -r "$1""#, code), "").printed(), "1000");
}

#[test]
fn tens_of_thousands_of_fibers_can_be_suspended() {
    let code = "for ($i = 0; $i < 25000; $i++) ($all[] = new Fiber(fn() => Fiber::suspend()))->start(); echo $i;";
    assert_eq!(minivm(["-d", "memory_limit=-1", "-r", code]).printed(), "25000");
}

#[test]
fn the_system_refusing_memory_is_a_fatal_error() {
    for (code, goes_on_to_shutdown) in [
        ("for (;;) $kept = [$kept ?? 0];", true),
        ("str_repeat('x', 1 << 30);", true),
        ("for ($text = 'x';;) $text .= $text;", true),
        ("function f() { f(); } f();", true),
        ("for (;;) $kept[] = 1;", false),
    ] {
        let code = format!("echo 'kept'; register_shutdown_function(fn() => print 'shutdown'); {code}");
        let outcome = run(&mut shell(r#"ulimit -v 300000 && exec "$0" -d memory_limit=-1 -r "$1""#, &code), "");
        let printed = outcome.exits_with(255);
        assert!(printed.starts_with("kept\nFatal error: Out of memory (allocated "), "{code}: {printed}");
        assert_eq!(printed.ends_with("shutdown"), goes_on_to_shutdown, "{code}: {printed}");
    }
}
