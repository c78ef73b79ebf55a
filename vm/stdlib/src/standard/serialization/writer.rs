//! `serialize`.

use std::cell::Cell;

use minivm_runtime::KeyRef;
use rustc_hash::FxHashMap;

use super::*;
use crate::shared::properties::{case_name, is_enum_case};
use crate::standard::dump::Container;

struct Writer<'a> {
    call: &'a Call<'a>,
    text: Text<'a>,
    numbers: Numbering,
}

/// What a writer lends to those that an object's `serialize` method starts, whose text becomes part of its own.
#[derive(Default)]
struct Lent(Cell<Option<Numbering>>);

#[derive(Default)]
struct Numbering {
    count: usize,
    /// The number of each object and reference, and the value itself, so that its identity is not reused. An object
    /// that was written as null has the number zero.
    seen: FxHashMap<usize, (usize, Value)>,
}

/// Nearly all lengths and most keys have one digit or two.
#[inline(always)]
fn decimal(buffer: &mut itoa::Buffer, number: i64) -> &[u8] {
    static PAIRS: [[u8; 2]; 100] = {
        let (mut pairs, mut number) = ([[0; 2]; 100], 0);
        while number < 100 {
            pairs[number as usize] = [b'0' + number / 10, b'0' + number % 10];
            number += 1;
        }
        pairs
    };
    match PAIRS.get(number as usize) {
        Some(pair) => &pair[usize::from(number < 10)..],
        None => buffer.format(number).as_bytes(),
    }
}

