//! Files that cannot be written, and runs that end badly.

use std::io::Read;
use std::os::unix::process::{CommandExt, ExitStatusExt};

use crate::common::{self, minivm};
use crate::explained;

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_script_runs() {
    let cases = [
        ("/no/such/folder/report.json", "cannot write the report to /no/such/folder/report.json: No such file"),
        ("report.txt", "--explain=report.txt: the name must end in .html, .json, .folded or .callgrind"),
    ];
    for (path, message) in cases {
        let outcome = minivm([&*format!("--explain={path}"), "-r", "echo 'ran';"]);
        assert!(outcome.exits_with(1).is_empty() && outcome.stderr.contains(message), "{outcome:#?}");
    }
}

#[test]
fn the_report_is_written_after_exit_and_after_errors() {
    let endings = [("exit(3);", 3), ("missing();", 255), ("str_repeat('x', 1 << 31);", 255), ("eval('{');", 255)];
    for (ending, status) in endings {
        let (outcome, report) = explained(&["-r", &format!("usleep(20000); {ending}")]);
        outcome.exits_with(status);
        assert!(report["format_version"] == 1 && report["functions"][0]["name"] == "usleep", "{report:#}");
    }
}

#[test]
fn a_script_that_does_not_compile_has_an_empty_report() {
    let (outcome, report) = explained(&["-r", "{"]);
    assert!(outcome.exits_with(255).contains("Parse error") && report["lines"] == serde_json::json!([]), "{report:#}");
}

#[test]
fn the_report_is_written_after_ctrl_c() {
    let code = "for ($i = 0; ; $i++) if ($i == 50000000) fwrite(STDERR, '!');";
    let mut command = common::command(["--explain", "-r", code]);
    let heed_ctrl_c = || {
        // SAFETY: the call takes no pointers.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: `signal` is async-signal-safe. A shell's `&` would have the child ignore the signal.
    let mut child = unsafe { command.pre_exec(heed_ctrl_c) }.spawn().unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    // SAFETY: the call takes no pointers, and the id is the child's until it has been waited for.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(libc::SIGINT));
    assert!(common::text(&output.stderr).contains("Command line code:1  for ($i = 0; ;"), "{output:?}");
}

#[test]
fn sampling_cuts_no_wait_short() {
    let code = "$start = hrtime(true);
        var_dump(sleep(1), time_nanosleep(0, 20000000), hrtime(true) - $start >= 1020000000);
        $child = proc_open(['sleep', '0.05'], [1 => ['pipe', 'w']], $pipes);
        [$read, $none] = [[$pipes[1]], null];
        var_dump(stream_select($read, $none, $none, 20), proc_close($child));";
    assert_eq!(explained(&["-r", code]).0.printed(), "int(0)\nbool(true)\nbool(true)\nint(1)\nint(0)\n");
}

#[test]
fn nor_a_wait_for_a_signal_or_for_a_database() {
    let code = "$start = hrtime(true);
        var_dump(pcntl_sigtimedwait([SIGUSR1], nanoseconds: 100000000), hrtime(true) - $start >= 100000000);
        [$one, $other] = [new SQLite3($file = tempnam('', '')), new SQLite3($file)];
        $one->exec('BEGIN EXCLUSIVE');
        $other->busyTimeout(200);
        var_dump(@$other->exec('BEGIN EXCLUSIVE'), hrtime(true) - $start >= 300000000, unlink($file));";
    assert_eq!(explained(&["-r", code]).0.printed(), "bool(false)\nbool(true)\nbool(false)\nbool(true)\nbool(true)\n");
}
