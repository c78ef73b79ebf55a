//! Closures and arrow functions, and what they capture.

use super::attributes::Target;
use super::function::Header;
use super::place::is_superglobal;
use super::{Compiler, Result, Value, fatal, message};
use crate::ast::{self, ClosureUse, Function, FunctionKind};
use crate::opline::Operand::{Cv, Number, Unused};
use crate::opline::{Code, CodeKind, FETCH_QUIET, Modifiers, Opcode};

impl<'a> Compiler<'a> {
    #[inline(never)]
    pub(super) fn closure(&mut self, function: &'a Function) -> Result<Value> {
        let header = self.closure_header(function)?;
        let code = self.function(function, header)?;
        Ok(self.declare_closure(function, code))
    }

    #[inline(never)]
    fn closure_header(&mut self, function: &'a Function) -> Result<Box<Header<'a>>> {
        let outer = match self.body.function {
            None => self.path.to_vec(),
            Some(outer) if matches!(outer.kind, FunctionKind::Closure | FunctionKind::Arrow) => self.body.name.clone(),
            Some(_) => message!(self.body.name, "()"),
        };
        let name = message!("{closure:", outer, ":", function.pos.line.to_string(), "}");
        let mut header = Header::new(CodeKind::Closure, name);
        header.modifiers =
            Modifiers { is_static: function.modifiers.has(ast::Modifiers::STATIC), ..Modifiers::default() };
        // `self` in an attribute means whatever class the closure is bound to.
        let enclosing = self.body.function.replace(function);
        header.attributes = self.attributes(&function.attributes, &[Target::Function], function.pos)?;
        self.body.function = enclosing;
        Ok(header)
    }

    #[inline(never)]
    fn declare_closure(&mut self, function: &Function, code: std::rc::Rc<Code>) -> Value {
        let (base, number) = (self.out.top, self.out.code.functions.len() as u32);
        self.out.line = function.pos.line;
        let opline = self.out.emit_value(base, Opcode::DeclareClosure, Unused, Unused);
        opline.extended = number;
        let closure = opline.result;
        for (&captured, index) in code.captures.iter().zip(0..) {
            let mut source = self.out.variable(&code.variables[captured as usize]);
            let written = function.uses.get(index as usize);
            if let Some(ClosureUse { name, by_ref }) = written {
                self.out.line = name.pos.line;
                if *by_ref {
                    source = self.out.emit_value(base + 1, Opcode::MakeRef, source, Unused).result;
                }
            }
            let quiet = if written.is_some() { Unused } else { Number(FETCH_QUIET) };
            self.out.emit_value(base, Opcode::Capture, source, quiet).extended = index;
        }
        self.out.code.uses_this |= code.uses_this;
        self.out.code.functions.push(code);
        closure.into()
    }

    /// Starts a closure's code, once its parameters have their CVs.
    pub(super) fn enter_closure(&mut self, function: &'a Function) -> Result<()> {
        let own = self.out.hidden_variable();
        self.out.emit_effect(Opcode::EnterClosure, own);
        for ClosureUse { name, .. } in &function.uses {
            if *name.text == *b"this" {
                return fatal("Cannot use $this as lexical variable", function.pos);
            } else if is_superglobal(&name.text) {
                return fatal("Cannot use auto-global as lexical variable", function.pos);
            } else if !self.body.static_names.insert(&name.text) {
                return fatal(message!("Cannot use variable $", name.text, " twice"), name.pos);
            }
            let next = self.out.code.variables.len() as u32;
            if self.out.variable(&name.text) != Cv(next) {
                return fatal(
                    message!("Cannot use lexical variable $", name.text, " as a parameter name"),
                    function.pos,
                );
            }
            self.out.code.captures.push(next);
        }
        Ok(())
    }

    /// An arrow function captures every variable that its body turned out to have.
    pub(super) fn capture_implicitly(&mut self) {
        let code = &mut self.out.code;
        code.captures = (code.parameters.len() as u32 + 1..code.variables.len() as u32)
            .filter(|&index| Some(index) != code.surplus)
            .collect();
    }
}
