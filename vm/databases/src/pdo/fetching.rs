//! The fetch modes: from a row to a value.

use minivm_runtime::object::Target;
use minivm_stdlib::support::stream::Stream;
use minivm_stdlib::support::stream::handle::Open;
use minivm_stdlib::support::stream::memory::{Access, Memory};

use super::driver::{Fault, Outcome};
use super::statement::Statement;
use super::{Link, PDO, row};
use crate::prelude::*;

/// The bits of a mode that are not flags.
const KIND: i64 = 0x1f;
const GROUPING: i64 = Link::FETCH_GROUP | Link::FETCH_UNIQUE;
const CLASS_FLAGS: i64 = Link::FETCH_CLASSTYPE | Link::FETCH_PROPS_LATE | Link::FETCH_SERIALIZE;

#[derive(Clone, Default)]
pub struct Shape {
    pub mode: i64,
    /// The column, the class's name, the object or the function. Null for the usual one.
    pub subject: Value,
    pub arguments: Array,
}

pub fn check_mode(call: &Call, number: usize, mode: i64) -> Result<()> {
    let is_known = mode & !(KIND | GROUPING | CLASS_FLAGS) == 0 && mode & KIND <= Link::FETCH_KEY_PAIR;
    call.require(is_known, number, "must be a bitmask of PDO::FETCH_* constants")?;
    let misplaced = "cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or PDO::FETCH_SERIALIZE fetch flags with a fetch mode other than PDO::FETCH_CLASS";
    call.require(mode & CLASS_FLAGS == 0 || mode & KIND == Link::FETCH_CLASS, number, misplaced)?;
    if mode & Link::FETCH_SERIALIZE == 0 { Ok(()) } else { Err(Throw::unsupported("PDO::FETCH_SERIALIZE")) }
}

/// Whatever the constructor's visibility.
pub fn construct(vm: &Vm, object: &Object, arguments: &Array) -> Result<()> {
    let call = |function| {
        vm.callable_of(Target { function, context: object.clone().into() }).call_with_array(arguments).map(drop)
    };
    object.class().magic.construct.map_or(Ok(()), call)
}

impl Shape {
    pub fn of(mode: i64) -> Self {
        Self { mode, subject: Value::NULL, arguments: Array::new() }
    }

    /// What it was given holds only for a mode of the same kind.
    pub fn changed_to(self, mode: i64) -> Self {
        if mode & KIND == self.mode & KIND { Self { mode, ..self } } else { Self::of(mode) }
    }

    /// `number` is that of the mode's argument, which the others follow.
    pub fn read(call: &Call, number: usize, mode: i64, given: &[Value]) -> Result<Self> {
        check_mode(call, number, mode)?;
        let most = match mode & KIND {
            Link::FETCH_CLASS => 2,
            Link::FETCH_COLUMN | Link::FETCH_INTO | Link::FETCH_FUNC => 1,
            _ => 0,
        };
        if given.len() > most {
            return Err(miscounted(call, number + most, number + given.len()));
        }
        let (subject, number) = (given.first().cloned().unwrap_or(Value::NULL), number + 1);
        let arguments = given.get(1).filter(|own| !own.is_null()).cloned().map_or(Ok(Array::new()), Value::into_array);
        let arguments = arguments.map_err(|other| call.wrong_type(number + 1, "?array", &other))?;
        match (mode & KIND, subject.view()) {
            (_, View::Null) | (Link::FETCH_INTO, View::Object(_)) => {}
            (Link::FETCH_COLUMN, View::Int(index)) => call.require(index >= 0, number, NOT_NEGATIVE)?,
            (Link::FETCH_CLASS, View::String(name)) => {
                let class =
                    call.vm.load_class(name)?.ok_or_else(|| call.type_error(number, "must be a valid class"))?;
                call.require(
                    arguments.is_empty() || class.magic.construct.is_some(),
                    number + 1,
                    "must be empty when class provided in argument #2 ($class) does not have a constructor",
                )?;
            }
            (Link::FETCH_FUNC, _) => call.vm.callable(&subject).map(drop)?,
            (Link::FETCH_COLUMN, _) => return Err(call.wrong_type(number, "int", &subject)),
            (Link::FETCH_CLASS, _) => return Err(call.wrong_type(number, "string", &subject)),
            _ => return Err(call.wrong_type(number, "object", &subject)),
        }
        Ok(Self { mode, subject, arguments })
    }
}

fn miscounted(call: &Call, expected: usize, given: usize) -> Throw {
    let plural = if expected == 1 { "" } else { "s" };
    let message = format!(
        "{}() expects exactly {expected} argument{plural} for the fetch mode provided, {given} given",
        call.builtin.name
    );
    Throw::of_class("ArgumentCountError", message)
}

