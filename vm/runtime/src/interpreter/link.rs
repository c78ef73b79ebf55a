//! Linking: gives a function's oplines their handlers and constants, on its first call.

use std::cell::{OnceCell, RefCell};

use minivm_lang::opline::{Literal, Opcode};
use rustc_hash::FxHashSet;

use super::watching::Displaced;
use super::{Op, Site, fast};
use crate::value::array::Shape;
use crate::{Anchor, Array, Key, Str, UserFunction, Value};

pub(crate) struct Linked {
    pub ops: Box<[Op]>,
    pub constants: Box<[Value]>,
    /// In the order of their oplines.
    loops: Box<[Anchor]>,
    sites: Box<[(u32, Site)]>,
    pub(super) displaced: OnceCell<Displaced>,
}

impl Linked {
    pub unsafe fn new(function: &UserFunction, literals: &Literals, threshold: u32) -> Self {
        let code = &function.code;
        let having = |opcodes: &'static [Opcode]| {
            (0..).zip(&code.oplines).filter(|(_, opline)| opcodes.contains(&opline.opcode))
        };
        const FINDERS: &[Opcode] = &[
            Opcode::InitMethodCall,
            Opcode::InitStaticCall,
            Opcode::InitConstructor,
            Opcode::FetchClassConstant,
            Opcode::FetchStaticProp,
        ];
        let mut linked = Self {
            ops: Box::default(),
            displaced: OnceCell::new(),
            constants: code.constants.iter().map(|literal| literals.value(literal)).collect(),
            sites: having(FINDERS).map(|(at, _)| (at, Site::default())).collect(),
            loops: having(&[Opcode::Loop]).map(|(at, _)| Anchor::new(at + 1, threshold)).collect(),
        };
        linked.ops = (0..code.oplines.len() as u32).map(|at| fast::select(function, &linked, at)).collect();
        linked.sites.iter().for_each(|(at, site)| linked.ops[*at as usize].remember(site));
        linked
    }

    pub fn loop_anchor(&self, at: u32) -> &Anchor {
        &self.loops[self.loops.partition_point(|anchor| anchor.at <= at)]
    }
}

impl Drop for Linked {
    fn drop(&mut self) {
        super::property_cache::forget_earlier_classes();
    }
}

/// Shares short string literals between functions, so that keys mostly compare by address.
#[derive(Default)]
pub(crate) struct Literals(RefCell<FxHashSet<Str>>);

impl Literals {
    const LONGEST_SHARED: usize = 32;
    /// A constant array with more names than this is taken for a table, which nothing else has the shape of.
    const LARGEST_RECORD: usize = 12;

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
                let is_small = elements.len() <= Self::LARGEST_RECORD && Shape::are_few();
                let mut array = match elements[..] {
                    [(Some(Literal::String(_)), _), ..] if !is_small => Array::for_any_keys(elements.len()),
                    _ => Array::with_capacity(elements.len()),
                };
                for (key, value) in elements.iter() {
                    match key {
                        Some(Literal::Int(key)) => array.insert(*key, self.value(value)),
                        Some(Literal::String(key)) => match Key::from(self.string(key)) {
                            Key::Str(name) => array.insert_field(&name, self.value(value)),
                            number => array.insert(&number, self.value(value)),
                        },
                        _ => array.push(self.value(value)),
                    }
                }
                array.into()
            }
        }
    }
}
