//! Compression and archives: a folder for each of PHP's extensions, and [`storage`] for what they share.

mod phar;
mod storage;
mod zip;
mod zlib;

use minivm_stdlib::prelude::{self, Extension};
pub use phar::manifest;

pub const EXTENSIONS: [&Extension; 3] = [&zlib::EXTENSION, &zip::EXTENSION, &phar::EXTENSION];
