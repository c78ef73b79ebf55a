//! What the language does with objects: properties, methods, closures, generators and iteration.

mod closure;
mod enumeration;
mod generator;
mod incomplete;
mod lazy;
mod lifecycle;
mod magic;
mod methods;
mod nested;
mod plain;
mod properties;
mod statics;
mod traversal;
mod types;

pub use closure::Closure;
pub use enumeration::PropertyWalk;
pub(crate) use generator::Pauses;
pub use generator::{Generator, Pause};
pub use lazy::Lazy;
pub use magic::MagicCalls;
pub use methods::Target;
pub(crate) use methods::{Helpers, unpack_forwarded_call};
pub(crate) use nested::NestedFunctions;
pub(crate) use properties::{Access, GET, ISSET, SET};
pub use properties::{Lookup, look_up_property};
pub(crate) use traversal::Traversal;
pub(crate) use types::type_text;

use crate::{Class, Frame, Object, Slot, Vm};

/// The class whose private members some code may use.
pub type Scope = Option<&'static Class>;

impl Frame {
    /// The object or class that the frame runs on. A closure that has not been entered yet gives its own.
    fn context(self) -> Option<crate::Value> {
        let function = Some(self.function()).filter(|function| function.has_context)?;
        // SAFETY: the function has a context, and nothing runs meanwhile.
        let context = unsafe { self.peek(Slot::CONTEXT) };
        let is_body = function.code().is_some_and(|code| code.kind == minivm_lang::opline::CodeKind::Closure);
        let waiting =
            context.as_object().and_then(Closure::of).filter(|own| is_body && std::ptr::eq(own.function(), function));
        Some(waiting.map_or_else(|| (*context).clone(), |closure| closure.context()))
    }

    /// `$this`.
    pub fn this(self) -> Option<Object> {
        self.context()?.into_object().ok()
    }

    /// `static`.
    pub fn called_class(self) -> Scope {
        let context = self.context()?;
        context.as_class().or_else(|| Some(context.as_object()?.class()))
    }
}

impl Vm {
    /// The innermost frame that runs PHP code.
    pub fn user_frame(&self) -> Option<Frame> {
        std::iter::successors(self.position().0, |frame| frame.caller())
            .find(|frame| frame.function().as_user().is_some())
    }

    /// The class of the PHP code that is running, which decides what it may see.
    pub fn scope(&self) -> Scope {
        self.user_frame()?.function().scope
    }

    /// Whether the running code declared `strict_types`.
    fn is_strict(&self) -> bool {
        self.position().0.is_some_and(Frame::is_strict)
    }
}

/// `scope A`, or `global scope`.
fn describe_scope(scope: Scope) -> Vec<u8> {
    scope.map_or_else(|| crate::bytes!["global scope"], |class| crate::bytes!["scope ", class.display_name()])
}
