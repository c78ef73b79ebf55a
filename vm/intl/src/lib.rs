//! The part of PHP's `intl` that console programs need. It does not count as loaded, so that polyfills bring the rest.

mod intl;

use minivm_stdlib::prelude::{self, Extension};

pub const EXTENSIONS: [&Extension; 1] = [&intl::EXTENSION];
