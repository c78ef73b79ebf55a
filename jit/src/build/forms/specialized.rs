//! Builtins that become a little IR once one of their arguments is a constant.

use std::mem::ManuallyDrop;

use minivm_runtime::builtin::Inline;
use minivm_runtime::{Array, Tag, Value};

use super::*;

/// The most bytes of an affix, and the most members of a list, that are compared one by one.
const MOST_COMPARED: usize = 8;

/// The index of the argument that has to be a constant, if the form is one of these.
pub(super) fn constant_parameter(form: Inline) -> Option<u32> {
    match form {
        Inline::Defined | Inline::FunctionExists => Some(0),
        Inline::StartsWith | Inline::EndsWith | Inline::InArray => Some(1),
        Inline::Substr => Some(2),
        _ => None,
    }
}

impl Builder<'_> {
    pub(super) fn literal_in(&self, slot: u32) -> Option<ManuallyDrop<Value>> {
        let state = self.state.get(slot);
        self.literal(Item { tag: state.tags.only()?, payload: state.payload? })
    }

    pub(super) fn with_known_argument(&mut self, form: Inline, arguments: &[Item], constant: &Value) -> Option<Item> {
        match (form, arguments) {
            // Nothing that is defined ever goes.
            (Inline::Defined, [_]) => self.vm.knows_constant(constant.as_str()?).then(|| Item::bool(self.out.int(1))),
            (Inline::FunctionExists, [_]) => self.vm.function(constant.as_str()?).map(|_| Item::bool(self.out.int(1))),
            (Inline::StartsWith | Inline::EndsWith, &[Item { tag: Tag::String, payload }, _]) => {
                self.has_affix(payload, constant.as_str()?, form == Inline::EndsWith)
            }
            (Inline::InArray, &[needle, _, ref strict @ ..]) if strict.len() <= 1 => {
                let is_strict =
                    strict.iter().any(|&flag| self.literal(flag).and_then(|own| own.as_bool()) == Some(true));
                let is_plain = strict.iter().all(|flag| flag.tag == Tag::Bool);
                is_plain.then(|| self.is_among(needle, constant.as_array()?, is_strict))?
            }
            (Inline::Substr, &[Item { tag: Tag::String, payload: string }, Item { tag: Tag::Int, payload }, _])
                if constant.as_int() == Some(1) && self.out.graph.bits(payload).is_none_or(|offset| offset >= 0) =>
            {
                let length = self.out.field(Field::StringLength, string);
                self.guard(Condition::Below, payload, length);
                let byte = self.out.emit(Op::Load(Field::StringByte), Class::Int, &[string, payload], 0);
                Some(Item::string(self.out.pure(Op::ByteString, &[byte])))
            }
            _ => None,
        }
    }

    /// Expects a string that is at least as long as the affix.
    fn has_affix(&mut self, string: Val, affix: &[u8], is_suffix: bool) -> Option<Item> {
        if !(1..=MOST_COMPARED).contains(&affix.len()) {
            return None;
        }
        let (length, last) = (self.out.field(Field::StringLength, string), self.out.int(affix.len() as i64 - 1));
        self.guard(Condition::Below, last, length);
        let start = if is_suffix { self.out.with_constant(Op::Sub, length, affix.len() as i64) } else { Val::ZERO };
        let mut difference = Val::ZERO;
        for (&wanted, index) in affix.iter().zip(0..) {
            let offset = self.out.with_constant(Op::Add, start, index);
            let byte = self.out.emit(Op::Load(Field::StringByte), Class::Int, &[string, offset], 0);
            let wrong = self.out.with_constant(Op::Xor, byte, wanted.into());
            difference = self.out.pure(Op::Or, &[wrong, difference]);
        }
        Some(Item::bool(self.out.not(difference)))
    }

    fn is_among(&mut self, needle: Item, list: &Array, is_strict: bool) -> Option<Item> {
        let is_exact = |member: &Value| match member.as_str() {
            Some(text) => is_strict || minivm_runtime::ops::parse_numeric(text).whole().is_none(),
            None => member.tag() == Tag::Int,
        };
        let is_alike = |at: usize| list.tag_at(at) == needle.tag && is_exact(&list.peek(at));
        if list.len() > MOST_COMPARED || !list.positions().all(is_alike) {
            return None;
        }
        let mut is_found = Val::ZERO;
        for position in list.positions() {
            let member = self.out.constant(&list.peek(position)).payload;
            let is_equal = match needle.tag {
                Tag::Int => self.out.compare(Condition::Equal, needle.payload, member),
                _ => self.strings_identical(member, needle.payload),
            };
            is_found = self.out.pure(Op::Or, &[is_equal, is_found]);
        }
        Some(Item::bool(is_found))
    }
}
