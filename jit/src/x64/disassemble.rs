//! Machine code as text.

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};

use super::{Emitted, Mark};
use crate::dump::Row;
use crate::ir::Graph;

/// Addresses within the trace are shown from its start.
pub fn disassemble(graph: &Graph, emitted: &Emitted) -> Vec<Row> {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_branch_leading_zeros(false);
    options.set_show_branch_size(false);

    let (mut rows, mut site, mut marks) = (Vec::new(), None, emitted.marks.iter().peekable());
    for instruction in Decoder::new(64, &emitted.code, DecoderOptions::NONE) {
        while let Some(&(_, mark)) = marks.next_if(|&&(offset, _)| offset as u64 <= instruction.ip()) {
            match mark {
                Mark::Instruction(value) => site = Some(graph[value].site),
                Mark::RarePath(_) => {}
                Mark::Loop => rows.push(Row::unplaced("loop:")),
                Mark::RarePaths => {
                    rows.push(Row::unplaced("rare paths and exits:"));
                    site = None;
                }
                Mark::Constants => return rows,
            }
        }
        let mut text = format!("  {:04x}  ", instruction.ip());
        formatter.format(&instruction, &mut text);
        rows.push(Row { site, text });
    }
    rows
}