impl Writer<'_> {
    #[inline(always)]
    fn quoted(&mut self, kind: &str, bytes: &[u8], end: &str) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        let len = decimal(&mut digits, bytes.len() as i64);
        self.text.push_all(&[kind.as_bytes(), len, b":\"", bytes, b"\"", end.as_bytes()])
    }

    #[inline]
    fn integer(&mut self, number: i64) -> Result<()> {
        self.text.push_all(&[b"i:", decimal(&mut itoa::Buffer::new(), number), b";"])
    }

    /// Like [`Writer::value`], and quicker for the commonest kinds.
    #[inline(always)]
    fn member(&mut self, stored: &Value) -> Result<()> {
        if let Some(number) = stored.as_int() {
            self.numbers.count += 1;
            self.integer(number)
        } else if let Some(string) = stored.as_str() {
            self.numbers.count += 1;
            self.quoted("s:", string, ";")
        } else {
            self.value(stored)
        }
    }

    fn value(&mut self, stored: &Value) -> Result<()> {
        let (vm, value) = (self.call.vm, stored.dereferenced());
        vm.poll()?;
        if let Some(identity) =
            value.as_object().map(Container::identity).or(stored.as_reference().map(Reference::identity))
        {
            if let Some((number, _)) = self.numbers.seen.get(&identity) {
                let is_reference = stored.as_reference().is_some();
                self.numbers.count += usize::from(!is_reference || *number == 0);
                if *number == 0 {
                    return self.text.push("N;");
                }
                let kind = if is_reference { b"R:" } else { b"r:" };
                return self.text.push_all(&[kind, decimal(&mut itoa::Buffer::new(), *number as i64), b";"]);
            }
            self.numbers.seen.insert(
                identity,
                (self.numbers.count + 1, if value.as_object().is_some() { &value } else { stored }.clone()),
            );
        }
        self.numbers.count += 1;
        match value.view() {
            View::Null => self.text.push("N;"),
            View::Bool(value) => self.text.push(if value { "b:1;" } else { "b:0;" }),
            View::Int(number) => self.integer(number),
            View::Float(number) => {
                self.text.push_all(&[b"d:", &ops::float_text(number, vm.serialize_precision()), b";"])
            }
            View::String(string) => self.quoted("s:", string, ";"),
            View::Array(array) => self.text.push("a:").and_then(|()| self.members(array, false)),
            View::Object(object) => self.object(object),
            View::Resource(_) => self.text.push("i:0;"),
        }
    }

    fn members(&mut self, members: &Array, are_properties: bool) -> Result<()> {
        self.text.vm.check_native_stack()?;
        self.text.push_all(&[decimal(&mut itoa::Buffer::new(), members.len() as i64), b":{"])?;
        for position in members.positions() {
            match members.key_ref_at(position) {
                KeyRef::Int(number) if !are_properties => self.integer(number)?,
                KeyRef::Int(number) => self.quoted("s:", itoa::Buffer::new().format(number).as_bytes(), ";")?,
                KeyRef::Str(name) => self.quoted("s:", name, ";")?,
            }
            self.member(&members.raw_at(position))?;
        }
        self.text.push("}")
    }

    fn object(&mut self, object: &Object) -> Result<()> {
        let (vm, class) = (self.call.vm, object.class());
        let call = |method| vm.call_method(object, method, []).map(Value::into_dereferenced);
        refuse_transient(class, "Serialization")?;
        if is_enum_case(object) {
            return self.quoted("E:", &case_name(object, ":"), ";");
        } else if class.method(b"__serialize").is_some() {
            let refusal = |_| Throw::type_error(bytes![class.name, "::__serialize() must return an array"]);
            let members = call("__serialize")?.into_array().map_err(refusal)?;
            return self.quoted("O:", &class.name, ":").and_then(|()| self.members(&members, false));
        } else if is_serializable(vm, class) {
            let outer = vm.state::<Lent>().0.replace(Some(std::mem::take(&mut self.numbers)));
            let data = call("serialize");
            self.numbers = vm.state::<Lent>().0.replace(outer).unwrap_or_default();
            return match data?.view() {
                View::Null => {
                    self.numbers.seen.entry(Container::identity(object)).and_modify(|(number, _)| *number = 0);
                    self.text.push("N;")
                }
                View::String(data) => {
                    self.quoted("C:", &class.name, &format!(":{}:{{", data.len()))?;
                    self.text.push_all(&[data, b"}"])
                }
                _ => {
                    Err(Throw::of_class("Exception", bytes![class.name, "::serialize() must return a string or NULL"]))
                }
            };
        }
        let chosen = class.method(b"__sleep").map(|_| call("__sleep")).transpose()?;
        let stays_lazy = minivm_runtime::object::Lazy::of(object).is_some_and(|lazy| lazy.is_serialized_as_it_is());
        let object = &if stays_lazy { object.real_instance() } else { vm.realize(object)? };
        let mut properties = match chosen.as_ref().map(Value::as_array) {
            None => object.to_array(),
            Some(Some(names)) => self.chosen_properties(object, names)?,
            Some(None) => return self.warn_of_sleep(class).and_then(|()| self.text.push("N;")),
        };
        let lost_name =
            class.is_builtin(INCOMPLETE_CLASS).then(|| properties.remove(&Key::from(INCOMPLETE_NAME))).flatten();
        self.quoted("O:", lost_name.as_ref().and_then(Value::as_str).unwrap_or(&class.name), ":")?;
        self.members(&properties, true)
    }

    fn warn_of_sleep(&self, class: &Class) -> Result<()> {
        let complaint =
            "::__sleep() should return an array only containing the names of instance-variables to serialize";
        self.call.warning(bytes![class.name, complaint])
    }

    /// The properties that `__sleep` named.
    fn chosen_properties(&self, object: &Object, names: &Array) -> Result<Array> {
        let (class, all, mut chosen) = (object.class(), object.to_array(), Array::new());
        for name in names.values() {
            if name.as_str().is_none() {
                self.warn_of_sleep(class)?;
            }
            let name = ops::to_string(self.call.vm, &name)?;
            let spellings =
                [name.clone(), Str::concat(&[b"\0", &class.name, b"\0", &name]), Str::concat(&[b"\0*\0", &name])];
            let is_typed =
                || class.properties.get(&name).is_some_and(|property| property.declaration.declared_type.is_some());
            match spellings.iter().find_map(|spelling| Some((spelling, all.position_of(spelling)?))) {
                Some((key, _)) if chosen.contains(key) => {
                    self.call.warning(bytes!["\"", name, "\" is returned from __sleep() multiple times"])?;
                }
                Some((key, position)) => chosen.insert(key, all.raw_at(position)),
                None if is_typed() => {}
                None => self.call.warning(bytes![
                    "\"",
                    name,
                    "\" returned as member variable from __sleep() but does not exist"
                ])?,
            }
        }
        Ok(chosen)
    }
}

/// The text of a `serialize` method: each value after some literal text, all numbered together.
pub fn serialize_pieces<'a>(call: &Call, pieces: impl IntoIterator<Item = (&'a str, &'a Value)>) -> Result<Str> {
    let lent = call.vm.state::<Lent>().0.take();
    let is_nested = lent.is_some();
    let mut writer = Writer { call, text: Text::with_capacity(call.vm, 112)?, numbers: lent.unwrap_or_default() };
    let outcome =
        pieces.into_iter().try_for_each(|(prefix, value)| writer.text.push(prefix).and_then(|()| writer.value(value)));
    if is_nested {
        call.vm.state::<Lent>().0.set(Some(writer.numbers));
    }
    outcome.map(|()| writer.text.string)
}

#[builtin(stays_inside)]
fn serialize(call: &Call, value: &Value) -> Result<Str> {
    serialize_pieces(call, [("", value)])
}
