//! Gzip files as streams, on top of any other stream. One that is not gzip is read as it is.

use std::cell::{Cell, RefCell};
use std::io::SeekFrom;

use minivm_stdlib::support::require_path;
use minivm_stdlib::support::stream::device::Read;
use minivm_stdlib::support::stream::handle::Open;
use minivm_stdlib::support::stream::wrappers::{self, Opened, Opening, Request, Scheme, Schemes};
use minivm_stdlib::support::stream::{CHUNK, Caller, Device, Stream, context, io};

use super::engine::{Engine, Tuning};
use super::*;

const MAGIC: &[u8] = b"\x1f\x8b";

register!(Streams(&Schemes(&[Scheme::new("compress.zlib", "ZLIB", open)])));

/// The same functions under another name.
macro_rules! aliases {
    ($($alias:ident = $function:ident),*) => {
        $(register!(Function(&Builtin { name: stringify!($alias), ..io::$function::BUILTIN }));)*
    };
}

aliases! {
    gzwrite = fwrite, gzputs = fwrite, gzrewind = rewind, gzclose = fclose, gzeof = feof, gzgetc = fgetc,
    gzpassthru = fpassthru, gzseek = fseek, gztell = ftell, gzread = fread, gzgets = fgets
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Start,
    Inflating,
    BetweenMembers,
    Plain,
    Ended,
    Writing,
}

struct Gzip {
    inner: Open,
    engine: RefCell<Engine>,
    stage: Cell<Stage>,
    /// Read from the inner stream, and not yet used.
    input: RefCell<Vec<u8>>,
    position: Cell<u64>,
}

impl Gzip {
    /// Says whether it has that much.
    fn fill(&self, caller: Caller, least: usize) -> Result<bool> {
        while self.input.borrow().len() < least {
            let Some(piece) = self.inner.read(caller, 4 * CHUNK)?.filter(|piece| !piece.is_empty()) else {
                return Ok(false);
            };
            self.input.borrow_mut().extend_from_slice(&piece);
        }
        Ok(true)
    }

    /// Appends at most `wanted` bytes, and says whether the data is sound.
    fn read_some(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<bool> {
        let stage = self.stage.get();
        let has_input =
            self.fill(caller, if matches!(stage, Stage::Start | Stage::BetweenMembers) { MAGIC.len() } else { 1 })?;
        let (mut input, mut engine, start) = (self.input.borrow_mut(), self.engine.borrow_mut(), target.len());
        self.stage.set(match stage {
            Stage::Start | Stage::BetweenMembers if input.starts_with(MAGIC) => (Stage::Inflating, engine.reset()).0,
            Stage::Start => Stage::Plain,
            Stage::Plain if has_input => {
                let count = input.len().min(wanted);
                target.extend(input.drain(..count));
                Stage::Plain
            }
            Stage::Inflating => {
                let mut rest = &input[..];
                target.resize(start + wanted, 0);
                let (status, count) = engine.step(&mut rest, &mut target[start..], ZLIB_NO_FLUSH);
                let used = input.len() - rest.len();
                target.truncate(start + count);
                input.drain(..used);
                match status {
                    ZLIB_OK => Stage::Inflating,
                    ZLIB_STREAM_END => Stage::BetweenMembers,
                    ZLIB_BUF_ERROR => Stage::Ended,
                    _ => return Ok(false),
                }
            }
            _ => Stage::Ended,
        });
        self.position.update(|position| position + (target.len() - start) as u64);
        Ok(true)
    }

    fn deflate(&self, caller: Caller, mut bytes: &[u8], flush: i64) -> Result<bool> {
        let mut text = Text::new(caller.vm);
        self.position.update(|position| position + bytes.len() as u64);
        self.engine.borrow_mut().run(&mut bytes, &mut text, flush, usize::MAX)?;
        Ok(self.inner.write(caller, &text.string)? == Some(text.string.len()))
    }

    fn is_writing(&self) -> bool {
        self.stage.get() == Stage::Writing
    }
}

impl Device for Gzip {
    fn kind(&self) -> &'static str {
        "ZLIB"
    }

    fn read(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        let end = target.len() + wanted;
        while target.len() < end && self.stage.get() != Stage::Ended {
            if self.is_writing() {
                return Ok(Read::FAILED);
            } else if !self.read_some(caller, target, end - target.len())? {
                self.stage.set(Stage::Ended);
                return Ok(Read { is_last: true, has_failed: true });
            }
        }
        Ok(Read::done(self.stage.get() == Stage::Ended))
    }

    fn is_memory(&self) -> bool {
        !self.is_writing()
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        if !self.is_writing() {
            return Ok(Some(0));
        }
        Ok(self.deflate(caller, bytes, ZLIB_NO_FLUSH)?.then_some(bytes.len()))
    }

    fn is_seekable(&self) -> bool {
        true
    }

