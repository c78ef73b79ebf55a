//! One walk down the dominator tree that folds each instruction, shares repeats, and forwards loads and stores.
//!
//! A field that a loop both changes and reads, such as the value in a reference, becomes a parameter of the loop. The walk
//! is repeated, a bounded number of times, while it leaves parameters that never change.

use rustc_hash::FxHashMap;

use super::always_take;
use super::fold::{Fold, fold};
use super::memory::{Address, Contents};
use super::params::remove_constant_params;
use crate::ir::{BlockId, BlockMap, Class, Condition, Edge, Exit, Flow, Graph, Ins, Op, Operands, Val, ValMap};

const ROUNDS: usize = 3;

/// Says whether an edge has changed.
pub fn simplify(graph: &mut Graph, flow: &Flow) -> bool {
    let mut changed: Option<Flow> = None;
    for round in 0..ROUNDS {
        let flow = changed.as_ref().unwrap_or(flow);
        if !remove_constant_params(graph, flow) && round > 0 {
            break;
        }
        if Walk::new(graph, flow).run() {
            changed = Some(Flow::new(graph));
        }
    }
    changed.is_some()
}

/// What is known of the heap at some point.
#[derive(Clone, Default)]
struct Heap {
    contents: Contents,
    /// The header of the loop that the point is in, and what the loop's entry left in fields that this iteration has not
    /// changed so far.
    on_entry: Option<(BlockId, Contents)>,
}

/// A load in a loop, of a field that is as it was at the header.
struct Carried {
    header: BlockId,
    address: Address,
    loads: Vec<Val>,
}

struct Walk<'a> {
    graph: &'a mut Graph,
    flow: &'a Flow,
    replacements: ValMap<Option<Val>>,
    /// The replacements that hold only in what a block dominates, outermost first.
    conditional: Vec<(BlockId, Val)>,
    /// Each with the block in whose dominion it can stand in for a repeat.
    seen: FxHashMap<(Op, Class, Operands), (Val, BlockId)>,
    heap: Heap,
    /// `None` for a block that has turned out not to be reached.
    heap_at_end: BlockMap<Option<Heap>>,
    carried: Vec<Carried>,
    has_changed_edges: bool,
}

impl<'a> Walk<'a> {
    fn new(graph: &'a mut Graph, flow: &'a Flow) -> Self {
        let (replacements, heap_at_end) = (ValMap::new(graph, None), BlockMap::new(graph, None));
        let seen = FxHashMap::with_capacity_and_hasher(graph.values().len() / 4, Default::default());
        let (conditional, heap, carried, has_changed_edges) = Default::default();
        Self { graph, flow, replacements, conditional, seen, heap, heap_at_end, carried, has_changed_edges }
    }

    /// Says whether an edge has changed.
    fn run(mut self) -> bool {
        let mut exits_done = vec![false; self.graph.exit_count()];
        for block in self.flow.dominator_order() {
            while let Some((_, value)) = self.conditional.pop_if(|(scope, _)| !self.flow.dominates(*scope, block)) {
                self.replacements[value] = None;
            }
            if self.enter(block) {
                self.block(block, &mut exits_done);
                self.heap_at_end[block] = Some(std::mem::take(&mut self.heap));
            }
        }
        self.conditional.drain(..).for_each(|(_, value)| self.replacements[value] = None);
        self.carry_loads();
        self.has_changed_edges
    }

    fn resolve(&self, mut value: Val) -> Val {
        while let Some(&Some(replacement)) = self.replacements.get(value) {
            value = replacement;
        }
        value
    }

    /// The edges to `block` that are still there, from blocks that have been walked.
    fn arrivals(&self, block: BlockId) -> Vec<(BlockId, usize)> {
        let sources = self.flow.predecessors(block).iter().map(|&(from, _)| from);
        let mut arrivals = Vec::new();
        for from in sources.filter(|&from| self.heap_at_end[from].is_some()) {
            let edges = self.graph[from].edges.iter().enumerate().filter(|(_, edge)| edge.to == block);
            arrivals.extend(edges.map(|(index, _)| (from, index)));
        }
        arrivals.dedup();
        arrivals
    }

    fn heap_after(&self, block: BlockId) -> &Heap {
        self.heap_at_end[block].as_ref().expect("it has been walked")
    }

