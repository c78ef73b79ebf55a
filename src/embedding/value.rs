//! Values as the host has them, and copying them to and from the VM's heap.

use minivm_runtime::{self as runtime, View};

use super::Error;

/// As for `json_encode`. It also stops an array that holds itself.
const DEEPEST: usize = 512;
/// An array that holds one thing many times over can stand for far more than the VM's memory.
const MOST_BYTES: usize = 1 << 30;

/// A copy of a PHP value.
///
/// Objects and resources stay in the VM, and so do arrays that are over 512 deep or would take over 1 GiB: where one of
/// those would come out, the result is [`Error::Invalid`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `bool`.
    Bool(bool),
    /// `int`.
    Int(i64),
    /// `float`.
    Float(f64),
    /// `string`, which need not be UTF-8.
    String(Vec<u8>),
    /// `array`, in its order.
    Array(Vec<(Key, Value)>),
}

/// The key of an element. As in PHP, a string such as `"7"` becomes an integer in the VM.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// An integer key.
    Int(i64),
    /// Any other.
    String(Vec<u8>),
}

macro_rules! conversions {
    ($($target:ident::$variant:ident: $($source:ty),+;)*) => {
        $($(
            impl From<$source> for $target {
                fn from(value: $source) -> Self {
                    Self::$variant(value.into())
                }
            }
        )+)*
    };
}

conversions! {
    Value::Bool: bool;
    Value::Int: i32, i64;
    Value::Float: f64;
    Value::String: &str, String;
    Key::Int: i32, i64;
    Key::String: &str, String;
}

/// Collects a list.
impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        Self::Array((0..).map(Key::Int).zip(values).collect())
    }
}

fn too_deep() -> Error {
    Error::Invalid(format!("an array is more than {DEEPEST} deep, or holds itself"))
}

pub fn import(value: &Value) -> Result<runtime::Value, Error> {
    fn copy(value: &Value, depth: usize) -> Result<runtime::Value, Error> {
        let element = |(key, value): &(Key, Value)| {
            let key = match key {
                Key::Int(number) => runtime::Key::from(*number),
                Key::String(bytes) => runtime::Str::new(bytes).into(),
            };
            Ok((key, copy(value, depth + 1)?))
        };
        Ok(match value {
            Value::Null => runtime::Value::NULL,
            &Value::Bool(truth) => truth.into(),
            &Value::Int(number) => number.into(),
            &Value::Float(number) => number.into(),
            Value::String(bytes) if bytes.len() > runtime::heap::MAX_STRING_BYTES => {
                return Err(Error::Invalid(format!("a string of {} bytes is too long", bytes.len())));
            }
            Value::String(bytes) => runtime::Str::new(bytes).into(),
            Value::Array(_) if depth == DEEPEST => return Err(too_deep()),
            Value::Array(elements) => elements.iter().map(element).collect::<Result<runtime::Array, Error>>()?.into(),
        })
    }
    copy(value, 0)
}

pub fn export(value: &runtime::Value) -> Result<Value, Error> {
    Export { bytes: 0 }.copy(&value.dereferenced(), 0)
}

struct Export {
    bytes: usize,
}

impl Export {
    fn charge(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes += bytes;
        if self.bytes <= MOST_BYTES { Ok(()) } else { Err(Error::Invalid("a value would take over 1 GiB".into())) }
    }

    fn string(&mut self, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        self.charge(bytes.len()).map(|()| bytes.into())
    }

    fn copy(&mut self, value: &runtime::Value, depth: usize) -> Result<Value, Error> {
        Ok(match value.view() {
            View::Null => Value::Null,
            View::Bool(truth) => Value::Bool(truth),
            View::Int(number) => Value::Int(number),
            View::Float(number) => Value::Float(number),
            View::String(string) => Value::String(self.string(string)?),
            View::Array(_) if depth == DEEPEST => return Err(too_deep()),
            View::Array(array) => {
                self.charge(array.len() * size_of::<(Key, Value)>())?;
                let mut elements = Vec::with_capacity(array.len());
                for (key, value) in array.iter() {
                    let key = match key {
                        runtime::Key::Int(number) => Key::Int(number),
                        runtime::Key::Str(string) => Key::String(self.string(&string)?),
                    };
                    elements.push((key, self.copy(&value, depth + 1)?));
                }
                Value::Array(elements)
            }
            View::Object(object) => {
                let class = String::from_utf8_lossy(object.class().display_name());
                return Err(Error::Invalid(format!("an object of class {class} cannot leave the VM")));
            }
            View::Resource(_) => return Err(Error::Invalid("a resource cannot leave the VM".into())),
        })
    }
}
