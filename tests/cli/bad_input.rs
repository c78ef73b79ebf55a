//! Each way that a run ends badly: the message, the status, and the output before it.

use crate::common::{MODES, minivm, run, shell};
use crate::{Folder, assert_contains};

#[test]
fn a_script_that_cannot_be_read_is_named_with_the_cause() {
    for (path, cause) in [("missing.php", "No such file or directory"), (".", "Is a directory")] {
        let outcome = Folder::with("other.php", "").run([path]);
        assert_eq!(outcome.exits_with(1), "");
        assert_eq!(outcome.stderr, format!("Could not open input file: {path} ({cause})\n"));
    }
}

#[test]
fn a_syntax_error_reads_as_phps() {
    let outcome = Folder::with("a.php", "<?php echo 1;\n$a = ;").run(["a.php"]);
    let expected = "\nParse error: syntax error, unexpected token \";\" in %DIR%/a.php on line 2\n";
    assert_eq!((outcome.exits_with(255), &*outcome.stderr), (expected, ""));
}

#[test]
fn a_run_time_error_reads_as_phps() {
    assert_eq!(
        minivm(["-r", "echo 'before'; nothing();"]).exits_with(255),
        "before\nFatal error: Uncaught Error: Call to undefined function nothing() in Command line code:1\n\
         Stack trace:\n#0 {main}\n  thrown in Command line code on line 1\n"
    );
}

#[test]
fn a_warning_does_not_end_the_script() {
    let expected = "\nWarning: Undefined variable $x in Command line code on line 1\nafter";
    assert_eq!(minivm(["-r", "echo $x, 'after';"]).printed(), expected);
}

#[test]
fn exit_sets_the_status() {
    assert_eq!(minivm(["-r", "echo 'a'; exit(3);"]).exits_with(3), "a");
    assert_eq!(minivm(["-r", "exit('bye');"]).printed(), "bye");
}

#[test]
fn passing_the_memory_limit_is_fatal() {
    let code = "echo 'before'; for ($a = [];;) $a[] = [count($a)];";
    for mode in MODES {
        let outcome = minivm([mode, "-d", "memory_limit=8M", "-r", code]);
        assert_contains(outcome.exits_with(255), "before\nFatal error: Allowed memory size of 8388608 bytes exhausted");
    }
    assert_contains(minivm(["-r", "str_repeat('a', 1 << 30);"]).exits_with(255), "size of 134217728 bytes exhausted");
}

#[test]
fn garbage_is_collected_before_a_large_block_is_refused() {
    let code = "function litter() { $ring = [str_repeat('a', 5 << 20)]; $ring[] = &$ring; gc_collect_cycles(); }
        litter(); echo strlen(str_repeat('b', 5 << 20));";
    assert_eq!(minivm(["-d", "memory_limit=8M", "-r", code]).printed(), "5242880");
    minivm(["-d", "memory_limit=8M", "-d", "zend.enable_gc=0", "-r", code]).exits_with(255);
}

#[test]
fn endless_recursion_is_fatal() {
    for mode in MODES {
        let outcome = minivm([mode, "-r", "echo 'before'; function f($n) { return f($n + 1) + 1; } f(0);"]);
        assert_contains(outcome.exits_with(255), "before\nFatal error: ");
    }
}

#[test]
fn the_native_stack_holds_under_any_limit() {
    let recursion = "function f($n) { array_map('f', [$n + 1]); } echo 'before'; f(0);";
    let nesting = "eval(str_repeat('[', 100000));";
    // Unoptimized, the code that declares the options takes more than the least of these by itself.
    let least = if cfg!(debug_assertions) { "512" } else { "256" };
    for limit in [least, "4096", "8192", "$(ulimit -H -s)"] {
        let line = format!(r#"ulimit -S -s {limit} && exec "$0" -d memory_limit=-1 -r "$1""#);
        let outcome = run(&mut shell(&line, recursion), "");
        assert_contains(outcome.exits_with(255), "before\nFatal error: Uncaught Error: Maximum call stack size");
        assert_contains(run(&mut shell(&line, nesting), "").exits_with(255), "eval()'d code on line 1");
    }
}