    /// Works out what is known at the start of `block`, and says whether it can be reached.
    fn enter(&mut self, block: BlockId) -> bool {
        let arrivals = self.arrivals(block);
        let Some((&(first, edge), others)) = arrivals.split_first() else { return block == BlockId::ENTRY };
        let mut heap = self.heap_after(first).clone();
        for other in others.iter().map(|&(from, _)| self.heap_after(from)) {
            heap.contents.intersect(&other.contents);
            match (&mut heap.on_entry, &other.on_entry) {
                (Some((header, own)), Some((same, theirs))) if header == same => own.intersect(theirs),
                _ => heap.on_entry = None,
            }
        }
        if let Some(own) = self.flow.loop_headed_by(block) {
            heap.on_entry = Some((block, heap.contents.clone()));
            for &value in own.blocks.iter().flat_map(|&member| &self.graph[member].body) {
                heap.contents.forget_changed_in_loop(self.graph, &self.graph[value]);
            }
        }
        self.heap = heap;
        if others.is_empty() && self.flow.loop_headed_by(block).is_none() {
            self.learn_from_branch(self.graph[first].last(), edge, block);
        }
        true
    }

    /// `block` is reached only by this edge of `check`.
    fn learn_from_branch(&mut self, check: Val, edge: usize, block: BlockId) {
        let mut ins = self.graph[check];
        match ins.op {
            Op::Guard(condition) if edge == Edge::FAIL => ins.op = Op::Guard(condition.negated()),
            op if edge == Edge::PASS && op.is_shareable() => {}
            _ => return,
        }
        self.seen.insert((ins.op, ins.class, ins.operands), (check, block));
        self.learn_equality(&ins, block);
    }

    fn learn_equality(&mut self, ins: &Ins, block: BlockId) {
        if let (Op::Guard(Condition::Equal), &[tested, constant]) = (ins.op, &ins.operands[..])
            && self.graph.bits(constant).is_some()
            && !self.graph.is_fixed(tested)
        {
            self.replacements[tested] = Some(constant);
            self.conditional.push((block, tested));
            if self.graph.bits(constant) >= Some(minivm_runtime::Tag::String as i64) {
                self.heap.contents.learn_tag(tested, constant);
            }
        }
    }

    fn block(&mut self, block: BlockId, exits_done: &mut [bool]) {
        let mut body = std::mem::take(&mut self.graph[block].body);
        let last = self.graph[*body.last().expect("a block has an end")];
        let mut outcome = None;
        body.retain(|&value| {
            outcome = self.instruction(value, block);
            // An exit that several checks share has the values of the first, which dominates the others.
            if let (None, Some(exit)) = (outcome, self.graph[value].exit)
                && !std::mem::replace(&mut exits_done[exit.index()], true)
            {
                let (parts, sunk) = (Vec::new(), Vec::new());
                let mut own = Exit { parts, sunk, ..self.graph[exit] };
                std::mem::swap(&mut own, &mut self.graph[exit]);
                own.values_mut().for_each(|value| *value = self.resolve(*value));
                self.graph[exit] = own;
            }
            if outcome.is_none() && !self.graph[value].branches() {
                self.learn_equality(&{ self.graph[value] }, block);
            }
            outcome.is_none()
        });
        self.graph[block].body = body;
        if let Some(edge) = outcome {
            always_take(self.graph, block, edge, last.origin);
            self.has_changed_edges = true;
        }
        let mut edges = std::mem::take(&mut self.graph[block].edges);
        edges.iter_mut().flat_map(|edge| &mut edge.arguments).for_each(|argument| *argument = self.resolve(*argument));
        self.graph[block].edges = edges;
    }

    /// Simplifies one instruction. If it is not needed, gives the edge that it would always take as the end of a block.
    fn instruction(&mut self, value: Val, block: BlockId) -> Option<usize> {
        let mut ins = self.graph[value];
        ins.operands.iter_mut().for_each(|operand| *operand = self.resolve(*operand));
        fold_address(self.graph, &mut ins);
        if !fold_tag(self.graph, &mut ins) {
            return Some(Edge::PASS);
        }
        let folded = loop {
            match fold(self.graph, &ins) {
                Fold::Rewrite(op, a, b) => (ins.op, ins.operands) = (op, [a, b].map(|v| self.resolve(v))[..].into()),
                Fold::Holds => return Some(Edge::PASS),
                Fold::Fails if ins.branches() => return Some(Edge::FAIL),
                Fold::Keep | Fold::Fails => break None,
                Fold::Use(earlier) => break Some(earlier),
                Fold::Int(number) => break Some(self.graph.int(number)),
                Fold::Float(number) => break Some(self.graph.float(number)),
            }
        };
        self.graph[value] = ins;
        if let (Op::Guard(condition), true) = (ins.op, ins.branches())
            && self.earlier(&Ins { op: Op::Guard(condition.negated()), ..ins }, block).is_some()
        {
            return Some(Edge::FAIL);
        }
        self.replacements[value] = Some(folded.or_else(|| self.find_earlier(value, block))?);
        Some(Edge::PASS)
    }

