//! Calls of every kind, and `new`.

use super::names::ResolvedName;
use super::object::is_short_circuited;
use super::place::{Access, Place, appends, container, is_call, is_referenceable};
use super::{Compiler, Result, Value, export, fatal, message};
use crate::ast::{Arg, Args, BinaryOp, Callee, ClassRef, Expr, ExprKind, FunctionKind, Pos, UseKind};
use crate::opline::Operand::{Number, Tmp, Unused};
use crate::opline::{COLLECTOR_OFFSET, FRAME_HEADER_SLOTS, HAS_CONTEXT, KEEP_REFERENCE, Literal, Opcode, Operand};

/// A call that has been opened and not yet made.
struct Window {
    start: u32,
    /// How many arguments have a slot in the window.
    positional: u32,
    /// Unused until there is a named or spread argument.
    collector: Operand,
    /// `HAS_CONTEXT`, or nothing.
    flags: u32,
}

impl Window {
    fn next_slot(&self) -> u32 {
        self.start + FRAME_HEADER_SLOTS + self.positional
    }
}

impl<'a> Compiler<'a> {
    /// A call of a function or method, as a link of the chain in hand.
    pub(super) fn call(&mut self, expr: &'a Expr, keep_reference: bool) -> Result<Value> {
        self.out.line = expr.pos.line;
        let (mut window, args, pos) = match &expr.kind {
            ExprKind::Call { callee, args } => {
                if let Some((opcode, extended)) = self.intrinsic(callee, args) {
                    return self.apply(opcode, extended, &args.list[0].value);
                }
                self.check_places(callee, &args.list)?;
                if let Some(result) = self.compact(callee, args) {
                    return Ok(result.into());
                }
                if let Some(takes_array) = self.user_call_kind(callee, args) {
                    return self.user_call(takes_array, args, expr.pos);
                }
                if self.is_assertion(callee) && !args.first_class_callable {
                    return self.assertion(callee, args, expr.pos);
                }
                if self.is_opline_in_php(expr) && self.may_change_earlier_variable(args) {
                    return self.call_after_arguments(args, expr.pos, |this| this.open_call(callee));
                }
                if let Some((own, global)) = self.frameless_fallback(callee, args) {
                    return self.call_own_or_frameless(&own, global, args, expr.pos, keep_reference);
                }
                (self.open_call(callee)?, args, expr.pos)
            }
            ExprKind::MethodCall { name, args, .. } => (self.open_method_call(expr)?, args, name.pos),
            ExprKind::StaticCall { class, name, args } => {
                (self.open_static_call(class, name, args, expr.pos)?, args, name.pos)
            }
            _ => unreachable!("not a call"),
        };
        if args.first_class_callable {
            let opline = self.out.emit_value(window.start, Opcode::MakeClosure, Unused, Unused);
            opline.extended = window.flags;
            return Ok(opline.result.into());
        }
        self.arguments(&mut window, args)?;
        Ok(self.finish_call(&window, pos, keep_reference).into())
    }

    /// Calls a namespace's `own` function if it has one, and else the frameless builtin `global`. Where the two would
    /// see different arguments, each gets its own oplines.
    #[inline(never)]
    fn call_own_or_frameless(
        &mut self,
        own: &[u8],
        global: &[u8],
        args: &'a Args,
        pos: Pos,
        keep_reference: bool,
    ) -> Result<Value> {
        let (base, frameless) = (self.out.top, self.may_change_earlier_variable(args).then(|| self.out.new_label()));
        self.body.in_frameless_call = true;
        if let Some(frameless) = frameless {
            let name = self.out.string(own);
            self.out.emit(Opcode::HasFunction, name, Unused, frameless.taken_if(false));
        }
        let mut window = self.open_named_call(own, Some(global));
        self.arguments(&mut window, args)?;
        let result = self.finish_call(&window, pos, keep_reference);
        if let Some(frameless) = frameless {
            let end = self.out.new_label();
            self.out.jump(end);
            self.out.bind(frameless);
            (self.out.top, self.out.line) = (base, pos.line);
            self.call_after_arguments(args, pos, |this| Ok(this.open_named_call(global, None)))?;
            self.out.bind(end);
        }
        self.body.in_frameless_call = false;
        Ok(result.into())
    }

