//! `SplFileObject` and `SplTempFileObject`.

use super::reader::{DROP_NEW_LINE, READ_AHEAD, READ_CSV, Reader, SKIP_EMPTY, open};
use super::{Info, RUNTIME, class};
use crate::prelude::*;
use crate::standard::files::require_path;
use crate::standard::stream::csv::{Dialect, warn_of_default_escape};
use crate::standard::stream::{control, io};
use crate::standard::string::scanning::sscanf;

#[class(extends = "SplFileInfo", implements = "RecursiveIterator, SeekableIterator", of = Reader::of, handlers = super::UNCLONEABLE, tentative)]
impl SplFileObject for Reader {
    const DROP_NEW_LINE: i64 = DROP_NEW_LINE;
    const READ_AHEAD: i64 = READ_AHEAD;
    const SKIP_EMPTY: i64 = SKIP_EMPTY;
    const READ_CSV: i64 = READ_CSV;

    fn __construct(
        call: &Call,
        this: &Object,
        filename: &[u8],
        #[default(b"r")] mode: &[u8],
        #[default(false)] use_include_path: bool,
        #[default(None)] context: Option<&Resource>,
    ) -> Result<()> {
        require_path(call, 1, filename).and_then(|()| open(call, this, filename, mode, use_include_path, context))
    }

    fn rewind(&self, call: &Call) -> Result<()> {
        if !self.open.seek(call.into(), 0, io::SEEK_SET)? {
            return Err(Throw::of_class(RUNTIME, bytes!["Cannot rewind file ", self.name]));
        }
        self.forget_line();
        self.number.set(0);
        if self.has(READ_AHEAD) { self.read_item(call).map(drop) } else { Ok(()) }
    }

    fn eof(&self, call: &Call) -> Result<bool> {
        self.open.is_at_end(call.into())
    }

    fn valid(&self, call: &Call) -> Result<bool> {
        Ok(if self.has(READ_AHEAD) { self.has_line() } else { !self.open.is_at_end(call.into())? })
    }

    fn fgets(&self, call: &Call) -> Result<Str> {
        self.required(self.read(call, true, false)?)
    }

    fn fread(&self, call: &Call, length: i64) -> Result<OrFalse<Str>> {
        call.require(length > 0, 1, POSITIVE)?;
        self.open.read(call.into(), length as usize).map(OrFalse)
    }

    fn fgetcsv(
        &self,
        call: &Call,
        #[default(None, r#"",""#)]
        #[declared("string")]
        separator: Option<&[u8]>,
        #[default(None, r#""\"""#)]
        #[declared("string")]
        enclosure: Option<&[u8]>,
        #[default(None, r#""\\""#)]
        #[declared("string")]
        escape: Option<&[u8]>,
    ) -> Result<OrFalse<Array>> {
        self.read_record(call, self.dialect_with(call, 1, [separator, enclosure, escape])?).map(OrFalse)
    }

    fn fputcsv(
        &self,
        call: &Call,
        fields: &Array,
        #[default(None, r#"",""#)]
        #[declared("string")]
        separator: Option<&[u8]>,
        #[default(None, r#""\"""#)]
        #[declared("string")]
        enclosure: Option<&[u8]>,
        #[default(None, r#""\\""#)]
        #[declared("string")]
        escape: Option<&[u8]>,
        #[default(b"\n")] eol: &[u8],
    ) -> Result<OrFalse<usize>> {
        let line = self.dialect_with(call, 2, [separator, enclosure, escape])?.format(call.vm, fields, eol)?;
        self.fwrite(call, &line, None)
    }

    fn set_csv_control(
        &self,
        call: &Call,
        #[default(b",")] separator: &[u8],
        #[default(b"\"")] enclosure: &[u8],
        #[default(None, r#""\\""#)]
        #[declared("string")]
        escape: Option<&[u8]>,
    ) -> Result<()> {
        let dialect = self.dialect.get().with(call, 1, [Some(separator), Some(enclosure), escape])?;
        if escape.is_none() && !self.has_chosen_escape.get() {
            warn_of_default_escape(call)?;
        }
        self.has_chosen_escape.update(|has_chosen| has_chosen || escape.is_some());
        self.dialect.set(dialect);
        Ok(())
    }

    fn get_csv_control(&self) -> Result<Array> {
        let Dialect { separator, enclosure, escape } = self.dialect.get();
        Ok(Array::from_iter([Some(separator), Some(enclosure), escape].map(|byte| Value::from(byte.as_slice()))))
    }

    fn flock(&self, call: &Call, operation: i64, #[default(None)] would_block: Output) -> Result<bool> {
        control::lock(call, &self.open, 1, operation, would_block)
    }

