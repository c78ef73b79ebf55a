//! What the language does with objects: properties, methods, closures, generators and iteration.
#![allow(unused_variables)]
use crate::*;
type Scope = Option<&'static Class>;

impl Vm {
    /// The class of the PHP code that is running, which decides what it may see.
    pub fn scope(&self) -> Scope { todo!() }
    /// `$object->name` as code in `scope` reads it: with visibility, hooks and `__get`.
    pub fn read_property(&self, object: &Object, name: &Str, scope: Scope) -> Result<Value, Throw> { todo!() }
    /// The same under `??`: null if it is not set.
    pub fn read_property_quietly(&self, object: &Object, name: &Str, scope: Scope) -> Result<Value, Throw> { todo!() }
    /// `$object->name = $value`. Returns the value as it was stored.
    pub fn write_property(&self, object: &Object, name: &Str, value: Value, scope: Scope) -> Result<Value, Throw> { todo!() }
    /// The properties that code in `scope` sees, by their plain names, as `get_object_vars` has them. Runs `get` hooks.
    pub fn visible_properties(&self, object: &Object, scope: Scope) -> Result<Array, Throw> { todo!() }
    /// `clone`, then sets the properties `with`.
    pub fn clone_object(&self, object: &Object, with: Option<&Array>, scope: Scope) -> Result<Object, Throw> { todo!() }
    /// Calls a method whatever its visibility, as the engine does for magic methods and its own interfaces.
    pub fn call_method<const N: usize>(&self, object: &Object, name: &str, arguments: [Value; N]) -> Result<Value, Throw> { todo!() }
    /// Visits the keys and values of a `Traversable` until `visit` says false. Without `wants_keys`, keys are null.
    pub fn traverse(&self, object: &Object, wants_keys: bool, visit: &mut dyn FnMut(Value, Value) -> Result<bool, Throw>) -> Result<(), Throw> { todo!() }
    /// Assigns through a reference, checking the types of the properties that hold it.
    pub fn assign_reference(&self, reference: &Reference, value: Value) -> Result<Value, Throw> { todo!() }
    /// Whether `value` is of the declared type as it stands. `self` and `parent` are those of `scope`.
    pub fn fits(&self, value: &Value, declared: &minivm_lang::opline::TypeDeclaration, scope: Scope, called: Scope) -> bool { todo!() }
    /// Runs the code of a constant expression.
    pub(crate) fn run_initializer(&self, code: &std::rc::Rc<minivm_lang::opline::Code>, scope: Scope, file: &Str) -> Result<Value, Throw> { todo!() }
    pub(crate) fn literal(&self, literal: &minivm_lang::opline::Literal) -> Value { todo!() }
    /// Raises PHP's deprecation for `subject` (such as `Constant A::B`) if `attributes` has `#[\Deprecated]`.
    pub(crate) fn warn_if_deprecated(&self, attributes: &[minivm_lang::opline::Attribute], subject: &[u8], scope: Scope, file: &Str) -> Result<(), Throw> { todo!() }
}

impl Object {
    /// The stored properties as `(array)` has them: private and protected names are mangled, shared references stay.
    pub fn to_array(&self) -> Array { todo!() }
}

impl Frame {
    /// `$this`.
    pub fn this(self) -> Option<Object> { todo!() }
    /// `static`.
    pub fn called_class(self) -> Scope { todo!() }
}
