//! Strings: joining, appending and comparing them.

use std::mem::ManuallyDrop;

use minivm_runtime::{Str, Tag, Value};

use super::*;

/// The oplines in which a string's later pieces are looked for, and the most room that is left for them.
const LOOKAHEAD: usize = 48;
const MOST_ROOM: i64 = 160;

impl Builder<'_> {
    /// The value of `item`, if it is a constant.
    pub(in crate::build) fn literal(&self, item: Item) -> Option<ManuallyDrop<Value>> {
        // SAFETY: a constant item comes from a literal, a defined constant or a static variable, which the VM keeps.
        self.out
            .graph
            .bits(item.payload)
            .map(|bits| ManuallyDrop::new(unsafe { Value::from_raw(item.tag, bits as u64) }))
    }

    pub(in crate::build) fn is_empty_literal(&self, item: Item) -> bool {
        self.literal(item).is_some_and(|value| {
            value.as_str().is_some_and(|string| string.is_empty())
                || value.as_array().is_some_and(|array| array.is_empty())
        })
    }

    /// The byte of a string that is known to have just one.
    pub(in crate::build) fn only_byte(&mut self, string: Val) -> Option<Val> {
        if self.out.graph[string].op == Op::ByteString {
            return Some(self.out.graph[string].operands[0]);
        }
        let byte = <[u8; 1]>::try_from(self.literal(Item::string(string))?.as_str()?.as_bytes()).ok()?;
        Some(self.out.int(byte[0].into()))
    }

    /// The byte of `string`, guarding that it has just one.
    pub(in crate::build) fn expect_one_byte(&mut self, string: Val) -> Val {
        self.only_byte(string).unwrap_or_else(|| {
            let length = self.out.field(Field::StringLength, string);
            self.guard_constant(Condition::Equal, length, 1);
            self.out.field(Field::StringByte, string)
        })
    }

    /// `$string[$offset] = $value`, within the string in `cell`.
    pub(in crate::build) fn set_byte(
        &mut self,
        cell: Cell,
        Item { tag, payload: offset }: Item,
        level: &Level,
        value: Val,
    ) -> Built {
        if tag != Tag::Int {
            return Err(Refusal::General);
        }
        let (string, byte) = (self.read_cell(cell, Tag::String)?.payload, self.expect_one_byte(value));
        let offset = self.offset_in(string, offset, level);
        self.count_exactly(cell, Tag::String);
        let changed = self.call_helper(Helper::SetByte, &[string, offset, byte]);
        self.put_back(cell, Item::string(changed));
        Ok(())
    }

    pub(in crate::build) fn strings_identical(&mut self, a: Val, b: Val) -> Val {
        match (self.only_byte(a), self.only_byte(b)) {
            (Some(a), Some(b)) => self.out.compare(Condition::Equal, a, b),
            _ => {
                match [(a, b), (b, a)].into_iter().find(|&(literal, _)| self.is_empty_literal(Item::string(literal))) {
                    Some((_, other)) => {
                        let length = self.out.field(Field::StringLength, other);
                        self.out.not(length)
                    }
                    None => self.call_helper(Helper::StringsIdentical, &[a, b]),
                }
            }
        }
    }

    /// Compares loosely. Single digits are in the same order as numbers and as bytes.
    pub(in crate::build) fn compare_strings(&mut self, condition: Condition, a: Val, b: Val) -> Val {
        match (self.only_byte(a), self.only_byte(b)) {
            (Some(a), Some(b)) => self.out.compare(condition, a, b),
            _ if condition == Condition::Equal => self.call_helper(Helper::StringsEqual, &[a, b]),
            _ => {
                let order = self.call_helper(Helper::CompareStrings, &[a, b]);
                self.out.compare(condition, order, Val::ZERO)
            }
        }
    }

    /// An operand that is to become a part of a string. The helpers decline an object.
    pub(in crate::build) fn read_piece(&mut self, operand: Operand, seen: Seen) -> Built<Datum> {
        if seen.tag == Tag::Object { Err(Refusal::General) } else { self.read_as_seen(operand, seen) }
    }

    /// Appends to the string in `cell`, in place unless it is shared, and returns the result.
    pub(in crate::build) fn append(&mut self, cell: Cell, piece: Datum, seen: Seen) -> Built<Item> {
        self.read_cell(cell, Tag::String)?;
        self.count_exactly(cell, Tag::String);
        self.append_to_counted(cell, piece, seen)
    }

    /// The same, once the string's count is exact.
    pub(in crate::build) fn append_to_counted(&mut self, cell: Cell, piece: Datum, seen: Seen) -> Built<Item> {
        let (string, is_string) = (self.read_cell(cell, Tag::String)?, piece.is(Tag::String));
        let is_unexplained = self.body().note(self.site.at).is_unexplained;
        let byte = is_string.then(|| self.only_byte(piece.payload)).flatten();
        let is_byte = is_string && seen.number == 1 && !seen.length_varies && !is_unexplained;
        let byte = byte.or_else(|| is_byte.then(|| self.expect_one_byte(piece.payload)));
        let longer = Item::string(match byte {
            Some(byte) => self.call_helper(Helper::AppendByte, &[string.payload, byte]),
            None if is_string && !is_unexplained => {
                self.call_helper(Helper::AppendString, &[string.payload, piece.payload])
            }
            None => {
                let arguments = [self.out.address_of(self.vm), piece.tag, string.payload, self.out.raw(piece)];
                self.call_helper(Helper::Append, &arguments)
            }
        });
        self.put_back(cell, longer);
        Ok(longer)
    }

    /// How many bytes the later oplines were seen to add to the result of this one.
    pub(in crate::build) fn room_to_come(&self) -> i64 {
        let (body, mut string, mut room) = (self.body(), self.opline().result, 0);
        for at in (self.site.at + 1..self.site.function.code.oplines.len() as u32).take(LOOKAHEAD) {
            let (opline, step) =
                (&body.function.code.oplines[at as usize], body.note(at).cases.first().map(|case| &case.step));
            let piece = match (opline.opcode, step) {
                (Opcode::RopeAdd, Some(step)) if opline.result == string => step.op1,
                (Opcode::Concat, Some(step)) if opline.op1 == string => step.op2,
                _ if opline.op1 == string || opline.op2 == string => break,
                _ => continue,
            };
            string = opline.result;
            room += match piece.tag {
                Tag::String => i64::from(piece.number) + if piece.length_varies { 8 } else { 0 },
                // Numbers tend to grow.
                Tag::Int => i64::from(piece.number.unsigned_abs().checked_ilog10().unwrap_or(0)) + 3,
                _ => 8,
            };
        }
        room.min(MOST_ROOM)
    }

    /// A new string, with room for what later oplines will add.
    pub(in crate::build) fn join_strings(&mut self, a: Datum, b: Datum) -> Held {
        let (vm, room) = (self.out.address_of(self.vm), self.out.int(self.room_to_come()));
        if a.is(Tag::String) && b.is(Tag::String) {
            return Item::string(self.call_helper(Helper::ConcatStrings, &[a.payload, b.payload, room])).owned();
        }
        let arguments = [vm, self.out.tags(&[a, b]), self.out.raw(a), self.out.raw(b), room];
        Item::string(self.call_helper(Helper::Concat, &arguments)).owned()
    }

    pub(in crate::build) fn concat(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let (a, b) = (self.read_piece(opline.op1, step.op1)?, self.read_piece(opline.op2, step.op2)?);
        let is_own_temporary = matches!(opline.op1, Operand::Tmp(_))
            && !step.op1.is_reference
            && !self.state.get(self.slot(opline.op1)).borrowed;
        if is_own_temporary && a.is(Tag::String) {
            let longer = self.append(Cell::Slot(self.slot(opline.op1)), b, step.op2)?;
            let result = self.take(opline.op1, longer);
            self.produce(result, &[opline.op2]);
        } else {
            let joined = self.join_strings(a, b);
            self.produce(joined, &self.inputs());
        }
        Ok(())
    }

    pub(in crate::build) fn rope(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let piece = self.read_piece(opline.op1, step.op1)?;
        if opline.opcode == Opcode::RopeInit {
            let start = if piece.is(Tag::String) && self.room_to_come() == 0 {
                piece.borrowed()
            } else {
                let nothing = self.out.constant(&Str::empty().into());
                self.join_strings(piece, nothing.into())
            };
            self.produce(start, &[opline.op1]);
        } else {
            self.append(Cell::Slot(self.slot(opline.result)), piece, step.op1)?;
            let piece = self.take(opline.op1, piece);
            self.release(piece);
        }
        Ok(())
    }

    /// `Echo` into a buffer. Where that is declined, as when the buffer is full, the general form follows.
    pub(in crate::build) fn echo(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        if !matches!(step.op1.tag, Tag::String | Tag::Int) {
            return Err(Refusal::General);
        }
        let value = self.read_any(source, step.op1)?;
        let operands = [self.out.address_of(self.vm), value.tag, self.out.raw(value)];
        self.call_helper(Helper::Echo, &operands);
        let value = self.take(source, value);
        self.release(value);
        Ok(())
    }

    /// `Strlen` and `Count`.
    pub(in crate::build) fn measure(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let subject = self.read(opline.op1, step.op1)?;
        let size = match (opline.opcode, subject.tag) {
            (Opcode::Strlen, Tag::String) => self.out.field(Field::StringLength, subject.payload),
            (Opcode::Count, Tag::Array) if step.op1.layout.element_tag().is_some() && !step.op1.layout_varies => {
                self.guard_layout(subject.payload, step.op1.layout);
                self.out.field(Field::Used, subject.payload)
            }
            (Opcode::Count, Tag::Array) => self.element_count(subject.payload),
            (Opcode::Count, Tag::Object) if !step.needed_frame && !self.body().note(self.site.at).is_unexplained => {
                let vm = self.out.address_of(self.vm);
                self.call_helper(Helper::CountElements, &[vm, subject.payload])
            }
            _ => return Err(Refusal::General),
        };
        self.produce(Item::int(size).owned(), &[opline.op1]);
        Ok(())
    }
}