impl Statement {
    pub(super) fn set_mode(&self, call: &Call, number: usize, mode: i64, given: &[Value]) -> Result<()> {
        let mode = if mode == Link::FETCH_DEFAULT {
            self.with_link(|link| link.attributes.fetch_mode.get()).unwrap_or(mode)
        } else {
            mode
        };
        call.require(
            mode & KIND != Link::FETCH_FUNC,
            number,
            "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()",
        )?;
        if given.is_empty()
            && matches!(mode & !Link::FETCH_PROPS_LATE, Link::FETCH_COLUMN | Link::FETCH_INTO | Link::FETCH_CLASS)
        {
            return Err(miscounted(call, number + 1, number));
        }
        self.shape.replace(Shape::read(call, number, mode, given)?);
        Ok(())
    }

    pub(super) fn shape_for_all(&self, call: &Call, mode: i64, given: &[Value]) -> Result<Shape> {
        let (asked, usual) = (Shape::read(call, 1, mode, given)?, self.shape.borrow().clone());
        call.require(
            mode & KIND != Link::FETCH_LAZY,
            1,
            "PDO::FETCH_LAZY cannot be used with PDOStatement::fetchAll()",
        )?;
        call.require(
            mode & KIND != Link::FETCH_INTO,
            1,
            "PDO::FETCH_INTO cannot be used with PDOStatement::fetchAll()",
        )?;
        Ok(if mode & KIND == Link::FETCH_DEFAULT { Shape { mode: usual.mode | mode, ..usual } } else { asked })
    }

    /// As the connection's attributes would have it.
    #[inline]
    pub(super) fn value(&self, vm: &Vm, index: usize) -> Result<Value> {
        let value = self.prepared()?.column(vm, index)?;
        let (stringifies, nulls) =
            self.with_link(|link| (link.attributes.stringifies.get(), link.attributes.nulls.get())).unwrap_or_default();
        Ok(match value.view() {
            View::Int(_) | View::Float(_) if stringifies => ops::to_string(vm, &value)?.into(),
            View::String(text) if text.is_empty() && nulls == Link::NULL_EMPTY_STRING => Value::NULL,
            View::Null if nulls == Link::NULL_TO_STRING => "".into(),
            _ => value,
        })
    }

    pub(super) fn name(&self, index: usize) -> Str {
        self.names.borrow().as_ref().and_then(|names| names.get(index).cloned()).unwrap_or_default()
    }

    pub(super) fn find(&self, name: &[u8]) -> Option<usize> {
        self.names.borrow().as_ref()?.iter().position(|own| own[..] == *name)
    }

    fn advance(&self, vm: &Vm) -> Outcome<bool> {
        if self.names.borrow().is_none() || !self.prepared()?.advance()? {
            return Ok(false);
        }
        for (key, binding) in self.bound_columns.array().iter_raw() {
            let index = match &key {
                Key::Int(index) => Some(self.column_index(*index)?),
                Key::Str(name) => self.find(name),
            };
            let parts: Vec<_> =
                binding.as_array().into_iter().flat_map(Array::iter_raw).map(|(_, part)| part).collect();
            let Some(value) = index.map(|index| self.value(vm, index)).transpose()? else { continue };
            let value = match (parts[1].as_int(), value.view()) {
                (Some(Link::PARAM_NULL), _) | (_, View::Null) => Value::NULL,
                (Some(Link::PARAM_INT), _) => ops::to_int(vm, &value)?.into(),
                (Some(Link::PARAM_BOOL), _) => ops::is_truthy(&value).into(),
                (Some(Link::PARAM_STR), _) => ops::to_string(vm, &value)?.into(),
                (Some(Link::PARAM_LOB), View::String(bytes)) => {
                    Open::new(Stream::new(Memory::new(bytes.clone(), Access::ReadOnly), None, b"rb")).resource.into()
                }
                _ => value,
            };
            assign(vm, parts[0].as_reference(), value)?;
        }
        Ok(true)
    }

    fn fill(&self, vm: &Vm, object: &Object, first: usize) -> Result<()> {
        (first..self.count()).try_for_each(|index| {
            vm.write_property(object, &self.name(index), self.value(vm, index)?, Some(object.class())).map(drop)
        })
    }

