//! Constant expressions, and the attributes that the engine itself acts on.

use std::rc::Rc;

use minivm_lang::opline::{Attribute, Code, CodeKind, Literal};

use crate::object::{Scope, Target};
use crate::{Array, Function, Level, Str, Throw, Value, Vm, bytes};

impl Vm {
    /// Runs the code of a constant expression.
    pub(crate) fn run_initializer(&self, code: &Rc<Code>, scope: Scope, file: &Str) -> Result<Value, Throw> {
        self.call_function(&self.scoped_function(code, file, scope), scope.map_or(Value::UNDEF, Value::from), [], 0)
    }

    pub(crate) fn literal(&self, literal: &Literal) -> Value {
        self.definitions.literals.value(literal)
    }

    /// Constructs an attribute of the builtin class `name`, which checks its arguments. Returns each of its properties
    /// as text after a prefix; nothing for one that is absent or empty.
    fn attribute_texts<const N: usize>(
        &self,
        (attribute, name): (&Attribute, &'static str),
        prefixes: [&str; N],
        scope: Scope,
        file: &Str,
    ) -> Result<[Vec<u8>; N], Throw> {
        if attribute.arguments.is_empty() {
            return Ok(prefixes.map(|_| Vec::new()));
        }
        let mut arguments = Array::new();
        for (name, initializer) in &attribute.arguments {
            let value = self.evaluate(initializer, scope, file)?;
            match name {
                Some(name) => arguments.insert(&Str::new(name), value),
                None => arguments.push(value),
            }
        }
        let class = self.builtin_class(name);
        let (object, function) = (self.instantiate(class)?, self.find_constructor(class, None)?);
        self.callable_of(Target { function, context: object.clone().into() }).call_with_array(&arguments)?;
        Ok(std::array::from_fn(|slot| {
            let text = object.get(slot as u32).into_str().unwrap_or_default();
            if text.is_empty() { Vec::new() } else { bytes![prefixes[slot], text] }
        }))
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
        let [message, since] = self.attribute_texts((attribute, "Deprecated"), [", ", " since "], scope, file)?;
        let level = if file.is_empty() { Level::DEPRECATED } else { Level::USER_DEPRECATED };
        self.raise(level, &bytes![subject, " is deprecated", since, message])
    }

    /// Raises what `#[\Deprecated]` and `#[\NoDiscard]` have to say of a call. One through `__call` has an `alias`.
    pub(crate) fn raise_call_notices(
        &self,
        function: &Function,
        alias: Option<Str>,
        discards_result: bool,
    ) -> Result<(), Throw> {
        let Some(code) = function.code() else { return Ok(()) };
        let file = function.as_user().map(|user| user.file.clone()).unwrap_or_default();
        let (attributes, scope) = (&code.attributes, function.scope);
        let name = scope
            .zip(alias)
            .map_or_else(|| function.qualified_name(), |(class, alias)| bytes![class.display_name(), "::", alias]);
        let kind = if code.kind == CodeKind::Method { "Method " } else { "Function " };
        self.warn_if_deprecated(attributes, &bytes![kind, name, "()"], scope, &file)?;
        let Some(attribute) = Attribute::find(attributes, "NoDiscard").filter(|_| discards_result) else {
            return Ok(());
        };
        let [message] = self.attribute_texts((attribute, "NoDiscard"), [", "], scope, &file)?;
        let should = "() should either be used or intentionally ignored by casting it as (void)";
        self.raise(Level::USER_WARNING, &bytes!["The return value of ", kind.to_lowercase(), name, should, message])
    }
}
