//! Writing: assignments and `unset`, on variables and along paths into arrays and objects.

use minivm_lang::flow;
use minivm_lang::opline::JoinKind;
use minivm_runtime::builtin::Elements;
use minivm_runtime::value::array::{Layout, Shape};
use minivm_runtime::{Property, Tag, Value};

use super::*;

/// A container on a path, and the key into it.
#[derive(Clone, Copy)]
struct Access<'a> {
    owner: Cell,
    /// Undefined for an append.
    key: Item,
    level: &'a Level,
}

impl<'a> Builder<'a> {
    pub(super) fn root_variable(&self) -> Built<Cell> {
        match self.opline().op1 {
            root @ (Operand::Cv(_) | Operand::This) => Ok(Cell::Slot(self.slot(root))),
            _ => Err(Refusal::General),
        }
    }

    /// Guards that a [temporary which the path passes](flow::passed_temporary) is not the only owner of its value.
    pub(super) fn guard_lasting_root(&mut self, step: &Step) -> Built {
        let Some(root) = flow::passed_temporary(&self.user().code, self.site.at) else { return Ok(()) };
        if step.op1.is_reference {
            return Err(Refusal::General);
        }
        if matches!(step.op1.tag, Tag::Array | Tag::Object) {
            let (container, slot) = (self.read(root, step.op1)?, self.slot(root));
            if !self.state.get(slot).borrowed {
                self.count_exactly(Cell::Slot(slot), container.tag);
                let owners = self.out.field(Field::Owners, container.payload);
                self.guard_constant(Condition::NotEqual, owners, 1);
            }
        }
        Ok(())
    }

