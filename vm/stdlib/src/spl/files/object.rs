//! `SplFileObject` and `SplTempFileObject`.

use super::reader::{DROP_NEW_LINE, READ_AHEAD, READ_CSV, Reader, SKIP_EMPTY, open};
use super::{Info, RUNTIME, class};
use crate::files::require_path;
use crate::prelude::*;
use crate::stream::csv::{Dialect, warn_of_default_escape};
use crate::stream::{control, io};
use crate::string::scanning::sscanf;

pub const CLASSES: &[BuiltinClass] = &[
    file_class(
        "SplFileObject",
        r#"class SplFileObject extends SplFileInfo implements RecursiveIterator, SeekableIterator {
            const int DROP_NEW_LINE = 1, READ_AHEAD = 2, SKIP_EMPTY = 4, READ_CSV = 8;
            function __construct(string $filename, string $mode = "r", bool $useIncludePath = false, $context = null) {}
            function rewind(): void {}
            function eof(): bool {}
            function valid(): bool {}
            function fgets(): string {}
            function fread(int $length): string|false {}
            function fgetcsv(string $separator = ",", string $enclosure = "\"", string $escape = "\\"): array|false {}
            function fputcsv(
                array $fields, string $separator = ",", string $enclosure = "\"", string $escape = "\\", string $eol = "\n"
            ): int|false {}
            function setCsvControl(string $separator = ",", string $enclosure = "\"", string $escape = "\\"): void {}
            function getCsvControl(): array {}
            function flock(int $operation, &$wouldBlock = null): bool {}
            function fflush(): bool {}
            function ftell(): int|false {}
            function fseek(int $offset, int $whence = SEEK_SET): int {}
            function fgetc(): string|false {}
            function fpassthru(): int {}
            function fscanf(string $format, mixed &...$vars): array|int|null {}
            function fwrite(string $data, ?int $length = null): int|false {}
            function fstat(): array {}
            function ftruncate(int $size): bool {}
            function current(): string|array|false {}
            function key(): int {}
            function next(): void {}
            function setFlags(int $flags): void {}
            function getFlags(): int {}
            function setMaxLineLen(int $maxLength): void {}
            function getMaxLineLen(): int {}
            function hasChildren(): false {}
            function getChildren(): null {}
            function seek(int $line): void {}
            function getCurrentLine(): string {}
            function __toString(): string {}
        }"#,
        methods! {
            construct, rewind, eof, valid, fgets, fread, fgetcsv, fputcsv, set_csv_control, get_csv_control, flock, fflush,
            ftell, fseek, fgetc, fpassthru, fscanf, fwrite, fstat, ftruncate, current, key, next, set_flags, get_flags,
            set_max_line_len, get_max_line_len, has_children, get_children, seek, get_current_line, to_string,
        },
    ),
    file_class(
        "SplTempFileObject",
        "class SplTempFileObject extends SplFileObject { function __construct(int $maxMemory = 2 * 1024 * 1024) {} }",
        methods! { construct_temporary },
    ),
];

const fn file_class(name: &'static str, declaration: &'static str, methods: &'static [Builtin]) -> BuiltinClass {
    BuiltinClass { is_cloneable: false, ..class(name, declaration, methods) }
}

#[builtin(method = "SplFileObject::__construct")]
fn construct(
    call: &Call,
    this: &Object,
    filename: &[u8],
    #[default(b"r")] mode: &[u8],
    #[default(false)] use_include_path: bool,
    #[default(None)] context: Option<&Resource>,
) -> Result<()> {
    require_path(call, 1, filename).and_then(|()| open(call, this, filename, mode, use_include_path, context))
}

#[builtin(method = "SplTempFileObject::__construct")]
fn construct_temporary(call: &Call, this: &Object, #[optional] max_memory: Option<i64>) -> Result<()> {
    let name = match max_memory {
        Some(..0) => "php://memory".into(),
        Some(limit) => format!("php://temp/maxmemory:{limit}"),
        None => "php://temp".into(),
    };
    open(call, this, name.as_bytes(), b"wb", false, None).map(|()| drop(Info::of(this).path.take()))
}

#[builtin(method = "SplFileObject::rewind")]
fn rewind(call: &Call, this: &Object) -> Result<()> {
    let reader = Reader::of(this)?;
    if !reader.open.seek(call.into(), 0, io::SEEK_SET)? {
        return Err(Throw::of_class(RUNTIME, bytes!["Cannot rewind file ", reader.name]));
    }
    reader.forget_line();
    reader.number.set(0);
    if reader.has(READ_AHEAD) { reader.read_item(call).map(drop) } else { Ok(()) }
}

