//! `PhpToken`.

use super::ids::name_of;
use super::{Texts, Token};
use crate::prelude::*;

const ID: u32 = 0;
const TEXT: u32 = 1;

fn field(this: &Object, slot: u32) -> Result<Value> {
    Some(this.get(slot))
        .filter(|value| !value.is_undef())
        .ok_or_else(|| this.class().slots[slot as usize].uninitialized())
}

fn id(this: &Object) -> Result<i64> {
    Ok(field(this, ID)?.as_int().unwrap_or_default())
}

#[class]
#[property("public int $id")]
#[property("public string $text")]
#[property("public int $line")]
#[property("public int $pos")]
impl PhpToken {
    #[method(static)]
    fn tokenize(vm: &Vm, class: &'static Class, code: &[u8], #[default(0)] flags: i64) -> Result<Array> {
        let (mut tokens, mut texts) = (Array::new(), Texts::new());
        super::tokenize(vm, code, flags, |Token { id, text, line, offset }| {
            let token = vm.instantiate(class)?;
            let fields = [id.into(), texts.get(text), i64::from(line).into(), i64::from(offset).into()];
            (0..).zip(fields).for_each(|(slot, value)| drop(token.replace(slot, value)));
            tokens.push(token);
            Ok(())
        })?;
        Ok(tokens)
    }

    #[method(final)]
    fn __construct(this: &Object, id: i64, text: &Str, #[default(-1)] line: i64, #[default(-1)] pos: i64) {
        for (slot, value) in (0..).zip([id.into(), text.clone().into(), line.into(), pos.into()]) {
            match this.get_raw(slot).as_reference() {
                Some(reference) => reference.set(value),
                None => drop(this.replace(slot, value)),
            }
        }
    }

    fn is(call: &Call, this: &Object, #[declared("")] kind: &Value) -> Result<bool> {
        let matches = |kind: &Value, complaint: &str| match kind.view() {
            View::Int(wanted) => Ok(id(this)? == wanted),
            View::String(wanted) => Ok(Self::__to_string(this)?.as_str() == Some(wanted)),
            _ => Err(call.type_error(1, format!("{complaint}, {} given", ops::value_name(kind)))),
        };
        let Some(kinds) = kind.as_array() else { return matches(kind, "must be of type string|int|array") };
        let mut answers = kinds.values().map(|kind| matches(&kind, "must only have elements of type string|int"));
        answers.find(|answer| !matches!(answer, Ok(false))).unwrap_or(Ok(false))
    }

    fn is_ignorable(this: &Object) -> Result<bool> {
        id(this).map(super::is_ignorable)
    }

    fn get_token_name(this: &Object) -> Result<Option<Str>> {
        id(this).map(|id| if id < 256 { Some(Str::byte(id as u8)) } else { name_of(id).map(Str::from) })
    }

    #[method(returns = "string")]
    fn __to_string(this: &Object) -> Result<Value> {
        field(this, TEXT)
    }
}
