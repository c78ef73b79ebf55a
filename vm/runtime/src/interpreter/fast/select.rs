//! Chooses each opline's handler, and fills its op with what that handler expects.

use std::cell::Cell;

use minivm_lang::flow;
use minivm_lang::opline::{BinaryOp, CastKind, CodeKind, FRAME_HEADER_SLOTS, Opcode, Operand, Opline, TypeMask};

use super::super::op::Handler;
use super::super::{Linked, Op};
use super::branches::*;
use super::*;
use crate::UserFunction;

/// The instance of a generic handler for values known only at link time. Each clause names a constant, the value
/// that decides it, and the constants that have an instance; any other value gives `None`.
macro_rules! instance {
    ($handler:expr;) => {
        Some($handler as Handler)
    };
    ($handler:expr; $name:ident: $type:ty = $value:expr => $options:tt $($rest:tt)*) => {
        instance!(@choose $handler; $name: $type = $value => $options [$($rest)*])
    };
    (@choose $handler:expr; $name:ident: $type:ty = $value:expr => [$($option:expr),*] $rest:tt) => {
        $(if $value == $option {
            const $name: $type = $option;
            instance!(@continue $handler; $rest)
        } else)* {
            None
        }
    };
    (@continue $handler:expr; [$($rest:tt)*]) => {
        instance!($handler; $($rest)*)
    };
}

/// Fast handlers run one another only within a stretch of this many oplines, which bounds the native stack in a build
/// where their calls do not become jumps.
const STRETCH: u32 = 1024;

/// The key of a step that appends.
struct NoKey(Value);
// SAFETY: an undefined value points to nothing, and this one is never changed.
unsafe impl Sync for NoKey {}
static NO_KEY: NoKey = NoKey(Value::UNDEF);

struct Selection<'a> {
    function: &'a UserFunction,
    linked: &'a Linked,
    at: u32,
    opline: Opline,
    op: Op,
}

pub(in super::super) fn select(function: &UserFunction, linked: &Linked, at: u32) -> Op {
    let opline = function.code.oplines[at as usize];
    let [op1, op2, result] =
        [opline.op1, opline.op2, opline.result].map(|operand| function.slot(operand).unwrap_or_default());
    let distance = |target: u32| (target as i32 - at as i32) * size_of::<Op>() as i32;
    let extended = Cell::new(opline.jump_target().map_or(opline.extended as i32, distance));
    let op = Op { handler: run_general, op1, op2, result, extended, cache: Cell::new(0) };
    let mut selection = Selection { function, linked, at, opline, op };
    if let Some(handler) = selection.handler().filter(|_| !selection.leaves_stretch()) {
        selection.op.handler = handler;
    }
    selection.op
}

/// The tags whose every value has one of these types.
fn tag_set(mask: TypeMask) -> i32 {
    let tags = [Tag::Null, Tag::Bool, Tag::Int, Tag::Float, Tag::String, Tag::Array, Tag::Object];
    tags.into_iter().filter(|tag| mask.contains(tag.type_mask())).fold(0, |set, tag| set | 1 << tag as u8)
}

