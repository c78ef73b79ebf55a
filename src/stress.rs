//! `MINIVM_STRESS`, which only a build with debug assertions reads. `docs/testing.md` lists its switches.

use std::env;

use minivm_jit::Stress;
use minivm_runtime::Vm;

use crate::console::Failure;

fn switches() -> String {
    if cfg!(debug_assertions) { env::var("MINIVM_STRESS").unwrap_or_default() } else { String::new() }
}

/// Applies the switch that is for a VM.
pub fn apply_to(vm: &Vm) {
    if switches().split(',').any(|switch| switch == "notes") {
        vm.check_notes();
    }
}

/// Applies the switches that are for the heap, and returns those for the JIT.
pub fn from_environment() -> Result<Stress, Failure> {
    let mut stress = Stress::default();
    for switch in switches().split(',').filter(|switch| !switch.is_empty()) {
        match switch {
            "registers" => stress.few_registers = true,
            "limits" => stress.tiny_limits = true,
            "no-simplify" => stress.no_simplify = true,
            "no-ranges" => stress.no_ranges = true,
            "no-dead" => stress.no_dead = true,
            "no-sink" => stress.no_sink = true,
            "notes" => {}
            _ if let Some(Ok(seed)) = switch.strip_prefix("background=").map(str::parse) => {
                stress.background = Some(seed)
            }
            "collect" => minivm_runtime::heap::collect_often(),
            _ if let Some(Ok(run @ 1..)) = switch.strip_prefix("guard=").map(str::parse) => {
                stress.failing_run = Some(run)
            }
            _ => return Err(Failure::new(format!("MINIVM_STRESS has no switch \"{switch}\""))),
        }
    }
    Ok(stress)
}
