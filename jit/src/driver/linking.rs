//! The address of each helper. It does not compile unless the function fits its row of the table: as many operands, each
//! of which goes in a general register, and a result that can decline just if the row says so.

use minivm_runtime::interpreter::Phase;
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Array, Frame, Object, Reference, Str};

use super::callouts::{finish_call, run_builtin, run_opline};
use crate::helpers::*;
use crate::ir::{Helper, for_each_helper};

/// Goes in one general register.
trait Word {}

macro_rules! words {
    ($($type:ty),*) => { $(impl Word for $type {})* };
}

words!(bool, u8, u32, u64, usize, i64, Array, Frame, Given, Layout, Object, Payload, Phase, Reference, Str, Tags);
impl<T> Word for &T {}
impl<T> Word for Option<&T> {}
impl<T> Word for *const T {}
impl<T> Word for Lent<T> {}

trait Outcome<const MAY_DECLINE: bool> {}

impl Outcome<true> for Attempt {}
impl Outcome<false> for () {}
impl<T: Word> Outcome<false> for T {}

fn operand<T: Word>(name: &str) -> T {
    unreachable!("`{name}` is only there for its type")
}

fn outcome<const MAY_DECLINE: bool>(_: impl Outcome<MAY_DECLINE>) {}

macro_rules! link {
    ($($(#[$doc:meta])* $name:ident $function:ident($($operand:ident),*) $($flag:ident)*;)*) => {
        pub fn helper_address(helper: Helper) -> usize {
            match helper {
                $(Helper::$name => {
                    // SAFETY: it is never called.
                    #[allow(unused_unsafe, reason = "only some helpers are unsafe")]
                    let _ = || outcome::<{ Helper::$name.may_decline() }>(unsafe { $function($(operand(stringify!($operand))),*) });
                    $function as *const () as usize
                })*
            }
        }
    };
}

for_each_helper!(link);
