//! Deflating and inflating strings, at once or in pieces.

extension!(
    zlib,
    ZLIB_MEMBERS,
    Extension {
        name: "zlib",
        facts: &[("Stream Wrapper", "compress.zlib://"), ("Stream Filter", "zlib.inflate, zlib.deflate")],
    }
);

mod engine;
mod files;
mod filters;

use std::cell::RefCell;

use engine::{Engine, Tuning};

use crate::prelude::*;

constants! {
    FORCE_GZIP = 31, FORCE_DEFLATE = 15, ZLIB_ENCODING_RAW = -15, ZLIB_ENCODING_GZIP = 31, ZLIB_ENCODING_DEFLATE = 15,
    ZLIB_NO_FLUSH = 0, ZLIB_PARTIAL_FLUSH = 1, ZLIB_SYNC_FLUSH = 2, ZLIB_FULL_FLUSH = 3, ZLIB_BLOCK = 5, ZLIB_FINISH = 4,
    ZLIB_FILTERED = 1, ZLIB_HUFFMAN_ONLY = 2, ZLIB_RLE = 3, ZLIB_FIXED = 4, ZLIB_DEFAULT_STRATEGY = 0,
    ZLIB_OK = 0, ZLIB_STREAM_END = 1, ZLIB_NEED_DICT = 2, ZLIB_ERRNO = -1, ZLIB_STREAM_ERROR = -2, ZLIB_DATA_ERROR = -3,
    ZLIB_MEM_ERROR = -4, ZLIB_BUF_ERROR = -5, ZLIB_VERSION_ERROR = -6,
}

register!(Constants(&[
    ("ZLIB_VERSION", Constant::Computed(|_| engine::version().into())),
    ("ZLIB_VERNUM", Constant::Computed(|_| version_number().into())),
]));

// These compress only the answer to a web request.
register!(Settings(&[
    Setting::new("zlib.output_compression", "0"),
    Setting::new("zlib.output_compression_level", "-1"),
    Setting::new("zlib.output_handler", ""),
]));

/// Either header, or else raw data.
const ANY_ENCODING: i64 = 47;
const MOST_MEMORY: i64 = 9;
const ENCODINGS: &str = "must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE";

fn version_number() -> i64 {
    engine::version()
        .split(|&byte| byte == b'.')
        .zip([12, 8, 4, 0])
        .map(|(part, shift)| ops::string_to_int(part) << shift)
        .sum()
}

fn message_of(status: i64) -> &'static str {
    match status {
        ZLIB_NEED_DICT => "need dictionary",
        ZLIB_STREAM_ERROR => "stream error",
        ZLIB_MEM_ERROR => "insufficient memory",
        ZLIB_BUF_ERROR => "buffer error",
        _ => "data error",
    }
}

fn is_encoding(encoding: i64) -> bool {
    matches!(encoding, ZLIB_ENCODING_RAW | ZLIB_ENCODING_GZIP | ZLIB_ENCODING_DEFLATE)
}

/// The level and the encoding come with the numbers of their arguments.
fn encode(
    call: &Call,
    mut data: &[u8],
    (level_number, level): (usize, i64),
    (number, encoding): (usize, i64),
) -> Result<OrFalse<Str>> {
    call.require((-1..=9).contains(&level), level_number, "must be between -1 and 9")?;
    call.require(is_encoding(encoding), number, ENCODINGS)?;
    let (engine, mut text) = (Engine::deflating(Tuning::new(level, encoding, MOST_MEMORY)), Text::new(call.vm));
    engine
        .map(|mut engine| engine.run(&mut data, &mut text, ZLIB_FINISH, usize::MAX).map(|_| text.finish()))
        .transpose()
        .map(OrFalse)
}

fn decode(call: &Call, data: &[u8], most: i64, encoding: i64) -> Result<OrFalse<Str>> {
    call.require(most >= 0, 2, NOT_NEGATIVE)?;
    let (most, mut text) = (if most == 0 { usize::MAX } else { most as usize }, Text::new(call.vm));
    let mut engine = Engine::inflating(encoding).ok_or_else(|| Throw::error(message_of(ZLIB_MEM_ERROR)))?;
    let status = match engine.run(&mut { data }, &mut text, ZLIB_NO_FLUSH, most)? {
        _ if text.string.len() > most => ZLIB_MEM_ERROR,
        ZLIB_STREAM_END => return Ok(OrFalse(Some(text.finish()))),
        ZLIB_DATA_ERROR if encoding == ANY_ENCODING => {
            return decode(call, data, most.try_into().unwrap_or(0), ZLIB_ENCODING_RAW);
        }
        ZLIB_OK | ZLIB_BUF_ERROR => ZLIB_DATA_ERROR,
        status => status,
    };
    call.warning(message_of(status)).map(|()| OrFalse(None))
}

#[builtin(stays_inside)]
fn zlib_encode(call: &Call, data: &[u8], encoding: i64, #[default(-1)] level: i64) -> Result<OrFalse<Str>> {
    encode(call, data, (3, level), (2, encoding))
}

