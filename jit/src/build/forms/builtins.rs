//! Calls of builtins: as IR where the builtin names a form, without a frame if it declares its effects, and else with one.

use minivm_lang::opline::{CONTEXT_OFFSET, CastKind, FRAME_HEADER_SLOTS};
use minivm_runtime::builtin::{Builtin, Effects, Given, Inline};
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Function, Tag};

use super::specialized::constant_parameter;
use super::*;

impl Builder<'_> {
    /// `step` is the call's case for this builtin, if it has one.
    pub(in crate::build) fn call_builtin(
        &mut self,
        step: Option<&Step>,
        function: &Function,
        window: u32,
        count: u32,
    ) -> Built {
        let (builtin, has_context) = (function.as_builtin().expect("the caller has checked"), function.has_context);
        if function.is_idler() && count == 0 {
            // The object is still in its temporary.
            let object = self.vacate(window + CONTEXT_OFFSET);
            self.release(object);
            self.state.define(window, Item::NULL.owned());
            return Ok(());
        }
        let Some(step) = step.filter(|step| builtin.effects != Effects::Anything && !step.needed_frame) else {
            self.guard_room(0);
            self.run_builtin(window, count, TagSet::returned_by(builtin));
            return Ok(());
        };
        let (context, slots) =
            (window + CONTEXT_OFFSET, window + FRAME_HEADER_SLOTS..window + FRAME_HEADER_SLOTS + count);
        let mut result = None;
        if let Some(form) = builtin.inline.filter(|_| !self.body().note(self.site.at).is_unexplained) {
            let load = |builder: &mut Self| {
                let arguments = slots.clone().zip(&step.arguments);
                arguments.map(|(slot, seen)| builder.load(slot, seen.outer_tag())).collect::<Built<Vec<_>>>()
            };
            result = match form {
                Inline::KeyExists => load(self).map(|arguments| self.key_exists(&arguments, step))?,
                _ if let Some(index) = constant_parameter(form) => {
                    match (index < count).then(|| self.literal_in(slots.start + index)).flatten() {
                        Some(constant) => {
                            load(self).map(|arguments| self.with_known_argument(form, &arguments, &constant))?
                        }
                        None => None,
                    }
                }
                _ => load(self).map(|arguments| self.inline_form(form, &arguments))?,
            };
        }
        let lends_variable = slots.clone().any(|slot| self.state.get(slot).tags.has(Tag::Ref));
        let has_changes = builtin.effects == Effects::Last && (has_context || lends_variable);
        if has_changes {
            self.ledger().settle_unprotected(TagSet::ANY, None);
        }
        match result {
            Some(result) => self.state.define(window, result.borrowed()),
            None => self.call_builtin_without_frame(builtin, window, count, has_context),
        }
        slots.for_each(|slot| self.ledger().release_slot(slot));
        if has_context || has_changes {
            // It may have let go of what its object or a variable held.
            self.ledger().note_freeing();
        }
        if has_context {
            self.ledger().release_slot(context);
        }
        self.state.forget_from(window + 1);
        Ok(())
    }

    fn call_builtin_without_frame(&mut self, builtin: &'static Builtin, window: u32, count: u32, has_context: bool) {
        // The builtin only borrows its arguments, so they need no counts.
        let slots = window + FRAME_HEADER_SLOTS..window + FRAME_HEADER_SLOTS + count;
        let sees_arrays = has_context || slots.clone().any(|slot| self.state.get(slot).tags.meets(TagSet::CONTAINERS));
        if let Some(entry) = builtin.direct.filter(|_| count as usize <= Given::MOST_ARGUMENTS) {
            let helper = if sees_arrays { Helper::CallDirectly } else { Helper::CallDirectlyOnScalars };
            let arguments: Vec<_> = slots.map(|slot| self.fetch(slot)).collect();
            let payload = self.call_directly(helper, entry as usize, &arguments, window);
            return match builtin.result_tag() {
                Some(tag) => {
                    let result = self.out.item(Item { tag, payload }.into(), tag);
                    self.state.define(window, result.owned());
                }
                None => self.state.set(window, SlotState::in_memory(TagSet::returned_by(builtin))),
            };
        }
        for slot in slots.clone().chain(has_context.then_some(window + CONTEXT_OFFSET)) {
            self.ledger().store_tag(slot);
            self.ledger().store_payload(slot);
        }
        let operands = [
            self.out.address_of(self.vm),
            self.out.address_of(builtin),
            self.out.frame_address(window),
            self.out.int(count.into()),
            self.out.int(self.site.function.code.strict_types.into()),
            self.out.int(has_context.into()),
        ];
        self.call_helper(if sees_arrays { Helper::CallBuiltin } else { Helper::CallBuiltinOnScalars }, &operands);
        self.state.set(window, SlotState::in_memory(TagSet::returned_by(builtin)));
    }

    fn call_directly(&mut self, helper: Helper, entry: usize, arguments: &[Datum], window: u32) -> Val {
        let (tags, is_strict) = (self.out.tags(arguments), self.site.function.code.strict_types);
        let rest = Given::bits(arguments.len() as u32, is_strict);
        let given = match self.out.graph.bits(tags) {
            Some(tags) => self.out.int(tags | rest),
            None => self.out.with_constant(Op::Or, tags, rest),
        };
        let [a, b, c] = std::array::from_fn(|index| arguments.get(index).map_or(Val::ZERO, |&own| self.out.raw(own)));
        let operands = [self.out.address_of(self.vm), given, a, b, c, self.out.frame_address(window)];
        let payload = self.call_helper(helper, &operands);
        self.out.graph[payload].imm = entry as i64;
        payload
    }

    /// In a frame, for which there is room.
    pub(super) fn run_builtin(&mut self, window: u32, count: u32, result: TagSet) {
        self.expose(|slot| slot >= window);
        let (count, strict) = (self.out.int(count.into()), self.out.int(self.site.function.code.strict_types.into()));
        let (tracer, call) = (self.out.int(self.world.tracer), self.out.address_of(self.op()));
        let operands =
            [tracer, self.out.frame_address(window), self.out.frame_address(self.state.base()), call, count, strict];
        let status = self.call_helper(Helper::RunBuiltin, &operands);
        self.leave_result_at(window, result);
        let exit = self.after_other_code();
        self.check_with(Op::Guard(Condition::Equal), &[status, Val::ZERO], 0, exit);
        // It may have passed the memory limit.
        self.state.unfinished = Some(self.site.at);
    }

    fn key_exists(&mut self, arguments: &[Item], step: &Step) -> Option<Item> {
        let (&[key, array], Some(seen)) = (arguments, step.arguments.get(1)) else { return None };
        let level = Level::new(*seen, step.arguments[0], None, Seen::NOTHING);
        if array.tag != Tag::Array || seen.layout_varies || !seen.layout.has_names() || !level.is_locatable() {
            return None;
        }
        let (is_found, _) = self.search(array.payload, key, &level);
        if seen.layout == Layout::Record {
            let holes = self.out.field(Field::Holes, array.payload);
            self.guard(Condition::Equal, holes, Val::ZERO);
        }
        Some(Item::bool(self.out.compare(is_found.0, is_found.1, is_found.2)))
    }

    fn inline_form(&mut self, form: Inline, arguments: &[Item]) -> Option<Item> {
        let tags: Vec<_> = arguments.iter().map(|argument| argument.tag).collect();
        let first = arguments.first()?.payload;
        Some(match (form, &tags[..]) {
            (Inline::Strlen, [Tag::String]) => Item::int(self.out.field(Field::StringLength, first)),
            (Inline::Count, [Tag::Array]) => Item::int(self.element_count(first)),
            (Inline::Intval, [Tag::Int | Tag::Float | Tag::Bool]) => self.cast_number(CastKind::Int, arguments[0])?,
            (Inline::Floatval, [Tag::Int | Tag::Float | Tag::Bool]) => {
                self.cast_number(CastKind::Float, arguments[0])?
            }
            (Inline::Sqrt, [Tag::Int | Tag::Float]) => {
                let number = self.as_float(arguments[0]);
                Item::float(self.out.pure(Op::Sqrt, &[number]))
            }
            (Inline::Floor | Inline::Ceil, [Tag::Int]) => Item::float(self.as_float(arguments[0])),
            (Inline::Floor | Inline::Ceil, [Tag::Float]) if self.world.can_round => {
                let op = if form == Inline::Floor { Op::Floor } else { Op::Ceil };
                Item::float(self.out.emit(op, Class::Float, &[first], 0))
            }
            (_, &[tag]) if let Some(wanted) = form.tested_tag() => Item::bool(self.out.int((tag == wanted).into())),
            (Inline::IsScalar, [tag]) => {
                Item::bool(self.out.int(matches!(tag, Tag::Bool | Tag::Int | Tag::Float | Tag::String).into()))
            }
            (Inline::Abs, [Tag::Int]) => {
                let negated = self.checked(Op::SubChecked, &[Val::ZERO, first]);
                Item::int(self.out.pure(Op::Max, &[first, negated]))
            }
            (Inline::Abs, [Tag::Float]) => {
                let bits = self.out.raw(arguments[0]);
                let magnitude = self.out.with_constant(Op::And, bits, i64::MAX);
                Item::float(self.out.emit(Op::Bits, Class::Float, &[magnitude], 0))
            }
            (Inline::Intdiv, [Tag::Int, Tag::Int]) => {
                self.guard_divisor(arguments[1].payload);
                Item::int(self.out.pure(Op::Div, &[first, arguments[1].payload]))
            }
            (Inline::Min | Inline::Max, [_, _, ..]) if tags.iter().all(|&tag| tag == Tag::Int) => {
                let op = if form == Inline::Min { Op::Min } else { Op::Max };
                Item::int(arguments[1..].iter().fold(first, |best, next| self.out.pure(op, &[best, next.payload])))
            }
            (Inline::Chr, [Tag::Int]) => {
                self.guard_constant(Condition::Below, first, 256);
                Item::string(self.out.pure(Op::ByteString, &[first]))
            }
            (Inline::Ord, [Tag::String]) => Item::int(self.expect_one_byte(first)),
            _ => return None,
        })
    }
}
