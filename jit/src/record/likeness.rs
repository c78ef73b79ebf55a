//! Which steps of an opline are one case: those that the same code can serve.
//!
//! A value that the opline only moves may have any type, and one that it computes with may not. Steps are compared by a
//! hash, since a collision only makes a case less useful.

use std::hash::{Hash, Hasher};
use std::ptr;

use minivm_lang::opline::{BinaryOp, Opcode, Operand, Opline, TypeDeclaration};
use minivm_runtime::Tag;
use minivm_runtime::interpreter::ImplicitCall;
use minivm_runtime::object::Generator;
use minivm_runtime::value::array::Layout;
use rustc_hash::FxHasher;

use super::{Level, Outcome, Seen, Step};
use crate::site::Site;
use crate::tags::TagSet;

#[derive(Default)]
struct Likeness(FxHasher);

impl Step {
    pub(super) fn likeness(&self, site: Site) -> u64 {
        let mut likeness = Likeness::default();
        likeness.add((self.phase as u8, self.unusual));
        if !self.unusual {
            likeness.step(self, site);
        }
        likeness.0.finish()
    }

    /// Whether it is the end of a `foreach` over an array, for which any other case of that has the code too.
    pub fn ends_array(&self, opline: &Opline) -> bool {
        opline.opcode == Opcode::FeFetch && self.op1.tag == Tag::Array && self.levels.is_empty() && !self.unusual
    }
}

impl Likeness {
    fn add(&mut self, part: impl Hash) {
        part.hash(&mut self.0);
    }

    fn moved(&mut self, seen: Seen) {
        self.add((seen.is_reference, seen.is_typed));
    }

    fn typed(&mut self, seen: Seen) {
        self.moved(seen);
        self.add(seen.tag as u8);
    }

    fn classed(&mut self, seen: Seen) {
        self.typed(seen);
        self.add(seen.class.map(ptr::from_ref));
    }

    fn checked(&mut self, seen: Seen, declared: Option<&TypeDeclaration>) {
        let is_accepted = declared.is_none_or(|declared| TagSet::accepted_by(declared.mask).has(seen.tag));
        if is_accepted { self.moved(seen) } else { self.typed(seen) }
    }

    fn step(&mut self, step: &Step, site: Site) {
        let opline = site.opline();
        self.add((step.context.map(|tag| tag as u8), step.is_found_by_name, step.spreads, step.returned.tag as u8));
        self.add(step.entered.map(|entered| (entered.function, entered.flags, entered.pause.map(ptr::from_ref))));
        let branches_itself = match opline.opcode {
            Opcode::Switch | Opcode::Coalesce | Opcode::JmpSet | Opcode::FeFetchRef => true,
            Opcode::FeFetch => step.op1.tag == Tag::Array || step.is_found_by_name,
            opcode => opcode.is_test() && opcode != Opcode::HasFunction,
        };
        self.add((!branches_itself || step.outcome == Outcome::Threw).then_some(step.outcome));
        if step.entered.is_some() && opline.opcode != Opcode::DoFcall {
            self.classed(if ImplicitCall::object_of(opline) == Some(opline.op2) { step.op2 } else { step.op1 });
        }
        for (depth, level) in step.levels.iter().enumerate() {
            self.level(level, opline.opcode, depth + 1 == step.levels.len());
        }
        self.operands(step, site);
    }

    fn level(&mut self, level: &Level, opcode: Opcode, is_last: bool) {
        let Level { container, key, element, .. } = *level;
        if container.tag == Tag::Class || level.holding.is_some() {
            self.classed(container)
        } else {
            self.typed(container)
        }
        self.add((level.holding, level.spelling));
        self.moved(element);
        // A hole, or a property that is not set.
        self.add(
            (level.position.is_some() && element.tag == Tag::Undef && container.tag != Tag::String)
                .then_some(element.number),
        );
        if level.is_member {
            return self.add(level.property.map(|own| {
                if level.is_of_scope { own.slot().unwrap_or(0) as usize } else { ptr::from_ref(own).addr() }
            }));
        }
        if opcode == Opcode::FeFetch {
            return self.add(container.layout as u8);
        }
        self.typed(key);
        let appends = key.tag == Tag::Undef;
        self.add(if appends { u8::from(container.layout == Layout::Hash) } else { container.layout as u8 });
        let may_miss = match opcode {
            Opcode::FetchDimIs | Opcode::IssetDim | Opcode::EmptyDim => true,
            Opcode::Assign => container.layout == Layout::Hash,
            opcode => opcode == Opcode::Unset,
        };
        let is_in_string = container.tag == Tag::String && opcode == Opcode::IssetDim;
        self.add(container.tag == Tag::String && key.number < 0);
        self.add((!(is_last && may_miss && (level.is_locatable() || is_in_string))).then_some(level.was_missing));
    }