    fn instance(&self, vm: &Vm, shape: &Shape, mut first: usize) -> Result<Object> {
        let mut name = shape.subject.clone();
        if shape.mode & Link::FETCH_CLASSTYPE != 0 {
            (name, first) = (self.value(vm, first)?, first + 1);
        }
        let class = name.as_str().map(|name| vm.load_class(name)).transpose()?.flatten();
        let object = vm.instantiate(class.unwrap_or_else(|| vm.builtin_class("stdClass")))?;
        match shape.mode & Link::FETCH_PROPS_LATE {
            0 => self.fill(vm, &object, first).and_then(|()| construct(vm, &object, &shape.arguments))?,
            _ => construct(vm, &object, &shape.arguments).and_then(|()| self.fill(vm, &object, first))?,
        }
        Ok(object)
    }

    fn as_array(&self, vm: &Vm, kind: i64, first: usize) -> Result<Array> {
        let count = self.count();
        let mut row = Array::with_capacity(count * if kind == Link::FETCH_BOTH { 2 } else { 1 });
        for index in first..count {
            let (name, value) = (|| Key::from(self.name(index)), self.value(vm, index)?);
            match kind {
                Link::FETCH_NUM => row.push(value),
                Link::FETCH_BOTH => {
                    row.insert(&name(), value.clone());
                    Some(Key::from(index as i64))
                        .filter(|number| !row.contains(number))
                        .into_iter()
                        .for_each(|number| row.insert(&number, value.clone()));
                }
                Link::FETCH_NAMED if row.contains(&name()) => append_to(row.cell(&name()), value),
                _ => row.insert(&name(), value),
            }
        }
        Ok(row)
    }

    /// The current row, from the column `first` on.
    fn shaped(&self, vm: &Vm, this: &Object, shape: &Shape, first: usize) -> Outcome<Value> {
        Ok(match shape.mode & KIND {
            Link::FETCH_LAZY => row::lazy(vm, this)?.into(),
            Link::FETCH_BOUND => Value::TRUE,
            Link::FETCH_COLUMN => self.value(vm, self.column_index(shape.subject.as_int().unwrap_or(first as i64))?)?,
            Link::FETCH_OBJ | Link::FETCH_CLASS => self.instance(vm, shape, first)?.into(),
            Link::FETCH_INTO => {
                let object =
                    shape.subject.as_object().ok_or_else(|| Fault::own("HY000", "No fetch-into object specified."))?;
                self.fill(vm, object, first).map(|()| shape.subject.clone())?
            }
            Link::FETCH_FUNC => vm.callable(&shape.subject).map_err(Throw::from)?.call_with_array(&self.as_array(
                vm,
                Link::FETCH_NUM,
                first,
            )?)?,
            Link::FETCH_KEY_PAIR => Array::from_iter([self.pair(vm)?]).into(),
            kind => self.as_array(vm, kind, first)?.into(),
        })
    }

    fn leading_key(&self, vm: &Vm) -> Result<Key> {
        let value = self.value(vm, 0)?;
        value.as_int().map_or_else(|| ops::to_string(vm, &value).map(Key::from), |number| Ok(number.into()))
    }

    fn pair(&self, vm: &Vm) -> Outcome<(Key, Value)> {
        if self.count() != 2 {
            return Err(Fault::own(
                "HY000",
                "PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns.",
            ));
        }
        Ok((self.leading_key(vm)?, self.value(vm, 1)?))
    }

    pub(super) fn next_row(&self, vm: &Vm, this: &Object, shape: &Shape) -> Outcome<Option<Value>> {
        self.advance(vm)?.then(|| self.shaped(vm, this, shape, 0)).transpose()
    }

    pub(super) fn gather(&self, vm: &Vm, this: &Object, shape: &Shape, rows: &mut Array) -> Outcome<()> {
        while self.advance(vm)? {
            if shape.mode & KIND == Link::FETCH_KEY_PAIR {
                self.pair(vm).map(|(key, value)| rows.insert(&key, value))?;
            } else if shape.mode & GROUPING == 0 {
                rows.push(self.shaped(vm, this, shape, 0)?);
            } else {
                let (key, row) = (self.leading_key(vm)?, self.shaped(vm, this, shape, 1)?);
                if shape.mode & Link::FETCH_UNIQUE != 0 {
                    rows.insert(&key, row);
                } else if rows.contains(&key) {
                    append_to(rows.cell(&key), row);
                } else {
                    rows.insert(&key, Array::from_iter([row]).into());
                }
            }
            vm.poll()?;
        }
        Ok(())
    }
}

/// What is there becomes a list, unless it is one.
fn append_to(cell: &mut Value, value: Value) {
    let mut list = std::mem::take(cell).into_array().unwrap_or_else(|first| Array::from_iter([first]));
    list.push(value);
    *cell = list.into();
}
