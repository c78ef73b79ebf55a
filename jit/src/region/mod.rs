//! Regions: what is to be compiled as one graph, and every choice about that which needs no IR.
//!
//! A region is a recorded path together with every block that has run. It has a [`Body`] for its own function, and one for
//! each call that is inlined. An opline's *weight* is about how often it runs for each run of the region.

mod body;
mod facts;
mod inlining;

use std::fmt;
use std::ops::RangeInclusive;

pub use body::{Body, Call, Choice, LoopPlan};
pub use facts::Facts;
use minivm_lang::opline::Opcode;

use crate::limits::Limits;
use crate::record::{Profiles, Recording};
use crate::site::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// From a loop's head, until the loop is left.
    Loop,
    /// From a function's entry, until it returns.
    Function,
    /// From where a generator resumes, until it stops.
    Generator,
    /// From an exit, until the root frame ends or a loop's head is met. Unless it `is_whole`, only the likely paths.
    Side { is_whole: bool },
}

impl Kind {
    /// Of the region that the interpreter enters at `site`.
    pub fn of_anchor(site: Site) -> Self {
        match site.at.checked_sub(1).map(|before| Site { at: before, ..site }.opline().opcode) {
            None => Self::Function,
            Some(Opcode::Loop) => Self::Loop,
            Some(_) => Self::Generator,
        }
    }

    /// Where the region of an anchor at `site` starts: a loop's does at its head.
    pub fn start_of(self, site: Site) -> Site {
        Site { at: site.at - u32::from(self == Self::Loop), ..site }
    }

    /// Those that a region from `start` can have.
    pub fn oplines_from(self, start: Site) -> RangeInclusive<u32> {
        match self {
            Self::Loop => start.at..=start.opline().extended,
            _ => 0..=start.function.code.oplines.len() as u32 - 1,
        }
    }

    pub fn is_side(self) -> bool {
        matches!(self, Self::Side { .. })
    }
}

pub struct Region<'a> {
    pub kind: Kind,
    /// First those of the frames that it starts with, outermost first.
    pub bodies: Vec<Body<'a>>,
    /// Of the callees that are left to a later version.
    pub deferred_oplines: u32,
}

impl<'a> Region<'a> {
    /// `starts` has for each frame that it starts with the slot where that lies, and where it goes on.
    pub fn plan(
        kind: Kind,
        starts: &[(u32, Site)],
        profiles: &'a Profiles,
        recording: &'a Recording,
        (limits, is_modest): (&Limits, bool),
    ) -> Self {
        let body = |(depth, &(base, site)): (usize, &(u32, Site))| {
            let first = recording.0.iter().position(|recorded| recorded.depth <= depth).unwrap_or(recording.0.len());
            let profile = profiles.of(site.function);
            Body::new(
                site,
                kind,
                profile,
                body::Place { depth, base, caller: depth.checked_sub(1) },
                1.0,
                &recording.0[first..],
            )
        };
        let mut region = Self { kind, bodies: starts.iter().enumerate().map(body).collect(), deferred_oplines: 0 };
        region.inline_by_weight(profiles, limits, is_modest);
        region
    }

    /// The oplines of a body and of those inlined into it, whether there is a loop among them, and the weight of their calls.
    fn measure(&self, body: &Body, oplines: impl Iterator<Item = u32>) -> (u32, bool, f32) {
        let (mut size, mut has_loop, mut calls) = (0, false, 0.0);
        for at in oplines.filter(|&at| body.includes(at)) {
            size += 1;
            has_loop |= body.site(at).opline().opcode == Opcode::Loop && !body.function.code.is_generator;
            calls += body.weight(at) * body.share_of_calls(at);
            for &(_, callee) in body.inlined.iter().filter(|(call, _)| call.at == at) {
                let callee = &self.bodies[callee];
                let inner = self.measure(callee, callee.oplines());
                (size, has_loop, calls) = (size + inner.0, has_loop || inner.1, calls + inner.2);
            }
        }
        (size, has_loop, calls)
    }

    pub fn plan_loop(&self, body: &Body, head: u32, limits: &Limits) -> LoopPlan {
        /// Of a loop's iterations. With fewer that call, it keeps its variables in registers.
        const CALLING_SHARE: f32 = 0.1;
        let (size, has_loop, calls) = self.measure(body, head + 1..=body.site(head).opline().extended);
        let calls = calls > CALLING_SHARE * body.weight(head);
        // A generator seldom comes round before it yields, and then the first iteration is all there is.
        let peels =
            body.function.code.is_generator && !has_loop || !has_loop && !calls && size <= limits.peeled_oplines;
        LoopPlan { peels, calls }
    }

    fn describe(&self, body: &Body, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for at in body.oplines().filter(|&at| body.includes(at)) {
            let site = body.site(at);
            let text = format!("{}{}", "  ".repeat(body.place.depth), site.function.code.describe(at));
            let cases = body.note(at).cases.iter().map(|case| case.step.describe(site)).filter(|case| !case.is_empty());
            let cases = cases.chain(body.note(at).has_many.then(|| "more".into())).collect::<Vec<_>>().join("; ");
            writeln!(
                out,
                "{}",
                format!("  line {:<4} {at:04} {text:<44} {:5.2}  {cases}", site.line(), body.weight(at)).trim_end()
            )?;
            for &(_, callee) in body.inlined.iter().filter(|(call, _)| call.at == at) {
                self.describe(&self.bodies[callee], out)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Region<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_inlined =
            |index: usize| self.bodies.iter().any(|body| body.inlined.iter().any(|&(_, callee)| callee == index));
        (0..self.bodies.len())
            .rev()
            .filter(|&index| !is_inlined(index))
            .try_for_each(|index| self.describe(&self.bodies[index], out))
    }
}
