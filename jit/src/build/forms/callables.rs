//! Opening calls of callables, and calls that go through `__call` or `__callStatic`.

use minivm_lang::opline::{CONTEXT_OFFSET, CodeKind, FRAME_HEADER_SLOTS};
use minivm_runtime::object::Closure;
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Class, Function, Str, Tag};

use super::*;

impl Builder<'_> {
    fn function_of(&mut self, closure: Val) -> Val {
        self.out.load(Field::PropertyPayload, closure, offset_of(Closure::FUNCTION_SLOT))
    }

    /// `InitDynamicCall` and `InitUserCall`.
    pub(in crate::build) fn open_callable(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        if !step.is_found_by_name {
            return Err(Refusal::General);
        }
        if step.op1.tag != Tag::Object {
            return self.search_for_target(step);
        }
        let (object, class) = self.object_of_class(source, step.op1)?;
        let Some(function) = step.callee.as_ref().map(|callee| callee.function()) else {
            self.open_window(class.magic.invoke.ok_or(Refusal::General)?, object, &[source]);
            return Ok(());
        };
        let actual = self.function_of(object.payload);
        self.guard_constant(Condition::Equal, actual, address(function));
        if function.has_context && !function.is_closure_body() {
            let context = self
                .read_cell_among(Cell::Property { object: object.payload, slot: Closure::CONTEXT_SLOT }, TagSet::ANY)?;
            let callee = self.address_of_function(function);
            self.fill_window(callee, context, &[source]);
        } else {
            self.open_window(function, object, &[source]);
        }
        Ok(())
    }

    /// The same at a site that has met several.
    pub(in crate::build) fn open_any_callable(&mut self, step: &Step) -> Built {
        let note = self.body().note(self.site.at);
        let closures = note
            .cases
            .iter()
            .filter(|case| case.step.callee.is_some_and(|own| own.function().is_closure_body()))
            .count();
        if note.cases.iter().any(|case| !case.step.is_found_by_name) {
            return Err(Refusal::General);
        }
        if closures == note.cases.len() && !note.has_many {
            return self.open_any_closure(step);
        }
        if closures == 0 || self.attempt(|builder| builder.open_any_closure(step)) {
            self.search_for_target(step)
        } else {
            Ok(())
        }
    }

    fn open_any_closure(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        let closure = self.read_among(source, step.op1, TagSet::of(Tag::Object))?;
        self.guard_class(closure.payload, self.vm.builtin_class("Closure"))?;
        let function = self.function_of(closure.payload);
        let has_body = self.out.load(Field::Byte, function, Function::CLOSURE_MARK_OFFSET as i64);
        self.require(Test::that(has_body));
        self.fill_window(function, closure, &[source]);
        Ok(())
    }

    fn search_for_target(&mut self, step: &Step) -> Built {
        let (source, window) = (self.opline().op1, self.above());
        let callable = self.read_among(source, step.op1, TagSet::PLAIN)?;
        let name = callable.is(Tag::String).then(|| self.field_name(Item::string(callable.payload))).flatten();
        if let Some(function) = name.and_then(|name| self.vm.function(&name)) {
            self.open_window(function, Item::UNDEF, &[source]);
            return Ok(());
        }
        let operands = [
            self.out.address_of(self.vm),
            callable.tag,
            self.out.raw(callable),
            self.out.int(self.site.function.address()),
            self.out.frame_address(window),
        ];
        let function = self.call_helper(Helper::FindTarget, &operands);
        self.state.set(
            window,
            SlotState::in_memory(TagSet::of(Tag::Undef) | TagSet::of(Tag::Class) | TagSet::of(Tag::Object)),
        );
        let context = self.vacate(window).datum;
        self.fill_window(function, context, &[source]);
        Ok(())
    }

    /// The method that the opline names, if `class` has none such.
    fn missing_method(&self, class: &'static Class) -> Option<&Str> {
        let Operand::Const(index) = self.opline().op2 else { return None };
        let is_plain = |name: &&Str| {
            class.builtin.is_none() && class.method_named(name).is_none() && !name.eq_ignore_ascii_case(b"__construct")
        };
        self.user().constant(index).as_str().filter(is_plain)
    }

    /// The `__call` or `__callStatic` that the opline's call goes through in `class`.
    pub(super) fn forwarding_method(&self, class: &'static Class, step: &Step) -> Option<&'static Function> {
        self.missing_method(class)?;
        if self.opline().opcode == Opcode::InitMethodCall {
            return class.magic.call;
        }
        // The form guards the type of the context.
        let lacks_this = step.context != Some(Tag::Object);
        let is_stranger = self.site.function.code.kind == CodeKind::Method
            && self.scope().is_some_and(|own| !own.is_a(class) && !class.is_a(own));
        class.magic.call_static.filter(|_| lacks_this || is_stranger || class.magic.call.is_none())
    }

    pub(in crate::build) fn is_forwarded(&self, step: &Step) -> bool {
        step.op1.class.is_some_and(|class| self.forwarding_method(class, step).is_some())
    }

    /// Opens the window as [`Vm::forwarder`](minivm_runtime::Vm::forwarder) says.
    pub(super) fn open_forwarder(&mut self, method: &Function, context: Item, step: &Step) -> Built {
        let (opline, name) = (self.opline(), self.read(self.opline().op2, step.op2)?);
        let method = Item::callee(self.address_of_function(method));
        let (spent, parts) =
            (self.take(opline.op1, Item::UNDEF), self.list_of(&[method, context, name].map(Item::borrowed)));
        let (window, forwarder) = (self.slot(opline.result), self.address_of_function(self.vm.forwarder()));
        self.state.define(window, Item::callee(forwarder).owned());
        self.state.define(window + CONTEXT_OFFSET, parts.owned());
        self.release(spent);
        Ok(())
    }

    /// `DoFcall` of such a window, which has `count` arguments.
    pub(super) fn call_forwarded(&mut self, step: &Step, base: u32, count: u32) -> Built {
        let entered =
            step.entered.filter(|entered| entered.function.function().takes_plainly(2)).ok_or(Refusal::General)?;
        let parts = self.load_unchecked(base + CONTEXT_OFFSET, Tag::Array);
        let context = if entered.function.function().modifiers.is_static { Tag::Class } else { Tag::Object };
        let read = |(tag, position): (Tag, i64)| {
            let position = self.out.int(position);
            let cell = self.cell_at(parts, Layout::Mixed, position);
            self.read_cell(cell, tag)
        };
        let parts = [Tag::Callee, context, Tag::String].into_iter().zip(0..).map(read).collect::<Built<Vec<Item>>>()?;
        self.expect(parts[0].payload, entered.function.address())?;
        self.prepare_to_enter(entered, base)?;
        let first = base + FRAME_HEADER_SLOTS;
        let arguments: Vec<Held> = (first..first + count).map(|slot| self.vacate(slot)).collect();
        let (arguments, list) = (self.list_of(&arguments), self.vacate(base + CONTEXT_OFFSET));
        for (slot, part) in [(base + CONTEXT_OFFSET, parts[1]), (first, parts[2])] {
            let part = self.ledger().own(part);
            self.state.define(slot, part);
        }
        self.state.define(first + 1, arguments.owned());
        // The parts have counts of their own, so this frees nothing but the list.
        let unfinished = self.state.unfinished;
        self.release(list);
        self.state.unfinished = unfinished;
        self.enter_frame(entered, base);
        Ok(())
    }
}
