//! The Rust types that a builtin can return.

use std::cmp::Ordering;

use crate::ops::Number;
use crate::{Array, Key, Object, Resource, Str, Throw, Value};

pub trait Return {
    fn into_result(self) -> Result<Value, Throw>;
}

/// A result that is `false` on failure. A plain `Option` gives null.
pub struct OrFalse<T>(pub Option<T>);

macro_rules! returns {
    ($($($type:ty),+ => |$this:pat_param| $value:expr;)*) => {
        $($(
            impl Return for $type {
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
    bool, i64, usize, f64, Number, Key, Str, Array, Object, Resource, &str, &[u8] => |this| this.into();
    Vec<u8>, String => |this| Str::new(this.as_ref()).into();
    Value => |this| this;
    Ordering => |this| (this as i64).into();
    () => |()| Value::NULL;
}

impl<T: Return> Return for Option<T> {
    #[inline(always)]
    fn into_result(self) -> Result<Value, Throw> {
        self.map_or(Ok(Value::NULL), T::into_result)
    }
}

impl<T: Return> Return for OrFalse<T> {
    #[inline(always)]
    fn into_result(self) -> Result<Value, Throw> {
        self.0.map_or(Ok(Value::FALSE), T::into_result)
    }
}

impl<T: Return> Return for Result<T, Throw> {
    #[inline(always)]
    fn into_result(self) -> Result<Value, Throw> {
        self?.into_result()
    }
}
