//! What PDO asks of a database.

use std::any::Any;
use std::rc::Rc;

use crate::prelude::*;

#[derive(Clone)]
pub struct Error {
    /// The SQLSTATE.
    pub state: &'static str,
    /// The database's own, if the error is its.
    pub code: Option<i64>,
    pub message: Vec<u8>,
}

pub enum Fault {
    Refused(Error),
    Thrown(Throw),
}

impl Fault {
    /// An error that PDO finds by itself.
    pub fn own(state: &'static str, message: &str) -> Self {
        Self::Refused(Error { state, code: None, message: message.into() })
    }
}

impl From<Throw> for Fault {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

pub type Outcome<T> = Result<T, Fault>;

pub enum Parameter<'a> {
    Null,
    Int(i64),
    Text(&'a [u8]),
    Binary(&'a [u8]),
}

/// Takes the source without its prefix, and the options.
type Connect = fn(&Call, &[u8], &Array) -> Outcome<Rc<dyn Session>>;

pub struct Driver {
    /// The prefix of a data source's name.
    pub name: &'static str,
    /// What `PDO::connect` makes.
    pub class: &'static str,
    /// A class with the methods that any `PDO` has while it uses this driver.
    pub additions: &'static str,
    pub connect: Connect,
}

pub trait Session: Any {
    fn prepare(&self, sql: &[u8]) -> Outcome<Box<dyn Prepared>>;
    /// Gives the number of rows that it changed.
    fn execute(&self, sql: &[u8]) -> Outcome<i64>;
    fn quote(&self, text: &[u8]) -> Outcome<Vec<u8>>;
    fn begin(&self) -> Outcome<()>;
    fn is_in_transaction(&self) -> bool;
    fn last_insert_id(&self) -> Outcome<Str>;
    fn attribute(&self, attribute: i64) -> Option<Value>;
    /// Says whether it has such an attribute.
    fn set_attribute(&self, attribute: i64, value: &Value) -> Result<bool>;
    /// Shows the cycle collector its callbacks.
    fn trace(&self, visit: &mut dyn FnMut(&Value));
}

pub trait Prepared {
    /// Drops any rows that are left.
    fn close(&self) -> Outcome<()>;
    /// A name, or a position from 0.
    fn bind(&self, key: &Key, parameter: Parameter) -> Outcome<()>;
    /// Gives the number of rows that it changed, if it knows.
    fn execute(&self) -> Outcome<Option<i64>>;
    /// Moves to the next row, and says whether there is one.
    fn advance(&self) -> Outcome<bool>;
    fn column_count(&self) -> usize;
    fn column_name(&self, index: usize) -> Str;
    fn column(&self, vm: &Vm, index: usize) -> Result<Value>;
    /// What `getColumnMeta` starts with.
    fn describe(&self, index: usize) -> Array;
    fn attribute(&self, attribute: i64) -> Option<Value>;
    fn set_attribute(&self, attribute: i64, value: &Value) -> Result<bool>;
}
