//! The builtins' own declarations, held to PHP's.

use std::collections::HashSet;

use crate::common::{self, ROOT};

#[test]
fn every_builtin_is_declared_as_in_php() {
    let oracle = std::fs::read_to_string(format!("{ROOT}/vm/stdlib/tools/signatures.txt")).unwrap();
    let oracle: HashSet<_> = oracle.lines().collect();
    // The PHP that the list is from has Argon2 from another extension.
    let is_known = |line: &&str| oracle.contains(line) || line.starts_with("standard: PASSWORD_ARGON2");
    let listing = common::minivm([format!("{ROOT}/vm/stdlib/tools/list_signatures.php")]);
    let (same, different): (Vec<_>, Vec<_>) = listing.printed().lines().partition(is_known);
    assert!(different.is_empty(), "PHP has none of these:\n{}", different.join("\n"));
    assert!(same.len() > 2500, "only {} were listed", same.len());
}

/// Builtins that do more than they declare.
#[cfg(debug_assertions)]
mod liars {
    use std::io;
    use std::sync::atomic::{AtomicI64, Ordering};

    use minivm_macros::builtin;
    use minivm_runtime::builtin::{ArrayVariable, Builtin};
    use minivm_runtime::{Config, Source, Throw, Value, Vm};

    #[builtin(no_side_effects, unlisted)]
    fn counts() -> i64 {
        static CALLS: AtomicI64 = AtomicI64::new(0);
        CALLS.fetch_add(1, Ordering::Relaxed)
    }

    #[builtin(no_side_effects, unlisted)]
    fn configures(vm: &Vm) {
        vm.change_setting(b"precision", b"3");
    }

    #[builtin(effects_last, unlisted)]
    fn appends_and_warns(vm: &Vm, array: ArrayVariable) -> Result<(), Throw> {
        array.update(|array| array.push(Value::NULL));
        vm.warning("too late")
    }

    fn run(liar: Builtin, code: &str) {
        let vm = Vm::new(Config {
            library: &minivm_stdlib::LIBRARY,
            jit: None,
            owns_process: false,
            output: Box::new(io::sink()),
            error_output: Box::new(io::sink()),
            native_stack_bytes: 1 << 20,
            on_compile: None,
            on_refusal: None,
        });
        let vm = vm.unwrap();
        vm.define_builtin("liar", liar);
        vm.run_script(Source::new(b"test.mphp".into(), code.into()));
    }

    #[test]
    #[should_panic = "liar() gives two results for one call"]
    fn one_that_has_a_memory_is_caught() {
        run(counts::BUILTIN, "liar();");
    }

    #[test]
    #[should_panic = "liar() has an effect that it does not declare"]
    fn one_that_changes_a_setting_is_caught() {
        run(configures::BUILTIN, "liar();");
    }

    #[test]
    #[should_panic = "liar() has an effect that it does not declare"]
    fn one_that_warns_after_its_effect_is_caught() {
        run(appends_and_warns::BUILTIN, "$list = []; liar($list);");
    }
}
