//! How deep the VM's native stack may get.

use minivm_runtime::Vm;

const USUAL_LIMIT: usize = 8 << 20;
/// Keeps endless recursion from taking all memory under `ulimit -s unlimited`.
const MOST_BYTES: usize = 256 << 20;

/// Raising `ulimit -s` lets PHP recurse deeper, and so minivm too.
pub fn bytes() -> usize {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call writes only to `limit`, which stays zero if it fails.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    let scaled = (limit.rlim_cur as usize).saturating_mul(Vm::USUAL_NATIVE_STACK / USUAL_LIMIT);
    scaled.clamp(Vm::USUAL_NATIVE_STACK, MOST_BYTES)
}
