//! Assembles one [`Code`]: appends oplines, and hands out temporaries, CVs, constants and labels.
//!
//! Until [`Builder::finish`], every jump target is a label's number. That lets oplines be discarded after the fact,
//! when it turns out that they were not needed.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::opline::{Code, HandlerKind, Literal, Opcode, Operand, Opline};

#[derive(Clone, Copy, Debug)]
pub(super) struct Label(pub(super) u32);

impl Label {
    /// The result operand of a test that jumps here when its outcome is `outcome`.
    pub(super) fn taken_if(self, outcome: bool) -> Operand {
        if outcome { Operand::JumpIfTrue(self.0) } else { Operand::JumpIfFalse(self.0) }
    }
}

/// A constant's identity. Floats go by their bits, which keeps `0.0` and `-0.0` apart.
#[derive(PartialEq, Eq, Hash)]
enum ConstantKey {
    Null,
    Bool(bool),
    Int(i64),
    Float(u64),
    String(Box<[u8]>),
    EmptyArray,
}

#[derive(Default)]
pub(super) struct Builder {
    pub(super) code: Code,
    /// The source line that new oplines get. As in PHP, it is that of the construct most recently begun.
    pub(super) line: u32,
    /// The lowest free temporary.
    pub(super) top: u32,
    /// The multiplicative hasher does badly on floats, whose low bits are often all zero.
    constants: std::collections::HashMap<ConstantKey, u32, foldhash::fast::RandomState>,
    variables: FxHashMap<Box<[u8]>, u32>,
    pub(super) assigns_response_header: bool,
    label_positions: Vec<u32>,
    last_label_position: Option<usize>,
    discarded: Vec<Range<usize>>,
}

impl Builder {
    /// The index of the next opline.
    pub(super) fn position(&self) -> usize {
        self.code.oplines.len()
    }

    pub(super) fn emit(&mut self, opcode: Opcode, op1: Operand, op2: Operand, result: Operand) -> &mut Opline {
        self.code.oplines.push_mut(Opline { opcode, op1, op2, result, extended: 0, line: self.line })
    }

    /// Emits an opline with one operand and no result.
    pub(super) fn emit_effect(&mut self, opcode: Opcode, op1: Operand) -> &mut Opline {
        self.emit(opcode, op1, Operand::Unused, Operand::Unused)
    }

    /// Emits an opline that consumes all temporaries from `base` up, and leaves its result in `base`.
    pub(super) fn emit_value(&mut self, base: u32, opcode: Opcode, op1: Operand, op2: Operand) -> &mut Opline {
        let result = self.result_at(base);
        self.emit(opcode, op1, op2, result)
    }

    /// Frees the temporaries above `base`, and takes `base`.
    pub(super) fn result_at(&mut self, base: u32) -> Operand {
        self.reserve_below(base + 1);
        Operand::Tmp(base)
    }

    pub(super) fn new_temporary(&mut self) -> Operand {
        self.result_at(self.top)
    }

    /// Makes `top` the lowest free temporary.
    pub(super) fn reserve_below(&mut self, top: u32) {
        self.top = top;
        self.code.temporaries = self.code.temporaries.max(top);
    }

    /// Copies `operand` to the temporary `base`, unless it is there already, and frees those above.
    pub(super) fn move_to(&mut self, base: u32, operand: Operand) -> Operand {
        let result = self.result_at(base);
        if operand != result {
            self.emit(Opcode::QmAssign, operand, Operand::Unused, result);
        }
        result
    }

    /// An operand to consume in place of `operand`, which stays usable.
    pub(super) fn duplicate(&mut self, operand: Operand) -> Operand {
        match operand {
            Operand::Tmp(_) => self.emit_value(self.top, Opcode::CopyTmp, operand, Operand::Unused).result,
            _ => operand,
        }
    }

    pub(super) fn free_if_temporary(&mut self, operand: Operand) {
        if let Operand::Tmp(_) = operand {
            self.emit_effect(Opcode::Free, operand);
        }
    }

    pub(super) fn variable(&mut self, name: &[u8]) -> Operand {
        if let Some(&index) = self.variables.get(name) {
            return Operand::Cv(index);
        }
        // Opening a URL assigns it by name.
        self.code.has_named_variables |= name == b"http_response_header";
        let index = self.code.variables.len() as u32;
        self.code.variables.push(name.into());
        self.variables.insert(name.into(), index);
        Operand::Cv(index)
    }

    /// A CV that no name reaches.
    pub(super) fn hidden_variable(&mut self) -> Operand {
        self.code.variables.push(Box::default());
        Operand::Cv(self.code.variables.len() as u32 - 1)
    }

    /// See [`Code::surplus`].
    pub(super) fn surplus_variable(&mut self) -> Operand {
        let variables = &mut self.code.variables;
        Operand::Cv(*self.code.surplus.get_or_insert_with(|| {
            variables.push(Box::default());
            variables.len() as u32 - 1
        }))
    }

    /// The CV called `name`, if the code has had it so far.
    pub(super) fn known_variable(&self, name: &[u8]) -> Option<Operand> {
        self.variables.get(name).copied().map(Operand::Cv)
    }

