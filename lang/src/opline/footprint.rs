//! About how much memory compiled code takes, so that it can count toward a limit.

use super::{ClassDeclaration, Code, CodeKind, Initializer, Literal, Opline, Parameter};

/// What the allocator adds to a block, on average.
const BLOCK_OVERHEAD: usize = 16;

fn block(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes + BLOCK_OVERHEAD }
}

impl Code {
    /// The bytes that a function of this code keeps. What is nested in it is included, except for what is sure to be
    /// counted otherwise: the functions and classes of a script, and whatever is in a closure.
    pub fn footprint(&self) -> usize {
        let mut waiting = match self.kind {
            CodeKind::Closure => return self.own_footprint(),
            CodeKind::Script => self.functions.iter().map(|nested| &**nested).collect(),
            _ => self.nested(),
        };
        let mut bytes = self.own_footprint();
        while let Some(code) = waiting.pop() {
            bytes += code.own_footprint();
            waiting.extend(code.nested());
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
            + self.classes.iter().map(|class| class.footprint()).sum::<usize>()
    }
}

impl ClassDeclaration {
    /// Without the code of its methods.
    pub fn footprint(&self) -> usize {
        let member = |bytes: usize, value: &Option<Initializer>, comment: &Option<Box<[u8]>>| {
            let value = match value {
                Some(Initializer::Literal(literal)) => literal.footprint(),
                Some(Initializer::Code(code)) => code.own_footprint(),
                None => 0,
            };
            bytes + value + comment.as_ref().map_or(0, |text| block(text.len()))
        };
        let constants = self.constants.iter().map(|own| member(size_of_val(own), &own.value, &own.doc_comment));
        let properties = self.properties.iter().map(|own| member(size_of_val(own), &own.default, &own.doc_comment));
        member(size_of::<Self>(), &None, &self.doc_comment) + constants.chain(properties).sum::<usize>()
    }
}

impl Literal {
    fn footprint(&self) -> usize {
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
