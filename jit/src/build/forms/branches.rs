//! Tests, and the oplines that jump with a value.

use minivm_lang::opline::TypeMask;
use minivm_runtime::Tag;

use super::*;

impl Builder<'_> {
    pub(in crate::build) fn test(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let mask = TypeMask(opline.extended);
        match opline.opcode {
            Opcode::Isset => return self.test_type(step, TagSet::SET),
            Opcode::IsPassed => return self.test_type(step, TagSet::ANY - TagSet::of(Tag::Undef)),
            Opcode::TypeCheck if mask.contains(TypeMask::BOOL) || !mask.intersects(TypeMask::BOOL) => {
                return self.test_type(step, TagSet::accepted_by(mask));
            }
            Opcode::TypeCheck => return self.test_one_boolean(step, mask),
            Opcode::IsIdentical | Opcode::IsNotIdentical => match (opline.op1, opline.op2) {
                (_, Operand::Const(_)) => return self.test_constant((opline.op1, step.op1), (opline.op2, step.op2)),
                (Operand::Const(_), _) => return self.test_constant((opline.op2, step.op2), (opline.op1, step.op1)),
                _ => {}
            },
            _ => {}
        }
        let a = if opline.opcode == Opcode::Empty {
            self.read_quietly(opline.op1, step.op1)?
        } else {
            self.read(opline.op1, step.op1)?
        };
        let b = self.read(opline.op2, step.op2)?;
        let inline = match opline.opcode {
            Opcode::Bool => self.truth(a),
            Opcode::BoolNot | Opcode::Empty => self.truth(a).map(|truth| self.out.not(truth)),
            Opcode::IsIdentical => self.identical(a, b),
            Opcode::IsNotIdentical => self.identical(a, b).map(|same| self.out.not(same)),
            Opcode::IsEqual => self.loosely(Condition::Equal, a, b),
            Opcode::IsNotEqual => self.loosely(Condition::Equal, a, b).map(|equal| self.out.not(equal)),
            Opcode::IsSmaller => self.loosely(Condition::Less, a, b),
            Opcode::IsSmallerOrEqual => self.loosely(Condition::LessOrEqual, a, b),
            _ => None,
        };
        let holds = inline.map_or_else(|| self.evaluate(step, a, b).map(|result| result.datum.payload), Ok)?;
        self.decide(Test::that(holds));
        Ok(())
    }

    /// The operand of an opline that asks about its type. Where that does not warn, it may be undefined.
    fn read_tested(&mut self, operand: Operand, seen: Seen) -> Built<Datum> {
        let is_quiet = matches!(self.opline().opcode, Opcode::Isset | Opcode::IsPassed | Opcode::Coalesce);
        if is_quiet { self.read_among(operand, seen, TagSet::NO_REFERENCE) } else { self.read_any(operand, seen) }
    }

    fn test_type(&mut self, step: &Step, wanted: TagSet) -> Built {
        let value = self.read_tested(self.opline().op1, step.op1)?;
        self.decide_by_type(value, wanted);
        Ok(())
    }

    /// A test for types, among which is only one of `true` and `false`.
    fn test_one_boolean(&mut self, step: &Step, mask: TypeMask) -> Built {
        let value = self.read_any(self.opline().op1, step.op1)?;
        let others = |builder: &mut Self| {
            builder.decide_by_type(value.among(TagSet::ANY - TagSet::of(Tag::Bool)), TagSet::accepted_by(mask))
        };
        if let Some(boolean) = self.split_off(value, Tag::Bool, step.op1, others) {
            let is_true = Test::that(boolean.payload);
            self.decide(if mask.contains(TypeMask::TRUE) { is_true } else { is_true.negated() });
        }
        Ok(())
    }

    /// Ends a test that holds if `value` is among `wanted`. Each side of a branch then knows as much.
    pub(in crate::build) fn decide_by_type(&mut self, value: Datum, wanted: TagSet) {
        let (inputs, holds) = (self.inputs(), self.out.test_tag(value.tag, value.tags, wanted));
        let (jumps_if, jumping) = match self.opline().result {
            Operand::JumpIfTrue(_) => (holds, wanted),
            Operand::JumpIfFalse(_) => (holds.negated(), TagSet::ANY - wanted),
            _ => return self.decide(holds),
        };
        let finish = |builder: &mut Self, tags: TagSet| {
            builder.state.narrow_tag(value.tag, tags);
            builder.produce(Item::NULL.owned(), &inputs);
        };
        if self.jump_if(jumps_if, |builder| finish(builder, jumping)) {
            finish(self, TagSet::ANY - jumping);
            self.go_to(self.next_opline());
        }
    }

    /// `===` or `!==` with a constant, which only a value of the same type has to be compared with.
    fn test_constant(&mut self, (operand, seen): (Operand, Seen), (other, seen_other): (Operand, Seen)) -> Built {
        let (constant, is_negated) = (self.read(other, seen_other)?, self.opline().opcode == Opcode::IsNotIdentical);
        let (wanted, value) = (TagSet::of(constant.tag), self.read_any(operand, seen)?);
        if constant.tag == Tag::Null {
            self.decide_by_type(value, if is_negated { TagSet::ANY - wanted } else { wanted });
            return Ok(());
        }
        if constant.tag == Tag::Array && !self.is_empty_literal(constant) {
            return Err(Refusal::General);
        }
        let differs = Test::that(self.out.int(is_negated.into()));
        if let Some(item) = self.split_off(value, constant.tag, seen, |builder| builder.decide(differs)) {
            let same = Test::that(self.identical(item, constant).expect("a constant can be compared inline"));
            self.decide(if is_negated { same.negated() } else { same });
        }
        Ok(())
    }

    /// Goes on where `value` has the type `tag`, if it can. `otherwise` ends the opline where it has another.
    pub(in crate::build) fn split_off(
        &mut self,
        value: Datum,
        tag: Tag,
        seen: Seen,
        otherwise: impl FnOnce(&mut Self),
    ) -> Option<Item> {
        let wanted = TagSet::of(tag);
        if !value.tags.has(tag) {
            otherwise(self);
            return None;
        }
        if seen.tags == wanted || value.tags == wanted {
            return self.guard_tag(value, tag).ok();
        }
        let test = self.out.test_tag(value.tag, value.tags, wanted);
        let typed = self.fork(test.negated(), if seen.tags.has(tag) { 0.4 } else { 0.99 });
        self.state.narrow_tag(value.tag, TagSet::ANY - wanted);
        otherwise(self);
        self.resume(typed);
        self.state.narrow_tag(value.tag, wanted);
        Some(self.out.item(value, tag))
    }

    /// Ends a test whose operands have been read, and with it the path.
    pub(in crate::build) fn decide(&mut self, holds: Test) {
        self.conclude(holds, &self.inputs());
    }

    /// The same, where only `operands` are still to be consumed.
    pub(super) fn conclude(&mut self, holds: Test, operands: &[Operand]) {
        let opline = self.opline();
        let result =
            if let Operand::Tmp(_) = opline.result { self.out.compare(holds.0, holds.1, holds.2) } else { Val::ZERO };
        self.produce(Item::bool(result).owned(), operands);
        match opline.result {
            Operand::JumpIfTrue(_) => self.branch(holds),
            Operand::JumpIfFalse(_) => self.branch(holds.negated()),
            _ => self.go_to(self.next_opline()),
        }
    }

    /// Whether the item is truthy, if that takes no helper.
    pub(in crate::build) fn truth(&mut self, item: Item) -> Option<Val> {
        let nonzero = match item.tag {
            Tag::Undef | Tag::Null | Tag::Bool => return Some(item.payload),
            Tag::Object if self.needs.has_falsy_objects() => self.call_helper(Helper::IsObjectTruthy, &[item.payload]),
            Tag::Int | Tag::Object => item.payload,
            Tag::Array => self.element_count(item.payload),
            Tag::String => self.call_helper(Helper::IsTruthy, &[item.payload]),
            Tag::Float => {
                // NAN draws a warning.
                self.guard(Condition::FloatEqual, item.payload, item.payload);
                let zero = self.out.graph.float(0.0);
                return Some(self.out.compare(Condition::FloatNotEqual, item.payload, zero));
            }
            _ => return None,
        };
        Some(self.out.compare(Condition::NotEqual, nonzero, Val::ZERO))
    }

    fn identical(&mut self, a: Item, b: Item) -> Option<Val> {
        Some(match a.tag {
            _ if a.tag != b.tag => Val::ZERO,
            Tag::Null | Tag::Bool | Tag::Int | Tag::Object => self.out.compare(Condition::Equal, a.payload, b.payload),
            Tag::Float => self.out.compare(Condition::FloatEqual, a.payload, b.payload),
            Tag::String => self.strings_identical(a.payload, b.payload),
            _ => {
                let other = [(a, b), (b, a)].into_iter().find(|(literal, _)| self.is_empty_literal(*literal))?.1;
                let used = self.out.field(Field::Used, other.payload);
                self.out.not(used)
            }
        })
    }

    /// `condition` is `Equal`, `Less` or `LessOrEqual`.
    fn loosely(&mut self, condition: Condition, a: Item, b: Item) -> Option<Val> {
        Some(match (a.tag, b.tag) {
            (Tag::Int, Tag::Int) | (Tag::Bool | Tag::Null, Tag::Bool | Tag::Null) => {
                self.out.compare(condition, a.payload, b.payload)
            }
            (Tag::Int | Tag::Float, Tag::Int | Tag::Float) => {
                let (a, b) = (self.as_float(a), self.as_float(b));
                match condition {
                    Condition::Less => self.out.compare(Condition::FloatLess, a, b),
                    Condition::LessOrEqual => self.out.compare(Condition::FloatLessOrEqual, a, b),
                    _ => self.out.compare(Condition::FloatEqual, a, b),
                }
            }
            (Tag::String, Tag::String) => self.compare_strings(condition, a.payload, b.payload),
            _ if condition != Condition::Equal => return None,
            (Tag::Null, Tag::String) => {
                let length = self.out.field(Field::StringLength, b.payload);
                self.out.not(length)
            }
            (Tag::Null, Tag::Object) => Val::ZERO,
            (Tag::Bool | Tag::Null, Tag::Int | Tag::String | Tag::Array | Tag::Object) => {
                let truth = self.truth(b)?;
                self.out.compare(condition, truth, a.payload)
            }
            (Tag::Int | Tag::String | Tag::Array | Tag::Object, Tag::Bool | Tag::Null) => {
                self.loosely(condition, b, a)?
            }
            _ => return None,
        })
    }

    /// `?:` and `??`.
    pub(in crate::build) fn jump_with_value(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if opline.extended == self.site.at + 1 {
            return Err(Refusal::General);
        }
        let (value, jumps_if) = if opline.opcode == Opcode::Coalesce {
            let value = self.read_tested(opline.op1, step.op1)?;
            (value, self.out.test_tag(value.tag, value.tags, TagSet::SET))
        } else {
            let item = self.read(opline.op1, step.op1)?;
            (item.into(), Test::that(self.truth(item).ok_or(Refusal::General)?))
        };
        let on_jump = |builder: &mut Self| {
            builder.state.narrow_tag(value.tag, TagSet::SET);
            builder.produce(value.among(TagSet::SET).borrowed(), &[opline.op1]);
        };
        if self.jump_if(jumps_if, on_jump) {
            self.state.narrow_tag(value.tag, TagSet::ANY - TagSet::SET);
            let value = self.take(opline.op1, value);
            self.release(value);
            self.go_to(self.next_opline());
        }
        Ok(())
    }
}
