//! Moves what is invariant out of loops, inner ones first, to the `Landing` before each. A check takes the landing's exit.
//!
//! Arithmetic and checks can be done early on any path. A load can only if the checks that make it safe have gone before
//! it. So none moves once a check of invariants has stayed, or from a block whose tag or class a check that stayed has read.
//! A payload can be invariant while its tag is not, so once a check of what may be a tag has stayed, a load moves only if
//! the code before the loop has shown what it reads from. Elements, whose safety rests on their index, never move.

use minivm_runtime::Tag;

use super::memory::{Address, Contents};
use super::pointers;
use crate::ir::{BlockId, Condition, ExitId, Field, Flow, Graph, Ins, Loop, Op, Val, ValMap};

/// Changes no edge.
pub fn hoist_invariants(graph: &mut Graph, flow: &Flow) -> bool {
    if flow.loops.is_empty() {
        return false;
    }
    let mut is_variant = ValMap::new(graph, false);
    for own in flow.loops.iter().rev() {
        let &[(before, _)] = flow.forward_predecessors(own.header) else { continue };
        // One that is not just before the jump belongs to something that has turned out to be no loop.
        let [.., landing, _] = graph[before].body[..] else { continue };
        if graph[landing].op != Op::Landing {
            continue;
        }
        let (position, exit) = (graph[before].body.len() - 2, graph[landing].exit);
        let values: Vec<Val> = own
            .blocks
            .iter()
            .flat_map(|&block| graph[block].params.iter().chain(&graph[block].body))
            .copied()
            .collect();
        values.iter().for_each(|&value| is_variant[value] = true);
        let may_write = |value: &Val| {
            !graph[*value].op.is_shareable() && !matches!(graph[*value].op, Op::Load(_) | Op::Param | Op::Jump)
        };
        let writers = values.iter().copied().filter(may_write).collect();
        let mut hoister = Hoister {
            is_variant: &mut is_variant,
            writers,
            doubted: Vec::new(),
            is_barred: false,
            awaits_a_tag: false,
            dominators: flow.order.iter().copied().filter(|&block| flow.dominates(block, before)).collect(),
            hoisted: Vec::new(),
        };
        hoister.run(graph, own, exit);
        graph[before].body.splice(position..position, hoister.hoisted);
        values.iter().for_each(|&value| is_variant[value] = false);
    }
    false
}

struct Hoister<'a> {
    is_variant: &'a mut ValMap<bool>,
    writers: Vec<Val>,
    doubted: Vec<Val>,
    is_barred: bool,
    awaits_a_tag: bool,
    /// The blocks that have always run when the loop starts.
    dominators: Vec<BlockId>,
    hoisted: Vec<Val>,
}

impl Hoister<'_> {
    fn run(&mut self, graph: &mut Graph, own: &Loop, exit: Option<ExitId>) {
        for &block in &own.blocks {
            self.block(graph, block, graph[block].coldness <= graph[own.header].coldness, exit);
        }
    }

    fn block(&mut self, graph: &mut Graph, block: BlockId, is_hot: bool, exit: Option<ExitId>) {
        let mut body = std::mem::take(&mut graph[block].body);
        body.retain(|&value| {
            let ins = graph[value];
            let is_invariant = ins.operands.iter().all(|&operand| !self.is_variant[operand]);
            if is_invariant && is_hot && self.can_move(graph, value, &ins) {
                graph[value].exit = ins.exit.and(exit);
                self.is_variant[value] = false;
                self.hoisted.push(value);
                return false;
            }
            if let Op::Guard(condition) = ins.op {
                self.is_barred |= is_invariant && !orders_numbers(graph, condition, &ins);
                self.awaits_a_tag |= may_test_a_tag(graph, condition, &ins);
                ins.operands.iter().for_each(|&operand| self.doubt(graph, operand));
            }
            true
        });
        graph[block].body = body;
    }

    /// Notes that a check which stays has read `value`.
    fn doubt(&mut self, graph: &Graph, value: Val) {
        let ins = &graph[value];
        match ins.op {
            Op::Load(field) if field.is_tag() || field == Field::Class => self.doubted.push(ins.operands[0]),
            op if op.is_shareable() && self.is_variant[value] => {
                // A test for several tags computes with the tag, and one for several classes asks a helper.
                let loads = ins
                    .operands
                    .iter()
                    .flat_map(|&operand| [operand].into_iter().chain(graph[operand].operands.to_vec()));
                let loads: Vec<Val> = loads.filter(|&operand| matches!(graph[operand].op, Op::Load(_))).collect();
                loads.into_iter().for_each(|load| self.doubt(graph, load));
            }
            _ => {}
        }
    }

    fn can_move(&self, graph: &Graph, value: Val, ins: &Ins) -> bool {
        match ins.op {
            _ if ins.ends_block() => false,
            Op::Div | Op::Rem | Op::CheckStacks | Op::Landing => false,
            Op::Load(field) => {
                !self.is_barred
                    && !self.doubted.contains(&ins.operands[0])
                    && pointers::owner_of(field).is_some_and(|tag| self.points_to(graph, ins.operands[0], tag))
                    && self.stays(graph, value)
            }
            Op::Call(helper) => !self.is_barred && helper.is_about_classes(),
            op => op.is_shareable() && !(self.is_barred && op.can_fail()),
        }
    }

    fn points_to(&self, graph: &Graph, base: Val, tag: Tag) -> bool {
        let mut runs = self.dominators.iter().map(|&block| &graph[block].body[..]).chain([&self.hoisted[..]]);
        !self.awaits_a_tag || runs.any(|run| pointers::proves(graph, run, base, tag))
    }

    /// Whether the loop leaves alone what `load` reads.
    fn stays(&self, graph: &Graph, load: Val) -> bool {
        let mut contents = Contents::default();
        Address::of(graph, &graph[load]).into_iter().for_each(|address| contents.learn(address, load));
        self.writers.iter().for_each(|&writer| contents.forget_changed_in_loop(graph, &graph[writer]));
        !contents.is_empty()
    }
}

/// Tags are compared with each other for equality, and otherwise only with small constants.
fn may_test_a_tag(graph: &Graph, condition: Condition, guard: &Ins) -> bool {
    let is_small = |&operand: &Val| graph.bits(operand).is_some_and(|bits| (0..=u8::MAX.into()).contains(&bits));
    let is_other_field = matches!(graph[guard.operands[0]].op, Op::Load(field) if !field.is_tag());
    let compares_so =
        matches!(condition, Condition::Equal | Condition::NotEqual) || guard.operands.iter().any(is_small);
    compares_so && !condition.is_float() && !is_other_field
}

/// Whether the guard is sure to say nothing of a tag or a class, and so to make no load from a header safe.
fn orders_numbers(graph: &Graph, condition: Condition, guard: &Ins) -> bool {
    let is_number = |&operand: &Val| match graph[operand].op {
        Op::Load(field) => !field.is_tag() && field != Field::Layout,
        op => matches!(op, Op::Const | Op::AddChecked | Op::SubChecked | Op::MulChecked),
    };
    !matches!(condition, Condition::Equal | Condition::NotEqual) && guard.operands.iter().all(is_number)
}
