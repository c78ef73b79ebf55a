//! How compiled code calls a function that has declared its effects: by its own address, with the arguments in registers.

use std::mem::ManuallyDrop;

use super::{Builtin, Call};
use crate::ops::TypeMask;
use crate::{Frame, Slot, Tag, Throw, Value, Vm};

/// Takes the payloads of the arguments, which stay the caller's. Gives that of the result, and also stores the result in
/// the first slot of the window unless its [tag is known](Builtin::result_tag).
pub type Direct = unsafe extern "C" fn(&Vm, Given, u64, u64, u64, Frame) -> Attempt;

/// The result of a call that may decline, having changed nothing, so that the interpreter runs the opline.
#[repr(C)]
pub struct Attempt {
    payload: u64,
    declined: u64,
}

impl From<Option<Value>> for Attempt {
    #[inline(always)]
    fn from(result: Option<Value>) -> Self {
        result.map_or(Self { payload: 0, declined: 1 }, |value| Self { payload: value.into_raw().1, declined: 0 })
    }
}

/// All that there is to the arguments of a direct call beside their payloads, in one register.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Given {
    tags: [Tag; Self::MOST_ARGUMENTS],
    count: u8,
    is_strict: bool,
}

impl Given {
    pub const MOST_ARGUMENTS: usize = 3;

    /// The register without the tags, which are its first bytes.
    pub fn bits(count: u32, is_strict: bool) -> i64 {
        i64::from(count) << (8 * std::mem::offset_of!(Self, count))
            | i64::from(is_strict) << (8 * std::mem::offset_of!(Self, is_strict))
    }

    /// The body of a [`Direct`]. `run` is that of `builtin`.
    ///
    /// # Safety
    /// Each payload is valid for its tag during the call, and the first slot of `window` owns nothing.
    #[inline(always)]
    pub unsafe fn call(
        self,
        vm: &Vm,
        builtin: &'static Builtin,
        run: impl FnOnce(&Call) -> Result<Value, Throw>,
        payloads: [u64; Self::MOST_ARGUMENTS],
        window: Frame,
    ) -> Attempt {
        // SAFETY: the caller's. None of them is released.
        let all = ManuallyDrop::new([0, 1, 2].map(|at| unsafe { Value::from_raw(self.tags[at], payloads[at]) }));
        let arguments = &all[..usize::from(self.count).min(Self::MOST_ARGUMENTS)];
        let context = ManuallyDrop::new(Value::UNDEF);
        let call = Call { vm, builtin, arguments, context: &context, strict: self.is_strict };
        let result = vm.speculate(
            #[inline(always)]
            || run(&call),
        );
        if let (Some(result), None) = (&result, builtin.result_tag()) {
            // SAFETY: the caller's. The slot gets the count, since an attempt takes only the payload.
            unsafe { window.init(Slot::RESULT, ManuallyDrop::into_inner(result.unowned())) };
        }
        result.into()
    }
}

impl Builtin {
    /// The tag that every result has, if there is one.
    #[inline(always)]
    pub fn result_tag(&self) -> Option<Tag> {
        Some(match self.result {
            TypeMask::BOOL => Tag::Bool,
            TypeMask::INT => Tag::Int,
            TypeMask::FLOAT => Tag::Float,
            TypeMask::STRING => Tag::String,
            TypeMask::ARRAY => Tag::Array,
            _ => return None,
        })
    }
}