    /// Evaluates every argument before it reads those that are variables.
    #[inline(never)]
    fn call_after_arguments(
        &mut self,
        args: &'a Args,
        pos: Pos,
        open: impl FnOnce(&mut Self) -> Result<Window>,
    ) -> Result<Value> {
        let base = self.out.top;
        let operands = args.list.iter().map(|argument| self.operand(&argument.value)).collect::<Result<Vec<_>>>()?;
        let mut window = open(self)?;
        for operand in operands {
            if let Operand::Cv(_) = operand {
                self.emit_path(Opcode::SendVar, &Place::at(operand), Unused, Unused);
                self.deliver(&mut window, self.out.position() - 1);
            } else {
                self.send_value(&mut window, operand);
            }
        }
        let result = self.finish_call(&window, pos, false);
        Ok(self.out.move_to(base, result).into())
    }

    /// `call_user_func` and `call_user_func_array`, which call with no frame of their own.
    #[inline(never)]
    fn user_call(&mut self, takes_array: bool, args: &'a Args, pos: Pos) -> Result<Value> {
        let (start, callable) = (self.out.top, self.operand(&args.list[0].value)?);
        let at = self.out.position();
        let mut window = self.open_window(start, Opcode::InitUserCall, callable, Unused);
        self.out.code.oplines[at].extended = takes_array.into();
        if takes_array {
            self.start_collector(&mut window, 0);
        }
        for argument in &args.list[1..] {
            let operand = self.operand(&argument.value)?;
            self.out.emit_effect(if takes_array { Opcode::SendArray } else { Opcode::SendUser }, operand);
            self.deliver(&mut window, self.out.position() - 1);
        }
        Ok(self.finish_call(&window, pos, false).into())
    }

    fn start_collector(&mut self, window: &mut Window, names: usize) {
        window.collector = Tmp(window.start + COLLECTOR_OFFSET);
        self.out.emit(Opcode::InitArray, Unused, Unused, window.collector).extended = names as u32;
    }

    /// The object waits just below its constructor's window.
    #[inline(never)]
    pub(super) fn new_object(&mut self, expr: &'a Expr) -> Result<Value> {
        let base = self.out.top;
        let (class, args) = match &expr.kind {
            ExprKind::NewAnonymous { class, args } => (self.declare_class(class, false)?, args),
            ExprKind::New { class, args } => {
                let class = self.class_value(class, false, expr.pos)?;
                (self.fetch_class(base, &class), args)
            }
            _ => unreachable!("not a new"),
        };
        if args.first_class_callable {
            return fatal("Cannot create Closure for new expression", expr.pos);
        }
        let object = self.out.emit_value(base, Opcode::New, class, Unused).result;
        let mut window = self.open_window(base + 1, Opcode::InitConstructor, object, Unused);
        self.arguments(&mut window, args)?;
        let result = self.finish_call(&window, expr.pos, false);
        self.out.free_if_temporary(result);
        Ok(self.out.result_at(base).into())
    }

    #[inline(never)]
    fn open_method_call(&mut self, call: &'a Expr) -> Result<Window> {
        let ExprKind::MethodCall { object, name, args, nullsafe } = &call.kind else {
            unreachable!("not a method call")
        };
        let start = self.out.top;
        let object = self.link_operand(object)?;
        if *nullsafe {
            self.skip_if_null(object, Access::Read);
        }
        let name = self.method_name(name)?;
        if args.first_class_callable && is_short_circuited(call) {
            return fatal("Cannot combine nullsafe operator with Closure creation", call.pos);
        }
        Ok(self.open_window(start, Opcode::InitMethodCall, object, name))
    }

    #[inline(never)]
    fn open_static_call(&mut self, class: &'a ClassRef, name: &'a Expr, args: &Args, pos: Pos) -> Result<Window> {
        if let Some((property, hook)) = parent_hook(class, name) {
            return self.open_parent_hook(property, hook, args, pos);
        }
        let start = self.out.top;
        let class = self.class_value(class, true, pos)?;
        let (fetched, name) = (self.fetch_class(start, &class), self.method_name(name)?);
        let at = self.out.position();
        let window = self.open_window(start, Opcode::InitStaticCall, fetched, name);
        self.out.code.oplines[at].extended = class.source() as u32;
        Ok(window)
    }