    fn operands(&mut self, step: &Step, site: Site) {
        use Opcode::*;
        let (opline, code) = (site.opline(), &site.function.code);
        let is_constant = |operand| matches!(operand, Operand::Const(_));
        self.moved(step.op1);
        self.moved(step.op2);
        match opline.opcode {
            FetchPropR | FetchPropIs | IssetProp | FeFetch if step.is_found_by_name => self.moved(step.destination),
            FetchNamed => self.moved(step.returned),
            FetchClassName => self.typed(step.op1),
            Return if code.has_named_variables => self.add(step.had_extras),
            Loop | QmAssign | CopyTmp | Free | Return | GeneratorReturn | Capture | FastCall | Coalesce => {}
            Isset | IsPassed | TypeCheck | AssignRef | Unset | BindGlobal | BindStaticOrInit => {}
            IsIdentical | IsNotIdentical if is_constant(opline.op1) || is_constant(opline.op2) => {}
            Concat | RopeAdd | RopeInit => self.add([step.op1, step.op2].map(|seen| seen.tag == Tag::Object)),
            InstanceOf => self.classed(step.op2),
            AddArrayElement => self.typed(step.op2),
            FeFree => self.add(step.op1.outer_tag() == Tag::Array),
            Recv if let Operand::Cv(index) = opline.op1 => {
                self.checked(step.op1, code.parameters[index as usize].declared_type.as_ref())
            }
            VerifyReturnType => self.checked(step.op1, code.return_type.as_ref()),
            Assign => self.assigned(step),
            AssignJoined => {
                self.computation(step, opline);
                self.add(step.progress.tag == Tag::Object);
            }
            MakeRef => self.add(step.op1.tag == Tag::Undef),
            SendUnpack | SendArray => {
                self.add((step.op1.tag as u8, step.op1.layout as u8, step.op1.shape));
                self.add((step.op1.shape != 0).then_some((step.op1.number, step.callee)));
            }
            SendVal | SendPart | SendVar | SendResult | SendUser => {
                let takes_reference =
                    |callee: crate::Pinned| callee.function().takes_reference(opline.extended as usize);
                self.add((step.callee.map(takes_reference), step.op1.tag == Tag::Undef));
                self.add(step.callee.filter(|_| opline.op2 != Operand::Unused));
            }
            DoFcall => self.call(step),
            InitDynamicCall | InitUserCall => {
                self.add((step.callee, step.op1.tag as u8, step.op1.class.map(ptr::from_ref)))
            }
            InitMethodCall if !is_constant(opline.op2) => self.typed(step.op2),
            InitMethodCall | InitConstructor | InitStaticCall | New | FetchClassConstant | Clone | FeReset => {
                self.classed(step.op1)
            }
            EnterClosure | Yield => {
                self.typed(step.op2);
                step.arguments.iter().for_each(|&seen| self.moved(seen));
            }
            FeFetch => self.fetch(step),
            FetchDimR | FetchDimIs | FetchListR | IssetDim | EmptyDim => {
                let level = step.levels.first();
                self.add(level.is_none_or(|level| !level.is_locatable()).then_some(step.produced.map(|tag| tag as u8)));
                self.add(level.filter(|_| opline.opcode == EmptyDim).map(|level| level.element.tag as u8));
            }
            _ => self.computation(step, opline),
        }
    }

    fn assigned(&mut self, step: &Step) {
        let Some(last) = step.levels.last() else { return };
        let is_in_bare_list = last.container.layout.element_tag().is_some() && last.key.tag != Tag::Undef;
        if is_in_bare_list || last.container.tag == Tag::String {
            self.typed(step.op2);
        } else {
            self.checked(step.op2, last.property.and_then(|property| property.declaration.declared_type.as_ref()));
        }
    }

    fn call(&mut self, step: &Step) {
        self.add((step.callee, step.arguments.len()));
        let has_inline_form = step
            .callee
            .and_then(|callee| callee.function().as_builtin())
            .is_some_and(|builtin| builtin.inline.is_some());
        for &argument in &step.arguments {
            if has_inline_form { self.typed(argument) } else { self.moved(argument) }
        }
        self.add(step.spreads.then_some((step.op2.layout as u8, step.op2.shape)));
    }

    fn fetch(&mut self, step: &Step) {
        self.moved(step.destination);
        if step.op1.tag == Tag::Array {
            return;
        }
        self.classed(step.op1);
        self.typed(step.progress);
        self.add(step.progress.tag == Tag::Int && step.progress.number == 0);
        step.arguments.iter().for_each(|&seen| self.moved(seen));
        if let Some(state) = step.arguments.get(Generator::STATE as usize) {
            let has_delegate = step.arguments[Generator::DELEGATE as usize].tag != Tag::Undef;
            self.add((i64::from(state.number).max(Generator::RUNNING - 1), has_delegate));
        }
    }

    fn computation(&mut self, step: &Step, opline: &Opline) {
        let operator = match opline.opcode {
            Opcode::AssignOp => Some(BinaryOp::from_extended(opline.extended)),
            opcode => BinaryOp::of(opcode),
        };
        self.add(step.produced.map(|tag| tag as u8));
        self.typed(step.op1);
        match operator {
            Some(BinaryOp::Concat) => self.add(step.op2.tag == Tag::Object),
            _ => self.typed(step.op2),
        }
        if !matches!(
            opline.opcode,
            Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp | Opcode::FetchStaticProp
        ) {
            self.add(step.levels.last().map(|level| level.element.tag as u8));
        }
        match operator {
            Some(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul) => self.add((step.op1.is_digits, step.op2.is_digits)),
            Some(BinaryOp::Div | BinaryOp::Mod) => self.add(step.op2.tag == Tag::Int && step.op2.number == -1),
            Some(BinaryOp::ShiftLeft | BinaryOp::ShiftRight) => self.add(step.op2.number < 64),
            _ => self.add(opline.opcode == Opcode::Cast && step.op1.is_digits),
        }
    }
}
