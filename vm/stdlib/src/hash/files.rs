//! Digests of files and streams, which are read a piece at a time.

use super::{State, any_algorithm, cryptographic, with_state};
use crate::prelude::*;
use crate::standard::files::require_path;
use crate::standard::stream::Stream;
use crate::standard::stream::handle::{Open, stream_of};
use crate::standard::stream::io::{open_argument, open_without_context};
use crate::standard::string::encoding::digest_text;

fn digest_of(call: &Call, mut state: State, open: Option<Open>, binary: bool) -> Result<OrFalse<Str>> {
    let Some(open) = open else { return Ok(OrFalse(None)) };
    let update = |piece: Str| {
        state.inner.update(&piece);
        Ok(true)
    };
    let total = open.using(call.into(), |stream| stream.drain(call.into(), usize::MAX, update))?;
    total.map(|_| digest_text(call.vm, &state.finish(&[]), binary)).transpose().map(OrFalse)
}

#[builtin]
fn hash_file(
    call: &Call,
    algo: &[u8],
    filename: &[u8],
    #[default(false)] binary: bool,
    #[optional("[]")] options: Option<&Array>,
) -> Result<OrFalse<Str>> {
    require_path(call, 2, filename)?;
    digest_of(
        call,
        State::new(call, any_algorithm(call, algo)?, options)?,
        open_argument(call, filename, b"rb", false, None)?,
        binary,
    )
}

#[builtin]
fn hash_hmac_file(
    call: &Call,
    algo: &[u8],
    filename: &[u8],
    #[sensitive] key: &[u8],
    #[default(false)] binary: bool,
) -> Result<OrFalse<Str>> {
    require_path(call, 2, filename)?;
    digest_of(
        call,
        State::keyed(cryptographic(call, algo)?, key),
        open_argument(call, filename, b"rb", false, None)?,
        binary,
    )
}

fn update_from(call: &Call, context: &Object, stream: &Stream, limit: usize) -> Result<Option<usize>> {
    with_state(call, context, |_| ())?;
    stream
        .drain(call.into(), limit, |piece| with_state(call, context, |state| state.inner.update(&piece)).map(|()| true))
}

#[builtin]
fn hash_update_stream(
    call: &Call,
    #[instance_of("HashContext")] context: &Object,
    stream: &Resource,
    #[default(-1)] length: i64,
) -> Result<usize> {
    Ok(update_from(call, context, &*stream_of(call, stream)?, length.try_into().unwrap_or(usize::MAX))?.unwrap_or(0))
}

#[builtin]
fn hash_update_file(
    call: &Call,
    #[instance_of("HashContext")] context: &Object,
    filename: &[u8],
    #[default(None)] stream_context: Option<&Resource>,
) -> Result<bool> {
    require_path(call, 2, filename)?;
    let Some(open) = open_argument(call, filename, b"rb", false, stream_context)? else { return Ok(false) };
    Ok(open.using(call.into(), |stream| update_from(call, context, stream, usize::MAX))?.is_some())
}

/// For the functions that have their algorithm in their name.
pub fn digest_of_file(call: &Call, algorithm: &[u8], filename: &[u8], binary: bool) -> Result<OrFalse<Str>> {
    let state = State::new(call, any_algorithm(call, algorithm)?, None)?;
    digest_of(call, state, open_without_context(call, filename, b"rb", false)?, binary)
}