    pub(super) fn constant(&mut self, literal: Literal) -> Operand {
        let key = match &literal {
            Literal::Null => Some(ConstantKey::Null),
            Literal::Bool(value) => Some(ConstantKey::Bool(*value)),
            Literal::Int(value) => Some(ConstantKey::Int(*value)),
            Literal::Float(value) => Some(ConstantKey::Float(value.to_bits())),
            Literal::String(bytes) => Some(ConstantKey::String(bytes.clone())),
            Literal::Array(elements) => elements.is_empty().then_some(ConstantKey::EmptyArray),
        };
        let next = self.code.constants.len() as u32;
        let index = key.map_or(next, |key| *self.constants.entry(key).or_insert(next));
        if index == next {
            self.code.constants.push(literal);
        }
        Operand::Const(index)
    }

    pub(super) fn string(&mut self, bytes: &[u8]) -> Operand {
        self.constant(Literal::String(bytes.into()))
    }

    /// The value of `operand`, if it is a constant.
    pub(super) fn literal(&self, operand: Operand) -> Option<&Literal> {
        if let Operand::Const(index) = operand { Some(&self.code.constants[index as usize]) } else { None }
    }

    pub(super) fn new_label(&mut self) -> Label {
        self.label_positions.push(0);
        Label(self.label_positions.len() as u32 - 1)
    }

    /// Makes `label` stand for the next opline.
    pub(super) fn bind(&mut self, label: Label) {
        self.label_positions[label.0 as usize] = self.position() as u32;
        self.last_label_position = Some(self.position());
    }

    /// Binds `label` to a new `Loop`, which is dropped again if nothing jumps back to it.
    pub(super) fn bind_loop_head(&mut self, label: Label) {
        self.bind(label);
        self.emit_effect(Opcode::Loop, Operand::Unused);
    }

    pub(super) fn jump(&mut self, label: Label) {
        self.emit_effect(Opcode::Jmp, Operand::Unused).extended = label.0;
    }

    /// Jumps to `label` if the truth of `operand` is `outcome`. A test that has just computed it does the jump itself.
    pub(super) fn jump_if(&mut self, operand: Operand, outcome: bool, label: Label) {
        let is_join = self.last_label_position == Some(self.position());
        match self.code.oplines.last_mut() {
            Some(last) if !is_join && last.opcode.is_test() && last.result == operand => {
                last.result = label.taken_if(outcome);
            }
            _ => _ = self.emit(Opcode::Bool, operand, Operand::Unused, label.taken_if(outcome)),
        }
    }

    /// Leaves these oplines out of the finished code. A label on one of them moves to the next that is kept.
    pub(super) fn discard(&mut self, oplines: Range<usize>) {
        self.discarded.push(oplines);
    }

    /// Takes back the opline `at`.
    pub(super) fn retract(&mut self, at: usize) {
        if at + 1 == self.position() {
            self.code.oplines.pop();
        } else {
            self.discard(at..at + 1);
        }
    }

    pub(super) fn finish(mut self) -> Code {
        let kept = self.kept_oplines();
        let mut new_index = Vec::with_capacity(kept.len());
        kept.iter().fold(0, |index, &keep| {
            new_index.push(index);
            index + u32::from(keep)
        });
        let resolve = |label: &mut u32| *label = new_index[self.label_positions[*label as usize] as usize];

        let Code { oplines, jump_tables, handlers, .. } = &mut self.code;
        let mut kept = kept.into_iter();
        oplines.retain(|_| kept.next() == Some(true));
        oplines.shrink_to_fit();
        for at in 0..oplines.len() {
            let opline = &mut oplines[at];
            match &mut opline.result {
                Operand::JumpIfTrue(target) | Operand::JumpIfFalse(target) => resolve(target),
                _ if opline.opcode.jumps() => resolve(&mut opline.extended),
                _ => {}
            }
            if let Some(head) = opline.jump_target().filter(|&target| target as usize <= at) {
                oplines[head as usize].extended = at as u32;
            }
        }
        for table in jump_tables {
            table.ints.values_mut().chain(table.strings.values_mut()).chain([&mut table.default]).for_each(resolve);
        }
        handlers.retain_mut(|handler| {
            if let HandlerKind::Catch(target) | HandlerKind::Finally(target) = &mut handler.kind {
                resolve(target);
            }
            (handler.start, handler.end) = (new_index[handler.start as usize], new_index[handler.end as usize]);
            handler.start < handler.end
        });
        self.code
    }

    /// Whether each opline stays: it was not discarded, and if it is a `Loop`, something jumps back to it.
    fn kept_oplines(&self) -> Vec<bool> {
        let mut kept: Vec<bool> = self.code.oplines.iter().map(|opline| opline.opcode != Opcode::Loop).collect();
        for range in &self.discarded {
            kept[range.clone()].fill(false);
        }
        for (at, opline) in self.code.oplines.iter().enumerate() {
            let target = opline.jump_target().map(|label| self.label_positions[label as usize] as usize);
            if let Some(head) = target.filter(|&target| kept[at] && target <= at) {
                kept[head] = true;
            }
        }
        kept
    }
}