macro_rules! codings {
    (encoders { $($encoder:ident = $usual:ident,)* } decoders { $($decoder:ident = $encoding:ident,)* }) => {
        $(
            #[builtin(stays_inside)]
            fn $encoder(call: &Call, data: &[u8], #[default(-1)] level: i64, #[default($usual)] encoding: i64) -> Result<OrFalse<Str>> {
                encode(call, data, (2, level), (3, encoding))
            }
        )*
        $(
            #[builtin(stays_inside)]
            fn $decoder(call: &Call, data: &[u8], #[default(0)] max_length: i64) -> Result<OrFalse<Str>> {
                decode(call, data, max_length, $encoding)
            }
        )*
    };
}

codings! {
    encoders {
        gzdeflate = ZLIB_ENCODING_RAW,
        gzencode = ZLIB_ENCODING_GZIP,
        gzcompress = ZLIB_ENCODING_DEFLATE,
    }
    decoders {
        gzinflate = ZLIB_ENCODING_RAW,
        gzdecode = ZLIB_ENCODING_GZIP,
        gzuncompress = ZLIB_ENCODING_DEFLATE,
        zlib_decode = ANY_ENCODING,
    }
}

/// No client of the command line accepts an encoding.
#[builtin(no_side_effects, returns = "string|false")]
fn ob_gzhandler(_data: &[u8], _flags: i64) -> bool {
    false
}

/// Likewise.
#[builtin(no_side_effects, returns = "string|false")]
fn zlib_get_coding_type() -> bool {
    false
}

struct Incremental {
    engine: Engine,
    status: i64,
    dictionary: Vec<u8>,
}

#[derive(Default)]
struct Context(RefCell<Option<Incremental>>);

impl Native for Context {}

#[class(final, handlers = Handlers { refuses_new: Some("Cannot directly construct InflateContext, use inflate_init() instead"), ..Handlers::SEALED })]
impl InflateContext {}

#[class(final, handlers = Handlers { refuses_new: Some("Cannot directly construct DeflateContext, use deflate_init() instead"), ..Handlers::SEALED })]
impl DeflateContext {}

/// An option in an array, or in an object's properties.
fn option(options: Option<&Value>, name: &str) -> Option<Value> {
    let options = options?;
    options.as_array().cloned().or_else(|| options.as_object().map(Object::to_array))?.get(&Key::from(name))
}

fn ranged(call: &Call, options: Option<&Value>, name: &str, usual: i64, (least, most): (i64, i64)) -> Result<i64> {
    let value = option(options, name).map_or(Ok(usual), |value| ops::to_int(call.vm, &value))?;
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    Err(Throw::value_error(match (call.builtin.name, name) {
        ("inflate_init", _) => format!("zlib window size (logarithm) ({value}) must be within 8..15"),
        (_, "strategy") => {
            let all = "ZLIB_FILTERED, ZLIB_HUFFMAN_ONLY, ZLIB_RLE, ZLIB_FIXED, or ZLIB_DEFAULT_STRATEGY";
            format!("deflate_init(): \"strategy\" option must be one of {all}")
        }
        _ => format!("deflate_init(): \"{name}\" option must be between {least} and {most}"),
    }))
}

fn dictionary_in(call: &Call, options: Option<&Value>) -> Result<Vec<u8>> {
    let Some(dictionary) = option(options, "dictionary") else { return Ok(Vec::new()) };
    let with_end = |word: Value| {
        let word = ops::to_string(call.vm, &word)?;
        call.require(!word.is_empty(), 2, "must not contain empty strings")?;
        call.require(!word.contains(&0), 2, "must not contain strings with null bytes").map(|()| bytes![word, "\0"])
    };
    match dictionary.view() {
        View::String(text) => Ok(text.to_vec()),
        View::Array(words) => Ok(words.values().map(with_end).collect::<Result<Vec<_>>>()?.concat()),
        _ => Err(call.wrong_type(2, "zero-terminated string or array", &dictionary)),
    }
}

/// The encoding, with a window that may be smaller.
fn with_window(encoding: i64, window: i64) -> i64 {
    encoding - encoding.signum() * (15 - window)
}

fn new_context(
    call: &Call,
    class: &'static str,
    engine: Option<Engine>,
    dictionary: Vec<u8>,
) -> Result<OrFalse<Object>> {
    let Some(engine) = engine else { return call.warning("Failed allocating zlib context").map(|()| OrFalse(None)) };
    let object = Object::new(call.vm.builtin_class(class), std::iter::empty());
    object.native::<Context>().0.replace(Some(Incremental { engine, status: ZLIB_OK, dictionary }));
    Ok(OrFalse(Some(object)))
}

