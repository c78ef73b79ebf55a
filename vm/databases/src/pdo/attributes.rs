//! The attributes that a connection has whatever its driver.

use std::cell::Cell;

use super::fetching::check_mode;
use super::{Link, PDO, errors};
use crate::prelude::*;

pub struct Attributes {
    pub error_mode: Cell<i64>,
    pub case: Cell<i64>,
    pub nulls: Cell<i64>,
    pub fetch_mode: Cell<i64>,
    pub stringifies: Cell<bool>,
    pub is_persistent: Cell<bool>,
    /// The name, and perhaps the constructor's arguments.
    pub statement_class: Held,
}

impl Default for Attributes {
    fn default() -> Self {
        let (case, nulls, stringifies, is_persistent, statement_class) = Default::default();
        Self {
            error_mode: errors::EXCEPTION.into(),
            fetch_mode: Link::FETCH_BOTH.into(),
            case,
            nulls,
            stringifies,
            is_persistent,
            statement_class,
        }
    }
}

pub fn integer_attribute(value: &Value) -> Result<i64> {
    let number = match value.view() {
        View::Int(number) => Some(number),
        View::Bool(truth) => Some(truth.into()),
        View::String(text) => str::from_utf8(text).ok().and_then(|text| text.trim().parse().ok()),
        _ => None,
    };
    number.ok_or_else(|| {
        Throw::type_error(format!(
            "Attribute value must be of type int for selected attribute, {} given",
            ops::value_name(value)
        ))
    })
}

/// The class and the constructor's arguments.
pub fn statement_class(call: &Call, given: &Value) -> Result<(&'static Class, Array)> {
    let refuse = |complaint: &str| call.type_error(2, format!("PDO::ATTR_STATEMENT_CLASS {complaint}"));
    let parts = given
        .as_array()
        .ok_or_else(|| refuse(&format!("value must be of type array, {} given", ops::value_name(given))))?;
    let shape = || {
        call.value_error(
            2,
            "PDO::ATTR_STATEMENT_CLASS value must be an array with the format array(classname, constructor_args)",
        )
    };
    let class = parts
        .get(&Key::from(0))
        .ok_or_else(shape)?
        .as_str()
        .map(|name| call.vm.load_class(name))
        .transpose()?
        .flatten();
    let class = class.ok_or_else(|| refuse("class must be a valid class"))?;
    if !class.is_a(call.vm.builtin_class("PDOStatement")) {
        return Err(refuse("class must be derived from PDOStatement"));
    } else if class.magic.construct.is_some_and(|constructor| constructor.is_visible_from(None)) {
        return Err(call.type_error(2, "User-supplied statement class cannot have a public constructor"));
    }
    let arguments = parts.get(&Key::from(1)).map_or(Ok(Array::new()), Value::into_array);
    Ok((
        class,
        arguments.map_err(|other| {
            refuse(&format!("constructor_args must be of type ?array, {} given", ops::value_name(&other)))
        })?,
    ))
}

impl Link {
    pub(super) fn look_up(&self, attribute: i64) -> Option<Value> {
        let own = &self.attributes;
        Some(match attribute {
            Self::ATTR_ERRMODE => own.error_mode.get().into(),
            Self::ATTR_CASE => own.case.get().into(),
            Self::ATTR_ORACLE_NULLS => own.nulls.get().into(),
            Self::ATTR_DEFAULT_FETCH_MODE => own.fetch_mode.get().into(),
            Self::ATTR_STRINGIFY_FETCHES => own.stringifies.get().into(),
            Self::ATTR_PERSISTENT => own.is_persistent.get().into(),
            Self::ATTR_DRIVER_NAME => self.connection.get()?.0.name.into(),
            Self::ATTR_STATEMENT_CLASS if own.statement_class.get().is_null() => {
                Array::from_iter([Value::from("PDOStatement")]).into()
            }
            Self::ATTR_STATEMENT_CLASS => own.statement_class.get(),
            _ => return None,
        })
    }

    pub(super) fn change(&self, call: &Call, attribute: i64, value: &Value) -> Result<bool> {
        let (own, session) = (&self.attributes, self.session()?);
        let one_of_three = |complaint: &str| {
            integer_attribute(value).and_then(|number| {
                if (0..3).contains(&number) { Ok(number) } else { Err(call.value_error(2, complaint)) }
            })
        };
        match attribute {
            Self::ATTR_ERRMODE => {
                own.error_mode.set(one_of_three("Error mode must be one of the PDO::ERRMODE_* constants")?)
            }
            Self::ATTR_CASE => {
                own.case.set(one_of_three("Case folding mode must be one of the PDO::CASE_* constants")?)
            }
            Self::ATTR_ORACLE_NULLS => own.nulls.set(integer_attribute(value)?),
            Self::ATTR_STRINGIFY_FETCHES => own.stringifies.set(integer_attribute(value)? != 0),
            Self::ATTR_DEFAULT_FETCH_MODE => {
                let mode = integer_attribute(value)?;
                call.require(mode != Self::FETCH_DEFAULT, 2, "Fetch mode must be a bitmask of PDO::FETCH_* constants")?;
                check_mode(call, 2, mode).map(|()| own.fetch_mode.set(mode))?;
            }
            Self::ATTR_STATEMENT_CLASS => {
                statement_class(call, value).map(|_| own.statement_class.set(value.clone()))?
            }
            _ => return session.set_attribute(attribute, value),
        }
        Ok(true)
    }
}
