//! The typed indices of a graph, and tables by them.

use std::ops::{Index, IndexMut};

use super::Graph;

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            pub(super) fn at(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

indices! {
    /// An instruction, and the value that it defines.
    Val;
    BlockId;
    ExitId;
}

impl Val {
    /// The integer 0 and the frame's address are the first values of every graph.
    pub const ZERO: Self = Self(0);
    pub const FRAME: Self = Self(1);

    /// The numbers of the other tags come next.
    pub const fn of_tag(tag: minivm_runtime::Tag) -> Self {
        if tag as u32 == 0 { Self::ZERO } else { Self(tag as u32 + 1) }
    }
}

impl BlockId {
    /// No edge leads to it. Its parameters are what a side trace's parent has left in registers.
    pub const ENTRY: Self = Self(0);
}

macro_rules! maps {
    ($($(#[$doc:meta])* $name:ident by $index:ty, $all:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name<T>(Vec<T>);

        impl<T: Clone> $name<T> {
            pub fn new(graph: &Graph, initial: T) -> Self {
                Self(vec![initial; graph.$all().len()])
            }
        }

        impl<T> Index<$index> for $name<T> {
            type Output = T;

            fn index(&self, index: $index) -> &T {
                &self.0[index.index()]
            }
        }

        impl<T> IndexMut<$index> for $name<T> {
            fn index_mut(&mut self, index: $index) -> &mut T {
                &mut self.0[index.index()]
            }
        }
    )*};
}

maps! {
    /// One item for each value of a graph.
    ValMap by Val, values;
    /// One item for each block of a graph.
    BlockMap by BlockId, block_ids;
}

impl<T> ValMap<T> {
    /// The item, unless the value is newer than the table.
    pub fn get(&self, value: Val) -> Option<&T> {
        self.0.get(value.index())
    }
}
