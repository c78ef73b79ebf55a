//! What comes back: a head, and a body that is read as a stream.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::rc::Rc;

use super::request::is_named;
use super::{Notifier, STREAM_NOTIFY_COMPLETED, STREAM_NOTIFY_PROGRESS};
use crate::prelude::*;
use crate::standard::stream::chunked::Chunks;
use crate::standard::stream::device::{Purpose, Read, Setting};
use crate::standard::stream::handle::Open;
use crate::standard::stream::{Caller, Device};

const LARGEST_HEAD: usize = 1 << 20;
const FAILED: &str = "HTTP request failed!";

pub struct Head {
    pub status: u16,
    /// With its line break.
    pub first_line: Str,
    pub headers: Vec<Vec<u8>>,
}

impl Head {
    /// Passes over those that only say to go on.
    pub fn read(caller: Caller, connection: &Open) -> Result<Result<Self, Vec<u8>>> {
        let (mut lines, mut room) = (Vec::<Str>::new(), LARGEST_HEAD);
        loop {
            let line = connection.read_line(caller, room)?.unwrap_or_default();
            room -= line.len();
            if room == 0 {
                return Ok(Err(bytes![FAILED, " The headers are larger than 1 MB"]));
            } else if !line.trim_ascii().is_empty() {
                lines.push(line);
                continue;
            }
            match Self::parse(std::mem::take(&mut lines)) {
                Ok(head) if matches!(head.status, 100 | 102..200) => {}
                _ if connection
                    .device
                    .own_meta_data(caller, false)?
                    .and_then(|own| own.get(&Key::from("timed_out")))
                    .is_some_and(|own| ops::is_truthy(&own)) =>
                {
                    return Ok(Err(FAILED.into()));
                }
                head => return Ok(head),
            }
        }
    }

    fn parse(lines: Vec<Str>) -> Result<Self, Vec<u8>> {
        let (first_line, rest) = lines.split_first().ok_or(FAILED)?;
        let mut response = httparse::Response::new(&mut []);
        _ = httparse::ParserConfig::default()
            .allow_multiple_spaces_in_response_status_delimiters(true)
            .parse_response(&mut response, first_line);
        let status = response.code.ok_or_else(|| bytes![FAILED, " ", first_line])?;
        let mut headers: Vec<Vec<u8>> = Vec::new();
        for line in rest {
            match headers.last_mut() {
                Some(last) if line[0].is_ascii_whitespace() => last.extend(bytes![" ", line.trim_ascii()]),
                _ if line.contains(&b':') => headers.push(line.trim_ascii_end().into()),
                _ => return Err("HTTP invalid response format (no colon in header line)!".into()),
            }
        }
        Ok(Self { status, first_line: first_line.clone(), headers })
    }

    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.headers.iter().rfind(|line| is_named(line, name)).map(|line| line[name.len() + 1..].trim_ascii())
    }
}

pub struct Body {
    pub connection: Open,
    pub chunks: RefCell<Option<Chunks>>,
    /// Of every response on the way.
    pub lines: Array,
    pub notifier: Notifier,
    pub received: Cell<i64>,
    /// Zero if it is not known.
    pub size: i64,
}

impl Device for Body {
    fn kind(&self) -> &'static str {
        self.connection.device.kind()
    }

    fn read(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        loop {
            let Some(piece) = self.connection.read(caller, wanted)? else { return Ok(Read::FAILED) };
            let (kept, is_last) = (target.len(), piece.is_empty() && self.connection.is_at_end(caller)?);
            target.extend_from_slice(
                self.chunks.borrow_mut().as_mut().map(|chunks| chunks.join(&piece)).as_deref().unwrap_or(&piece),
            );
            self.received.update(|count| count + piece.len() as i64);
            if is_last || !piece.is_empty() {
                let event = if is_last { STREAM_NOTIFY_COMPLETED } else { STREAM_NOTIFY_PROGRESS };
                self.notifier.tell(caller.vm, event, None, 0, (self.received.get(), self.size))?;
            }
            if piece.is_empty() || target.len() > kept {
                return Ok(Read::done(is_last));
            }
        }
    }

    fn read_more(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        if self.has_unread() { self.read(caller, target, wanted) } else { Ok(Read::done(false)) }
    }

    fn has_unread(&self) -> bool {
        self.connection.unread_bytes() > 0 || self.connection.device.has_unread()
    }

    fn has_ended(&self, caller: Caller) -> Result<bool> {
        self.connection.is_at_end(caller)
    }

    fn set(&self, caller: Caller, setting: Setting) -> Result<Option<bool>> {
        self.connection.device.set(caller, setting)
    }

    fn lend(&self, caller: Caller, purpose: Purpose) -> Result<Option<Rc<File>>> {
        self.connection.device.lend(caller, purpose)
    }

    fn own_meta_data(&self, caller: Caller, is_exhausted: bool) -> Result<Option<Array>> {
        let mut data = self.connection.device.own_meta_data(caller, is_exhausted)?.unwrap_or_default();
        data.insert(&Key::from("wrapper_data"), self.lines.clone().into());
        Ok(Some(data))
    }

    fn close(&self, caller: Caller) -> Result<i64> {
        self.connection.close(caller)
    }
}