    fn fflush(&self, call: &Call) -> Result<bool> {
        self.open.flush(call.into())
    }

    fn ftell(&self, call: &Call) -> Result<OrFalse<i64>> {
        io::ftell(call, &self.open.resource)
    }

    fn fseek(&self, call: &Call, offset: i64, #[default(io::SEEK_SET)] whence: i64) -> Result<i64> {
        self.forget_line();
        io::fseek(call, &self.open.resource, offset, whence)
    }

    fn fgetc(&self, call: &Call) -> Result<OrFalse<Str>> {
        self.forget_line();
        let byte = io::fgetc(call, &self.open.resource)?;
        self.count_lines(byte.0.as_deref() == Some(b"\n"));
        Ok(byte)
    }

    fn fpassthru(&self, call: &Call) -> Result<i64> {
        io::pass_through(call.into(), &self.open)
    }

    #[method(returns = "array|int|null")]
    fn fscanf(
        &self,
        call: &Call,
        format: &[u8],
        #[prefer_reference]
        #[declared("mixed")]
        vars: &[Value],
    ) -> Result<Value> {
        sscanf(call.vm, &self.required(self.read_on(call, false)?)?, format, vars)
    }

    fn fwrite(&self, call: &Call, data: &[u8], #[default(None)] length: Option<i64>) -> Result<OrFalse<usize>> {
        io::fwrite(call, &self.open.resource, data, length)
    }

    #[method(returns = "array")]
    fn fstat(&self, call: &Call) -> Result<OrFalse<Array>> {
        io::fstat(call, &self.open.resource)
    }

    fn ftruncate(&self, call: &Call, size: i64) -> Result<bool> {
        call.require(size >= 0, 1, NOT_NEGATIVE)?;
        let outcome = self.open.device.truncate(call.into(), size as u64)?;
        outcome.ok_or_else(|| Throw::of_class("LogicException", bytes!["Can't truncate file ", self.name]))
    }

    #[method(returns = "array|string|false")]
    fn current(&self, call: &Call) -> Result<OrFalse<Value>> {
        if !self.has_line() {
            self.read_item(call)?;
        }
        let parsed = Some(self.parsed.get()).filter(|parsed| !parsed.is_null());
        let line = self.line.borrow().clone().map(Value::from);
        Ok(OrFalse(if self.has(READ_CSV) { parsed.or(line) } else { line.or(parsed) }))
    }

    fn key(&self) -> i64 {
        self.number.get()
    }

    fn next(&self, call: &Call) -> Result<()> {
        self.forget_line();
        if self.has(READ_AHEAD) {
            self.read_item(call)?;
        }
        self.count_lines(true);
        Ok(())
    }

    fn set_flags(&self, flags: i64) -> Result<()> {
        self.flags.set(flags);
        Ok(())
    }

    fn get_flags(&self) -> i64 {
        self.flags.get() & (DROP_NEW_LINE | READ_AHEAD | SKIP_EMPTY | READ_CSV)
    }

    fn set_max_line_len(call: &Call, this: &Object, max_length: i64) -> Result<()> {
        call.require(max_length >= 0, 1, NOT_NEGATIVE)?;
        Reader::of(this).map(|reader| reader.longest_line.set(max_length as usize))
    }

    fn get_max_line_len(&self) -> usize {
        self.longest_line.get()
    }

    #[method(returns = "false")]
    fn has_children() -> bool {
        false
    }

    #[method(returns = "null")]
    fn get_children() {}

    fn seek(&self, call: &Call, line: i64) -> Result<()> {
        call.require(line >= 0, 1, NOT_NEGATIVE).and_then(|()| self.rewind(call))?;
        for _ in 0..line {
            if !self.read_item(call)? {
                return Ok(());
            }
            call.vm.poll()?;
        }
        if line > 0 && !self.has(READ_AHEAD) { self.next(call) } else { Ok(()) }
    }

    fn get_current_line(&self, call: &Call) -> Result<Str> {
        self.fgets(call)
    }

    #[method(firm)]
    fn __to_string(&self, call: &Call) -> Result<Str> {
        if self.line.borrow().is_none() {
            self.read_item(call)?;
        }
        self.required(self.line.borrow().clone())
    }
}

#[class(extends = "SplFileObject")]
impl SplTempFileObject {
    fn __construct(call: &Call, this: &Object, #[optional("2 * 1024 * 1024")] max_memory: Option<i64>) -> Result<()> {
        let name = match max_memory {
            Some(..0) => "php://memory".into(),
            Some(limit) => format!("php://temp/maxmemory:{limit}"),
            None => "php://temp".into(),
        };
        open(call, this, name.as_bytes(), b"wb", false, None).map(|()| drop(Info::of(this).path.take()))
    }
}
