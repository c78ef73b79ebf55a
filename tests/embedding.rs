//! The root crate's API.

use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

use minivm::{Error, Key, Options, Value, Vm};

fn new_vm() -> Vm {
    Vm::new(Options::new()).unwrap()
}

fn failure(vm: &mut Vm, code: &str) -> String {
    vm.run(code).unwrap_err().to_string()
}

#[test]
fn values_come_back_as_they_went_in() {
    let list =
        [Value::Null, true.into(), 1.5.into(), i64::MIN.into(), Value::String(vec![0xff, 0])].into_iter().collect();
    let record = Value::Array(vec![("list".into(), list), (Key::Int(-3), "".into())]);
    let mut vm = new_vm();
    assert_eq!(vm.run("function same($value) { return $value; }").unwrap(), Value::Null);
    assert_eq!(vm.call("SAME", [record.clone()]).unwrap(), record);
    let numbered = vm.call("same", [Value::Array(vec![("7".into(), Value::Null)])]);
    assert_eq!(numbered.unwrap(), Value::Array(vec![(Key::Int(7), Value::Null)]));
}

#[test]
fn each_error_is_a_value_and_the_vm_goes_on() {
    let mut vm = Vm::new(Options::new().memory_limit(8 << 20)).unwrap();
    vm.run("$kept = 1; class Loud { function __destruct() { echo 'gone'; } }").unwrap();
    let cases = [
        ("\nthrow new LogicException('no');", "uncaught LogicException: no in Embedded code on line 2"),
        ("f(", "uncaught ParseError: Unclosed '(' in Embedded code on line 1"),
        ("array_map(fn() => exit(4), [1]);", "the script exited with status 4"),
        ("class Loud {}", "fatal error: Cannot redeclare class Loud"),
        ("function deep() { deep(); } deep();", "fatal error: Allowed memory size of 8388608 bytes exhausted"),
        ("function wide() { for (;;) $all[] = [$all ?? 0, 1][1] . 'x'; } wide();", "fatal error: Allowed memory size"),
        ("function back() { array_map('back', [1]); } back();", ""),
        ("return new stdClass;", "an object of class stdClass cannot leave the VM"),
        ("$ring = [&$ring]; return $ring;", "an array is more than 512 deep, or holds itself"),
        ("return array_fill(0, 2000, str_repeat('x', 1 << 20));", "a value would take over 1 GiB"),
    ];
    for (code, message) in cases {
        let failure = failure(&mut vm, code);
        assert!(failure.starts_with(message), "{code}: {failure}");
        assert_eq!(vm.run("new Loud; return $kept;").unwrap(), 1.into(), "after {code}");
        assert_eq!(vm.take_output(), b"gone", "after {code}");
    }
    assert!(matches!(vm.call("missing", []), Err(Error::Thrown { .. })));
}

#[test]
fn the_time_limit_stops_a_trace_and_holds_for_each_call() {
    let mut vm = Vm::new(Options::new().time_limit(Duration::from_millis(300))).unwrap();
    for code in ["for ($i = 0; ; $i ^= 1);", "try { while (true); } finally { while (true); }"] {
        assert!(matches!(vm.run(code), Err(Error::TimedOut)));
    }
    assert_eq!(vm.run("return $i < 2;").unwrap(), true.into());
}

#[test]
fn a_rust_function_keeps_state_throws_and_may_panic() {
    let (mut vm, mut calls) = (new_vm(), 0);
    let count = move |_: &[Value]| {
        calls += 1;
        Ok(Value::Int(calls))
    };
    vm.define_function("App\\Count", count).unwrap();
    vm.define_function("refuse", |_| Err("never".into())).unwrap();
    vm.define_function("crash", |_| panic!("on purpose")).unwrap();
    assert_eq!(vm.run("for ($i = 0; $i < 500; $i++) $n = App\\count(); return $n;").unwrap(), 500.into());
    assert_eq!(
        vm.run("try { refuse(); } catch (RuntimeException $e) { return $e->getMessage(); }").unwrap(),
        "never".into()
    );
    assert!(failure(&mut vm, "refuse(new stdClass);").contains("TypeError: refuse(): an object of class stdClass"));
    assert!(failure(&mut vm, "crash();").starts_with("fatal error: crash() panicked"));
    assert!(matches!(vm.define_function("STRLEN", |_| Ok(Value::Null)), Err(Error::Invalid(_))));
}

#[test]
fn a_file_follows_the_rules_of_its_name() {
    let (folder, mut vm) = (tempfile::tempdir().unwrap(), new_vm());
    for (name, text) in [("a.php", "text <?php return basename(__FILE__);"), ("b.mphp", "return basename(__FILE__);")] {
        fs::write(folder.path().join(name), text).unwrap();
        assert_eq!(vm.run_file(folder.path().join(name)).unwrap(), name.into());
    }
    assert_eq!(vm.take_output(), b"text ");
    assert!(matches!(vm.run_file(folder.path().join("c.php")), Err(Error::Read { .. })));
}

