//! Showing values: `var_dump`, `print_r` and `var_export`.

use rustc_hash::FxHashSet;

use crate::prelude::*;

functions! { flush, print_r, var_dump, var_export }

/// The arrays that a walk is inside of.
#[derive(Default)]
pub struct Ancestors {
    depth: usize,
    /// The outermost, which for most data is all of them.
    shallow: [usize; 8],
    deep: FxHashSet<usize>,
}

impl Ancestors {
    /// Says whether the array is new to the path. If so, the caller later leaves it.
    pub fn enter(&mut self, vm: &Vm, array: &Array) -> Result<bool> {
        vm.check_native_stack()?;
        vm.poll()?;
        let identity = array.identity();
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

    pub fn leave(&mut self, array: &Array) {
        self.depth -= 1;
        match self.shallow.get_mut(self.depth) {
            Some(place) => *place = 0,
            None => _ = self.deep.remove(&array.identity()),
        }
    }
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

    fn dump(&mut self, value: &Value, indent: usize) -> Result<()> {
        let is_reference = value.as_reference().is_some();
        let (vm, value, marker) = (self.text.vm, value.dereferenced(), if is_reference { "&" } else { "" });
        if let Some(array) = value.as_array()
            && !self.ancestors.enter(vm, array)?
        {
            return self.line(indent, "*RECURSION*\n");
        }
        self.line(indent, marker)?;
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
        }
    }

    fn readable(&mut self, value: &Value, indent: usize) -> Result<()> {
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
            View::Null => self.text.push("NULL"),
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
        }
    }
}

#[builtin]
fn var_dump(call: &Call, _value: &Value, _values: &[Value]) -> Result<()> {
    let mut printer = Printer::new(call.vm, true);
    call.arguments.iter().try_for_each(|value| printer.dump(value, 0))?;
    printer.print()
}

#[builtin]
fn print_r(vm: &Vm, value: &Value, #[default(false)] r#return: bool) -> Result<Value> {
    let mut printer = Printer::new(vm, !r#return);
    printer.readable(value, 0)?;
    if r#return { Ok(printer.text.string.into()) } else { printer.print().map(|()| Value::TRUE) }
}

#[builtin]
fn var_export(vm: &Vm, value: &Value, #[default(false)] r#return: bool) -> Result<Option<Str>> {
    let mut printer = Printer::new(vm, false);
    printer.export(value, 0)?;
    if r#return { Ok(Some(printer.text.string)) } else { printer.print().map(|()| None) }
}

#[builtin]
fn flush(vm: &Vm) -> Result<()> {
    vm.flush()
}
