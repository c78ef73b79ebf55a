//! Puts off allocating objects and lists until something needs them, which for those that die first is never.
//!
//! By now most of their loads have been forwarded. The walk follows what is stored into each and how it is counted. An exit learns
//! how to build it, any other use builds it on the spot, and its last release becomes releases of what it held. An object
//! still takes its id and gives it back, since later ids show the order. Nothing stays unbuilt across a loop's header.

mod joins;

use minivm_runtime::Tag;
use rustc_hash::FxHashMap;

use crate::ir::{
    BlockId, BlockMap, Class, Exit, ExitId, Field, Flow, Graph, Helper, Ins, Op, Origin, Part, Stored, Sunk, Val,
    ValMap,
};

/// What has become of an allocation on some path.
#[derive(Clone, PartialEq)]
enum Fate {
    Unbuilt(Sunk),
    /// With the address of a list's elements.
    Built {
        block: Val,
        data: Val,
    },
}

/// The allocations that are alive, each by the value that the graph had for it.
#[derive(Clone, Default)]
struct State(Vec<(Val, Fate)>);

impl State {
    fn get(&self, name: Val) -> Option<&Fate> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, fate)| fate)
    }

    fn get_mut(&mut self, name: Val) -> Option<&mut Fate> {
        self.0.iter_mut().find(|(known, _)| *known == name).map(|(_, fate)| fate)
    }

    fn unbuilt(&self, name: Val) -> Option<&Sunk> {
        if let Fate::Unbuilt(sunk) = self.get(name)? { Some(sunk) } else { None }
    }

    fn unbuilt_names(&self) -> Vec<Val> {
        self.0.iter().filter(|(_, fate)| matches!(fate, Fate::Unbuilt(_))).map(|&(name, _)| name).collect()
    }
}

struct Sinker<'a> {
    graph: &'a mut Graph,
    flow: &'a Flow,
    has_destructors: bool,
    /// The allocations and parameters that may stay unbuilt.
    is_candidate: ValMap<bool>,
    /// For each load of the address of such a list's elements, the list.
    list_of: ValMap<Option<Val>>,
    state_at_end: BlockMap<State>,
    /// Loads from what is unbuilt, which a join has kept from being forwarded before.
    forwarded: FxHashMap<Val, Val>,
    /// The last exit that was rewritten, and what it became.
    last_exit: Option<(ExitId, ExitId)>,
}

/// With `has_destructors`, only what can be freed without running one is never built. Says whether anything has changed.
pub fn sink_allocations(graph: &mut Graph, flow: &Flow, has_destructors: bool) -> bool {
    let Some(is_candidate) = candidates(graph, flow) else { return false };
    graph.end_order();
    let (list_of, state_at_end) = (ValMap::new(graph, None), BlockMap::new(graph, State::default()));
    let mut sinker = Sinker {
        graph,
        flow,
        has_destructors,
        is_candidate,
        list_of,
        state_at_end,
        forwarded: FxHashMap::default(),
        last_exit: None,
    };
    for &block in &flow.order {
        let mut state = sinker.join(block);
        sinker.block(block, &mut state);
        sinker.state_at_end[block] = state;
        sinker.leave_by_back_edges(block);
    }
    let forwarded = sinker.forwarded;
    if !forwarded.is_empty() {
        graph.substitute(|value| {
            std::iter::successors(Some(value), |value| forwarded.get(value).copied()).last().unwrap_or(value)
        });
    }
    true
}

fn is_maker(op: Op) -> bool {
    matches!(op, Op::Call(Helper::AllocateObject | Helper::NewList))
}

/// What is released somewhere, itself or as the parameter that it is passed to. `None` if no allocation is.
fn candidates(graph: &Graph, flow: &Flow) -> Option<ValMap<bool>> {
    let instructions = || flow.order.iter().flat_map(|&block| &graph[block].body).map(|&value| (value, &graph[value]));
    instructions().find(|(_, ins)| is_maker(ins.op))?;
    let mut is_candidate = ValMap::new(graph, false);
    instructions().filter(|(_, ins)| ins.op == Op::Release).for_each(|(_, ins)| is_candidate[ins.operands[0]] = true);
    // A guard that has absorbed a comparison may use the address after the block has died.
    let comparisons = instructions().filter(|(_, ins)| matches!(ins.op, Op::Guard(_) | Op::Compare(_)));
    let compared: Vec<Val> = comparisons.flat_map(|(_, ins)| ins.operands.iter().copied()).collect();
    compared.iter().for_each(|&value| is_candidate[value] = false);
    for &block in flow.order.iter().rev() {
        for edge in graph[block].edges.iter().filter(|edge| flow.loop_headed_by(edge.to).is_none()) {
            for (&param, &argument) in graph[edge.to].params.iter().zip(&edge.arguments) {
                is_candidate[argument] |= is_candidate[param] && !compared.contains(&argument);
            }
        }
    }
    instructions().any(|(value, ins)| is_maker(ins.op) && is_candidate[value]).then_some(is_candidate)
}

