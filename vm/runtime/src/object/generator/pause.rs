//! The places where a generator's frame can stop.

use minivm_lang::flow;
use minivm_lang::opline::{HandlerKind, Opcode};

use crate::interpreter::is_being_constructed;
use crate::{Anchor, Function, Slot};

/// A `GeneratorCreate`, a `Yield` or a `YieldFrom`.
#[derive(Debug)]
pub struct Pause {
    /// Starts at the next opline.
    pub anchor: Anchor,
    /// The slots of the frame that own a value meanwhile, in the order that the generator keeps them in.
    pub saved: Box<[Slot]>,
    /// Receives what is sent.
    pub sent: Option<Slot>,
}

impl Pause {
    fn all_of(function: &Function, threshold: u32) -> Box<[Self]> {
        let user = function.as_user().expect("a generator has oplines");
        let pause = |at: u32| {
            let consumed = flow::consumed_temporaries(&user.code, at);
            let held = user.flow().held_temporaries(at).into_iter().filter(|held| !consumed.contains(held));
            let context = function.has_context.then_some(Slot::CONTEXT).into_iter();
            let variables = (0..user.variables).map(Slot::variable);
            Self {
                anchor: Anchor::new(at + 1, threshold),
                saved: context.chain(variables).chain(held.map(|index| user.temporary(index))).collect(),
                sent: user.slot(user.code.oplines[at as usize].result),
            }
        };
        let pauses = |opcode| matches!(opcode, Opcode::GeneratorCreate | Opcode::Yield | Opcode::YieldFrom);
        (0..).zip(&user.code.oplines).filter(|(_, opline)| pauses(opline.opcode)).map(|(at, _)| pause(at)).collect()
    }

    pub fn at(&self) -> u32 {
        self.anchor.at - 1
    }
}

impl PartialEq for Pause {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Pause {}

/// All the pauses of a function.
pub(crate) struct Pauses {
    pub each: Box<[Pause]>,
    pub most_saved: u32,
    /// Whether destroying a suspended generator takes unwinding: through a `finally` block, or out of a `new`.
    pub needs_closing: bool,
}

impl Pauses {
    pub fn new(function: &Function, threshold: u32) -> Self {
        let each = Pause::all_of(function, threshold);
        let user = function.as_user().expect("a generator has oplines");
        let is_in_new = |pause: &Pause| {
            let held = user.flow().held_temporaries(pause.at());
            held.into_iter().any(|temporary| is_being_constructed(&user.code, temporary, pause.at()))
        };
        let has_finally = user.code.handlers.iter().any(|handler| matches!(handler.kind, HandlerKind::Finally(_)));
        Self {
            most_saved: each.iter().map(|pause| pause.saved.len() as u32).max().unwrap_or(0),
            needs_closing: has_finally || each.iter().any(is_in_new),
            each,
        }
    }
}

impl Function {
    /// The pause at opline `at`.
    pub fn pause(&self, at: u32) -> &Pause {
        let each = &self.pauses().each;
        &each[each.partition_point(|pause| pause.at() < at)]
    }
}
