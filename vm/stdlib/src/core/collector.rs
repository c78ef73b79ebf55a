//! Control of the cycle collector.

use minivm_runtime::heap;

use crate::prelude::*;

const SETTING: &str = "zend.enable_gc";

#[builtin(stays_inside)]
fn gc_collect_cycles(vm: &Vm) -> Result<usize> {
    vm.collect_on_request()
}

#[builtin(stays_inside)]
fn gc_enable(vm: &Vm) {
    vm.change_setting(SETTING.as_bytes(), b"1");
}

#[builtin(stays_inside)]
fn gc_disable(vm: &Vm) {
    vm.change_setting(SETTING.as_bytes(), b"0");
}

#[builtin(stays_inside)]
fn gc_enabled(vm: &Vm) -> bool {
    vm.setting_is_on(SETTING)
}

#[builtin(stays_inside)]
fn gc_mem_caches() -> usize {
    let before = heap::used();
    heap::release_free_pages();
    before - heap::used()
}

/// There is no buffer of roots, and the threshold is a size of the heap in bytes.
#[builtin(stays_inside)]
fn gc_status(vm: &Vm) -> Array {
    let status = vm.collector_status();
    record([
        ("running", status.is_running.into()),
        ("protected", Value::FALSE),
        ("full", Value::FALSE),
        ("runs", status.runs.into()),
        ("collected", status.collected.into()),
        ("threshold", heap::collection_threshold().into()),
        ("buffer_size", 0i64.into()),
        ("roots", 0i64.into()),
        ("application_time", vm.running_time().as_secs_f64().into()),
        ("collector_time", status.time.as_secs_f64().into()),
        ("destructor_time", status.destructor_time.as_secs_f64().into()),
        ("free_time", status.free_time.as_secs_f64().into()),
    ])
}
