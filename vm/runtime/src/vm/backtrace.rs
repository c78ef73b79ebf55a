//! Reading the call stack: the current line, backtraces, and the scope that called a builtin.

use minivm_lang::opline::{Attribute, CodeKind, IncludeKind, Opcode, Operand, Opline};

use crate::builtin::Builtin;
use crate::interpreter::Op;
use crate::object::Generator;
use crate::throw::Origin;
use crate::value::array::Layout;
use crate::{Array, Frame, FrameHeader, Function, Key, KeyRef, Object, Str, Throw, ThrowKind, Value, Vm, bytes};

/// A fatal error's backtrace stops here, since after endless recursion it would fill the memory that is left.
const FATAL_TRACE_FRAMES: usize = 1000;

/// One call in a backtrace.
#[derive(Debug)]
pub struct TraceFrame {
    /// Where the call was made, unless a builtin made it.
    pub call_site: Option<(Str, u32)>,
    pub function: Str,
    pub class: Option<Str>,
    pub is_static: bool,
    pub object: Option<Object>,
    /// None for `eval`.
    pub arguments: Option<Array>,
}

impl TraceFrame {
    pub(super) fn is_inclusion(&self) -> bool {
        self.class.is_none() && matches!(&*self.function, b"include" | b"include_once" | b"require" | b"require_once")
    }

    /// Drops the arguments unless they are `wanted`. The path of an included file always stays.
    pub fn with_arguments_if(mut self, wanted: bool) -> Self {
        if !wanted && !self.is_inclusion() {
            self.arguments = None;
        }
        self
    }

    fn plain(call_site: Option<(Str, u32)>, function: &str, arguments: Option<Array>) -> Self {
        Self { call_site, function: function.into(), class: None, is_static: false, object: None, arguments }
    }

    #[inline(always)]
    fn of(
        vm: &Vm,
        call_site: Option<(Str, u32)>,
        function: &Function,
        object: Option<Object>,
        given: Option<Array>,
    ) -> Self {
        Self {
            call_site,
            function: function.name().clone(),
            class: function.scope.or(object.as_ref().map(Object::class)).map(|class| class.name.clone()),
            is_static: object.is_none(),
            object,
            arguments: given.map(|given| function.shown_arguments(vm, given)),
        }
    }
}

fn opline_of(frame: Frame, op: *const Op) -> Option<Opline> {
    let function = frame.function().as_user()?;
    Some(function.code.oplines[function.index_of(op) as usize])
}

fn source_position(frame: Frame, op: *const Op) -> Option<(Str, u32)> {
    Some((frame.function().as_user()?.file.clone(), opline_of(frame, op)?.line))
}

/// The frames from `start` outward, each with its running opline.
pub(super) fn outward(start: Option<(Frame, *const Op)>) -> impl Iterator<Item = (Frame, *const Op)> {
    std::iter::successors(start, |(frame, _)| Some((frame.caller()?, frame.caller_op())))
}

impl Function {
    /// The arguments as a backtrace has them, with those of a `#[\SensitiveParameter]` wrapped.
    fn shown_arguments(&self, vm: &Vm, arguments: Array) -> Array {
        let parameters = self.code().map_or(&[][..], |code| &code.parameters);
        if parameters.iter().all(|parameter| parameter.attributes.is_empty()) {
            return arguments;
        }
        let conceal = |(position, (key, value)): (usize, (Key, Value))| {
            let parameter = parameters.get(position).or(parameters.last().filter(|last| last.variadic));
            match parameter.and_then(|parameter| Attribute::find(&parameter.attributes, "SensitiveParameter")) {
                Some(_) => (key, Object::new(vm.builtin_class("SensitiveParameterValue"), [value].into_iter()).into()),
                None => (key, value),
            }
        };
        arguments.iter().enumerate().map(conceal).collect()
    }
}

impl Frame {
    fn is_initializer(self) -> bool {
        self.function().as_user().is_some_and(|function| function.code.kind == CodeKind::Initializer)
    }

    /// Whether messages name the frame's own lines. PHP has no frame for a constant expression, and knows its lines
    /// only if it is in a class and more than the name of a constant.
    fn has_own_lines(self) -> bool {
        let is_name =
            || matches!(&self.user_function().code.oplines[..], [only, _] if only.opcode == Opcode::FetchConstant);
        !self.is_initializer() || (self.function().scope.is_some() && !is_name())
    }