#[builtin(method = "SplFileObject::eof")]
fn eof(call: &Call, this: &Object) -> Result<bool> {
    Reader::of(this)?.open.is_at_end(call.into())
}

#[builtin(method = "SplFileObject::valid")]
fn valid(call: &Call, this: &Object) -> Result<bool> {
    let reader = Reader::of(this)?;
    Ok(if reader.has(READ_AHEAD) { reader.has_line() } else { !reader.open.is_at_end(call.into())? })
}

#[builtin(method = "SplFileObject::current")]
fn current(call: &Call, this: &Object) -> Result<OrFalse<Value>> {
    let reader = Reader::of(this)?;
    if !reader.has_line() {
        reader.read_item(call)?;
    }
    let parsed = Some(reader.parsed.get()).filter(|parsed| !parsed.is_null());
    let line = reader.line.borrow().clone().map(Value::from);
    Ok(OrFalse(if reader.has(READ_CSV) { parsed.or(line) } else { line.or(parsed) }))
}

#[builtin(method = "SplFileObject::key")]
fn key(this: &Object) -> Result<i64> {
    Ok(Reader::of(this)?.number.get())
}

#[builtin(method = "SplFileObject::next")]
fn next(call: &Call, this: &Object) -> Result<()> {
    let reader = Reader::of(this)?;
    reader.forget_line();
    if reader.has(READ_AHEAD) {
        reader.read_item(call)?;
    }
    reader.count_lines(true);
    Ok(())
}

#[builtin(method = "SplFileObject::seek")]
fn seek(call: &Call, this: &Object, line: i64) -> Result<()> {
    let reader = Reader::of(this)?;
    call.require(line >= 0, 1, NOT_NEGATIVE).and_then(|()| rewind(call, this))?;
    for _ in 0..line {
        if !reader.read_item(call)? {
            return Ok(());
        }
        call.vm.poll()?;
    }
    if line > 0 && !reader.has(READ_AHEAD) { next(call, this) } else { Ok(()) }
}

#[builtin(method = "SplFileObject::fgets")]
fn fgets(call: &Call, this: &Object) -> Result<Str> {
    let reader = Reader::of(this)?;
    reader.required(reader.read(call, true, false)?)
}

#[builtin(method = "SplFileObject::getCurrentLine")]
fn get_current_line(call: &Call, this: &Object) -> Result<Str> {
    fgets(call, this)
}

#[builtin(method = "SplFileObject::__toString")]
fn to_string(call: &Call, this: &Object) -> Result<Str> {
    let reader = Reader::of(this)?;
    if reader.line.borrow().is_none() {
        reader.read_item(call)?;
    }
    reader.required(reader.line.borrow().clone())
}

#[builtin(method = "SplFileObject::fscanf")]
fn fscanf(call: &Call, this: &Object, format: &[u8], #[prefer_reference] vars: &[Value]) -> Result<Value> {
    let reader = Reader::of(this)?;
    sscanf(call.vm, &reader.required(reader.read_on(call, false)?)?, format, vars)
}

#[builtin(method = "SplFileObject::fgetc")]
fn fgetc(call: &Call, this: &Object) -> Result<OrFalse<Str>> {
    let reader = Reader::of(this)?;
    reader.forget_line();
    let byte = io::fgetc(call, &reader.open.resource)?;
    reader.count_lines(byte.0.as_deref() == Some(b"\n"));
    Ok(byte)
}

#[builtin(method = "SplFileObject::fread")]
fn fread(call: &Call, this: &Object, length: i64) -> Result<OrFalse<Str>> {
    call.require(length > 0, 1, POSITIVE)?;
    Reader::of(this)?.open.read(call.into(), length as usize).map(OrFalse)
}

#[builtin(method = "SplFileObject::fwrite")]
fn fwrite(call: &Call, this: &Object, data: &[u8], #[default(None)] length: Option<i64>) -> Result<OrFalse<usize>> {
    io::fwrite(call, &Reader::of(this)?.open.resource, data, length)
}

#[builtin(method = "SplFileObject::fgetcsv")]
fn fgetcsv(
    call: &Call,
    this: &Object,
    #[default(None)] separator: Option<&[u8]>,
    #[default(None)] enclosure: Option<&[u8]>,
    #[default(None)] escape: Option<&[u8]>,
) -> Result<OrFalse<Array>> {
    let reader = Reader::of(this)?;
    reader.read_record(call, reader.dialect_with(call, 1, [separator, enclosure, escape])?).map(OrFalse)
}

