//! The instruction set, declared once.

/// What an opline does with an operand that is a CV or a temporary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// The operand is never a CV or a temporary.
    None,
    /// Reads it, and consumes a temporary.
    Read,
    /// Reads it, and leaves a temporary held.
    Peek,
    /// Defines a temporary. Assigns to a CV, through its reference if it holds one.
    Write,
    /// Reads it and changes it in place; a temporary stays held.
    Update,
    /// Binds a CV to a reference, whatever it held.
    Bind,
    /// Starts a place, which may be read, changed or turned into a reference. Consumes a temporary.
    Place,
}

const TEST: u16 = 1;
const JUMPS: u16 = 2;
const ENDS: u16 = 4;
const STEP: u16 = 8;
/// Defines a call's window, and may define its context.
const OPENS: u16 = 16;
/// May enter the frame of a PHP function without going through Rust.
const CALLS: u16 = 32;
/// Ends or suspends its frame.
const LEAVES: u16 = 64;
/// Its result depends on its operands alone, though it may warn or throw.
const COMPUTES: u16 = 128;
/// Works on the place at the end of its path.
const PATH: u16 = 256;

macro_rules! opcodes {
    ($($(#[$doc:meta])* $name:ident($op1:ident, $op2:ident, $result:ident) $($flag:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Opcode {
            $($(#[$doc])* $name,)*
        }

        impl Opcode {
            /// How `op1`, `op2` and `result` are used.
            pub const fn usage(self) -> [Usage; 3] {
                match self {
                    $(Self::$name => [Usage::$op1, Usage::$op2, Usage::$result],)*
                }
            }

            #[inline(always)]
            const fn flags(self) -> u16 {
                const FLAGS: &[u16] = &[$(0 $(| $flag)*),*];
                FLAGS[self as usize]
            }
        }
    };
}

opcodes! {
    Add(Read, Read, Write) COMPUTES;
    Sub(Read, Read, Write) COMPUTES;
    /// Also unary minus and plus, as a product with -1 or 1.
    Mul(Read, Read, Write) COMPUTES;
    Div(Read, Read, Write) COMPUTES;
    Mod(Read, Read, Write) COMPUTES;
    Pow(Read, Read, Write) COMPUTES;
    ShiftLeft(Read, Read, Write) COMPUTES;
    ShiftRight(Read, Read, Write) COMPUTES;
    BitAnd(Read, Read, Write) COMPUTES;
    BitOr(Read, Read, Write) COMPUTES;
    BitXor(Read, Read, Write) COMPUTES;
    Concat(Read, Read, Write) COMPUTES CALLS;
    Spaceship(Read, Read, Write) COMPUTES;
    BoolXor(Read, Read, Write) COMPUTES;
    BitNot(Read, None, Write) COMPUTES;
    /// `extended` is a [`CastKind`].
    Cast(Read, None, Write) COMPUTES CALLS;
    /// `strlen(op1)`, where the name can only mean the builtin.
    Strlen(Read, None, Write);
    /// `count(op1)`, where the name can only mean the builtin.
    Count(Read, None, Write) CALLS;

    /// Whether `op1` is truthy. With a jump as its result, this is Zend's `JMPZ` and `JMPNZ`.
    Bool(Read, None, Write) TEST COMPUTES;
    BoolNot(Read, None, Write) TEST COMPUTES;
    IsEqual(Read, Read, Write) TEST COMPUTES;
    IsNotEqual(Read, Read, Write) TEST COMPUTES;
    IsIdentical(Read, Read, Write) TEST COMPUTES;
    IsNotIdentical(Read, Read, Write) TEST COMPUTES;
    /// Also `>`, with the operands swapped.
    IsSmaller(Read, Read, Write) TEST COMPUTES;
    IsSmallerOrEqual(Read, Read, Write) TEST COMPUTES;
    /// Whether the type of `op1` is in the [`TypeMask`](super::TypeMask) `extended`: `is_int` and its kin.
    TypeCheck(Read, None, Write) TEST COMPUTES;
    /// Whether `op1` is defined and not null. Never warns.
    Isset(Read, None, Write) TEST COMPUTES;
    /// Whether `op1` is undefined or falsy. Never warns.
    Empty(Read, None, Write) TEST COMPUTES;
    IssetDim(Read, Read, Write) TEST COMPUTES CALLS;
    EmptyDim(Read, Read, Write) TEST COMPUTES;
    IssetProp(Read, Read, Write) TEST CALLS;
    EmptyProp(Read, Read, Write) TEST;
    /// Whether `op1` is an instance of `op2`: a class in a temporary, or a constant name that is not autoloaded.
    InstanceOf(Read, Read, Write) TEST;
    /// Whether the caller gave the parameter `op1`. Skips the code that assigns its default.
    IsPassed(Read, None, Write) TEST;
    /// Whether the function named `op1` was declared when this opline first ran.
    HasFunction(None, None, Write) TEST;

    /// Copies the value of `op1` into a temporary.
    QmAssign(Read, None, Write);
    /// Copies the temporary `op1`, even a reference, and keeps the original.
    CopyTmp(Peek, None, Write);
    /// Drops a temporary. On a CV, only warns if it is undefined.
    Free(Read, None, None);
    /// `op1[op2]` for reading.
    FetchDimR(Read, Read, Write) COMPUTES CALLS;
    /// `op1[op2]` under `isset` or `??`: no warning for a missing variable or key.
    FetchDimIs(Read, Read, Write) COMPUTES;
    /// `op1[op2]` for destructuring.
    FetchListR(Peek, Read, Write) COMPUTES;
    /// The constant named `op1`, or else the one named `op2` (the global fallback, if any).
    /// The namespace part of a name is as written; the runtime folds its case.
    FetchConstant(None, None, Write);
    /// The variable named `op1`. `extended` holds `FETCH_GLOBAL` and `FETCH_QUIET`.
    FetchNamed(Read, None, Write);
    /// A copy of `$GLOBALS`.
    FetchGlobals(None, None, Write);

    /// `op1->op2` for reading.
    FetchPropR(Read, Read, Write) CALLS;
    /// `op1->op2` under `isset` or `??`.
    FetchPropIs(Read, Read, Write);
    /// `$this` where it may not exist, as in a closure. `extended` may be `FETCH_QUIET`, for null instead of an error.
    FetchThis(None, None, Write);
    /// A class, which only temporaries can hold. `extended` is a [`ClassSource`]; a `Named` one is in `op1`, as a
    /// resolved constant name, or as any value that a script computed. With `op2` as `Number(FETCH_QUIET)`, for
    /// `instanceof`, a name is not autoloaded, and an unknown one gives null.
    FetchClass(Read, None, Write);
    /// The name of the class in `op1`, or of the class of the object there.
    FetchClassName(Read, None, Write);
    /// The constant or enum case named `op2` of the class `op1`.
    FetchClassConstant(Read, Read, Write);
    /// The static property named `op2` of the class `op1`. `extended` may be `FETCH_QUIET`.
    FetchStaticProp(Read, Read, Write);
    /// An object of the class `op1`, not yet constructed. `InitConstructor` follows.
    New(Read, None, Write);
    Clone(Read, None, Write);
    /// A closure of function number `extended` of [`Code::functions`](super::Code::functions).
    DeclareClosure(None, None, Write);
    /// Makes `op1` capture number `extended` of the closure `result`. A temporary may be a reference, which is kept. An
    /// undefined CV warns and is null, unless `op2` is `Number(FETCH_QUIET)`: then it stays undefined.
    Capture(Read, None, Update);

    /// Starts an interpolated string with `op1`.
    RopeInit(Read, None, Write) COMPUTES CALLS;
    /// Appends `op1` to the string in `result`.
    RopeAdd(Read, None, Update) CALLS;
    /// An empty array with room for `extended` elements, or a collector for that many named arguments.
    InitArray(None, None, Write);
    /// Adds `op1` (a temporary may be a reference, which is kept) to `result`, under the key `op2` if there is one.
    /// `extended` may be `COMPACTS`.
    AddArrayElement(Read, Read, Update);
    /// Spreads `op1` into `result`. `extended` may be `STARTS_JOIN`.
    AddArrayUnpack(Read, None, Update);

    /// path: assigns `op2` to the place. As in the other assignments, `result` may be unused.
    Assign(Place, Read, Write) CALLS PATH;
    /// path: assigns `op2` joined with the temporary after it, which it consumes too, as the [`JoinKind`] `extended` says.
    /// `op2` is what was read from the place, which is extended where it is if nothing else has that value.
    AssignJoined(Place, Read, Write) PATH;
    /// path: applies the [`BinaryOp`] `extended` to the place and `op2`.
    AssignOp(Place, Read, Write) PATH;
    /// path
    PreInc(Place, None, Write) PATH;
    /// path
    PreDec(Place, None, Write) PATH;
    /// path
    PostInc(Place, None, Write) PATH;
    /// path
    PostDec(Place, None, Write) PATH;
    /// path: turns the place into a reference, and puts that in `result`.
    MakeRef(Place, None, Write) PATH;
    /// path: binds the place to the reference in the temporary `op2`. If that is a call's plain result, PHP's
    /// notice is raised and the value is assigned.
    AssignRef(Place, Read, Write) PATH;
    /// path
    Unset(Place, None, None) CALLS PATH;
    /// The element with key `op1`, or a new last element when `op1` is unused.
    StepDim(Read, None, None) STEP;
    /// The property named `op1`.
    StepProp(Read, None, None) STEP;
    /// As a first step, from a temporary that holds a class: the static property named `op1`.
    StepStaticProp(Read, None, None) STEP;
    /// As a first step: the local variable named `op1`.
    StepLocal(Read, None, None) STEP;
    /// As a first step: the global variable named `op1`.
    StepGlobal(Read, None, None) STEP;
    /// Binds the CV `op1` to the global variable named by the constant `op2`.
    BindGlobal(Bind, None, None);
    /// If static variable number `op2` has its first value, binds the CV `op1` to it and jumps.
    BindStaticOrInit(Bind, None, None) JUMPS;
    /// Gives static variable number `extended` the value `op2`, unless it got one meanwhile, and binds `op1` to it.
    BindStatic(Bind, Read, None);

    /// Marks a loop head. Every backward jump lands on one; `extended` is the index of the last that does.
    Loop(None, None, None);
    Jmp(None, None, None) JUMPS ENDS;
    /// `?:`. If `op1` is truthy, puts it in `result` and jumps; otherwise `result` is not defined.
    JmpSet(Read, None, Write) JUMPS;
    /// `??`. If `op1` is set, puts it in `result` and jumps; otherwise `result` is not defined. Never warns.
    Coalesce(Read, None, Write) JUMPS;
    /// Jumps through [`JumpTable`](super::JumpTable) number `extended` if it covers the type of `op1`, and otherwise
    /// goes on to the comparisons that follow. Never warns.
    Switch(Peek, None, None);
    /// Throws `UnhandledMatchError` for `op1`.
    MatchError(Peek, None, None) ENDS;
    Throw(Read, None, None) ENDS;
    /// Runs a `finally` block, and then the next opline. For the block, it defines `result` (where to come back to)
    /// and the temporary after it (`op1`, a value that waits to be returned, or else null). Afterwards only that second
    /// temporary is held, and only if `op1` is used. Code that jumps out of the block frees both.
    FastCall(Read, None, Write) JUMPS;
    /// Ends a `finally` block, consuming `op1` and the temporary after it: goes back, or throws again.
    FastRet(Read, None, None) ENDS;
    /// Starts a `foreach` over `op1`. The iteration takes three temporaries, from `result` on.
    FeReset(Read, None, Write);
    /// Starts a `foreach` by reference over the temporary `op1`, a reference or a value. Takes three temporaries.
    FeResetRef(Read, None, Write);
    /// Puts the next value of iteration `op1` in `result`, then its key in `op2` if used. At the end, writes neither
    /// and jumps.
    FeFetch(Update, Write, Write) JUMPS CALLS;
    /// Like `FeFetch`, but `result` is a temporary that receives a reference to the element.
    FeFetchRef(Update, Write, Write) JUMPS;
    /// Drops the temporaries of the iteration `op1`.
    FeFree(Read, None, None);

    /// Opens the call window `result` for the function named `op1` (as written), or else `op2` (the global fallback).
    InitFcall(None, None, Write) OPENS;
    /// Opens the call window `result` for the callable `op1`.
    InitDynamicCall(Read, None, Write) OPENS;
    /// The same for `call_user_func`, or for `call_user_func_array` if `extended` is 1, which refuse in other words.
    InitUserCall(Read, None, Write) OPENS;
    /// Opens the call window `result` for the method named `op2` of the object `op1`.
    InitMethodCall(Read, Read, Write) OPENS;
    /// Opens the call window `result` for the method named `op2` of the class `op1`, whose [`ClassSource`] is `extended`.
    InitStaticCall(Read, Read, Write) OPENS;
    /// Opens the call window `result` for the constructor of the new object `op1`, or for a function that does nothing.
    InitConstructor(Peek, None, Write) OPENS;
    /// Opens the call window `result` for `parent::$op1::get`, or `::set` if `extended` is 1.
    InitParentHook(None, None, Write) OPENS;
    /// `f(...)`: consumes the window `result`, and defines `result` as a closure. `extended` may be `HAS_CONTEXT`.
    MakeClosure(None, None, Write);
    /// Passes `op1`, a constant or a temporary, as argument `extended`; `result` is that argument's slot.
    /// With a constant name in `op2`, `result` is instead the collector, made by `InitArray` and updated here, and
    /// `extended` counts the arguments in the window.
    SendVal(Read, None, Write);
    /// Like `SendVal` for an element or property of a temporary, which a reference parameter refuses in other words.
    SendPart(Read, None, Write);
    /// path: like `SendVal`, but passes the place by value or by reference, as the callee declares.
    SendVar(Place, None, Write) PATH;
    /// Like `SendVal` for the result of a call made with `KEEP_REFERENCE`.
    SendResult(Read, None, Write);
    /// Like `SendVal` for `call_user_func`, which warns of a reference parameter and goes on.
    SendUser(Read, None, Write);
    /// Makes the arguments of `call_user_func_array` in `op1` the collector `result`.
    SendArray(Read, None, Update);
    /// Spreads `op1`, which if a CV may be passed by reference, into the collector `result`. `extended` counts the
    /// arguments in the window.
    SendUnpack(Place, None, Update);
    /// Calls with the window `result`, and `Number` `op1` arguments in it. `op2` is the collector, if there is one.
    /// Consumes the window and defines `result`. `extended` holds `KEEP_REFERENCE`, `HAS_CONTEXT` and
    /// `DISCARDS_RESULT`.
    DoFcall(None, Read, Write) CALLS;
    /// Moves the closure from the frame's context to the CV `op1`, which has an empty name, and
    /// binds `$this` and the captured variables.
    EnterClosure(Bind, None, None);
    /// Checks and coerces the parameter `op1` by its declared type. Untyped parameters have none.
    Recv(Update, None, None);
    /// Checks the type of the remaining arguments, which are in the CV `op1`, and copies them to the CV `result`.
    RecvVariadic(Update, None, Write);
    /// Checks `op1` against the declared return type, coerces it and puts it in `result`; a temporary may be a
    /// reference, which is kept. With `op1` unused, throws because the function ended without returning.
    VerifyReturnType(Read, None, Write);
    /// Returns `op1`. No other temporary is held.
    Return(Read, None, None) ENDS LEAVES;
    /// Returns the reference in `op1`; if that is a plain value, raises PHP's notice first.
    ReturnByRef(Read, None, None) ENDS LEAVES;
    /// After a generator's parameters have been received: returns the `Generator`, which starts at the next opline.
    GeneratorCreate(None, None, None) LEAVES;
    /// Yields `op1` (if used; a temporary may be a reference), under the key `op2` if used. `result`, which may be
    /// unused, receives what is sent.
    Yield(Read, Read, Write) LEAVES;
    /// Yields everything in `op1`. `result` may be unused.
    YieldFrom(Read, None, Write) LEAVES;
    /// A generator's `Return`.
    GeneratorReturn(Read, None, None) ENDS LEAVES;

    Echo(Read, None, None) CALLS;
    /// Whether `zend.assertions` has `assert()` run.
    AssertCheck(None, None, Write);
    /// Counts a statement under `declare(ticks)`, and runs the tick functions once there have been `extended`.
    Ticks(None, None, None);
    /// Starts `@`, saving the error level in `result`.
    BeginSilence(None, None, Write);
    EndSilence(Read, None, None);
    /// Runs the file or code `op1`. `extended` is an [`IncludeKind`].
    IncludeOrEval(Read, None, Write);
    /// Declares function number `extended` of [`Code::functions`](super::Code::functions).
    DeclareFunction(None, None, None);
    /// Declares class number `extended` of [`Code::classes`](super::Code::classes), unless that took effect early or,
    /// for an anonymous class, on an earlier run. An anonymous class is put in `result`.
    DeclareClass(None, None, Write);
    /// Declares the constant named `op1` with the value `op2`. Unless `extended` is 0, its attributes are number
    /// `extended - 1` of [`Code::constant_attributes`](super::Code::constant_attributes).
    DeclareConst(None, Read, None);
}

impl Opcode {
    /// Whether the result is a boolean that may be fused with a branch.
    pub const fn is_test(self) -> bool {
        self.flags() & TEST != 0
    }

    /// Whether `extended` is a jump target.
    pub const fn jumps(self) -> bool {
        self.flags() & JUMPS != 0
    }

    /// Whether the next opline can follow.
    pub const fn falls_through(self) -> bool {
        self.flags() & ENDS == 0
    }

    /// Whether this is a step of the path of an earlier opline.
    pub const fn is_step(self) -> bool {
        self.flags() & STEP != 0
    }

    /// Whether the result is the start of a call window.
    pub const fn opens_call(self) -> bool {
        self.flags() & OPENS != 0
    }

    pub const fn may_enter_frame(self) -> bool {
        self.flags() & CALLS != 0
    }

    pub const fn leaves_frame(self) -> bool {
        self.flags() & LEAVES != 0
    }

    pub const fn only_computes(self) -> bool {
        self.flags() & COMPUTES != 0
    }

    pub const fn has_path(self) -> bool {
        self.flags() & PATH != 0
    }

    /// Whether it gives its place a new value, whatever the old one was.
    pub const fn is_assignment(self) -> bool {
        matches!(self, Self::Assign | Self::AssignJoined)
    }

    /// Whether this passes one argument, which `SendUnpack` does not.
    pub const fn sends_one(self) -> bool {
        matches!(self, Self::SendVal | Self::SendPart | Self::SendVar | Self::SendResult | Self::SendUser)
    }

    /// Whether this passes any arguments.
    pub const fn sends(self) -> bool {
        self.sends_one() || matches!(self, Self::SendUnpack | Self::SendArray)
    }
}

/// Declares an enum that is kept in an opline's `extended`.
macro_rules! extended_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const fn from_extended(extended: u32) -> Self {
                [$(Self::$variant),*][extended as usize]
            }
        }
    };
}

extended_enum! {
    /// An operator that has a compound assignment.
    BinaryOp { Add, Sub, Mul, Div, Mod, Pow, ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor, Concat }
}
extended_enum! {
    /// A cast to `bool` is the opcode `Bool`.
    CastKind { Int, Float, String, Array, Object }
}
extended_enum! {
    /// `Merge` is `array_merge`, of any values. `Spread` is the same of two arrays, in a literal.
    JoinKind { Concat, Merge, Spread }
}

extended_enum! {
    ClassSource { Named, SelfClass, Parent, Static }
}
extended_enum! {
    IncludeKind { Include, IncludeOnce, Require, RequireOnce, Eval }
}

impl ClassSource {
    /// Empty for `Named`.
    pub const fn keyword(self) -> &'static str {
        ["", "self", "parent", "static"][self as usize]
    }
}

impl BinaryOp {
    /// The operator that `opcode` applies, if it is one of these.
    pub const fn of(opcode: Opcode) -> Option<Self> {
        if opcode as u8 <= Opcode::Concat as u8 { Some(Self::from_extended(opcode as u32)) } else { None }
    }
}

const _: () = assert!(Opcode::Add as u8 == 0 && Opcode::Concat as u8 == BinaryOp::Concat as u8);
