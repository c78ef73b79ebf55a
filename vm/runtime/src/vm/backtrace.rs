//! Reading the call stack: the current line, backtraces, and the scope that called a builtin.

use minivm_lang::opline::{CodeKind, IncludeKind, Opcode, Operand, Opline};

use crate::builtin::Builtin;
use crate::interpreter::Op;
use crate::throw::Origin;
use crate::{Array, Frame, FrameHeader, Key, Slot, Str, Throw, ThrowKind, Value, View, Vm, bytes, ops};

/// A fatal error's backtrace stops here, since after endless recursion it would fill the memory that is left.
const FATAL_TRACE_FRAMES: usize = 1000;

/// One call in a backtrace.
#[derive(Debug)]
pub struct TraceFrame {
    /// Where the call was made, unless a builtin made it.
    pub call_site: Option<(Str, u32)>,
    pub function: Str,
    /// None for `eval`.
    pub arguments: Option<Array>,
}

fn opline_of<'a>(frame: Frame, op: *const Op) -> Option<&'a Opline> {
    let function = frame.function().as_user()?;
    Some(&function.code.oplines[function.index_of(op) as usize])
}

fn source_position(frame: Frame, op: *const Op) -> Option<(Str, u32)> {
    Some((frame.function().as_user()?.file.clone(), opline_of(frame, op)?.line))
}

impl Frame {
    /// The present values of the arguments that the frame was given.
    pub fn passed_arguments(self) -> Array {
        let fixed = self.function().as_user().map_or(u32::MAX, |function| function.fixed_parameters);
        // A parameter may be on loan to included or evaluated code, and then only the table knows where it is.
        let symbols =
            self.has_flag(FrameHeader::HAS_EXTRAS).then(|| self.with_extras(|extras| extras.symbols.clone())).flatten();
        let value = |index: u32| match &symbols {
            Some(symbols) => symbols.find(&self.user_function().code.variables[index as usize])?.get(),
            None => Some(self.peek(Slot::variable(index)).dereferenced()).filter(|value| !value.is_undef()),
        };
        let mut arguments: Array =
            (0..self.argument_count().min(fixed)).map(|index| value(index).unwrap_or_default()).collect();
        for (key, value) in self.extra_arguments().iter().flat_map(Array::iter) {
            match key {
                Key::Int(_) => arguments.push(value),
                Key::Str(_) => arguments.insert(&key, value),
            }
        }
        arguments
    }

    /// The opline that opened this frame's call window, if the call was made by oplines.
    fn opener<'a>(self) -> Option<&'a Opline> {
        let function = self.caller().filter(|_| !self.has_flag(FrameHeader::CALLBACK))?.function().as_user()?;
        let (earlier, rest) = function.code.oplines.split_at(function.index_of(self.caller_op()) as usize);
        let opens = |opline: &&Opline| matches!(opline.opcode, Opcode::InitFcall | Opcode::InitDynamicCall);
        earlier.iter().rev().filter(opens).find(|opline| opline.result == rest[0].result)
    }

    /// Whether this is a plain call of `call_user_func` or its kin, which PHP compiles to a direct call of the callback.
    fn only_forwards(self) -> bool {
        let is_forwarder = |builtin: &Builtin| matches!(builtin.name, "call_user_func" | "call_user_func_array");
        let has_no_collector =
            |caller| opline_of(caller, self.caller_op()).is_some_and(|call| call.op2 == Operand::Unused);
        self.function().as_builtin().is_some_and(is_forwarder)
            && self.opener().is_some_and(|opener| opener.opcode == Opcode::InitFcall && opener.op2 == Operand::Unused)
            && self.caller().is_some_and(has_no_collector)
    }

    /// The frame that PHP would say made the call, and its running opline.
    pub(crate) fn apparent_caller(self) -> Option<(Frame, *const Op)> {
        let callee = self.caller().filter(|caller| caller.only_forwards()).unwrap_or(self);
        Some((callee.caller()?, callee.caller_op()))
    }

    /// Where the call was made, unless a builtin made it.
    pub(crate) fn call_site(self) -> Option<(Str, u32)> {
        self.apparent_caller().and_then(|(caller, op)| source_position(caller, op))
    }

