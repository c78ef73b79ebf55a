//! The Rust types that a builtin can return.

use std::cmp::Ordering;

use super::types::{ARRAY, BOOL, FLOAT, INT, NULL, OBJECT, STRING};
use crate::ops::{Number, TypeMask};
use crate::{Array, Key, Object, Resource, Str, Throw, Value};

pub trait Return {
    const TYPES: TypeMask;

    fn into_result(self) -> Result<Value, Throw>;
}

/// A result that is `false` on failure. A plain `Option` gives null.
pub struct OrFalse<T>(pub Option<T>);

macro_rules! returns {
    ($($($type:ty: $types:expr),+ => |$this:pat_param| $value:expr;)*) => {
        $($(
            impl Return for $type {
                const TYPES: TypeMask = TypeMask($types);

                #[inline(always)]
                fn into_result(self) -> Result<Value, Throw> {
                    let $this = self;
                    Ok($value)
                }
            }
        )+)*
    };
}

returns! {
    bool: BOOL, i64: INT, usize: INT, f64: FLOAT, Number: INT | FLOAT, Key: INT | STRING => |this| this.into();
    Str: STRING, &[u8]: STRING => |this| this.into();
    &'static str: STRING => |this| Str::word(this).into();
    Array: ARRAY, Object: OBJECT, Resource: TypeMask::RESOURCE.0 => |this| this.into();
    Vec<u8>: STRING, String: STRING => |this| Str::new(this.as_ref()).into();
    Value: TypeMask::MIXED.0 => |this| this;
    Ordering: INT => |this| (this as i64).into();
    (): TypeMask::VOID.0 => |()| Value::NULL;
}

/// In a union, no result is null.
const fn as_member(types: TypeMask) -> u32 {
    if types.contains(TypeMask::VOID) { NULL } else { types.0 }
}

impl<T: Return> Return for Option<T> {
    const TYPES: TypeMask = TypeMask(as_member(T::TYPES) | NULL);

    #[inline(always)]
    fn into_result(self) -> Result<Value, Throw> {
        self.map_or(Ok(Value::NULL), T::into_result)
    }
}

impl<T: Return> Return for OrFalse<T> {
    const TYPES: TypeMask = TypeMask(as_member(T::TYPES) | TypeMask::FALSE.0);

    #[inline(always)]
    fn into_result(self) -> Result<Value, Throw> {
        self.0.map_or(Ok(Value::FALSE), T::into_result)
    }
}

impl<T: Return> Return for Result<T, Throw> {
    const TYPES: TypeMask = T::TYPES;

    #[inline(always)]
    fn into_result(self) -> Result<Value, Throw> {
        self?.into_result()
    }
}