    #[inline(never)]
    fn open_parent_hook(&mut self, property: &[u8], kind: &[u8], args: &Args, pos: Pos) -> Result<Window> {
        let is_set = kind.eq_ignore_ascii_case(b"set");
        let misuse = |place: &[u8]| fatal(message!("Must not use parent::$", property, "::", kind, "() ", place), pos);
        match self.body.hook {
            _ if self.class.is_none() => fatal("Cannot use \"parent\" when no class scope is active", pos),
            _ if args.first_class_callable => fatal("Cannot create Closure for parent property hook call", pos),
            None => misuse(b"outside a property hook"),
            Some(own) if own.property != property => misuse(&message!("in a different property ($", own.property, ")")),
            Some(own) if own.is_set != is_set => {
                misuse(&message!("in a different property hook (", if own.is_set { "set" } else { "get" }, ")"))
            }
            Some(_) => {
                let (at, property) = (self.out.position(), self.out.string(property));
                let window = self.open_window(self.out.top, Opcode::InitParentHook, property, Unused);
                self.out.code.oplines[at].extended = is_set.into();
                Ok(window)
            }
        }
    }

    fn method_name(&mut self, name: &'a Expr) -> Result<Operand> {
        let operand = self.operand(name)?;
        match self.out.literal(operand) {
            None | Some(Literal::String(_)) => Ok(operand),
            Some(_) => fatal("Method name must be a string", name.pos),
        }
    }

    fn is_assertion(&self, callee: &Callee) -> bool {
        let Callee::Name(name) = callee else { return false };
        let ResolvedName { name, fallback } = self.names.resolve(name, UseKind::Function);
        fallback.unwrap_or(&name).eq_ignore_ascii_case(b"assert")
    }

    /// `assert()` is skipped, arguments and all, while assertions are off. Its own text is its default description.
    #[inline(never)]
    fn assertion(&mut self, callee: &'a Callee, args: &'a Args, pos: Pos) -> Result<Value> {
        let (base, skipped, end) = (self.out.top, self.out.new_label(), self.out.new_label());
        let is_on = self.out.emit_value(base, Opcode::AssertCheck, Unused, Unused).result;
        self.out.jump_if(is_on, false, skipped);
        self.out.top = base;
        let mut window = self.open_call(callee)?;
        self.arguments(&mut window, args)?;
        if let [Arg { spread: false, .. }] = args.list[..] {
            let text = self.out.string(&export::assertion(args));
            let name = if window.collector == Unused { Unused } else { self.out.string(b"description") };
            self.out.emit(Opcode::SendVal, text, name, Unused);
            self.deliver(&mut window, self.out.position() - 1);
        }
        self.finish_call(&window, pos, false);
        self.out.jump(end);
        self.out.bind(skipped);
        let passed = self.out.constant(Literal::Bool(true));
        let result = self.out.move_to(base, passed);
        self.out.bind(end);
        Ok(result.into())
    }

    fn arguments(&mut self, window: &mut Window, args: &'a Args) -> Result<()> {
        check_argument_order(&args.list)?;
        for (index, argument) in args.list.iter().enumerate() {
            if !argument.is_positional() && window.collector == Unused {
                self.start_collector(window, if argument.spread { 0 } else { args.list.len() - index });
            }
            self.argument(window, argument)?;
        }
        Ok(())
    }

    /// If the callee is declared earlier in the file, refuses the elements that its parameters cannot read or write.
    #[inline(never)]
    fn check_places(&self, callee: &Callee, arguments: &[Arg]) -> Result<()> {
        let Callee::Name(name) = callee else { return Ok(()) };
        let ResolvedName { name, fallback: None } = self.names.resolve(name, UseKind::Function) else { return Ok(()) };
        let Some(function) = self.layout.hoisted.get(&name.to_ascii_lowercase()) else { return Ok(()) };
        let positional = arguments.iter().take_while(|argument| argument.is_positional());
        for (Arg { value, .. }, parameter) in positional.zip(&function.parameters) {
            match value.kind {
                ExprKind::Index { .. } | ExprKind::Prop { .. }
                    if parameter.by_reference && !is_referenceable(value) && !is_short_circuited(value) =>
                {
                    return fatal("Cannot use temporary expression in write context", value.pos);
                }
                _ if !parameter.by_reference && appends(value) => return fatal("Cannot use [] for reading", value.pos),
                _ => {}
            }
        }
        Ok(())
    }

