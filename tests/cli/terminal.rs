//! What changes on a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::process::Child;
use std::ptr;

use crate::common::{command, finish, text};
use crate::{Folder, assert_contains};

/// `minivm` on a pseudo-terminal.
struct Terminal {
    screen: File,
    child: Child,
}

impl Terminal {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let (mut screen, mut device) = (0, 0);
        // SAFETY: on success, `openpty` gives two new descriptors, which the files then own.
        let (screen, device) = unsafe {
            assert_eq!(libc::openpty(&mut screen, &mut device, ptr::null_mut(), ptr::null(), ptr::null()), 0);
            (File::from_raw_fd(screen), File::from_raw_fd(device))
        };
        let mut command = command(arguments);
        command.current_dir(&folder.0).env("NO_COLOR", "1").env("TERM", "xterm").env("XDG_STATE_HOME", folder.0.path());
        command.stdin(device.try_clone().unwrap()).stdout(device.try_clone().unwrap()).stderr(device);
        Self { screen, child: command.spawn().unwrap() }
    }

    /// Reads until `end` appears, the terminal closes, or it is silent for long.
    fn read_until(&mut self, end: &str) -> String {
        let (mut shown, mut chunk) = (Vec::new(), [0; 4096]);
        let mut waiting = libc::pollfd { fd: self.screen.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: the call is given one live `pollfd`.
        while !text(&shown).contains(end) && unsafe { libc::poll(&mut waiting, 1, 30_000) } == 1 {
            let Ok(length @ 1..) = self.screen.read(&mut chunk) else { break };
            shown.extend(&chunk[..length]);
        }
        text(&shown).replace("\r\n", "\n")
    }

    /// Types at the prompt, and checks that `answer` appears. Returns once the next prompt has.
    #[track_caller]
    fn enter(&mut self, keys: &str, answer: &str) {
        self.screen.write_all(format!("{keys}\r").as_bytes()).unwrap();
        let shown = self.read_until(answer);
        assert_contains(&shown, answer);
        if !shown.rsplit('\n').next().is_some_and(|last| last.contains("> ")) {
            self.read_until("> ");
        }
    }
}

/// What the terminal shows for a file with a compile error, up to PHP's message.
fn snippet(options: &[&str], source: impl AsRef<[u8]>) -> String {
    let folder = Folder::with("a.mphp", source);
    let mut terminal = Terminal::start(&folder, &[options, &["a.mphp"]].concat());
    let shown = terminal.read_until(" on line ");
    assert_contains(&shown, " error: ");
    // The terminal stays open until the child has finished writing.
    finish(terminal.child).exits_with(255);
    shown
}

/// The quoted line up to the caret's column, and from it.
fn split_at_caret(shown: &str) -> (String, String) {
    let lines: Vec<_> = shown.lines().collect();
    let at = lines.iter().position(|line| line.ends_with('^')).unwrap_or_else(|| panic!("no caret in:\n{shown}"));
    let (quoted, column) = (lines[at - 1].chars(), lines[at].chars().count() - 1);
    (quoted.clone().take(column).collect(), quoted.skip(column).collect())
}

#[test]
fn output_appears_at_once() {
    let folder = Folder::with("a.mphp", "echo 'no newline'; for (;;);");
    let mut terminal = Terminal::start(&folder, &["a.mphp"]);
    let shown = terminal.read_until("no newline");
    terminal.child.kill().unwrap();
    finish(terminal.child);
    assert_eq!(shown, "no newline");
}

#[test]
fn a_compile_error_shows_its_line_with_a_caret() {
    for options in [&[][..], &["-l"]] {
        let shown = snippet(options, "echo 1;\n$a = * 2;\necho 3;\n");
        assert_eq!(split_at_caret(&shown), ("2 | $a = ".into(), "* 2;".into()));
        assert_contains(&shown, "a.mphp:2:6");
    }
    assert_eq!(split_at_caret(&snippet(&[], "\n\nbreak;")).1, "break;");
}

#[test]
fn the_caret_survives_any_encoding_and_line_ending() {
    for (source, before) in [
        (&b"1;\r\n2;\r\n$a = * 2;\r\n"[..], "3 | $a = "),
        (b"1;\r2;\r$a = * 2;\r", "3 | $a = "),
        (b"\xef\xbb\xbf$a = * 2;", "1 | $a = "),
        (b"$\xc3\xa9 = '\xff' . * 2;", "1 | $\u{e9} = '\u{fffd}' . "),
        (b"\t$a = * 2;", "1 |     $a = "),
    ] {
        assert_eq!(split_at_caret(&snippet(&[], source)), (before.into(), "* 2;".into()));
    }
}

