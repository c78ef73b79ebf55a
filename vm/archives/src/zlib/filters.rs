//! The filters `zlib.deflate` and `zlib.inflate`.

use minivm_stdlib::support::stream::Caller;
use minivm_stdlib::support::stream::filters::{Family, Filtered, Flush, Transform};

use super::engine::{Engine, Tuning};
use super::*;

register!(Streams(&Family { pattern: "zlib.*", new }));

struct Filter {
    engine: Engine,
    is_deflating: bool,
    /// Whether it has met the end of its data, or has nothing to flush.
    is_done: bool,
}

fn new(caller: Caller, name: &[u8], parameters: Option<&Value>) -> Result<Option<Box<dyn Transform>>> {
    let number = |value: Option<Value>, usual, range: std::ops::RangeInclusive<i64>, complaint: &str| match value
        .map_or(Ok(usual), |value| ops::to_int(caller.vm, &value))?
    {
        number if range.contains(&number) => Ok(number),
        number => caller.warn(format!("{complaint} ({number})")).map(|()| usual),
    };
    let window = |most| {
        number(option(parameters, "window"), ZLIB_ENCODING_RAW, -15..=most, "Invalid parameter given for window size")
    };
    let is_deflating = name.eq_ignore_ascii_case(b"zlib.deflate");
    let engine = if is_deflating {
        let memory =
            number(option(parameters, "memory"), MOST_MEMORY, 1..=9, "Invalid parameter given for memory level")?;
        let plain = parameters.filter(|own| matches!(own.tag(), Tag::Int | Tag::Float | Tag::String)).cloned();
        let window = window(ZLIB_ENCODING_GZIP)?;
        let level =
            number(plain.or_else(|| option(parameters, "level")), -1, -1..=9, "Invalid compression level specified.")?;
        Engine::deflating(Tuning::new(level, window, memory))
    } else if name.eq_ignore_ascii_case(b"zlib.inflate") {
        Engine::inflating(window(ANY_ENCODING)?)
    } else {
        None
    };
    Ok(engine.map(|engine| Box::new(Filter { engine, is_deflating, is_done: is_deflating }) as Box<dyn Transform>))
}

impl Transform for Filter {
    fn convert(&mut self, caller: Caller, pieces: &[Str], flush: Flush) -> Result<Filtered> {
        let mut text = Text::new(caller.vm);
        for piece in pieces.iter().filter(|piece| !piece.is_empty()) {
            if self.is_done && !self.is_deflating {
                break;
            }
            let status = self.engine.run(&mut &piece[..], &mut text, ZLIB_NO_FLUSH, usize::MAX)?;
            if !matches!(status, ZLIB_OK | ZLIB_STREAM_END | ZLIB_BUF_ERROR) {
                return caller.notice(format!("zlib: {}", message_of(status))).map(|()| Filtered::Failed);
            }
            self.is_done = status == ZLIB_STREAM_END;
        }
        if self.is_deflating && (flush == Flush::Close || (flush == Flush::Now && !self.is_done)) {
            let mode = if flush == Flush::Close { ZLIB_FINISH } else { ZLIB_SYNC_FLUSH };
            self.engine.run(&mut &b""[..], &mut text, mode, usize::MAX)?;
            self.is_done = true;
        }
        Ok(if text.string.is_empty() && flush == Flush::No {
            Filtered::Held
        } else {
            Filtered::Passed(vec![text.string])
        })
    }
}
