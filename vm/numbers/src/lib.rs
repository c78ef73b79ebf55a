//! Exact numbers of any size. The arithmetic is `dashu-int`'s.

mod bcmath;
mod gmp;
mod integers;

use minivm_stdlib::prelude::{self, Extension};

pub const EXTENSIONS: [&Extension; 2] = [&bcmath::EXTENSION, &gmp::EXTENSION];
