//! Which slots of its frame a loop uses, and how, found from its oplines.

use std::collections::BTreeMap;

use minivm_lang::flow;
use minivm_lang::opline::{Opcode, Operand, Usage};
use minivm_runtime::UserFunction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Read,
    /// Written into, or passed to what may take a reference. That seldom changes the slot itself.
    Entered,
    /// Computed from its old value, which seldom changes its type.
    Updated,
    Assigned,
}

/// The CVs that a loop names, and the temporaries that it carries round, by slot.
pub struct LoopUse(pub Vec<(u32, Use)>);

impl LoopUse {
    /// Of the loop whose head is opline `head`.
    pub fn new(function: &UserFunction, head: u32) -> Self {
        let (code, held) = (&function.code, function.flow().held_temporaries(head));
        let mut uses = BTreeMap::new();
        let mut note = |operand: Operand, how: Use| {
            let is_carried = !matches!(operand, Operand::Tmp(temporary) if !held.contains(&temporary));
            if let Some(slot) = function.slot(operand).filter(|_| is_carried) {
                uses.entry(slot.index()).and_modify(|known: &mut Use| *known = how.max(*known)).or_insert(how);
            }
        };
        for at in head..=code.oplines[head as usize].extended {
            let opline = &code.oplines[at as usize];
            let is_whole = !opline.opcode.is_step() && flow::steps(code, at).is_empty();
            for (operand, usage) in [opline.op1, opline.op2, opline.result].into_iter().zip(opline.opcode.usage()) {
                let how = match (usage, opline.opcode) {
                    _ if operand == Operand::This => Use::Read,
                    (Usage::None | Usage::Read | Usage::Peek, _) => Use::Read,
                    (Usage::Update, _) | (Usage::Place, Opcode::SendVar | Opcode::SendUnpack) => Use::Entered,
                    (Usage::Place, _) if !is_whole => Use::Entered,
                    (Usage::Place, Opcode::Assign | Opcode::AssignRef | Opcode::Unset | Opcode::MakeRef) => {
                        Use::Assigned
                    }
                    (Usage::Place, _) => Use::Updated,
                    (Usage::Write | Usage::Bind, _) => Use::Assigned,
                };
                note(operand, how);
            }
            if let (Opcode::FeFetch | Opcode::FeFetchRef, Operand::Tmp(first)) = (opline.opcode, opline.op1) {
                note(Operand::Tmp(first + 1), Use::Assigned);
                note(Operand::Tmp(first + 2), Use::Entered);
            }
        }
        Self(uses.into_iter().collect())
    }
}
