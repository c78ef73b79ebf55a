//! Showing values: `var_dump`, `print_r` and `var_export`.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::prelude::*;
use crate::shared::properties::{self, Shown, case_name, is_enum_case, unmangled};

/// An array or an object.
pub trait Container {
    /// Tells it from every other that is alive.
    fn identity(&self) -> usize;
}

impl Container for Array {
    fn identity(&self) -> usize {
        Array::identity(self)
    }
}

impl Container for Object {
    /// No array has an odd address.
    fn identity(&self) -> usize {
        (self.id() as usize) << 1 | 1
    }
}

/// The containers that a walk is inside of.
#[derive(Default)]
pub struct Ancestors {
    depth: usize,
    /// The outermost, which for most data is all of them.
    shallow: [usize; 8],
    deep: FxHashSet<usize>,
}

impl Ancestors {
    /// Says whether the container is new to the path. If so, the caller later leaves it.
    pub fn enter(&mut self, vm: &Vm, container: &impl Container) -> Result<bool> {
        vm.check_native_stack()?;
        vm.poll()?;
        let identity = container.identity();
        if self.shallow.contains(&identity) {
            return Ok(false);
        }
        match self.shallow.get_mut(self.depth) {
            Some(place) => *place = identity,
            None if self.deep.insert(identity) => {}
            None => return Ok(false),
        }
        self.depth += 1;
        Ok(true)
    }

    pub fn leave(&mut self, container: &impl Container) {
        self.depth -= 1;
        match self.shallow.get_mut(self.depth) {
            Some(place) => *place = 0,
            None => _ = self.deep.remove(&container.identity()),
        }
    }
}

/// Marks an object as being inside a `Walk`, for the walks of that kind which the object's own methods start.
pub struct Visit<Walk>(Rc<Visited<Walk>>, usize);

struct Visited<Walk>(RefCell<FxHashSet<usize>>, PhantomData<Walk>);

impl<Walk> Default for Visited<Walk> {
    fn default() -> Self {
        Self(RefCell::default(), PhantomData)
    }
}

impl<Walk: 'static> Visit<Walk> {
    /// None if the object is marked already.
    pub fn begin(vm: &Vm, object: &Object) -> Option<Self> {
        let (visited, identity) = (vm.state::<Visited<Walk>>(), Container::identity(object));
        let is_new = visited.0.borrow_mut().insert(identity);
        is_new.then(|| Self(visited, identity))
    }
}

impl<Walk> Drop for Visit<Walk> {
    fn drop(&mut self) {
        self.0.0.borrow_mut().remove(&self.1);
    }
}

/// The visit of an object that has a `__debugInfo`.
fn debug_visit(vm: &Vm, object: &Object) -> Option<Option<Visit<Printer<'static>>>> {
    object.class().magic.debug_info.map(|_| Visit::begin(vm, object))
}

struct Printer<'vm> {
    text: Text<'vm>,
    ancestors: Ancestors,
    /// Whether text may be printed before all of it is known, which keeps a large dump out of memory.
    streams: bool,
}

impl<'vm> Printer<'vm> {
    fn new(vm: &'vm Vm, streams: bool) -> Self {
        Self { text: Text::new(vm), ancestors: Ancestors::default(), streams }
    }

    fn line(&mut self, indent: usize, start: &str) -> Result<()> {
        if self.streams && self.text.string.len() > 4096 {
            self.print()?;
        }
        self.text.fill(b' ', indent)?;
        self.text.push(start)
    }

    fn print(&mut self) -> Result<()> {
        self.text.vm.echo(&std::mem::take(&mut self.text.string))
    }

    fn shown(&mut self, object: &Object) -> Result<Vec<(Key, Shown)>> {
        if self.streams && object.class().magic.debug_info.is_some() {
            self.print()?;
        }
        properties::shown(self.text.vm, object)
    }

    fn property_name(&mut self, key: Key, quote: &[u8]) -> Result<()> {
        let mangled = ops::to_string(self.text.vm, &key.into())?;
        let (owner, name) = unmangled(&mangled);
        self.text.push_all(&[quote, name, quote])?;
        match owner {
            None => Ok(()),
            Some(b"*") => self.text.push(":protected"),
            Some(class) => self.text.push_all(&[b":", quote, class, quote, b":private"]),
        }
    }

