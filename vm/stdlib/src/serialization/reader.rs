//! `unserialize`.

use std::cell::RefCell;
use std::rc::Rc;

use minivm_runtime::Property;
use minivm_runtime::builtin::ClassKind;
use minivm_runtime::class::PropertyStorage;
use rustc_hash::FxHashSet;

use super::*;
use crate::properties::unmangled;

functions! { unserialize }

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

/// What the reader that is inside an object's `unserialize` method allows. It binds those that the method starts.
#[derive(Default)]
struct Enclosing(RefCell<AllowedClasses>);

fn inherited_classes(vm: &Vm) -> AllowedClasses {
    vm.state::<Enclosing>().0.borrow().clone()
}

pub struct Reader<'a> {
    call: &'a Call<'a>,
    text: &'a [u8],
    at: usize,
    /// By number less one: the objects and references, and null for what cannot be repeated.
    values: Vec<Value>,
    /// The numbers that an `R:` may name. These values are references from the start.
    shared: FxHashSet<usize>,
    /// The objects to wake once all is read, each with the argument of its `__unserialize` if it has that.
    sleepers: Vec<(Object, Option<Array>)>,
    allowed_classes: AllowedClasses,
    max_depth: i64,
}

impl<'a> Reader<'a> {
    fn new(call: &'a Call<'a>, data: &'a [u8], allowed_classes: AllowedClasses, max_depth: i64) -> Self {
        // A string that only looks like an `R:` costs a reference that nothing shares.
        let shared = memchr::memmem::find_iter(data, b"R:").map(|at| {
            let digits = data[at + 2..].iter().take_while(|byte| byte.is_ascii_digit());
            digits.fold(0usize, |number, digit| number.wrapping_mul(10).wrapping_add(usize::from(digit - b'0')))
        });
        let (values, sleepers) = Default::default();
        Self { call, text: data, at: 0, values, shared: shared.collect(), sleepers, allowed_classes, max_depth }
    }

    fn wake(self) -> Result<()> {
        let vm = self.call.vm;
        for (object, members) in self.sleepers {
            match members {
                Some(members) => vm.call_method(&object, "__unserialize", [members.into()])?,
                None => vm.call_method(&object, "__wakeup", [])?,
            };
            object.set_needs_destructor(object.class().magic.destruct.is_some());
        }
        Ok(())
    }

    /// The value after the literal text `prefix`, if it is one that `fits`.
    pub fn piece(&mut self, prefix: &str, fits: fn(&Value) -> bool) -> Result<Value, Failure> {
        self.expect(prefix.as_bytes())?;
        let value = self.value(0)?.into_dereferenced();
        if fits(&value) { Ok(value) } else { Err(Malformed(self.at)) }
    }

    /// The text that has not been read.
    pub fn rest(&self) -> &[u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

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

    fn number<T: std::str::FromStr>(&mut self, end: u8, start: usize) -> Result<T, Failure> {
        self.field(end).and_then(|field| field.parse().ok()).ok_or(Malformed(start))
    }

    /// A length, then that many bytes between `opener` and `closer`.
    fn counted(&mut self, start: usize, opener: &[u8], closer: &[u8]) -> Result<&'a [u8], Failure> {
        let len: usize = self.number(b':', start)?;
        self.expect(opener).map_err(|_| Malformed(start))?;
        let bytes = self.text[self.at..].get(..len).ok_or(Malformed(start + 2))?;
        self.at += len;
        self.expect(closer).map(|()| bytes)
    }

    fn scalar(&mut self) -> Result<Value, Failure> {
        let start = self.at;
        self.at += 2;
        Ok(match &self.text[start..] {
            [b'N', b';', ..] => Value::NULL,
            [b'b', b':', b'0' | b'1', b';', ..] => (self.number::<u8>(b';', start)? == 1).into(),
            [b'i', b':', ..] => {
                let number: i128 = self.number(b';', start)?;
                if i64::try_from(number).is_err() {
                    self.call.warning("Numerical result out of range")?;
                }
                (number.clamp(i64::MIN.into(), i64::MAX.into()) as i64).into()
            }
            [b'd', b':', ..] => self.number::<f64>(b';', start)?.into(),
            [b's', b':', ..] => self.counted(start, b"\"", b"\";")?.into(),
            [b'}', ..] => return Err(self.refuse(start, "Unexpected end of serialized data")),
            _ => return Err(Malformed(start)),
        })
    }

