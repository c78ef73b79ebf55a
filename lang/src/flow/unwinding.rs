//! The order in which a throw releases temporaries, which shows in destructors and in later object ids.

use crate::opline::{COLLECTOR_OFFSET, Code, FRAME_HEADER_SLOTS, Operand, Opline};

/// Puts `held`, which ascends, in PHP's order for a throw at opline `at`: first the calls that are half built,
/// innermost first and each with its arguments before its object, and then the rest.
pub fn order_for_unwinding(code: &Code, at: u32, held: &mut [u32]) {
    let [first, _, ..] = *held else { return };
    // Temporaries are a stack, so going backwards, each new low is the definition of one that is still there.
    let (mut lowest, mut last_send, mut placed) = (u32::MAX, None::<&Opline>, 0);
    for opline in code.oplines[..at as usize].iter().rev() {
        let Operand::Tmp(defined) = opline.result else { continue };
        if defined >= lowest {
            continue;
        }
        lowest = defined;
        if opline.opcode.sends() {
            last_send.get_or_insert(opline);
        } else if opline.opcode.opens_call() {
            let collector = Operand::Tmp(defined + COLLECTOR_OFFSET);
            let sent = last_send.take().map_or(0, |send| send.extended + u32::from(send.result != collector));
            let rest = &mut held[placed..];
            let below = |bound: u32| rest.partition_point(|&temporary| temporary < bound);
            let arguments = defined + FRAME_HEADER_SLOTS;
            let (start, header_end, end) = (below(defined), below(arguments), below(arguments + sent));
            rest[start..header_end].reverse();
            rest[start..end].rotate_left(header_end - start);
            rest[..end].rotate_left(start);
            placed += end - start;
        }
        if lowest <= first {
            break;
        }
    }
}
