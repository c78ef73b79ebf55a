//! The general form of every opline.
//!
//! A form takes all the temporaries that it consumes before it does anything that can fail, so that after a throw
//! they have been released. It works on counted copies of its operands, since a warning may run an error handler that
//! changes the variables they came from.

mod accessors;
mod arguments;
mod arrays;
mod compute;
mod control;
mod implicit;
mod iteration;
mod objects;
mod place;
mod variables;

use minivm_lang::opline::{BinaryOp, IncludeKind, JumpTable, Opcode, Operand, Opline};

pub use accessors::ImplicitCall;
pub use compute::compute;
pub use implicit::Phase;
pub use iteration::{is_kept_by_foreach, next_of_object};

use super::Op;
use crate::builtin::Call;
use crate::{Frame, Slot, Str, Throw, UserFunction, Value, View, Vm, bytes, ops};

/// Where the interpreter goes after an opline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// To this opline of the same frame.
    At(u32),
    /// To the [start](Frame::start) of this new frame.
    Entered(Frame),
    /// To the caller: the frame has released its variables and stored its result.
    Returned,
}

/// Runs opline `at` of `frame` from `phase` on, up to its end or to a frame that it enters.
#[inline]
pub unsafe fn step(vm: &Vm, frame: Frame, at: u32, phase: Phase) -> Result<Next, Throw> {
    let function = frame.user_function();
    let op = &function.linked().ops[at as usize];
    vm.set_position(frame, op);
    let execution = Execution { vm, frame, function, at, opline: &function.code.oplines[at as usize], op };
    let next = if phase == Phase::Start { execution.run() } else { execution.go_on_in(phase) }?;
    if let Next::At(next) = next {
        super::finish_opline(vm, frame, at, next)?;
    }
    Ok(next)
}

struct Execution<'a> {
    vm: &'a Vm,
    frame: Frame,
    function: &'a UserFunction,
    at: u32,
    opline: &'a Opline,
    op: &'a Op,
}

type Outcome = Result<Next, Throw>;

