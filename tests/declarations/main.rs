//! The errors of classes that do not fit their parents, interfaces or traits. Each ends its script.

#[path = "../common/mod.rs"]
mod common;

use std::fmt::Write;

/// In `messages.txt`, each script is one line, with `\n` for a line break. Below it, indented, is what PHP prints.
#[test]
fn messages_are_those_of_php() {
    let mut actual = String::new();
    for script in include_str!("messages.txt").lines().filter(|line| !line.starts_with(' ')) {
        writeln!(actual, "{script}").unwrap();
        let outcome = common::minivm(["-d", "fatal_error_backtraces=0", "-r", &script.replace("\\n", "\n")]);
        for line in outcome.stdout.lines().filter(|line| !line.is_empty()) {
            writeln!(actual, "    {}", line.replace("Command line code", "code")).unwrap();
        }
    }
    expect_test::expect_file!["messages.txt"].assert_eq(&actual);
}
