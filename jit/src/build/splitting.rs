//! Paths that stay apart for one more opline, because joining them would only have it test what they know.
//!
//! Each is built with just the cases that suit it, and they are few, so code still grows with the source.

use minivm_lang::opline::{FRAME_HEADER_SLOTS, Opcode, Operand};
use minivm_runtime::Tag;

use super::{Builder, Path};
use crate::ir::Val;

impl Builder<'_> {
    /// Sorts the paths at the present opline into those that are to be joined.
    pub(super) fn keep_apart(&self, mut paths: Vec<Path>) -> Vec<Vec<Path>> {
        if paths.len() == 1 {
            return vec![paths];
        }
        let (opline, mut groups) = (self.opline(), Vec::new());
        let computes = opline.opcode.only_computes() || matches!(opline.opcode, Opcode::AssignOp | Opcode::Assign);
        let is_either_number = |&operand: &Operand| {
            let is_met = |tag| paths.iter().any(|path| self.tag_on(path, operand) == Some(tag));
            computes && is_met(Tag::Int) && is_met(Tag::Float)
        };
        let first = (opline.opcode != Opcode::Assign).then_some(opline.op1);
        let numbers = [first, Some(opline.op2)].map(|operand| operand.filter(is_either_number));
        let difference = |path: &Path| {
            let is_float = numbers.map(|operand| operand.and_then(|own| Some(self.tag_on(path, own)? == Tag::Float)));
            (self.callee_on(path), is_float)
        };
        while let Some(own) = paths.first().map(difference) {
            groups.push(paths.extract_if(.., |path| difference(path) == own).collect());
        }
        groups
    }

    fn tag_on(&self, path: &Path, operand: Operand) -> Option<Tag> {
        path.state.get(path.state.base() + self.site.function.slot(operand)?.index()).tags.only()
    }

    /// If the present opline belongs to a call: the callee, where the path knows it.
    fn callee_on(&self, path: &Path) -> Option<Val> {
        let opline = self.opline();
        let below = match opline.opcode {
            Opcode::DoFcall => 0,
            opcode if opcode.sends_one() && opline.op2 == Operand::Unused => FRAME_HEADER_SLOTS + opline.extended,
            _ => return None,
        };
        let window = path.state.base() + self.site.function.slot(opline.result)?.index() - below;
        path.state.get(window).payload.filter(|&callee| self.out.graph.is_fixed(callee))
    }

    /// Builds the present opline apart for each of `paths` on which it is a branch that is sure to go one way. That takes no
    /// code.
    pub(super) fn branch_where_decided(&mut self, paths: &mut Vec<Path>) {
        let opline = self.opline();
        if paths.len() == 1
            || !opline.opcode.is_test()
            || opline.jump_target().is_none()
            || !matches!(opline.op1, Operand::Tmp(_) | Operand::Cv(_))
        {
            return;
        }
        let is_identity = matches!(opline.opcode, Opcode::IsIdentical | Opcode::IsNotIdentical);
        let other = if let (Operand::Const(index), true) = (opline.op2, is_identity) {
            Some(self.site.function.constant(index).tag())
        } else {
            None
        };
        let subject = self.site.function.slot(opline.op1).map_or(0, |slot| slot.index());
        let is_decided = |path: &mut Path| {
            let state = path.state.get(path.state.base() + subject);
            let is_constant = state.payload.is_some_and(|payload| self.out.graph.is_fixed(payload));
            match (state.tags.only(), opline.opcode) {
                (None | Some(Tag::Undef | Tag::Ref), _) => false,
                (Some(tag), Opcode::Bool | Opcode::BoolNot) => tag == Tag::Null || tag == Tag::Bool && is_constant,
                (Some(tag), Opcode::TypeCheck | Opcode::Isset) => tag != Tag::Bool || is_constant,
                (Some(tag), _) => {
                    other.is_some_and(|other| other != tag || tag == Tag::Null || tag == Tag::Bool && is_constant)
                }
            }
        };
        for path in paths.extract_if(.., is_decided).collect::<Vec<_>>() {
            self.resume(path);
            self.mark_origin();
            self.build_opline();
        }
    }
}
