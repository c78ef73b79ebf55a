//! What the command does when it cannot go on: what the script has printed still goes out.

use std::panic;

pub fn flush_before_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        minivm_runtime::flush_running_vm();
        report(panic);
    }));
}
