//! INI files, and the settings that they are the syntax of.

mod parser;
pub mod settings;
pub mod startup;
mod tokens;

use parser::Parser;

use crate::prelude::*;
use crate::standard::stream::scripts::read_argument;

constants! { INI_SCANNER_NORMAL = 0, INI_SCANNER_RAW = 1, INI_SCANNER_TYPED = 2 }

fn parse(call: &Call, text: &[u8], file: &[u8], has_sections: bool, mode: i64) -> Result<OrFalse<Array>> {
    if !(INI_SCANNER_NORMAL..=INI_SCANNER_TYPED).contains(&mode) {
        return call.vm.warning("Invalid scanner mode").map(|()| OrFalse(None));
    }
    let text = &text[..memchr::memchr(0, text).unwrap_or(text.len())];
    let mut parser = Parser::new(call.vm, text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text), mode);
    match parser.document(has_sections) {
        Ok(entries) => Ok(OrFalse(Some(entries))),
        Err(parser::Failure::Thrown(throw)) => Err(throw),
        Err(parser::Failure::Unexpected(what)) => {
            let message =
                bytes!["syntax error, unexpected ", what, " in ", file, format!(" on line {}\n", parser.line())];
            call.vm.warning(message).map(|()| OrFalse(None))
        }
    }
}

#[builtin]
fn parse_ini_string(
    call: &Call,
    ini_string: &[u8],
    #[default(false)] process_sections: bool,
    #[default(INI_SCANNER_NORMAL)] scanner_mode: i64,
) -> Result<OrFalse<Array>> {
    parse(call, ini_string, b"Unknown", process_sections, scanner_mode)
}

#[builtin]
fn parse_ini_file(
    call: &Call,
    filename: &[u8],
    #[default(false)] process_sections: bool,
    #[default(INI_SCANNER_NORMAL)] scanner_mode: i64,
) -> Result<OrFalse<Array>> {
    call.require(!filename.is_empty(), 1, NOT_EMPTY)?;
    let Some(text) = read_argument(call, filename)? else { return Ok(OrFalse(None)) };
    parse(call, &text, filename, process_sections, scanner_mode)
}
