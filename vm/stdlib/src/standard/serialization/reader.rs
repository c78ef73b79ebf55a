//! `unserialize`.

mod objects;

use std::cell::Cell;
use std::rc::Rc;

use minivm_runtime::class::PropertyStorage;
use minivm_runtime::{Function, Property};
use rustc_hash::{FxHashMap, FxHashSet};

use super::blueprint::Blueprints;
use super::restoring::declared;
use super::*;

pub enum Failure {
    /// At this offset.
    Malformed(usize),
    Thrown(Throw),
}

impl From<Throw> for Failure {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

use Failure::Malformed;

/// In lower case; none if all are allowed.
type AllowedClasses = Option<Rc<FxHashSet<Vec<u8>>>>;

#[derive(Clone)]
struct Rules {
    allowed_classes: AllowedClasses,
    max_depth: i64,
    /// The depth of the first value.
    depth: i64,
}

#[derive(Default)]
struct Progress {
    /// By number less one: the objects and references, and null for what cannot be repeated.
    values: Vec<Value>,
    /// The numbers that an `R:` may name. These values are references from the start.
    shared: FxHashSet<usize>,
    /// Whether any `R:` or `r:` may come.
    has_repeats: bool,
    /// For the index of a value that has replaced another, that of the first in its place.
    first_in_place: FxHashMap<usize, usize>,
    /// The objects to wake once all is read, each with the method for that, and the argument if it is `__unserialize`.
    sleepers: Vec<(Object, &'static Function, Option<Array>)>,
}

/// For each key of one array or object, the index of the first value that it was given.
#[derive(Default)]
struct Places {
    /// Only a key that comes twice has these moved to `by_key`.
    recent: Vec<(Key, usize)>,
    by_key: Option<Array>,
}

impl Places {
    fn first_index(&mut self, key: &Key) -> Option<usize> {
        let by_key = self.by_key.get_or_insert_default();
        for (key, index) in self.recent.drain(..) {
            by_key.insert(&key, index.into());
        }
        Some(by_key.get(key)?.as_int()? as usize)
    }
}

/// The setting, with the version of the settings that it was read from.
#[derive(Default)]
struct MaxDepth(Cell<Option<(u64, i64)>>);

impl MaxDepth {
    fn get(&self, vm: &Vm) -> i64 {
        let known = self.0.get().filter(|&(version, _)| version == vm.settings_version());
        let known = known.unwrap_or_else(|| (vm.settings_version(), vm.numeric_setting("unserialize_max_depth")));
        self.0.set(Some(known));
        known.1
    }
}

/// Keys that were read lately. Most come again, and a string that is shared is hashed only once.
struct RecentNames([Cell<Option<Str>>; 64]);

impl Default for RecentNames {
    fn default() -> Self {
        Self([const { Cell::new(None) }; _])
    }
}

impl RecentNames {
    #[inline]
    fn share(&self, name: &[u8]) -> Str {
        let (&[first, .., last], ..=48) = (name, name.len()) else { return Str::new(name) };
        let hash = 7 * name.len() + 3 * usize::from(first) + usize::from(last) + 5 * usize::from(name[name.len() / 2]);
        let entry = &self.0[hash % self.0.len()];
        let shared = entry.take().filter(|known| **known == *name).unwrap_or_else(|| Str::new(name));
        entry.set(Some(shared.clone()));
        shared
    }
}

/// What a reader lends to those that an object's `unserialize` method starts, whose text is part of its own.
#[derive(Default)]
struct Lent(Cell<Option<(Rules, Progress)>>);

pub struct Reader<'a> {
    call: &'a Call<'a>,
    text: &'a [u8],
    at: usize,
    rules: Rules,
    progress: Progress,
    /// If the progress is borrowed, its owner's rules and how many values it had.
    lender: Option<(Rules, usize)>,
    names: Rc<RecentNames>,
    blueprints: Rc<Blueprints>,
    /// Serves for every empty array.
    empty: Option<Array>,
    /// The values of the properties that the objects in progress have had in their usual order, each with its index.
    pending: Vec<(Value, Option<usize>)>,
}

impl<'a> Reader<'a> {
    fn new(call: &'a Call<'a>, text: &'a [u8]) -> Self {
        let lent = call.vm.state::<Lent>().0.take();
        let lender = lent.as_ref().map(|(rules, progress)| (rules.clone(), progress.values.len()));
        let (rules, mut progress) = lent.unwrap_or_else(|| {
            let max_depth = call.vm.state::<MaxDepth>().get(call.vm);
            (Rules { allowed_classes: None, max_depth, depth: 0 }, Progress::default())
        });
        // A string that only looks like an `R:` costs a reference that nothing shares.
        let is_marked = |found: bool, (&kind, &next): (&u8, &u8)| found | (kind | 0x20 == b'r') & (next == b':');
        if text.iter().zip(text.get(1..).unwrap_or_default()).fold(false, is_marked) {
            progress.shared.extend(memchr::memmem::find_iter(text, b"R:").map(|at| digits(&text[at + 2..]).0));
            progress.has_repeats |= !progress.shared.is_empty() || memchr::memmem::find(text, b";r:").is_some();
        }
        progress.values.reserve((text.len() / 16).min(32));
        let (names, blueprints) = (call.vm.state(), call.vm.state());
        Self { call, text, at: 0, rules, progress, lender, names, blueprints, empty: None, pending: Vec::new() }
    }