impl Execution<'_> {
    unsafe fn run(&self) -> Outcome {
        let (vm, opline) = (self.vm, self.opline);
        match opline.opcode {
            opcode
                if opcode.may_enter_frame()
                    && let Some(call) = self.implicit_call() =>
            {
                self.call_for_opline(call)
            }
            opcode if opcode.only_computes() => self.compute(),
            Opcode::Strlen => self.as_builtin(b"strlen"),
            Opcode::Count => self.as_builtin(b"count"),
            Opcode::HasFunction => self.has_function(),
            Opcode::IsPassed => self.decide(!self.take(opline.op1).is_undef()),

            Opcode::QmAssign => self.produce(self.read(opline.op1)?.into_dereferenced()),
            Opcode::CopyTmp => self.produce(self.copy(opline.op1)),
            Opcode::Free => self.read(opline.op1).and(self.go_on()),
            Opcode::FetchConstant => self.fetch_constant(),
            Opcode::FetchNamed => self.fetch_named(),
            Opcode::FetchGlobals => self.produce(vm.globals().to_array()),

            Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp | Opcode::EmptyProp => self.fetch_property(),
            Opcode::FetchThis => self.fetch_this(),
            Opcode::FetchClass => self.fetch_class(),
            Opcode::FetchClassName => self.fetch_class_name(),
            Opcode::FetchClassConstant => self.fetch_class_constant(),
            Opcode::FetchStaticProp => self.fetch_static_property(),
            Opcode::InstanceOf => self.instance_of(),
            Opcode::New => self.instantiate(),
            Opcode::Clone => self.clone_object(),
            Opcode::DeclareClass => self.declare_class(),
            Opcode::DeclareClosure => self.declare_closure(),
            Opcode::Capture => self.capture(),
            Opcode::EnterClosure => self.enter_closure(),
            Opcode::MakeClosure => self.make_closure(),
            Opcode::InitMethodCall => self.open_method_call(),
            Opcode::InitStaticCall => self.open_static_call(),
            Opcode::InitConstructor => self.open_constructor(),
            Opcode::InitParentHook => self.open_parent_hook(),
            Opcode::Throw => self.throw(),
            Opcode::FastCall => self.enter_finally(),
            Opcode::FastRet => self.leave_finally(),
            Opcode::GeneratorCreate => self.create_generator(),
            Opcode::Yield | Opcode::YieldFrom => self.suspend(),

            Opcode::RopeAdd => {
                let piece = ops::to_string(vm, &self.read(opline.op1)?)?;
                self.frame.update(self.slot(opline.result), |rope| place::append(vm, rope, &piece)).and(self.go_on())
            }
            Opcode::InitArray => self.start_array(),
            Opcode::AddArrayElement => self.add_element(),
            Opcode::AddArrayUnpack => self.add_unpacked(),

            Opcode::Assign => self.assign(),
            Opcode::AssignJoined => self.assign_joined(),
            Opcode::AssignOp => self.assign_op(),
            Opcode::PreInc | Opcode::PreDec | Opcode::PostInc | Opcode::PostDec => self.count_by_one(),
            Opcode::MakeRef => self.make_reference(),
            Opcode::AssignRef => self.assign_reference(),
            Opcode::Unset => self.unset(),
            Opcode::BindGlobal => self.bind_global(),
            Opcode::BindStaticOrInit | Opcode::BindStatic => self.bind_static(),

            Opcode::Loop => self.go_on(),
            Opcode::Jmp => self.jump(),
            Opcode::JmpSet => {
                let value = self.read(opline.op1)?;
                if ops::to_bool(vm, &value)? { self.produce(value).and(self.jump()) } else { self.go_on() }
            }
            Opcode::Coalesce => {
                let value = self.take(opline.op1);
                if value.is_null() { self.go_on() } else { self.produce(value).and(self.jump()) }
            }
            Opcode::Switch => {
                let table = &self.function.code.jump_tables[opline.extended as usize];
                Ok(Next::At(switch_target(table, &self.copy(opline.op1).into_dereferenced()).unwrap_or(self.at + 1)))
            }
            Opcode::MatchError => Err(self.match_error()),
            Opcode::FeReset => self.start_iteration(),
            Opcode::FeResetRef => self.start_iteration_by_reference(),
            Opcode::FeFetch => self.iterate(),
            Opcode::FeFetchRef => self.iterate_by_reference(),
            Opcode::FeFree => {
                // What an iterator last gave goes before the iterator.
                drop([1, 0, 2].map(|index| self.frame.take(self.slot(opline.op1).plus(index))));
                self.go_on()
            }

            Opcode::InitFcall => self.open_call(),
            Opcode::InitDynamicCall => self.open_dynamic_call(),
            Opcode::SendVal | Opcode::SendPart | Opcode::SendVar | Opcode::SendResult => self.send(),
            Opcode::InitUserCall => self.open_user_call(),
            Opcode::SendUser => self.send_to_callback(),
            Opcode::SendArray => self.send_array(),
            Opcode::SendUnpack => self.send_unpacked(),
            Opcode::DoFcall => self.call(),
            Opcode::Recv => self.receive(),
            Opcode::RecvVariadic => self.receive_rest(),
            Opcode::VerifyReturnType => self.verify_return_type(),
            Opcode::Return => self.finish(self.read(opline.op1)?),
            Opcode::GeneratorReturn => self.finish_generator(),
            Opcode::ReturnByRef => self.return_reference(),

            Opcode::Echo => vm.echo(&ops::to_string(vm, &self.read(opline.op1)?)?).and(self.go_on()),
            Opcode::AssertCheck => self.produce(vm.assertions_enabled()),
            Opcode::Ticks => vm.tick(opline.extended).and(self.go_on()),
            Opcode::BeginSilence => self.produce(vm.begin_silence()),
            Opcode::EndSilence => {
                vm.end_silence(&self.take(opline.op1));
                self.go_on()
            }
            Opcode::IncludeOrEval => {
                let subject = ops::to_string(vm, &self.read(opline.op1)?)?;
                self.produce(vm.include(IncludeKind::from_extended(opline.extended), &subject, self.frame)?)
            }
            Opcode::DeclareFunction => {
                let code = &self.function.code.functions[opline.extended as usize];
                vm.declare_function(code, &self.function.file).and(self.go_on())
            }
            Opcode::DeclareConst => {
                let (name, UserFunction { code, file, .. }) = (self.name(opline.op1), self.function);
                if vm.define_constant(name, self.read(opline.op2)?)? && opline.extended > 0 {
                    vm.set_constant_attributes(name, code, opline.extended as usize - 1, file);
                }
                self.go_on()
            }
            opcode => unreachable!("{opcode:?} only computes, or is a step"),
        }
    }

    fn slot(&self, operand: Operand) -> Slot {
        self.function.slot(operand).expect("the operand is a CV or a temporary")
    }

    fn name(&self, operand: Operand) -> &Str {
        self.function.constant(index(operand)).as_str().expect("the constant is a name")
    }

    /// A copy of the operand as it is stored. An unused one is undefined.
    #[inline]
    unsafe fn copy(&self, operand: Operand) -> Value {
        match operand {
            Operand::Const(index) => self.function.constant(index).clone(),
            _ => self.function.slot(operand).map_or(Value::UNDEF, |slot| (*self.frame.peek(slot)).clone()),
        }
    }

    /// Consumes a temporary, or copies the value of anything else.
    #[inline]
    unsafe fn take(&self, operand: Operand) -> Value {
        match operand {
            Operand::Tmp(index) => self.frame.take(self.function.temporary(index)),
            _ => self.copy(operand).into_dereferenced(),
        }
    }

    /// Turns what was taken from an undefined CV into a warning and null.
    #[inline]
    fn defined(&self, operand: Operand, value: Value) -> Result<Value, Throw> {
        match operand {
            Operand::Cv(index) if value.is_undef() => {
                self.vm.warning(bytes!["Undefined variable $", self.function.code.variables[index as usize]])?;
                Ok(Value::NULL)
            }
            _ => Ok(value),
        }
    }

    #[inline]
    unsafe fn read(&self, operand: Operand) -> Result<Value, Throw> {
        self.defined(operand, self.take(operand))
    }

    unsafe fn compute(&self) -> Outcome {
        use Opcode::*;
        let Opline { opcode, op1, op2, .. } = *self.opline;
        let mut a = if opcode == FetchListR { self.copy(op1).into_dereferenced() } else { self.take(op1) };
        let b = self.take(op2);
        if !matches!(opcode, Isset | Empty | IssetDim | EmptyDim | FetchDimIs) {
            a = self.defined(op1, a).map_err(|throw| self.compute_despite(throw, &Value::NULL, &b))?;
        }
        let b = self.defined(op2, b).map_err(|throw| self.compute_despite(throw, &a, &Value::NULL))?;
        let result = compute(self.vm, self.opline, &a, &b);
        drop(if self.opline.frees_op1_first() { [a, b] } else { [b, a] });
        let result = result?;
        if opcode.is_test() { self.decide(result.payload() != 0) } else { self.produce(result) }
    }

    /// An operator still fails for its own reasons once the handler of an undefined operand has thrown.
    #[cold]
    fn compute_despite(&self, throw: Throw, a: &Value, b: &Value) -> Throw {
        if BinaryOp::of(self.opline.opcode).is_none() {
            return throw;
        }
        self.vm.go_on_despite_throw();
        self.vm.end_despite(throw, compute(self.vm, self.opline, a, b).err())
    }

    #[inline]
    unsafe fn write(&self, operand: Operand, value: Value) {
        match operand {
            Operand::Tmp(index) => self.frame.init(self.function.temporary(index), value),
            Operand::Cv(index) => self.frame.assign(Slot::variable(index), value),
            _ => {}
        }
    }

    #[inline]
    unsafe fn produce(&self, value: impl Into<Value>) -> Outcome {
        self.write(self.opline.result, value.into());
        self.go_on()
    }

    #[inline]
    fn go_on(&self) -> Outcome {
        Ok(Next::At(self.at + 1))
    }

    fn jump(&self) -> Outcome {
        Ok(Next::At(self.opline.extended))
    }

    unsafe fn decide(&self, holds: bool) -> Outcome {
        match (self.opline.result, holds) {
            (Operand::JumpIfTrue(target), true) | (Operand::JumpIfFalse(target), false) => Ok(Next::At(target)),
            _ => self.produce(holds),
        }
    }

    /// Leaves to the builtin's own code an opline that stands for a call of it.
    unsafe fn as_builtin(&self, name: &[u8]) -> Outcome {
        let (vm, arguments) = (self.vm, &[self.read(self.opline.op1)?]);
        let builtin = vm.function(name).and_then(|function| function.as_builtin()).expect("the library has it");
        self.produce((builtin.run)(&Call {
            vm,
            builtin,
            arguments,
            context: &Value::UNDEF,
            strict: self.function.code.strict_types,
        })?)
    }

    unsafe fn match_error(&self) -> Throw {
        let subject = self.copy(self.opline.op1).into_dereferenced();
        let text = match subject.view() {
            View::Array(_) | View::Resource(_) => bytes!["of type ", ops::type_name(&subject)],
            View::Object(object) if object.class().kind() != minivm_lang::opline::ClassKind::Enum => {
                bytes!["of type ", object.class().display_name()]
            }
            _ => self.vm.describe_argument(&subject),
        };
        Throw::of_class("UnhandledMatchError", bytes!["Unhandled match case ", text])
    }
}

fn index(operand: Operand) -> u32 {
    match operand {
        Operand::Const(index) | Operand::Cv(index) | Operand::Number(index) => index,
        _ => unreachable!("{operand:?} is not an index"),
    }
}

/// Where a `Switch` goes, if its table covers the type of `subject`.
pub fn switch_target(table: &JumpTable, subject: &Value) -> Option<u32> {
    let target = match subject.view() {
        View::Int(number) if !table.ints.is_empty() => table.ints.get(&number),
        View::String(string) if !table.strings.is_empty() => table.strings.get(string.as_bytes()),
        _ => return None,
    };
    Some(target.copied().unwrap_or(table.default))
}
