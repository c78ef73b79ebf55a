//! Any source gives either oplines that keep the rules of flow and can be listed, or a located error.
#![no_main]

use minivm_fuzz::{check_diagnostics, check_error};
use minivm_lang::{StartMode, compile, flow, parse_file};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    match parse_file(text, StartMode::CodeOrTag).and_then(|tree| compile(&tree, b"/fuzz/input.php", false)) {
        Ok(compiled) => {
            check_diagnostics(&compiled.diagnostics, text);
            assert!(compiled.halt_offset.is_none_or(|offset| offset <= text.len()));
            let listing = compiled.script.to_string();
            flow::check(&compiled.script).unwrap_or_else(|fault| panic!("{fault}\n{listing}"));
        }
        Err(error) => check_error(&error, text),
    }
});