    fn dump(&mut self, value: &Value, indent: usize) -> Result<()> {
        let is_reference = value.as_reference().is_some();
        let (vm, value, marker) = (self.text.vm, value.dereferenced(), if is_reference { "&" } else { "" });
        let visit = value.as_object().and_then(|object| debug_visit(vm, object));
        let is_new = match value.view() {
            _ if matches!(visit, Some(None)) => false,
            View::Array(array) => self.ancestors.enter(vm, array)?,
            View::Object(object) if !is_enum_case(object) => self.ancestors.enter(vm, object)?,
            _ => true,
        };
        if !is_new {
            return self.line(indent, "*RECURSION*\n");
        }
        self.line(indent, "")?;
        let shown = value.as_object().map(|object| self.shown(object)).transpose()?.unwrap_or_default();
        self.text.push(marker)?;
        match value.view() {
            View::Null => self.text.push("NULL\n"),
            View::Bool(value) => self.text.push(if value { "bool(true)\n" } else { "bool(false)\n" }),
            View::Int(number) => self.text.push_all(&[b"int(", itoa::Buffer::new().format(number).as_bytes(), b")\n"]),
            View::Float(number) => {
                self.text.push_all(&[b"float(", &ops::float_text(number, vm.serialize_precision()), b")\n"])
            }
            View::String(string) => {
                let mut len = itoa::Buffer::new();
                self.text.push_all(&[b"string(", len.format(string.len()).as_bytes(), b") \"", string, b"\"\n"])
            }
            View::Resource(resource) => self.text.push(format!(
                "resource({}) of type ({})\n",
                resource.id(),
                resource.kind().unwrap_or("Unknown")
            )),
            View::Array(array) => {
                self.text.push(format!("array({}) {{\n", array.len()))?;
                for (key, element) in array.iter_raw() {
                    self.line(indent + 2, "[")?;
                    match key {
                        Key::Int(number) => self.text.push_int(number)?,
                        Key::Str(name) => self.text.push_all(&[b"\"", &name, b"\""])?,
                    }
                    self.text.push("]=>\n")?;
                    self.dump(&element, indent + 2)?;
                }
                self.ancestors.leave(array);
                self.line(indent, "}\n")
            }
            View::Object(case) if is_enum_case(case) => self.text.push_all(&[b"enum(", &case_name(case, "::"), b")\n"]),
            View::Object(object) => {
                let count = shown.iter().filter(|(_, shown)| matches!(shown, Shown::Value(_))).count();
                let numbers = format!(")#{} ({count}) {{\n", object.id());
                let laziness = match minivm_runtime::object::Lazy::of(object) {
                    Some(lazy) if lazy.is_proxy() => "lazy proxy ",
                    Some(_) => "lazy ghost ",
                    None => "",
                };
                self.text.push_all(&[
                    laziness.as_bytes(),
                    b"object(",
                    object.class().display_name(),
                    numbers.as_bytes(),
                ])?;
                for (key, property) in shown {
                    self.line(indent + 2, "[")?;
                    // An object's own keys are strings, though one from `__debugInfo` need not be.
                    let is_own = object.dynamic_properties().is_some_and(|own| own.contains(&key));
                    match key {
                        Key::Int(number) if !is_own => self.text.push_int(number)?,
                        _ => self.property_name(key, b"\"")?,
                    }
                    self.text.push("]=>\n")?;
                    match property {
                        Shown::Value(value) => self.dump(&value, indent + 2)?,
                        Shown::Uninitialized(declared) => {
                            self.line(indent + 2, &format!("uninitialized({declared})\n"))?
                        }
                    }
                }
                self.ancestors.leave(object);
                self.line(indent, "}\n")
            }
        }
    }

    fn readable_object(&mut self, object: &Object, indent: usize) -> Result<()> {
        let kind = match &object.class().declaration.backing_type {
            Some(backing) => format!(" Enum:{}\n", backing.text),
            None if is_enum_case(object) => " Enum\n".into(),
            None => " Object\n".into(),
        };
        self.text.push_all(&[object.class().display_name(), kind.as_bytes()])?;
        // Unlike `var_dump`, this leaves the object unmarked while its `__debugInfo` runs.
        let is_being_dumped = matches!(debug_visit(self.text.vm, object), Some(None));
        if is_being_dumped || !self.ancestors.enter(self.text.vm, object)? {
            return self.text.push(" *RECURSION*");
        }
        self.line(indent, "(\n")?;
        for (key, property) in properties::shown(self.text.vm, object)? {
            let Shown::Value(value) = property else { continue };
            self.line(indent + 4, "[")?;
            self.property_name(key, b"")?;
            self.text.push("] => ")?;
            self.readable(&value.into_dereferenced(), indent + 8)?;
            self.text.push("\n")?;
        }
        self.ancestors.leave(object);
        self.line(indent, ")\n")
    }