    fn earlier(&self, ins: &Ins, block: BlockId) -> Option<Val> {
        let &(earlier, scope) = self.seen.get(&(ins.op, ins.class, ins.operands))?;
        self.flow.dominates(scope, block).then_some(earlier)
    }

    /// An earlier value that makes the instruction redundant. If there is none, notes what the instruction does.
    fn find_earlier(&mut self, value: Val, block: BlockId) -> Option<Val> {
        let (graph, ins) = (&*self.graph, &self.graph[value]);
        if ins.op.is_shareable() {
            let earlier = self.earlier(ins, block);
            if earlier.is_none() && !ins.branches() {
                self.seen.insert((ins.op, ins.class, ins.operands), (value, block));
            }
            return earlier;
        }
        let address = Address::of(graph, ins);
        let known = address.and_then(|address| self.heap.contents.get(address)).map(|known| self.resolve(known));
        match (ins.op, address) {
            (Op::Load(_), Some(address)) if known.is_none() => {
                self.heap.contents.learn(address, value);
                self.note_if_carried(value, address, block);
            }
            (Op::Load(_), _) => return known,
            (Op::Store(_), _) if known == Some(ins.operands[2]) => return known,
            _ => {
                self.heap.contents.forget_changed_by(graph, ins);
                self.heap.on_entry.iter_mut().for_each(|(_, contents)| contents.forget_changed_by(graph, ins));
                address.into_iter().for_each(|address| self.heap.contents.learn(address, ins.operands[2]));
            }
        }
        None
    }

    fn note_if_carried(&mut self, load: Val, address: Address, block: BlockId) {
        let Some((header, contents)) = &self.heap.on_entry else { return };
        if contents.get(address).is_none() || self.flow.loop_of(block).is_none_or(|own| own.header != *header) {
            return;
        }
        match self.carried.iter_mut().find(|known| (known.header, known.address) == (*header, address)) {
            Some(known) => known.loads.push(load),
            // What only a cold path reads is not worth a register.
            None if self.graph[block].coldness > self.graph[*header].coldness => {}
            None => self.carried.push(Carried { header: *header, address, loads: vec![load] }),
        }
    }

    /// Makes a parameter of each carried field whose value is known on every edge to its header.
    fn carry_loads(&mut self) {
        let mut carried_loads = FxHashMap::default();
        for Carried { header, address, loads } in std::mem::take(&mut self.carried) {
            let at_end = |&(from, _): &(BlockId, usize)| match self.heap_after(from) {
                Heap { contents, .. } if let Some(known) = contents.get(address) => Some(self.resolve(known)),
                Heap { on_entry: Some((own, contents)), .. } if *own == header => {
                    contents.get(address).map(|_| loads[0])
                }
                _ => None,
            };
            let arrivals = self.arrivals(header);
            let Some(arguments) = arrivals.iter().map(at_end).collect::<Option<Vec<_>>>() else { continue };
            let param = self.graph.add_param(header, address.class());
            self.graph[param].origin = self.graph[loads[0]].origin;
            for ((from, edge), argument) in arrivals.into_iter().zip(arguments) {
                self.graph[from].edges[edge].arguments.push(argument);
            }
            carried_loads.extend(loads.into_iter().map(|load| (load, param)));
        }
        if !carried_loads.is_empty() {
            self.graph.substitute(|value| carried_loads.get(&value).copied().unwrap_or(value));
            for &block in &self.flow.order {
                self.graph[block].body.retain(|value| !carried_loads.contains_key(value));
            }
        }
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

/// Gives a change of a count the form for its tag, if that is a constant. Says whether the change is needed.
fn fold_tag(graph: &Graph, ins: &mut Ins) -> bool {
    let op = match ins.op {
        Op::RetainAny => Op::Retain,
        Op::ReleaseAny => Op::Release,
        Op::ReleaseAnyInTurn => Op::ReleaseInTurn,
        _ => return true,
    };
    let Some(tag) = graph.bits(ins.operands[1]) else { return true };
    *ins = Ins { op, operands: ins.operands[..1].into(), imm: tag, ..*ins };
    tag >= minivm_runtime::Tag::String as i64
}
