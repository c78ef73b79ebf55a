//! The open file of an `SplFileObject`, and its current line.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustix::fs::FileType;

use super::{Info, RUNTIME};
use crate::prelude::*;
use crate::standard::files::status;
use crate::standard::stream::csv::{Dialect, without_line_end};
use crate::standard::stream::handle::Open;
use crate::standard::stream::{Caller, context, wrappers};

pub const DROP_NEW_LINE: i64 = 1;
pub const READ_AHEAD: i64 = 2;
pub const SKIP_EMPTY: i64 = 4;
pub const READ_CSV: i64 = 8;

pub struct Reader {
    pub open: Open,
    pub name: Str,
    pub mode: Str,
    pub dialect: Cell<Dialect>,
    pub has_chosen_escape: Cell<bool>,
    /// Whether the object's class has a `getCurrentLine` of its own.
    reads_itself: bool,
    pub flags: Cell<i64>,
    /// Zero for no limit.
    pub longest_line: Cell<usize>,
    pub line: RefCell<Option<Str>>,
    /// The fields of the current line, or null.
    pub parsed: Held,
    pub number: Cell<i64>,
}

impl Reader {
    pub fn of(this: &Object) -> Result<Rc<Self>> {
        let reader = Info::of(this).reader.borrow().clone();
        reader.ok_or_else(|| Throw::error("The parent constructor was not called: the object is in an invalid state"))
    }

    pub fn has(&self, flags: i64) -> bool {
        self.flags.get() & flags == flags
    }

    pub fn forget_line(&self) {
        self.line.take();
        self.parsed.clear();
    }

    pub fn has_line(&self) -> bool {
        self.line.borrow().is_some() || !self.parsed.get().is_null()
    }

    pub fn count_lines(&self, count: bool) {
        self.number.update(|number| number + i64::from(count));
    }

    /// Makes the next line the current one, unless the file has ended.
    pub fn read(&self, call: &Call, counts: bool, is_csv: bool) -> Result<Option<Str>> {
        self.forget_line();
        if self.open.is_at_end(call.into())? {
            return Ok(None);
        }
        let limit = self.longest_line.get().wrapping_sub(1).saturating_add(1);
        let mut line = self.open.read_line(call.into(), limit)?.unwrap_or_default();
        if !is_csv && self.has(DROP_NEW_LINE) && line.ends_with(b"\n") {
            line = Str::new(without_line_end(&line));
        }
        self.line.replace(Some(line.clone()));
        self.count_lines(counts);
        Ok(Some(line))
    }

    pub fn read_on(&self, call: &Call, is_csv: bool) -> Result<Option<Str>> {
        let counts = self.line.borrow().is_some();
        self.read(call, counts, is_csv)
    }

    pub fn required(&self, line: Option<Str>) -> Result<Str> {
        line.ok_or_else(|| Throw::of_class(RUNTIME, bytes!["Cannot read from file ", self.name]))
    }

    pub fn read_record(&self, call: &Call, dialect: Dialect) -> Result<Option<Array>> {
        while let Some(line) = self.read_on(call, true)? {
            let is_empty = line.is_empty() || (self.has(READ_CSV | DROP_NEW_LINE) && matches!(&*line, b"\n" | b"\r\n"));
            if !is_empty || !self.has(SKIP_EMPTY) {
                let fields = dialect.parse(call.vm, line, &mut || self.open.read_line(call.into(), usize::MAX))?;
                self.parsed.set(fields.clone());
                return Ok(Some(fields));
            }
        }
        Ok(None)
    }

    fn read_through_subclass(&self, call: &Call) -> Result<bool> {
        self.forget_line();
        if self.open.is_at_end(call.into())? {
            return Ok(false);
        }
        let item = call.vm.call_method(call.this(), "getcurrentline", [])?.into_dereferenced();
        self.count_lines(self.has_line());
        self.forget_line();
        let line = item.into_str().map_err(|other| {
            let complaint = "::getCurrentLine(): Return value must be of type string, ";
            Throw::type_error(bytes![call.this().class().name, complaint, ops::value_name(&other), " returned"])
        })?;
        self.line.replace(Some(line));
        Ok(true)
    }

    /// Reads what the iterator gives next, and says whether there was anything.
    pub fn read_item(&self, call: &Call) -> Result<bool> {
        loop {
            let has_read = match (self.has(READ_CSV), self.reads_itself) {
                (true, _) => self.read_record(call, self.dialect.get())?.is_some(),
                (false, true) => self.read_through_subclass(call)?,
                (false, false) => self.read_on(call, false)?.is_some(),
            };
            let is_empty = || self.line.borrow().as_ref().map_or_else(|| !self.has_line(), |line| line.is_empty());
            if !has_read || !self.has(SKIP_EMPTY) || !is_empty() {
                return Ok(has_read);
            }
            self.forget_line();
            call.vm.poll()?;
        }
    }

    pub fn dialect_with(&self, call: &Call, number: usize, given: [Option<&[u8]>; 3]) -> Result<Dialect> {
        let dialect = self.dialect.get().with(call, number, given)?;
        if given[2].is_none() && !self.has_chosen_escape.get() {
            let advice = "either explicitly or via SplFileObject::setCsvControl()";
            call.deprecated(format!(
                "the $escape parameter must be provided, as its default value will change, {advice}"
            ))?;
        }
        Ok(dialect)
    }
}

pub fn open(
    call: &Call,
    this: &Object,
    name: &[u8],
    mode: &[u8],
    searches: bool,
    context: Option<&Resource>,
) -> Result<()> {
    let (info, caller) = (Info::of(this), Caller::from(call).throwing(RUNTIME));
    if info.reader.borrow().is_some() {
        return Err(Throw::error("Cannot call constructor twice"));
    } else if status::has_kind(caller, name, FileType::Directory)? {
        return Err(Throw::of_class("LogicException", "Cannot use SplFileObject with directories"));
    }
    let context = context::given_or_default(call, context)?;
    let open = wrappers::open(caller, name, wrappers::Request::new(mode, searches, Some(&context)))?;
    let open = open.ok_or_else(|| Throw::of_class(RUNTIME, bytes!["Cannot open file '", name, "'"]))?;
    info.set_pathname(name);
    let reads_itself = this.class().method(b"getcurrentline").is_some_and(|method| method.as_user().is_some());
    let (dialect, has_chosen_escape, flags, longest_line, line, parsed, number) = Default::default();
    let (name, mode) = (Str::new(name), Str::new(mode));
    let reader = Reader {
        open,
        name,
        mode,
        dialect,
        has_chosen_escape,
        reads_itself,
        flags,
        longest_line,
        line,
        parsed,
        number,
    };
    info.reader.replace(Some(Rc::new(reader)));
    Ok(())
}