    fn trace_frame(self) -> Option<TraceFrame> {
        if self.only_forwards() {
            return None;
        }
        let (caller, call_site) = (self.caller(), self.call_site());
        let Some(script) = self.function().as_user().filter(|function| function.code.kind == CodeKind::Script) else {
            let function = Str::new(self.function().name());
            return Some(TraceFrame { call_site, function, arguments: Some(self.passed_arguments()) });
        };
        let kind = IncludeKind::from_extended(opline_of(caller?, self.caller_op())?.extended);
        let arguments = (kind != IncludeKind::Eval).then(|| Array::from_iter([Value::from(script.file.clone())]));
        Some(TraceFrame { call_site, function: super::script::keyword(kind).into(), arguments })
    }
}

impl Vm {
    /// The frames from the running one outward, each with its running opline.
    fn frames(&self) -> impl Iterator<Item = (Frame, *const Op)> {
        let (frame, op) = self.position();
        std::iter::successors(frame.map(|frame| (frame, op)), |(frame, _)| Some((frame.caller()?, frame.caller_op())))
    }

    /// The file and line of the PHP code that is running.
    pub fn location(&self) -> (Str, u32) {
        self.frames().find_map(|(frame, op)| source_position(frame, op)).unwrap_or_else(|| ("Unknown".into(), 0))
    }

    /// The calls that are under way, innermost first.
    pub fn calls(&self) -> impl Iterator<Item = TraceFrame> {
        self.frames().filter_map(|(frame, _)| frame.trace_frame())
    }

    pub fn backtrace(&self) -> Vec<TraceFrame> {
        self.calls().collect()
    }

    /// Notes where a throw happened, unless that is known.
    pub(crate) fn locate(&self, throw: &mut Throw) {
        if throw.0.origin.is_none() {
            let frames = match throw.kind() {
                ThrowKind::Error { .. } => usize::MAX,
                ThrowKind::Fatal(_) => FATAL_TRACE_FRAMES,
                ThrowKind::Exit(_) | ThrowKind::Signal | ThrowKind::Misspeculation => 0,
            };
            let (file, line) = self.location();
            throw.0.origin = Some(Origin { file, line, trace: self.calls().take(frames).collect() });
        }
    }

    /// The frame that called the running builtin, which works on its caller and so must be called by name.
    pub fn calling_frame(&self) -> Result<Frame, Throw> {
        let builtin = self.position().0.expect("a builtin with effects has a frame");
        let is_direct = builtin.opener().is_some_and(|opener| opener.opcode == Opcode::InitFcall);
        let refusal = || Throw::error(bytes!["Cannot call ", builtin.function().name(), "() dynamically"]);
        builtin.caller().filter(|_| is_direct).ok_or_else(refusal)
    }

    /// A backtrace as `debug_print_backtrace` prints it: a numbered line for each call.
    pub fn describe_calls(&self, trace: &[TraceFrame]) -> Vec<u8> {
        let mut text = Vec::new();
        for (number, call) in trace.iter().enumerate() {
            let place = match &call.call_site {
                Some((file, line)) => bytes![file, format!("({line})")],
                None => bytes!["[internal function]"],
            };
            let argument = |(key, value)| match key {
                Key::Int(_) => self.describe_argument(&value),
                Key::Str(name) => bytes![name, ": ", self.describe_argument(&value)],
            };
            let arguments: Vec<_> = call.arguments.iter().flat_map(Array::iter).map(argument).collect();
            text.extend(bytes![
                format!("#{number} "),
                place,
                ": ",
                call.function,
                "(",
                arguments.join(&b", "[..]),
                ")\n"
            ]);
        }
        text
    }

    /// A value as backtraces and `UnhandledMatchError` abridge it.
    pub(crate) fn describe_argument(&self, value: &Value) -> Vec<u8> {
        const SHOWN_BYTES: usize = 15;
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
                let shown: Vec<u8> = string.iter().take(SHOWN_BYTES).flat_map(|&byte| escape(byte)).collect();
                bytes!["'", shown, if string.len() > SHOWN_BYTES { "...'" } else { "'" }]
            }
            View::Array(_) => bytes!["Array"],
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

/// A backtrace as an uncaught error shows it.
pub(super) fn describe(vm: &Vm, trace: &[TraceFrame]) -> Vec<u8> {
    bytes![vm.describe_calls(trace), format!("#{} {{main}}", trace.len())]
}
