//! Writing: assignments, references and `unset`, on variables and along paths into arrays.

use minivm_lang::flow;
use minivm_lang::opline::{BinaryOp, ClassKind, CodeKind, Opcode, Operand};
use minivm_runtime::class::PropertyStorage;
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Property, Tag, Value, Variable};

use super::cells::{Cell, Target};
use super::{Builder, Built, Held, Item, Refusal};
use crate::helpers::Helper;
use crate::ir::{Class, Condition, Field, Op, Val};
use crate::record::{Level, Seen, Step};

/// A container on a path, and the key into it.
#[derive(Clone, Copy)]
struct Access<'a> {
    owner: Cell,
    /// Undefined for an append.
    key: Item,
    level: &'a Level,
}

impl<'a> Builder<'a> {
    /// The operands of the opline's steps.
    pub(super) fn keys(&self) -> Vec<Operand> {
        flow::steps(&self.site.function.user().code, self.site.at).iter().map(|step| step.op1).collect()
    }

    fn root_variable(&self) -> Built<Cell> {
        match self.opline().op1 {
            root @ (Operand::Cv(_) | Operand::This) => Ok(Cell::Slot(self.slot(root))),
            _ => Err(Refusal::General),
        }
    }

    /// Walks to the last array of the path, if there is a path, separating the ones on the way. None of them may be
    /// `stored`, the value that is about to be put in: it has no count yet that would make it shared.
    fn walk<'s>(&mut self, step: &'s Step, stored: Item) -> Built<Option<Access<'s>>> {
        let Some((last, outer)) = step.levels.split_last() else { return self.root_variable().map(|_| None) };
        let (keys, root) = (self.keys(), self.opline().op1);
        let is_key = matches!(last.key.tag, Tag::Int | Tag::String) || keys[outer.len()] == Operand::Unused;
        let can_end = if last.is_member { last.property.is_some() } else { last.container.tag == Tag::Array && is_key };
        let (scope, mut properties) =
            (self.scope(), step.levels.iter().filter_map(|level| Some((level.property?, level))));
        let may_write = |(property, level): (&Property, &Level)| {
            let only_passes = !std::ptr::eq(level, last) && level.element.tag == Tag::Object;
            only_passes
                || (property.is_writable_from(scope) && (!property.is_readonly() || level.element.tag == Tag::Undef))
        };
        let ends_in_byte = last.container.tag == Tag::String
            && last.position.is_some()
            && stored.tag == Tag::String
            && self.opline().result == Operand::Unused;
        if !outer.iter().all(Level::exists) || last.container.tag == Tag::Null {
            return self.guard_missing_level(step).and(Err(Refusal::General));
        }
        if !(can_end || ends_in_byte) || !properties.all(may_write) {
            return Err(Refusal::General);
        }
        let mut owner = match (root, step.op1.tag) {
            (Operand::Tmp(_), Tag::Class) => self.known_class(root, step.op1).map(|_| Cell::Slot(self.slot(root)))?,
            (Operand::Tmp(_), Tag::Object) if !step.op1.is_reference => Cell::Slot(self.slot(root)),
            (Operand::This, _) => self.read(root, step.op1).map(|_| Cell::Slot(self.slot(root)))?,
            _ => self.follow(self.root_variable()?, step.op1)?,
        };
        for (index, level) in step.levels.iter().enumerate() {
            let (container, key) = (self.read_cell(owner, level.container.tag)?, self.read(keys[index], level.key)?);
            if stored.tag == Tag::Array && container.tag == Tag::Array && step.op2.is_reference {
                self.guard(Condition::NotEqual, container.payload, stored.payload);
            }
            let access = Access { owner, key, level };
            if index == outer.len() {
                return Ok(Some(access));
            }
            let cell = self.element_to_change(access)?;
            owner = self.follow(cell, level.element)?;
        }
        Err(Refusal::General)
    }

    /// The general form makes the arrays that a path lacks. This keeps it from also getting the runs that lack none.
    fn guard_missing_level(&mut self, step: &Step) -> Built {
        self.root_variable()?;
        let mut value = self.read_quietly(self.opline().op1, step.op1)?;
        for (level, key) in step.levels.iter().zip(self.keys()) {
            let key = self.read(key, level.key)?;
            match self.read_element(value, key, level)? {
                Some(inner) if matches!(inner.tag, Tag::Array | Tag::Object) => value = inner,
                _ => break,
            }
        }
        Ok(())
    }

    /// The cell of a property or a static property.
    fn member_cell(&mut self, Access { owner, level, .. }: Access) -> Built<Cell> {
        match level.property.map(|property| property.storage) {
            Some(PropertyStorage::Static(variable))
                if level.element.tag != Tag::Undef
                    && level.container.class.is_some_and(|class| class.kind() != ClassKind::Trait) =>
            {
                Ok(self.static_cell(variable))
            }
            Some(PropertyStorage::Slot(_)) => {
                let object = self.read_cell(owner, Tag::Object)?;
                self.property_cell(object.payload, level)
            }
            _ => Err(Refusal::General),
        }
    }

    fn set_member(&mut self, access: Access, step: &Step, value: Item) -> Built<Held> {
        let (level, source) = (access.level, self.opline().op2);
        let has_setter =
            level.container.class.is_some_and(|class| class.magic.set.is_some() || class.has_lazy_objects.get());
        if level.element.tag == Tag::Undef && (has_setter || self.stalls >= super::objects::GUARDED_CLASSES) {
            return Err(Refusal::General);
        }
        let cell = self.member_cell(access)?;
        self.guard_property_type(level.property.ok_or(Refusal::General)?, value, step.op2)?;
        let cell = self.follow_to_write(cell, level.element, value.tag)?;
        let target = self.target(cell, level.element.tag)?;
        let new = self.take(source, value);
        Ok(self.overwrite(target, new))
    }

    /// The array in `owner`, which has no other owner from here on.
    fn unshared(&mut self, Access { owner, level, .. }: Access) -> Built<Val> {
        let array = self.read_cell(owner, Tag::Array)?.payload;
        self.count_exactly(owner, Tag::Array);
        if !level.container.shared && self.may_fork() {
            let owners = self.field(Field::Owners, array);
            self.guard_constant(Condition::Equal, owners, 1);
            return Ok(array);
        }
        let copy = self.call_helper(Helper::Separate, &[array]);
        self.put_back(owner, Item::array(copy));
        Ok(copy)
    }

    /// The cell, as stored, of an element that exists.
    fn element_to_change(&mut self, access: Access) -> Built<Cell> {
        if !access.level.exists() {
            return Err(Refusal::General);
        }
        if access.level.is_member {
            return self.member_cell(access);
        }
        let array = self.unshared(access)?;
        self.locate(array, access.key, access.level).ok_or(Refusal::General)
    }

    /// The cell, as stored, of the opline's place, which has to exist; and what it held.
    fn existing_place(&mut self, step: &Step) -> Built<(Cell, Seen)> {
        match self.walk(step, Item::UNDEF)? {
            Some(access) => Ok((self.element_to_change(access)?, access.level.element)),
            None => Ok((self.root_variable()?, step.op1)),
        }
    }

    /// Ends a writing opline: defines its result, and releases its keys and the operands in `spent`.
    fn finish_write(&mut self, result: Held, spent: &[Held]) {
        let consumed: Vec<_> =
            self.keys().into_iter().chain([self.opline().op1]).map(|operand| self.take(operand, Item::UNDEF)).collect();
        self.define_result(result);
        spent.iter().chain(&consumed).for_each(|&held| self.release(held));
    }

    pub(super) fn assign(&mut self, step: &Step) -> Built {
        let source = self.opline().op2;
        let value = self.read(source, step.op2)?;
        let old = match self.walk(step, value)? {
            Some(access) if access.level.is_member => self.set_member(access, step, value)?,
            Some(Access { owner, key, level }) if level.container.tag == Tag::String => {
                self.set_byte(owner, key.payload, value.payload)?;
                self.take(source, value)
            }
            Some(access) => self.set_element(access, source, value, true)?,
            None => {
                let cell = self.follow_to_write(self.root_variable()?, step.op1, value.tag)?;
                let target = self.target(cell, step.op1.tag)?;
                let new = self.take(source, value);
                self.overwrite(target, new)
            }
        };
        self.finish_write(value.borrowed(), &[old]);
        Ok(())
    }

    pub(super) fn add_element(&mut self, step: &Step) -> Built {
        let (opline, level) = (self.opline(), &step.levels[0]);
        let value = match opline.op1 {
            Operand::Tmp(_) => self.load(self.slot(opline.op1), step.op1.outer_tag())?,
            other => self.read(other, step.op1)?,
        };
        let key = self.read(opline.op2, step.op2)?;
        if self.fill_literal(value) {
            return Ok(());
        }
        // A record's template has null under each key.
        if level.element.tag > Tag::Null
            || level.element.is_reference
            || !(opline.op2 == Operand::Unused || matches!(key.tag, Tag::Int | Tag::String))
        {
            return Err(Refusal::General);
        }
        let owner = self.slot(opline.result);
        self.load_unchecked(owner, Tag::Array)?;
        _ = self.set_element(Access { owner: Cell::Slot(owner), key, level }, opline.op1, value, false)?;
        let key = self.take(opline.op2, key);
        self.release(key);
        Ok(())
    }

    /// Stores `value`, read from `source`, in an element that may be new. Returns what is left to release. An assignment, unlike a
    /// literal, would write through a reference, and so has to know that it replaces nothing counted.
    fn set_element(&mut self, access: Access, source: Operand, value: Item, is_assignment: bool) -> Built<Held> {
        let Access { owner, key, level } = access;
        let layout = level.container.layout;
        let fits = layout.element_tag().is_none_or(|tag| tag == value.tag);
        let target = if level.exists() && fits {
            let cell = self.element_to_change(access)?;
            let cell = self.follow_to_write(cell, level.element, value.tag)?;
            self.target(cell, level.element.tag)?
        } else if level.pushes && fits && !level.container.shared && self.may_fork() {
            self.push(access)?
        } else {
            let array = self.read_cell(owner, Tag::Array)?.payload;
            if key == Item::UNDEF {
                self.guard_can_append(array, layout);
            } else if is_assignment && !level.is_locatable() {
                self.guard_layout(array, layout);
                if layout == Layout::Mixed {
                    return Err(Refusal::General);
                }
            } else if is_assignment && let Some(hole @ Cell::Element(_)) = self.locate(array, key, level) {
                self.read_cell(hole, Tag::Undef)?;
            }
            self.count_exactly(owner, Tag::Array);
            if !is_assignment && key != Item::UNDEF {
                // A literal may have the key already, and release its element.
                self.settle_unprotected(|_| true, None);
                self.note_freeing();
            }
            let value = self.take(source, value);
            let value = self.give_away(value);
            let operands = [array, self.tags(&[value.tag, key.tag]), self.raw(value), key.payload];
            let changed = match key {
                Item::UNDEF => {
                    let likely = if layout == Layout::Mixed { layout } else { Layout::for_elements(value.tag) };
                    let operands = [array, operands[1], operands[2], self.int(likely as i64)];
                    self.call_helper(Helper::AppendElement, &operands)
                }
                _ => self.call_helper(Helper::InsertElement, &operands),
            };
            self.put_back(owner, Item::array(changed));
            return Ok(Item::UNDEF.borrowed());
        };
        let new = self.take(source, value);
        Ok(self.overwrite(target, new))
    }

    fn guard_can_append(&mut self, array: Val, seen: Layout) {
        if seen == Layout::Hash {
            let has_next_key = self.call_helper(Helper::CanAppend, &[array]);
            self.guard(Condition::NotEqual, has_next_key, Val::ZERO);
        } else {
            let layout = self.field(Field::Layout, array);
            self.guard_constant(Condition::NotEqual, layout, Layout::Hash as i64);
        }
    }

    /// Lengthens a list that has room by one element, which the caller has to fill.
    fn push(&mut self, access: Access) -> Built<Target> {
        let (array, layout) = (self.unshared(access)?, access.level.container.layout);
        self.guard_layout(array, layout);
        let (used, limit) = (self.field(Field::Used, array), self.field(Field::PushLimit, array));
        if access.key != Item::UNDEF {
            self.guard(Condition::Equal, access.key.payload, used);
        }
        self.guard(Condition::Less, used, limit);
        let longer = self.with_constant(Op::Add, used, 1);
        self.set_field(Field::Used, array, longer);
        Ok(Target { cell: self.cell_at(array, layout, used), old: Item::UNDEF })
    }

    /// Compound assignment, `++` and `--`.
    pub(super) fn modify(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let (operator, right) = match opline.opcode {
            Opcode::AssignOp => (BinaryOp::from_extended(opline.extended), self.read(opline.op2, step.op2)?),
            Opcode::PreInc | Opcode::PostInc => (BinaryOp::Add, Item::int(self.int(1))),
            _ => (BinaryOp::Sub, Item::int(self.int(1))),
        };
        let (stored, seen) = self.existing_place(step)?;
        let new_tag = if operator == BinaryOp::Concat { Tag::String } else { step.produced.ok_or(Refusal::General)? };
        let declared = step.levels.last().and_then(|level| level.property?.declaration.declared_type.as_ref());
        if declared.is_some_and(|declared| !declared.mask.contains(new_tag.type_mask())) {
            return Err(Refusal::General);
        }
        let cell = self.follow_to_write(stored, seen, new_tag)?;
        if operator == BinaryOp::Concat && seen.tag == Tag::String {
            let longer = self.append(cell, right, step.op2)?;
            let piece = self.take(opline.op2, right);
            self.finish_write(longer.borrowed(), &[piece]);
            return Ok(());
        }
        // The general form adds to an array where it is, and changes a list's layout.
        if matches!(seen.tag, Tag::Undef | Tag::Array) || !step.produced.is_some_and(|tag| cell.can_hold(tag)) {
            return Err(Refusal::General);
        }
        let old = self.read_cell(cell, seen.tag)?;
        let new = self.apply(step, operator, old, right)?;
        let spent = [self.take(opline.op2, right), self.overwrite(Target { cell, old }, new)];
        let is_postfix = matches!(opline.opcode, Opcode::PostInc | Opcode::PostDec);
        self.finish_write((if is_postfix { old } else { new.item }).borrowed(), &spent);
        Ok(())
    }

    /// `MakeRef`, and `SendVar` by reference.
    pub(super) fn make_reference(&mut self, step: &Step) -> Built {
        let is_unusual = |level: &Level| {
            level.container.layout.element_tag().is_some() || (level.is_member && !level.element.is_reference)
        };
        if step.levels.last().is_some_and(is_unusual) || (step.levels.is_empty() && self.opline().op1 == Operand::This)
        {
            return Err(Refusal::General);
        }
        let (cell, seen) = self.existing_place(step)?;
        let mut content = self.read_cell(cell, seen.outer_tag())?;
        if content.tag != Tag::Ref {
            if let Cell::Slot(slot) = cell {
                self.settle(slot);
            }
            let initial = if content.tag == Tag::Undef { Item::NULL } else { content };
            let arguments = [self.tags(&[initial.tag]), self.raw(initial)];
            let reference = Item::reference(self.call_helper(Helper::NewReference, &arguments));
            // The reference has taken over the count of the old content.
            _ = self.overwrite(Target { cell, old: content }, reference.owned());
            content = reference;
        }
        let reference = if cell.as_slot().is_some() { content.borrowed() } else { self.own(content) };
        self.finish_write(reference, &[]);
        Ok(())
    }

    /// Binds a CV to a reference: `=&`, `global` and `static`.
    pub(super) fn bind(&mut self, step: &Step) -> Built {
        let (opline, variable) = (self.opline(), self.root_variable()?);
        let reference = match (opline.opcode, opline.op2) {
            (Opcode::AssignRef, source @ Operand::Tmp(_))
                if step.op2.is_reference && step.levels.is_empty() && opline.result == Operand::Unused =>
            {
                self.load(self.slot(source), Tag::Ref)?
            }
            (Opcode::BindStaticOrInit, Operand::Number(index))
                if self.jumped(step) && self.site.function.code.kind != CodeKind::Closure =>
            {
                let reference = self.site.function.user().statics[index as usize].get().ok_or(Refusal::General)?;
                self.constant(&Value::from(reference.clone()))
            }
            (Opcode::BindGlobal, _) => self.global_reference(self.op().global().ok_or(Refusal::General)?),
            _ => return Err(Refusal::General),
        };
        let target = self.target(variable, step.op1.outer_tag())?;
        let new =
            if opline.opcode == Opcode::BindGlobal { self.own(reference) } else { self.take(opline.op2, reference) };
        let old = self.overwrite(target, new);
        self.release(old);
        Ok(())
    }

    /// The reference that a global holds, guarding that it holds one.
    fn global_reference(&mut self, variable: &Variable) -> Item {
        // The global may be a CV of this very frame, whose memory must not lie about being a reference.
        self.store_where(|builder, slot| {
            let state = builder.state(slot);
            let never_was = state.memory.is_uncounted() && state.tag != Some(Tag::Ref);
            builder.is_aliased(slot) && !never_was
        });
        let variable = self.address_of(variable);
        let location = Variable::LOCATION_OFFSET as i64;
        let cell = self.emit(Op::Load(Field::Word), Class::Int, &[variable, Val::ZERO], location, None);
        let tag = self.field(Field::SlotTag, cell);
        self.guard_constant(Condition::Equal, tag, Tag::Ref as i64);
        Item::reference(self.field(Field::SlotPayload, cell))
    }

    pub(super) fn unset(&mut self, step: &Step) -> Built {
        let Some(Access { owner, key, .. }) = self.walk(step, Item::UNDEF)? else {
            let target = self.target(self.root_variable()?, step.op1.outer_tag())?;
            let old = self.overwrite(target, Item::UNDEF.owned());
            self.release(old);
            return Ok(());
        };
        if step.levels.last().is_some_and(|level| level.is_member) {
            return Err(Refusal::General);
        }
        let array = self.read_cell(owner, Tag::Array)?.payload;
        self.count_exactly(owner, Tag::Array);
        self.settle_unprotected(|_| true, None);
        self.note_freeing();
        let arguments = [array, self.tags(&[key.tag]), key.payload];
        let smaller = self.call_helper(Helper::RemoveElement, &arguments);
        self.put_back(owner, Item::array(smaller));
        self.finish_write(Item::NULL.owned(), &[]);
        Ok(())
    }
}
