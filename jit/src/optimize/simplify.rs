//! One walk that folds each instruction, shares repeats, and forwards loads and stores.
//!
//! Everything earlier in a trace dominates everything later, so one table of seen instructions serves the whole walk,
//! and a branch starts with a copy.
//! A field that the loop both changes and reads, such as the value in a reference, becomes a parameter of the loop.
//! The walk repeats while it finds parameters that never change; each round removes one, so that ends.

use rustc_hash::FxHashMap;

use super::fold::{Fold, fold};
use super::memory::{Address, Contents};
use crate::ir::{Class, Condition, Graph, Ins, LoopParam, Op, Operands, Val};

const ROUNDS: usize = 3;

pub fn simplify(graph: &mut Graph) {
    for round in 0..ROUNDS {
        let mut walk = Walk::default();
        if !walk.remove_constant_params(graph) && round > 0 {
            break;
        }
        walk.seen.reserve(graph.blocks[0].body.len());
        walk.rewritten_snapshots = vec![false; graph.snapshots.len()];
        walk.block(graph, 0);
        if graph.blocks.len() > 1 {
            walk.repeat(graph);
        }
    }
}

#[derive(Clone, Default)]
struct Walk {
    replacements: Vec<Option<Val>>,
    seen: FxHashMap<(Op, Class, Operands), Val>,
    heap: Contents,
    /// In the loop: what the first iteration left in fields that this one has not changed so far.
    heap_on_entry: Contents,
    /// Loads of such fields, each with the first iteration's value.
    carried: Vec<(Val, Address, Val)>,
    rewritten_snapshots: Vec<bool>,
}

impl Walk {
    fn resolve(&self, mut value: Val) -> Val {
        while let Some(&Some(replacement)) = self.replacements.get(value.index()) {
            value = replacement;
        }
        value
    }

    fn replace(&mut self, value: Val, replacement: Val) {
        if self.replacements.len() <= value.index() {
            self.replacements.resize(2 * value.index() + 1, None);
        }
        self.replacements[value.index()] = Some(replacement);
    }

    /// Replaces each parameter of the loop that every iteration leaves as it was, and says whether there was one.
    fn remove_constant_params(&mut self, graph: &mut Graph) -> bool {
        let params = graph.loop_params();
        let mut keep = vec![true; params.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (kept, &LoopParam { param, first, ref again }) in keep.iter_mut().zip(&params) {
                if *kept && again.iter().all(|&again| [param, first].contains(&self.resolve(again))) {
                    self.replace(param, first);
                    (*kept, changed) = (false, true);
                }
            }
        }
        graph.retain_loop_params(&keep);
        keep.contains(&false)
    }

    fn repeat(mut self, graph: &mut Graph) {
        self.heap_on_entry = self.heap.clone();
        let bodies = graph.blocks_from(1).into_iter().flat_map(|block| &graph.blocks[block].body);
        bodies.for_each(|&value| self.heap.forget_changed_in_loop(graph, &graph[value]));
        let mut ends = self.block(graph, 1);
        let carried = std::mem::take(&mut self.carried);
        ends.push((1, self));
        ends.retain(|(block, _)| graph.blocks[*block].jump.is_some());
        for (load, address, first) in carried {
            let at_end = |(_, walk): &(usize, Self)| match walk.heap.get(address) {
                Some(known) => Some(walk.resolve(known)),
                None => walk.heap_on_entry.get(address).map(|_| load),
            };
            let Some(again) = ends.iter().map(at_end).collect::<Option<Vec<_>>>() else { continue };
            graph.blocks[1].body.retain(|&value| value != load);
            graph[load] = Ins { op: Op::Param, operands: Operands::default(), imm: 0, ..graph[load] };
            graph.blocks[1].params.push(load);
            // A branch that nothing leads to any more keeps the right number of arguments.
            graph.blocks.iter_mut().filter_map(|block| block.jump.as_mut()).for_each(|jump| jump.push(first));
            for ((block, _), again) in ends.iter().zip(again) {
                graph.blocks[*block].jump.iter_mut().flatten().last().into_iter().for_each(|last| *last = again);
            }
        }
    }

