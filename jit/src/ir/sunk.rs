//! Objects and lists that exist only in a snapshot, and how to build them after all.

use minivm_runtime::Tag;

use super::{Class, Field, Graph, Ins, Op, Val};
use crate::helpers::{self, Helper};
use crate::site::Site;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sunk<V = Val> {
    /// `AllocateObject` or `NewList`.
    pub maker: Helper,
    pub operands: Vec<V>,
    pub owners: u32,
    pub stores: Vec<Stored<V>>,
    /// The slots that hold it. The snapshot has no payload for them.
    pub slots: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stored<V = Val> {
    pub field: Field,
    pub offset: i64,
    /// Whether the offset is from a list's elements, and not from its header.
    pub is_in_data: bool,
    pub is_float: bool,
    pub value: V,
}

impl<V: Copy> Sunk<V> {
    pub fn values(&self) -> impl Iterator<Item = V> {
        self.operands.iter().copied().chain(self.stores.iter().map(|stored| stored.value))
    }

    pub fn map<W>(&self, mut place: impl FnMut(V, Class) -> W) -> Sunk<W> {
        let operands = self.operands.iter().map(|&operand| place(operand, Class::Int)).collect();
        let store = |&Stored { field, offset, is_in_data, is_float, value }: &Stored<V>| {
            let value = place(value, if is_float { Class::Float } else { Class::Int });
            Stored { field, offset, is_in_data, is_float, value }
        };
        let stores = self.stores.iter().map(store).collect();
        Sunk { maker: self.maker, operands, owners: self.owners, stores, slots: self.slots.clone() }
    }

    /// Builds it at an exit, and returns its address.
    pub fn build(&self, read: impl Fn(V) -> u64) -> u64 {
        let operands: Vec<_> = self.operands.iter().map(|&operand| read(operand)).collect();
        // SAFETY: this does what the instructions that were removed would have done, with the same operands. The low
        // bytes of a number come first.
        unsafe {
            let block = helpers::allocate(self.maker, &operands);
            let write = |base: *mut u8, field: Field, offset: i64, bits: u64| {
                base.offset((field.offset() + offset) as isize)
                    .copy_from(bits.to_le_bytes().as_ptr(), field.bytes() as usize)
            };
            let data = || block.offset(Field::Data.offset() as isize).cast::<*mut u8>().read();
            for &Stored { field, offset, is_in_data, value, .. } in &self.stores {
                write(if is_in_data { data() } else { block }, field, offset, read(value));
            }
            write(block, Field::Owners, 0, self.owners.into());
            block as u64
        }
    }
}

impl Sunk {
    /// The instructions that build it, after those among them that give its address and that of a list's elements.
    pub fn instructions(&self, graph: &mut Graph, site: Site) -> (Val, Val, Vec<Val>) {
        let mut all = Vec::new();
        let mut add = |op, class, operands: &[Val], imm| {
            all.push(graph.add(Ins { op, class, operands: operands.into(), imm, exit: None, site }));
            all[all.len() - 1]
        };
        let block = add(Op::Call(self.maker), Class::Int, &self.operands, 0);
        let is_list = self.maker == Helper::NewList;
        let data = if is_list { add(Op::Load(Field::Data), Class::Int, &[block, Val::ZERO], 0) } else { block };
        for &Stored { field, offset, is_in_data, value, .. } in &self.stores {
            add(Op::Store(field), Class::None, &[if is_in_data { data } else { block }, Val::ZERO, value], offset);
        }
        let tag = if is_list { Tag::Array } else { Tag::Object };
        (1..self.owners).for_each(|_| _ = add(Op::Retain, Class::None, &[block], tag as i64));
        (block, data, all)
    }
}
