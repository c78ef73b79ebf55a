//! What libraries use of PHP's `openssl`. The cryptography is RustCrypto's.

mod openssl;

use minivm_stdlib::prelude::{self, Extension};

pub const EXTENSIONS: [&Extension; 1] = [&openssl::EXTENSION];
