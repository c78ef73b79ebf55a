//! Strings: joining, appending and comparing them.

use std::mem::ManuallyDrop;

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::{Str, Tag, Value};

use super::cells::Cell;
use super::{Builder, Built, Held, Item, Refusal};
use crate::helpers::Helper;
use crate::ir::{Condition, Field, Op, Val};
use crate::record::{Seen, Step};

/// The steps in which a string's later pieces are looked for, and the most room that is left for them.
const LOOKAHEAD: usize = 48;
const MOST_ROOM: i64 = 160;

impl Builder<'_> {
    /// The value of `item`, if it is a constant.
    fn literal(&self, item: Item) -> Option<ManuallyDrop<Value>> {
        // SAFETY: a constant item comes from a literal, a defined constant or a static variable, which the VM keeps.
        self.graph.bits(item.payload).map(|bits| ManuallyDrop::new(unsafe { Value::from_raw(item.tag, bits as u64) }))
    }

    pub(super) fn is_empty_literal(&self, item: Item) -> bool {
        self.literal(item).is_some_and(|value| {
            value.as_str().is_some_and(|string| string.is_empty())
                || value.as_array().is_some_and(|array| array.is_empty())
        })
    }

    /// The byte of a string that is known to have just one.
    pub(super) fn only_byte(&mut self, string: Val) -> Option<Val> {
        if self.graph[string].op == Op::ByteString {
            return Some(self.graph[string].operands[0]);
        }
        let byte = <[u8; 1]>::try_from(self.literal(Item::string(string))?.as_str()?.as_bytes()).ok()?;
        Some(self.int(byte[0].into()))
    }

    /// The byte of `string`, guarding that it has just one.
    pub(super) fn expect_one_byte(&mut self, string: Val) -> Val {
        self.only_byte(string).unwrap_or_else(|| {
            let length = self.field(Field::StringLength, string);
            self.guard_constant(Condition::Equal, length, 1);
            self.field(Field::StringByte, string)
        })
    }

    /// `$string[$offset] = $value`, within the string in `cell`.
    pub(super) fn set_byte(&mut self, cell: Cell, offset: Val, value: Val) -> Built {
        let (string, byte) = (self.read_cell(cell, Tag::String)?.payload, self.expect_one_byte(value));
        let length = self.field(Field::StringLength, string);
        self.guard(Condition::Below, offset, length);
        self.count_exactly(cell, Tag::String);
        let changed = self.call_helper(Helper::SetByte, &[string, offset, byte]);
        self.put_back(cell, Item::string(changed));
        Ok(())
    }

    pub(super) fn strings_identical(&mut self, a: Val, b: Val) -> Val {
        match (self.only_byte(a), self.only_byte(b)) {
            (Some(a), Some(b)) => self.compare(Condition::Equal, a, b),
            _ => {
                match [(a, b), (b, a)].into_iter().find(|&(literal, _)| self.is_empty_literal(Item::string(literal))) {
                    Some((_, other)) => {
                        let length = self.field(Field::StringLength, other);
                        self.not(length)
                    }
                    None => self.call_helper(Helper::StringsIdentical, &[a, b]),
                }
            }
        }
    }

    /// Compares loosely. Single digits are in the same order as numbers and as bytes.
    pub(super) fn compare_strings(&mut self, condition: Condition, a: Val, b: Val) -> Val {
        match (self.only_byte(a), self.only_byte(b)) {
            (Some(a), Some(b)) => self.compare(condition, a, b),
            _ if condition == Condition::Equal => self.call_helper(Helper::StringsEqual, &[a, b]),
            _ => {
                let order = self.call_helper(Helper::CompareStrings, &[a, b]);
                self.compare(condition, order, Val::ZERO)
            }
        }
    }

    /// Appends to the string in `cell`, in place unless it is shared, and returns the result.
    pub(super) fn append(&mut self, cell: Cell, piece: Item, seen: Seen) -> Built<Item> {
        if piece.tag == Tag::Object {
            return Err(Refusal::General);
        }
        let string = self.read_cell(cell, Tag::String)?;
        let is_string = piece.tag == Tag::String;
        let byte = is_string.then(|| self.only_byte(piece.payload)).flatten();
        let is_byte = is_string && seen.number == 1 && self.may_guess();
        let byte = byte.or_else(|| is_byte.then(|| self.expect_one_byte(piece.payload)));
        self.count_exactly(cell, Tag::String);
        let longer = Item::string(match byte {
            Some(byte) => self.call_helper(Helper::AppendByte, &[string.payload, byte]),
            None if is_string && self.stalls < 2 => {
                self.call_helper(Helper::AppendString, &[string.payload, piece.payload])
            }
            None => {
                let arguments = [self.address_of(self.vm), self.tags(&[piece.tag]), string.payload, self.raw(piece)];
                self.call_helper(Helper::Append, &arguments)
            }
        });
        self.put_back(cell, longer);
        Ok(longer)
    }

    /// How many bytes the `later` steps were seen to add to the opline's result.
    fn room_to_come(&self, later: &[Step]) -> i64 {
        let (mut string, mut room) = (self.opline().result, 0);
        for step in Step::of_same_frame(later).take(LOOKAHEAD) {
            let opline = step.site.opline();
            let piece = match opline.opcode {
                Opcode::RopeAdd if opline.result == string => step.op1,
                Opcode::Concat if opline.op1 == string => step.op2,
                _ if opline.op1 == string || opline.op2 == string => break,
                _ => continue,
            };
            string = opline.result;
            room += match piece.tag {
                Tag::String => piece.number,
                // Numbers tend to grow.
                Tag::Int => i64::from(piece.number.unsigned_abs().checked_ilog10().unwrap_or(0)) + 3,
                _ => 8,
            };
        }
        room.min(MOST_ROOM)
    }

    /// A new string, with room for what the `later` steps will add.
    pub(super) fn join(&mut self, a: Item, b: Item, later: &[Step]) -> Held {
        let (vm, room) = (self.address_of(self.vm), self.int(self.room_to_come(later)));
        if (a.tag, b.tag) == (Tag::String, Tag::String) && self.stalls < 2 {
            return Item::string(self.call_helper(Helper::ConcatStrings, &[a.payload, b.payload, room])).owned();
        }
        let arguments = [vm, self.tags(&[a.tag, b.tag]), self.raw(a), self.raw(b), room];
        Item::string(self.call_helper(Helper::Concat, &arguments)).owned()
    }

    pub(super) fn concat(&mut self, step: &Step, later: &[Step]) -> Built {
        let opline = self.opline();
        let (a, b) = (self.read(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        if a.tag == Tag::Object || b.tag == Tag::Object {
            return Err(Refusal::General);
        }
        let is_owned_temporary = matches!(opline.op1, Operand::Tmp(_)) && !self.state(self.slot(opline.op1)).borrowed;
        if is_owned_temporary && a.tag == Tag::String {
            let longer = self.append(Cell::Slot(self.slot(opline.op1)), b, step.op2)?;
            let result = self.take(opline.op1, longer);
            self.produce(result, &[opline.op2]);
        } else {
            let joined = self.join(a, b, later);
            self.produce(joined, &[opline.op1, opline.op2]);
        }
        Ok(())
    }

    pub(super) fn rope(&mut self, step: &Step, later: &[Step]) -> Built {
        let opline = self.opline();
        let piece = self.read(opline.op1, step.op1)?;
        if opline.opcode == Opcode::RopeInit {
            let start = if piece.tag == Tag::String && self.room_to_come(later) == 0 {
                piece.borrowed()
            } else if matches!(piece.tag, Tag::String | Tag::Int) {
                let nothing = self.constant(&Str::empty().into());
                self.join(piece, nothing, later)
            } else {
                self.evaluate(step, piece, Item::UNDEF)?
            };
            self.produce(start, &[opline.op1]);
        } else {
            self.append(Cell::Slot(self.slot(opline.result)), piece, step.op1)?;
            let piece = self.take(opline.op1, piece);
            self.release(piece);
        }
        Ok(())
    }

    /// `Echo` into a buffer. Where that is declined, as when the buffer is full, a side trace has the general form.
    pub(super) fn echo(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        if !matches!(step.op1.tag, Tag::String | Tag::Int) || self.stalls > 1 {
            return Err(Refusal::General);
        }
        let value = self.read(source, step.op1)?;
        let operands = [self.address_of(self.vm), self.tags(&[value.tag]), value.payload];
        self.call_helper(Helper::Echo, &operands);
        let value = self.take(source, value);
        self.release(value);
        Ok(())
    }

    /// `Strlen` and `Count`.
    pub(super) fn measure(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let subject = self.read(opline.op1, step.op1)?;
        let size = match (opline.opcode, subject.tag) {
            (Opcode::Strlen, Tag::String) => self.field(Field::StringLength, subject.payload),
            (Opcode::Count, Tag::Array) if step.op1.layout.element_tag().is_some() && self.stalls == 0 => {
                self.guard_layout(subject.payload, step.op1.layout);
                self.field(Field::Used, subject.payload)
            }
            (Opcode::Count, Tag::Array) => self.element_count(subject.payload),
            _ => return Err(Refusal::General),
        };
        self.produce(Item::int(size).owned(), &[opline.op1]);
        Ok(())
    }
}
