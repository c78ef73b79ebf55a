//! Signals. Each test waits for the child to print, or to block, before it sends one.

use std::io::Read;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::{fs, thread};

use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGTERM, c_int, sighandler_t};

use crate::assert_contains;
use crate::common::{MODES, Outcome, command, finish};

const ENDLESS: &str = "echo '!'; for ($i = 0;; $i ^= 1);";
/// Without a report to write, and with one, for which signals are caught.
const REPORTS: [&str; 2] = ["-n", "--jit-stats"];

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

/// Waits for the first byte that the script prints.
fn started(mut child: Child) -> Child {
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn start(option: &str, code: &str) -> Child {
    started(spawn(&mut command([option, "-r", code]), SIG_DFL))
}

fn blocked(child: Child) -> Child {
    while !fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap().contains(") S ") {
        thread::yield_now();
    }
    child
}

fn send(child: &Child, signal: c_int) {
    // SAFETY: the call takes no pointers, and the id is the child's until it has been waited for.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
}

#[track_caller]
fn assert_dies_of(child: Child, signal: c_int) -> Outcome {
    send(&child, signal);
    let outcome = finish(child);
    assert_eq!((outcome.status.signal(), &*outcome.stdout), (Some(signal), ""));
    outcome
}

#[test]
fn each_signal_kills() {
    for option in MODES.into_iter().chain(REPORTS) {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            assert_dies_of(start(option, ENDLESS), signal);
        }
    }
}

#[test]
fn a_signal_stops_every_kind_of_trace_and_only_the_report_follows() {
    let witnesses = "class Witness { function __destruct() { echo 'destructor'; } } $witness = new Witness;
        register_shutdown_function(fn() => print 'shutdown'); ob_start(fn() => 'handler');";
    for endless in [
        "for ($i = 0;; $i ^= 1);",
        "function f($n) { return $n < 2 ? 1 : f($n - 1) + f($n - 2); } f(100);",
        "function g() { for (;;) yield 1; } foreach (g() as $value);",
        "for ($list = range(1, 99);;) usort($list, fn($a, $b) => $b <=> $a);",
        "for (;;) try { throw new Exception; } catch (Exception) {}",
        "new Fiber(function () { for ($i = 0;; $i ^= 1); })->start();",
    ] {
        let code = format!("{witnesses} try {{ {endless} }} finally {{ ob_end_flush(); }}");
        let mut child = spawn(&mut command(["--jit-log", "--jit-stats", "-r", &code]), SIG_DFL);
        // The log's first line says that a trace is there.
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        assert_contains(&assert_dies_of(child, SIGINT).stderr, "general forms");
    }
}

#[test]
fn one_signal_ends_a_wait() {
    for option in REPORTS {
        for wait in
            ["sleep(1000)", "fgets(STDIN)", "readfile('php://stdin')", "$f = fopen('php://stdin', 'r'); fread($f, 1)"]
        {
            let mut child = start(option, &format!("echo '!'; for (;;) {{ {wait}; }}"));
            let _still_open = child.stdin.take();
            assert_dies_of(blocked(child), SIGTERM);
        }
    }
}

#[test]
fn one_signal_ends_a_write_to_a_full_pipe() {
    for option in REPORTS {
        for write in ["echo str_repeat('a', 8 << 20)", "echo 'a'", "fwrite(STDERR, 'a')"] {
            let mut child = blocked(start(option, &format!("echo '!'; for (;;) {write};")));
            let _unread = (child.stdout.take(), child.stderr.take());
            assert_dies_of(child, SIGTERM);
        }
    }
}

#[test]
fn one_signal_ends_a_long_builtin() {
    for option in REPORTS {
        assert_dies_of(start(option, "echo '!'; password_hash('x', PASSWORD_BCRYPT, ['cost' => 31]);"), SIGHUP);
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for option in REPORTS {
        let child = started(spawn(&mut command([option, "-r", ENDLESS]), SIG_IGN));
        send(&child, SIGHUP);
        assert_dies_of(child, SIGTERM);
    }
}

#[test]
fn a_signal_kills_while_the_script_is_being_read() {
    let mut child = spawn(&mut command(["-n"]), SIG_DFL);
    let _still_open = child.stdin.take();
    assert_dies_of(blocked(child), SIGINT);
}