    fn readable(&mut self, value: &Value, indent: usize) -> Result<()> {
        if let Some(object) = value.as_object() {
            return self.readable_object(object, indent);
        }
        let Some(array) = value.as_array() else { return self.text.push_value(value) };
        self.text.push("Array\n")?;
        if !self.ancestors.enter(self.text.vm, array)? {
            return self.text.push(" *RECURSION*");
        }
        self.line(indent, "(\n")?;
        for (key, element) in array.iter() {
            self.line(indent + 4, "[")?;
            self.text.push_value(&key.into())?;
            self.text.push("] => ")?;
            self.readable(&element, indent + 8)?;
            self.text.push("\n")?;
        }
        self.ancestors.leave(array);
        self.line(indent, ")\n")
    }

    fn export(&mut self, value: &Value, indent: usize) -> Result<()> {
        let vm = self.text.vm;
        match value.view() {
            View::Null | View::Resource(_) => self.text.push("NULL"),
            View::Bool(value) => self.text.push(if value { "true" } else { "false" }),
            // Its digits alone would be read as a float.
            View::Int(i64::MIN) => self.text.push("-9223372036854775807-1"),
            View::Int(number) => self.text.push_int(number),
            View::Float(number) => {
                let digits = ops::float_text(number, vm.serialize_precision());
                self.text.push_all(&[&digits, if number.is_finite() && !digits.contains(&b'.') { b".0" } else { b"" }])
            }
            View::String(string) => {
                self.text.push("'")?;
                for &byte in string.iter() {
                    match byte {
                        b'\'' | b'\\' => self.text.push([b'\\', byte])?,
                        0 => self.text.push(r#"' . "\0" . '"#)?,
                        _ => self.text.push([byte])?,
                    }
                }
                self.text.push("'")
            }
            View::Array(array) if !self.ancestors.enter(vm, array)? => {
                vm.warning("var_export does not handle circular references")?;
                self.text.push("NULL")
            }
            View::Array(array) => {
                self.text.push(if indent > 0 { "\n" } else { "" })?;
                self.line(indent, "array (\n")?;
                for (key, element) in array.iter() {
                    self.line(indent + 2, "")?;
                    match key {
                        Key::Int(number) => self.text.push_int(number)?,
                        Key::Str(name) => self.export(&name.into(), 0)?,
                    }
                    self.text.push(" => ")?;
                    self.export(&element, indent + 2)?;
                    self.text.push(",\n")?;
                }
                self.ancestors.leave(array);
                self.line(indent, ")")
            }
            View::Object(object) => self.export_object(object, indent),
        }
    }

    fn export_object(&mut self, object: &Object, indent: usize) -> Result<()> {
        let (vm, class) = (self.text.vm, object.class());
        if !self.ancestors.enter(vm, object)? {
            vm.warning("var_export does not handle circular references")?;
            return self.text.push("NULL");
        }
        self.text.push(if indent > 0 { "\n" } else { "" })?;
        if is_enum_case(object) {
            self.ancestors.leave(object);
            return self.line(indent, "\\").and_then(|()| self.text.push(case_name(object, "::")));
        }
        let is_plain = class.is_builtin("stdClass");
        self.line(indent, if is_plain { "(object) array(\n" } else { "\\" })?;
        if !is_plain {
            self.text.push_all(&[&class.name, b"::__set_state(array(\n"])?;
        }
        let has_elements = class.handlers().to_array.is_some();
        for (key, value) in properties::exported(vm, object)?.iter() {
            self.line(indent + 3, "")?;
            match key {
                Key::Int(number) if has_elements => self.text.push_int(number)?,
                _ => self.export(&unmangled(&ops::to_string(vm, &key.into())?).1.into(), 0)?,
            }
            self.text.push(" => ")?;
            self.export(&value, indent + 2)?;
            self.text.push(",\n")?;
        }
        self.ancestors.leave(object);
        self.line(indent, if is_plain { ")" } else { "))" })
    }
}

#[builtin(stays_inside)]
fn var_dump(call: &Call, _value: &Value, _values: &[Value]) -> Result<()> {
    let mut printer = Printer::new(call.vm, true);
    call.arguments.iter().try_for_each(|value| printer.dump(value, 0))?;
    printer.print()
}

#[builtin(stays_inside, returns = "string|true")]
fn print_r(vm: &Vm, value: &Value, #[default(false)] r#return: bool) -> Result<Value> {
    let mut printer = Printer::new(vm, !r#return);
    printer.readable(value, 0)?;
    if r#return { Ok(printer.text.string.into()) } else { printer.print().map(|()| Value::TRUE) }
}

#[builtin(stays_inside)]
fn var_export(vm: &Vm, value: &Value, #[default(false)] r#return: bool) -> Result<Option<Str>> {
    let mut printer = Printer::new(vm, false);
    printer.export(value, 0)?;
    if r#return { Ok(Some(printer.text.string)) } else { printer.print().map(|()| None) }
}

#[builtin]
fn flush(vm: &Vm) -> Result<()> {
    vm.flush()
}
