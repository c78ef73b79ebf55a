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

#[test]
fn what_does_not_run_yet_is_named() {
    for (source, feature) in [
        ("class A {}", "classes"),
        ("enum A {}", "enums"),
        ("$f = fn() => 1;", "closures"),
        ("$f = strlen(...);", "first-class callables"),
        ("function f() { yield; }", "generators"),
        ("try {} finally {}", "exceptions (try)"),
        ("$a->b[0] = 1;", "properties"),
        ("f($a->b);", "properties"),
        ("$a = &$b->c();", "method calls"),
        ("function f($a = new A) {}", "objects (new)"),
        ("#[Deprecated] function f() {}", "the attribute #[\\Deprecated]"),
    ] {
        let error = try_compile(source).unwrap_err();
        assert_eq!(error.to_string(), format!("Fatal error: minivm does not support {feature} yet on line 1"));
    }
}
