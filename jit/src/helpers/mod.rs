//! The Rust functions that traces call for work that is too long to inline, each with what the optimizer may assume.

mod functions;

pub use functions::*;

use crate::callouts;

/// Depends on its operands alone.
const PURE: u8 = 1;
/// Returns an [`Attempt`].
const DECLINES: u8 = 2;
/// Changes no reference, and adds no owner to an array that existed.
const CONFINED: u8 = 4;
/// The back end has an inline path for the usual case, and keeps all registers if it does make the call.
const QUICK: u8 = 8;
/// Quick, by way of a [`Memo`](crate::memo::Memo) of its first operand. Its last is the memo, and the others are constant.
const MEMOIZED: u8 = PURE | QUICK | 16;
/// Confined, and returns a block that is new.
const ALLOCATES: u8 = CONFINED | 32;

macro_rules! helpers {
    ($($name:ident $function:path $(, $flag:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Helper {
            $($name,)*
        }

        impl Helper {
            pub fn address(self) -> usize {
                match self { $(Self::$name => $function as *const () as usize,)* }
            }

            pub fn name(self) -> &'static str {
                let path = match self { $(Self::$name => stringify!($function),)* };
                path.rsplit(':').next().unwrap_or(path).trim()
            }

            fn flags(self) -> u8 {
                match self { $(Self::$name => 0 $(| $flag)*,)* }
            }
        }
    };
}

helpers! {
    FindInt find_int, PURE;
    FindString find_string, PURE;
    FindSameString find_string, PURE, QUICK;
    NextPosition next_position, PURE;
    CanAppend can_append, PURE;
    CompareStrings compare_strings, PURE;
    StringsEqual strings_equal, PURE;
    StringsIdentical strings_identical, PURE, QUICK;
    IsTruthy is_truthy, PURE, QUICK;
    SwitchTarget switch_target, PURE;
    IsA is_a, MEMOIZED;
    HasSlotOf has_slot_of, MEMOIZED;
    FindMethod find_method, MEMOIZED;
    FindNamedMethod find_named_method, PURE;
    NewObject new_object, ALLOCATES;
    TakeId take_id, CONFINED, QUICK;
    ReturnId return_id, CONFINED, QUICK;
    AllocateObject allocate_object, ALLOCATES, QUICK;
    NewClosure new_closure, ALLOCATES;
    NewArray new_array, ALLOCATES;
    NewList new_list, ALLOCATES;
    CopyArray copy_array, ALLOCATES;
    CloneObject clone_object;
    NewReference new_reference, ALLOCATES;
    SetByte set_byte, CONFINED;
    AppendByte append_byte, CONFINED, QUICK;
    AppendString append_string, DECLINES, CONFINED;
    Separate separate, QUICK;
    InsertElement insert_element;
    AppendElement append_element, QUICK;
    RemoveElement remove_element;
    AdvanceIteration advance_iteration;
    Concat concat, DECLINES, CONFINED;
    ConcatStrings concat_strings, DECLINES, CONFINED;
    Append append, DECLINES, CONFINED;
    Echo echo, DECLINES, CONFINED;
    ParseDigits parse_digits, DECLINES, CONFINED;
    IsPlainList is_plain_list, CONFINED;
    Evaluate evaluate, DECLINES;
    CallBuiltin call_builtin, DECLINES;
    CallBuiltinOnScalars call_builtin, DECLINES, CONFINED;
    NewException new_exception;
    OpenFrame open_frame, DECLINES, CONFINED;
    OpenGenerator open_generator, DECLINES;
    RunBuiltin callouts::run_builtin;
    RunOpline callouts::run_opline;
}

impl Helper {
    pub fn is_pure(self) -> bool {
        self.flags() & PURE != 0
    }

    pub fn may_decline(self) -> bool {
        self.flags() & DECLINES != 0
    }

    pub fn is_quick(self) -> bool {
        self.flags() & QUICK != 0
    }

    pub fn is_memoized(self) -> bool {
        self.flags() & MEMOIZED == MEMOIZED
    }

    pub fn allocates(self) -> bool {
        self.flags() & ALLOCATES == ALLOCATES
    }

    /// Whether references, or the owners of arrays, may be different afterwards.
    pub fn has_effects(self) -> bool {
        self.flags() & (PURE | CONFINED) == 0
    }
}