    /// The present values of the arguments that the frame was given.
    pub fn passed_arguments(self) -> Array {
        let fixed = self.function().as_user().map_or(u32::MAX, |function| function.fixed_parameters);
        // A parameter may be on loan to included or evaluated code, and then only the table knows where it is.
        let symbols =
            self.has_flag(FrameHeader::HAS_EXTRAS).then(|| self.with_extras(|extras| extras.symbols.clone())).flatten();
        let value = |index: u32| match &symbols {
            Some(symbols) => symbols.find(&self.user_function().code.variables[index as usize])?.get(),
            None => Some(self.variable(index).into_dereferenced()).filter(|value| !value.is_undef()),
        };
        let mut arguments = Array::with_layout(Layout::Mixed, self.argument_count() as usize);
        (0..self.argument_count().min(fixed)).for_each(|index| arguments.push(value(index).unwrap_or_default()));
        if let Some(extra) = self.extra_arguments() {
            for position in extra.positions() {
                match extra.key_ref_at(position) {
                    KeyRef::Int(_) => arguments.push(extra.value_at(position)),
                    name => arguments.insert(name, extra.value_at(position)),
                }
            }
        }
        arguments
    }

    /// The opline that opened this frame's call window, if the call was made by oplines.
    fn opener(self) -> Option<Opline> {
        let caller = self.caller().filter(|_| !self.has_flag(FrameHeader::CALLBACK))?;
        let function = caller.function().as_user()?;
        let (earlier, rest) = function.code.oplines.split_at(function.index_of(self.caller_op()) as usize);
        earlier.iter().rfind(|opline| opline.opcode.opens_call() && opline.result == rest[0].result).copied()
    }

    /// Whether this is a plain call of a builtin that PHP compiles to oplines, and so shows in no backtrace.
    fn is_compiled_away(self) -> bool {
        let has_oplines = |builtin: &Builtin| match builtin.name {
            "array_key_exists" => self.argument_count() == 2,
            "boolval" | "floatval" | "intval" | "strval" | "get_class" => self.argument_count() == 1,
            _ => false,
        };
        let has_no_collector =
            |caller| opline_of(caller, self.caller_op()).is_some_and(|call| call.op2 == Operand::Unused);
        self.function().as_builtin().is_some_and(has_oplines)
            && self.opener().is_some_and(|opener| opener.opcode == Opcode::InitFcall && opener.op2 == Operand::Unused)
            && self.caller().is_some_and(has_no_collector)
    }

    /// Whether this is a closure's body that `->__invoke()` called, which in PHP is a builtin with a frame of its own.
    fn is_invoked_as_method(self) -> bool {
        self.function().code().is_some_and(|code| code.kind == CodeKind::Closure)
            && self.opener().is_some_and(|opener| opener.opcode == Opcode::InitMethodCall)
    }

    /// The frame that PHP would say made the call, and its running opline.
    pub(crate) fn apparent_caller(self) -> Option<(Frame, *const Op)> {
        let callee = self.caller().filter(|caller| caller.is_compiled_away()).unwrap_or(self);
        Some((callee.caller().filter(|_| !self.is_invoked_as_method())?, callee.caller_op()))
    }

    /// Where the call was made, unless a builtin made it.
    pub(crate) fn call_site(self) -> Option<(Str, u32)> {
        let (caller, op) = outward(self.apparent_caller()).find(|(caller, _)| !caller.is_initializer())?;
        source_position(caller, op)
    }

    /// The frame's call, and then those that have no frame here: of generators that wait in `yield from`, or `__invoke`.
    pub(super) fn trace_frames(self, vm: &Vm) -> impl Iterator<Item = TraceFrame> {
        self.trace_frames_with(vm, true)
    }

