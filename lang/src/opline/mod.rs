//! Oplines: the compiler's output, modelled on Zend's.
//!
//! An opline has an opcode and three operands. A compiled variable (CV) is a PHP variable with a fixed slot in the
//! frame. A temporary holds one intermediate value: it is written once, and on every path exactly one later opline
//! consumes it. A temporary holds a reference only where the opcode's description says so.
//!
//! # Calls
//!
//! A call takes a *window* of the topmost temporaries, which becomes the callee's frame. With the window at `w`,
//! the callee is in `w`, named and spread arguments collect in `w + COLLECTOR_OFFSET`, argument `i` is in
//! `w + FRAME_HEADER_SLOTS + i`, and the result arrives in `w`. Nothing above the last argument is held at `DoFcall`.
//! Every opline that opens a window, except `InitFcall`, also defines `w + CONTEXT_OFFSET`: the object, class or closure
//! that the call is made on.
//!
//! # Paths
//!
//! An opline marked `path` works on a *place*. The place starts at `op1` and goes on through the step oplines that
//! follow it, so `$a[$i][$j] = 1` is `Assign $a, 1; StepDim $i; StepDim $j`. `op1` is a CV, a temporary (consumed; a
//! reference, or a value whose changes are lost), or unused when the first step names a variable. Steps are operands
//! of their opline: they never run by themselves and no jump lands on one.

mod class;
mod code;
mod display;
mod footprint;
mod opcode;

pub use class::*;
pub use code::{Code, CodeKind, Handler, HandlerKind, JumpTable, Literal, Parameter, TypeDeclaration, TypeMask};
pub use opcode::{BinaryOp, CastKind, ClassSource, IncludeKind, JoinKind, Opcode, Usage};

/// The slots at the start of a call window that become the frame's header.
pub const FRAME_HEADER_SLOTS: u32 = 4;
/// Where in a call window, and then in the frame, the call's object, class or closure is kept.
pub const CONTEXT_OFFSET: u32 = 1;
/// Where in a call window the array of named and spread arguments is kept.
pub const COLLECTOR_OFFSET: u32 = 2;

/// In `extended` of `DoFcall`: a reference that the callee returns stays one.
pub const KEEP_REFERENCE: u32 = 1;
/// In `extended` of `MakeRef`: a temporary `op1` that is not a reference draws a notice, and is only read.
pub const DESTRUCTURES: u32 = 1;
/// In `extended` of `AddArrayUnpack`: the result will be the first operand of an `AssignJoined`, so it may share `op1`.
pub const STARTS_JOIN: u32 = 1;
/// In `extended` of `AddArrayElement`: stands for an argument of `compact`, which leaves out an undefined variable.
pub const COMPACTS: u32 = 1;
/// In the `Assign` of a `catch`: the exception is never coerced to the type of a reference.
pub const CATCHES: u32 = 1;
/// In `extended` of `DoFcall` and `MakeClosure`: the window has a context, which is consumed with it.
pub const HAS_CONTEXT: u32 = 2;
/// In `extended` of `DoFcall`: the call is a statement, with no `(void)`, so `#[\NoDiscard]` applies.
pub const DISCARDS_RESULT: u32 = 4;
/// In `extended` of `FetchPropR`, `FetchClassName` and `MakeClosure`: part of a constant expression, which has errors
/// of its own.
pub const IN_CONSTANT_EXPRESSION: u32 = 8;
/// In `extended` of `Mul` and the bitwise operators: `op2` is converted first, and named first in an error.
pub const COMMUTED: u32 = 1;
/// In `extended` of `FetchNamed`: the variable is the whole subject of `isset` or `empty`, which never find `$this`.
pub const FETCH_TESTED: u32 = 4;
/// In `extended` of `FetchNamed`: the name is looked up among the globals.
pub const FETCH_GLOBAL: u32 = 1;
/// In `extended` of `FetchNamed` and `FetchStaticProp`: what is undefined reads as null, with no warning or error.
pub const FETCH_QUIET: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Unused,
    /// An index into [`Code::constants`].
    Const(u32),
    Tmp(u32),
    /// An index into [`Code::variables`].
    Cv(u32),
    /// `$this` in a method or hook that is not static, where it always exists. It can stand wherever a CV is read, and
    /// at the start of a path that has steps.
    This,
    /// A count or an index, whose meaning the opcode gives.
    Number(u32),
    /// As the result of a test: continue at this opline if the test holds, and else at the next.
    JumpIfTrue(u32),
    /// As the result of a test: continue at this opline unless the test holds.
    JumpIfFalse(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opline {
    pub opcode: Opcode,
    pub op1: Operand,
    pub op2: Operand,
    pub result: Operand,
    /// The index of the target opline if [`Opcode::jumps`], and otherwise what the opcode says.
    pub extended: u32,
    pub line: u32,
}

impl Opline {
    /// Where the opline may go other than to the next one. The targets of a `Switch` are in its table.
    pub fn jump_target(&self) -> Option<u32> {
        match self.result {
            Operand::JumpIfTrue(target) | Operand::JumpIfFalse(target) => Some(target),
            _ => self.opcode.jumps().then_some(self.extended),
        }
    }

    /// Whether `op1` is freed before `op2`, as by PHP's operators. A key or a name goes before what it is looked up in.
    /// Destructors and the ids of later objects show the order.
    pub fn frees_op1_first(&self) -> bool {
        use Opcode::*;
        BinaryOp::of(self.opcode).is_some()
            || matches!(self.opcode, Spaceship | BoolXor | IsSmaller | IsSmallerOrEqual)
            || matches!(self.opcode, IsEqual | IsNotEqual | IsIdentical | IsNotIdentical)
    }
}
