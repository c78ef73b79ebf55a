//! The instruction set of the IR, declared once.
//!
//! Values are unboxed: 64-bit integers (which also stand for pointers and booleans) and floats. An instruction with
//! an exit leaves the trace when its check fails, before it has changed anything.

use minivm_runtime::value::array::{Bucket, Layout, Storage};
use minivm_runtime::{FrameHeader, Object, Reference, Str, Value};

use crate::helpers::Helper;

/// No effect and no exit: the same operands give the same result.
const PURE: u8 = 1;
/// No effect but its exit, so a repeat with the same operands is redundant.
const CHECK: u8 = 2;
const COMMUTES: u8 = 4;

macro_rules! instructions {
    ($($(#[$doc:meta])* $name:ident $(($detail:ty))? $text:literal $($flag:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($(#[$doc])* $name $(($detail))?,)*
        }

        impl Op {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name { .. } => $text,)*
                }
            }

            fn flags(self) -> u8 {
                match self {
                    $(Self::$name { .. } => 0 $(| $flag)*,)*
                }
            }
        }
    };
}

instructions! {
    /// The bits of `imm`. Belongs to no block.
    Const "const";
    /// The address of the trace's root frame. Belongs to no block.
    Frame "frame";
    /// A block's parameter.
    Param "param";

    /// `a + b`, wrapping. So are `Sub` and `Mul`.
    Add "add" PURE COMMUTES;
    Sub "sub" PURE;
    Mul "mul" PURE COMMUTES;
    /// `a + b`; exits on overflow, which makes this the type guard of its result.
    AddChecked "add_checked" CHECK COMMUTES;
    SubChecked "sub_checked" CHECK;
    MulChecked "mul_checked" CHECK COMMUTES;
    /// 1 if `a + b` overflows, else 0.
    AddOverflows "add_overflows" PURE COMMUTES;
    SubOverflows "sub_overflows" PURE;
    MulOverflows "mul_overflows" PURE COMMUTES;
    /// `a / b` toward zero. Guards before it rule out 0 and -1 for `b`, as they do for `Rem`.
    Div "div" PURE;
    Rem "rem" PURE;
    And "and" PURE COMMUTES;
    Or "or" PURE COMMUTES;
    Xor "xor" PURE COMMUTES;
    /// `a << b`, for `b` below 64.
    ShiftLeft "shl" PURE;
    /// `a >> b` keeping the sign, for `b` below 64.
    ShiftRight "sar" PURE;
    Min "min" PURE COMMUTES;
    Max "max" PURE COMMUTES;

    AddFloat "fadd" PURE COMMUTES;
    SubFloat "fsub" PURE;
    MulFloat "fmul" PURE COMMUTES;
    DivFloat "fdiv" PURE;
    Sqrt "sqrt" PURE;
    /// Only where the back end says that it can round. So is `Ceil`.
    Floor "floor" PURE;
    Ceil "ceil" PURE;
    IntToFloat "int_to_float" PURE;
    /// `a` toward zero; exits unless that is an integer above the smallest.
    FloatToInt "float_to_int" CHECK;
    /// The same bits in the other class of register.
    Bits "bits" PURE;
    /// The string of the one byte `a`. It is never freed.
    ByteString "byte_string" PURE;

    /// 1 if the condition holds of `a` and `b`, else 0.
    Compare(Condition) "compare" PURE;
    /// Exits unless the condition holds of `a` and `b`.
    Guard(Condition) "guard" CHECK;
    /// `base, index`: reads the field, `imm` bytes further on.
    Load(Field) "load";
    /// `base, index, value`.
    Store(Field) "store";
    /// Says that a new block holds what a `Store` would write. Emits nothing.
    Assume(Field) "assume";
    /// Adds an owner to `a`, whose tag is `imm`.
    Retain "retain";
    /// Takes an owner from `a`, whose tag is `imm`, and frees it if that was the last. With `b`, the address of the
    /// interrupt flag, it waits its turn behind any destructor that an earlier release of the opline has left waiting.
    Release "release";
    /// Releases whatever the frame slot at offset `imm` holds; in its turn, if it has the flag as an operand.
    ReleaseSlot "release_slot";

    /// Calls Rust with integer operands. With an exit, takes it if the helper declines.
    Call(Helper) "call";
    /// `anchor, trace`: runs the frame at offset `imm` to its end, by the anchor's trace if it has one. `trace` is that,
    /// or zero if it is not known yet. Exits, afterwards, if the callee has stopped this trace.
    CallFunction "call_function";
    /// Exits if the interrupt flag, at address `a`, is set.
    Poll "poll";
    /// `native, frames, end`: exits if the native stack has reached the limit stored at `native`, or the frame's address
    /// plus `end` has passed that at `frames`. Neither limit comes nearer while a trace runs.
    CheckStacks "check_stacks" CHECK;
    /// Passes over `a` of the `Case`s that follow it.
    Skip "skip";
    /// Exits.
    Case "case";
    /// Counts down the 32 bits at address `a`, and exits when they reach zero. With 0 for `a`, it only marks a
    /// place where a stress switch puts one.
    Fuse "fuse";
    /// `anchor`: goes on in the anchor's trace, or exits if it has none. Ends the trace.
    Link "link";
    /// The root frame has finished. Ends the trace.
    Return "return";
}