#[test]
fn options_are_checked_and_obeyed() {
    for options in [Options::new().setting("precison", "3"), Options::new().memory_limit(1)] {
        assert!(matches!(Vm::new(options), Err(Error::Invalid(_))));
    }
    let (reader, writer) = io::pipe().unwrap();
    let mut vm = Vm::new(Options::new().jit(false).setting("precision", "3").output(writer)).unwrap();
    vm.run("echo M_PI; ob_start(); echo '!';").unwrap();
    assert!(matches!(vm.finish(), (captured, Ok(())) if captured.is_empty()));
    assert_eq!(io::read_to_string(reader).unwrap(), "3.14!");
}

#[test]
fn vms_do_not_meet() {
    const WORK: &str = "class Own {} ini_set('precision', $digits = digits()); mt_srand(1); putenv(\"DIGITS=$digits\");
        meet();
        for ($i = $sum = 0; $i < 100000; $i++) $sum += mt_rand(0, 1);
        return implode(' ', [spl_object_id(new Own), M_PI, getenv('DIGITS'), $sum]);";
    let ((to_first, first), (to_second, second)) = (mpsc::channel(), mpsc::channel());
    let threads = [(3, to_second, first), (5, to_first, second)].map(|(digits, other, own)| {
        let mut vm = new_vm();
        vm.define_function("digits", move |_| Ok(Value::Int(digits))).unwrap();
        let meet = move |_: &[Value]| Ok(other.send(()).ok().and(own.recv().ok()).is_some().into());
        vm.define_function("meet", meet).unwrap();
        thread::spawn(move || vm.run(WORK).unwrap())
    });
    let sum = new_vm().run("mt_srand(1); for ($i = $sum = 0; $i < 100000; $i++) $sum += mt_rand(0, 1); return $sum;");
    let Ok(Value::Int(sum)) = sum else { panic!("{sum:?}") };
    let expected = [format!("1 3.14 3 {sum}"), format!("1 3.1416 5 {sum}")].map(Value::from);
    assert_eq!(threads.map(|thread| thread.join().unwrap()), expected);
}

#[test]
fn standard_streams_are_not_the_hosts() {
    let mut vm = new_vm();
    let code =
        "echo 1; fwrite(STDOUT, '2'); file_put_contents('php://fd/1', '3'); file_put_contents('/dev/stdout', '4');
        stream_set_blocking(STDOUT, false);
        $input = [fgets(STDIN), file_get_contents('php://stdin'), shell_exec('cat'), @fopen('php://fd/3', 'r')];
        array_map('fclose', [STDIN, STDOUT, STDERR]);
        echo json_encode($input);";
    let targets = || [0, 1, 2].map(|number| fs::read_link(format!("/proc/self/fd/{number}")).ok());
    let before = targets();
    vm.run(code).unwrap();
    assert_eq!(vm.take_output(), br#"1234[false,"",null,false]"#);
    assert_eq!(targets(), before);
}

/// Runs again in a process of its own, whose address space is limited.
#[test]
fn the_system_refusing_memory_ends_no_host() {
    const NAME: &str = "the_system_refusing_memory_ends_no_host";
    if std::env::var_os(NAME).is_none() {
        let mut child = std::process::Command::new("sh");
        child.args(["-c", r#"ulimit -v 600000 && exec "$0" --exact "$1""#]).arg(std::env::current_exe().unwrap());
        let output = child.arg(NAME).env(NAME, "1").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
        return;
    }
    let is_refusal = |error| matches!(error, Error::Fatal { message, .. } if message.starts_with("Out of memory"));
    let unlimited = || Vm::new(Options::new().memory_limit(usize::MAX)).unwrap();

    // An array that doubles leaves its VM no way to go on, but its memory comes back.
    let mut vm = unlimited();
    assert!(is_refusal(vm.run("for (;;) $list[] = 1;").unwrap_err()));
    assert!(is_refusal(vm.run("return 6 * 7;").unwrap_err()));
    let mut next = unlimited();
    assert_eq!(next.run("return strlen(str_repeat('x', 50 << 20));").unwrap(), Value::Int(50 << 20));

    assert!(is_refusal(next.run("(function () { for (;;) $kept = [$kept ?? 0]; })();").unwrap_err()));
    assert!(is_refusal(next.run("str_repeat('x', 1 << 30);").unwrap_err()));
    assert_eq!(next.run("return 6 * 7;").unwrap(), Value::Int(42));
}