    /// Gives back what it has borrowed, or else wakes the objects that were read whole, unless something has thrown.
    fn finish<T>(mut self, outcome: Result<T>, has_failed: bool) -> Result<T> {
        let vm = self.call.vm;
        if let Some((rules, count)) = self.lender {
            if has_failed {
                self.progress.values.iter_mut().skip(count).for_each(|value| *value = Value::NULL);
            }
            vm.state::<Lent>().0.set(Some((rules, self.progress)));
            return outcome;
        }
        let result = outcome?;
        for (object, method, members) in self.progress.sleepers {
            match members {
                Some(members) => vm.call_known(&object, Some(method), [members.into()])?,
                None => vm.call_known(&object, Some(method), [])?,
            };
            object.set_needs_destructor(object.class().magic.destruct.is_some());
        }
        Ok(result)
    }

    /// The value after the literal text `prefix`, if it is one that `fits`.
    pub fn piece(&mut self, prefix: &str, fits: fn(&Value) -> bool) -> Result<Value, Failure> {
        self.expect(prefix.as_bytes())?;
        let value = self.value(self.rules.depth)?.into_dereferenced();
        if fits(&value) { Ok(value) } else { Err(Malformed(self.at)) }
    }

    /// Fails here, unless the next value is of one of these kinds.
    pub fn require_kind(&self, kinds: &[u8]) -> Result<(), Failure> {
        self.rest().first().filter(|kind| kinds.contains(kind)).map(drop).ok_or(Malformed(self.at))
    }

    /// The text that has not been read.
    pub fn rest(&self) -> &[u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    #[inline(always)]
    fn expect(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        for byte in bytes {
            self.text.get(self.at).filter(|&found| found == byte).ok_or(Malformed(self.at))?;
            self.at += 1;
        }
        Ok(())
    }

    /// The text up to `end`, which is skipped.
    fn field(&mut self, end: u8) -> Option<&'a str> {
        let rest = self.text.get(self.at..)?;
        let field = &rest[..memchr::memchr(end, rest)?];
        self.at += field.len() + 1;
        str::from_utf8(field).ok()
    }

    #[inline]
    fn integer(&mut self, start: usize) -> Result<i64, Failure> {
        match digits(self.rest()) {
            (number, width @ 1..=18) if self.rest().get(width) == Some(&b';') => {
                self.at += width + 1;
                Ok(number as i64)
            }
            _ => self.unusual_integer(start),
        }
    }

    fn unusual_integer(&mut self, start: usize) -> Result<i64, Failure> {
        use std::num::IntErrorKind::{NegOverflow, PosOverflow};
        let field = self.field(b';').ok_or(Malformed(start))?;
        field.parse().or_else(|error: std::num::ParseIntError| {
            let limit = match error.kind() {
                _ if !field.bytes().skip(1).all(|byte| byte.is_ascii_digit()) => return Err(Malformed(start)),
                PosOverflow => i64::MAX,
                NegOverflow => i64::MIN,
                _ => return Err(Malformed(start)),
            };
            Ok(self.call.warning("Numerical result out of range").map(|()| limit)?)
        })
    }

    /// A number without a sign, and then `end`.
    #[inline(always)]
    fn length(&mut self, end: &[u8], start: usize) -> Result<usize, Failure> {
        let (number, width) = digits(self.rest());
        self.at += width;
        if width == 0 || self.expect(end).is_err() { Err(Malformed(start)) } else { Ok(number) }
    }

