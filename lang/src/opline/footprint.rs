//! About how much memory compiled code takes, so that it can count toward a limit.

use super::{Code, Literal, Opline, Parameter};

/// What the allocator adds to a block, on average.
const BLOCK_OVERHEAD: usize = 16;

fn block(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes + BLOCK_OVERHEAD }
}

impl Code {
    /// The bytes of this code. Those of its closures are included, unless it is a closure itself.
    pub fn footprint(&self) -> usize {
        let mut waiting = vec![self];
        let mut bytes = 0;
        while let Some(code) = waiting.pop() {
            bytes += code.own_footprint();
            if self.kind != super::CodeKind::Closure {
                waiting.extend(code.functions.iter().map(|nested| &**nested));
            }
        }
        bytes
    }

    fn own_footprint(&self) -> usize {
        let texts = self.variables.iter().chain([&self.name]).chain(&self.doc_comment);
        block(size_of::<Self>())
            + block(self.oplines.capacity() * size_of::<Opline>())
            + block(self.parameters.capacity() * size_of::<Parameter>())
            + texts.map(|text| size_of_val(text) + block(text.len())).sum::<usize>()
            + self.constants.iter().map(Literal::footprint).sum::<usize>()
    }
}

impl Literal {
    pub fn footprint(&self) -> usize {
        let element = |(key, value): &(Option<Self>, Self)| {
            key.as_ref().map_or(size_of::<Self>(), Self::footprint) + value.footprint()
        };
        match self {
            Self::String(bytes) => size_of::<Self>() + block(bytes.len()),
            Self::Array(elements) => size_of::<Self>() + block(elements.iter().map(element).sum()),
            _ => size_of::<Self>(),
        }
    }
}
