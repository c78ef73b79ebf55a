//! Chooses each opline's handler, and fills its op with what that handler expects.

use std::cell::Cell;

use minivm_lang::flow;
use minivm_lang::opline::{BinaryOp, CastKind, CodeKind, FETCH_GLOBAL, Opcode, Operand, Opline};

use super::super::op::Handler;
use super::super::{Linked, Op};
use super::*;
use crate::value::array::MAX_FIELDS;
use crate::{KeyRef, UserFunction};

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

mod calls;
mod conditions;
mod writes;

/// Fast handlers run one another only within a stretch of this many oplines, which bounds the native stack in a build
/// where their calls do not become jumps.
const STRETCH: u32 = 1024;

struct Selection<'a> {
    function: &'a UserFunction,
    linked: &'a Linked,
    at: u32,
    opline: Opline,
    op: Op,
    /// The last opline whose work the handler does.
    last: Cell<u32>,
    has_constant: Cell<bool>,
}

pub(in super::super) unsafe fn select(function: &UserFunction, linked: &Linked, at: u32) -> Op {
    let opline = function.code.oplines[at as usize];
    let [op1, op2, result] =
        [opline.op1, opline.op2, opline.result].map(|operand| function.slot(operand).unwrap_or_default());
    let distance = |target: u32| (target as i32 - at as i32) * size_of::<Op>() as i32;
    let extended = Cell::new(opline.jump_target().map_or(opline.extended as i32, distance));
    let op = Op { handler: Cell::new(run_general), op1, op2, result, extended, cache: Cell::new(0) };
    let mut selection =
        Selection { function, linked, at, opline, op, last: Cell::new(at), has_constant: Cell::new(false) };
    if let Some(handler) = selection.handler().filter(|_| !selection.leaves_stretch()) {
        selection.op.handler.set(handler);
    }
    selection.op
}

