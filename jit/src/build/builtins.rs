//! Calls of builtins: as IR where the builtin names a form, without a frame if it declares its effects, and else with one.

use minivm_lang::opline::{CONTEXT_OFFSET, CastKind, FRAME_HEADER_SLOTS};
use minivm_runtime::Tag;
use minivm_runtime::builtin::{Builtin, Effects, Inline};

use super::{Builder, Built, Item};
use crate::helpers::Helper;
use crate::ir::{Class, Condition, Field, Op, Val};
use crate::record::Step;
use crate::x64;

/// Side traces in a row from a call, before it is taken to decline too often to go without a frame.
const FRAMELESS_ATTEMPTS: u32 = 3;

impl Builder<'_> {
    pub(super) fn call_builtin(&mut self, step: &Step, builtin: &'static Builtin, window: u32) -> Built {
        let has_context = step.callee.is_some_and(|callee| callee.function().has_context);
        if builtin.effects == Effects::Anything || step.needed_frame || self.stalls >= FRAMELESS_ATTEMPTS {
            self.call_builtin_in_frame(window, step.arguments.len());
            return Ok(());
        }
        let context = window + CONTEXT_OFFSET;
        let slots = (window + FRAME_HEADER_SLOTS..).take(step.arguments.len());
        let arguments = slots.clone().zip(&step.arguments).map(|(slot, seen)| self.load(slot, seen.outer_tag()));
        let arguments = arguments.collect::<Built<Vec<_>>>()?;
        match builtin.inline.filter(|_| self.stalls == 0).and_then(|form| self.inline_form(form, &arguments)) {
            Some(result) => self.define(window, result.borrowed()),
            None => {
                if builtin.effects == Effects::Last {
                    self.settle_unprotected(|_| true, None);
                }
                // The builtin only borrows its arguments, so they need no counts.
                for slot in slots.clone().chain(has_context.then_some(context)) {
                    self.store_tag(slot);
                    self.store_payload(slot);
                }
                let (count, strict) =
                    (self.int(arguments.len() as i64), self.int(self.site.function.code.strict_types.into()));
                let operands = [
                    self.address_of(self.vm),
                    self.address_of(builtin),
                    self.frame_address(window),
                    count,
                    strict,
                    self.int(has_context.into()),
                ];
                let sees_arrays = has_context || arguments.iter().any(|argument| argument.tag > Tag::String);
                self.call_helper(
                    if sees_arrays { Helper::CallBuiltin } else { Helper::CallBuiltinOnScalars },
                    &operands,
                );
                self.forget(window);
            }
        }
        slots.into_iter().try_for_each(|slot| self.release_slot(slot))?;
        if !has_context {
            self.slots.remove(&context);
            return Ok(());
        }
        // A method may let go of what its object kept for itself.
        self.note_freeing();
        self.release_slot(context)
    }

    fn call_builtin_in_frame(&mut self, window: u32, count: usize) {
        self.guard_room(0);
        self.expose(|slot| slot >= window);
        let (count, strict) = (self.int(count as i64), self.int(self.site.function.code.strict_types.into()));
        let (tracer, call) = (self.address_of(self.tracer), self.address_of(self.op()));
        let operands = [tracer, self.frame_address(window), self.frame_address(self.base()), call, count, strict];
        let status = self.call_helper(Helper::RunBuiltin, &operands);
        self.leave_result_at(window);
        let exit = self.after_other_code();
        self.guard_with(Condition::Equal, status, Val::ZERO, exit);
        // It may have passed the memory limit.
        self.unfinished = Some(self.site.at);
    }

    fn inline_form(&mut self, form: Inline, arguments: &[Item]) -> Option<Item> {
        let tags: Vec<_> = arguments.iter().map(|argument| argument.tag).collect();
        let first = arguments.first()?.payload;
        Some(match (form, &tags[..]) {
            (Inline::Strlen, [Tag::String]) => Item::int(self.field(Field::StringLength, first)),
            (Inline::Count, [Tag::Array]) => Item::int(self.element_count(first)),
            (Inline::Intval, [Tag::Int | Tag::Float | Tag::Bool]) => self.cast_number(CastKind::Int, arguments[0])?,
            (Inline::Floatval, [Tag::Int | Tag::Float | Tag::Bool]) => {
                self.cast_number(CastKind::Float, arguments[0])?
            }
            (Inline::Sqrt, [Tag::Int | Tag::Float]) => {
                let number = self.as_float(arguments[0]);
                Item::float(self.pure(Op::Sqrt, &[number]))
            }
            (Inline::Floor | Inline::Ceil, [Tag::Int]) => Item::float(self.as_float(arguments[0])),
            (Inline::Floor | Inline::Ceil, [Tag::Float]) if x64::can_round() => {
                let op = if form == Inline::Floor { Op::Floor } else { Op::Ceil };
                Item::float(self.emit(op, Class::Float, &[first], 0, None))
            }
            (_, &[tag]) if let Some(wanted) = form.tested_tag() => Item::bool(self.int((tag == wanted).into())),
            (Inline::Abs, [Tag::Int]) => {
                let negated = self.checked(Op::SubChecked, &[Val::ZERO, first]);
                Item::int(self.pure(Op::Max, &[first, negated]))
            }
            (Inline::Abs, [Tag::Float]) => {
                let bits = self.raw(arguments[0]);
                let magnitude = self.with_constant(Op::And, bits, i64::MAX);
                Item::float(self.emit(Op::Bits, Class::Float, &[magnitude], 0, None))
            }
            (Inline::Intdiv, [Tag::Int, Tag::Int]) => {
                self.guard_divisor(arguments[1].payload);
                Item::int(self.pure(Op::Div, &[first, arguments[1].payload]))
            }
            (Inline::Min | Inline::Max, [_, _, ..]) if tags.iter().all(|&tag| tag == Tag::Int) => {
                let op = if form == Inline::Min { Op::Min } else { Op::Max };
                Item::int(arguments[1..].iter().fold(first, |best, next| self.pure(op, &[best, next.payload])))
            }
            (Inline::Chr, [Tag::Int]) => {
                self.guard_constant(Condition::Below, first, 256);
                Item::string(self.pure(Op::ByteString, &[first]))
            }
            (Inline::Ord, [Tag::String]) => Item::int(self.expect_one_byte(first)),
            _ => return None,
        })
    }
}
