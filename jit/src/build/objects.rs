//! Objects and classes: a guard on the class, then direct access to slots and direct calls.

use minivm_lang::opline::{ClassKind, ClassSource, Opcode, Operand, TypeDeclaration};
use minivm_runtime::object::Scope;
use minivm_runtime::{Class, Function, Property, Tag, Value, Variable};

use super::cells::Cell;
use super::{Builder, Built, Held, Item, Refusal, address};
use crate::helpers::{self, Helper};
use crate::ir::{self, Condition, Field, Op, Val};
use crate::record::{Level, Seen, Step};

/// Side traces in a row for different classes, before an opline asks a helper about the class instead.
pub(super) const GUARDED_CLASSES: u32 = 2;
/// The most properties of an object that a trace makes by itself.
const INLINE_SLOTS: usize = 16;

impl Builder<'_> {
    pub(super) fn scope(&self) -> Scope {
        self.site.function.function().scope
    }

    pub(super) fn guard_class(&mut self, object: Val, class: &'static Class) {
        let (actual, expected) = (self.field(Field::Class, object), self.address_of(class));
        self.guard(Condition::Equal, actual, expected);
    }

    /// The object in `operand`, guarding that it has the class that was seen.
    pub(super) fn object_of_class(&mut self, operand: Operand, seen: Seen) -> Built<(Item, &'static Class)> {
        let class = seen.class.filter(|_| seen.tag == Tag::Object).ok_or(Refusal::General)?;
        let object = self.read(operand, seen)?;
        self.guard_class(object.payload, class);
        Ok((object, class))
    }

    /// The class in the temporary `operand`, guarding that it is the one that was seen.
    pub(super) fn known_class(&mut self, operand: Operand, seen: Seen) -> Built<&'static Class> {
        let (class, actual) =
            (seen.class.ok_or(Refusal::General)?, self.load_unchecked(self.slot(operand), Tag::Class)?);
        let expected = self.address_of(class);
        if actual != expected {
            self.guard(Condition::Equal, actual, expected);
        }
        Ok(class)
    }

    /// The cell of the property that `level` found.
    pub(super) fn property_cell(&mut self, object: Val, level: &Level) -> Built<Cell> {
        let ((property, class), slot) =
            level.property.zip(level.container.class).zip(level.position).ok_or(Refusal::General)?;
        if self.stalls < GUARDED_CLASSES {
            self.guard_class(object, class);
        } else {
            let class = self.field(Field::Class, object);
            let has_it = self.recall(Helper::HasSlotOf, class, &[address(property)]);
            self.guard(Condition::NotEqual, has_it, Val::ZERO);
        }
        Ok(Cell::Property { object, slot })
    }

    /// The value of a property that is set, borrowed from its object.
    pub(super) fn read_property(&mut self, object: Item, level: &Level) -> Built<Item> {
        if level.element.tag == Tag::Undef {
            return Err(Refusal::General);
        }
        let cell = self.property_cell(object.payload, level)?;
        let cell = self.follow(cell, level.element)?;
        self.read_cell(cell, level.element.tag)
    }

    pub(super) fn fetch_property(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let object = self.read(opline.op1, step.op1)?;
        let value = self.read_property(object, &step.levels[0])?;
        let holds = match opline.opcode {
            Opcode::IssetProp => self.int((value.tag != Tag::Null).into()),
            Opcode::EmptyProp => self.truth(value).map(|truth| self.not(truth)).ok_or(Refusal::General)?,
            _ => {
                self.produce(value.borrowed(), &[opline.op1]);
                return Ok(());
            }
        };
        self.decide(step, holds);
        Ok(())
    }

    /// Guards that `value`, a `seen`, has the declared type as it stands.
    pub(super) fn guard_type(&mut self, value: Item, seen: Seen, declared: &TypeDeclaration, scope: Scope) -> Built {
        if declared.mask.contains(value.tag.type_mask()) {
            return Ok(());
        }
        let class = seen.class.filter(|_| value.tag == Tag::Object).ok_or(Refusal::General)?;
        let single = if let [all] = &declared.classes[..]
            && let [name] = &all[..]
        {
            Some(&**name)
        } else {
            None
        };
        let fits = self.vm.class_fits(class, declared, scope, None);
        match single.and_then(|name| self.vm.class(name)) {
            Some(wanted) if fits && (wanted != class || self.stalls > 0) => {
                let is_instance = self.is_instance(value.payload, wanted);
                self.guard(Condition::NotEqual, is_instance, Val::ZERO);
            }
            _ if fits => self.guard_class(value.payload, class),
            _ if single == Some(b"static") => {
                let (actual, called) = (self.field(Field::Class, value.payload), self.called_class()?);
                self.guard(Condition::Equal, actual, called);
            }
            _ if declared.mask.contains(minivm_lang::opline::TypeMask::CALLABLE) && seen.closure.is_some() => {
                self.guard_class(value.payload, class);
            }
            _ => return Err(Refusal::General),
        }
        Ok(())
    }

    /// Guards that `property` can hold `value` as it stands.
    pub(super) fn guard_property_type(&mut self, property: &Property, value: Item, seen: Seen) -> Built {
        let declared = property.declaration.declared_type.as_ref();
        declared.map_or(Ok(()), |declared| self.guard_type(value, seen, declared, Some(property.class)))
    }

    fn is_instance(&mut self, object: Val, wanted: &'static Class) -> Val {
        let operands = [self.field(Field::Class, object), self.address_of(wanted)];
        if wanted.declaration.modifiers.is_final {
            self.pure(Op::Compare(Condition::Equal), &operands)
        } else {
            self.recall(Helper::IsA, operands[0], &[address(wanted)])
        }
    }

    pub(super) fn guard_throwable(&mut self, object: Item, seen: Seen) -> Built {
        if self.stalls == 0 {
            self.guard_class(object.payload, seen.class.ok_or(Refusal::General)?);
        } else {
            let is_throwable = self.is_instance(object.payload, self.vm.builtin_class("Throwable"));
            self.guard(Condition::NotEqual, is_throwable, Val::ZERO);
        }
        Ok(())
    }

    pub(super) fn instance_of(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let wanted = match opline.op2 {
            Operand::Const(index) => {
                let name = self.site.function.user().constant(index).as_str().ok_or(Refusal::General)?;
                match self.vm.class(name) {
                    None if !self.tracer.assume_missing(name) => return Err(Refusal::General),
                    class => class,
                }
            }
            other => Some(self.load(self.slot(other), step.op2.tag).and_then(|_| self.known_class(other, step.op2))?),
        };
        let subject = self.read(opline.op1, step.op1)?;
        let wanted = wanted.filter(|_| subject.tag == Tag::Object);
        let holds = wanted.map_or(Val::ZERO, |wanted| self.is_instance(subject.payload, wanted));
        self.decide(step, holds);
        Ok(())
    }

    /// The object or class that the innermost frame runs on.
    pub(super) fn context(&mut self) -> Built<Item> {
        self.load(self.base() + minivm_lang::opline::CONTEXT_OFFSET, self.context_tag.ok_or(Refusal::General)?)
    }

    /// The address of the class that `static` means.
    pub(super) fn called_class(&mut self) -> Built<Val> {
        match self.context()? {
            Item { tag: Tag::Class, payload } => Ok(payload),
            Item { tag: Tag::Object, payload } => Ok(self.field(Field::Class, payload)),
            _ => Err(Refusal::General),
        }
    }

    /// `FetchClass` and `FetchThis`.
    pub(super) fn fetch_context(&mut self) -> Built {
        let opline = self.opline();
        let item = match opline.opcode {
            Opcode::FetchThis => {
                Some(self.context()?).filter(|this| this.tag == Tag::Object).ok_or(Refusal::General)?
            }
            _ if opline.extended == ClassSource::Static as u32 => Item::class(self.called_class()?),
            _ => Item::class(self.address_of(self.op().class().ok_or(Refusal::General)?)),
        };
        self.define_result(item.borrowed());
        Ok(())
    }

    pub(super) fn static_cell(&mut self, variable: &Variable) -> Cell {
        Cell::Element(self.int(variable.cell() as i64))
    }

    /// A class constant or a static property.
    pub(super) fn fetch_member(&mut self, step: &Step) -> Built {
        let (opline, site) = (self.opline(), self.op().site());
        let class = self.known_class(opline.op1, step.op1)?;
        let value = if opline.opcode == Opcode::FetchClassConstant {
            self.constant(site.find::<Value>(class).ok_or(Refusal::General)?)
        } else {
            let seen = step
                .levels
                .first()
                .map(|level| level.element)
                .filter(|seen| seen.tag != Tag::Undef)
                .ok_or(Refusal::General)?;
            let cell = self.static_cell(site.find::<Variable>(class).ok_or(Refusal::General)?);
            let cell = self.follow(cell, seen)?;
            self.read_cell(cell, seen.tag)?
        };
        self.produce(value.borrowed(), &[opline.op1]);
        Ok(())
    }

    pub(super) fn instantiate(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        let class = self.known_class(source, step.op1)?;
        let (defaults, address) = (class.defaults.get().ok_or(Refusal::General)?, self.address_of(class));
        let object = if class.interfaces_known.throwable {
            self.expose(|_| false);
            let operands =
                [self.address_of(self.vm), address, self.frame_address(self.base()), self.address_of(self.op())];
            self.call_helper(Helper::NewException, &operands)
        } else if defaults.len() > INLINE_SLOTS || class.magic.destruct.is_some() {
            self.call_helper(Helper::NewObject, &[address])
        } else {
            let operands = [self.call_helper(Helper::TakeId, &[]), address, self.int(defaults.len() as i64)];
            let object = self.call_helper(Helper::AllocateObject, &operands);
            defaults.iter().zip(0..).for_each(|(default, slot)| self.initialize(object, slot, default));
            object
        };
        self.assume(Field::Class, object, 0, address);
        self.produce(Item::object(object).owned(), &[source]);
        Ok(())
    }

    fn initialize(&mut self, object: Val, slot: u32, default: &Value) {
        let constant = self.constant(default);
        let Item { tag, payload } = self.give_away(constant.borrowed());
        // The payload of an undefined slot says whether it has ever been set.
        let payload = if tag == Tag::Undef { self.int(default.payload() as i64) } else { payload };
        let parts = [(Field::PropertyTag, self.int(tag as i64)), (Field::PropertyPayload, payload)];
        for (field, part) in parts.into_iter().take(if tag == Tag::Null { 1 } else { 2 }) {
            self.emit(
                Op::Store(field),
                ir::Class::None,
                &[object, Val::ZERO, part],
                super::slots::offset_of(slot),
                None,
            );
        }
    }

    pub(super) fn clone_object(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        let is_plain =
            |class: &Class| class.magic.clone.is_none() && class.builtin.is_none() && class.kind() == ClassKind::Class;
        if !step.op1.class.is_some_and(|class| is_plain(class) && !class.has_lazy_objects.get()) {
            return Err(Refusal::General);
        }
        let (object, class) = self.object_of_class(source, step.op1)?;
        // A copy unwraps the references that have one owner.
        self.settle_unprotected(|tag| tag == Tag::Ref, None);
        let (vm, class) = (self.address_of(self.vm), self.address_of(class));
        let copy = self.call_helper(Helper::CloneObject, &[vm, object.payload]);
        self.assume(Field::Class, copy, 0, class);
        self.produce(Item::object(copy).owned(), &[source]);
        Ok(())
    }

    /// Tells the optimizer what a new object holds.
    pub(super) fn assume(&mut self, field: Field, object: Val, offset: i64, value: Val) {
        self.emit(Op::Assume(field), ir::Class::None, &[object, Val::ZERO, value], offset, None);
    }

    /// Opens the opline's window for `function`, consuming `spent`.
    pub(super) fn open_window(&mut self, function: &'static Function, context: Item, spent: &[Operand]) {
        let callee = self.address_of(function);
        self.fill_window(callee, if function.has_context { context } else { Item::UNDEF }, spent);
    }

    pub(super) fn fill_window(&mut self, callee: Val, context: Item, spent: &[Operand]) {
        let window = self.slot(self.opline().result);
        let consumed: Vec<Held> = spent.iter().map(|&operand| self.take(operand, Item::UNDEF)).collect();
        self.define(window, Item::callee(callee).owned());
        self.define(window + minivm_lang::opline::CONTEXT_OFFSET, context.borrowed());
        consumed.into_iter().for_each(|held| self.release(held));
    }

    /// `InitMethodCall`, `InitConstructor` and `InitStaticCall`.
    pub(super) fn open_method(&mut self, step: &Step) -> Built {
        let (opline, site) = (self.opline(), self.op().site());
        if opline.opcode == Opcode::InitMethodCall && !matches!(opline.op2, Operand::Const(_)) {
            return self.open_named_method(step);
        }
        if opline.opcode == Opcode::InitMethodCall && self.is_varied(self.site) {
            return self.open_any_method(step);
        }
        if opline.opcode != Opcode::InitStaticCall {
            let find = |class| helpers::find_method(class, self.site.function.function(), self.op());
            let function = step.op1.class.and_then(find).ok_or(Refusal::General)?;
            let (object, _) = self.object_of_class(opline.op1, step.op1)?;
            self.open_window(function, object, &[opline.op1][..usize::from(opline.opcode == Opcode::InitMethodCall)]);
            return Ok(());
        }
        let class = self.known_class(opline.op1, step.op1)?;
        let function = site.find::<Function>(class).ok_or(Refusal::General)?;
        let context = match function.modifiers.is_static {
            true if opline.extended == ClassSource::Named as u32 => Item::class(self.address_of(class)),
            true => Item::class(self.called_class()?),
            // In a method, `$this` is an instance of the scope.
            false
                if self.site.function.code.kind == minivm_lang::opline::CodeKind::Method
                    && self.scope().is_some_and(|scope| scope.is_a(class)) =>
            {
                self.context()?
            }
            false => return Err(Refusal::General),
        };
        self.open_window(function, context, &[opline.op1]);
        Ok(())
    }
}