impl Selection<'_> {
    /// Whether the handler may lead to a later stretch. A loop head counts its passes instead.
    fn leaves_stretch(&self) -> bool {
        let (code, last) = (&self.function.code, self.last.get());
        let next = last + 1 + flow::steps(code, last).len() as u32;
        let furthest = code.oplines[last as usize].jump_target().unwrap_or(0).max(next);
        self.opline.opcode != Opcode::Loop && furthest / STRETCH > self.at / STRETCH
    }

    /// The opline that comes `distance` after this one.
    fn ahead(&self, distance: u32) -> Option<&Opline> {
        self.function.code.oplines.get((self.at + distance) as usize)
    }

    /// If `fuses`, notes that the handler does the work of that many more oplines.
    fn covers(&self, oplines: u32, fuses: bool) -> bool {
        if fuses {
            self.last.set(self.at + oplines);
        }
        fuses
    }

    fn steps(&self) -> &[Opline] {
        flow::steps(&self.function.code, self.at)
    }

    fn constant(&self, operand: Operand) -> Option<&Value> {
        if let Operand::Const(index) = operand { Some(&self.linked.constants[index as usize]) } else { None }
    }

    /// The operand's kind. A constant goes in the cache, so of two constants the second has no kind.
    unsafe fn kind(&self, operand: Operand) -> u8 {
        match operand {
            Operand::Cv(_) | Operand::This => CV,
            Operand::Tmp(_) => TMP,
            Operand::Const(_) if self.has_constant.replace(true) => u8::MAX,
            Operand::Const(index) => {
                self.op.remember(&self.linked.constants[index as usize]);
                CONST
            }
            _ => UNUSED,
        }
    }

    /// Like [`Selection::kind`], but tells `$this` from a CV.
    unsafe fn object_kind(&self, operand: Operand) -> u8 {
        match operand {
            Operand::This => THIS,
            Operand::Const(_) => UNUSED,
            _ => self.kind(operand),
        }
    }

    /// Like [`Selection::kind`], but puts an integer, or with `floats` any number, in the op itself.
    unsafe fn number_kind(&self, operand: Operand, floats: bool) -> u8 {
        let kind = self.kind(operand);
        match self.constant(operand).filter(|_| kind == CONST) {
            Some(number) if number.tag() == Tag::Int || (floats && number.tag() == Tag::Float) => {
                self.op.cache.set(number.payload() as usize);
                if number.tag() == Tag::Int { INT } else { FLOAT }
            }
            _ => kind,
        }
    }

    /// The kinds of both operands, where the second may be an integer in the op itself.
    unsafe fn kinds(&self) -> (u8, u8) {
        (self.kind(self.opline.op1), self.number_kind(self.opline.op2, false))
    }

    /// Whether the opline at this distance is followed by one that only assigns its result to a CV.
    fn is_only_assigned(&self, distance: u32) -> bool {
        let Some((own, next)) = self.ahead(distance).zip(self.ahead(distance + 1)) else { return false };
        matches!(
            (own.result, next.opcode, next.op1, next.result),
            (Operand::Tmp(_), Opcode::Assign, Operand::Cv(_), Operand::Unused)
        ) && next.op2 == own.result
            && self.ahead(distance + 2).is_some_and(|after| !after.opcode.is_step())
    }

    /// The kind of the result, which goes straight to a CV if the next opline only assigns it.
    unsafe fn destination(&self) -> u8 {
        if self.covers(1, self.is_only_assigned(0)) { NEXT_CV } else { self.kind(self.opline.result) }
    }

    unsafe fn handler(&mut self) -> Option<Handler> {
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
                instance!(strings::concat::<A, B>; A: u8 = a => [CONST, TMP, CV] B: u8 = b => [CONST, TMP, CV])
            }
            opcode if let Some(operator) = BinaryOp::of(opcode) => self.arithmetic(operator, self.destination()),
            Opcode::Spaceship => match self.kinds() {
                (TMP | CV, TMP | CV) => Some(arithmetic::spaceship::<CV>),
                (TMP | CV, INT) => Some(arithmetic::spaceship::<INT>),
                _ => None,
            },
            Opcode::BitNot if self.kind(op1) != CONST => Some(arithmetic::bit_not),
            Opcode::Cast => match (CastKind::from_extended(opline.extended), self.kind(op1)) {
                (CastKind::Int, TMP | CV) => Some(arithmetic::cast_to_int),
                (CastKind::Float, TMP | CV) => Some(arithmetic::cast_to_float),
                (CastKind::String, a) => instance!(strings::cast::<A>; A: u8 = a => [TMP, CV]),
                (CastKind::Array, a) => instance!(elements::cast::<A>; A: u8 = a => [TMP, CV]),
                _ => None,
            },
            Opcode::Strlen => by_op1!(strings::length::<A>),
            Opcode::Echo => by_op1!(strings::echo::<A>),
            Opcode::Count => by_op1!(elements::count::<A>),
            Opcode::HasFunction if matches!(opline.result, Operand::JumpIfFalse(_)) => Some(branches::has_function),
            opcode if opcode.is_test() => self.test(),
            Opcode::QmAssign => {
                let jumps = self.ahead(1)?.opcode == Opcode::Jmp && !matches!(op1, Operand::Tmp(_));
                let (a, destination) = (self.kind(op1), self.destination());
                if self.covers(1, jumps) {
                    return instance!(moves::copy_and_jump::<A>; A: u8 = a => [CONST, CV]);
                }
                instance!(moves::copy::<A, R>; A: u8 = a => [CONST, TMP, CV] R: u8 = destination => [TMP, NEXT_CV])
            }
            Opcode::CopyTmp => Some(moves::copy_temporary),
            Opcode::Free if self.kind(op1) == TMP => Some(moves::free),
            Opcode::FetchDimR | Opcode::FetchDimIs | Opcode::FetchListR => self.fetch(),
            Opcode::FetchConstant => Some(moves::fetch_constant),
            Opcode::RopeInit => by_op1!(strings::cast::<A>),
            Opcode::RopeAdd => {
                self.op.op2 = self.op.op1;
                by_op1!(strings::append::<A>)
            }
            Opcode::InitArray => Some(if self.starts_record() { elements::new_record } else { elements::new_array }),
            Opcode::AddArrayUnpack => by_op1!(elements::add_all::<A>),
            Opcode::FetchNamed => match (opline.extended & FETCH_GLOBAL != 0, op1) {
                (true, Operand::Const(_)) => Some(names::fetch_global),
                (is_global, _) => {
                    let a = self.kind(op1);
                    instance!(names::fetch::<G, A>; G: bool = is_global => [false, true] A: u8 = a => [TMP, CV])
                }
            },
            Opcode::BeginSilence => Some(names::begin_silence),
            Opcode::EndSilence => Some(names::end_silence),
            Opcode::DeclareClosure => Some(classes::declare_closure),
            Opcode::Capture => by_op1!(classes::capture::<A>),
            Opcode::FetchClassName => by_op1!(classes::fetch_class_name::<A>),
            Opcode::RecvVariadic => self.receive_rest(),
            Opcode::AssignJoined => Some(walk::walk),
            Opcode::AddArrayElement if let (Operand::Const(_), Operand::Const(key)) = (op1, op2) => {
                self.kind(op1);
                self.op.extended.set(key as i32);
                Some(elements::add_constants)
            }
            Opcode::AddArrayElement => {
                let (a, b) = (self.kind(op1), self.kind(op2));
                instance!(elements::add::<A, B>; A: u8 = a => [CONST, TMP, CV] B: u8 = b => [CONST, TMP, CV, UNUSED])
            }
            opcode if opcode.is_step() => {
                self.describe_step();
                None
            }
            Opcode::FetchPropR | Opcode::FetchPropIs => {
                let (a, destination) = (self.object_kind(op1), self.destination());
                instance!(properties::fetch::<A, R>;
                    A: u8 = a => [TMP, CV, THIS] R: u8 = destination => [TMP, NEXT_CV])
            }
            Opcode::FetchThis if self.function.code.kind == CodeKind::Closure => Some(classes::fetch_this),
            Opcode::FetchClass => self.fetch_class(),
            Opcode::FetchClassConstant => Some(classes::fetch_constant),
            Opcode::FetchStaticProp => Some(classes::fetch_static),
            Opcode::New => Some(classes::instantiate),
            Opcode::BindStaticOrInit if self.function.code.kind == CodeKind::Closure => None,
            Opcode::BindGlobal => Some(moves::bind_global),
            Opcode::BindStaticOrInit if let Operand::Number(index) = op2 => {
                self.op.remember(&self.function.statics[index as usize]);
                Some(moves::bind_static)
            }
            Opcode::Loop => {
                self.op.remember(self.linked.loop_anchor(self.at));
                Some(moves::loop_head)
            }
            Opcode::Jmp if self.is_loop_head(opline.extended) => Some(moves::repeat),
            Opcode::Jmp => Some(moves::jump),
            Opcode::JmpSet => by_op1!(branches::jump_if_truthy::<A>),
            Opcode::Coalesce => by_op1!(moves::coalesce::<A>),
            Opcode::Switch if !matches!(op1, Operand::Const(_)) => {
                self.op.remember(&self.function.code.jump_tables[opline.extended as usize]);
                self.op.extended.set(self.at as i32);
                Some(branches::switch)
            }
            Opcode::FastCall => {
                let a = self.kind(op1);
                self.op.cache.set(self.at as usize + 1);
                instance!(branches::enter_finally::<A>; A: u8 = a => [UNUSED, TMP, CV])
            }
            Opcode::FastRet => {
                self.op.extended.set(self.at as i32);
                Some(branches::leave_finally)
            }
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
            Opcode::InitFcall
            | Opcode::InitMethodCall
            | Opcode::InitConstructor
            | Opcode::InitStaticCall
            | Opcode::InitDynamicCall
            | Opcode::InitUserCall => self.open_call(),
            opcode if opcode.sends_one() && op2 == Operand::Unused => self.send(),
            Opcode::DoFcall => self.call(),
            Opcode::EnterClosure => self.enter_closure(),
            Opcode::Recv => self.receive(),
            Opcode::VerifyReturnType | Opcode::Return => self.finish(),
            _ if !self.steps().is_empty() => self.write_path(),
            _ if matches!(op1, Operand::Cv(_)) => self.write_variable(),
            _ => None,
        }
    }

    /// Whether the first element of this literal has a constant key. Its shape is worked out only if it runs.
    fn starts_record(&self) -> bool {
        let first = (1..=MAX_FIELDS as u32)
            .map_while(|distance| self.ahead(distance))
            .find(|own| own.result == self.opline.result);
        self.opline.extended > 0 && first.is_some_and(|first| matches!(first.op2, Operand::Const(_)))
    }

    fn is_loop_head(&self, at: u32) -> bool {
        self.function.code.oplines[at as usize].opcode == Opcode::Loop
    }

    unsafe fn arithmetic(&self, operator: BinaryOp, destination: u8) -> Option<Handler> {
        let as_cv = |operand| Some(self.number_kind(operand, true)).filter(|&kind| kind != TMP).unwrap_or(CV);
        let (a, b) = (as_cv(self.opline.op1), as_cv(self.opline.op2));
        macro_rules! with {
            ($operators:tt, $a:tt, $b:tt, $results:tt) => {
                instance!(arithmetic::binary::<O, false, A, B, R>;
                    O: u32 = operator as u32 => $operators
                    A: u8 = a => $a
                    B: u8 = b => $b
                    R: u8 = destination => $results)
            };
        }
        if let Some(pair) = (destination == TMP && b == CV).then(|| self.float_pair(operator, a)).flatten() {
            return Some(pair);
        }
        match (a, b) {
            (FLOAT, _) => with!([0, 1, 2, 3], [FLOAT], [CV], [TMP, NEXT_CV]),
            (_, FLOAT) => with!([0, 1, 2, 3], [CV], [FLOAT], [TMP, CV, NEXT_CV]),
            (INT, _) => with!([0, 1, 2, 3, 4, 6, 7, 8, 9, 10], [INT], [CV], [TMP, NEXT_CV]),
            _ => with!([0, 1, 2, 3, 4, 6, 7, 8, 9, 10], [CV], [CV, INT], [TMP, CV, NEXT_CV]),
        }
    }

    /// Two operators, of which the second takes the result of the first and a CV or a temporary.
    fn float_pair(&self, first: BinaryOp, a: u8) -> Option<Handler> {
        let (next, result) = (self.ahead(1)?, self.opline.result);
        let is_slot = |operand| matches!(operand, Operand::Cv(_) | Operand::Tmp(_));
        let (second, destination) = match (next.opcode, next.op1, next.result) {
            _ if !is_slot(next.op1) || !is_slot(next.op2) || (next.op1 == result) == (next.op2 == result) => {
                return None;
            }
            (Opcode::AssignOp, Operand::Cv(_), Operand::Unused) if !self.ahead(2)?.opcode.is_step() => {
                (BinaryOp::from_extended(next.extended), CV)
            }
            (opcode, ..) => (BinaryOp::of(opcode)?, if self.is_only_assigned(1) { NEXT_CV } else { TMP }),
        };
        let pair = instance!(arithmetic::float_pair::<FIRST, SECOND, LEADS, A, R>;
            FIRST: u32 = first as u32 => [0, 1, 2]
            SECOND: u32 = second as u32 => [0, 1, 2]
            LEADS: bool = (next.op1 == result) => [false, true]
            A: u8 = a => [CV, FLOAT]
            R: u8 = destination => [TMP, CV, NEXT_CV]);
        self.covers(1 + u32::from(destination == NEXT_CV), pair.is_some());
        pair
    }

    unsafe fn fetch(&self) -> Option<Handler> {
        let (a, b) = self.kinds();
        let (flags, a) = match self.opline.opcode {
            Opcode::FetchDimIs => (elements::QUIET, a),
            Opcode::FetchListR => (elements::DESTRUCTURES, if a == TMP { CV } else { a }),
            _ => (0, a),
        };
        self.op.extended.set(flags);
        let (key, destination) = (self.constant(self.opline.op2).filter(|_| b == CONST), self.destination());
        if let Some(KeyRef::Str(_)) = key.and_then(KeyRef::exact) {
            return instance!(elements::fetch_field::<A, R>; A: u8 = a => [TMP, CV] R: u8 = destination => [TMP, NEXT_CV]);
        }
        instance!(elements::fetch::<A, B, R>;
            A: u8 = a => [CONST, TMP, CV] B: u8 = b => [INT, TMP, CV] R: u8 = destination => [TMP, NEXT_CV])
    }
}
