//! Linking: gives a function's oplines their handlers and constants, on its first call.

use std::cell::{OnceCell, RefCell};

use minivm_lang::opline::{Literal, Opcode};
use rustc_hash::FxHashSet;

use super::{Op, Site, fast};
use crate::{Anchor, Array, Key, Str, UserFunction, Value};

pub(crate) struct Linked {
    pub ops: Box<[Op]>,
    pub constants: Box<[Value]>,
    /// By the index of their `Loop`, or of the opline that a generator resumes after, in order.
    loops: Box<[(u32, Anchor)]>,
    /// For each of those that suspends a generator, the temporaries that it leaves held.
    held: Box<[OnceCell<Box<[u32]>>]>,
    sites: Box<[(u32, Site)]>,
}

impl Linked {
    pub fn new(function: &UserFunction, literals: &Literals, threshold: u32) -> Self {
        let code = &function.code;
        let having = |opcodes: &'static [Opcode]| {
            (0..).zip(&code.oplines).filter(|(_, opline)| opcodes.contains(&opline.opcode))
        };
        let heads = having(&[Opcode::Loop, Opcode::GeneratorCreate, Opcode::Yield, Opcode::YieldFrom]);
        const FINDERS: &[Opcode] = &[
            Opcode::InitMethodCall,
            Opcode::InitStaticCall,
            Opcode::InitConstructor,
            Opcode::FetchClassConstant,
            Opcode::FetchStaticProp,
        ];
        let mut linked = Self {
            ops: Box::default(),
            constants: code.constants.iter().map(|literal| literals.value(literal)).collect(),
            held: heads.clone().filter(|_| code.is_generator).map(|_| OnceCell::new()).collect(),
            sites: having(FINDERS).map(|(at, _)| (at, Site::default())).collect(),
            loops: heads.map(|(at, _)| (at, Anchor::new(threshold))).collect(),
        };
        linked.ops = (0..code.oplines.len() as u32).map(|at| fast::select(function, &linked, at)).collect();
        linked.sites.iter().for_each(|(at, site)| linked.ops[*at as usize].remember(site));
        linked
    }

    #[inline]
    pub fn held_while_suspended(&self, function: &UserFunction, at: u32) -> &[u32] {
        self.held[self.loops.partition_point(|(head, _)| *head < at)].get_or_init(|| {
            let consumed = minivm_lang::flow::consumed_temporaries(&function.code, at);
            function.flow().held_temporaries(at).into_iter().filter(|held| !consumed.contains(held)).collect()
        })
    }

    pub fn loop_anchor(&self, at: u32) -> &Anchor {
        &self.loops[self.loops.partition_point(|(head, _)| *head < at)].1
    }
}

/// Shares short string literals between functions, so that keys mostly compare by address.
#[derive(Default)]
pub(crate) struct Literals(RefCell<FxHashSet<Str>>);

impl Literals {
    const LONGEST_SHARED: usize = 32;

    fn string(&self, bytes: &[u8]) -> Str {
        if bytes.len() > Self::LONGEST_SHARED {
            return Str::new(bytes);
        }
        let mut known = self.0.borrow_mut();
        known.get(bytes).cloned().unwrap_or_else(|| {
            if known.len() == known.capacity() {
                // Evaluated code comes and goes. Leaving room for as many again keeps the sweeps rare.
                known.retain(Str::is_shared);
                let kept = known.len();
                known.reserve(kept);
            }
            let string = Str::new(bytes);
            known.insert(string.clone());
            string
        })
    }

    pub fn value(&self, literal: &Literal) -> Value {
        match literal {
            Literal::Null => Value::NULL,
            Literal::Bool(value) => (*value).into(),
            Literal::Int(value) => (*value).into(),
            Literal::Float(value) => (*value).into(),
            Literal::String(bytes) => self.string(bytes).into(),
            Literal::Array(elements) => {
                let mut array = Array::with_capacity(elements.len());
                for (key, value) in elements {
                    match key {
                        Some(Literal::Int(key)) => array.insert(*key, self.value(value)),
                        Some(Literal::String(key)) => array.insert(&Key::from(self.string(key)), self.value(value)),
                        _ => array.push(self.value(value)),
                    }
                }
                array.into()
            }
        }
    }
}