    /// A length, then that many bytes in quotes, and then `end`.
    #[inline(always)]
    fn quoted(&mut self, start: usize, end: u8) -> Result<&'a [u8], Failure> {
        let len = self.length(b":\"", start)?;
        let is_name = !self.text[start].eq_ignore_ascii_case(&b's');
        let bytes = self.text[self.at..].get(..len).filter(|_| len > 0 || !is_name).ok_or(Malformed(start + 2))?;
        self.at += len;
        self.expect(&[b'"', end]).map(|()| bytes)
    }

    /// The old form of a string, in which a backslash comes before two hexadecimal digits.
    fn escaped(&mut self, start: usize) -> Result<Value, Failure> {
        let len = self.length(b":\"", start)?;
        let mut bytes = Vec::with_capacity(self.rest().get(..len).ok_or(Malformed(start + 2))?.len());
        for _ in 0..len {
            let (byte, width) = match self.rest() {
                [b'\\', rest @ ..] => (crate::standard::string::encoding::hex_pair(rest), 3),
                rest => (rest.first().copied(), 1),
            };
            bytes.push(byte.ok_or(Malformed(start))?);
            self.at += width;
        }
        self.expect(b"\";")?;
        self.call.deprecated("Unserializing the 'S' format is deprecated")?;
        Ok(Str::new(&bytes).into())
    }

    /// The count after a class's name, which may have a sign or no digits, as far as it goes.
    fn loose_count(&mut self) -> Result<Option<usize>> {
        let sign = self.rest().first().copied().filter(|sign| b"+-".contains(sign));
        self.at += usize::from(sign.is_some());
        let (number, width) = digits(self.rest());
        self.at += width;
        if number > i64::MAX as usize {
            self.call.warning("Numerical result out of range")?;
        }
        Ok((sign != Some(b'-') || number == 0).then_some(number.min(i64::MAX as usize)))
    }

    fn scalar(&mut self) -> Result<Value, Failure> {
        let start = self.at;
        self.at += 2;
        Ok(match &self.text[start..] {
            [b'N', b';', ..] => Value::NULL,
            [b'b', b':', b'0' | b'1', b';', ..] => (self.length(b";", start)? == 1).into(),
            [b'i', b':', ..] => self.integer(start)?.into(),
            [b'd', b':', ..] => {
                let is_numeral = |text: &str| !text.contains(['n', 'N']) || matches!(text, "NAN" | "INF" | "-INF");
                let number = self.field(b';').filter(|text| is_numeral(text)).and_then(|text| text.parse::<f64>().ok());
                number.ok_or(Malformed(start))?.into()
            }
            [b's', b':', ..] => self.quoted(start, b';')?.into(),
            [b'S', b':', ..] => self.escaped(start)?,
            // Here they are keys, which they cannot be.
            [b'R' | b'r', b':', ..] => return self.length(b";", start).and_then(|_| Err(Malformed(self.at))),
            [b'a', b':', ..] => return self.length(b":{", start).and_then(|_| Err(Malformed(self.at))),
            [b'}', ..] => return Err(self.refuse(start, "Unexpected end of serialized data")),
            _ => return Err(Malformed(start)),
        })
    }

    #[inline(always)]
    fn key(&mut self) -> Result<Value, Failure> {
        if !self.rest().starts_with(b"s:") {
            return self.scalar();
        }
        self.at += 2;
        self.quoted(self.at - 2, b';').map(|name| self.names.share(name).into())
    }

    #[cold]
    fn refuse(&self, offset: usize, warning: impl AsRef<[u8]>) -> Failure {
        self.call.warning(warning).map_or_else(Failure::from, |()| Malformed(offset))
    }

    fn value(&mut self, depth: i64) -> Result<Value, Failure> {
        let (start, index) = (self.at, self.progress.values.len());
        if let [kind @ (b'R' | b'r'), b':', ..] = self.text[start..] {
            self.at += 2;
            let number = self.length(b";", start)?;
            let named = number.wrapping_sub(1);
            let named = self.progress.first_in_place.get(&named).copied().unwrap_or(named);
            let earlier = self.progress.values.get(named).cloned().unwrap_or_default();
            return match (kind, earlier.tag(), earlier.dereferenced()) {
                (b'R', Tag::Ref, _) => Ok(earlier),
                (b'r', _, object) if object.tag() == Tag::Object => {
                    self.add_value();
                    Ok(self.complete(index, object))
                }
                _ => Err(Malformed(self.at)),
            };
        }
        self.add_value();
        let value = match self.text[start..] {
            [kind @ (b'a' | b'O' | b'C' | b'E'), b':', ..] => {
                self.at += 2;
                match kind {
                    b'a' if self.rest().starts_with(b"0:{}") => {
                        self.at += 4;
                        self.empty.get_or_insert_default().clone().into()
                    }
                    b'a' => {
                        let count = self.length(b":{", start)?;
                        if count > self.rest().len() / 2 {
                            return Err(Malformed(self.at));
                        }
                        let mut elements = Array::with_capacity(count.min(64));
                        self.descend(count, depth)?;
                        self.members(count, depth, None, &mut elements, Places::default())?;
                        self.expect(b"}")?;
                        elements.into()
                    }
                    b'E' => self.case(start)?,
                    _ => self.object(start, index, depth)?.into(),
                }
            }
            _ => self.scalar()?,
        };
        Ok(self.complete(index, value))
    }

