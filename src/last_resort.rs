//! What the command does when it cannot go on: what the script has printed still goes out.

use std::alloc::{GlobalAlloc, Layout, System};
use std::panic;

pub fn flush_before_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        minivm_runtime::flush_running_vm();
        report(panic);
    }));
}

/// The system's allocator, whose refusal is PHP's fatal error instead of an abort.
struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

#[inline(always)]
fn checked(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() { minivm_runtime::out_of_memory(bytes) } else { block }
}

// SAFETY: each method passes its contract on to `System`, and none unwinds.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's.
        checked(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's.
        checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: the caller's.
        checked(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's.
        unsafe { System.dealloc(block, layout) }
    }
}
