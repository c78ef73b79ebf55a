//! The walk through each frame's oplines. Paths wait at the opline that they have reached, and the earliest is built next,
//! so all that lead to an opline are there when its turn comes.

use minivm_lang::flow;
use minivm_lang::opline::Opcode;
use minivm_runtime::interpreter::Phase;

use super::writer::Test;
use super::{Builder, InlinedFrame, Path};
use crate::ir::{Condition, ExitKind, Field, Op, Val};
use crate::region::Body;
use crate::site::Site;

/// Where a path waits. Positions are built in the order of their fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The opline, except that a jump back to a loop that has not been entered waits until its end.
    turn: u32,
    waits_for_end: bool,
    at: u32,
    phase: u8,
}

pub type Arrival = (Position, Phase, Path);

pub struct Walk<'a> {
    pub body: &'a Body<'a>,
    pub waiting: Vec<Arrival>,
    /// The loops that are being built, outermost first: the head of each, and the paths that have come back to it.
    pub loops: Vec<(u32, Vec<Path>)>,
}

impl<'a> Walk<'a> {
    pub fn new(body: &'a Body<'a>) -> Self {
        Self { body, waiting: Vec::new(), loops: Vec::new() }
    }
}

impl<'a> Builder<'a> {
    pub(super) fn suspend(&mut self) -> Path {
        self.is_on_path = false;
        Path { block: self.out.block, state: self.state.take() }
    }

    pub(super) fn resume(&mut self, Path { block, state }: Path) {
        (self.out.block, self.state, self.is_on_path) = (block, state, true);
        self.checks.start_afresh();
    }

    pub(super) fn move_to(&mut self, site: Site, phase: Phase) {
        (self.site, self.phase) = (site, phase);
        self.checks.start_afresh();
    }

    /// Has the instructions from now on be for the present opline.
    pub(super) fn mark_origin(&mut self) {
        let calls = self.world.names_calls.then(|| self.state.frames.iter().map(|frame| frame.call).collect());
        self.out.origin = self.legend.add_origin(self.site, calls);
    }

    /// The opline after the present one and its steps.
    pub(super) fn next_opline(&self) -> u32 {
        self.site.at + 1 + flow::steps(&self.site.function.code, self.site.at).len() as u32
    }

    /// Why the region has no code for opline `at` of the innermost frame, if it has none.
    fn lack_of(&self, at: u32) -> Option<ExitKind> {
        let body = self.body();
        if !body.oplines().contains(&at) || self.oplines >= self.world.limits.region_oplines {
            return Some(ExitKind::Departure);
        }
        let links = self.region.kind.is_side() && body.site(at).opline().opcode == Opcode::Loop;
        (!links && !body.includes(at)).then_some(ExitKind::Unbuilt)
    }

    pub(super) fn go_to(&mut self, at: u32) {
        self.go_to_phase(at, Phase::Start);
    }

    /// Ends the present opline on this path, and has the path wait at opline `at` of the innermost frame.
    pub(super) fn go_to_phase(&mut self, at: u32, phase: Phase) {
        self.count_suspects();
        let (here, body) = ((self.site, self.phase), self.body());
        let goes_back = self.site.function == body.function && at <= self.site.at && self.oplines > 0;
        self.move_to(body.site(at), phase);
        let lack = self.lack_of(at);
        if self.state.unfinished.is_some() && lack.is_none() {
            self.poll();
            self.state.unfinished = None;
        }
        let (is_head, depth) = (self.opline().opcode == Opcode::Loop, self.state.frames.len());
        if let Some(kind) = lack {
            self.leave(kind, at);
        } else if let Some(index) = self.walks[depth].loops.iter().rposition(|&(head, _)| head == at) {
            let path = self.suspend();
            self.walks[depth].loops[index].1.push(path);
        } else {
            let waits_for_end = is_head && goes_back;
            let position = Position {
                turn: if waits_for_end { self.opline().extended } else { at },
                waits_for_end,
                at,
                phase: phase as u8,
            };
            let path = self.suspend();
            self.walks[depth].waiting.push((position, phase, path));
        }
        self.move_to(here.0, here.1);
    }

    /// Ends an opline that jumps if the test holds.
    pub(super) fn branch(&mut self, jumps_if: Test) {
        if self.jump_if(jumps_if, |_| {}) {
            self.go_to(self.next_opline());
        }
    }

    /// Takes the opline's jump where the test holds, after `on_jump`. Says whether a path is left that does not jump.
    pub(super) fn jump_if(&mut self, jumps_if: Test, on_jump: impl FnOnce(&mut Self)) -> bool {
        let target = self.opline().jump_target().expect("the opline branches");
        let other = match self.out.decide(jumps_if) {
            Some(false) => return true,
            Some(true) => None,
            None => {
                let mark = if self.body().is_unpredictable(self.site.at) { Op::UNPREDICTABLE } else { 0 };
                Some(self.fork_with(jumps_if, self.chance_of_jump(target), mark))
            }
        };
        on_jump(self);
        self.go_to(target);
        other.map(|other| self.resume(other)).is_some()
    }

    fn chance_of_jump(&self, target: u32) -> f32 {
        let (at, next) = (self.site.at, self.next_opline());
        let chances = [target, next].map(|to| self.body().chance(at, to));
        let innermost = self.walks[self.state.frames.len()]
            .loops
            .last()
            .map(|&(head, _)| head..=self.body().site(head).opline().extended);
        let chance = match innermost.map(|oplines| [target, next].map(|to| oplines.contains(&to))) {
            // A loop is laid out in one piece, however few its iterations.
            Some([true, false]) => (chances[0] / (chances[0] + chances[1])).max(0.6),
            Some([false, true]) => (chances[0] / (chances[0] + chances[1])).min(0.4),
            _ => chances[0] / (chances[0] + chances[1]),
        };
        match [target, next].map(|to| self.lack_of(to).is_some()) {
            [true, false] => 0.0,
            [false, true] => 1.0,
            _ => chance,
        }
    }

