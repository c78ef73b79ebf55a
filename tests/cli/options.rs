//! Each option, used rightly and wrongly.

use crate::assert_contains;
use crate::common::{command, minivm, run, shell};

const HOT_LOOP: &str = "$s = 0; for ($i = 0; $i < 10000; $i++) $s += $i; echo $s;";
const JIT_IS_OFF: &str = "The JIT is off.\n";

/// What these options write to standard error, having left standard output alone.
fn report_of(options: &[&str]) -> String {
    let outcome = minivm([options, &["-r", HOT_LOOP]].concat());
    assert_eq!(outcome.exits_with(0), "49995000");
    outcome.stderr
}

#[test]
fn help_names_every_option() {
    let help = minivm(["--help"]);
    for option in "-r -l -d -n --jit --jit-hot --jit-stats --jit-log --dump --bench --version".split(' ') {
        assert_contains(help.printed(), &format!(" {option}"));
    }
}

#[test]
fn version_is_the_packages() {
    for flag in ["--version", "-v"] {
        assert!(minivm([flag]).printed().starts_with(concat!("minivm ", env!("CARGO_PKG_VERSION"), "\nPHP 8.5.")));
    }
}

#[test]
fn a_bad_option_is_named_and_nothing_runs() {
    for (option, complaint) in [
        ("--jot", "'--jot'"),
        ("--jit=fast", "[possible values: off, trace]"),
        ("--jit-hot=0", "invalid value '0' for '--jit-hot"),
        ("--jit-hot=many", "invalid value 'many' for '--jit-hot"),
        ("--dump=ir,bytes", "invalid value 'bytes' for '--dump"),
        ("--bench=0", "invalid value '0' for '--bench"),
        ("-l", "cannot be used with"),
    ] {
        let outcome = minivm([option, "-r", "echo 1;"]);
        assert_eq!(outcome.exits_with(2), "");
        assert_contains(&outcome.stderr, complaint);
    }
}

#[test]
fn the_environment_sets_the_jit_unless_an_option_does() {
    let stats = |value, options: &[&str]| {
        run(command(options).args(["--jit-stats", "-r", ""]).env("MINIVM_JIT", value), "").stderr
    };
    assert_eq!(stats("off", &[]), JIT_IS_OFF);
    assert_eq!(stats("trace", &["--jit=off"]), JIT_IS_OFF);
    assert_ne!(stats("off", &["--jit=trace"]), JIT_IS_OFF);
    assert_ne!(stats("", &[]), JIT_IS_OFF);
    assert_contains(&stats("on", &[]), "invalid value 'on' for MINIVM_JIT");
}

#[test]
fn the_last_of_a_repeated_option_wins() {
    assert_eq!(report_of(&["-n", "-n", "--jit=trace", "--jit=off", "--jit-stats"]), JIT_IS_OFF);
}

#[test]
fn oplines_are_dumped_with_their_lines() {
    let outcome = minivm(["--dump=oplines", "-r", "\n\necho 'hello';"]);
    assert_eq!(outcome.exits_with(0), "hello");
    assert_contains(&outcome.stderr, "oplines of Command line code");
    assert_contains(&outcome.stderr, "L3   Echo \"hello\"");
}

#[test]
fn the_jit_reports_only_when_it_compiles() {
    assert_contains(&report_of(&["--jit-log"]), "Command line code");
    assert_eq!(report_of(&["--jit-log", "--jit=off"]), "");
    assert_eq!(report_of(&["--jit-log", "--jit-hot=50000"]), "");
    assert_ne!(report_of(&["--jit-stats"]), report_of(&["--jit-stats", "--jit-hot=50000"]));
}

#[test]
fn the_jit_dumps_each_stage_that_is_asked_for() {
    let lines = |list: &str| report_of(&[&format!("--dump={list}")]).lines().count();
    for stage in ["trace", "ssa", "ir", "intervals", "exits", "asm"] {
        assert!(lines(stage) > 0, "{stage}");
    }
    assert!(lines("ssa,ir") > lines("ssa").max(lines("ir")));
}

