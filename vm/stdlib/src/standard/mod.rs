//! Strings, arrays, files, streams and the rest of PHP's oldest functions.

extension!(
    standard,
    STANDARD_MEMBERS,
    Extension { name: "standard", needs: &[("uri", "Required"), ("session", "Optional")] }
);

pub mod array;
pub mod assertions;
pub mod buffering;
pub mod callables;
pub mod clock;
pub mod dump;
pub mod environment;
pub mod files;
pub mod highlighting;
pub mod html;
pub mod image_types;
pub mod information;
pub mod ini;
pub mod locale;
pub mod logging;
pub mod math;
pub mod network;
pub mod password;
pub mod process;
pub mod serialization;
pub mod shuffling;
pub mod stream;
pub mod string;
pub mod ticks;
pub mod types;
pub mod variables;

use crate::prelude::extension;
