//! A manifest that parses is the start of its input, and is written back as just that.
#![no_main]

use minivm_archives::manifest::{Manifest, length};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert!(length(bytes).is_err() || bytes.len() >= 4);
    if let Ok(manifest) = Manifest::parse(bytes) {
        assert!(bytes.starts_with(&manifest.encode()), "{manifest:?}");
    }
});
