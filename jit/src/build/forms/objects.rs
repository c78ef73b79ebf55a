//! Objects: a guard on the class where one is needed, then direct access to slots and direct calls.

use minivm_lang::opline::{CONTEXT_OFFSET, ClassKind, CodeKind, Visibility};
use minivm_runtime::class::PropertyStorage;
use minivm_runtime::{Class, Function, Tag, Value};

use super::*;
use crate::helpers;

/// The most properties of an object that compiled code makes by itself.
const INLINE_SLOTS: usize = 16;

impl Builder<'_> {
    pub(in crate::build) fn guard_class(&mut self, object: Val, class: &'static Class) -> Built {
        if let Some(known) = self.state.class_of(object) {
            return if known == class { Ok(()) } else { Err(Refusal::Mismatch) };
        }
        let actual = self.out.field(Field::Class, object);
        self.guard_constant(Condition::Equal, actual, address(class));
        self.state.learn_class(object, class);
        Ok(())
    }

    /// The object in `operand`, guarding that it has the class that was seen.
    pub(in crate::build) fn object_of_class(&mut self, operand: Operand, seen: Seen) -> Built<(Item, &'static Class)> {
        let class = seen.class.filter(|_| seen.tag == Tag::Object).ok_or(Refusal::General)?;
        let object = self.read(operand, seen)?;
        self.guard_class(object.payload, class).map(|()| (object, class))
    }

    /// Whether no class of `$this` has hooks. If so, the code comes to rest on that.
    fn assume_no_hooks(&mut self) -> bool {
        let scope =
            self.scope().filter(|scope| !self.world.hooked_classes.borrow().iter().any(|class| class.is_a(scope)));
        scope.map(|scope| self.needs.assume(Assumption::NoHooksBelow(scope))).is_some()
    }

    /// The cell of the property that `level` found. The container is an object, or a class that has been guarded.
    pub(in crate::build) fn property_cell(&mut self, object: Val, level: &Level) -> Built<Cell> {
        let (property, class) = level.property.zip(level.container.class).ok_or(Refusal::General)?;
        let slot = match property.storage {
            PropertyStorage::Slot(slot) => slot,
            PropertyStorage::Static(variable)
                if level.element.tag != Tag::Undef && class.kind() != ClassKind::Trait =>
            {
                return Ok(self.static_cell(variable));
            }
            _ => return Err(Refusal::General),
        };
        match self.state.class_of(object) {
            Some(known) if known == class || known.has_slot_of(property) => {}
            _ if level.is_of_scope && self.assume_no_hooks() => {}
            Some(_) => return Err(Refusal::Mismatch),
            None if !level.container.class_varies => self.guard_class(object, class)?,
            None => {
                let class = self.out.field(Field::Class, object);
                let has_it = self.recall(Helper::HasSlotOf, class, &[address(property)]);
                self.guard(Condition::NotEqual, has_it, Val::ZERO);
            }
        }
        Ok(Cell::Property { object, slot })
    }

    /// The value of a property that is set, borrowed from its object.
    pub(in crate::build) fn read_property(&mut self, object: Item, level: &Level) -> Built<Datum> {
        if level.element.tag == Tag::Undef {
            return Err(Refusal::General);
        }
        let cell = self.property_cell(object.payload, level)?;
        self.read_through(cell, level.element)
    }

    pub(in crate::build) fn fetch_property(&mut self, step: &Step) -> Built {
        let (opline, level) = (self.opline(), &step.levels[0]);
        let object = self.read_quietly(opline.op1, step.op1)?;
        let value = match opline.opcode {
            Opcode::FetchPropIs | Opcode::IssetProp
                if object.tag <= Tag::Null && matches!(opline.op2, Operand::Const(_)) =>
            {
                Item::NULL.into()
            }
            _ if step.is_found_by_name => self.find_property(step)?,
            _ if level.holding.is_some() => {
                let name = self.read(opline.op2, step.op2)?;
                self.read_element(object, name, level)?.ok_or(Refusal::General)?
            }
            _ => self.read_property(object, level)?,
        };
        self.finish_property_read(value, step)
    }

    /// The value of a property that a helper searches for, borrowed from its object.
    pub(in crate::build) fn find_property(&mut self, step: &Step) -> Built<Datum> {
        let (opline, window) = (self.opline(), self.above());
        let object = self.read_among(opline.op1, step.op1, TagSet::of(Tag::Object))?;
        let name = self.read_among(opline.op2, step.op2, TagSet::of(Tag::String))?;
        let operands =
            [object.payload, name.payload, self.out.int(self.site.function.address()), self.out.frame_address(window)];
        self.call_helper(Helper::PeekProperty, &operands);
        self.state.set(window, SlotState::in_memory(TagSet::NO_REFERENCE));
        let value = self.vacate(window).datum;
        match opline.opcode {
            Opcode::FetchPropR => self.guard_among(value, TagSet::PLAIN),
            // Null is the next tag after undefined.
            _ => Ok(Datum {
                tags: TagSet::PLAIN,
                tag: self.out.with_constant(Op::Max, value.tag, Tag::Null as i64),
                ..value
            }),
        }
    }

    pub(in crate::build) fn finish_property_read(&mut self, value: Datum, step: &Step) -> Built {
        let (opline, level) = (self.opline(), &step.levels[0]);
        match opline.opcode {
            Opcode::IssetProp => self.decide_by_type(value, TagSet::SET),
            Opcode::EmptyProp => {
                let value = self.guard_tag(value, level.element.tag)?;
                let truth = self.truth(value).ok_or(Refusal::General)?;
                self.decide(Test::that(truth).negated());
            }
            _ => self.produce(value.borrowed(), &self.inputs()),
        }
        Ok(())
    }

    pub(in crate::build) fn instantiate(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        let class = self.known_class(source, step.op1)?;
        let (defaults, address) = (class.defaults.get().ok_or(Refusal::General)?, self.out.address_of(class));
        let object = if class.interfaces_known.throwable {
            self.expose(|_| false);
            let operands = [
                self.out.address_of(self.vm),
                address,
                self.out.frame_address(self.state.base()),
                self.out.address_of(self.op()),
            ];
            self.call_helper(Helper::NewException, &operands)
        } else if defaults.len() > INLINE_SLOTS || class.magic.destruct.is_some() {
            self.call_helper(Helper::NewObject, &[address])
        } else {
            let operands = [self.call_helper(Helper::TakeId, &[]), address, self.out.int(defaults.len() as i64)];
            let object = self.call_helper(Helper::AllocateObject, &operands);
            defaults.iter().zip(0..).for_each(|(default, slot)| self.initialize(object, slot, default));
            object
        };
        self.produce_object(object, class);
        Ok(())
    }

    /// The same at a site that has met many classes.
    pub(in crate::build) fn instantiate_any(&mut self) -> Built {
        let source = self.opline().op1;
        let class = self.load_unchecked(self.slot(source), Tag::Class);
        let object = self.call_helper(Helper::NewObject, &[class]);
        self.produce(Item::object(object).owned(), &[source]);
        Ok(())
    }

    fn produce_object(&mut self, object: Val, class: &'static Class) {
        let address = self.out.address_of(class);
        self.out.assume(Field::Class, object, address);
        self.state.learn_class(object, class);
        self.produce(Item::object(object).owned(), &[self.opline().op1]);
    }

    fn initialize(&mut self, object: Val, slot: u32, default: &Value) {
        let constant = self.out.constant(default);
        let value = self.ledger().give_away(constant.borrowed());
        self.out.store(Field::PropertyTag, object, offset_of(slot), value.tag);
        // The payload of an undefined slot says whether it has ever been set.
        let payload = if default.is_undef() { self.out.int(default.payload() as i64) } else { value.payload };
        if constant.tag != Tag::Null {
            self.out.store(Field::PropertyPayload, object, offset_of(slot), payload);
        }
    }

    pub(in crate::build) fn clone_object(&mut self, step: &Step) -> Built {
        let is_plain =
            |class: &Class| class.magic.clone.is_none() && class.builtin.is_none() && class.kind() == ClassKind::Class;
        if !step.op1.class.is_some_and(|class| is_plain(class) && !class.has_lazy_objects.get()) {
            return Err(Refusal::General);
        }
        let (object, class) = self.object_of_class(self.opline().op1, step.op1)?;
        self.needs.assume(Assumption::NoLazyObjects(class));
        // A copy unwraps the references that have one owner.
        self.ledger().settle_unprotected(TagSet::of(Tag::Ref), None);
        let vm = self.out.address_of(self.vm);
        let copy = self.call_helper(Helper::CloneObject, &[vm, object.payload]);
        self.produce_object(copy, class);
        Ok(())
    }

    /// Opens the opline's window for `function`, consuming `spent`.
    pub(in crate::build) fn open_window(&mut self, function: &Function, context: Item, spent: &[Operand]) {
        let callee = self.address_of_function(function);
        self.fill_window(callee, if function.has_context { context } else { Item::UNDEF }, spent);
    }

    pub(in crate::build) fn fill_window(&mut self, callee: Val, context: impl Into<Datum>, spent: &[Operand]) {
        let window = self.slot(self.opline().result);
        let consumed: Vec<Held> = spent.iter().map(|&operand| self.take(operand, Item::UNDEF)).collect();
        self.state.define(window, Item::callee(callee).owned());
        self.state.define(window + CONTEXT_OFFSET, context.into().borrowed());
        consumed.into_iter().for_each(|held| self.release(held));
    }

    fn find_method(&self, class: &'static Class) -> Built<&'static Function> {
        helpers::find_method(class, self.vm, self.function(), self.site.at).ok_or(Refusal::General)
    }

    /// What `$object->name()` calls, if that is a static method.
    fn static_method_of_object(&self, class: &'static Class) -> Option<&'static Function> {
        let Operand::Const(name) = self.opline().op2 else { return None };
        class.static_method_of_object(self.site.function.constant(name).as_str()?, self.scope())
    }

    /// Whether every class of `$this` gives this method for the opline's name.
    fn is_final_in_this(&self, method: &Function) -> bool {
        let (Some(scope), Some(own)) = (self.scope(), method.scope) else { return false };
        let is_private = method.modifiers.visibility == Visibility::Private;
        self.opline().op1 == Operand::This
            && self.site.function.code.kind == CodeKind::Method
            && if is_private {
                own == scope
            } else {
                scope.is_a(own) && (method.modifiers.is_final || scope.declaration.modifiers.is_final)
            }
    }

    /// `InitMethodCall` and `InitConstructor`.
    pub(in crate::build) fn open_method(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let is_method = opline.opcode == Opcode::InitMethodCall;
        if is_method && !matches!(opline.op2, Operand::Const(_)) {
            return self.open_named_method(step);
        }
        let seen = step.op1.class.filter(|_| step.op1.tag == Tag::Object).ok_or(Refusal::General)?;
        let object = self.read(opline.op1, step.op1)?;
        let class = self.state.class_of(object.payload).unwrap_or(seen);
        if let Some(method) = self.forwarding_method(class, step) {
            return self.guard_class(object.payload, class).and_then(|()| self.open_forwarder(method, object, step));
        }
        if let Some(function) = self.static_method_of_object(class) {
            let called = if self.is_final_in_this(function) {
                self.called_class(step)?
            } else {
                self.guard_class(object.payload, class)?;
                self.out.address_of(class)
            };
            self.open_window(function, Item::class(called), &[opline.op1]);
            return Ok(());
        }
        let function = self.find_method(class)?;
        if !self.is_final_in_this(function) {
            self.guard_class(object.payload, class)?;
        }
        self.open_window(function, object, &[opline.op1][..usize::from(is_method)]);
        Ok(())
    }

    /// The same at a site that has met many classes.
    pub(in crate::build) fn open_any_method(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if step.op1.tag != Tag::Object || !matches!(opline.op2, Operand::Const(_)) {
            return self.open_method(step);
        }
        let (object, seen) = (self.read(opline.op1, step.op1)?, step.op1.class.ok_or(Refusal::General)?);
        let of_class = self.static_method_of_object(seen);
        let function = of_class.map_or_else(|| self.find_method(seen), Ok);
        if self.state.class_of(object.payload).is_some()
            || function.is_ok_and(|function| self.is_final_in_this(function))
        {
            return self.open_method(step);
        }
        if of_class.is_some() {
            return Err(Refusal::General);
        }
        let class = self.out.field(Field::Class, object.payload);
        let method = self.recall_method(class);
        self.fill_window(method, object, &[opline.op1]);
        Ok(())
    }

    pub(in crate::build) fn open_any_constructor(&mut self) -> Built {
        let object = self.load_unchecked(self.slot(self.opline().op1), Tag::Object);
        let class = self.out.field(Field::Class, object);
        let method = self.recall_method(class);
        self.fill_window(method, Item::object(object), &[]);
        Ok(())
    }

    /// The method that the opline finds in `class`, guarding that there is one.
    pub(super) fn recall_method(&mut self, class: Val) -> Val {
        let method = self.recall(
            Helper::FindMethod,
            class,
            &[address(self.vm), self.site.function.address(), self.site.at.into()],
        );
        self.require(Test::that(method));
        method
    }

    /// `$object->$name()`.
    fn open_named_method(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if !step.is_found_by_name {
            return Err(Refusal::General);
        }
        let (object, name) = (self.read(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        let operands =
            [self.out.field(Field::Class, object.payload), name.payload, self.out.int(self.site.function.address())];
        let method = self.call_helper(Helper::FindNamedMethod, &operands);
        self.guard(Condition::NotEqual, method, Val::ZERO);
        self.fill_window(method, object, &[opline.op2, opline.op1]);
        Ok(())
    }
}