impl Selection<'_> {
    /// Whether the opline may lead to a later stretch. A loop head returns to the interpreter's loop anyway.
    fn leaves_stretch(&self) -> bool {
        let next = self.at + 1 + flow::steps(&self.function.code, self.at).len() as u32;
        // A handler may also do the work of the next opline.
        let furthest = self.opline.jump_target().unwrap_or(0).max(next + 1);
        self.opline.opcode != Opcode::Loop && furthest / STRETCH > self.at / STRETCH
    }

    /// The operand's kind. A constant goes in the cache, so of two constants the second has no kind.
    fn kind(&self, operand: Operand) -> u8 {
        match operand {
            Operand::Cv(_) | Operand::This => CV,
            Operand::Tmp(_) => TMP,
            Operand::Const(_) if self.op.cache.get() != 0 => u8::MAX,
            Operand::Const(index) => {
                self.op.remember(&self.linked.constants[index as usize]);
                CONST
            }
            _ => UNUSED,
        }
    }

    /// The kinds of both operands, where the second may be an integer in the op itself.
    fn kinds(&self) -> (u8, u8) {
        match (self.kind(self.opline.op1), self.kind(self.opline.op2), self.opline.op2) {
            (a, CONST, Operand::Const(index)) if let Some(number) = self.linked.constants[index as usize].as_int() => {
                self.op.cache.set(number as usize);
                (a, INT)
            }
            (a, b, _) => (a, b),
        }
    }

    /// The kind of the result, which goes straight to a CV if the next opline only assigns it.
    fn destination(&mut self) -> u8 {
        let (code, result) = (&self.function.code, self.opline.result);
        let next = &code.oplines[self.at as usize + 1];
        match (result, next.opcode, next.op1, next.result) {
            (Operand::Tmp(_), Opcode::Assign, Operand::Cv(index), Operand::Unused)
                if next.op2 == result && flow::steps(code, self.at + 1).is_empty() =>
            {
                self.op.result = Slot::variable(index);
                NEXT_CV
            }
            _ => self.kind(result),
        }
    }

    fn then(&self, negated: bool) -> u8 {
        match (self.opline.result, negated) {
            (Operand::JumpIfTrue(_), false) | (Operand::JumpIfFalse(_), true) => JUMP_IF,
            (Operand::JumpIfTrue(_) | Operand::JumpIfFalse(_), _) => JUMP_UNLESS,
            (_, false) => STORE,
            (_, true) => STORE_NEGATED,
        }
    }

    fn handler(&mut self) -> Option<Handler> {
        let opline = self.opline;
        let (op1, op2) = (opline.op1, opline.op2);
        macro_rules! by_op1 {
            ($handler:expr) => {{
                let a = self.kind(op1);
                instance!($handler; A: u8 = a => [CONST, TMP, CV])
            }};
        }
        match opline.opcode {
            Opcode::Concat => {
                let (a, b) = (self.kind(op1), self.kind(op2));
                instance!(moves::concat::<A, B>; A: u8 = a => [CONST, TMP, CV] B: u8 = b => [CONST, TMP, CV])
            }
            opcode if let Some(operator) = BinaryOp::of(opcode) => {
                let destination = self.destination();
                self.arithmetic(operator, destination)
            }
            Opcode::Cast => match (CastKind::from_extended(opline.extended), self.kind(op1)) {
                (CastKind::Int, TMP | CV) => Some(arithmetic::cast_to_int),
                (CastKind::Float, TMP | CV) => Some(arithmetic::cast_to_float),
                _ => None,
            },
            Opcode::Strlen => by_op1!(moves::length::<A>),
            Opcode::Count => by_op1!(elements::count::<A>),
            opcode if opcode.is_test() => self.test(),
            Opcode::QmAssign => by_op1!(moves::copy::<A, TMP>),
            Opcode::CopyTmp => Some(moves::copy_temporary),
            Opcode::Free if self.kind(op1) == TMP => Some(moves::free),
            Opcode::FetchDimR | Opcode::FetchDimIs | Opcode::FetchListR => self.fetch(),
            Opcode::FetchConstant => Some(moves::fetch_constant),
            Opcode::RopeInit => by_op1!(moves::start_rope::<A>),
            Opcode::RopeAdd => {
                self.op.op2 = self.op.op1;
                by_op1!(moves::append::<A>)
            }
            Opcode::InitArray => Some(elements::new_array),
            Opcode::AddArrayElement => {
                let (a, b) = (self.kind(op1), self.kind(op2));
                instance!(elements::add::<A, B>; A: u8 = a => [CONST, TMP, CV] B: u8 = b => [CONST, TMP, CV, UNUSED])
            }
            Opcode::StepDim => {
                let is_last = flow::steps(&self.function.code, self.at).is_empty();
                self.op.extended.set(i32::from(self.kind(op1)) | if is_last { elements::LAST_STEP } else { 0 });
                if op1 == Operand::Unused {
                    self.op.remember(&NO_KEY.0);
                }
                None
            }
            Opcode::StepProp => {
                let is_last = flow::steps(&self.function.code, self.at).is_empty();
                self.op.extended.set(i32::from(elements::PROPERTY) | if is_last { elements::LAST_STEP } else { 0 });
                None
            }
            Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::InitMethodCall | Opcode::InitDynamicCall
                if matches!(op1, Operand::Const(_)) =>
            {
                None
            }
            Opcode::FetchPropR | Opcode::FetchPropIs => {
                let (a, destination) = (self.kind(op1), self.destination());
                instance!(objects::fetch::<A, R>; A: u8 = a => [TMP, CV] R: u8 = destination => [TMP, NEXT_CV])
            }
            Opcode::FetchClass => Some(objects::fetch_class),
            Opcode::FetchClassConstant => Some(objects::fetch_constant),
            Opcode::FetchStaticProp => Some(objects::fetch_static),
            Opcode::New => Some(objects::instantiate),
            Opcode::InitMethodCall => instance!(objects::open_method::<A>; A: u8 = self.kind(op1) => [TMP, CV]),
            Opcode::InitConstructor => Some(objects::open_method::<CV>),
            Opcode::InitStaticCall => Some(objects::open_static),
            Opcode::InitDynamicCall => instance!(objects::open_closure::<A>; A: u8 = self.kind(op1) => [TMP, CV]),
            Opcode::EnterClosure => Some(objects::enter_closure),
            Opcode::BindStaticOrInit if self.function.code.kind == CodeKind::Closure => None,
            Opcode::BindGlobal => Some(moves::bind_global),
            Opcode::BindStaticOrInit if let Operand::Number(index) = op2 => {
                self.op.remember(&self.function.statics[index as usize]);
                Some(moves::bind_static)
            }
            Opcode::Loop => {
                self.op.remember(self.linked.loop_anchor(self.at));
                self.op.extended.set(self.at as i32 + 1);
                Some(moves::loop_head)
            }
            Opcode::Jmp => Some(moves::jump),
            Opcode::Coalesce => by_op1!(moves::coalesce::<A>),
            Opcode::FeReset => by_op1!(elements::start_iteration::<A>),
            Opcode::FeFetch => {
                let (key, value) = (self.kind(op2), self.kind(opline.result));
                instance!(elements::iterate::<K, R>; K: u8 = key => [UNUSED, TMP, CV] R: u8 = value => [TMP, CV])
            }
            Opcode::Yield if !self.function.code.returns_reference => {
                let kind = |operand| if let Operand::Const(_) = operand { CONST } else { self.kind(operand) };
                instance!(generators::give::<A, B>; A: u8 = kind(op1) => [TMP, CV] B: u8 = kind(op2) => [UNUSED, TMP, CV])
            }
            Opcode::FeFree => Some(moves::free_iteration),
            Opcode::InitFcall => Some(calls::open),
            Opcode::SendVal | Opcode::SendVar | Opcode::SendResult if op2 == Operand::Unused => {
                self.op.op2 = self.op.result.minus(FRAME_HEADER_SLOTS + opline.extended);
                match (opline.opcode, op1, flow::steps(&self.function.code, self.at)) {
                    (Opcode::SendVar, Operand::Cv(_) | Operand::This, [_, ..]) => Some(calls::send_element),
                    (Opcode::SendVar, Operand::Cv(_), []) => Some(calls::send::<CV>),
                    (Opcode::SendVar, ..) | (_, Operand::Cv(_), _) => None,
                    (_, Operand::This, _) => Some(calls::send_this),
                    _ => by_op1!(calls::send::<A>),
                }
            }
            Opcode::DoFcall if let (Operand::Number(count), Operand::Unused) = (op1, op2) => {
                self.op.extended.set(count as i32);
                self.op.cache.set(super::super::calls::header_flags(opline.extended) as usize);
                instance!(calls::call::<S>; S: bool = self.function.code.strict_types => [false, true])
            }
            Opcode::Recv if let Operand::Cv(index) = op1 => {
                self.op
                    .extended
                    .set(tag_set(self.function.code.parameters[index as usize].declared_type.as_ref()?.mask));
                Some(calls::receive)
            }
            Opcode::VerifyReturnType => {
                self.op.extended.set(tag_set(self.function.code.return_type.as_ref()?.mask));
                let a = if matches!(op1, Operand::Const(_)) { UNUSED } else { self.kind(op1) };
                instance!(calls::verify::<A>; A: u8 = a => [TMP, CV])
            }
            Opcode::Return => {
                self.op.extended.set(self.function.variables as i32);
                by_op1!(calls::finish::<A>)
            }
            _ if !matches!(op1, Operand::Cv(_) | Operand::This) => None,
            _ if flow::steps(&self.function.code, self.at).is_empty() => self.write_variable(),
            _ => self.write_element(),
        }
    }

    fn arithmetic(&self, operator: BinaryOp, destination: u8) -> Option<Handler> {
        let as_cv = |kind| if kind == TMP { CV } else { kind };
        let (a, b) = self.kinds();
        let (a, b) = (as_cv(a), as_cv(b));
        macro_rules! with {
            ($a:expr, $b:tt) => {
                instance!(arithmetic::binary::<O, $a, B, R>;
                    O: u32 = operator as u32 => [0, 1, 2, 3, 4, 6, 7, 8, 9, 10]
                    B: u8 = b => $b
                    R: u8 = destination => [TMP, CV, NEXT_CV])
            };
        }
        if a == CONST { with!(CONST, [CV]) } else { with!(CV, [CV, CONST, INT]) }
    }

    fn test(&self) -> Option<Handler> {
        let opline = self.opline;
        let by_class = matches!(opline.opcode, Opcode::InstanceOf | Opcode::IssetProp | Opcode::EmptyProp);
        if by_class && matches!(opline.op1, Operand::Const(_)) {
            return None;
        }
        // These keep what they look up in the cache.
        let (a, b) = if by_class { (self.kind(opline.op1), UNUSED) } else { self.kinds() };
        let then = self.then(matches!(opline.opcode, Opcode::BoolNot | Opcode::IsNotEqual | Opcode::IsNotIdentical));
        macro_rules! test {
            ($handler:expr; $($clauses:tt)*) => {
                instance!($handler; $($clauses)* THEN: u8 = then => [STORE, STORE_NEGATED, JUMP_IF, JUMP_UNLESS])
            };
        }
        let has_tag = |set: i32, warns: bool| {
            self.op.cache.set(set as usize);
            test!(has_tag::<WARNS, A, THEN>; WARNS: bool = warns => [false, true] A: u8 = a => [TMP, CV])
        };
        let relation = match opline.opcode {
            Opcode::Bool | Opcode::BoolNot => return test!(truth::<A, THEN>; A: u8 = a => [TMP, CV]),
            Opcode::TypeCheck => {
                let mask = TypeMask(opline.extended);
                let is_by_tag = mask.contains(TypeMask::BOOL) || !mask.intersects(TypeMask::BOOL);
                return is_by_tag.then(|| has_tag(tag_set(mask), true))?;
            }
            Opcode::Isset => return has_tag(tag_set(TypeMask::MIXED) & !tag_set(TypeMask::NULL), false),
            Opcode::IsPassed => return has_tag(tag_set(TypeMask::MIXED), false),
            Opcode::InstanceOf => return test!(objects::instance_of::<A, THEN>; A: u8 = a => [TMP, CV]),
            Opcode::IssetDim => {
                return test!(elements::is_set::<A, B, THEN>; A: u8 = a => [TMP, CV] B: u8 = b => [CONST, INT, TMP, CV]);
            }
            Opcode::IsEqual | Opcode::IsNotEqual => EQUAL,
            Opcode::IsIdentical | Opcode::IsNotIdentical => IDENTICAL,
            Opcode::IsSmaller => SMALLER,
            Opcode::IsSmallerOrEqual => SMALLER_OR_EQUAL,
            _ => return None,
        };
        macro_rules! with {
            ($a:tt, $b:tt) => {
                test!(compare::<RELATION, A, B, THEN>;
                    RELATION: u8 = relation => [EQUAL, IDENTICAL, SMALLER, SMALLER_OR_EQUAL]
                    A: u8 = a => $a
                    B: u8 = b => $b)
            };
        }
        if a == CONST { with!([CONST], [TMP, CV]) } else { with!([TMP, CV], [CONST, INT, TMP, CV]) }
    }

    fn fetch(&mut self) -> Option<Handler> {
        let (a, b) = self.kinds();
        let (quiet, destination) = (self.opline.opcode == Opcode::FetchDimIs, self.destination());
        // Destructuring keeps its container, and does not index strings; the sign of `extended` says so.
        let is_list = self.opline.opcode == Opcode::FetchListR;
        self.op.extended.set(if is_list { i32::MIN } else { 0 });
        let a = if is_list && a == TMP { CV } else { a };
        instance!(elements::fetch::<QUIET, A, B, R>;
            QUIET: bool = quiet => [false, true]
            A: u8 = a => [CONST, TMP, CV]
            B: u8 = b => [CONST, INT, TMP, CV]
            R: u8 = destination => [TMP, NEXT_CV])
    }

    fn write_variable(&mut self) -> Option<Handler> {
        let (opline, result) = (self.opline, self.kind(self.opline.result));
        let post = matches!(opline.opcode, Opcode::PostInc | Opcode::PostDec);
        let count = |by: i64| {
            instance!(arithmetic::count::<BY, POST, R>;
                BY: i64 = by => [1, -1] POST: bool = post => [false, true] R: u8 = result => [UNUSED, TMP])
        };
        match (opline.opcode, result) {
            (Opcode::PreInc | Opcode::PostInc, _) => count(1),
            (Opcode::PreDec | Opcode::PostDec, _) => count(-1),
            (Opcode::MakeRef, TMP) => Some(moves::make_reference),
            (Opcode::AssignRef, UNUSED) if matches!(opline.op2, Operand::Tmp(_)) => Some(moves::assign_reference),
            (Opcode::Assign, TMP) => {
                let b = self.kind(opline.op2);
                instance!(moves::assign_and_keep::<B>; B: u8 = b => [CONST, TMP, CV])
            }
            (Opcode::Assign, UNUSED) => {
                (self.op.result, self.op.op1) = (self.op.op1, self.op.op2);
                let a = self.kind(opline.op2);
                instance!(moves::copy::<A, CV>; A: u8 = a => [CONST, TMP, CV])
            }
            (Opcode::AssignOp, UNUSED) => {
                self.op.result = self.op.op1;
                match BinaryOp::from_extended(opline.extended) {
                    BinaryOp::Concat => {
                        let b = self.kind(opline.op2);
                        instance!(moves::append::<B>; B: u8 = b => [CONST, TMP, CV])
                    }
                    operator => self.arithmetic(operator, CV),
                }
            }
            _ => None,
        }
    }

    fn write_element(&self) -> Option<Handler> {
        let (opline, b) = (self.opline, self.kind(self.opline.op2));
        let ends_in_property = flow::steps(&self.function.code, self.at).last()?.opcode == Opcode::StepProp;
        let count = |operator: BinaryOp| {
            self.op.cache.set(1);
            self.op.extended.set(operator as i32);
            Some(if ends_in_property { objects::write::<INT> as Handler } else { elements::modify::<INT> })
        };
        match (opline.opcode, opline.result) {
            (Opcode::MakeRef, Operand::Tmp(_)) => Some(elements::make_reference),
            (_, Operand::Tmp(_)) => None,
            (Opcode::Assign | Opcode::AssignOp, _) if ends_in_property => {
                self.op.extended.set(if opline.opcode == Opcode::Assign { -1 } else { opline.extended as i32 });
                instance!(objects::write::<B>; B: u8 = b => [CONST, TMP, CV])
            }
            (Opcode::Assign, _) if flow::steps(&self.function.code, self.at).len() == 1 => {
                instance!(elements::assign_one::<B>; B: u8 = b => [CONST, TMP, CV])
            }
            (Opcode::Assign, _) => instance!(elements::assign::<B>; B: u8 = b => [CONST, TMP, CV]),
            (Opcode::AssignOp, _) if opline.extended == BinaryOp::Concat as u32 => {
                instance!(elements::append::<B>; B: u8 = b => [CONST, TMP, CV])
            }
            (Opcode::AssignOp, _) => instance!(elements::modify::<B>; B: u8 = b => [CONST, TMP, CV]),
            (Opcode::PreInc | Opcode::PostInc, _) => count(BinaryOp::Add),
            (Opcode::PreDec | Opcode::PostDec, _) => count(BinaryOp::Sub),
            _ => None,
        }
    }
}