    /// Builds the oplines of the innermost walk that paths wait at, as long as `is_due` accepts one.
    pub(super) fn walk_while(&mut self, is_due: impl Fn(u32) -> bool) {
        let depth = self.walks.len() - 1;
        while let Some(first) = self.walks[depth].waiting.iter().map(|own| own.0).filter(|own| is_due(own.at)).min() {
            let (body, mut phase) = (self.walks[depth].body, Phase::Start);
            let arrivals = self.walks[depth].waiting.extract_if(.., |(position, ..)| *position == first);
            let mut paths = arrivals.inspect(|arrival| phase = arrival.1).map(|(.., path)| path).collect();
            self.move_to(body.site(first.at), phase);
            self.branch_where_decided(&mut paths);
            for alike in self.keep_apart(paths) {
                self.move_to(body.site(first.at), phase);
                self.join(alike);
                self.build_here();
            }
        }
    }

    fn build_here(&mut self) {
        self.mark_origin();
        self.oplines += 1;
        // A branch cannot be made to fail, so each of its sides gets an exit that can.
        if self.out.graph[self.out.block].body.is_empty() && self.oplines > 1 && self.world.failing_run.is_some() {
            let exit = self.exit_to(ExitKind::Departure, self.site.at);
            self.add_fuse(exit);
        }
        match self.opline().opcode {
            Opcode::Loop if self.region.kind.is_side() => self.link(),
            Opcode::Loop => self.build_loop(),
            _ => {
                self.count_deferred_call();
                self.build_opline();
            }
        }
    }

    fn count_deferred_call(&mut self) {
        if self.phase == Phase::Start && self.body().deferred.contains(&self.site.at) {
            let count = self.out.int(self.world.deferred_calls);
            self.check_or_leave(Op::CountDown, &[count], ExitKind::Hot, self.site.at);
        }
    }

    pub(super) fn finish_walk(&mut self) {
        self.walk_while(|_| true);
        self.walks.pop();
    }

    /// Builds the body of the frame that the present path has just entered. What returns from it waits in its caller.
    pub(super) fn walk_callee(&mut self, body: &'a Body<'a>, start: u32) {
        let (here, coldness, depth) = ((self.site, self.phase), self.out.coldness(), self.walks.len() - 1);
        let (checks, earlier) = (std::mem::take(&mut self.checks), self.walks[depth].waiting.len());
        self.walks.push(Walk::new(body));
        self.move_to(body.site(0), Phase::Start);
        self.go_to(start);
        self.finish_walk();
        self.warm_up(depth, earlier, coldness);
        self.checks = checks;
        self.move_to(here.0, here.1);
    }

    /// Some of the paths that wait from `first` on is sure to be taken, so the likeliest are no colder than `coldness`.
    pub(super) fn warm_up(&mut self, depth: usize, first: usize, coldness: u8) {
        let (paths, graph) = (&mut self.walks[depth].waiting[first..], &mut self.out.graph);
        let excess =
            paths.iter().map(|(.., path)| graph[path.block].coldness).min().unwrap_or(0).saturating_sub(coldness);
        for (.., path) in paths.iter_mut().filter(|_| excess > 0) {
            if graph[path.block].body.is_empty() {
                graph[path.block].coldness -= excess;
            } else {
                let warmer = graph.add_block(graph[path.block].coldness - excess);
                graph.jump(std::mem::replace(&mut path.block, warmer), crate::ir::Edge::to(warmer), self.out.origin);
            }
        }
    }

    /// Goes on in the caller of the innermost frame, which has ended.
    pub(super) fn return_from(&mut self, frame: Option<InlinedFrame>) {
        let Some(InlinedFrame { call, flags, .. }) = frame else {
            self.count_suspects();
            // The caller of the root frame looks for destructors itself.
            let result = self.fetch(0);
            let result = self.out.raw(result);
            self.out.pure(Op::Return, &[result]);
            self.is_on_path = false;
            return;
        };
        let here = (self.site, self.phase);
        self.state.unfinished = self.state.unfinished.map(|_| call.at);
        self.move_to(call, Phase::Start);
        self.go_on_after_call(flags);
        self.move_to(here.0, here.1);
    }

    /// Goes on with the present opline, now that the frame with these flags that it called has returned.
    pub(super) fn go_on_after_call(&mut self, flags: u32) {
        match Phase::of_flags(flags) {
            Phase::Start => self.go_to(self.next_opline()),
            phase => self.go_to_phase(self.site.at, phase),
        }
    }

    /// A side trace hands a loop over to the loop's own code.
    fn link(&mut self) {
        let (head, function) = (self.site.at, self.site.function);
        let anchor = function.user().loop_anchor(head);
        if let Some(&frame) = self.state.frames.last() {
            return self.finish_frame_from(frame, anchor);
        }
        self.poll();
        self.state.forget_dead_variables(head);
        self.ledger().store_where(|_, _| true);
        let cell = self.out.address_of(&anchor.code);
        let code = self.out.field(Field::Word, cell);
        self.check_or_leave(Op::Guard(Condition::NotEqual), &[code, Val::ZERO], ExitKind::Link, head);
        self.out.pure(Op::Link, &[code]);
        self.is_on_path = false;
    }
}
