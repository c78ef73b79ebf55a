//! Finding and reading the elements of arrays and the bytes of strings.

use minivm_runtime::Tag;
use minivm_runtime::value::array::Layout;

use super::*;

impl Builder<'_> {
    pub(in crate::build) fn element_count(&mut self, array: Val) -> Val {
        let operands = [self.out.field(Field::Used, array), self.out.field(Field::Holes, array)];
        self.out.pure(Op::Sub, &operands)
    }

    pub(in crate::build) fn guard_layout(&mut self, array: Val, layout: Layout) {
        let actual = self.out.field(Field::Layout, array);
        self.guard_constant(Condition::Equal, actual, layout as i64);
    }

    /// The cell at a position that is in use.
    pub(in crate::build) fn cell_at(&mut self, array: Val, layout: Layout, position: Val) -> Cell {
        let data = self.out.field(Field::Data, array);
        if layout.element_tag().is_some() {
            return Cell::Bare { layout, data, index: position };
        }
        let offset = self.out.with_constant(Op::ShiftLeft, position, layout.stride().ilog2().into());
        Cell::Element(self.out.pure(Op::Add, &[data, offset]))
    }

    /// Looks for `key`, and gives whether it is there and where. The place may be a hole.
    fn search(&mut self, array: Val, key: Item, level: &Level) -> (Test, Val) {
        let layout = level.container.layout;
        self.guard_layout(array, layout);
        match layout {
            Layout::Empty => return (Test::that(Val::ZERO), Val::ZERO),
            Layout::Hash => {}
            _ => return (Test(Condition::Below, key.payload, self.out.field(Field::Used, array)), key.payload),
        }
        let is_in_record =
            level.is_direct && !level.position_varies && !level.was_missing && self.out.graph.is_fixed(key.payload);
        if let Some(position) =
            level.position.filter(|_| is_in_record && !self.body().note(self.site.at).is_unexplained)
        {
            return self.expect_key_at(array, position, key);
        }
        let find = match key.tag {
            Tag::Int if !level.key.has_been_large => Helper::FindSmallInt,
            Tag::Int => Helper::FindInt,
            _ if level.is_direct || level.was_direct || level.position.is_none() => Helper::FindSameString,
            _ => Helper::FindString,
        };
        let position = self.call_helper(find, &[array, key.payload]);
        (Test(Condition::GreaterOrEqual, position, Val::ZERO), position)
    }

    /// The cell for `key`, guarding that there is one.
    pub(in crate::build) fn locate(&mut self, array: Val, key: Item, level: &Level) -> Cell {
        let (is_found, position) = self.search(array, key, level);
        self.require(is_found);
        self.cell_at(array, level.container.layout, position)
    }

    /// Arrays that serve as records have each literal key in the same bucket.
    fn expect_key_at(&mut self, array: Val, position: u32, key: Item) -> (Test, Val) {
        let (position, used) = (self.out.int(position.into()), self.out.field(Field::Used, array));
        self.guard(Condition::Below, position, used);
        let Cell::Element(bucket) = self.cell_at(array, Layout::Hash, position) else {
            unreachable!("a hash has buckets")
        };
        let (tag, actual) = (self.out.field(Field::KeyTag, bucket), self.out.field(Field::KeyPayload, bucket));
        self.guard(Condition::Equal, tag, Val::of_tag(Tag::String));
        (Test(Condition::Equal, actual, key.payload), position)
    }

    /// The key of the element `cell` at `position`, guarding its type if it has had only one.
    pub(in crate::build) fn key_of(&mut self, cell: Cell, position: Val, level: &Level) -> Built<Datum> {
        let (Cell::Element(bucket), Layout::Hash) = (cell, level.container.layout) else {
            return Ok(Item::int(position).into());
        };
        let tags = TagSet::of(Tag::Int) | TagSet::of(Tag::String);
        let key = Datum { tags, tag: self.out.field(Field::KeyTag, bucket), payload: Val::ZERO };
        let key = self.guard_among(key, level.key.tags)?;
        Ok(Datum { payload: self.out.field(Field::KeyPayload, bucket), ..key })
    }

    /// The value of an element or a property that is there, borrowed from its container. `None` if this needs a helper.
    fn read_element(&mut self, container: Item, key: Item, level: &Level) -> Built<Option<Datum>> {
        if level.is_member {
            return self.read_property(container, level).map(Some);
        }
        if (container.tag, key.tag) == (Tag::String, Tag::Int) && level.position.is_some() {
            let length = self.out.field(Field::StringLength, container.payload);
            self.guard(Condition::Below, key.payload, length);
            let byte = self.out.emit(Op::Load(Field::StringByte), Class::Int, &[container.payload, key.payload], 0);
            return Ok(Some(Item::string(self.out.pure(Op::ByteString, &[byte])).into()));
        }
        if !level.exists() {
            return Ok(None);
        }
        let cell = self.locate(container.payload, key, level);
        self.read_through(cell, level.element).map(Some)
    }

    /// The value at the end of the opline's path, all of which is there.
    pub(in crate::build) fn read_path(&mut self, step: &Step) -> Built<Datum> {
        let (root, keys) = (self.opline().op1, self.keys());
        let Some(first) = step.levels.first() else { return self.read_any(root, step.op1) };
        let mut value = match (root, first.container.tag) {
            (Operand::Tmp(_), Tag::Class) => {
                Item::class(self.known_class(root, step.op1).map(|class| self.out.address_of(class))?).into()
            }
            _ => Datum::from(self.read(root, step.op1)?),
        };
        for (level, key) in step.levels.iter().zip(keys) {
            let (container, key) = (self.guard_tag(value, level.container.tag)?, self.read(key, level.key)?);
            value = self.read_element(container, key, level)?.ok_or(Refusal::General)?;
        }
        Ok(value)
    }

    /// Goes on with the cell of the element, unless that is never there. `if_missing` ends the opline where it is not.
    fn find_element(
        &mut self,
        array: Val,
        key: Item,
        level: &Level,
        if_missing: impl FnOnce(&mut Self),
    ) -> Built<Option<Cell>> {
        let (is_found, position) = self.search(array, key, level);
        if level.position.is_none() {
            self.require(is_found.negated());
        } else if level.element.tag == Tag::Undef {
            self.require(is_found);
            let hole = self.cell_at(array, level.container.layout, position);
            self.read_cell(hole, Tag::Undef)?;
        } else if level.was_missing {
            let found = self.fork(is_found.negated(), 0.4);
            if_missing(self);
            self.resume(found);
            return Ok(Some(self.cell_at(array, level.container.layout, position)));
        } else {
            self.require(is_found);
            return Ok(Some(self.cell_at(array, level.container.layout, position)));
        }
        if_missing(self);
        Ok(None)
    }

    pub(in crate::build) fn fetch_element(&mut self, step: &Step) -> Built {
        let (opline, level) = (self.opline(), &step.levels[0]);
        let (is_quiet, is_list) = (opline.opcode == Opcode::FetchDimIs, opline.opcode == Opcode::FetchListR);
        if (step.op1.tag == Tag::Undef && !is_quiet) || (is_list && step.op1.tag != Tag::Array) {
            return Err(Refusal::General);
        }
        let (container, key) = (self.read_quietly(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        let finish = |builder: &mut Self, element: Held| {
            builder.produce(element, &[opline.op2, opline.op1][..if is_list { 1 } else { 2 }]);
            builder.go_to(builder.next_opline());
        };
        let element = if is_quiet && container.tag <= Tag::Null {
            Item::NULL.owned()
        } else if is_quiet && level.is_locatable() {
            let Some(cell) =
                self.find_element(container.payload, key, level, |builder| finish(builder, Item::NULL.owned()))?
            else {
                return Ok(());
            };
            self.read_through(cell, level.element)?.borrowed()
        } else {
            match self.read_element(container, key, level)? {
                Some(element) => element.borrowed(),
                None => self.evaluate(step, container, key)?,
            }
        };
        finish(self, element);
        Ok(())
    }

    /// `isset` and `empty` of an element.
    pub(in crate::build) fn test_element(&mut self, step: &Step) -> Built {
        let (opline, level) = (self.opline(), &step.levels[0]);
        let (container, key) = (self.read_quietly(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        let is_isset = opline.opcode == Opcode::IssetDim;
        let when_missing = Test::that(self.out.int((!is_isset).into()));
        let holds = if container.tag <= Tag::Null {
            when_missing
        } else if level.is_locatable() {
            let Some(cell) =
                self.find_element(container.payload, key, level, |builder| builder.decide(when_missing))?
            else {
                return Ok(());
            };
            let cell = self.follow(cell, level.element)?;
            if is_isset {
                let element = self.read_cell_among(
                    cell,
                    if level.element.tags.has(Tag::Null) { TagSet::PLAIN } else { TagSet::SET },
                )?;
                self.out.test_tag(element.tag, element.tags, TagSet::SET)
            } else {
                let element = self.read_cell(cell, level.element.tag)?;
                Test::that(self.truth(element).ok_or(Refusal::General)?).negated()
            }
        } else if (container.tag, key.tag) == (Tag::String, Tag::Int) && is_isset && level.key.number >= 0 {
            self.guard(Condition::GreaterOrEqual, key.payload, Val::ZERO);
            Test(Condition::Less, key.payload, self.out.field(Field::StringLength, container.payload))
        } else {
            Test::that(self.evaluate(step, container, key)?.datum.payload)
        };
        self.decide(holds);
        Ok(())
    }
}
