//! Backtraces as scripts see them: as arrays, and as text.

use std::cell::Cell;

use minivm_lang::opline::ClassKind;

use crate::value::array::Shape;
use crate::{Array, ExceptionSlot, Key, Object, Str, Tag, Throw, TraceFrame, Value, View, Vm, bytes, ops};

/// The strings of a backtrace's entries, made and hashed once, and the last shape and length for each choice of the
/// optional keys.
pub(super) struct Words([Str; 9], [Cell<Option<(&'static Shape, usize)>>; 1 << 4]);

impl Default for Words {
    fn default() -> Self {
        Self(
            ["file", "line", "function", "class", "object", "type", "args", "->", "::"].map(Str::from),
            Default::default(),
        )
    }
}

impl Vm {
    /// A backtrace as `debug_backtrace` returns it.
    pub fn trace_array(&self, calls: impl Iterator<Item = TraceFrame>) -> Array {
        let Words([file, line, function, class, object, kind, args, arrow, colons], shapes) = self.diagnostics.words();
        let entry = |(depth, mut call): (usize, TraceFrame)| {
            let is_inclusion = call.is_inclusion();
            // PHP takes the path from the entry before.
            let path = call.arguments.take_if(|_| is_inclusion).filter(|_| depth > 0);
            let this = call.object.filter(|_| call.class.is_some());
            let choice = [call.call_site.is_some(), call.class.is_some(), this.is_some(), call.arguments.is_some()];
            let shape = &shapes[choice.into_iter().fold(0, |bits, bit| bits << 1 | usize::from(bit))];
            let mut entry = shape.get().map_or_else(Array::new, |(shape, count)| Array::with_shape(shape, count));
            if let Some((site_file, site_line)) = call.call_site {
                entry.append_field(file, site_file.into());
                entry.append_field(line, i64::from(site_line).into());
            }
            path.into_iter().for_each(|path| entry.insert_field(args, path.into()));
            entry.append_field(function, call.function.into());
            if let Some(name) = call.class {
                entry.append_field(class, name.into());
                this.into_iter().for_each(|this| entry.append_field(object, this.into()));
                entry.append_field(kind, if call.is_static { colons } else { arrow }.clone().into());
            }
            call.arguments.into_iter().for_each(|arguments| entry.append_field(args, arguments.into()));
            shape.set(entry.shape().map(|shape| (shape, entry.len())));
            Value::from(entry)
        };
        calls.enumerate().map(entry).collect()
    }

    /// A backtrace as `debug_print_backtrace` prints it: a numbered line for each call.
    pub fn describe_calls(&self, trace: &Array) -> Vec<u8> {
        let [file, line, function, class, _, kind, args, ..] = &self.diagnostics.words().0;
        let mut text = Vec::new();
        for (number, call) in trace.values().filter_map(|call| call.into_array().ok()).enumerate() {
            let string = |key: &Str| Some(call.get(key)?.into_str().unwrap_or_else(|_| "[unknown]".into()));
            let place = match call.get(file).map(Value::into_str) {
                Some(Ok(file)) => {
                    bytes![file, format!("({})", call.get(line).and_then(|line| line.as_int()).unwrap_or(0))]
                }
                Some(Err(_)) => bytes!["[unknown file]"],
                None => bytes!["[internal function]"],
            };
            text.extend(bytes![format!("#{number} "), place, ": "]);
            for part in [class, kind, function].into_iter().filter_map(string) {
                text.extend(part.iter().take_while(|&&byte| byte != 0));
            }
            let argument = |(key, value)| match key {
                Key::Int(_) => self.describe_argument(&value),
                Key::Str(name) => bytes![name, ": ", self.describe_argument(&value)],
            };
            let arguments = call.get(args).and_then(|arguments| arguments.into_array().ok()).unwrap_or_default();
            text.extend(bytes!["(", arguments.iter().map(argument).collect::<Vec<_>>().join(&b", "[..]), ")\n"]);
        }
        text
    }

    /// A backtrace as exceptions show it, down to the main script.
    pub fn describe_trace(&self, trace: &Array) -> Vec<u8> {
        let calls = trace.values().filter(|call| call.as_array().is_some()).count();
        bytes![self.describe_calls(trace), format!("#{calls} {{main}}")]
    }

    /// The same for the trace of an exception, which reflection or `unserialize` may have filled with anything.
    pub fn describe_trace_of(&self, exception: &Object) -> Result<Vec<u8>, Throw> {
        let [file, line, function, class, _, kind, args, ..] = &self.diagnostics.words().0;
        let trace = ExceptionSlot::Trace.get(exception).into_array().unwrap_or_default();
        for (key, call) in trace.iter() {
            let Some(call) = call.as_array() else {
                self.warning(bytes!["Expected array for frame ", ops::to_string(self, &key.into())?])?;
                continue;
            };
            let is_not = |tag: Tag, key: &Str| call.get(key).is_some_and(|value| value.tag() != tag);
            if is_not(Tag::String, file) {
                self.warning("File name is not a string")?;
            } else if call.contains(file) && is_not(Tag::Int, line) {
                self.warning("Line is not an int")?;
            }
            for key in [class, kind, function].into_iter().filter(|key| is_not(Tag::String, key)) {
                self.warning(bytes!["Value for ", key, " is not a string"])?;
            }
            if is_not(Tag::Array, args) {
                self.warning("args element is not an array")?;
            }
        }
        Ok(self.describe_trace(&trace))
    }

    /// A value as backtraces and `UnhandledMatchError` abridge it.
    pub(crate) fn describe_argument(&self, value: &Value) -> Vec<u8> {
        self.describe_value(value, self.numeric_setting("zend.exception_string_param_max_len") as usize)
    }

    pub fn describe_value(&self, value: &Value, shown_bytes: usize) -> Vec<u8> {
        match value.view() {
            View::Null => bytes!["NULL"],
            View::Bool(value) => value.to_string().into(),
            View::Int(number) => number.to_string().into(),
            View::Float(number) => {
                let text = ops::format_float(number, self.precision());
                let is_whole = text.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-');
                bytes![text, if is_whole { ".0" } else { "" }]
            }
            View::String(string) => {
                let shown: Vec<u8> = string.iter().take(shown_bytes).flat_map(|&byte| escape(byte)).collect();
                bytes!["'", shown, if string.len() > shown_bytes { "...'" } else { "'" }]
            }
            View::Resource(resource) => format!("{resource:?}").into(),
            View::Array(_) => bytes!["Array"],
            View::Object(case) if case.class().kind() == ClassKind::Enum => {
                bytes![case.class().name, "::", case.get(0).into_str().unwrap_or_default()]
            }
            View::Object(object) => bytes!["Object(", object.class().display_name(), ")"],
        }
    }
}

fn escape(byte: u8) -> Vec<u8> {
    match b"\n\r\t\x0c\x0b\\\x1b".iter().position(|&special| special == byte) {
        Some(index) => vec![b'\\', b"nrtfv\\e"[index]],
        None if (b' '..=b'~').contains(&byte) => vec![byte],
        None => format!("\\x{byte:02X}").into(),
    }
}
