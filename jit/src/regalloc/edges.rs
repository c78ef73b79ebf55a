//! Where each block expects its values, and the moves that put them there.

use super::scan::{Scan, State};
use super::{Location, Move, Register};
use crate::ir::{BlockId, Edge, Val};

impl Scan<'_> {
    /// Sets up the registers for the start of the present block.
    pub(super) fn enter_block(&mut self, inherited: &[Location]) {
        let (graph, block) = (self.graph, self.block);
        Register::each(self.occupied).for_each(|register| self.free(self.holder_of(register)));
        let is_header = self.flow.loop_headed_by(block).is_some();
        let enclosing = self.flow.loop_of(block).filter(|_| !is_header);
        self.loop_head = enclosing.map_or((0..0, 0), |own| self.with_registers(self.heads[own.header].clone()));

        let arrivals = self.flow.forward_predecessors(block).iter();
        match arrivals.min_by_key(|&&(from, _)| graph[from].coldness) {
            None => self.inherit(inherited),
            Some(&(from, edge)) => {
                let (state, edge) = (self.departures[from][edge].clone(), &graph[from].edges[edge]);
                if is_header { self.enter_loop(state, edge) } else { self.carry_over(state, edge) }
            }
        }
        for &param in &graph[block].params {
            self.param_register[param] = self.register[param];
            if self.register[param].is_none() {
                self.store_at_definition(param);
            }
        }
        self.allocation.blocks[block].params = graph[block].params.iter().map(|&param| self.location(param)).collect();
        self.heads[block] = self.save_state();
        if is_header {
            self.loop_head = self.with_registers(self.heads[block].clone());
        }
    }

    fn with_registers(&self, state: State) -> (State, super::Registers) {
        (state.clone(), self.states[state].iter().fold(0, |all, (_, register)| all | register.bit()))
    }

    fn register_in(&self, state: &State, value: Val) -> Option<Register> {
        self.states[state.clone()].iter().find(|(held, _)| *held == value).map(|&(_, register)| register)
    }

    fn inherit(&mut self, inherited: &[Location]) {
        for (&param, &location) in self.graph[BlockId::ENTRY].params.iter().zip(inherited) {
            match location {
                Location::Register(register) => self.assign(param, register),
                Location::Spill(slot) => self.slot[param] = Some(slot),
                Location::Constant(_) => unreachable!("a constant is inherited as one"),
            }
        }
    }

    /// Leaves each value where `edge` has it, and each parameter where its argument is, as far as that can be.
    fn carry_over(&mut self, state: State, edge: &Edge) {
        for index in state.clone() {
            let (value, register) = self.states[index];
            if self.intervals.liveness.is_live_at(self.block, value) {
                self.assign(value, register);
            }
        }
        let params = || self.graph[edge.to].params.iter().copied().zip(edge.arguments.iter().copied());
        let wanted: Vec<_> = params().collect();
        for &(param, argument) in &wanted {
            if let Some(register) = self.register_in(&state, argument).filter(|own| self.occupied & own.bit() == 0) {
                self.assign(param, register);
            }
        }
        for (param, _) in wanted {
            if let Some(register) = self.choose_free(param, 0).filter(|_| self.register[param].is_none()) {
                self.assign(param, register);
            }
        }
    }

    /// Gives registers to a loop's parameters, and then to the values from before it that it uses soonest.
    fn enter_loop(&mut self, state: State, edge: &Edge) {
        let (intervals, here) = (self.intervals, self.here);
        let (start, end) = here.in_loop.expect("a header is in its loop");
        let first_use = |value: Val| intervals.use_from(value, start, here.coldness).filter(|&first| first <= end);
        let mut invariants: Vec<_> = intervals.liveness.live_at(self.block).collect();
        invariants.sort_by_key(|&value| (first_use(value).unwrap_or(u32::MAX), value));
        let params = self.graph[edge.to].params.iter().copied().zip(edge.arguments.iter().copied());
        let used = invariants.iter().filter(|&&value| first_use(value).is_some()).map(|&value| (value, value));
        let wanted: Vec<_> = params.chain(used).filter(|(value, _)| !self.kept_out.contains(value)).collect();

        // Each stays where it is if it can, so those that have a suitable register choose first.
        for may_move in [false, true] {
            for &(value, source) in &wanted {
                let present = self.register_in(&state, source).map_or(0, Register::bit);
                let chosen = self.choose_free(value, present).filter(|register| may_move || register.bit() == present);
                if let Some(register) = chosen.filter(|_| self.register[value].is_none()) {
                    self.assign(value, register);
                }
            }
        }
        for value in invariants {
            match self.register[value] {
                Some(_) => {}
                None if self.is_colder_than_definition(value) => _ = self.slot_for(value),
                None => self.store_at_definition(value),
            }
        }
    }

    /// Works out the moves of every edge. By now it is known which values are stored where they are defined.
    pub(super) fn connect_blocks(&mut self) {
        for &block in &self.flow.order {
            for (index, edge) in self.graph[block].edges.iter().enumerate() {
                let moves = self.moves_along(edge, &self.departures[block][index].clone());
                self.allocation.blocks[block].edges.push(moves);
            }
        }
    }

    fn moves_along(&mut self, edge: &Edge, state: &State) -> Vec<Move> {
        let (head, liveness) = (self.heads[edge.to].clone(), &self.intervals.liveness);
        let mut moves = Vec::new();
        if edge.arguments.is_empty() && self.states[head.clone()] == self.states[state.clone()] {
            return moves;
        }
        for index in state.clone() {
            let (value, register) = self.states[index];
            let is_in_slot = self.allocation.spills[value].is_some();
            if !is_in_slot && liveness.is_live_at(edge.to, value) && self.register_in(&head, value).is_none() {
                moves.push(Move { from: Location::Register(register), to: Location::Spill(self.slot_for(value)) });
            }
        }
        let params = edge.arguments.iter().copied().zip(self.allocation.blocks[edge.to].params.iter().copied());
        let others = self.states[head].iter().filter(|&&(value, _)| liveness.is_live_at(edge.to, value));
        for (value, to) in params.chain(others.map(|&(value, register)| (value, Location::Register(register)))) {
            let from = self.location_given(value, self.register_in(state, value));
            if from != to {
                moves.push(Move { from, to });
            }
        }
        moves
    }
}