    #[inline]
    fn add_value(&mut self) {
        let is_shared = self.progress.has_repeats && self.progress.shared.contains(&(self.progress.values.len() + 1));
        self.progress.values.push(if is_shared { Reference::new(Value::NULL).into() } else { Value::NULL });
    }

    /// Notes the value at `index`, and returns it as it is to be stored.
    #[inline]
    fn complete(&mut self, index: usize, value: Value) -> Value {
        match self.progress.values[index].as_reference() {
            Some(reference) => reference.set(value),
            None if value.tag() == Tag::Object => self.progress.values[index] = value,
            None => return value,
        }
        self.progress.values[index].clone()
    }

    /// Checks that there is room for `count` members of a value at this depth.
    #[inline]
    fn descend(&self, count: usize, depth: i64) -> Result<(), Failure> {
        if count > 0 && (1..=depth).contains(&self.rules.max_depth) {
            let advice = "The depth limit can be changed using the max_depth unserialize() option or the unserialize_max_depth ini setting";
            return Err(self.refuse(self.at, format!("Maximum depth of {} exceeded. {advice}", self.rules.max_depth)));
        }
        Ok(self.call.vm.check_native_stack()?)
    }

    /// The elements of an array, or the properties of an object of the class `owner`, up to the closing brace.
    fn members(
        &mut self,
        count: usize,
        depth: i64,
        owner: Option<&'static Class>,
        members: &mut Array,
        mut places: Places,
    ) -> Result<(), Failure> {
        for _ in 0..count {
            self.call.vm.poll()?;
            let key = match self.key()?.view() {
                View::Int(number) => Key::Int(number),
                View::String(name) => {
                    match owner.filter(|class| class.magic.has_hooks).and_then(|class| declared(class, name)) {
                        Some(property @ Property { storage: PropertyStorage::Virtual, .. }) => {
                            let label = bytes![property.class.name, "::$", property.name];
                            return Err(
                                self.refuse(self.at, bytes!["Cannot unserialize value for virtual property ", label])
                            );
                        }
                        _ if owner.is_some_and(|class| !class.properties.is_empty()) && name.starts_with(b"\0") => {
                            let fault = match &name[1..] {
                                [] | [_] | [0, ..] => "Illegal",
                                [owner @ .., _] if !owner.contains(&0) => "Corrupt",
                                _ => "",
                            };
                            if !fault.is_empty() {
                                self.call.vm.notice(format!("{fault} member variable name"))?;
                                return Err(Malformed(self.at));
                            }
                            name.clone().into()
                        }
                        _ => name.clone().into(),
                    }
                }
                _ => return Err(Malformed(self.at)),
            };
            let (index, has_repeats) = (self.progress.values.len(), self.progress.has_repeats);
            if has_repeats
                && members.contains(&key)
                && let Some(first) = places.first_index(&key)
            {
                members.insert(&key, self.replacement(first, depth + 1)?);
                continue;
            }
            members.insert(&key, self.value(depth + 1)?);
            if has_repeats && self.progress.values.len() > index {
                places.recent.push((key, index));
            }
        }
        Ok(())
    }

    /// A value for the place that the one at index `first` was put in.
    fn replacement(&mut self, first: usize, depth: i64) -> Result<Value, Failure> {
        let (index, shared) = (self.progress.values.len(), &mut self.progress.shared);
        if shared.contains(&(first + 1)) || shared.contains(&(index + 1)) {
            shared.extend([first + 1, index + 1]);
        }
        self.progress.values[first] = Value::NULL;
        // What lies inside the value may name the place too.
        self.progress.first_in_place.insert(first, index);
        let value = self.value(depth)?;
        self.progress.first_in_place.remove(&first);
        if self.progress.values.len() > index {
            self.progress.first_in_place.insert(index, first);
        }
        if matches!(value.tag(), Tag::Ref | Tag::Object) {
            self.progress.values[first] = value.clone();
        }
        Ok(value)
    }
}

