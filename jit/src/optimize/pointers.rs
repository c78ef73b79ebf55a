//! Which values are sure to point to a block of some tag once certain instructions have run.

use minivm_runtime::Tag;

use crate::ir::{Condition, Field, Graph, Ins, Op, Val};

/// The tag of the blocks that all have the field, those of the right class for a property.
pub fn owner_of(field: Field) -> Option<Tag> {
    use Field::*;
    match field {
        Class | PropertyTag | PropertyPayload => Some(Tag::Object),
        ReferenceTag | ReferencePayload | Constraints => Some(Tag::Ref),
        StringLength => Some(Tag::String),
        Layout | Used | Holes | Data => Some(Tag::Array),
        _ => None,
    }
}

/// Whether `run`, instructions with nothing between them, reads from `base` as from a block of that tag, or loads it
/// along with a tag that it checks to be that one.
pub fn proves(graph: &Graph, run: &[Val], base: Val, tag: Tag) -> bool {
    let reads_it = |&value: &Val| {
        matches!(graph[value].op, Op::Load(field) if owner_of(field) == Some(tag)) && graph[value].operands[0] == base
    };
    let checks_it = |&value: &Val| {
        let guard = &graph[value];
        guard.op == Op::Guard(Condition::Equal)
            && !guard.branches()
            && graph.bits(guard.operands[1]) == Some(tag as i64)
            && is_tag_of(&graph[guard.operands[0]], &graph[base])
            && see_the_same_memory(graph, run, [guard.operands[0], base])
    };
    run.iter().any(|value| reads_it(value) || checks_it(value))
}

fn is_tag_of(tag: &Ins, payload: &Ins) -> bool {
    use Field::*;
    let (Op::Load(first), Op::Load(second)) = (tag.op, payload.op) else { return false };
    matches!(
        (first, second),
        (SlotTag, SlotPayload)
            | (PropertyTag, PropertyPayload)
            | (ReferenceTag, ReferencePayload)
            | (ElementTag, ElementPayload)
    ) && (&tag.operands[..], tag.imm) == (&payload.operands[..], payload.imm)
}

fn see_the_same_memory(graph: &Graph, run: &[Val], loads: [Val; 2]) -> bool {
    let [Some(a), Some(b)] = loads.map(|load| run.iter().position(|&value| value == load)) else { return false };
    let only_reads = |&value: &Val| graph[value].op.is_shareable() || matches!(graph[value].op, Op::Load(_));
    run[a.min(b)..a.max(b)].iter().all(only_reads)
}