#[test]
fn settings_are_read_as_in_an_ini_file() {
    for (setting, code, expected) in [
        ("precision=4", "echo 1 / 3;", "0.3333"),
        ("precision", "echo 1 / 3;", "0.3"),
        ("memory_limit=1G", "echo ini_get('memory_limit');", "1G"),
        ("memory_limit=-1", "echo ini_get('memory_limit');", "-1"),
        ("display_errors=Off", "echo $missing, '[', ini_get('display_errors'), ']';", "[]"),
        ("include_path=\"a b=c\"", "echo ini_get('include_path');", "a b=c"),
        ("error_reporting=E_ALL & ~(E_NOTICE | E_WARNING)", "echo error_reporting();", "30709"),
        ("error_reporting=E_ERROR | E_WARNING ^ 1", "echo error_reporting();", "2"),
        ("opcache.jit=tracing", "echo get_cfg_var('opcache.jit');", "tracing"),
        ("precision=14", "echo get_include_path();", ".:/usr/share/php"),
    ] {
        assert_eq!(minivm(["-d", setting, "-r", code]).printed(), expected, "{setting}");
    }
    assert_eq!(minivm(["-dprecision=2", "-d", "precision=3", "-r", "echo 1 / 3;"]).printed(), "0.333");
}

#[test]
fn a_bad_setting_is_named_and_nothing_runs() {
    for value in ["lots", "100", "", &"(".repeat(100_000)] {
        let outcome = minivm(["-d", &format!("memory_limit={value}"), "-r", "echo 1;"]);
        assert_eq!(outcome.exits_with(1), "");
        assert_contains(&outcome.stderr, &format!("invalid value '{value}' for memory_limit"));
    }
}

#[test]
fn a_name_that_only_php_has_is_reported_with_its_extension() {
    for (code, expected) in [
        ("namespace App; curl_init();", "function App\\curl_init() (minivm lacks this part of PHP's curl extension)"),
        ("new soapclient;", "Class \"soapclient\" not found (minivm lacks this part of PHP's soap extension)"),
        ("class A extends finfo {}", "Class \"finfo\" not found (minivm lacks this part of PHP's fileinfo extension)"),
        ("namespace App; CURLOPT_URL;", "\"App\\CURLOPT_URL\" (minivm lacks this part of PHP's curl extension)"),
        ("constant('DNS_A');", "Undefined constant \"DNS_A\" (minivm lacks this part of PHP's standard extension)"),
        ("dns_a;", "Undefined constant \"dns_a\" in "),
        ("own_typo();", "Call to undefined function own_typo() in "),
    ] {
        assert_contains(minivm(["-r", code]).exits_with(255), expected);
    }
}

#[test]
fn a_program_that_cannot_start_is_a_warning() {
    let code = "proc_close(proc_open(['minivm-no-such-program'], [], $pipes));";
    let expected = "Exec failed: No such file or directory in Command line code on line 1\n";
    assert_contains(minivm(["-r", code]).printed(), expected);
}

#[test]
fn streaming_a_file_takes_constant_memory() {
    let code = r#"$file = tmpfile();
        for ($i = 0; $i < 80; $i++) fwrite($file, str_repeat(str_repeat('x', 94) . ",\"y\"\n", 1000));
        for (rewind($file), $lines = 0; fgets($file) !== false;) $lines++;
        for (rewind($file), $records = 0; fgetcsv($file, escape: '');) $records++;
        echo "$lines $records";"#;
    assert_eq!(minivm(["-d", "memory_limit=2M", "-r", code]).printed(), "80000 80000");
}

#[test]
fn output_stays_in_order_with_standard_error() {
    let line = r#"exec "$0" -d display_errors=stderr -r "$1" 2>&1"#;
    assert_eq!(
        run(&mut shell(line, "echo 'a'; echo $x; echo 'b';"), "").printed(),
        "aWarning: Undefined variable $x in Command line code on line 1\nb"
    );
    let line = r#"exec "$0" --jit=off --jit-stats -r "$1" 2>&1"#;
    assert_eq!(run(&mut shell(line, "echo 'a';"), "").printed(), format!("a{JIT_IS_OFF}"));
}

#[test]
fn the_manual_page_and_the_completions_know_the_options() {
    for wanted in ["man", "bash", "zsh", "fish"] {
        let text = crate::common::minivm([format!("--generate={wanted}")]).printed().replace('\\', "");
        assert!(text.contains("jit-hot") && text.contains("explain"), "{wanted}: {text}");
    }
}