    fn refuse(&self, offset: usize, warning: impl AsRef<[u8]>) -> Failure {
        self.call.warning(warning).map_or_else(Failure::from, |()| Malformed(offset))
    }

    fn value(&mut self, depth: i64) -> Result<Value, Failure> {
        let (start, index) = (self.at, self.values.len());
        if let [kind @ (b'R' | b'r'), b':', ..] = self.text[start..] {
            self.at += 2;
            let number: usize = self.number(b';', start)?;
            let earlier = self.values.get(number.wrapping_sub(1)).cloned().unwrap_or_default();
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
                    b'a' => self.members(start, depth, None)?.into(),
                    b'E' => self.case(start)?,
                    _ => self.object(start, index, depth)?.into(),
                }
            }
            _ => self.scalar()?,
        };
        Ok(self.complete(index, value))
    }

    fn add_value(&mut self) {
        let is_shared = self.shared.contains(&(self.values.len() + 1));
        self.values.push(if is_shared { Reference::new(Value::NULL).into() } else { Value::NULL });
    }

    /// Notes the value at `index`, and returns it as it is to be stored.
    fn complete(&mut self, index: usize, value: Value) -> Value {
        match self.values[index].as_reference() {
            Some(reference) => reference.set(value),
            None if value.tag() == Tag::Object => self.values[index] = value,
            None => return value,
        }
        self.values[index].clone()
    }

    /// The elements of an array, or the properties of an object of the class `owner`.
    fn members(&mut self, start: usize, depth: i64, owner: Option<&'static Class>) -> Result<Array, Failure> {
        let count: usize = self.number(b':', start)?;
        self.expect(b"{").map_err(|_| Malformed(start))?;
        if count >= self.text.len() - self.at && count > 0 {
            return Err(Malformed(self.at));
        } else if count > 0 && (1..=depth).contains(&self.max_depth) {
            let advice = "The depth limit can be changed using the max_depth unserialize() option or the unserialize_max_depth ini setting";
            return Err(self.refuse(self.at, format!("Maximum depth of {} exceeded. {advice}", self.max_depth)));
        }
        self.call.vm.check_native_stack()?;
        let mut members = Array::new();
        for _ in 0..count {
            self.call.vm.poll()?;
            let key = match self.scalar()?.view() {
                View::Int(number) => Key::Int(number),
                View::String(name) => match owner.and_then(|class| declared(class, name)) {
                    Some(property @ Property { storage: PropertyStorage::Virtual, .. }) => {
                        let label = bytes![property.class.name, "::$", property.name];
                        return Err(
                            self.refuse(self.at, bytes!["Cannot unserialize value for virtual property ", label])
                        );
                    }
                    _ => name.clone().into(),
                },
                _ => return Err(Malformed(self.at)),
            };
            members.insert(&key, self.value(depth + 1)?);
        }
        self.expect(b"}").map(|()| members)
    }

    fn case(&mut self, start: usize) -> Result<Value, Failure> {
        let (vm, full) = (self.call.vm, self.counted(start, b"\"", b"\";")?);
        let colon = memchr::memchr(b':', full);
        let colon =
            colon.ok_or_else(|| self.refuse(start, bytes!["Invalid enum name '", full, "' (missing colon)"]))?;
        let (name, case) = (&full[..colon], &full[colon + 1..]);
        let class = vm.load_class(name)?.ok_or_else(|| self.refuse(start, bytes!["Class '", name, "' not found"]))?;
        match class.constants.get(case).map(|constant| constant.declaration.is_case) {
            _ if class.kind() != ClassKind::Enum => {
                Err(self.refuse(start, bytes!["Class '", name, "' is not an enum"]))
            }
            None => Err(self.refuse(self.at, bytes!["Undefined constant ", name, "::", case])),
            Some(false) => Err(self.refuse(self.at, bytes![name, "::", case, " is not an enum case"])),
            Some(true) => Ok(vm.class_constant(class, case, None)?.value.get().cloned().unwrap_or_default()),
        }
    }

    fn find_class(&self, name: &[u8]) -> Result<Option<&'static Class>> {
        let vm = self.call.vm;
        if self.allowed_classes.as_ref().is_some_and(|allowed| !allowed.contains(&name.to_ascii_lowercase())) {
            return Ok(None);
        }
        match (vm.load_class(name)?, vm.setting(b"unserialize_callback_func").filter(|loader| !loader.is_empty())) {
            (None, Some(loader)) => {
                let callback = vm.callable(&loader.clone().into()).map_err(|refusal| match refusal {
                    Uncallable::Reason(reason) => Throw::error(bytes!["Invalid callback ", loader, ", ", reason]),
                    Uncallable::Threw(throw) => throw,
                })?;
                callback.call([name.into()])?;
                if vm.class(name).is_none() {
                    self.call.warning(bytes!["Function ", loader, "() hasn't defined the class it was called for"])?;
                }
                Ok(vm.class(name))
            }
            (class, _) => Ok(class),
        }
    }

    fn object(&mut self, start: usize, index: usize, depth: i64) -> Result<Object, Failure> {
        let (vm, name) = (self.call.vm, self.counted(start, b"\"", b"\":")?);
        let found = self.find_class(name)?;
        let class = found.unwrap_or_else(|| vm.builtin_class(INCOMPLETE_CLASS));
        refuse_transient(class, "Unserialization")?;
        if class.kind() == ClassKind::Enum {
            return Err(
                Throw::of_class("Exception", bytes!["Unserialization of '", class.name, "' is not allowed"]).into()
            );
        }
        let object = vm.instantiate(class)?;
        self.complete(index, object.clone().into());
        if found.is_none() {
            object.set_dynamic_properties(record([(INCOMPLETE_NAME, name.into())]));
        }
        if self.text[start] == b'C' {
            let data = self.counted(start, b"{", b"}")?;
            match is_serializable(vm, class) {
                true => {
                    let outer = vm.state::<Enclosing>().0.replace(self.allowed_classes.clone());
                    let result = vm.call_method(&object, "unserialize", [data.into()]);
                    vm.state::<Enclosing>().0.replace(outer);
                    result?;
                }
                false => vm.warning(bytes!["Class ", class.name, " has no unserializer"])?,
            }
        } else {
            // An object that is never woken is not destructed either.
            let (takes_array, wakes) = (class.method(b"__unserialize").is_some(), class.method(b"__wakeup").is_some());
            if takes_array || wakes {
                object.set_needs_destructor(false);
            }
            let members = self.members(start, depth, (!takes_array).then_some(class))?;
            if !takes_array {
                restore_all(vm, &object, &members)?;
            }
            if takes_array || wakes {
                self.sleepers.push((object.clone(), takes_array.then_some(members)));
            }
        }
        Ok(object)
    }
}

