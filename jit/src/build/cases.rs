//! Building one opline: a form for each of its cases, likeliest first. Where the guards of one fail, the next takes over.
//!
//! After the cases may come a *broad* form, which serves many of them with a helper, and then the general one. Without
//! those, the last failure is an exit, which teaches the profile what was lacking.

use std::rc::Rc;

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::Array;
use minivm_runtime::interpreter::Phase;
use smallvec::SmallVec;

use super::checks::UNLIKELY;
use super::{Builder, Refusal};
use crate::ir::{ExitKind, Field, Op, Val};
use crate::limits::SAMPLES;
use crate::record::{Case, Cause, Outcome, Seen, Step, Suspect};
use crate::region::{Call, Choice};

#[derive(Clone, Copy)]
enum Form<'a> {
    Case(&'a Step),
    /// With any of the cases, for what they have in common.
    Broad(&'a Step),
}

impl<'a> Builder<'a> {
    pub(super) fn build_opline(&mut self) {
        let (note, opcode, coldness) = (self.body().note(self.site.at), self.opline().opcode, self.out.coldness());
        let mut choices = self.body().choices(self.site.at, self.phase);
        let mut needs_general =
            note.is_unexplained || opcode == Opcode::Echo || choices.iter().any(|choice| choice.step.unusual);
        let mut refused = Vec::new();
        choices.retain(|choice| !choice.step.unusual);
        let any = choices.first().map(|choice| choice.step);
        choices.retain(|choice| self.can_happen(choice.step));
        let broad = any.filter(|_| self.wants_broad_form(&mut choices, note.has_many));
        let cases = choices.iter().map(|choice| (Form::Case(choice.step), choice.share));
        let forms: SmallVec<[_; 6]> =
            cases.chain(broad.map(|step| (Form::Broad(step), if note.has_many { 0.3 } else { 0.0 }))).collect();

        // These have no general form that says where to go on, and their own covers all that is not an error.
        let has_general = !matches!(opcode, Opcode::Switch | Opcode::FastRet);
        for (index, &(form, _)) in forms.iter().enumerate() {
            let share = |forms: &[(Form, f32)]| forms.iter().map(|&(_, share)| share).sum::<f32>();
            let is_rest_rare = share(&forms[index + 1..]) < UNLIKELY * share(&forms);
            let is_followed = index + 1 < forms.len() || needs_general && has_general;
            self.checks.retries = is_followed.then(|| (Vec::new(), coldness + u8::from(is_rest_rare)));
            self.checks.start_afresh();
            let (Form::Case(step) | Form::Broad(step)) = form;
            match self.build_form(form) {
                Ok(()) => {}
                Err(Refusal::General) if !is_followed && has_general => {
                    refused.push(step);
                    return self.fall_back(&refused);
                }
                Err(refusal) => {
                    needs_general |= refusal == Refusal::General;
                    refused.extend((refusal == Refusal::General).then_some(step));
                    self.fail();
                }
            }
            match self.checks.retries.take() {
                Some((paths, _)) if !paths.is_empty() => self.join(paths),
                _ => return,
            }
        }
        if needs_general && has_general { self.fall_back(&refused) } else { self.fail() }
    }

    /// Ends the opline where no form serves it. `refused` are the cases that have none.
    fn fall_back(&mut self, refused: &[&Step]) {
        let note = self.body().note(self.site.at);
        let needs_it = |case: &&Case| case.step.unusual || refused.iter().any(|&step| std::ptr::eq(step, &case.step));
        let is_rare = note.cases.iter().filter(needs_it).map(|case| case.count).sum::<u32>() == 1
            && note.samples > SAMPLES.into();
        if self.is_in_tight_loop && is_rare && !note.is_unexplained && !note.has_many {
            // With a call in it, the loop would read all of the heap again in each iteration. A side trace can make that call.
            return self.leave(ExitKind::Departure, self.site.at);
        }
        let may_be_plain = refused.iter().any(|step| step.entered.is_none()) || note.is_unexplained;
        self.checks.suspects = note.cases.first().map_or(&[], |case| &case.step.suspects);
        if !(may_be_plain && !note.has_many && self.can_walk()) || self.attempt(Self::walk_plainly) {
            self.checks.retries = None;
            self.run_general_form();
        }
        self.checks.suspects = &[];
    }

    /// Builds `form`, and goes on where that has failed, if it can fail.
    pub(super) fn attempt(&mut self, form: impl FnOnce(&mut Self) -> super::Built) -> bool {
        let outer = self.checks.retries.replace((Vec::new(), self.out.coldness() + 1));
        self.checks.start_afresh();
        match form(self) {
            Ok(()) if self.is_on_path => self.go_to(self.next_opline()),
            Ok(()) => {}
            Err(_) => self.fail(),
        }
        let (paths, _) = std::mem::replace(&mut self.checks.retries, outer).expect("they were set above");
        (!paths.is_empty()).then(|| self.join(paths)).is_some()
    }

    /// Whether what is known of the operands allows the case.
    fn can_happen(&self, step: &Step) -> bool {
        let opline = self.opline();
        let allows = |operand: Operand, seen: Seen| {
            !matches!(operand, Operand::Cv(_) | Operand::Tmp(_))
                || self.state.get(self.slot(operand)).tags.meets(seen.outer_tags())
        };
        let is_sole = self.body().note(self.site.at).cases.len() == 1;
        is_sole
            || self.phase != Phase::Start
            || opline.opcode == Opcode::FeFetch
            || allows(opline.op1, step.op1) && allows(opline.op2, step.op2)
    }

    /// Also drops the cases that the broad form serves about as well.
    fn wants_broad_form(&mut self, choices: &mut SmallVec<[Choice<'a>; 4]>, has_many: bool) -> bool {
        match self.opline().opcode {
            Opcode::InitDynamicCall | Opcode::InitUserCall if choices.len() > 1 || has_many => choices.clear(),
            Opcode::InitMethodCall if has_many => choices.retain(|choice| self.is_forwarded(choice.step)),
            Opcode::InitConstructor | Opcode::New | Opcode::FetchClassConstant if has_many => {
                choices.retain(|choice| choice.share > 0.5)
            }
            Opcode::DoFcall if self.known_callee().is_some() || has_many => {
                let (body, at, known) = (self.body(), self.site.at, self.known_callee());
                let is_special = |step: &Step| {
                    step.spreads
                        || step.entered.is_none_or(|entered| {
                            step.callee != Some(entered.function) || body.inlined(Call::new(at, &entered)).is_some()
                        })
                };
                choices.retain(|choice| {
                    known.map_or_else(|| is_special(choice.step), |known| choice.step.callee == Some(known))
                });
                return has_many || choices.is_empty();
            }
            _ if has_many => choices.retain(|choice| choice.share >= UNLIKELY),
            _ => return false,
        }
        true
    }

    fn build_form(&mut self, form: Form<'a>) -> super::Built {
        let (Form::Case(step) | Form::Broad(step), depth) = (form, self.state.frames.len());
        self.checks.suspects = &step.suspects;
        if step.suspects.iter().any(|suspect| matches!(suspect.cause, Cause::Copy { .. })) {
            let copies = self.out.int(Array::copy_counter() as i64);
            self.out.set_field(Field::Word, copies, Val::ZERO);
        }
        let built = match form {
            Form::Case(_) => self.specialize(step),
            Form::Broad(_) => self.broad_form(step),
        };
        if built.is_ok() && self.is_on_path && self.state.frames.len() == depth {
            self.unsettle_type_changes(step);
        }
        if built.is_ok() && self.is_on_path {
            match (self.state.frames.get(depth).copied(), step.outcome) {
                (Some(frame), _) => {
                    let start = frame.pause.map_or(0, |pause| pause.anchor.at);
                    let callee =
                        self.walks[depth].body.inlined(Call { at: frame.call.at, function: frame.function, start });
                    self.count_suspects();
                    self.walk_callee(&self.region.bodies[callee.expect("only what was planned is inlined")], start);
                }
                (None, Outcome::At(next)) => self.go_to(next),
                (None, _) => self.go_to(self.next_opline()),
            }
        }
        self.checks.suspects = &[];
        built
    }

    /// Counts, for a profiler, that the form has run to its end.
    pub(super) fn count_suspects(&mut self) {
        for suspect in self.checks.suspects {
            let amount = match suspect.cause {
                Cause::Copy { .. } => {
                    let copies = self.out.int(Array::copy_counter() as i64);
                    self.out.field(Field::Word, copies)
                }
                Cause::TypeChange(_) => {
                    let (flag, one) = (self.out.address_of(&suspect.is_settled), self.out.int(1));
                    let was_settled = self.out.field(Field::Word, flag);
                    self.out.set_field(Field::Word, flag, one);
                    self.out.pure(Op::Sub, &[one, was_settled])
                }
                _ => self.out.int(1),
            };
            let counter = self.out.address_of(&suspect.count);
            let count = self.out.field(Field::Word, counter);
            let count = self.out.pure(Op::Add, &[count, amount]);
            self.out.set_field(Field::Word, counter, count);
            self.legend.suspects.push(suspect.clone());
        }
    }

    /// Has the next run of another case count as a change of type, unless `step` is such a case.
    fn unsettle_type_changes(&mut self, step: &Step) {
        let is_change = |suspect: &&Rc<Suspect>| matches!(suspect.cause, Cause::TypeChange(_));
        let mut changes =
            self.body().note(self.site.at).cases.iter().flat_map(|case| &case.step.suspects).filter(is_change);
        if let Some(change) = changes.next().filter(|_| !step.suspects.iter().any(|own| is_change(&own))) {
            let flag = self.out.address_of(&change.is_settled);
            self.out.set_field(Field::Word, flag, Val::ZERO);
        }
    }
}
