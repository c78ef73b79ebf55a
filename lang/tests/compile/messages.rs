//! Compile-time errors, warnings and deprecations.

use std::fmt::Write;

use minivm_lang::error::Level;

use crate::try_compile;

/// In `messages.txt`, each script is one line, with `\n` for a line break. Below it, indented, is what `php -l` says.
#[test]
fn messages_are_those_of_php() {
    let mut actual = String::new();
    for script in include_str!("messages.txt").lines().filter(|line| !line.starts_with(' ')) {
        writeln!(actual, "{script}").unwrap();
        match try_compile(&script.replace("\\n", "\n")) {
            Err(error) => writeln!(actual, "    {error}").unwrap(),
            Ok(compiled) => {
                for said in compiled.diagnostics {
                    let message = String::from_utf8_lossy(&said.message);
                    let label = if said.level == Level::Deprecated { "Deprecated" } else { "Warning" };
                    writeln!(actual, "    {label}: {message} on line {}", said.line).unwrap();
                }
            }
        }
    }
    expect_test::expect_file!["messages.txt"].assert_eq(&actual);
}