#[test]
fn an_error_at_the_end_points_past_the_last_line() {
    for source in ["echo 1", "echo 1\n", "echo 1\r\n"] {
        assert_eq!(split_at_caret(&snippet(&[], source)), ("1 | echo 1".into(), "".into()));
    }
}

#[test]
fn a_long_line_is_cut_around_the_caret() {
    let filler = "$é = 1; ".repeat(100_000);
    let shown = snippet(&[], format!("{filler}$a = * 2; {filler}"));
    let (before, after) = split_at_caret(&shown);
    assert!(before.ends_with("$a = ") && after.starts_with("* 2;") && shown.len() < 1000, "{shown}");
    assert_contains(&shown, "a.mphp:1:800006");
}

#[test]
fn bench_shows_progress() {
    let folder = Folder::with("a.mphp", "");
    let mut terminal = Terminal::start(&folder, &["--bench=2", "a.mphp"]);
    assert_contains(&terminal.read_until("the same"), "round 2 of 2: --jit=trace");
    finish(terminal.child).exits_with(0);
}

fn prompt(folder: &Folder) -> Terminal {
    let mut terminal = Terminal::start(folder, &[]);
    terminal.read_until("php> ");
    terminal
}

#[test]
fn the_prompt_shows_values_continues_statements_and_outlives_errors() {
    let folder = Folder::with("a.mphp", "namespace Far; class Away {}");
    let mut terminal = prompt(&folder);
    for (keys, answer) in [
        ("$a = 6 * 7", "int(42)"),
        ("function twice($n) {", "...> "),
        ("return 2 * $n; } echo twice($a);", "84"),
        ("missing()", "Call to undefined function missing()"),
        ("1 1", "Parse error"),
        ("function twice() {}", "Cannot redeclare function twice()"),
        ("str_repeat('x', 1 << 30)", "Allowed memory size"),
        ("require 'a.mphp'", "int(1)"),
        ("use Far\\Away as Near; // for later", "\n"),
        ("new Near", "object(Far\\Away)"),
        ("twice($a) + 1", "int(85)"),
    ] {
        terminal.enter(keys, answer);
    }
    terminal.screen.write_all(b"exit(3)\r").unwrap();
    finish(terminal.child).exits_with(3);
}

#[test]
fn ctrl_c_stops_a_statement_and_not_the_prompt() {
    let mut terminal = prompt(&Folder::with("a.mphp", ""));
    terminal.screen.write_all(b"for ($i = 0; ; $i++) if ($i == 5000) echo strrev('gnipool');\r").unwrap();
    terminal.read_until("looping");
    // SAFETY: the call takes no pointers, and the id is the child's until it has been waited for.
    unsafe { libc::kill(terminal.child.id() as i32, libc::SIGINT) };
    terminal.read_until("php> ");
    terminal.enter("$i >= 5000", "bool(true)");
    terminal.screen.write_all(b"\x04").unwrap();
    finish(terminal.child).exits_with(0);
}

#[test]
fn the_prompt_keeps_lines_that_are_pasted_together() {
    let mut terminal = prompt(&Folder::with("a.mphp", ""));
    terminal.screen.write_all(b"$a = 20;\r$a += 1;\rexit($a * 2);\r").unwrap();
    finish(terminal.child).exits_with(42);
}

#[test]
fn the_prompt_outlives_a_byte_that_is_not_utf8_and_input_that_does_not_block() {
    let mut terminal = prompt(&Folder::with("a.mphp", ""));
    terminal.screen.write_all(b"\xff").unwrap();
    let shown = terminal.read_until("dropped");
    assert_contains(&shown, "not UTF-8");
    if !shown.rsplit('\n').next().is_some_and(|last| last.contains("> ")) {
        terminal.read_until("> ");
    }
    terminal.enter("stream_set_blocking(STDIN, false)", "bool(true)");
    terminal.enter("stream_get_meta_data(STDIN)['blocked']", "bool(false)");
    terminal.screen.write_all(b"\x04").unwrap();
    finish(terminal.child).exits_with(0);
}

#[test]
fn history_lasts_from_one_prompt_to_the_next() {
    let folder = Folder::with("a.mphp", "");
    for keys in ["111 * 3", "\x1b[A"] {
        let mut terminal = prompt(&folder);
        terminal.enter(keys, "int(333)");
        terminal.screen.write_all(b"\x04").unwrap();
        finish(terminal.child).exits_with(0);
    }
}