    /// Returns the branches that the block leads to, each with the walk as it ended there.
    fn block(&mut self, graph: &mut Graph, block: usize) -> Vec<(usize, Self)> {
        let (mut body, mut ends) = (std::mem::take(&mut graph.blocks[block].body), Vec::<(usize, Self)>::new());
        body.retain(|&value| {
            let branch = graph.branch_from(value).filter(|&branch| ends.iter().all(|(done, _)| *done != branch));
            let fork = branch.map(|branch| (branch, self.clone()));
            let stays = self.instruction(graph, value);
            if let (true, Some((branch, mut walk))) = (stays, fork) {
                ends.extend(walk.block(graph, branch));
                ends.push((branch, walk));
            }
            stays
        });
        graph.blocks[block].jump.iter_mut().flatten().for_each(|argument| *argument = self.resolve(*argument));
        graph.blocks[block].body = body;
        ends
    }

    /// Simplifies one instruction, and says whether it stays.
    fn instruction(&mut self, graph: &mut Graph, value: Val) -> bool {
        let mut ins = graph[value];
        ins.operands.iter_mut().for_each(|operand| *operand = self.resolve(*operand));
        fold_address(graph, &mut ins);
        let folded = loop {
            match fold(graph, &ins) {
                Fold::Rewrite(op, a, b) => (ins.op, ins.operands) = (op, [a, b].map(|v| self.resolve(v))[..].into()),
                Fold::Keep => break None,
                Fold::Drop => return false,
                Fold::Use(earlier) => break Some(earlier),
                Fold::Int(number) => break Some(graph.int(number)),
                Fold::Float(number) => break Some(graph.float(number)),
            }
        };
        graph[value] = ins;
        if let Some(earlier) = folded.or_else(|| self.find_earlier(graph, value)) {
            self.replace(value, earlier);
            return false;
        }
        if let Some(exit) = ins.exit
            && !std::mem::replace(&mut self.rewritten_snapshots[exit.index()], true)
        {
            let payloads =
                graph.snapshots[exit.index()].slots.iter_mut().filter_map(|(_, state)| state.payload.as_mut());
            payloads.for_each(|payload| *payload = self.resolve(*payload));
        }
        if let (Op::Guard(Condition::Equal), &[tested, constant]) = (ins.op, &ins.operands[..])
            && graph.bits(constant).is_some()
            && !graph.is_fixed(tested)
        {
            self.replace(tested, constant);
        }
        true
    }

    /// An earlier value that makes the instruction redundant. If there is none, notes what the instruction does.
    fn find_earlier(&mut self, graph: &Graph, value: Val) -> Option<Val> {
        let ins = &graph[value];
        if ins.op.is_shareable() {
            return Some(*self.seen.entry((ins.op, ins.class, ins.operands)).or_insert(value))
                .filter(|&first| first != value);
        }
        let address = Address::of(graph, ins);
        let known = address.and_then(|address| self.heap.get(address)).map(|known| self.resolve(known));
        match (ins.op, address) {
            (Op::Load(_), Some(address)) if known.is_none() => {
                self.carried.extend(self.heap_on_entry.get(address).map(|first| (value, address, first)));
                self.heap.learn(address, value);
            }
            (Op::Load(_), _) => return known,
            (Op::Store(_), _) if known == Some(ins.operands[2]) => return known,
            _ => {
                self.heap.forget_changed_by(graph, ins);
                self.heap_on_entry.forget_changed_by(graph, ins);
                address.into_iter().for_each(|address| self.heap.learn(address, ins.operands[2]));
            }
        }
        None
    }
}

/// Moves the constant parts of a load's or store's address into its offset.
fn fold_address(graph: &Graph, ins: &mut Ins) {
    let (Op::Load(field) | Op::Store(field)) = ins.op else { return };
    let is_small = |offset: &i64| (0..1 << 20).contains(offset);
    if let Some(index) = graph.bits(ins.operands[1]).filter(is_small) {
        (ins.operands[1], ins.imm) = (Val::ZERO, ins.imm + index * field.bytes());
    }
    let base = &graph[ins.operands[0]];
    if base.op == Op::Add
        && let Some(offset) = graph.bits(base.operands[1]).filter(is_small)
    {
        (ins.operands[0], ins.imm) = (base.operands[0], ins.imm + offset);
    }
}
