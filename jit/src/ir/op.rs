//! The instruction set of the IR, declared once.
//!
//! Values are unboxed: 64-bit integers (which also stand for pointers and booleans) and floats. A check fails before it
//! has changed anything, unless its row says otherwise.

use minivm_runtime::value::array::{Bucket, Layout, Storage};
use minivm_runtime::{FrameHeader, Object, Reference, Str, Value};

use super::{Class, Helper};

/// No effect and no failure: the same operands give the same result.
const PURE: u8 = 1;
const FAILS: u8 = 2;
/// No effect but to fail, so a repeat with the same operands is redundant.
const CHECK: u8 = FAILS | 4;
const COMMUTES: u8 = 8;
const ENDS: u8 = 16;
/// Lowering turns it into others, so no target has it.
const ABSTRACT: u8 = 32;

/// The classes of an instruction's operands, and of its result. `None` stands for either of the two that have a register.
pub struct Signature {
    pub operands: &'static [Option<Class>],
    pub result: Option<Class>,
}

macro_rules! class {
    (int) => {
        Some(Class::Int)
    };
    (float) => {
        Some(Class::Float)
    };
    (none) => {
        Some(Class::None)
    };
    (any) => {
        None
    };
}

macro_rules! instructions {
    (
        plain { $($(#[$doc:meta])* $name:ident $text:literal ($($operand:ident),*) -> $result:ident $($flag:ident)*;)* }
        detailed { $($(#[$doc2:meta])* $name2:ident($detail:ty) $text2:literal ($($operand2:ident),*) -> $result2:ident $($flag2:ident)*;)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($(#[$doc])* $name,)*
            $($(#[$doc2])* $name2($detail),)*
        }

        impl Op {
            #[cfg(test)]
            pub const PLAIN: &[Self] = &[$(Self::$name),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                    $(Self::$name2(_) => $text2,)*
                }
            }

            /// A call has the operands of its helper instead.
            pub fn signature(self) -> Signature {
                match self {
                    $(Self::$name => Signature { operands: &[$(class!($operand)),*], result: class!($result) },)*
                    $(Self::$name2(_) => Signature { operands: &[$(class!($operand2)),*], result: class!($result2) },)*
                }
            }

            fn flags(self) -> u8 {
                match self {
                    $(Self::$name => 0 $(| $flag)*,)*
                    $(Self::$name2(_) => 0 $(| $flag2)*,)*
                }
            }
        }
    };
}

instructions! {
    plain {
        /// The bits of `imm`. Belongs to no block.
        Const "const" () -> any;
        /// The address of the root frame. Belongs to no block.
        Frame "frame" () -> int;
        /// A block's parameter.
        Param "param" () -> any;

        /// `a + b`, wrapping. So are `Sub` and `Mul`.
        Add "add" (int, int) -> int PURE COMMUTES;
        Sub "sub" (int, int) -> int PURE;
        Mul "mul" (int, int) -> int PURE COMMUTES;
        /// `a + b`; fails on overflow, which makes this the type guard of its result.
        AddChecked "add_checked" (int, int) -> int CHECK COMMUTES;
        SubChecked "sub_checked" (int, int) -> int CHECK;
        MulChecked "mul_checked" (int, int) -> int CHECK COMMUTES;
        /// 1 if `a + b` overflows, else 0.
        AddOverflows "add_overflows" (int, int) -> int PURE COMMUTES;
        SubOverflows "sub_overflows" (int, int) -> int PURE;
        MulOverflows "mul_overflows" (int, int) -> int PURE COMMUTES;
        /// `a / b` toward zero. Guards before it rule out 0 and -1 for `b`, as they do for `Rem`.
        Div "div" (int, int) -> int PURE;
        Rem "rem" (int, int) -> int PURE;
        And "and" (int, int) -> int PURE COMMUTES;
        Or "or" (int, int) -> int PURE COMMUTES;
        Xor "xor" (int, int) -> int PURE COMMUTES;
        /// `a << b`, for `b` below 64.
        ShiftLeft "shl" (int, int) -> int PURE;
        /// `a >> b` keeping the sign, for `b` below 64.
        ShiftRight "sar" (int, int) -> int PURE;
        Min "min" (int, int) -> int PURE COMMUTES;
        Max "max" (int, int) -> int PURE COMMUTES;


        AddFloat "fadd" (float, float) -> float PURE COMMUTES;
        SubFloat "fsub" (float, float) -> float PURE;
        MulFloat "fmul" (float, float) -> float PURE COMMUTES;
        DivFloat "fdiv" (float, float) -> float PURE;
        Sqrt "sqrt" (float) -> float PURE;
        /// Only where the target says that it can round. So is `Ceil`.
        Floor "floor" (float) -> float PURE;
        Ceil "ceil" (float) -> float PURE;
        IntToFloat "int_to_float" (int) -> float PURE;
        /// `a` toward zero; fails unless that is an integer above the smallest.
        FloatToInt "float_to_int" (float) -> int CHECK;
        /// The same bits in the other class of register.
        Bits "bits" (any) -> any PURE;
        /// The string of the one byte `a`. It is never freed.
        ByteString "byte_string" (int) -> int PURE ABSTRACT;

        /// Adds an owner to `a`, whose tag is `imm`.
        Retain "retain" (int) -> none ABSTRACT;
        /// Takes an owner from `a`, whose tag is `imm`, and frees it if that was the last.
        Release "release" (int) -> none ABSTRACT;
        /// The same, but waits its turn behind any destructor that an earlier release of the opline has left waiting.
        ReleaseInTurn "release_in_turn" (int) -> none ABSTRACT;
        /// Like those three, where the tag is `b` and need not be a counted one.
        RetainAny "retain_any" (int, int) -> none ABSTRACT;
        ReleaseAny "release_any" (int, int) -> none ABSTRACT;
        ReleaseAnyInTurn "release_any_in_turn" (int, int) -> none ABSTRACT;
        /// Releases whatever the frame slot at offset `imm` holds.
        ReleaseSlot "release_slot" () -> none ABSTRACT;
        ReleaseSlotInTurn "release_slot_in_turn" () -> none ABSTRACT;

        /// Runs the frame at offset `imm` to its end, by the code of the anchor `a` if that has any. Fails, afterwards, if
        /// the callee has stopped its caller. Gives the payload of the frame's result.
        CallFunction "call_function" (int) -> int FAILS ABSTRACT;
        /// Calls the compiled code at `a` for the frame at offset `imm`, and gives what that gives to `Return`. Fails,
        /// afterwards, if it has taken an exit instead. Destroys every register.
        CallCode "call_code" (int) -> int FAILS;
        /// Fails if the byte at address `a`, such as the interrupt flag, is not zero.
        Poll "poll" (int) -> none FAILS;
        /// `native, frames, end`: fails if the native stack has reached the limit stored at `native`, or the frame's
        /// address plus `end` has passed that at `frames`. All three are constants.
        CheckStacks "check_stacks" (int, int, int) -> none CHECK;
        /// Takes one from the 32 bits at address `a`, and fails, afterwards, if that leaves zero.
        CountDown "count_down" (int) -> none FAILS;

        /// Stands before a loop, and lends its exit to the checks that are hoisted out of that. It never fails itself.
        Landing "landing" () -> none FAILS ABSTRACT;

        /// Takes the block's only edge.
        Jump "jump" () -> none ENDS;
        /// Takes edge `a` of the block.
        Switch "switch" (int) -> none ENDS;
        /// Takes its exit.
        Leave "leave" () -> none ENDS;
        /// Goes on in the compiled code at `a`, with the same frame.
        Link "link" (int) -> none ENDS;
        /// The root frame has finished, with a result in its first slot whose payload is `a`.
        Return "return" (int)  -> none ENDS;
    }
    detailed {
        /// 1 if the condition holds of `a` and `b`, else 0.
        Compare(Condition) "compare" (any, any) -> int PURE;
        /// `c` if the condition holds of `a` and `b`, else `d`.
        Select(Condition) "select" (int, int, int, int) -> int PURE;
        /// Fails unless the condition holds of `a` and `b`.
        Guard(Condition) "guard" (any, any) -> none CHECK;
        /// `base, index`: reads the field, `imm` bytes further on.
        Load(Field) "load" (int, int) -> any;
        /// `base, index, value`.
        Store(Field) "store" (int, int, any) -> none;
        /// `base, index, amount`: adds a small constant to the field.
        Increase(Field) "increase" (int, int, int) -> none;
        /// Says that a new block holds what a `Store` would write. Emits nothing.
        Assume(Field) "assume" (int, int, any) -> none ABSTRACT;
        /// Calls Rust with integer operands. Fails if the helper declines.
        Call(Helper) "call" () -> int;
        /// The same for a cold block: it saves the registers that are in use, so that the hot path need not.
        RareCall(Helper) "rare_call" () -> int;
    }
}

impl Op {
    /// In `imm` of `Div` and `Rem`: the dividend is known not to be negative.
    pub const NON_NEGATIVE: i64 = 1;
    /// In `imm` of a `Guard` that branches: it often changes its mind.
    pub const UNPREDICTABLE: i64 = 1;
    /// The status that `Return` gives to the caller of the code. An exit gives another.
    pub const RETURNED: u32 = 0;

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
        self.flags() & PURE != 0
            || self.flags() & CHECK == CHECK
            || matches!(self, Self::Call(helper) if helper.is_pure())
    }

    pub fn can_fail(self) -> bool {
        self.flags() & FAILS != 0 || matches!(self, Self::Call(helper) if helper.may_decline())
    }

    /// Whether it always ends its block.
    pub fn is_terminator(self) -> bool {
        self.flags() & ENDS != 0
    }

    pub fn is_abstract(self) -> bool {
        self.flags() & ABSTRACT != 0
    }

    pub fn commutes(self) -> bool {
        self.flags() & COMMUTES != 0
    }

    /// How many of its first operands have to be in registers. The rest can be anywhere.
    pub fn operands_in_registers(self) -> usize {
        match self {
            Self::Select(_) => 2,
            _ if self.is_call() => 0,
            _ => super::MAX_OPERANDS,
        }
    }

    pub fn is_call(self) -> bool {
        matches!(self, Self::Call(_) | Self::RareCall(_) | Self::CallCode)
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
    pub const ALL: [(Self, &str); 14] = [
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
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$name),*];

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
    HalfWord "half_word" 0usize, 4, Untracked;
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
    Extra "extra" Object::EXTRA_OFFSET, 8, UntilCall;
    Elements "elements" Object::ELEMENTS_OFFSET, 8, UntilCall;
    Cursor "cursor" Object::CURSOR_OFFSET, 8, UntilCall;
    Owners "owners" 0usize, 4, UntilCall;
    StringLength "string_length" Str::LEN_OFFSET, 4, UntilStored;
    StringByte "string_byte" Str::BYTES_OFFSET, 1, UntilStored;
    Layout "layout" Storage::LAYOUT_OFFSET, 1, UntilStored;
    Used "used" Storage::USED_OFFSET, 4, UntilStored;
    Holes "holes" Storage::HOLES_OFFSET, 4, UntilStored;
    PushLimit "push_limit" Storage::PUSH_LIMIT_OFFSET, 4, UntilStored;
    Shape "shape" Storage::SHAPE_OFFSET, 4, UntilStored;
    Origin "origin" Storage::ORIGIN_OFFSET, 8, UntilStored;
    Data "data" Storage::DATA_OFFSET, 8, UntilStored;
    IntElement "int_element" 0usize, 8, UntilStored;
    FloatElement "float_element" 0usize, 8, UntilStored;
    BoolElement "bool_element" 0usize, 1, UntilStored;
    ElementTag "element_tag" Value::TAG_OFFSET, 1, UntilCall;
    ElementPayload "element" 0usize, 8, UntilCall;
    ScalarTag "scalar_tag" Value::TAG_OFFSET, 1, UntilCall;
    ScalarPayload "scalar" 0usize, 8, UntilCall;
    KeyTag "key_tag" Bucket::KEY_TAG_OFFSET, 1, UntilStored;
    KeyPayload "key" Bucket::KEY_OFFSET, 8, UntilStored;
}

impl Field {
    pub fn is_tag(self) -> bool {
        use Field::*;
        matches!(self, SlotTag | ReferenceTag | ElementTag | ScalarTag | PropertyTag | SavedTag | KeyTag)
    }

    /// The scalar fields are those of an element, as a store names them that neither replaces nor writes anything counted.
    pub fn plainly(self) -> Self {
        match self {
            Self::ScalarTag => Self::ElementTag,
            Self::ScalarPayload => Self::ElementPayload,
            other => other,
        }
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