impl Sinker<'_> {
    /// The allocation that `value` is, or has the elements of.
    fn name_of(&self, value: Val) -> Val {
        self.list_of.get(value).copied().flatten().unwrap_or(value)
    }

    /// What stands for `value` on this path.
    fn current(&self, state: &State, value: Val) -> Val {
        match state.get(self.name_of(value)) {
            Some(&Fate::Built { block, data }) => {
                if self.name_of(value) == value {
                    block
                } else {
                    data
                }
            }
            _ => value,
        }
    }

    /// Builds the allocation `name` at the end of `body`, if it is unbuilt.
    fn build(&mut self, state: &mut State, name: Val, body: &mut Vec<Val>, origin: Origin) {
        if let Some(fate @ Fate::Unbuilt(_)) = state.get_mut(name)
            && let Fate::Unbuilt(sunk) = fate.clone()
        {
            let (block, data) = sunk.build_in(self.graph, body, origin);
            *fate = Fate::Built { block, data };
        }
    }

    fn block(&mut self, block: BlockId, state: &mut State) {
        let old = std::mem::take(&mut self.graph[block].body);
        let mut body = Vec::with_capacity(old.len());
        for value in old {
            let mut ins = self.graph[value];
            if state.0.is_empty() && !is_maker(ins.op) {
                body.push(value);
                continue;
            }
            if self.absorb(value, &ins, state, &mut body) {
                continue;
            }
            for operand in ins.operands.iter_mut() {
                self.build(state, self.name_of(*operand), &mut body, ins.origin);
                *operand = self.current(state, *operand);
            }
            ins.exit = ins.exit.map(|exit| self.exit(exit, state, &mut body, ins.origin));
            self.graph[value] = ins;
            body.push(value);
        }
        self.graph[block].body = body;
    }

    /// Notes what `ins` does with an unbuilt allocation, and says whether that is all that it does.
    fn absorb(&mut self, value: Val, ins: &Ins, state: &mut State, body: &mut Vec<Val>) -> bool {
        if let (Op::Call(maker), true) = (ins.op, is_maker(ins.op) && self.is_candidate[value]) {
            let sunk = Sunk { maker, operands: ins.operands.to_vec(), owners: 1, stores: Vec::new() };
            state.0.push((value, Fate::Unbuilt(sunk)));
            return true;
        }
        let Some((base, name)) = ins.operands.first().map(|&base| (base, self.name_of(base))) else { return false };
        let mut stored = ins.operands.get(2).copied();
        if let (Op::Store(_), Some(stored), Some(_)) = (ins.op, &mut stored, state.unbuilt(name)) {
            self.build(state, self.name_of(*stored), body, ins.origin);
            *stored = self.current(state, *stored);
        }
        let Some(Fate::Unbuilt(sunk)) = state.get_mut(name) else { return false };
        match (ins.op, stored) {
            (Op::Retain, _) => sunk.owners += 1,
            (Op::Release | Op::ReleaseInTurn, _) if sunk.owners > 1 => sunk.owners -= 1,
            (Op::Release, _) => {
                let Some(ending) = self.ending(sunk, ins) else { return false };
                body.extend(ending.into_iter().map(|ins| self.graph.add(ins)));
                state.0.retain(|(known, _)| *known != name);
            }
            (Op::Load(Field::Data), _) => self.list_of[value] = Some(name),
            (Op::Load(field), _)
                if ins.operands[1] == Val::ZERO
                    && let Some(known) = sunk.read(field, ins.imm, ins.class) =>
            {
                self.forwarded.insert(value, known);
            }
            (Op::Store(field), Some(value)) if ins.operands[1] == Val::ZERO => {
                let field = field.plainly();
                sunk.stores.retain(|old| (old.field, old.offset) != (field, ins.imm));
                let class = self.graph[value].class;
                sunk.stores.push(Stored { field, offset: ins.imm, is_in_data: base != name, class, value });
            }
            _ => return false,
        }
        true
    }

    /// What stands in for the `release` that frees it, if what it holds is known and simple to free.
    fn ending(&self, sunk: &Sunk, release: &Ins) -> Option<Vec<Ins>> {
        let highest = if self.has_destructors { Tag::String } else { Tag::Object };
        let mut tags: Vec<_> = sunk.stores.iter().filter(|stored| stored.field.is_tag()).collect();
        tags.sort_by_key(|stored| stored.offset);
        let mut ending = Vec::new();
        for stored in tags {
            let tag = self.graph.bits(stored.value).filter(|&tag| tag <= highest as i64)?;
            let is_payload = |other: &&Stored| {
                (other.offset, other.is_in_data) == (stored.offset, stored.is_in_data) && other.field.bytes() == 8
            };
            if tag >= Tag::String as i64 {
                let payload = sunk.stores.iter().find(is_payload)?.value;
                ending.push(Ins { operands: [payload][..].into(), imm: tag, ..*release });
            }
        }
        if sunk.maker == Helper::AllocateObject {
            ending.push(Ins::new(Op::Call(Helper::ReturnId), Class::Int, &sunk.operands[..1], release.origin));
        }
        Some(ending)
    }

    /// The exit as it has to be on this path.
    fn exit(&mut self, id: ExitId, state: &mut State, body: &mut Vec<Val>, origin: Origin) -> ExitId {
        // The interpreter would know nothing of one that the exit lacks.
        for name in state.unbuilt_names() {
            if !self.graph[id].parts.contains(&Part::Value(name)) {
                self.build(state, name, body, origin);
            }
        }
        let unbuilt = state.unbuilt_names();
        let part = |part: &Part| match *part {
            Part::Value(value) if let Some(index) = unbuilt.iter().position(|&name| name == value) => Part::Sunk(index),
            other => other.map(|value| self.current(state, value)),
        };
        let (old, sunk) = (&self.graph[id], unbuilt.iter().filter_map(|&name| state.unbuilt(name).cloned()).collect());
        let new = Exit { parts: old.parts.iter().map(part).collect(), sunk, ..*old };
        match self.last_exit {
            _ if new == *old => id,
            Some((from, to)) if from == id && self.graph[to] == new => to,
            _ => self.last_exit.insert((id, self.graph.add_exit(new))).1,
        }
    }
}