    /// Like [`Self::operand`], but if `expr` is a call that returns a reference, the result is that reference.
    pub(super) fn call_keeping_reference(&mut self, expr: &'a Expr) -> Result<Operand> {
        let value = if is_call(expr) && !is_short_circuited(expr) { self.call(expr, true) } else { self.value(expr) }?;
        Ok(self.materialize(value))
    }

    fn open_call(&mut self, callee: &'a Callee) -> Result<Window> {
        match callee {
            Callee::Name(name) => {
                let ResolvedName { name, fallback } = self.names.resolve(name, UseKind::Function);
                Ok(self.open_named_call(&name, fallback))
            }
            Callee::Expr(callable) => self.open_dynamic_call(callable),
        }
    }

    fn open_named_call(&mut self, name: &[u8], fallback: Option<&[u8]>) -> Window {
        let readers: [&[u8]; 3] = [b"compact", b"extract", b"get_defined_vars"];
        let global_name = fallback.unwrap_or(name);
        self.out.code.has_named_variables |= readers.iter().any(|reader| reader.eq_ignore_ascii_case(global_name));
        let reads_arguments = [&b"func_get_args"[..], b"func_get_arg", b"func_num_args"]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(global_name));
        if reads_arguments && self.has_own_variables() {
            self.out.surplus_variable();
        }
        let (name, fallback) = (self.out.string(name), fallback.map_or(Unused, |name| self.out.string(name)));
        self.open_window(self.out.top, Opcode::InitFcall, name, fallback)
    }

    fn open_dynamic_call(&mut self, callable: &'a Expr) -> Result<Window> {
        if let ExprKind::String(name) = &callable.kind
            && !name.contains(&b':')
            && !name.starts_with(b"\\")
        {
            return Ok(self.open_named_call(name, None));
        }
        let start = self.out.top;
        let callable = self.operand(callable)?;
        Ok(self.open_window(start, Opcode::InitDynamicCall, callable, Unused))
    }

    fn open_window(&mut self, start: u32, opcode: Opcode, op1: Operand, op2: Operand) -> Window {
        self.out.emit(opcode, op1, op2, Tmp(start));
        self.out.reserve_below(start + FRAME_HEADER_SLOTS);
        Window {
            start,
            positional: 0,
            collector: Unused,
            flags: if opcode == Opcode::InitFcall { 0 } else { HAS_CONTEXT },
        }
    }

    fn argument(&mut self, window: &mut Window, argument: &'a Arg) -> Result<()> {
        let Arg { name, value, spread } = argument;

        let name = name.as_ref().map_or(Unused, |name| self.out.string(&name.text));
        let at = if *spread {
            let operand = self.operand(value)?;
            let operand = if let Operand::Const(_) | Operand::This = operand {
                self.out.move_to(self.out.top, operand)
            } else {
                operand
            };
            self.out.emit_effect(Opcode::SendUnpack, operand);
            self.out.position() - 1
        } else if let Some(variable) = self.passed_variable(value)? {
            let place = self.bindable_place(variable, Access::Argument)?;
            self.emit_path(Opcode::SendVar, &place, name, Unused);
            self.out.position() - 1 - place.steps.len()
        } else {
            let operand = self.call_keeping_reference(value)?;
            self.out.emit(self.sending_opcode(value), operand, name, Unused);
            self.out.position() - 1
        };
        self.deliver(window, at);
        Ok(())
    }

    /// For an argument that is no variable.
    pub(super) fn sending_opcode(&self, value: &Expr) -> Opcode {
        match value.kind {
            ExprKind::Include { .. } | ExprKind::New { .. } | ExprKind::NewAnonymous { .. } => Opcode::SendResult,
            ExprKind::Index { .. } | ExprKind::Prop { .. } if !is_short_circuited(value) => Opcode::SendPart,
            _ if is_call(value) && !self.is_intrinsic_call(value) && !self.is_opline_in_php(value) => {
                Opcode::SendResult
            }
            _ => Opcode::SendVal,
        }
    }

    /// The variable that `argument` can pass by reference. For `$a = &$b`, that is `$a` once it is bound.
    fn passed_variable(&mut self, argument: &'a Expr) -> Result<Option<&'a Expr>> {
        match &argument.kind {
            ExprKind::AssignRef { target, .. } if matches!(target.kind, ExprKind::Var(_)) => {
                self.discard(argument).map(|()| Some(&**target))
            }
            ExprKind::Index { .. } | ExprKind::Prop { .. }
                if matches!(container(argument).kind, ExprKind::New { .. } | ExprKind::NewAnonymous { .. }) =>
            {
                Ok((!is_short_circuited(argument)).then_some(argument))
            }
            _ => Ok(is_referenceable(argument).then_some(argument)),
        }
    }

    /// Points the sending opline `at` to the next slot of the window, or to its collector.
    fn deliver(&mut self, window: &mut Window, at: usize) {
        let opline = &mut self.out.code.oplines[at];
        opline.extended = window.positional;
        if window.collector == Unused {
            opline.result = Tmp(window.next_slot());
            window.positional += 1;
        } else {
            opline.result = window.collector;
        }
        self.out.reserve_below(window.next_slot());
    }

    fn send_value(&mut self, window: &mut Window, value: Operand) {
        self.out.emit_effect(Opcode::SendVal, value);
        self.deliver(window, self.out.position() - 1);
    }

    fn finish_call(&mut self, window: &Window, pos: Pos, keep_reference: bool) -> Operand {
        let opline = self.out.emit_value(window.start, Opcode::DoFcall, Number(window.positional), window.collector);
        opline.extended = window.flags | if keep_reference { KEEP_REFERENCE } else { 0 };
        opline.line = pos.line;
        opline.result
    }

    pub(super) fn shell_exec(&mut self, command: &'a Expr, pos: Pos) -> Result<Value> {
        self.deprecate("The backtick (`) operator is deprecated, use shell_exec() instead", pos.line);
        let mut window = self.open_named_call(b"shell_exec", None);
        let command = self.operand(command)?;
        self.send_value(&mut window, command);
        Ok(self.finish_call(&window, pos, false).into())
    }

    /// `first |> f |> g`. A stage written `f(...)` calls `f` without making a closure.
    pub(super) fn pipeline(&mut self, first: &'a Expr, stages: &'a [(BinaryOp, Expr)]) -> Result<Value> {
        let base = self.out.top;
        let mut value = self.snapshot(first)?;
        for (_, stage) in stages {
            self.out.line = stage.pos.line;
            let mut window = match &stage.kind {
                ExprKind::Call { callee, args } if args.first_class_callable => self.open_call(callee)?,
                ExprKind::Closure(function) if function.kind == FunctionKind::Arrow && !stage.parenthesized => {
                    return fatal("Arrow functions on the right hand side of |> must be parenthesized", stage.pos);
                }
                _ => self.open_dynamic_call(stage)?,
            };
            self.send_value(&mut window, value);
            let result = self.finish_call(&window, stage.pos, false);
            value = self.out.move_to(base, result);
        }
        Ok(value.into())
    }
}