impl Op {
    /// In `imm` of `Div` and `Rem`: the dividend is known not to be negative.
    pub const NON_NEGATIVE: i64 = 1;
    /// In `imm` of `Guard`: the exit is right only if the guard fails, since it goes the other way at a branch.
    pub const DECIDES: i64 = 1;

    /// Whether the instruction can go if nothing uses its result.
    pub fn is_removable(self) -> bool {
        match self {
            Self::Load(_) | Self::Assume(_) => true,
            Self::Call(helper) => helper.is_pure(),
            _ => self.flags() & PURE != 0,
        }
    }

    /// Whether an earlier instruction with the same operands can stand in for this one.
    pub fn is_shareable(self) -> bool {
        self.flags() & (PURE | CHECK) != 0 || matches!(self, Self::Call(helper) if helper.is_pure())
    }

    pub fn commutes(self) -> bool {
        self.flags() & COMMUTES != 0
    }

    pub fn is_call(self) -> bool {
        self == Self::CallFunction || matches!(self, Self::Call(helper) if !helper.is_quick())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
    /// Unsigned, so that one comparison checks both ends of a range.
    Below,
    AboveOrEqual,
    FloatEqual,
    FloatNotEqual,
    FloatLess,
    /// Holds of NaN, unlike "greater or equal".
    FloatNotLess,
    FloatLessOrEqual,
    FloatNotLessOrEqual,
}

impl Condition {
    /// In pairs of opposites.
    const ALL: [(Self, &str); 14] = [
        (Self::Equal, "eq"),
        (Self::NotEqual, "ne"),
        (Self::Less, "lt"),
        (Self::GreaterOrEqual, "ge"),
        (Self::LessOrEqual, "le"),
        (Self::Greater, "gt"),
        (Self::Below, "below"),
        (Self::AboveOrEqual, "not_below"),
        (Self::FloatEqual, "feq"),
        (Self::FloatNotEqual, "fne"),
        (Self::FloatLess, "flt"),
        (Self::FloatNotLess, "not_flt"),
        (Self::FloatLessOrEqual, "fle"),
        (Self::FloatNotLessOrEqual, "not_fle"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn negated(self) -> Self {
        Self::ALL[self as usize ^ 1].0
    }

    pub fn is_float(self) -> bool {
        self as u8 >= Self::FloatEqual as u8
    }

    /// The condition that says the same of swapped operands, if there is one.
    pub fn swapped(self) -> Option<Self> {
        match self {
            Self::Equal | Self::NotEqual | Self::FloatEqual | Self::FloatNotEqual => Some(self),
            Self::Less => Some(Self::Greater),
            Self::Greater => Some(Self::Less),
            Self::LessOrEqual => Some(Self::GreaterOrEqual),
            Self::GreaterOrEqual => Some(Self::LessOrEqual),
            _ => None,
        }
    }

    /// Whether it holds of these bits.
    pub fn holds(self, a: i64, b: i64) -> bool {
        let (x, y) = (f64::from_bits(a as u64), f64::from_bits(b as u64));
        match self {
            Self::Equal => a == b,
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Below => (a as u64) < b as u64,
            Self::FloatEqual => x == y,
            Self::FloatLess => x < y,
            Self::FloatLessOrEqual => x <= y,
            _ => !self.negated().holds(a, b),
        }
    }
}

/// How long what was read from a field stays true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stability {
    /// Until a store to the same field of what may be the same block. Strings and arrays are values: whatever else
    /// changes one, be it a helper or PHP code, hands back what the IR treats as a new one.
    UntilStored,
    /// Also until a call that has effects. That includes tagged elements, since a `foreach` by reference makes them
    /// references even in a shared array.
    UntilCall,
    /// Never read from memory twice on purpose: the builder tracks these itself.
    Untracked,
}

macro_rules! fields {
    ($($name:ident $text:literal $offset:expr, $bytes:literal, $stability:ident;)*) => {
        /// Something in memory. Its address is `base + offset + index * bytes`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Field {
            $($name,)*
        }

        impl Field {
            pub fn name(self) -> &'static str {
                match self { $(Self::$name => $text,)* }
            }

            pub fn offset(self) -> i64 {
                (match self { $(Self::$name => $offset,)* }) as i64
            }

            pub fn bytes(self) -> i64 {
                match self { $(Self::$name => $bytes,)* }
            }

            pub fn stability(self) -> Stability {
                match self { $(Self::$name => Stability::$stability,)* }
            }
        }
    };
}

