//! Finding and reading the elements of arrays and the bytes of strings.

use minivm_runtime::value::array::{Layout, Shape};
use minivm_runtime::{KeyRef, Object, Str, Tag};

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

    /// The cell of the array that an access to `object` comes down to.
    pub(in crate::build) fn held_cell(&mut self, object: Val, level: &Level) -> Built<Cell> {
        let class = level.container.class.filter(|class| !class.has_lazy_objects.get()).ok_or(Refusal::General)?;
        self.guard_class(object, class)?;
        self.needs.assume(Assumption::NoLazyObjects(class));
        let mut cell = self.out.field(Field::Extra, object);
        self.guard(Condition::NotEqual, cell, Val::ZERO);
        const _: () = assert!(Object::DYNAMIC_OFFSET == 0);
        if level.holding != Some(Holding::DynamicProperties) {
            cell = self.out.field(Field::Elements, cell);
            self.guard(Condition::NotEqual, cell, Val::ZERO);
        }
        Ok(Cell::Element(cell))
    }

    /// The array that `level` searches.
    pub(super) fn array_in(&mut self, container: Item, level: &Level) -> Built<Val> {
        if level.holding.is_none() {
            return Ok(container.payload);
        }
        let cell = self.held_cell(container.payload, level)?;
        Ok(self.read_cell(cell, Tag::Array)?.payload)
    }

    pub(in crate::build) fn guard_shape(&mut self, array: Val, shape: &Shape) {
        let actual = self.out.field(Field::Shape, array);
        self.guard_constant(Condition::Equal, actual, shape.id().into());
    }

    /// The key that `level` searches for, from its operand.
    pub(super) fn read_key(&mut self, operand: Operand, level: &Level) -> Built<Item> {
        let Some(spelling) = level.spelling else { return self.read(operand, level.key) };
        let tag = match spelling {
            Spelling::Digits => Tag::String,
            Spelling::Bool => Tag::Bool,
            Spelling::Object => Tag::Object,
        };
        let spelled = self.read(operand, Seen { tag, tags: TagSet::of(tag), ..level.key })?.payload;
        Ok(Item::int(match spelling {
            Spelling::Digits => self.call_helper(Helper::ParseKey, &[spelled]),
            Spelling::Bool => spelled,
            Spelling::Object => self.out.load(Field::HalfWord, spelled, Object::ID_OFFSET as i64),
        }))
    }

    /// A key that is a constant string, and stands for no integer.
    pub(in crate::build) fn field_name(&self, key: Item) -> Option<Str> {
        let name = self.literal(key)?.as_str()?.clone();
        matches!(KeyRef::from(&name), KeyRef::Str(_)).then_some(name)
    }

    /// Looks for `key`, and gives whether it is there and where. The place may be a hole.
    pub(in crate::build) fn search(&mut self, array: Val, key: Item, level: &Level) -> (Test, Val) {
        let (layout, never) = (level.container.layout, (Test::that(Val::ZERO), Val::ZERO));
        let may_guess = !self.body().note(self.site.at).is_unexplained;
        if let Some((shape, name)) = level.container.known_shape().filter(|_| may_guess).zip(self.field_name(key)) {
            self.guard_shape(array, shape);
            let used = self.out.field(Field::Used, array);
            let Some(position) = shape.position_of(&name) else {
                // The shape may get that key yet.
                self.guard_constant(Condition::LessOrEqual, used, shape.length() as i64);
                return never;
            };
            let position = self.out.int(position as i64);
            return (Test(Condition::Below, position, used), position);
        }
        self.guard_layout(array, layout);
        let position = match layout {
            Layout::Empty => return never,
            Layout::Record if key.tag == Tag::Int => return never,
            Layout::Record => {
                let keys = self.out.field(Field::Origin, array);
                self.probe(keys, key, level)
            }
            Layout::Shifted => {
                let first = self.out.field(Field::Origin, array);
                self.out.pure(Op::Sub, &[key.payload, first])
            }
            Layout::Hash => {
                let stays = level.is_direct
                    && !level.position_varies
                    && !level.was_missing
                    && self.out.graph.is_fixed(key.payload);
                if let Some(position) = level.position.filter(|_| stays && may_guess) {
                    return self.expect_key_at(array, position, key);
                }
                let position = self.probe(array, key, level);
                return (Test(Condition::GreaterOrEqual, position, Val::ZERO), position);
            }
            _ => key.payload,
        };
        (Test(Condition::Below, position, self.out.field(Field::Used, array)), position)
    }

    /// The position of `key` in a hash or a shape, or -1.
    fn probe(&mut self, table: Val, key: Item, level: &Level) -> Val {
        let find = match key.tag {
            Tag::Int if !level.key.has_been_large => Helper::FindSmallInt,
            Tag::Int => Helper::FindInt,
            _ if level.is_direct || level.was_direct || level.position.is_none() => Helper::FindSameString,
            _ => Helper::FindString,
        };
        self.call_helper(find, &[table, key.payload])
    }

    /// The cell for `key`, guarding that there is one.
    pub(in crate::build) fn locate(&mut self, array: Val, key: Item, level: &Level) -> Cell {
        let (is_found, position) = self.search(array, key, level);
        self.require(is_found);
        self.cell_at(array, level.container.layout, position)
    }

    /// Hashes that are built alike have each literal key in the same bucket.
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

    /// The key at `position`, guarding its type if it has had only one.
    pub(in crate::build) fn key_of(&mut self, array: Val, position: Val, level: &Level) -> Built<Datum> {
        let layout = level.container.layout;
        if layout.is_list() {
            return Ok(Item::int(position).into());
        }
        let table = if layout == Layout::Hash { array } else { self.out.field(Field::Origin, array) };
        if layout == Layout::Shifted {
            return Ok(Item::int(self.out.pure(Op::Add, &[table, position])).into());
        }
        let Cell::Element(bucket) = self.cell_at(table, Layout::Hash, position) else {
            unreachable!("a hash has buckets")
        };
        if layout == Layout::Record {
            return Ok(Item::string(self.out.field(Field::KeyPayload, bucket)).into());
        }
        let tags = TagSet::of(Tag::Int) | TagSet::of(Tag::String);
        let key = Datum { tags, tag: self.out.field(Field::KeyTag, bucket), payload: Val::ZERO };
        let key = self.guard_among(key, level.key.tags)?;
        Ok(Datum { payload: self.out.field(Field::KeyPayload, bucket), ..key })
    }

    /// The distance of a byte from the start of its string, guarding that there is one.
    pub(in crate::build) fn offset_in(&mut self, string: Val, mut offset: Val, level: &Level) -> Val {
        let length = self.out.field(Field::StringLength, string);
        if level.key.number < 0 {
            offset = self.out.pure(Op::Add, &[offset, length]);
        }
        self.guard(Condition::Below, offset, length);
        offset
    }

    /// The value of an element or a property that is there, borrowed from its container. `None` if this needs a helper.
    pub(in crate::build) fn read_element(&mut self, container: Item, key: Item, level: &Level) -> Built<Option<Datum>> {
        if level.is_member {
            return self.read_property(container, level).map(Some);
        }
        if (container.tag, key.tag) == (Tag::String, Tag::Int) && level.position.is_some() {
            let offset = self.offset_in(container.payload, key.payload, level);
            let byte = self.out.emit(Op::Load(Field::StringByte), Class::Int, &[container.payload, offset], 0);
            return Ok(Some(Item::string(self.out.pure(Op::ByteString, &[byte])).into()));
        }
        if !level.exists() {
            return Ok(None);
        }
        let array = self.array_in(container, level)?;
        let cell = self.locate(array, key, level);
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
            let (container, key) = (self.guard_tag(value, level.container.tag)?, self.read_key(key, level)?);
            value = self.read_element(container, key, level)?.ok_or(Refusal::General)?;
        }
        Ok(value)
    }

    /// Goes on with the cell of the element, unless that is never there. `if_missing` ends the opline where it is not.
    fn find_element(
        &mut self,
        container: Item,
        key: Item,
        level: &Level,
        if_missing: impl FnOnce(&mut Self),
    ) -> Built<Option<Cell>> {
        let array = self.array_in(container, level)?;
        let (is_found, position) = self.search(array, key, level);
        if level.holding == Some(Holding::ValuesById) {
            // What is missing here may still be there.
            self.require(is_found);
            return Ok(Some(self.cell_at(array, level.container.layout, position)));
        } else if level.position.is_none() {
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
        let (container, key) = (self.read_quietly(opline.op1, step.op1)?, self.read_key(opline.op2, level)?);
        let finish = |builder: &mut Self, element: Held| {
            builder.produce(element, &builder.inputs());
            builder.go_to(builder.next_opline());
        };
        let element = if is_quiet && container.tag <= Tag::Null {
            Item::NULL.owned()
        } else if is_quiet && level.is_locatable() {
            let Some(cell) = self.find_element(container, key, level, |builder| finish(builder, Item::NULL.owned()))?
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
        let (container, key) = (self.read_quietly(opline.op1, step.op1)?, self.read_key(opline.op2, level)?);
        let is_isset = opline.opcode == Opcode::IssetDim;
        let when_missing = Test::that(self.out.int((!is_isset).into()));
        let holds = if container.tag <= Tag::Null {
            when_missing
        } else if level.is_locatable() {
            let Some(cell) = self.find_element(container, key, level, |builder| builder.decide(when_missing))? else {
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