    /// Walks to the last array of the path, if there is a path, separating the ones on the way. None of them may be
    /// `stored`, the value that is about to be put in: it has no count yet that would make it shared.
    fn walk<'s>(&mut self, step: &'s Step, stored: Datum) -> Built<Option<Access<'s>>> {
        self.walk_levels(step, &step.levels, stored)
    }

    /// The same for the first few of the step's levels.
    fn walk_levels<'s>(&mut self, step: &'s Step, levels: &'s [Level], stored: Datum) -> Built<Option<Access<'s>>> {
        let Some((last, outer)) = levels.split_last() else { return self.root_variable().map(|_| None) };
        let (keys, root) = (self.keys(), self.opline().op1);
        let is_key = matches!(last.key.tag, Tag::Int | Tag::String) || keys[outer.len()] == Operand::Unused;
        let can_end = if last.is_member { last.property.is_some() } else { last.is_in_array() && is_key };
        let (scope, mut properties) = (self.scope(), levels.iter().filter_map(|level| Some((level.property?, level))));
        let may_write = |(property, level): (&Property, &Level)| {
            let only_passes = !std::ptr::eq(level, last) && level.element.tag == Tag::Object;
            only_passes
                || (property.is_writable_from(scope) && (!property.is_readonly() || level.element.tag == Tag::Undef))
        };
        let ends_in_byte = last.container.tag == Tag::String
            && last.position.is_some()
            && stored.is(Tag::String)
            && self.opline().result == Operand::Unused;
        if !outer.iter().all(Level::exists) || !(can_end || ends_in_byte) || !properties.all(may_write) {
            return Err(Refusal::General);
        }
        let mut owner = match (root, step.op1.tag) {
            (Operand::Tmp(_), Tag::Class) => self.known_class(root, step.op1).map(|_| Cell::Slot(self.slot(root)))?,
            (Operand::Tmp(_), Tag::Object) if !step.op1.is_reference => Cell::Slot(self.slot(root)),
            (Operand::This, _) => self.read(root, step.op1).map(|_| Cell::Slot(self.slot(root)))?,
            _ => self.follow(self.root_variable()?, step.op1)?,
        };
        for (index, level) in levels.iter().enumerate() {
            let (mut container, key) =
                (self.read_cell(owner, level.container.tag)?, self.read_key(keys[index], level)?);
            if level.holding.is_some() {
                owner = self.held_cell(container.payload, level)?;
                container = self.read_cell(owner, Tag::Array)?;
            }
            if stored.tags.has(Tag::Array) && container.tag == Tag::Array && step.op2.is_reference {
                let stored = self.out.raw(stored);
                self.guard(Condition::NotEqual, container.payload, stored);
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

    /// The cell of a property or a static property.
    fn member_cell(&mut self, Access { owner, level, .. }: Access) -> Built<Cell> {
        let container = self.read_cell(owner, level.container.tag)?;
        self.property_cell(container.payload, level)
    }

    fn set_member(&mut self, access: Access, value: Datum) -> Built<Held> {
        let (seen, never_set) = (access.level.element, Value::UNINITIALIZED.payload() as i64);
        if seen.tag == Tag::Undef && i64::from(seen.number) != never_set {
            return Err(Refusal::General);
        }
        let cell = self.member_cell(access)?;
        let cell = self.follow_to_write(cell, seen, value.tags)?;
        let target = self.target(cell, seen.tags)?;
        // One that has been unset, or is lazy, would call other code.
        if let (Tag::Undef, Cell::Property { object, slot }) = (seen.tag, cell) {
            let mark = self.out.load(Field::PropertyPayload, object, offset_of(slot));
            self.guard_constant(Condition::Equal, mark, never_set);
        }
        Ok(self.store_operand(target, value))
    }

    /// Stores `value`, which was read from `op2`, and returns what is left to release.
    fn store_operand(&mut self, target: Target, value: Datum) -> Held {
        let new = self.take(self.opline().op2, value);
        self.overwrite(target, Held { datum: value, ..new })
    }

    /// The array in `owner`, which has no other owner from here on.
    fn unshared(&mut self, Access { owner, level, .. }: Access) -> Built<Val> {
        let array = self.read_cell(owner, Tag::Array)?.payload;
        self.count_exactly(owner, Tag::Array);
        if !level.container.shared && !self.body().note(self.site.at).is_unexplained {
            let owners = self.out.field(Field::Owners, array);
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
        Ok(self.locate(array, access.key, access.level))
    }

    /// The cell, as stored, of the opline's place, which has to exist; and what it held.
    pub(super) fn existing_place(&mut self, step: &Step) -> Built<(Cell, Seen)> {
        match self.walk(step, Item::UNDEF.into())? {
            Some(access) => Ok((self.element_to_change(access)?, access.level.element)),
            None => Ok((self.root_variable()?, step.op1)),
        }
    }

    /// Ends a writing opline: defines its result, and releases its keys and the operands in `spent`.
    pub(super) fn finish_write(&mut self, result: Held, spent: &[Held]) {
        let consumed: Vec<_> =
            self.keys().into_iter().chain([self.opline().op1]).map(|operand| self.take(operand, Item::UNDEF)).collect();
        self.define_result(result);
        spent.iter().chain(&consumed).for_each(|&held| self.release(held));
    }

    /// The value of `Assign`, with as much of a type as its place needs.
    fn read_assigned(&mut self, step: &Step) -> Built<Datum> {
        let (source, last) = (self.opline().op2, step.levels.last());
        if step.op2.is_reference && matches!(source, Operand::Tmp(_)) {
            return Err(Refusal::General);
        }
        let property = last.and_then(|level| level.property);
        if let Some((property, declared)) =
            property.and_then(|own| Some((own, own.declaration.declared_type.as_ref()?)))
        {
            return self.read_declared((source, step.op2), declared, Some(property.class), step);
        }
        let is_bare = |level: &Level| {
            level.container.tag == Tag::String
                || level.is_in_array() && (level.container.layout as u8) < Layout::Mixed as u8
        };
        let needs_type = last.is_some_and(is_bare) || last.map_or(step.op1, |level| level.element).is_reference;
        if needs_type { self.read_as_seen(source, step.op2) } else { self.read_any(source, step.op2) }
    }

    /// `Assign` to a property of the root, which a helper finds or adds.
    pub(super) fn assign_by_name(&mut self, step: &Step) -> Built {
        let (opline, key) = (self.opline(), self.keys()[0]);
        if step.op1.is_reference && matches!(opline.op1, Operand::Tmp(_)) {
            return Err(Refusal::General);
        }
        let value = self.read_assigned(step)?;
        let object = self.read_among(opline.op1, step.op1, TagSet::of(Tag::Object))?;
        let name = self.read_among(key, step.levels[0].key, TagSet::of(Tag::String))?;
        self.ledger().settle_all();
        let (vm, caller) = (self.out.address_of(self.vm), self.out.int(self.site.function.address()));
        let operands = [vm, object.payload, name.payload, caller, self.out.tags(&[value]), self.out.raw(value)];
        let is_written = matches!(key, Operand::Const(_));
        self.call_helper(if is_written { Helper::AssignWrittenProperty } else { Helper::AssignProperty }, &operands);
        self.ledger().note_freeing();
        let spent = self.take(opline.op2, value);
        self.finish_write(value.borrowed(), &[spent]);
        Ok(())
    }

    pub(in crate::build) fn assign(&mut self, step: &Step) -> Built {
        if step.is_found_by_name {
            return self.assign_by_name(step);
        }

        let value = self.read_assigned(step)?;
        let is_new_row = |level: &Level| level.is_locatable() && level.position.is_none() && level.holding.is_none();
        if let Some(depth) = step.levels.iter().position(is_new_row).filter(|depth| depth + 1 < step.levels.len()) {
            return self.assign_in_new_row(step, depth, value);
        }
        let old = match self.walk(step, value)? {
            Some(access) if access.level.is_member => self.set_member(access, value)?,
            Some(Access { owner, key, level }) if level.container.tag == Tag::String => {
                self.set_byte(owner, key, level, value.payload)?;
                self.take(self.opline().op2, value)
            }
            Some(access) => self.set_element(access, value)?,
            None => {
                let cell = self.follow_to_write(self.root_variable()?, step.op1, value.tags)?;
                let target = self.target(cell, step.op1.tags)?;
                self.store_operand(target, value)
            }
        };
        self.finish_write(value.borrowed(), &[old]);
        Ok(())
    }

    /// `Assign`, where the element at `depth` is missing. The arrays from there on are made from the inside out.
    fn assign_in_new_row(&mut self, step: &Step, depth: usize, value: Datum) -> Built {
        let (keys, inner) = (self.keys(), &step.levels[depth + 1..]);
        let is_plain = |(level, &key): (&Level, &Operand)| {
            !level.is_member && (key == Operand::Unused || matches!(level.key.tag, Tag::Int | Tag::String))
        };
        if !inner.iter().zip(&keys[depth + 1..]).all(is_plain) {
            return Err(Refusal::General);
        }
        let inner = inner
            .iter()
            .zip(&keys[depth + 1..])
            .map(|(level, &key)| self.read_key(key, level))
            .collect::<Built<Vec<Item>>>()?;
        let Access { owner, key, level } =
            self.walk_levels(step, &step.levels[..=depth], value)?.ok_or(Refusal::General)?;
        let array = self.read_cell(owner, Tag::Array)?.payload;
        let (is_found, _) = self.search(array, key, level);
        self.require(is_found.negated());
        self.count_exactly(owner, Tag::Array);
        let taken = self.take(self.opline().op2, value);
        let row = inner
            .into_iter()
            .rev()
            .fold(Held { datum: value, ..taken }, |content, key| self.new_row(key, content).owned());
        self.insert(owner, array, key, row, level.container.layout);
        self.finish_write(value.borrowed(), &[]);
        Ok(())
    }

    /// An array of just `value`. An undefined key appends.
    fn new_row(&mut self, key: Item, value: Held) -> Item {
        const ROOM: u32 = 8;
        let layout = match (key.tag, value.datum.tags.only()) {
            (Tag::Undef, tag) => tag.map_or(Layout::Mixed, Layout::for_elements),
            _ => Layout::Empty,
        };
        let row = self.new_list(layout, None, if layout == Layout::Empty { 0 } else { ROOM });
        if layout == Layout::Empty {
            return self.inserted(row, key, value, layout);
        }
        self.push_new(row, layout, 0, value);
        Item::array(row)
    }

    /// Stores `value` in an element that may be new. Returns what is left to release.
    fn set_element(&mut self, access: Access, value: Datum) -> Built<Held> {
        let (Access { owner, key, level }, source) = (access, self.opline().op2);
        let layout = level.container.layout;
        if level.exists() && !level.was_missing && layout.element_tag().is_none_or(|tag| value.is(tag)) {
            let cell = self.element_to_change(access)?;
            let cell = self.follow_to_write(cell, level.element, value.tags)?;
            let target = self.target(cell, level.element.tags)?;
            return Ok(self.store_operand(target, value));
        }
        if level.holding == Some(Holding::Elements(Elements::Fixed)) {
            return Err(Refusal::General);
        }
        let array = self.read_cell(owner, Tag::Array)?.payload;
        if let Some(shape) = self.shape_with_next(key, level) {
            return Ok(self.append_field(access, array, shape, value));
        }
        if key == Item::UNDEF {
            self.guard_can_append(array, layout);
        } else if layout.is_list() {
            self.guard_layout(array, layout);
        }
        let is_past_end = key.tag == Tag::Int && layout.is_list() && level.position.is_none();
        if is_past_end {
            let used = self.out.field(Field::Used, array);
            self.guard(Condition::AboveOrEqual, key.payload, used);
        }
        if key == Item::UNDEF || is_past_end || layout == Layout::Empty {
            self.count_exactly(owner, Tag::Array);
            let taken = self.take(source, value);
            self.insert(owner, array, key, Held { datum: value, ..taken }, layout);
            return Ok(Item::UNDEF.borrowed());
        }
        self.count_exactly(owner, Tag::Array);
        self.ledger().settle_unprotected(TagSet::ANY, None);
        let operands = [array, self.out.tags(&[value, key.into()]), self.out.raw(value), key.payload];
        let changed = self.call_helper(
            if self.field_name(key).is_some() { Helper::AssignField } else { Helper::AssignElement },
            &operands,
        );
        self.put_back(owner, Item::array(changed));
        self.ledger().note_freeing();
        Ok(self.take(source, value))
    }

    /// The shape of a record, if it has had one length, and `key` is what comes next.
    fn shape_with_next(&self, key: Item, level: &Level) -> Option<&'static Shape> {
        let Seen { number, length_varies, .. } = level.container;
        let shape = level
            .container
            .known_shape()
            .filter(|_| !length_varies && !self.body().note(self.site.at).is_unexplained)?;
        (shape.position_of(&self.field_name(key)?)? == number as usize).then_some(shape)
    }

    fn append_field(&mut self, Access { owner, key, level }: Access, array: Val, shape: &Shape, value: Datum) -> Held {
        self.guard_shape(array, shape);
        let (used, holes, length) = (
            self.out.field(Field::Used, array),
            self.out.field(Field::Holes, array),
            i64::from(level.container.number),
        );
        self.guard_constant(Condition::Equal, used, length);
        self.guard(Condition::Equal, holes, Val::ZERO);
        self.count_exactly(owner, Tag::Array);
        let taken = self.take(self.opline().op2, value);
        let value = self.ledger().give_away(Held { datum: value, ..taken });
        let operands = [array, value.tag, self.out.raw(value), key.payload];
        let longer = self.call_helper(Helper::AppendField, &operands);
        self.assume_array(longer, Layout::Record, Some(shape), length + 1);
        self.put_back(owner, Item::array(longer));
        Item::UNDEF.borrowed()
    }

    /// Adds to the array in `owner`, whose count is exact, and which was seen to have this layout. An undefined key appends.
    pub(super) fn insert(&mut self, owner: Cell, array: Val, key: Item, value: Held, seen: Layout) {
        let changed = self.inserted(array, key, value, seen);
        self.put_back(owner, changed);
    }

    fn inserted(&mut self, array: Val, key: Item, value: Held, seen: Layout) -> Item {
        let value = self.ledger().give_away(value);
        let operands = [array, self.out.tags(&[value, key.into()]), self.out.raw(value), key.payload];
        let likely = if matches!(seen, Layout::Mixed | Layout::Shifted) {
            seen
        } else {
            value.tags.only().map_or(Layout::Mixed, Layout::for_elements)
        };
        let (helper, operands) = match (key.tag, seen) {
            (Tag::Undef, _) => (Helper::AppendElement, &operands[..3]),
            (Tag::Int, _) if seen == likely && seen.is_list() => (Helper::InsertPastEnd, &operands[..]),
            _ if self.field_name(key).is_some() => (Helper::InsertField, &operands[..]),
            _ => (Helper::InsertElement, &operands[..]),
        };
        Item::array(self.out.emit(Op::Call(helper), Class::Int, operands, likely as i64))
    }

    pub(super) fn guard_can_append(&mut self, array: Val, seen: Layout) {
        if seen == Layout::Hash {
            let has_next_key = self.call_helper(Helper::CanAppend, &[array]);
            self.guard(Condition::NotEqual, has_next_key, Val::ZERO);
        } else {
            let layout = self.out.field(Field::Layout, array);
            self.guard_constant(Condition::NotEqual, layout, Layout::Hash as i64);
        }
    }

    /// Compound assignment, `++` and `--`.
    pub(in crate::build) fn modify(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let (operator, right) = match opline.opcode {
            Opcode::AssignOp if BinaryOp::from_extended(opline.extended) == BinaryOp::Concat => {
                return self.append_to_place(step);
            }
            Opcode::AssignOp => (BinaryOp::from_extended(opline.extended), self.read(opline.op2, step.op2)?),
            Opcode::PreInc | Opcode::PostInc => (BinaryOp::Add, Item::int(self.out.int(1))),
            _ => (BinaryOp::Sub, Item::int(self.out.int(1))),
        };
        let new_tag = step.produced.ok_or(Refusal::General)?;
        let (cell, seen) = self.place_to_update(step, new_tag)?;
        // The general form adds to an array where it is, and changes a list's layout.
        if matches!(seen.tag, Tag::Undef | Tag::Array) || !cell.can_hold(new_tag) {
            return Err(Refusal::General);
        }
        let old = self.read_cell(cell, seen.tag)?;
        let new = self.apply(step, operator, old, right)?;
        let spent = [self.take(opline.op2, right), self.overwrite(Target { cell, old: old.into() }, new)];
        let is_postfix = matches!(opline.opcode, Opcode::PostInc | Opcode::PostDec);
        self.finish_write((if is_postfix { old.into() } else { new.datum }).borrowed(), &spent);
        Ok(())
    }

    /// The cell of the opline's place, which has to exist and to accept a `new`; and what it held.
    fn place_to_update(&mut self, step: &Step, new: Tag) -> Built<(Cell, Seen)> {
        let declared = step.levels.last().and_then(|level| level.property?.declaration.declared_type.as_ref());
        if declared.is_some_and(|declared| !declared.mask.contains(new.type_mask())) {
            return Err(Refusal::General);
        }
        let (stored, seen) = self.existing_place(step)?;
        Ok((self.follow_to_write(stored, seen, TagSet::of(new))?, seen))
    }

    fn append_to_place(&mut self, step: &Step) -> Built {
        let source = self.opline().op2;
        if step.levels.last().map_or(step.op1, |level| level.element).tag != Tag::String {
            return Err(Refusal::General);
        }
        let piece = self.read_piece(source, step.op2)?;
        let (cell, _) = self.place_to_update(step, Tag::String)?;
        let longer = self.append(cell, piece, step.op2)?;
        let piece = self.take(source, piece);
        self.finish_write(longer.borrowed(), &[piece]);
        Ok(())
    }

    /// `$s = $s . $x`, where the place still has what was read from it.
    pub(in crate::build) fn assign_joined(&mut self, step: &Step) -> Built {
        let (opline, slot) = (self.opline(), self.slot(self.opline().op2));
        let (held, more) = (step.levels.last().map_or(step.op1, |level| level.element), step.progress);
        if JoinKind::from_extended(opline.extended) != JoinKind::Concat
            || (held.tag, step.op2.outer_tag()) != (Tag::String, Tag::String)
            || more.is_reference
        {
            return Err(Refusal::General);
        }
        let (old, piece) = (
            self.load(slot, Tag::String)?,
            self.read_piece(Operand::Tmp(slot + 1 - self.slot(Operand::Tmp(0))), more)?,
        );
        let (cell, _) = self.place_to_update(step, Tag::String)?;
        let string = self.read_cell(cell, Tag::String)?;
        self.guard(Condition::Equal, string.payload, old.payload);
        // From here on the old value only borrows from the place, and is not counted unless the append declines.
        let copy = self.vacate(slot);
        self.release(copy);
        self.count_exactly(cell, Tag::String);
        self.state.define(slot, old.borrowed());
        let longer = self.append_to_counted(cell, piece, more)?;
        self.state.forget(slot);
        let piece = self.vacate(slot + 1);
        self.finish_write(longer.borrowed(), &[piece]);
        Ok(())
    }

    pub(in crate::build) fn unset(&mut self, step: &Step) -> Built {
        let Some(Access { owner, key, level }) = self.walk(step, Item::UNDEF.into())? else {
            let target = self.target(self.root_variable()?, step.op1.outer_tags())?;
            let old = self.overwrite(target, Item::UNDEF.owned());
            self.release(old);
            return Ok(());
        };
        if level.is_member {
            return Err(Refusal::General);
        }
        let array = self.read_cell(owner, Tag::Array)?.payload;
        self.count_exactly(owner, Tag::Array);
        self.ledger().settle_unprotected(TagSet::ANY, None);
        self.ledger().note_freeing();
        let smaller = self.call_helper(Helper::RemoveElement, &[array, Val::of_tag(key.tag), key.payload]);
        self.put_back(owner, Item::array(smaller));
        self.finish_write(Item::NULL.owned(), &[]);
        Ok(())
    }
}