/// The property and the hook, if this calls `parent::$property::get` or `::set`.
fn parent_hook<'a>(class: &'a ClassRef, method: &'a Expr) -> Option<(&'a [u8], &'a [u8])> {
    let ClassRef::Expr(Expr { kind: ExprKind::StaticProp { class, name }, parenthesized: false, .. }) = class else {
        return None;
    };
    let (ClassRef::Name(class), ExprKind::String(property), ExprKind::String(hook)) =
        (&**class, &name.kind, &method.kind)
    else {
        return None;
    };
    let is_hook = hook.eq_ignore_ascii_case(b"get") || hook.eq_ignore_ascii_case(b"set");
    (is_hook && class.text.eq_ignore_ascii_case(b"parent")).then_some((property, hook))
}

fn check_argument_order(arguments: &[Arg]) -> Result<()> {
    let (mut after_named, mut after_spread) = (false, false);
    for argument @ Arg { name, value, spread } in arguments {
        let is_positional = argument.is_positional();
        if *spread && after_named {
            return fatal("Cannot use argument unpacking after named arguments", value.pos);
        } else if is_positional && after_spread {
            return fatal("Cannot use positional argument after argument unpacking", value.pos);
        } else if is_positional && after_named {
            return fatal("Cannot use positional argument after named argument", value.pos);
        }
        after_named |= name.is_some();
        after_spread |= spread;
    }
    Ok(())
}
