//! Machine code as text, marked with source lines.

use std::fmt::Write;

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};

use super::Emitted;
use super::emit::Mark;

/// Addresses within the trace are shown from its start.
pub fn disassemble(emitted: &Emitted) -> String {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_branch_leading_zeros(false);
    options.set_show_branch_size(false);

    let (mut text, mut line, mut marks) = (String::new(), None, emitted.marks.iter().peekable());
    for instruction in Decoder::new(64, &emitted.code, DecoderOptions::NONE) {
        while let Some((_, mark)) = marks.next_if(|&&(offset, _)| offset as u64 <= instruction.ip()) {
            match mark {
                Mark::Opline(site) if line.replace(site.line()) == Some(site.line()) => {}
                Mark::Opline(site) => _ = writeln!(text, "  ; line {}", site.line()),
                Mark::Loop => (text, line) = (text + "loop:\n", None),
                Mark::RarePaths => text += "rare paths and exits:\n",
                Mark::Constants => return text,
            }
        }
        _ = write!(text, "  {:04x}  ", instruction.ip());
        formatter.format(&instruction, &mut text);
        text.push('\n');
    }
    text
}
