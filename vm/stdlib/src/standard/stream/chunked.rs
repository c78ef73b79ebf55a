//! The chunked transfer encoding of HTTP, for a filter that gets its input in pieces.

/// The place in a chunked HTTP body.
#[derive(Clone, Copy, Default)]
pub enum Chunks {
    #[default]
    Start,
    Size(usize),
    Extension(usize),
    SizeEnd(usize),
    Body(usize),
    BodyEnd,
    Trailer,
    /// The rest passes as it is.
    Invalid,
}

impl Chunks {
    pub fn join(&mut self, input: &[u8]) -> Vec<u8> {
        let mut body = Vec::new();
        for &byte in input {
            let digit = char::from(byte).to_digit(16).map(|digit| digit as usize);
            *self = match (*self, byte, digit) {
                (Self::Start, _, Some(digit)) => Self::Size(digit),
                (Self::Size(size), _, Some(digit)) => Self::Size(size << 4 | digit),
                (Self::Size(0) | Self::Extension(0) | Self::SizeEnd(0), b'\n', _) | (Self::Trailer, ..) => {
                    Self::Trailer
                }
                (Self::Size(size) | Self::Extension(size) | Self::SizeEnd(size), b'\n', _) => Self::Body(size),
                (Self::Size(size) | Self::Extension(size), b'\r', _) => Self::SizeEnd(size),
                (Self::Size(size) | Self::Extension(size), ..) => Self::Extension(size),
                (Self::Body(left @ 1..), ..) => {
                    body.push(byte);
                    Self::Body(left - 1)
                }
                (Self::Body(0), b'\r', _) => Self::BodyEnd,
                (Self::Body(0) | Self::BodyEnd, b'\n', _) => Self::Start,
                _ => {
                    body.push(byte);
                    Self::Invalid
                }
            };
        }
        body
    }
}
