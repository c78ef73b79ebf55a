//! When output goes out, and what happens when it has nowhere to go.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::{fs, thread};

use crate::Folder;
use crate::common::{MODES, command, finish, run, shell};

/// Prints fast enough for the lines to be buffered.
const RUSH: &str = r#"for ($i = 0; $i < 5000; $i++) echo $i, "\n";"#;

/// Waits for the last line of the rush, which the script never gets to flush.
fn assert_rush_arrives(mode: &str, code: &str) {
    let mut child = command([mode, "-r", code]).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    // The child is killed if the line never comes.
    let (id, ending) = (child.id(), thread::spawn(|| finish(child)));
    let count = lines.take_while(|line| line != "4999").count();
    // SAFETY: the call takes no pointers, and the id is the child's until it has been waited for.
    unsafe { libc::kill(id as libc::pid_t, libc::SIGKILL) };
    assert!(!ending.join().unwrap().timed_out && count == 4999, "{mode} {code}");
}

#[test]
fn buffered_output_arrives_while_the_script_computes() {
    for mode in MODES {
        assert_rush_arrives(mode, &format!("{RUSH} for (;;);"));
    }
    assert_rush_arrives("-n", &format!("{RUSH} password_hash('x', PASSWORD_BCRYPT, ['cost' => 31]);"));
}

#[test]
fn the_timer_starts_again_after_a_fork() {
    let first_rush = "for ($i = 0; $i < 5000; $i++) echo '.';";
    let fork = "proc_close(proc_open(['true'], [5 => ['file', '/dev/null', 'r']], $pipes));";
    assert_rush_arrives("-n", &format!("{first_rush} {fork} {RUSH} for (;;);"));
}

#[test]
fn a_builtin_that_reaches_outside_finds_all_output_there() {
    let whole = (0..5000).map(|number| format!("{number}\n")).collect::<String>();
    for look in [
        "filesize('log')",
        "strlen(file_get_contents('log'))",
        "new SplFileInfo('log')->getSize()",
        "fstat($log)['size']",
        "strlen(stream_get_contents($log))",
        "(int) shell_exec('wc -c < log')",
    ] {
        let folder = Folder::with("log", "");
        let code = format!("$log = fopen('log', 'r'); {RUSH} fwrite(STDERR, {look});");
        let outcome = run(shell(r#"exec "$0" -r "$1" > log"#, &code).current_dir(&folder.0), "");
        assert_eq!(outcome.stderr, whole.len().to_string(), "{look}");
        assert_eq!(fs::read_to_string(folder.0.path().join("log")).unwrap(), whole);
    }
}

#[test]
fn a_script_that_kills_itself_loses_nothing() {
    let outcome = run(&mut command(["-r", &format!("{RUSH} posix_kill(getmypid(), 9);")]), "");
    assert_eq!((outcome.status.signal(), outcome.stdout.lines().count()), (Some(9), 5000));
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
fn ignore_user_abort_lets_the_script_finish() {
    let code = "ignore_user_abort(true); $before = connection_aborted(); echo 'lost';
        fprintf(STDERR, '%d %d %d', $before, connection_aborted(), connection_status());";
    let outcome = run(&mut shell(r#"exec "$0" -r "$1" > /dev/full"#, code), "");
    assert_eq!((outcome.exits_with(255), &*outcome.stderr), ("", "0 1 1"));
}

#[test]
fn the_connection_status_tells_of_a_timeout() {
    let code = "set_time_limit(1); register_shutdown_function(fn() => print connection_status()); for (;;);";
    assert_eq!(run(&mut command(["-d", "display_errors=0", "-r", code]), "").exits_with(255), "2");
}

#[test]
fn code_on_the_command_line_has_no_exception_handler() {
    let outcome = run(&mut command(["-r", "set_exception_handler(fn() => print 'handled'); throw new Error;"]), "");
    assert!(outcome.exits_with(255).starts_with("\nFatal error: Uncaught Error"));
}

#[test]
fn after_output_fails_in_a_trace_only_shutdown_functions_and_destructors_run() {
    let code = "function say($text) { echo str_repeat('lost', 1 << 16); trigger_error($text); }
        class Witness { function __destruct() { say('destructor'); } } $witness = new Witness;
        register_shutdown_function(say(...), 'shutdown');
        try { for ($i = 0;; $i++) echo $i < 5000 ? '' : 'y'; } finally { say('finally'); }";
    for sink in ["> /dev/full", "| head -c 1"] {
        let line = format!(r#"{{ "$0" --jit-stats -d display_errors=stderr -r "$1"; echo status $? >&2; }} {sink}"#);
        let report = run(&mut shell(&line, code), "").stderr;
        let notices: Vec<_> =
            report.lines().filter_map(|line| line.strip_prefix("Notice: ")?.split(' ').next()).collect();
        assert_eq!(notices, ["shutdown", "destructor"], "{report}");
        assert!(report.contains("(1 loop") && report.ends_with("status 255\n"), "{report}");
    }
}
