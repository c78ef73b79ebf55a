//! The check at exit that every count balances.

use std::{io, mem, thread};

use minivm_lang::StartMode;
use minivm_runtime::{Config, Source, Vm};

use crate::assert_contains;

/// Runs a script that leaves cycles and values everywhere, leaks a count of one of its globals, and checks.
fn check_after_leaking(global: Option<&'static str>) -> Result<(), String> {
    let code = "class A { const B = [self::class]; static $kept; public $own; }
        function f() { static $kept = new A; yield $kept; }
        $object = new A; $object->own = $object; A::$kept = f(); A::$kept->current();
        $ring = [&$ring]; $small = [$object->own::B]; $large = str_repeat('a', 2000); $byte = $large[0];
        set_error_handler(fn() => $large); exit;";
    let work = move || {
        let vm = Vm::new(Config {
            library: &minivm_stdlib::LIBRARY,
            jit: None,
            owns_process: false,
            output: Box::new(io::sink()),
            on_refusal: None,
            error_output: Box::new(io::sink()),
            native_stack_bytes: 1 << 20,
            on_compile: None,
        });
        let vm = vm.unwrap();
        assert_eq!(vm.run_script(Source { name: b"test".into(), text: code.into(), mode: StartMode::Code }), 0);
        mem::forget(global.map(|name| vm.globals().find(name.as_bytes()).unwrap().get()));
        // SAFETY: the thread has no other VM, and ends here.
        unsafe { vm.dismantle() }.map_err(|imbalance| imbalance.to_string())
    };
    thread::spawn(work).join().unwrap()
}

#[test]
fn what_a_script_leaves_behind_is_no_leak() {
    assert_eq!(check_after_leaking(None), Ok(()));
}

#[test]
fn one_count_too_many_is_found_on_every_kind_of_value() {
    for (global, fault) in [
        ("object", "object A#1 has 1 too many"),
        ("byte", "the string \"a\" has 1 too many"),
        ("small", "never freed"),
        ("large", "0 small blocks, and 2016 bytes"),
    ] {
        assert_contains(&check_after_leaking(Some(global)).unwrap_err(), fault);
    }
}
