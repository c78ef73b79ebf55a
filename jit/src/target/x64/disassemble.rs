//! Machine code as text.

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};

use super::{Emitted, Mark};
use crate::ir::Val;

/// Each line with the instruction that it is for. Addresses within the code are shown from its start.
pub fn disassemble(emitted: &Emitted) -> Vec<(Option<Val>, String)> {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_branch_leading_zeros(false);
    options.set_show_branch_size(false);

    let (mut rows, mut current, mut marks) = (Vec::new(), None, emitted.marks.iter().peekable());
    for instruction in Decoder::new(64, &emitted.code, DecoderOptions::NONE) {
        while let Some(&(_, mark)) = marks.next_if(|&&(offset, _)| offset as u64 <= instruction.ip()) {
            match mark {
                Mark::Instruction(value) => current = Some(value),
                Mark::Loop => rows.push((None, "loop:".into())),
                Mark::RarePaths => rows.push((None, "rare paths and exits:".into())),
                Mark::Exits => current = None,
                Mark::Constants => return rows,
            }
        }
        let mut text = format!("  {:04x}  ", instruction.ip());
        formatter.format(&instruction, &mut text);
        rows.push((current, text));
    }
    rows
}
