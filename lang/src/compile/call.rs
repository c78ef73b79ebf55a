//! Calls, and the few builtins that have an opcode of their own.

use super::names::ResolvedName;
use super::place::{Access, appends, is_referenceable};
use super::{Compiler, Result, Value, fatal, unsupported};
use crate::ast::{Arg, Args, BinaryOp, Callee, Expr, ExprKind, Pos, UseKind};
use crate::opline::Operand::{Number, Tmp, Unused};
use crate::opline::{COLLECTOR_OFFSET, FRAME_HEADER_SLOTS, KEEP_REFERENCE, Opcode, Operand, TypeMask};

/// A call that has been opened and not yet made.
struct Window {
    start: u32,
    /// How many arguments have a slot in the window.
    positional: u32,
    /// Unused until there is a named or spread argument.
    collector: Operand,
}

impl Window {
    fn next_slot(&self) -> u32 {
        self.start + FRAME_HEADER_SLOTS + self.positional
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn call(&mut self, callee: &'a Callee, args: &'a Args, pos: Pos, keep_reference: bool) -> Result<Value> {
        if args.first_class_callable {
            return unsupported("first-class callables", pos);
        }
        if let Some((opcode, extended)) = self.intrinsic(callee, args) {
            return self.apply(opcode, extended, &args.list[0].value);
        }
        check_argument_order(&args.list)?;
        self.check_places(callee, &args.list)?;
        let mut window = self.open_call(callee)?;
        for argument in &args.list {
            self.argument(&mut window, argument)?;
        }
        Ok(self.finish_call(&window, pos, keep_reference).into())
    }

    /// If the callee is declared earlier in the file, refuses the elements that its parameters cannot read or write.
    fn check_places(&self, callee: &Callee, arguments: &[Arg]) -> Result<()> {
        let Callee::Name(name) = callee else { return Ok(()) };
        let ResolvedName { name, fallback: None } = self.names.resolve(name, UseKind::Function) else { return Ok(()) };
        let Some(function) = self.layout.hoisted.get(&name.to_ascii_lowercase()) else { return Ok(()) };
        let positional = arguments.iter().take_while(|argument| argument.name.is_none() && !argument.spread);
        for (Arg { value, .. }, parameter) in positional.zip(&function.parameters) {
            match value.kind {
                ExprKind::Index { .. } if parameter.by_reference && !is_referenceable(value) => {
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
        let ExprKind::Call { callee, args } = &expr.kind else { return self.operand(expr) };
        self.out.line = expr.pos.line;
        let value = self.call(callee, args, expr.pos, true)?;
        Ok(self.materialize(value))
    }

    pub(super) fn is_intrinsic_call(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Call { callee, args } if self.intrinsic(callee, args).is_some())
    }

    /// The opcode and `extended` that do the work of this call.
    fn intrinsic(&self, callee: &Callee, args: &Args) -> Option<(Opcode, u32)> {
        let (Callee::Name(name), [Arg { name: None, spread: false, .. }]) = (callee, &args.list[..]) else {
            return None;
        };
        let ResolvedName { name, fallback: None } = self.names.resolve(name, UseKind::Function) else { return None };
        let mask = match &name.to_ascii_lowercase()[..] {
            b"strlen" => return Some((Opcode::Strlen, 0)),
            b"count" => return Some((Opcode::Count, 0)),
            b"is_null" => TypeMask::NULL,
            b"is_bool" => TypeMask::BOOL,
            b"is_int" | b"is_integer" | b"is_long" => TypeMask::INT,
            b"is_float" | b"is_double" => TypeMask::FLOAT,
            b"is_string" => TypeMask::STRING,
            b"is_array" => TypeMask::ARRAY,
            _ => return None,
        };
        Some((Opcode::TypeCheck, mask.0))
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
        Window { start, positional: 0, collector: Unused }
    }

    fn argument(&mut self, window: &mut Window, argument: &'a Arg) -> Result<()> {
        let Arg { name, value, spread } = argument;
        if (name.is_some() || *spread) && window.collector == Unused {
            window.collector = Tmp(window.start + COLLECTOR_OFFSET);
            self.out.emit(Opcode::InitArray, Unused, Unused, window.collector);
        }
        let name = name.as_ref().map_or(Unused, |name| self.out.string(&name.text));
        let at = if *spread {
            let operand = self.operand(value)?;
            let operand =
                if let Operand::Const(_) = operand { self.out.move_to(self.out.top, operand) } else { operand };
            self.out.emit_effect(Opcode::SendUnpack, operand);
            self.out.position() - 1
        } else if let Some(variable) = self.passed_variable(value)? {
            let place = self.place(variable, Access::Argument)?;
            self.emit_path(Opcode::SendVar, &place, name, Unused);
            self.out.position() - 1 - place.steps.len()
        } else {
            let may_be_reference = matches!(value.kind, ExprKind::Call { .. } | ExprKind::Include { .. })
                && !self.is_intrinsic_call(value);
            let operand = self.call_keeping_reference(value)?;
            self.out.emit(if may_be_reference { Opcode::SendResult } else { Opcode::SendVal }, operand, name, Unused);
            self.out.position() - 1
        };
        self.deliver(window, at);
        Ok(())
    }

    /// The variable that `argument` can pass by reference. For `$a = &$b`, that is `$a` once it is bound.
    fn passed_variable(&mut self, argument: &'a Expr) -> Result<Option<&'a Expr>> {
        match &argument.kind {
            ExprKind::AssignRef { target, .. } if matches!(target.kind, ExprKind::Var(_)) => {
                self.discard(argument).map(|()| Some(&**target))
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
        opline.extended = if keep_reference { KEEP_REFERENCE } else { 0 };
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
                _ => self.open_dynamic_call(stage)?,
            };
            self.send_value(&mut window, value);
            let result = self.finish_call(&window, stage.pos, false);
            value = self.out.move_to(base, result);
        }
        Ok(value.into())
    }
}

fn check_argument_order(arguments: &[Arg]) -> Result<()> {
    let (mut after_named, mut after_spread) = (false, false);
    for Arg { name, value, spread } in arguments {
        let is_positional = name.is_none() && !spread;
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
