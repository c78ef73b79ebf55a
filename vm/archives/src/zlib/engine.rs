//! zlib's streams, behind one safe type.

use std::ffi::{CStr, c_int};
use std::mem::MaybeUninit;

use libz_sys::{self as z, z_stream};

use crate::prelude::*;

const LARGEST_PIECE: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Tuning {
    pub level: i64,
    /// The logarithm of the window's size: negated for raw data, with 16 more for gzip, and with 32 more for either header.
    pub window: i64,
    pub memory: i64,
    pub strategy: i64,
}

impl Tuning {
    pub fn new(level: i64, window: i64, memory: i64) -> Self {
        Self { level, window, memory, strategy: 0 }
    }
}

pub struct Engine {
    /// zlib points back to it. It is never read whole, since its callbacks start as null.
    stream: Box<MaybeUninit<z_stream>>,
    is_deflating: bool,
    _charge: Charge,
}

pub fn version() -> &'static [u8] {
    // SAFETY: the call gives a constant.
    unsafe { CStr::from_ptr(z::zlibVersion()) }.to_bytes()
}

impl Engine {
    fn new(is_deflating: bool, start: impl FnOnce(*mut z_stream) -> c_int) -> Option<Self> {
        let mut stream = Box::new(MaybeUninit::zeroed());
        let _charge = Charge::new(if is_deflating { 270 << 10 } else { 40 << 10 });
        if start(stream.as_mut_ptr()) == z::Z_OK { Some(Self { stream, is_deflating, _charge }) } else { None }
    }

    pub fn deflating(Tuning { level, window, memory, strategy }: Tuning) -> Option<Self> {
        let ([level, window, memory, strategy], size) =
            ([level, window, memory, strategy].map(|own| own as c_int), size_of::<z_stream>());
        // SAFETY: the stream is all zeros, as the call asks.
        Self::new(true, |stream| unsafe {
            z::deflateInit2_(stream, level, z::Z_DEFLATED, window, memory, strategy, z::zlibVersion(), size as c_int)
        })
    }

    pub fn inflating(window: i64) -> Option<Self> {
        // SAFETY: the stream is all zeros, as the call asks.
        Self::new(false, |stream| unsafe {
            z::inflateInit2_(stream, window as c_int, z::zlibVersion(), size_of::<z_stream>() as c_int)
        })
    }

    pub fn reset(&mut self) {
        // SAFETY: the stream has been started in that direction.
        unsafe { (if self.is_deflating { z::deflateReset } else { z::inflateReset })(self.stream.as_mut_ptr()) };
    }

    pub fn set_dictionary(&mut self, words: &[u8]) -> bool {
        let set = if self.is_deflating { z::deflateSetDictionary } else { z::inflateSetDictionary };
        // SAFETY: likewise, and the call copies the words.
        unsafe { set(self.stream.as_mut_ptr(), words.as_ptr(), words.len() as _) == z::Z_OK }
    }

    pub fn total_read(&self) -> i64 {
        // SAFETY: zlib keeps this field.
        unsafe { (*self.stream.as_ptr()).total_in as i64 }
    }

    /// Takes from the front of `input`. Returns zlib's status, and how much it has written.
    pub fn step(&mut self, input: &mut &[u8], output: &mut [u8], flush: i64) -> (i64, usize) {
        let (stream, run) = (self.stream.as_mut_ptr(), if self.is_deflating { z::deflate } else { z::inflate });
        // SAFETY: the stream has been started, and is given the two buffers only for this call. No string has 4 GiB.
        unsafe {
            ((*stream).next_in, (*stream).avail_in) = (input.as_ptr().cast_mut(), input.len() as _);
            ((*stream).next_out, (*stream).avail_out) = (output.as_mut_ptr(), output.len() as _);
            let status = run(stream, flush as c_int);
            *input = &input[input.len() - (*stream).avail_in as usize..];
            (status.into(), output.len() - (*stream).avail_out as usize)
        }
    }

    /// Goes on until it has nothing more to write, or has written more than `most` in all.
    pub fn run(&mut self, input: &mut &[u8], output: &mut Text, flush: i64, most: usize) -> Result<i64> {
        loop {
            let start = output.string.len();
            let room = if self.is_deflating { input.len() / 2 + 64 } else { 4 * input.len() + 64 }
                .max(start / 4)
                .min(LARGEST_PIECE);
            output.fill(0, room)?;
            let (status, count) = self.step(input, &mut output.string.as_bytes_mut()[start..], flush);
            output.string.truncate(start + count);
            let may_have_more = count == room && matches!(status as c_int, z::Z_OK | z::Z_BUF_ERROR);
            if !may_have_more || output.string.len() > most {
                return Ok(status);
            }
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // SAFETY: the stream has been started in that direction.
        unsafe { (if self.is_deflating { z::deflateEnd } else { z::inflateEnd })(self.stream.as_mut_ptr()) };
    }
}