    #[inline(always)]
    fn trace_frames_with(self, vm: &Vm, has_arguments: bool) -> impl Iterator<Item = TraceFrame> {
        let (mut own, mut waiting) = (self.trace_frame(vm, has_arguments), Vec::new());
        if let Some(own) = own.as_mut().filter(|_| self.has_flag(FrameHeader::GENERATOR)) {
            for outer in self.generator().delegators().iter().filter_map(Generator::of) {
                let site = waiting.last_mut().unwrap_or(&mut *own).call_site.replace(outer.source_position());
                waiting.push(TraceFrame::of(
                    vm,
                    site,
                    outer.function(),
                    outer.saved_this(),
                    Some(outer.saved_arguments()),
                ));
            }
        }
        if let Some(own) = own.as_mut().filter(|_| self.is_invoked_as_method()) {
            own.call_site = self.caller().and_then(|caller| source_position(caller, self.caller_op()));
            let call = TraceFrame::plain(own.call_site.clone(), "__invoke", own.arguments.clone());
            waiting.push(TraceFrame { class: Some("Closure".into()), object: self.running_closure(), ..call });
        }
        own.into_iter().chain(waiting)
    }

    #[inline(always)]
    fn trace_frame(self, vm: &Vm, has_arguments: bool) -> Option<TraceFrame> {
        if self.has_flag(FrameHeader::FIBER_BOTTOM) || self.is_compiled_away() || self.is_initializer() {
            return None;
        }
        let (caller, call_site) = (self.caller(), self.call_site());
        let Some(script) = self.function().as_user().filter(|function| function.code.kind == CodeKind::Script) else {
            let arguments = has_arguments.then(|| self.passed_arguments());
            return Some(TraceFrame::of(vm, call_site, self.function(), self.this(), arguments));
        };
        // A builtin includes a file as `require` does.
        let opline = opline_of(caller?, self.caller_op());
        let kind = opline.map_or(IncludeKind::Require, |opline| IncludeKind::from_extended(opline.extended));
        let arguments = (kind != IncludeKind::Eval).then(|| Array::from_iter([Value::from(script.file.clone())]));
        Some(TraceFrame::plain(call_site, super::script::keyword(kind), arguments))
    }
}

impl Vm {
    pub(crate) fn frames(&self) -> impl Iterator<Item = (Frame, *const Op)> {
        let (frame, op) = self.position();
        outward(frame.map(|frame| (frame, op)))
    }

    /// The file and line of the PHP code that is running.
    pub fn location(&self) -> (Str, u32) {
        let mut frames = self.frames().filter(|(frame, _)| frame.has_own_lines());
        frames.find_map(|(frame, op)| source_position(frame, op)).unwrap_or_else(|| ("Unknown".into(), 0))
    }

    /// The calls that are under way, innermost first.
    pub fn calls(&self) -> impl Iterator<Item = TraceFrame> {
        let initializers = self.frames().take_while(|(frame, _)| frame.is_initializer());
        let user =
            initializers.filter(|(frame, _)| frame.has_own_lines()).take(1).filter_map(|(frame, _)| frame.call_site());
        let expression = user.filter(|site| *site != self.location());
        let expression = expression.map(|site| TraceFrame::plain(Some(site), "[constant expression]", None));
        expression.chain(self.frames().flat_map(|(frame, _)| frame.trace_frames(self)))
    }

    /// Those that have led to the running builtin. Unless it `wants_arguments`, some are left out.
    pub fn calls_before_builtin(&self, wants_arguments: bool) -> impl Iterator<Item = TraceFrame> {
        self.frames().skip(1).flat_map(move |(frame, _)| frame.trace_frames_with(self, wants_arguments))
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
                ThrowKind::Object(_) | ThrowKind::Close => return,
            };
            let (file, line) = self.location();
            throw.0.origin = Some(Origin {
                file,
                line,
                trace: self.calls().take(frames).map(|call| TraceFrame { object: None, ..call }).collect(),
            });
        }
    }

    /// The frame that called the running builtin, which works on its caller and so must be called by name.
    pub fn calling_frame(&self) -> Result<Frame, Throw> {
        let builtin = self.position().0.expect("a builtin with effects has a frame");
        let is_direct = builtin.opener().is_some_and(|opener| opener.opcode == Opcode::InitFcall);
        let refusal = || Throw::error(bytes!["Cannot call ", builtin.function().name(), "() dynamically"]);
        builtin.caller().filter(|_| is_direct).ok_or_else(refusal)
    }
}
