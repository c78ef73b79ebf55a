//! What lets minivm stand in for `php`: its settings files, its options and its name.

use std::os::unix::process::CommandExt;

use crate::common::{command, minivm, run};
use crate::{Folder, assert_contains};

const PRECISION: &str = "echo ini_get('precision');";

impl Folder {
    fn run_with(&self, variables: &[(&str, &str)], arguments: &[&str]) -> String {
        run(command(arguments).current_dir(&self.0).envs(variables.iter().copied()), "").printed().into()
    }
}

#[test]
fn only_settings_files_that_are_named_are_read() {
    let folder = Folder::with("php.ini", "precision=3").and("own.conf", "precision=4").and("z.ini", "precision=5");
    assert_eq!(folder.run_with(&[], &["-r", PRECISION]), "14");
    assert_eq!(folder.run_with(&[("PHPRC", ".")], &["-r", PRECISION]), "3");
    assert_eq!(folder.run_with(&[("PHPRC", ".")], &["-c", "own.conf", "-r", PRECISION]), "4");
    assert_eq!(folder.run_with(&[("PHP_INI_SCAN_DIR", ".")], &["-c", "own.conf", "-r", PRECISION]), "5");
    assert_eq!(folder.run_with(&[("PHPRC", ".")], &["-d", "precision=6", "-r", PRECISION]), "6");
    assert_eq!(folder.run_with(&[("PHPRC", "."), ("PHP_INI_SCAN_DIR", ".")], &["-n", "-r", PRECISION]), "14");
}

#[test]
fn a_settings_file_may_be_saved_in_any_usual_way() {
    for text in [
        "\u{feff}precision = 3\r\n",
        "\r\n[PHP]\r\n; note\r\nprecision=\"3\"",
        "extension=dom\nopcache.jit=on\nprecision=3",
    ] {
        assert_eq!(Folder::with("php.ini", text).run(["-c", ".", "-r", PRECISION]).printed(), "3", "{text}");
    }
    let outcome = Folder::with("php.ini", b"\xff\xfep\0=\x001\0").run(["-c", ".", "-r", PRECISION]);
    assert_eq!(outcome.exits_with(1), "");
    assert_contains(&outcome.stderr, "save it as UTF-8");
}

#[test]
fn a_missing_extension_gets_a_warning() {
    assert_contains(minivm(["-d", "extension=redis", "-r", ""]).printed(), "Unable to load dynamic library 'redis'");
}

#[test]
fn a_deprecated_setting_is_reported_at_the_start_and_when_set() {
    let notice = "Directive 'report_memleaks' is deprecated";
    let at_start = format!("PHP Startup: {notice} in Unknown on line 0\n");
    assert_eq!(minivm(["-d", "report_memleaks=0", "-r", ""]).printed(), format!("\nDeprecated: {at_start}"));
    assert_eq!(minivm(["-d", "report_memleaks=1", "-d", "assert.active=On", "-r", ""]).printed(), "");
    assert_contains(minivm(["-r", "ini_set('report_memleaks', 0);"]).printed(), &format!("ini_set(): {notice}"));

    let hidden = minivm(["-d", "report_memleaks=0", "-d", "display_startup_errors=0", "-r", ""]);
    assert_eq!((&*hidden.stdout, hidden.stderr), ("", format!("PHP Deprecated:  {at_start}")));
}

#[test]
fn restrictions_are_enforced_or_refused() {
    let outside = Folder::with("secret", "<a>secret</a>");
    let secret = outside.0.path().join("secret");
    for code in [
        "file_get_contents($argv[1])",
        "include $argv[1]",
        "simplexml_load_file($argv[1])",
        "gzopen($argv[1], 'r')",
        "(new ZipArchive)->open($argv[1])",
        "file_exists($argv[1])",
        "ini_set('open_basedir', '/')",
    ] {
        let code = format!("var_dump(@({code}));");
        let printed =
            Folder::with("own", "").run_with(&[], &["-d", "open_basedir=.", "-r", &code, secret.to_str().unwrap()]);
        assert_eq!(printed, "bool(false)\n", "{code}");
    }
    assert_contains(
        minivm(["-d", "disable_functions=exec", "-r", "exec('true');"]).exits_with(255),
        "undefined function exec()",
    );
    assert_contains(&minivm(["-d", "disable_functions=strlen", "-r", ""]).stderr, "cannot be disabled");
}

#[test]
fn under_the_name_php_it_takes_nothing_after_the_script() {
    let folder = Folder::with("a.php", "<?php echo $argc;");
    let as_php =
        |arguments: &[&str]| run(command(arguments).arg0("php").current_dir(&folder.0), "").printed().to_owned();
    assert_eq!(as_php(&["a.php", "--jit=off"]), "2");
    assert_eq!(folder.run(["a.php", "--jit=off"]).printed(), "1");
    assert_eq!(folder.run(["a.php", "--jit=of"]).printed(), "2");
    assert!(as_php(&["-v"]).starts_with("PHP 8.5."));
}

#[test]
fn inquiries_run_nothing() {
    let folder = Folder::with("a.php", "<?php /* note */ echo   1;");
    for (arguments, part) in [
        (&["-m"][..], "\nSimpleXML\n"),
        (&["-i"], "memory_limit => 128M => 128M"),
        (&["--ini"], "Loaded Configuration File:"),
        (&["--ri", "Phar"], "phar.readonly"),
        (&["--rf", "strlen"], "Parameter #0 [ <required> string $string ]"),
        (&["--rc", "Countable"], "abstract public method count"),
        (&["-w", "a.php"], "<?php  echo 1;"),
        (&["-s", "a.php"], "<span style=\"color: #FF8000\">/* note */"),
    ] {
        assert_contains(folder.run(arguments).printed(), part);
    }
}

#[test]
fn code_runs_for_each_line_of_input() {
    let arguments = ["-B", "$sum = 0;", "-R", "$sum += $argi * $argn;", "-E", "echo $sum;"];
    assert_eq!(run(&mut command(arguments), "10\n20\n").printed(), "50");
}

#[test]
fn a_script_can_start_itself_again() {
    let code = "<?php echo $argc; $argc < 3 && passthru(implode(' ', array_map('escapeshellarg', [PHP_BINARY, ...$argv, 'x'])));";
    assert_eq!(Folder::with("a.php", code).run(["a.php"]).printed(), "123");
}
