//! The check at exit that every count balances, and the count of the collector's work.

use std::rc::Rc;
use std::{io, mem, thread};

use minivm_jit::Tracer;
use minivm_lang::StartMode;
use minivm_runtime::{Config, Jit, Source, Vm};

use crate::assert_contains;

fn after_running(code: &str, jit: Option<Rc<dyn Jit>>) -> Box<Vm> {
    let vm = Vm::new(Config {
        library: &minivm_stdlib::LIBRARY,
        jit,
        owns_process: false,
        output: Box::new(io::sink()),
        error_output: Box::new(io::sink()),
        native_stack_bytes: 1 << 20,
        on_compile: None,
        on_refusal: None,
    });
    let vm = vm.unwrap();
    assert_eq!(vm.run_script(Source { name: b"test".into(), text: code.into(), mode: StartMode::Code }), 0);
    vm
}

/// Runs a script that leaves cycles and values everywhere, leaks a count of one of its globals, and checks.
fn check_after_leaking(global: Option<&'static str>) -> Result<(), String> {
    let code = "class A { const B = [self::class]; static $kept; public $own; }
        function f() { static $kept = new A; yield $kept; }
        $object = new A; $object->own = $object; A::$kept = f(); A::$kept->current();
        $ring = [&$ring]; $small = [$object->own::B]; $large = str_repeat('a', 2000); $byte = $large[0];
        set_error_handler(fn() => $large); exit;";
    let work = move || {
        let vm = after_running(code, None);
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

fn collectors_work(code: String, has_jit: bool) -> usize {
    let work = move || {
        let vm = after_running(&code, has_jit.then(|| Rc::new(Tracer::new(Default::default())) as Rc<dyn Jit>));
        let work = vm.collector_status().work;
        // SAFETY: the thread has no other VM, and ends here.
        unsafe { vm.dismantle() }.map(|()| work).unwrap()
    };
    thread::spawn(work).join().unwrap()
}

#[test]
fn short_lived_cycles_are_collected_without_searching_the_old_objects() {
    // Each of these makes the collector due dozens of times.
    let near_the_limit = ("ini_set('memory_limit', (string) (memory_get_usage(true) + (3 << 20)));", "");
    let with_passing_blocks =
        ("$long = ($blanks = str_repeat(' ', 2 << 20)) . 'end';", "$i % 10000 || str_replace($blanks, '', $long);");
    for (before, during) in [near_the_limit, with_passing_blocks] {
        let code = format!(
            "class Node {{ public $next; public $old; }}
            for ($i = 0; $i < 200000; $i++) $cache[] = new Node;
            {before}
            for ($i = 0; $i < 2000000; $i++) {{
                $node = new Node; $node->next = $node; $node->old = $cache[$i % 1000]; {during}
            }}"
        );
        let work = collectors_work(code, false);
        assert!((2_000_000..6_000_000).contains(&work), "{before}: {work}");
    }
}

#[test]
fn collecting_after_each_job_does_not_search_what_the_jobs_leave_alone() {
    let code = "class Node { public $next; }
        for ($i = 0; $i < 50000; $i++) $cache[] = new Node;
        for ($job = 0; $job < 1000; $job++) {
            $node = new Node; $node->next = $node; $node = $cache[$job];
            if (gc_collect_cycles() !== 1) exit(1);
        }";
    for has_jit in [false, true] {
        let work = collectors_work(code.into(), has_jit);
        // A sample copies the operands of its opline, and so has the cache searched once more.
        assert!(work < if has_jit { 50 } else { 10 } * 50000, "{work}");
    }
}