#[builtin(stays_inside, returns = "DeflateContext|false")]
fn deflate_init(
    call: &Call,
    encoding: i64,
    #[optional("[]")] options: Option<OneOf<{ ARRAY | OBJECT }>>,
) -> Result<OrFalse<Object>> {
    let options = options.as_deref();
    let (level, memory) = (ranged(call, options, "level", -1, (-1, 9))?, ranged(call, options, "memory", 8, (1, 9))?);
    let (window, strategy) =
        (ranged(call, options, "window", 15, (8, 15))?, ranged(call, options, "strategy", 0, (0, 4))?);
    let dictionary = dictionary_in(call, options)?;
    call.require(is_encoding(encoding), 1, ENCODINGS)?;
    let mut engine = Engine::deflating(Tuning { level, memory, strategy, window: with_window(encoding, window) });
    engine.iter_mut().filter(|_| !dictionary.is_empty()).for_each(|engine| _ = engine.set_dictionary(&dictionary));
    new_context(call, "DeflateContext", engine, Vec::new())
}

#[builtin(stays_inside, returns = "InflateContext|false")]
fn inflate_init(
    call: &Call,
    encoding: i64,
    #[optional("[]")] options: Option<OneOf<{ ARRAY | OBJECT }>>,
) -> Result<OrFalse<Object>> {
    let (window, dictionary) =
        (ranged(call, options.as_deref(), "window", 15, (8, 15))?, dictionary_in(call, options.as_deref())?);
    if !is_encoding(encoding) {
        return Err(Throw::value_error(
            "Encoding mode must be ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP or ZLIB_ENCODING_DEFLATE",
        ));
    }
    let mut engine = Engine::inflating(with_window(encoding, window));
    // Raw data cannot ask for it.
    let needs_it_now = encoding == ZLIB_ENCODING_RAW && !dictionary.is_empty();
    engine.iter_mut().filter(|_| needs_it_now).for_each(|engine| _ = engine.set_dictionary(&dictionary));
    new_context(call, "InflateContext", engine, dictionary)
}

/// `work` runs no PHP code.
fn with_context<T>(context: &Object, work: impl FnOnce(&mut Incremental) -> T) -> T {
    work(context.native::<Context>().0.borrow_mut().as_mut().expect("only the two functions make one"))
}

fn require_flush_mode(call: &Call, mode: i64) -> Result<()> {
    let all = "must be one of ZLIB_NO_FLUSH, ZLIB_PARTIAL_FLUSH, ZLIB_SYNC_FLUSH, ZLIB_FULL_FLUSH, ZLIB_BLOCK, or ZLIB_FINISH";
    call.require((ZLIB_NO_FLUSH..=ZLIB_BLOCK).contains(&mode), 3, all)
}

#[builtin(stays_inside, returns = "string|false")]
fn deflate_add(
    call: &Call,
    #[instance_of("DeflateContext")] context: &Object,
    data: &[u8],
    #[default(ZLIB_SYNC_FLUSH)] flush_mode: i64,
) -> Result<Str> {
    require_flush_mode(call, flush_mode)?;
    let mut text = Text::new(call.vm);
    with_context(context, |own| {
        let has_work = !data.is_empty() || flush_mode == ZLIB_FINISH;
        if has_work && own.engine.run(&mut { data }, &mut text, flush_mode, usize::MAX)? == ZLIB_STREAM_END {
            own.engine.reset();
        }
        Ok(text.finish())
    })
}

#[builtin(stays_inside)]
fn inflate_add(
    call: &Call,
    #[instance_of("InflateContext")] context: &Object,
    data: &[u8],
    #[default(ZLIB_SYNC_FLUSH)] flush_mode: i64,
) -> Result<OrFalse<Str>> {
    require_flush_mode(call, flush_mode)?;
    let (mut text, mut rest) = (Text::new(call.vm), data);
    let complaint = with_context(context, |own| {
        if own.status == ZLIB_STREAM_END {
            own.engine.reset();
            own.status = ZLIB_OK;
        }
        while !data.is_empty() || flush_mode == ZLIB_FINISH {
            own.status = own.engine.run(&mut rest, &mut text, flush_mode, usize::MAX)?;
            return Ok::<_, Throw>(match own.status {
                ZLIB_OK | ZLIB_STREAM_END | ZLIB_BUF_ERROR => None,
                ZLIB_NEED_DICT if own.dictionary.is_empty() => Some(
                    "Inflating this data requires a preset dictionary, please specify it in the options array of inflate_init()",
                ),
                ZLIB_NEED_DICT if own.engine.set_dictionary(&own.dictionary) => continue,
                ZLIB_NEED_DICT => Some("Dictionary does not match expected dictionary (incorrect adler32 hash)"),
                status => Some(message_of(status)),
            });
        }
        Ok(None)
    })?;
    complaint.map_or(Ok(OrFalse(Some(text.finish()))), |complaint| call.warning(complaint).map(|()| OrFalse(None)))
}

#[builtin(stays_inside)]
fn inflate_get_status(#[instance_of("InflateContext")] context: &Object) -> i64 {
    with_context(context, |own| own.status)
}

#[builtin(stays_inside)]
fn inflate_get_read_len(#[instance_of("InflateContext")] context: &Object) -> i64 {
    with_context(context, |own| own.engine.total_read())
}
