//! What a script learns of its arguments and its environment.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::Folder;
use crate::common::{command, minivm, run};

const SHOW: &str = "echo $argc, ':', implode('|', $argv);";

#[test]
fn what_follows_the_script_is_the_scripts() {
    let folder = Folder::with("s.mphp", SHOW);
    assert_eq!(folder.run(["s.mphp"]).printed(), "1:s.mphp");
    assert_eq!(folder.run(["./s.mphp", "--help", "-r", "", "a b"]).printed(), "5:./s.mphp|--help|-r||a b");
    assert_eq!(folder.run(["s.mphp", "--", "--jit=off"]).printed(), "3:s.mphp|--|--jit=off");
    assert_eq!(folder.run(["s.mphp", "--jit-stats"]).printed(), "2:s.mphp|--jit-stats");
}

#[test]
fn one_jit_option_directly_after_the_script_is_minivms() {
    let folder = Folder::with("s.mphp", SHOW);
    let outcome = folder.run(["--jit-stats", "s.mphp", "--jit=off", "a"]);
    assert_eq!((outcome.exits_with(0), &*outcome.stderr), ("2:s.mphp|a", "The JIT is off.\n"));
    assert_eq!(folder.run(["s.mphp", "--jit", "off"]).printed(), "3:s.mphp|--jit|off");
    assert_eq!(folder.run(["s.mphp", "--jit=off", "--jit=trace"]).printed(), "2:s.mphp|--jit=trace");
    assert_eq!(folder.run(["s.mphp", "a", "--jit=off"]).printed(), "3:s.mphp|a|--jit=off");
    assert_eq!(folder.run(["--jit=trace", "s.mphp", "--jit=off"]).printed(), "2:s.mphp|--jit=off");
}

#[test]
fn code_and_standard_input_take_arguments() {
    assert_eq!(minivm(["-r", SHOW, "a", "-b"]).printed(), "3:Standard input code|a|-b");
    assert_eq!(minivm(["-r", SHOW, "--", "-a", "--", "b"]).printed(), "4:Standard input code|-a|--|b");
    assert_eq!(run(&mut command(["--", "a", "-b"]), format!("<?php {SHOW}")).printed(), "3:Standard input code|a|-b");
}

#[test]
fn paths_arguments_and_code_are_bytes() {
    let [name, argument, code] = [&b"\xff.mphp"[..], b"\xfe", b"echo '\xfd';"].map(OsStr::from_bytes);
    assert_eq!(Folder::with(name, SHOW).run([name, argument]).printed(), r"2:\xff.mphp|\xfe");
    assert_eq!(minivm([OsStr::new("-r"), code]).printed(), r"\xfd");
}

#[test]
fn server_describes_the_script() {
    let code = "foreach (['PHP_SELF', 'SCRIPT_NAME', 'SCRIPT_FILENAME', 'argc'] as $key) echo $_SERVER[$key], '|';
        echo $_SERVER['argv'] === $argv, (int) $_SERVER['REQUEST_TIME_FLOAT'] === $_SERVER['REQUEST_TIME'];";
    assert_eq!(Folder::with("s.mphp", code).run(["s.mphp", "a"]).printed(), "s.mphp|s.mphp|s.mphp|2|11");
    assert_eq!(minivm(["-r", code]).printed(), "Standard input code|Standard input code||1|11");
}

#[test]
fn the_environment_is_there_however_it_is_reached() {
    for code in [
        "echo $_SERVER['COLOR'];",
        "echo $_ENV['COLOR'];",
        "function f() { return $_ENV['COLOR']; } echo f();",
        "echo $GLOBALS['_SER' . 'VER']['COLOR'];",
        "$name = '_SER' . 'VER'; echo $$name['COLOR'];",
        "eval('echo $_E' . 'NV[\"COLOR\"];');",
    ] {
        assert_eq!(run(command(["-r", code]).env("COLOR", "teal"), "").printed(), "teal", "{code}");
    }
}

#[test]
fn a_later_script_does_not_reset_server() {
    assert_eq!(minivm(["-r", "$_SERVER = 'mine'; eval('echo $_SERVER;');"]).printed(), "mine");
}

#[test]
fn the_first_globals_are_phps() {
    let code = "echo implode(' ', array_keys($GLOBALS)), ' ', count($_GET + $_POST + $_COOKIE + $_FILES);";
    assert_eq!(minivm(["-r", code]).printed(), "argv argc _GET _POST _COOKIE _FILES _SERVER 0");
}