/// The number that `text` starts with, and its width.
#[inline(always)]
fn digits(text: &[u8]) -> (usize, usize) {
    let add = |(sum, width): (usize, usize), digit: &u8| {
        (sum.saturating_mul(10).saturating_add(usize::from(digit - b'0')), width + 1)
    };
    text.iter().take_while(|byte| byte.is_ascii_digit()).fold((0, 0), add)
}

fn is_class_name(name: &[u8]) -> bool {
    // Without a branch for each byte, this is done many bytes at a time.
    name.iter().fold(true, |is_name, &byte| {
        is_name & (byte.is_ascii_alphanumeric() | (byte == b'_') | (byte == b'\\') | (byte >= 0x80))
    })
}

#[builtin(stays_inside)]
fn unserialize(call: &Call, data: &[u8], #[optional("[]")] options: Option<&Array>) -> Result<Value> {
    let (vm, option) = (call.vm, |name: &'static str| options?.get(&Str::word(name)));
    let wrong_option = |name: &str, expected: &str, given: &Value| {
        Throw::type_error(format!(
            "unserialize(): Option \"{name}\" must be of type {expected}, {} given",
            ops::value_name(given)
        ))
    };
    let allowed = option("allowed_classes").unwrap_or(Value::TRUE);
    let allowed_classes = match allowed.view() {
        View::Bool(all) => (!all).then(Rc::default),
        View::Array(names) => Some(Rc::new(names.values().map(|name| allowed_name(vm, &name)).collect::<Result<_>>()?)),
        _ => return Err(wrong_option("allowed_classes", "array|bool", &allowed)),
    };
    let max_depth = option("max_depth")
        .map(|depth| depth.as_int().ok_or_else(|| wrong_option("max_depth", "int", &depth)))
        .transpose()?;
    if max_depth.is_some_and(|depth| depth < 0) {
        return Err(Throw::value_error("unserialize(): Option \"max_depth\" must be greater than 0"));
    }
    let mut reader = Reader::new(call, data);
    if options.is_some() {
        reader.rules.allowed_classes = allowed_classes;
    }
    if let Some(max_depth) = max_depth {
        (reader.rules.max_depth, reader.rules.depth) = (max_depth, 0);
    }
    let read = reader.value(reader.rules.depth);
    let has_failed = read.is_err();
    let outcome = match read {
        Ok(value) if reader.at == data.len() => Ok(value),
        Ok(value) => {
            call.warning(format!("Extra data starting at offset {} of {} bytes", reader.at, data.len())).map(|()| value)
        }
        Err(Failure::Thrown(throw)) => Err(throw),
        Err(Malformed(_)) if data.is_empty() => Ok(Value::FALSE),
        Err(Malformed(at)) => {
            call.warning(format!("Error at offset {at} of {} bytes", data.len())).map(|()| Value::FALSE)
        }
    };
    reader.finish(outcome, has_failed).map(Value::into_dereferenced)
}

/// An entry of `allowed_classes`, in lower case.
fn allowed_name(vm: &Vm, name: &Value) -> Result<Vec<u8>> {
    const COMPLAINT: &str = "unserialize(): Option \"allowed_classes\" must be an array of class names, ";
    if !matches!(name.tag(), Tag::String | Tag::Object) {
        return Err(Throw::type_error(bytes![COMPLAINT, ops::value_name(name), " given"]));
    }
    let name = ops::to_string(vm, name)?;
    if !is_class_name(&name) {
        let shown = name.split(|&byte| byte == 0).next().unwrap_or_default();
        return Err(Throw::value_error(bytes![COMPLAINT, "\"", shown, "\" given"]));
    }
    Ok(name.to_ascii_lowercase())
}

/// Reads the text of a `serialize` method, which may be empty.
pub fn unserialize_pieces(
    call: &Call,
    data: &[u8],
    read: &mut dyn FnMut(&mut Reader) -> Result<(), Failure>,
) -> Result<()> {
    let mut reader = Reader::new(call, data);
    let outcome = if data.is_empty() { Ok(()) } else { read(&mut reader) }.map_err(|failure| match failure {
        Failure::Thrown(throw) => throw,
        Malformed(at) => {
            Throw::of_class("UnexpectedValueException", format!("Error at offset {at} of {} bytes", data.len()))
        }
    });
    let has_failed = outcome.is_err();
    reader.finish(outcome, has_failed)
}