fields! {
    SlotTag "slot_tag" Value::TAG_OFFSET, 1, Untracked;
    SlotPayload "slot" 0usize, 8, Untracked;
    FrameFlags "frame_flags" FrameHeader::FLAGS_OFFSET, 4, Untracked;
    Word "word" 0usize, 8, Untracked;
    Byte "byte" 0usize, 1, Untracked;
    ReferenceTag "ref_tag" Reference::VALUE_OFFSET + Value::TAG_OFFSET, 1, UntilCall;
    ReferencePayload "ref_value" Reference::VALUE_OFFSET, 8, UntilCall;
    Constraints "ref_constraints" Reference::CONSTRAINTS_OFFSET, 4, UntilCall;
    Class "class" Object::CLASS_OFFSET, 8, UntilStored;
    PropertyTag "property_tag" Object::SLOTS_OFFSET + Value::TAG_OFFSET, 1, UntilCall;
    PropertyPayload "property" Object::SLOTS_OFFSET, 8, UntilCall;
    SavedTag "saved_tag" Object::SLOTS_OFFSET + Value::TAG_OFFSET, 1, UntilCall;
    SavedPayload "saved" Object::SLOTS_OFFSET, 8, UntilCall;
    NeedsDestructor "needs_destructor" Object::FLAGS_OFFSET, 1, Untracked;
    Owners "owners" 0usize, 4, UntilCall;
    StringLength "string_length" Str::LEN_OFFSET, 4, UntilStored;
    StringByte "string_byte" Str::BYTES_OFFSET, 1, UntilStored;
    Layout "layout" Storage::LAYOUT_OFFSET, 1, UntilStored;
    Used "used" Storage::USED_OFFSET, 4, UntilStored;
    Holes "holes" Storage::HOLES_OFFSET, 4, UntilStored;
    PushLimit "push_limit" Storage::PUSH_LIMIT_OFFSET, 4, UntilStored;
    Data "data" Storage::DATA_OFFSET, 8, UntilStored;
    IntElement "int_element" 0usize, 8, UntilStored;
    FloatElement "float_element" 0usize, 8, UntilStored;
    BoolElement "bool_element" 0usize, 1, UntilStored;
    ElementTag "element_tag" Value::TAG_OFFSET, 1, UntilCall;
    ElementPayload "element" 0usize, 8, UntilCall;
    KeyTag "key_tag" Bucket::KEY_TAG_OFFSET, 1, UntilStored;
    KeyPayload "key" Bucket::KEY_OFFSET, 8, UntilStored;
}

impl Field {
    pub fn is_tag(self) -> bool {
        use Field::*;
        matches!(self, SlotTag | ReferenceTag | ElementTag | PropertyTag | SavedTag | KeyTag)
    }

    /// The elements of a list of bare values.
    pub fn of_bare(layout: Layout) -> Option<Self> {
        match layout {
            Layout::Ints => Some(Self::IntElement),
            Layout::Floats => Some(Self::FloatElement),
            Layout::Bools => Some(Self::BoolElement),
            _ => None,
        }
    }
}
