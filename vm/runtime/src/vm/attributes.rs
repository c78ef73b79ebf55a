//! Constant expressions, and the attributes that the engine itself acts on.

use std::rc::Rc;

use minivm_lang::opline::{Attribute, Code, CodeKind, Literal};

use crate::object::Scope;
use crate::{Function, Level, Str, Throw, Value, Vm, bytes, ops};

impl Vm {
    /// Runs the code of a constant expression.
    pub(crate) fn run_initializer(&self, code: &Rc<Code>, scope: Scope, file: &Str) -> Result<Value, Throw> {
        self.call_function(self.scoped_function(code, file, scope), scope.map_or(Value::UNDEF, Value::from), [], 0)
    }

    pub(crate) fn literal(&self, literal: &Literal) -> Value {
        self.definitions.literals.value(literal)
    }

    /// The attribute's argument at `position` or called `name`, as text after `prefix`; nothing if it is absent or empty.
    fn attribute_text(
        &self,
        attribute: &Attribute,
        (position, name): (usize, &str),
        prefix: &str,
        scope: Scope,
        file: &Str,
    ) -> Result<Vec<u8>, Throw> {
        let mut arguments = attribute.arguments.iter().enumerate();
        let found =
            arguments.find(|(at, (own, _))| own.as_ref().map_or(*at == position, |own| **own == *name.as_bytes()));
        let Some((_, (_, initializer))) = found else { return Ok(Vec::new()) };
        let text = ops::to_string(self, &self.evaluate(initializer, scope, file)?)?;
        Ok(if text.is_empty() { Vec::new() } else { bytes![prefix, text] })
    }

    /// Raises PHP's deprecation for `subject` (such as `Constant A::B`) if `attributes` has `#[\Deprecated]`.
    pub(crate) fn warn_if_deprecated(
        &self,
        attributes: &[Attribute],
        subject: &[u8],
        scope: Scope,
        file: &Str,
    ) -> Result<(), Throw> {
        let Some(attribute) = Attribute::find(attributes, "Deprecated") else { return Ok(()) };
        let since = self.attribute_text(attribute, (1, "since"), " since ", scope, file)?;
        let message = self.attribute_text(attribute, (0, "message"), ", ", scope, file)?;
        self.raise(Level::USER_DEPRECATED, &bytes![subject, " is deprecated", since, message])
    }

    /// Raises what `#[\Deprecated]` and `#[\NoDiscard]` have to say of a call.
    pub(crate) fn raise_call_notices(&self, function: &Function, discards_result: bool) -> Result<(), Throw> {
        let Some(user) = function.as_user() else { return Ok(()) };
        let (attributes, scope, name) = (&user.code.attributes, function.scope, function.qualified_name());
        let kind = if user.code.kind == CodeKind::Method { "Method " } else { "Function " };
        self.warn_if_deprecated(attributes, &bytes![kind, name, "()"], scope, &user.file)?;
        let Some(attribute) = Attribute::find(attributes, "NoDiscard").filter(|_| discards_result) else {
            return Ok(());
        };
        let message = self.attribute_text(attribute, (0, "message"), ", ", scope, &user.file)?;
        let should = "() should either be used or intentionally ignored by casting it as (void)";
        self.raise(Level::USER_WARNING, &bytes!["The return value of ", kind.to_lowercase(), name, should, message])
    }
}