    /// A reader goes back by starting again. A writer only goes on, and writes zeros.
    fn seek(&self, caller: Caller, destination: SeekFrom) -> Result<Option<i64>> {
        let SeekFrom::Start(wanted) = destination else {
            return caller.warn("SEEK_END is not supported").map(|()| None);
        };
        if wanted < self.position.get() {
            if self.is_writing() || !self.inner.seek(caller, 0, io::SEEK_SET)? {
                return Ok(None);
            }
            self.input.take();
            self.stage.set(Stage::Start);
            self.position.set(0);
        }
        while self.position.get() < wanted && self.stage.get() != Stage::Ended {
            let count = CHUNK.min((wanted - self.position.get()) as usize);
            let goes_on = match self.is_writing() {
                true => self.deflate(caller, &[0; CHUNK][..count], ZLIB_NO_FLUSH)?,
                false => self.read_some(caller, &mut Vec::new(), count)?,
            };
            if !caller.vm.poll().map(|()| goes_on)? {
                return Ok(None);
            }
        }
        Ok(Some(wanted as i64))
    }

    fn flush(&self, caller: Caller) -> Result<bool> {
        Ok(self.is_writing() && self.deflate(caller, b"", ZLIB_SYNC_FLUSH)?)
    }

    fn can_lock(&self, caller: Caller) -> Result<bool> {
        self.inner.device.can_lock(caller)
    }

    fn lock(&self, caller: Caller, operation: i64) -> Result<Option<bool>> {
        self.inner.device.lock(caller, operation)
    }

    fn close(&self, caller: Caller) -> Result<i64> {
        if self.is_writing() {
            self.deflate(caller, b"", ZLIB_FINISH)?;
        }
        self.inner.close(caller)
    }
}

fn start(caller: Caller, name: &[u8], request: Request) -> Result<Option<Stream>> {
    let mode = request.mode;
    if mode.contains(&b'+') {
        return caller.warn("Cannot open a zlib stream for reading and writing at the same time!").map(|()| None);
    }
    let Some(inner) = wrappers::open(caller, name, request)? else { return Ok(None) };
    let in_mode = mode.iter().rfind(|letter| letter.is_ascii_digit()).map(|digit| i64::from(digit - b'0'));
    let in_context =
        context::option(request.context, "zlib", "level").map(|own| ops::to_int(caller.vm, &own)).transpose()?;
    let strategy = b"fhRF".iter().position(|letter| mode.contains(letter)).map_or(0, |index| index as i64 + 1);
    let tuning = Tuning { strategy, ..Tuning::new(in_context.or(in_mode).unwrap_or(-1), ZLIB_ENCODING_GZIP, 8) };
    let (engine, stage) = match mode.iter().rfind(|letter| b"rwa".contains(letter)) {
        Some(b'r') => (Engine::inflating(ZLIB_ENCODING_GZIP), Stage::Start),
        Some(_) => (Engine::deflating(tuning), Stage::Writing),
        None => (None, Stage::Ended),
    };
    let Some(engine) = engine else { return caller.warn("gzopen failed").map(|()| None) };
    let device =
        Gzip { inner, engine: engine.into(), stage: stage.into(), input: RefCell::default(), position: Cell::new(0) };
    let stream = Stream::new(device, None, mode);
    stream.close_in_script(caller.vm);
    Ok(Some(stream))
}

fn open(caller: Caller, url: &[u8], request: Request) -> Opening {
    caller.vm.check_native_stack()?;
    let stream = start(caller, &url["compress.zlib://".len()..], Request { is_quiet: true, ..request })?;
    Ok(stream.inspect(|stream| stream.wrapper.set(Some("ZLIB"))).map(Opened::new).ok_or("operation failed".into()))
}

fn open_argument(call: &Call, name: &[u8], mode: &[u8], searches: bool) -> Result<Option<Open>> {
    require_path(call, 1, name)?;
    let name = name.strip_prefix(b"compress.zlib://").unwrap_or(name);
    Ok(start(call.into(), name, Request::new(mode, searches, None))?.map(Open::new))
}

#[builtin]
fn gzopen(
    call: &Call,
    filename: &[u8],
    mode: &[u8],
    #[default(false)] use_include_path: bool,
) -> Result<OrFalse<Resource>> {
    Ok(OrFalse(open_argument(call, filename, mode, use_include_path)?.map(|open| open.resource)))
}

#[builtin]
fn gzfile(call: &Call, filename: &[u8], #[default(false)] use_include_path: bool) -> Result<OrFalse<Array>> {
    let read = |stream: &Stream| {
        let mut lines = Array::new();
        while let Some(line) = stream.read_line(call.into(), CHUNK - 2)? {
            call.vm.poll().map(|()| lines.push(line))?;
        }
        Ok(lines)
    };
    open_argument(call, filename, b"rb", use_include_path)?
        .map(|open| open.using(call.into(), read))
        .transpose()
        .map(OrFalse)
}

#[builtin]
fn readgzfile(call: &Call, filename: &[u8], #[default(false)] use_include_path: bool) -> Result<OrFalse<i64>> {
    let print = |open: Open| open.using(call.into(), |stream| io::pass_through(call.into(), stream));
    open_argument(call, filename, b"rb", use_include_path)?.map(print).transpose().map(OrFalse)
}
