//! Operators and casts on numbers, and the fallback that has Rust compute any other.

use minivm_lang::opline::CastKind;
use minivm_runtime::{Str, Tag};

use super::*;

impl Builder<'_> {
    pub(in crate::build) fn binary(&mut self, step: &Step, operator: BinaryOp) -> Built {
        let opline = self.opline();
        let (a, b) = (self.read(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        let result = self.apply(step, operator, a, b)?;
        self.produce(result, &self.inputs());
        Ok(())
    }

    /// The result of the operator of `step`. Emits no effect but to make the result.
    pub(in crate::build) fn apply(&mut self, step: &Step, operator: BinaryOp, a: Item, b: Item) -> Built<Held> {
        let produced = step.produced.ok_or(Refusal::General)?;
        let reads_digits = matches!(operator, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul) && step.levels.is_empty();
        let is_number = |item: Item, seen: Seen| {
            matches!(item.tag, Tag::Int | Tag::Float) || item.tag == Tag::String && seen.is_digits
        };
        let (a, b) = match reads_digits && is_number(a, step.op1) && is_number(b, step.op2) {
            true if BinaryOp::of(self.opline().opcode).is_some() || a.tag != Tag::String => {
                (self.read_digits(a, step.op1), self.read_digits(b, step.op2))
            }
            _ => (a, b),
        };
        let counts_as_int = |item: Item| matches!(item.tag, Tag::Null | Tag::Bool) && operator != BinaryOp::Concat;
        let [x, y] = [a, b].map(|item| if counts_as_int(item) { Item::int(item.payload) } else { item });
        let inline = match (x.tag, y.tag) {
            (Tag::Int, Tag::Int) => self.on_ints(step, operator, x.payload, y.payload, produced),
            (Tag::Int | Tag::Float, Tag::Int | Tag::Float) => self.on_floats(operator, x, y),
            _ => None,
        };
        inline.map_or_else(|| self.evaluate(step, a, b), |item| Ok(item.owned()))
    }

    /// The integer in a string that was seen to be only digits. Anything else stays as it is.
    fn read_digits(&mut self, item: Item, seen: Seen) -> Item {
        let is_digits = item.tag == Tag::String && seen.is_digits;
        if is_digits { Item::int(self.call_helper(Helper::ParseDigits, &[item.payload])) } else { item }
    }

    fn on_ints(&mut self, step: &Step, operator: BinaryOp, a: Val, b: Val, produced: Tag) -> Option<Item> {
        let (checked, overflows) = match operator {
            BinaryOp::Add => (Op::AddChecked, Op::AddOverflows),
            BinaryOp::Sub => (Op::SubChecked, Op::SubOverflows),
            BinaryOp::Mul => (Op::MulChecked, Op::MulOverflows),
            BinaryOp::Div | BinaryOp::Mod if step.op2.number != -1 => return self.divide(operator, a, b, produced),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if step.op2.number < 64 => {
                self.guard_constant(Condition::Below, b, 64);
                let op = if operator == BinaryOp::ShiftLeft { Op::ShiftLeft } else { Op::ShiftRight };
                return Some(Item::int(self.out.pure(op, &[a, b])));
            }
            BinaryOp::BitAnd => return Some(Item::int(self.out.pure(Op::And, &[a, b]))),
            BinaryOp::BitOr => return Some(Item::int(self.out.pure(Op::Or, &[a, b]))),
            BinaryOp::BitXor => return Some(Item::int(self.out.pure(Op::Xor, &[a, b]))),
            BinaryOp::Pow if self.out.graph.bits(b) == Some(2) && produced == Tag::Int => {
                return Some(Item::int(self.checked(Op::MulChecked, &[a, a])));
            }
            _ => return None,
        };
        if produced == Tag::Int {
            return Some(Item::int(self.checked(checked, &[a, b])));
        }
        let overflowed = self.out.pure(overflows, &[a, b]);
        self.guard(Condition::NotEqual, overflowed, Val::ZERO);
        self.on_floats(operator, Item::int(a), Item::int(b))
    }

    pub(in crate::build) fn guard_divisor(&mut self, divisor: Val) {
        self.guard(Condition::NotEqual, divisor, Val::ZERO);
        self.guard_constant(Condition::NotEqual, divisor, -1);
    }

    fn divide(&mut self, operator: BinaryOp, a: Val, b: Val, produced: Tag) -> Option<Item> {
        self.guard_divisor(b);
        let remainder = self.out.pure(Op::Rem, &[a, b]);
        if operator == BinaryOp::Mod {
            return Some(Item::int(remainder));
        }
        self.guard(if produced == Tag::Int { Condition::Equal } else { Condition::NotEqual }, remainder, Val::ZERO);
        Some(match (produced, self.out.graph.bits(b)) {
            // Nothing is left over, so there is nothing to round.
            (Tag::Int, Some(divisor @ 1..)) if divisor.count_ones() == 1 => {
                Item::int(self.out.with_constant(Op::ShiftRight, a, divisor.ilog2().into()))
            }
            (Tag::Int, _) => Item::int(self.out.pure(Op::Div, &[a, b])),
            _ => {
                let operands = [a, b].map(|operand| self.as_float(Item::int(operand)));
                Item::float(self.out.pure(Op::DivFloat, &operands))
            }
        })
    }

    fn on_floats(&mut self, operator: BinaryOp, a: Item, b: Item) -> Option<Item> {
        let op = match operator {
            BinaryOp::Add => Op::AddFloat,
            BinaryOp::Sub => Op::SubFloat,
            BinaryOp::Mul => Op::MulFloat,
            BinaryOp::Div => Op::DivFloat,
            _ => return None,
        };
        let operands = [self.as_float(a), self.as_float(b)];
        if op == Op::DivFloat {
            let (zero, differs) = match b.tag {
                Tag::Int => (Val::ZERO, Condition::NotEqual),
                _ => (self.out.graph.float(0.0), Condition::FloatNotEqual),
            };
            self.guard(differs, b.payload, zero);
        }
        Some(Item::float(self.out.pure(op, &operands)))
    }

    /// An integer, a boolean or a float, as a float.
    pub(in crate::build) fn as_float(&mut self, number: Item) -> Val {
        if number.tag == Tag::Float { number.payload } else { self.out.pure(Op::IntToFloat, &[number.payload]) }
    }

    /// Has a helper compute the opline, which is sure to give the type that it was seen to give or else fail.
    pub(in crate::build) fn evaluate(&mut self, step: &Step, a: impl Into<Datum>, b: impl Into<Datum>) -> Built<Held> {
        let tag = step.produced.ok_or(Refusal::General)?;
        let (a, b, result) = (a.into(), b.into(), Datum::from(Item { tag, payload: Val::ZERO }));
        let (vm, opline) = (self.out.address_of(self.vm), self.out.address_of(self.opline()));
        let operands = [vm, opline, self.out.tags(&[a, b, result]), self.out.raw(a), self.out.raw(b)];
        let payload = self.call_helper(Helper::Evaluate, &operands);
        Ok(self.out.item(Datum { payload, ..result }, tag).owned())
    }

    /// The same for operands and a result of any types.
    pub(in crate::build) fn evaluate_any(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let a = self.read_among(opline.op1, step.op1, TagSet::PLAIN)?;
        let b = self.read_among(opline.op2, step.op2, TagSet::PLAIN)?;
        if opline.opcode.is_test() {
            let holds = self.evaluate(step, a, b)?.datum.payload;
            self.decide(Test::that(holds));
            return Ok(());
        }
        let (vm, address, window) = (self.out.address_of(self.vm), self.out.address_of(opline), self.above());
        let operands =
            [vm, address, self.out.tags(&[a, b]), self.out.raw(a), self.out.raw(b), self.out.frame_address(window)];
        self.call_helper(Helper::EvaluateInto, &operands);
        self.state.set(window, SlotState::in_memory(TagSet::PLAIN));
        let result = self.vacate(window);
        self.produce(result, &self.inputs());
        Ok(())
    }

    /// `(int)` or `(float)` of a scalar that needs no helper.
    pub(in crate::build) fn cast_number(&mut self, kind: CastKind, item: Item) -> Option<Item> {
        match (kind, item.tag) {
            (CastKind::Int, Tag::Null | Tag::Bool | Tag::Int) => Some(Item::int(item.payload)),
            (CastKind::Int, Tag::Float) => Some(Item::int(self.checked(Op::FloatToInt, &[item.payload]))),
            (CastKind::Float, Tag::Null | Tag::Bool | Tag::Int | Tag::Float) => Some(Item::float(self.as_float(item))),
            (CastKind::String, Tag::String) | (CastKind::Array, Tag::Array) => Some(item),
            _ => None,
        }
    }

    /// `<=>`, `xor`, `~` and casts.
    pub(in crate::build) fn convert(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let (a, b) = (self.read(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        let cast = (opline.opcode == Opcode::Cast).then(|| CastKind::from_extended(opline.extended));
        if (cast, a.tag) == (Some(CastKind::String), Tag::Int) {
            let nothing = self.out.constant(&Str::empty().into());
            let spelled = self.join_strings(a.into(), nothing.into());
            self.produce(spelled, &[opline.op1]);
            return Ok(());
        }
        let a = if cast == Some(CastKind::Int) { self.read_digits(a, step.op1) } else { a };
        let inline = match (opline.opcode, a.tag, b.tag) {
            (Opcode::Cast, ..) => self.cast_number(CastKind::from_extended(opline.extended), a),
            (Opcode::BitNot, Tag::Int, _) => Some(Item::int(self.out.with_constant(Op::Xor, a.payload, -1))),
            (Opcode::BoolXor, Tag::Bool, Tag::Bool) => {
                Some(Item::bool(self.out.pure(Op::Xor, &[a.payload, b.payload])))
            }
            (Opcode::Spaceship, Tag::Int, Tag::Int) => {
                let sides = [Condition::Greater, Condition::Less];
                let sides = sides.map(|side| self.out.pure(Op::Compare(side), &[a.payload, b.payload]));
                Some(Item::int(self.out.pure(Op::Sub, &sides)))
            }
            _ => None,
        };
        let result = inline.map_or_else(|| self.evaluate(step, a, b), |item| Ok(item.borrowed()))?;
        self.produce(result, &self.inputs());
        Ok(())
    }
}
