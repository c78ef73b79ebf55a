//! Where paths meet. An allocation stays unbuilt if it has the same form on all of them, with a parameter for each value
//! that differs. So does a parameter that each path passes an allocation of its own. The rest are built on their edges.

use super::{Fate, Sinker, State};
use crate::ir::{BlockId, Edge, Helper, Stored, Sunk, Val};

/// An edge to the join, and the state on it.
struct Arrival {
    from: BlockId,
    edge: usize,
    state: State,
}

/// Whether they differ at most in an object's id and in the payloads that they hold.
fn have_one_form(all: &[&Sunk]) -> bool {
    let fixed = usize::from(all[0].maker == Helper::AllocateObject);
    let is_alike =
        |(a, b): (&Stored, &Stored)| Stored { value: a.value, ..*b } == *a && (a.value == b.value || !a.field.is_tag());
    all[1..].iter().all(|other| {
        (other.maker, other.owners, other.stores.len()) == (all[0].maker, all[0].owners, all[0].stores.len())
            && other.operands[fixed..] == all[0].operands[fixed..]
            && all[0].stores.iter().zip(&other.stores).all(is_alike)
    })
}

impl Sinker<'_> {
    fn arguments(&self, arrival: &Arrival) -> &[Val] {
        &self.graph[arrival.from].edges[arrival.edge].arguments
    }

    /// The state at the start of `block`.
    pub(super) fn join(&mut self, block: BlockId) -> State {
        let arrival = |&(from, edge): &(BlockId, usize)| Arrival { from, edge, state: self.state_at_end[from].clone() };
        let mut arrivals: Vec<_> = self.flow.forward_predecessors(block).iter().map(arrival).collect();
        if arrivals.iter().all(|arrival| arrival.state.0.is_empty()) {
            return State::default();
        }
        let is_everywhere = |name: &Val| arrivals.iter().all(|arrival| arrival.state.get(*name).is_some());
        let common: Vec<Val> = arrivals[0].state.0.iter().map(|&(name, _)| name).filter(is_everywhere).collect();
        let staying = if self.flow.loop_headed_by(block).is_some() {
            Vec::new()
        } else {
            self.staying(block, &arrivals, &common)
        };
        for (index, arrival) in arrivals.iter_mut().enumerate() {
            let mut names = arrival.state.unbuilt_names();
            names.retain(|&name| staying.iter().all(|(_, sources)| sources[index] != name));
            self.build_on_edge(arrival, &names);
        }

        let mut state = State::default();
        for (name, sources) in &staying {
            let sunk = self.merge_unbuilt(block, &arrivals, sources);
            state.0.push((*name, Fate::Unbuilt(sunk)));
            if let Some(index) = self.graph[block].params.iter().position(|param| param == name) {
                self.graph[block].params.remove(index);
                arrivals.iter().for_each(|own| _ = self.graph[own.from].edges[own.edge].arguments.remove(index));
            }
        }
        for &name in common.iter().filter(|&&name| staying.iter().all(|(kept, _)| *kept != name)) {
            let addresses = |arrival: &Arrival| match arrival.state.get(name) {
                Some(&Fate::Built { block, data }) => (block, data),
                _ => unreachable!("it was built above"),
            };
            let (blocks, data): (Vec<_>, Vec<_>) = arrivals.iter().map(addresses).unzip();
            let (block, data) = (self.merge(block, &arrivals, &blocks), self.merge(block, &arrivals, &data));
            state.0.push((name, Fate::Built { block, data }));
        }
        state
    }

    /// What stays unbuilt: each by its name after the join, with its name on each edge.
    fn staying(&self, block: BlockId, arrivals: &[Arrival], common: &[Val]) -> Vec<(Val, Vec<Val>)> {
        let times_passed = |arrival: &Arrival, name: Val| {
            self.arguments(arrival).iter().filter(|&&argument| self.name_of(argument) == name).count()
        };
        let mut all = Vec::new();
        for &name in common.iter().filter(|&&name| arrivals.iter().all(|arrival| times_passed(arrival, name) == 0)) {
            all.push((name, vec![name; arrivals.len()]));
        }
        for (index, &param) in self.graph[block].params.iter().enumerate() {
            let sources: Vec<Val> = arrivals.iter().map(|arrival| self.arguments(arrival)[index]).collect();
            let is_own =
                |(arrival, name): (&Arrival, &Val)| !common.contains(name) && times_passed(arrival, *name) == 1;
            if self.is_candidate.get(param) == Some(&true) && arrivals.iter().zip(&sources).all(is_own) {
                all.push((param, sources));
            }
        }
        all.retain(|(_, sources)| {
            let forms: Option<Vec<_>> =
                arrivals.iter().zip(sources).map(|(own, &name)| own.state.unbuilt(name)).collect();
            forms.is_some_and(|forms| have_one_form(&forms))
        });
        all
    }

    fn merge_unbuilt(&mut self, block: BlockId, arrivals: &[Arrival], sources: &[Val]) -> Sunk {
        let form = |(arrival, &name): (&Arrival, &Val)| arrival.state.unbuilt(name).expect("it stays unbuilt").clone();
        let forms: Vec<Sunk> = arrivals.iter().zip(sources).map(form).collect();
        let columns: Vec<Vec<Val>> = forms.iter().map(|form| form.values().collect()).collect();
        let mut merged = forms[0].clone();
        for (index, value) in merged.values_mut().enumerate() {
            *value = self.merge(block, arrivals, &columns.iter().map(|values| values[index]).collect::<Vec<_>>());
        }
        merged
    }

    /// The value that is each of `values` on its edge.
    fn merge(&mut self, block: BlockId, arrivals: &[Arrival], values: &[Val]) -> Val {
        if values.iter().all(|&value| value == values[0]) {
            return values[0];
        }
        let param = self.graph.add_param(block, self.graph[values[0]].class);
        for (arrival, &value) in arrivals.iter().zip(values) {
            self.graph[arrival.from].edges[arrival.edge].arguments.push(value);
        }
        // A loop leaves it as it is.
        for &(from, edge) in &self.flow.predecessors(block)[arrivals.len()..] {
            self.graph[from].edges[edge].arguments.push(param);
        }
        param
    }

    /// Builds `names`, in a block of their own if the edge is one of several, and brings the edge's arguments up to date.
    fn build_on_edge(&mut self, arrival: &mut Arrival, names: &[Val]) {
        let origin = self.graph[self.graph[arrival.from].last()].origin;
        let mut body = Vec::new();
        names.iter().for_each(|&name| self.build(&mut arrival.state, name, &mut body, origin));
        let arguments =
            self.arguments(arrival).iter().map(|&argument| self.current(&arrival.state, argument)).collect();
        self.graph[arrival.from].edges[arrival.edge].arguments = arguments;
        if body.is_empty() {
            return;
        }
        if self.graph[arrival.from].edges.len() > 1 {
            let to = self.graph[arrival.from].edges[arrival.edge].to;
            let between = self.graph.add_block(self.graph[to].coldness.max(self.graph[arrival.from].coldness));
            let onward = std::mem::replace(&mut self.graph[arrival.from].edges[arrival.edge], Edge::to(between));
            self.graph.jump(between, onward, origin);
            (arrival.from, arrival.edge) = (between, 0);
        }
        let end = self.graph[arrival.from].body.len() - 1;
        self.graph[arrival.from].body.splice(end..end, body);
    }

    pub(super) fn leave_by_back_edges(&mut self, from: BlockId) {
        for edge in 0..self.graph[from].edges.len() {
            if self.flow.is_back_edge(from, self.graph[from].edges[edge].to) {
                let mut arrival = Arrival { from, edge, state: self.state_at_end[from].clone() };
                let names = arrival.state.unbuilt_names();
                self.build_on_edge(&mut arrival, &names);
            }
        }
    }
}