/// The property that a stored name stands for, even if its visibility has changed since.
fn declared(class: &'static Class, mangled: &[u8]) -> Option<&'static Property> {
    match unmangled(mangled) {
        (Some(owner), name) if owner != b"*" && !owner.eq_ignore_ascii_case(&class.name) => {
            class.slots.iter().copied().find(|property| *property.name == *name && *property.class.name == *owner)
        }
        (_, name) => class.properties.get(name).copied(),
    }
}

/// Sets properties as they were stored: with no hook, `__set` or coercion.
pub fn restore_all(vm: &Vm, object: &Object, properties: &Array) -> Result<()> {
    let mut dynamic = object.dynamic_properties().unwrap_or_default();
    properties.iter_raw().try_for_each(|(key, value)| restore(vm, object, key, value, &mut dynamic))?;
    if !dynamic.is_empty() {
        object.set_dynamic_properties(dynamic);
    }
    Ok(())
}

fn restore(vm: &Vm, object: &Object, key: Key, mut value: Value, dynamic: &mut Array) -> Result<()> {
    let (class, name) = (object.class(), ops::to_string(vm, &key.into())?);
    let Some((property, PropertyStorage::Slot(slot))) = declared(class, &name).map(|found| (found, found.storage))
    else {
        let name_in_class = bytes![class.name, "::$", unmangled(&name).1];
        if class.declaration.modifiers.is_readonly
            || class.builtin.is_some_and(|builtin| builtin.refuses_dynamic_properties)
        {
            return Err(Throw::error(bytes!["Cannot create dynamic property ", name_in_class]));
        } else if !class.allows_dynamic_properties {
            vm.deprecated(bytes!["Creation of dynamic property ", name_in_class, " is deprecated"])?;
        }
        dynamic.insert(&name, value);
        return Ok(());
    };
    let content = value.dereferenced();
    if let Some(wanted) = &property.declaration.declared_type
        && !vm.fits(&content, wanted, Some(property.class), Some(class))
    {
        value = ops::coerce(vm, &content, wanted.mask, true)?.ok_or_else(|| {
            let target = bytes![" to property ", property.class.name, "::$", property.name, " of type ", *wanted.text];
            Throw::type_error(bytes!["Cannot assign ", ops::value_name(&content), target])
        })?;
    }
    value.as_reference().inspect(|reference| reference.add_constraint(property));
    object.replace(slot, value).as_reference().inspect(|reference| reference.remove_constraint(property));
    Ok(())
}

#[builtin]
fn unserialize(call: &Call, data: &[u8], #[optional] options: Option<&Array>) -> Result<Value> {
    let (vm, option) = (call.vm, |name: &str| options?.get(&Key::from(name)));
    let wrong_option = |name: &str, expected: &str, given: &Value| {
        Throw::type_error(format!(
            "unserialize(): Option \"{name}\" must be of type {expected}, {} given",
            ops::value_name(given)
        ))
    };
    let allowed = option("allowed_classes").unwrap_or(Value::TRUE);
    let allowed_classes = match allowed.view() {
        _ if options.is_none() => inherited_classes(vm),
        View::Bool(all) => (!all).then(Rc::default),
        View::Array(names) => Some(Rc::new(
            names.values().map(|name| Ok(ops::to_string(vm, &name)?.to_ascii_lowercase())).collect::<Result<_>>()?,
        )),
        _ => return Err(wrong_option("allowed_classes", "array|bool", &allowed)),
    };
    let max_depth = option("max_depth").unwrap_or_else(|| vm.numeric_setting("unserialize_max_depth").into());
    let max_depth = max_depth.as_int().ok_or_else(|| wrong_option("max_depth", "int", &max_depth))?;
    if max_depth < 0 {
        return Err(Throw::value_error("unserialize(): Option \"max_depth\" must be greater than 0"));
    }
    let mut reader = Reader::new(call, data, allowed_classes, max_depth);
    let value = match reader.value(0) {
        Ok(value) => value.into_dereferenced(),
        Err(Failure::Thrown(throw)) => return Err(throw),
        Err(Malformed(_)) if data.is_empty() => return Ok(Value::FALSE),
        Err(Malformed(at)) => {
            return call.warning(format!("Error at offset {at} of {} bytes", data.len())).map(|()| Value::FALSE);
        }
    };
    if reader.at < data.len() {
        call.warning(format!("Extra data starting at offset {} of {} bytes", reader.at, data.len()))?;
    }
    reader.wake()?;
    Ok(value)
}

/// Reads the text of a `serialize` method, which may be empty.
pub fn unserialize_pieces(
    call: &Call,
    data: &[u8],
    read: &mut dyn FnMut(&mut Reader) -> Result<(), Failure>,
) -> Result<()> {
    let mut reader =
        Reader::new(call, data, inherited_classes(call.vm), call.vm.numeric_setting("unserialize_max_depth"));
    match if data.is_empty() { Ok(()) } else { read(&mut reader) } {
        Ok(()) => reader.wake(),
        Err(Failure::Thrown(throw)) => Err(throw),
        Err(Malformed(at)) => {
            Err(Throw::of_class("UnexpectedValueException", format!("Error at offset {at} of {} bytes", data.len())))
        }
    }
}
