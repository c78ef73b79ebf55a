//! Tests and branches. The path that was recorded goes on, and the other becomes an exit.

use minivm_lang::opline::{Opcode, Operand, TypeMask};
use minivm_runtime::Tag;

use super::{Builder, Built, Item, Refusal};
use crate::helpers::Helper;
use crate::ir::{Class, Condition, ExitKind, Field, Op, Val};
use crate::record::{Outcome, Step};

impl Builder<'_> {
    pub(super) fn test(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let is_quiet = matches!(opline.opcode, Opcode::Isset | Opcode::Empty | Opcode::IsPassed);
        let a = if is_quiet { self.read_quietly(opline.op1, step.op1)? } else { self.read(opline.op1, step.op1)? };
        let b = self.read(opline.op2, step.op2)?;
        let mask = TypeMask(opline.extended);
        let inline = match opline.opcode {
            Opcode::Bool => self.truth(a),
            Opcode::BoolNot | Opcode::Empty => self.truth(a).map(|truth| self.not(truth)),
            Opcode::Isset => Some(self.int((a.tag > Tag::Null).into())),
            Opcode::IsPassed => Some(self.int((a.tag != Tag::Undef).into())),
            Opcode::TypeCheck if mask.contains(a.tag.type_mask()) || !mask.intersects(a.tag.type_mask()) => {
                Some(self.int(mask.contains(a.tag.type_mask()).into()))
            }
            Opcode::TypeCheck => Some(if mask.contains(TypeMask::TRUE) { a.payload } else { self.not(a.payload) }),
            Opcode::IsIdentical => self.identical(a, b),
            Opcode::IsNotIdentical => self.identical(a, b).map(|same| self.not(same)),
            Opcode::IsEqual => self.loosely(Condition::Equal, a, b),
            Opcode::IsNotEqual => self.loosely(Condition::Equal, a, b).map(|equal| self.not(equal)),
            Opcode::IsSmaller => self.loosely(Condition::Less, a, b),
            Opcode::IsSmallerOrEqual => self.loosely(Condition::LessOrEqual, a, b),
            _ => None,
        };
        let holds = inline.map_or_else(|| self.evaluate(step, a, b).map(|result| result.item.payload), Ok)?;
        self.decide(step, holds);
        Ok(())
    }

    /// Ends a test whose operands have been read.
    pub(super) fn decide(&mut self, step: &Step, holds: Val) {
        let opline = self.opline();
        self.produce(Item::bool(holds).owned(), &[opline.op1, opline.op2]);
        match opline.result {
            Operand::JumpIfTrue(_) => self.branch(step, Condition::NotEqual, holds, Val::ZERO),
            Operand::JumpIfFalse(_) => self.branch(step, Condition::Equal, holds, Val::ZERO),
            _ => {}
        }
    }

    pub(super) fn jumped(&self, step: &Step) -> bool {
        step.outcome != Outcome::At(self.site.at + 1)
    }

    /// Follows an opline that jumps if the condition holds. The present state has to suit the path not taken.
    pub(super) fn branch(&mut self, step: &Step, jumps_if: Condition, a: Val, b: Val) {
        let (next, target) = (self.site.at + 1, self.opline().jump_target().expect("the opline branches"));
        let (condition, other) = if self.jumped(step) { (jumps_if, next) } else { (jumps_if.negated(), target) };
        let is_certain = self.graph.bits(a).zip(self.graph.bits(b)).is_some_and(|(a, b)| condition.holds(a, b));
        if target != next && !is_certain {
            self.leave_unless(condition, a, b, other);
        }
    }

    /// Goes on at opline `other`, outside the trace, unless the condition holds.
    pub(super) fn leave_unless(&mut self, condition: Condition, a: Val, b: Val, other: u32) {
        let exit = self.snapshot_at(ExitKind::Guard, other);
        self.emit(Op::Guard(condition), Class::None, &[a, b], Op::DECIDES, Some(exit));
        self.has_branched = true;
    }

    pub(super) fn not(&mut self, holds: Val) -> Val {
        self.compare(Condition::Equal, holds, Val::ZERO)
    }

    pub(super) fn compare(&mut self, condition: Condition, a: Val, b: Val) -> Val {
        self.pure(Op::Compare(condition), &[a, b])
    }

    /// Whether the item is truthy, if that takes no helper.
    pub(super) fn truth(&mut self, item: Item) -> Option<Val> {
        let nonzero = match item.tag {
            Tag::Undef | Tag::Null | Tag::Bool => return Some(item.payload),
            Tag::Int | Tag::Object => item.payload,
            Tag::Array => self.element_count(item.payload),
            Tag::String => self.call_helper(Helper::IsTruthy, &[item.payload]),
            Tag::Float => {
                // NAN draws a warning.
                self.guard(Condition::FloatEqual, item.payload, item.payload);
                let zero = self.graph.float(0.0);
                return Some(self.compare(Condition::FloatNotEqual, item.payload, zero));
            }
            _ => return None,
        };
        Some(self.compare(Condition::NotEqual, nonzero, Val::ZERO))
    }

    fn identical(&mut self, a: Item, b: Item) -> Option<Val> {
        Some(match a.tag {
            _ if a.tag != b.tag => Val::ZERO,
            Tag::Null | Tag::Bool | Tag::Int | Tag::Object => self.compare(Condition::Equal, a.payload, b.payload),
            Tag::Float => self.compare(Condition::FloatEqual, a.payload, b.payload),
            Tag::String => self.strings_identical(a.payload, b.payload),
            _ => {
                let other = [(a, b), (b, a)].into_iter().find(|(literal, _)| self.is_empty_literal(*literal))?.1;
                let used = self.field(Field::Used, other.payload);
                self.not(used)
            }
        })
    }

    /// `condition` is `Equal`, `Less` or `LessOrEqual`.
    fn loosely(&mut self, condition: Condition, a: Item, b: Item) -> Option<Val> {
        Some(match (a.tag, b.tag) {
            (Tag::Int, Tag::Int) | (Tag::Bool | Tag::Null, Tag::Bool | Tag::Null) => {
                self.compare(condition, a.payload, b.payload)
            }
            (Tag::Int | Tag::Float, Tag::Int | Tag::Float) => {
                let (a, b) = (self.as_float(a), self.as_float(b));
                match condition {
                    Condition::Less => self.compare(Condition::FloatLess, a, b),
                    Condition::LessOrEqual => self.compare(Condition::FloatLessOrEqual, a, b),
                    _ => self.compare(Condition::FloatEqual, a, b),
                }
            }
            (Tag::String, Tag::String) => self.compare_strings(condition, a.payload, b.payload),
            _ if condition != Condition::Equal => return None,
            (Tag::Null, Tag::String) => {
                let length = self.field(Field::StringLength, b.payload);
                self.not(length)
            }
            (Tag::Bool | Tag::Null, Tag::Int | Tag::String | Tag::Array | Tag::Object) => {
                let truth = self.truth(b)?;
                self.compare(condition, truth, a.payload)
            }
            (Tag::Int | Tag::String | Tag::Array | Tag::Object, Tag::Bool | Tag::Null) => {
                self.loosely(condition, b, a)?
            }
            _ => return None,
        })
    }

    /// `?:` and `??`.
    pub(super) fn jump_with_value(&mut self, step: &Step) -> Built {
        let (opline, jumped) = (self.opline(), self.jumped(step));
        if opline.extended == self.site.at + 1 {
            return Err(Refusal::General);
        }
        let item = match opline.opcode {
            Opcode::Coalesce => self.read_quietly(opline.op1, step.op1)?,
            _ => {
                let item = self.read(opline.op1, step.op1)?;
                let truth = self.truth(item).ok_or(Refusal::General)?;
                self.guard(if jumped { Condition::NotEqual } else { Condition::Equal }, truth, Val::ZERO);
                item
            }
        };
        let value = self.take(opline.op1, item);
        if jumped {
            self.define_result(value)
        } else {
            self.release(value)
        }
        Ok(())
    }
}
