//! `yield` and `yield from`.

use super::object::is_short_circuited;
use super::place::{NULLSAFE_REFERENCE, is_variable};
use super::{Compiler, Result, Value, fatal, message};
use crate::ast::{Expr, ExprKind, Pos};
use crate::opline::Operand::Unused;
use crate::opline::{Opcode, TypeMask};

impl<'a> Compiler<'a> {
    pub(super) fn create_generator(&mut self, pos: Pos) -> Result<()> {
        let fits = |class: &[u8]| {
            ["Traversable", "Iterator", "Generator"].iter().any(|name| class.eq_ignore_ascii_case(name.as_bytes()))
        };
        if let Some(declared) = &self.out.code.return_type
            && !declared.mask.contains(TypeMask::OBJECT)
            && !declared.classes.iter().flatten().any(|class| fits(class))
        {
            let rule = "Generator return type must be a supertype of Generator, ";
            return fatal(message!(rule, *declared.text, " given"), Pos { line: self.out.line, ..pos });
        }
        self.out.emit_effect(Opcode::GeneratorCreate, Unused).line = pos.line;
        Ok(())
    }

    /// Unless `used`, the result is an unused operand.
    #[inline(never)]
    pub(super) fn yield_expression(&mut self, expr: &'a Expr, used: bool) -> Result<Value> {
        if !self.out.code.is_generator {
            return fatal("The \"yield\" expression can only be used inside a function", expr.pos);
        }
        let (base, by_reference) = (self.out.top, self.out.code.returns_reference);
        let (opcode, value, key) = match &expr.kind {
            ExprKind::YieldFrom(_) if by_reference => {
                return fatal("Cannot use \"yield from\" inside a by-reference generator", expr.pos);
            }
            ExprKind::YieldFrom(source) => (Opcode::YieldFrom, self.operand(source)?, Unused),
            ExprKind::Yield { key, value } => {
                let key = key.as_deref().map_or(Ok(Unused), |key| self.operand(key))?;
                let value = match value.as_deref() {
                    None => Unused,
                    Some(value) if by_reference && is_variable(value) && is_short_circuited(value) => {
                        return fatal(NULLSAFE_REFERENCE, value.pos);
                    }
                    Some(value) if by_reference => self.reference_or_value(value)?,
                    Some(value) => self.operand(value)?,
                };
                (Opcode::Yield, value, key)
            }
            _ => unreachable!("not a yield"),
        };
        self.out.top = base;
        let result = if used { self.out.new_temporary() } else { Unused };
        Ok(self.out.emit(opcode, value, key, result).result.into())
    }
}
