//! Serializing an `ArrayObject` or `ArrayIterator`, as fields or as the older text.

use super::array_object::ArrayObject;
use super::array_object::{container, set_storage, storage};
use super::{array_at, ill_typed_data};
use crate::prelude::*;
use crate::standard::serialization::reader::unserialize_pieces;
use crate::standard::serialization::restoring::restore_all;
use crate::standard::serialization::writer::serialize_pieces;

/// Among the flags: the elements are the object's own properties.
const OWN_STORAGE: i64 = 1 << 24;

pub(super) fn to_fields(this: &Object) -> Array {
    let state = container(this);
    let (own, storage) = if state.is_own_storage.get() { (OWN_STORAGE, Value::NULL) } else { (0, storage(this)) };
    let class = state.iterator_class.get().filter(|class| !class.is_builtin("ArrayIterator"));
    let class = class.map_or(Value::NULL, |class| class.name.clone().into());
    Array::from_iter([(container(this).get_flags() | own).into(), storage, this.to_array().into(), class])
}

pub(super) fn from_fields(call: &Call, this: &Object, data: &Array) -> Result<()> {
    let (flags, class) = (data.get(0).and_then(|flags| flags.as_int()), data.get(3).unwrap_or_default());
    let (Some(flags), Some(storage), Some(properties), Tag::Null | Tag::String) =
        (flags, data.get(1), array_at(data, 2), class.tag())
    else {
        return Err(ill_typed_data());
    };
    if flags & OWN_STORAGE != 0 {
        container(this).is_own_storage.set(true);
        container(this).storage().clear();
    } else if matches!(storage.tag(), Tag::Array | Tag::Object) {
        set_storage(call, &storage)?;
    } else {
        return Err(Throw::of_class("InvalidArgumentException", "Passed variable is not an array or object"));
    }
    container(this).set_flags(flags);
    restore_all(call.vm, this, &properties)?;
    let Some(name) = class.as_str() else { return Ok(()) };
    let fault = match call.vm.load_class(name)? {
        None => "no such class exists",
        Some(class) if !class.is_a(call.vm.builtin_class("ArrayIterator")) => {
            "this class does not implement the Iterator interface"
        }
        found => {
            container(this).iterator_class.set(found);
            return Ok(());
        }
    };
    let message = bytes!["Cannot deserialize ArrayObject with iterator class '", name, "'; ", fault];
    Err(Throw::of_class("UnexpectedValueException", message))
}

pub(super) fn serialize(call: &Call, this: &Object) -> Result<Str> {
    let fields = to_fields(this);
    let [flags, storage, properties] = [0, 1, 2].map(|index: i64| fields.get(index).unwrap_or_default());
    match storage.is_null() {
        true => serialize_pieces(call, [("x:", &flags), ("m:", &properties)]),
        false => serialize_pieces(call, [("x:", &flags), ("", &storage), (";m:", &properties)]),
    }
}

pub(super) fn unserialize(call: &Call, this: &Object, data: &[u8]) -> Result<()> {
    container(this).refuse_while_sorting()?;
    unserialize_pieces(call, data, &mut |reader| {
        let flags = reader.piece("x:", |flags| flags.tag() == Tag::Int)?;
        let (storage, prefix) = match flags.as_int().is_some_and(|flags| flags & OWN_STORAGE != 0) {
            true => (Value::NULL, "m:"),
            false => {
                reader.require_kind(b"aOCr")?;
                (reader.piece("", |storage| matches!(storage.tag(), Tag::Array | Tag::Object))?, ";m:")
            }
        };
        let properties = reader.piece(prefix, |properties| properties.tag() == Tag::Array)?;
        Ok(from_fields(call, this, &Array::from_iter([flags, storage, properties]))?)
    })
}