#[builtin(method = "SplFileObject::fputcsv")]
fn fputcsv(
    call: &Call,
    this: &Object,
    fields: &Array,
    #[default(None)] separator: Option<&[u8]>,
    #[default(None)] enclosure: Option<&[u8]>,
    #[default(None)] escape: Option<&[u8]>,
    #[default(b"\n")] eol: &[u8],
) -> Result<OrFalse<usize>> {
    let line = Reader::of(this)?.dialect_with(call, 2, [separator, enclosure, escape])?.format(call.vm, fields, eol)?;
    fwrite(call, this, &line, None)
}

#[builtin(method = "SplFileObject::setCsvControl")]
fn set_csv_control(
    call: &Call,
    this: &Object,
    #[default(b",")] separator: &[u8],
    #[default(b"\"")] enclosure: &[u8],
    #[default(None)] escape: Option<&[u8]>,
) -> Result<()> {
    let reader = Reader::of(this)?;
    let dialect = reader.dialect.get().with(call, 1, [Some(separator), Some(enclosure), escape])?;
    if escape.is_none() && !reader.has_chosen_escape.get() {
        warn_of_default_escape(call)?;
    }
    reader.has_chosen_escape.update(|has_chosen| has_chosen || escape.is_some());
    reader.dialect.set(dialect);
    Ok(())
}

#[builtin(method = "SplFileObject::getCsvControl")]
fn get_csv_control(this: &Object) -> Result<Array> {
    let Dialect { separator, enclosure, escape } = Reader::of(this)?.dialect.get();
    Ok(Array::from_iter([Some(separator), Some(enclosure), escape].map(|byte| Value::from(byte.as_slice()))))
}

#[builtin(method = "SplFileObject::flock")]
fn flock(call: &Call, this: &Object, operation: i64, #[default(None)] would_block: Output) -> Result<bool> {
    control::lock(call, &Reader::of(this)?.open, 1, operation, would_block)
}

#[builtin(method = "SplFileObject::fflush")]
fn fflush(call: &Call, this: &Object) -> Result<bool> {
    Reader::of(this)?.open.flush(call.into())
}

#[builtin(method = "SplFileObject::ftell")]
fn ftell(call: &Call, this: &Object) -> Result<OrFalse<i64>> {
    io::ftell(call, &Reader::of(this)?.open.resource)
}

#[builtin(method = "SplFileObject::fseek")]
fn fseek(call: &Call, this: &Object, offset: i64, #[default(io::SEEK_SET)] whence: i64) -> Result<i64> {
    let reader = Reader::of(this)?;
    reader.forget_line();
    io::fseek(call, &reader.open.resource, offset, whence)
}

#[builtin(method = "SplFileObject::fpassthru")]
fn fpassthru(call: &Call, this: &Object) -> Result<i64> {
    io::pass_through(call.into(), &Reader::of(this)?.open)
}

#[builtin(method = "SplFileObject::fstat")]
fn fstat(call: &Call, this: &Object) -> Result<OrFalse<Array>> {
    io::fstat(call, &Reader::of(this)?.open.resource)
}

#[builtin(method = "SplFileObject::ftruncate")]
fn ftruncate(call: &Call, this: &Object, size: i64) -> Result<bool> {
    let reader = Reader::of(this)?;
    call.require(size >= 0, 1, NOT_NEGATIVE)?;
    let outcome = reader.open.device.truncate(call.into(), size as u64)?;
    outcome.ok_or_else(|| Throw::of_class("LogicException", bytes!["Can't truncate file ", reader.name]))
}

#[builtin(method = "SplFileObject::setFlags")]
fn set_flags(this: &Object, flags: i64) -> Result<()> {
    Reader::of(this).map(|reader| reader.flags.set(flags))
}

#[builtin(method = "SplFileObject::getFlags")]
fn get_flags(this: &Object) -> Result<i64> {
    Ok(Reader::of(this)?.flags.get() & (DROP_NEW_LINE | READ_AHEAD | SKIP_EMPTY | READ_CSV))
}

#[builtin(method = "SplFileObject::setMaxLineLen")]
fn set_max_line_len(call: &Call, this: &Object, max_length: i64) -> Result<()> {
    call.require(max_length >= 0, 1, NOT_NEGATIVE)?;
    Reader::of(this).map(|reader| reader.longest_line.set(max_length as usize))
}

#[builtin(method = "SplFileObject::getMaxLineLen")]
fn get_max_line_len(this: &Object) -> Result<usize> {
    Ok(Reader::of(this)?.longest_line.get())
}

#[builtin(method = "SplFileObject::hasChildren")]
fn has_children() -> bool {
    false
}

#[builtin(method = "SplFileObject::getChildren")]
fn get_children() {}
