//! The Rust types that a builtin's parameters can have.

use std::ops::Deref;

use super::call::Refusal;
use crate::ops::{self, Number, TypeMask};
use crate::{Array, Callable, Object, Reference, Resource, Str, Tag, Value, Vm};

pub trait Argument<'a>: Sized {
    const TYPES: TypeMask;
    const BY_REFERENCE: bool = false;

    /// Succeeds on every defined value that fits [`Argument::TYPES`].
    fn take(value: &'a Value, vm: &'a Vm) -> Option<Self>;
}

macro_rules! arguments {
    ($($type:ty: $types:expr, |$value:ident, $vm:pat_param| $take:expr;)*) => {
        $(
            impl<'a> Argument<'a> for $type {
                const TYPES: TypeMask = $types;

                #[inline(always)]
                fn take($value: &'a Value, $vm: &'a Vm) -> Option<Self> {
                    $take
                }
            }
        )*
    };
}

arguments! {
    bool: TypeMask::BOOL, |value, _| value.as_bool();
    i64: TypeMask::INT, |value, _| value.as_int();
    f64: TypeMask::FLOAT, |value, _| value.as_float().or_else(|| value.as_int().map(|number| number as f64));
    Number: TypeMask(types::INT | types::FLOAT), |value, _| Number::of(value);
    &'a Str: TypeMask::STRING, |value, _| value.as_str();
    &'a [u8]: TypeMask::STRING, |value, _| value.as_str().map(Str::as_bytes);
    &'a Array: TypeMask::ARRAY, |value, _| value.as_array();
    &'a Object: TypeMask::OBJECT, |value, _| value.as_object();
    &'a Resource: TypeMask::RESOURCE, |value, _| value.as_resource();
    &'a Value: TypeMask::MIXED, |value, _| (!value.is_undef()).then_some(value);
    Value: TypeMask::MIXED, |value, _| (!value.is_undef()).then(|| value.clone());
    Callable<'a>: TypeMask::CALLABLE, |value, vm| vm.callable(value).map_err(|refusal| Refusal::keep(vm, value, refusal)).ok();
}

/// A nullable type.
impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    const TYPES: TypeMask = TypeMask(T::TYPES.0 | types::NULL);
    const BY_REFERENCE: bool = T::BY_REFERENCE;

    #[inline(always)]
    fn take(value: &'a Value, vm: &'a Vm) -> Option<Self> {
        if value.tag() == Tag::Null { Some(None) } else { T::take(value, vm).map(Some) }
    }
}

/// A variable of any type, passed by reference.
impl<'a> Argument<'a> for &'a Reference {
    const TYPES: TypeMask = TypeMask::MIXED;
    const BY_REFERENCE: bool = true;

    #[inline(always)]
    fn take(value: &'a Value, _: &'a Vm) -> Option<Self> {
        value.as_reference()
    }
}

/// The members of a [`OneOf`].
pub mod types {
    use super::TypeMask;

    pub const NULL: u32 = TypeMask::NULL.0;
    pub const BOOL: u32 = TypeMask::BOOL.0;
    pub const INT: u32 = TypeMask::INT.0;
    pub const FLOAT: u32 = TypeMask::FLOAT.0;
    pub const STRING: u32 = TypeMask::STRING.0;
    pub const ARRAY: u32 = TypeMask::ARRAY.0;
    pub const OBJECT: u32 = TypeMask::OBJECT.0;
    pub const CALLABLE: u32 = TypeMask::CALLABLE.0;
}

/// A value of a union type, such as `OneOf<{ ARRAY | STRING }>`.
#[derive(Clone, Copy)]
pub struct OneOf<'a, const TYPES: u32>(pub &'a Value);

impl<'a, const TYPES: u32> Argument<'a> for OneOf<'a, TYPES> {
    const TYPES: TypeMask = TypeMask(TYPES);

    #[inline(always)]
    fn take(value: &'a Value, vm: &'a Vm) -> Option<Self> {
        (!value.is_undef() && ops::fits_type(vm, value, TypeMask(TYPES))).then_some(Self(value))
    }
}

impl<const TYPES: u32> Deref for OneOf<'_, TYPES> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.0
    }
}

/// A variable that held an array when it was passed by reference. If PHP code has changed it since, it reads as an
/// empty one.
#[derive(Clone, Copy)]
pub struct ArrayVariable<'a>(pub &'a Reference);

impl ArrayVariable<'_> {
    #[inline]
    pub fn get(self) -> Array {
        self.0.get().into_array().unwrap_or_default()
    }

    pub fn set(self, array: Array) {
        self.0.set(array.into());
    }

    /// Changes the array without copying it. Meanwhile the variable is null, so `change` must not run PHP code.
    #[inline]
    pub fn update<T>(self, change: impl FnOnce(&mut Array) -> T) -> T {
        let mut array = self.0.replace(Value::NULL).into_array().unwrap_or_default();
        let result = change(&mut array);
        self.set(array);
        result
    }
}

impl<'a> Argument<'a> for ArrayVariable<'a> {
    const TYPES: TypeMask = TypeMask::ARRAY;
    const BY_REFERENCE: bool = true;

    #[inline(always)]
    fn take(value: &'a Value, _: &'a Vm) -> Option<Self> {
        value.as_reference().filter(|reference| reference.tag() == Tag::Array).map(Self)
    }
}
