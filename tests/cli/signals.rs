//! Signals, and output that has nowhere to go.

use std::io::{self, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGTERM, c_int, sighandler_t};

use crate::common::{MODES, command, finish, run, shell};

const ENDLESS: &str = "echo 'kept'; for ($i = 0;; $i ^= 1);";

/// Spawns with SIGHUP handled as `hangup` says, and the others by default, whatever the test inherited.
fn spawn(command: &mut Command, hangup: sighandler_t) -> Child {
    // SAFETY: `signal` is async-signal-safe, so it may be called between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::signal(SIGINT, SIG_DFL);
            libc::signal(SIGTERM, SIG_DFL);
            libc::signal(SIGHUP, hangup);
            Ok(())
        });
    }
    command.spawn().unwrap()
}

/// Waits for a dump or a log, which comes after the handlers are in place, and then lets the script get going.
fn started(mut child: Child) -> Child {
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    pause();
    child
}

fn start(mode: &str, code: &str) -> Child {
    started(spawn(&mut command([mode, "--dump=oplines", "-r", code]), SIG_DFL))
}

fn pause() {
    thread::sleep(Duration::from_millis(100));
}

fn send(child: &Child, signal: c_int) {
    // SAFETY: the call takes no pointers, and the id is the child's until it has been waited for.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
}

#[track_caller]
fn assert_dies_of(child: Child, signal: c_int, printed: &str) {
    send(&child, signal);
    let outcome = finish(child);
    assert_eq!((outcome.status.signal(), &*outcome.stdout), (Some(signal), printed));
}

#[test]
fn a_signal_kills_after_the_output_is_flushed() {
    for mode in MODES {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            assert_dies_of(start(mode, ENDLESS), signal, "kept");
        }
    }
}

#[test]
fn a_signal_stops_every_kind_of_trace_and_nothing_more_runs() {
    let witnesses = "class Witness { function __destruct() { echo 'destructor'; } } $witness = new Witness;
        register_shutdown_function(fn() => print 'shutdown'); echo 'kept'; ob_start(fn() => 'handler');";
    for endless in [
        "for ($i = 0;; $i ^= 1);",
        "function f($n) { return $n < 2 ? 1 : f($n - 1) + f($n - 2); } f(100);",
        "function g() { for (;;) yield 1; } foreach (g() as $value);",
        "for ($list = range(1, 99);;) usort($list, fn($a, $b) => $b <=> $a);",
        "for (;;) try { throw new Exception; } catch (Exception) {}",
        "new Fiber(function () { for ($i = 0;; $i ^= 1); })->start();",
    ] {
        let code = format!("{witnesses} try {{ {endless} }} finally {{ ob_end_flush(); }}");
        // The log's first line says that a trace is there.
        assert_dies_of(started(spawn(&mut command(["--jit-log", "-r", &code]), SIG_DFL)), SIGINT, "kept");
    }
}

#[test]
fn a_signal_reaches_the_thread_that_stands_in_for_a_small_stack() {
    let mut command = shell(r#"ulimit -s 512 && exec "$0" --dump=oplines -r "$1""#, ENDLESS);
    assert_dies_of(started(spawn(&mut command, SIG_DFL)), SIGINT, "kept");
}

#[test]
fn a_signal_ends_a_sleep() {
    assert_dies_of(start("-n", "echo 'kept'; sleep(1000); echo 'too late';"), SIGINT, "kept");
}

#[test]
fn a_second_signal_kills_a_process_that_cannot_flush() {
    let (_unread, writer) = io::pipe().unwrap();
    let mut command = command(["--dump=oplines", "-r", "echo str_repeat('a', 8 << 20);"]);
    let child = started(spawn(command.stdout(writer), SIG_DFL));
    send(&child, SIGINT);
    pause();
    assert_dies_of(child, SIGTERM, "");
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let child = started(spawn(&mut command(["--dump=oplines", "-r", ENDLESS]), SIG_IGN));
    send(&child, SIGHUP);
    pause();
    assert_dies_of(child, SIGTERM, "kept");
}

#[test]
fn a_signal_kills_while_the_script_is_being_read() {
    let child = spawn(&mut command(["-n"]), SIG_DFL);
    pause();
    assert_dies_of(child, SIGINT, "");
}

#[test]
fn a_closed_pipe_ends_the_script_quietly() {
    for mode in MODES {
        let mut child = command([mode, "-r", "for (;;) echo 'y';"]).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let outcome = finish(child);
        assert_eq!((outcome.exits_with(255), &*outcome.stderr), ("", ""));
    }
}

#[test]
fn a_full_disk_is_a_failure() {
    run(&mut shell(r#"exec "$0" -r "$1" > /dev/full"#, "echo 'lost';"), "").exits_with(255);
}

#[test]
fn after_output_fails_in_a_trace_only_shutdown_functions_and_destructors_run() {
    let code = "function say($text) { echo str_repeat('lost', 1 << 16); trigger_error($text); }
        class Witness { function __destruct() { say('destructor'); } } $witness = new Witness;
        register_shutdown_function(say(...), 'shutdown');
        try { for (;;) echo 'y'; } finally { say('finally'); }";
    for sink in ["> /dev/full", "| head -c 1"] {
        let line = format!(r#"{{ "$0" --jit-stats -d display_errors=stderr -r "$1"; echo status $? >&2; }} {sink}"#);
        let report = run(&mut shell(&line, code), "").stderr;
        let notices: Vec<_> =
            report.lines().filter_map(|line| line.strip_prefix("Notice: ")?.split(' ').next()).collect();
        assert_eq!(notices, ["shutdown", "destructor"], "{report}");
        assert!(report.contains("(1 loop") && report.ends_with("status 255\n"), "{report}");
    }
}
