//! The IR as text. Values and blocks are numbered in order, so that the text depends only on what the graph does.
//!
//! ```text
//! loop(v2: int):
//!   v3 = add_checked v2, 1 -> exit0
//!   guard_lt v3, v0 -> b1 else b2(v3)
//! ```

#[cfg(test)]
mod parse;

use minivm_runtime::Tag;
use minivm_runtime::value::array::Layout;
#[cfg(test)]
pub use parse::parse;

use super::{BlockId, BlockMap, Class, Edge, Field, Flow, Graph, Ins, Op, Val, ValMap};

/// What only the graph's maker can name.
pub trait Names {
    /// The frame slot at this offset.
    fn slot(&self, offset: i64) -> String;

    /// The exit of this instruction.
    fn exit(&self, printer: &Printer, value: Val) -> String;
}

pub struct Printer<'a> {
    pub graph: &'a Graph,
    /// The blocks, hottest first.
    pub order: Vec<BlockId>,
    numbers: ValMap<usize>,
    block_names: BlockMap<String>,
}

impl<'a> Printer<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let flow = Flow::new(graph);
        let mut order = flow.order.clone();
        order.sort_by_key(|&block| graph[block].coldness);
        let (mut numbers, mut block_names) = (ValMap::new(graph, 0), BlockMap::new(graph, "entry".to_owned()));
        let values = order.iter().flat_map(|&block| graph[block].params.iter().chain(&graph[block].body));
        for (number, &value) in values.filter(|&&value| graph[value].class != Class::None).enumerate() {
            numbers[value] = number;
        }
        for (number, &block) in order[1..].iter().filter(|&&block| flow.loop_headed_by(block).is_none()).enumerate() {
            block_names[block] = format!("b{}", number + 1);
        }
        for (number, own) in flow.loops.iter().enumerate() {
            block_names[own.header] = if number == 0 { "loop".into() } else { format!("loop{}", number + 1) };
        }
        Self { graph, order, numbers, block_names }
    }

    pub fn value(&self, value: Val) -> String {
        match self.graph[value] {
            Ins { op: Op::Frame, .. } => "frame".into(),
            Ins { op: Op::Const, class: Class::Float, imm, .. } => format!("{:?}", f64::from_bits(imm as u64)),
            Ins { op: Op::Const, imm, .. } => constant(imm),
            _ => format!("v{}", self.numbers[value]),
        }
    }

    pub fn block(&self, block: BlockId) -> &str {
        &self.block_names[block]
    }

    fn values(&self, values: &[Val]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    /// Each line, with its instruction unless it starts a block.
    pub fn lines(&self, names: &dyn Names) -> Vec<(Option<Val>, String)> {
        let mut lines = Vec::new();
        for &id in &self.order {
            let block = &self.graph[id];
            let typed = |&param: &Val| format!("{}: {:?}", self.value(param), self.graph[param].class).to_lowercase();
            let params: Vec<_> = block.params.iter().map(typed).collect();
            let coldness = " cold".repeat(block.coldness.into());
            lines.push((None, format!("{}({}){coldness}:", self.block(id), params.join(", "))));
            lines.extend(block.body.iter().map(|&value| (Some(value), self.line(value, &block.edges, names))));
        }
        lines
    }

    fn line(&self, value: Val, edges: &[Edge], names: &dyn Names) -> String {
        let ins = &self.graph[value];
        let result = match (ins.class, ins.op.signature().result) {
            (Class::None, _) => String::new(),
            (Class::Float, None) => format!("{}: float = ", self.value(value)),
            _ => format!("{} = ", self.value(value)),
        };
        let edge = |Edge { to, arguments }: &Edge| match arguments[..] {
            [] => self.block(*to).to_owned(),
            _ => format!("{}({})", self.block(*to), self.values(arguments)),
        };
        let onward = match ins.op {
            Op::Jump => format!(" {}", edge(&edges[0])),
            Op::Switch => format!(" -> {}", edges.iter().map(edge).collect::<Vec<_>>().join(" or ")),
            _ if ins.branches() => format!(" -> {} else {}", edge(&edges[Edge::PASS]), edge(&edges[Edge::FAIL])),
            _ if ins.exit.is_some() => format!(" -> {}", names.exit(self, value)),
            _ => String::new(),
        };
        format!("  {result}{}{onward}", self.instruction(ins, names).trim_end())
    }

    fn instruction(&self, ins: &Ins, names: &dyn Names) -> String {
        let (name, operands) = (ins.op.name(), &ins.operands[..]);
        match ins.op {
            Op::Select(condition) => {
                let [a, b, chosen, other] = [0, 1, 2, 3].map(|index| self.value(operands[index]));
                format!("{name}_{} {a}, {b}, {chosen}, {other}", condition.name())
            }
            Op::Compare(condition) | Op::Guard(condition) => {
                let compared = match self.graph[operands[0]].op {
                    Op::Load(field) => self.content(field, operands[1]),
                    _ => self.value(operands[1]),
                };
                format!("{name}_{} {}, {compared}", condition.name(), self.value(operands[0]))
            }
            Op::Load(field) | Op::Store(field) | Op::Assume(field) | Op::Increase(field) => {
                let stored = operands.get(2).map(|&value| format!(", {}", self.content(field, value)));
                format!("{name} {} {}{}", field.name(), self.place(field, ins, names), stored.unwrap_or_default())
            }
            Op::Retain | Op::Release | Op::ReleaseInTurn => {
                format!("{name} {}, {:?}", self.value(operands[0]), Tag::ALL[ins.imm as usize])
            }
            Op::ReleaseSlot | Op::ReleaseSlotInTurn => format!("{name} {}", names.slot(ins.imm)),
            Op::Call(helper) | Op::RareCall(helper) => format!("{name} {}({})", helper.name(), self.values(operands)),
            // Their operands are addresses and offsets that tell a reader nothing.
            Op::CallFunction | Op::Poll | Op::CheckStacks => name.into(),
            _ => format!("{name} {}", self.values(operands)),
        }
    }

    fn place(&self, field: Field, ins: &Ins, names: &dyn Names) -> String {
        let (base, index) = (ins.operands[0], ins.operands[1]);
        if matches!(field, Field::SlotTag | Field::SlotPayload) && base == Val::FRAME {
            return names.slot(ins.imm);
        }
        let index = if index == Val::ZERO { String::new() } else { format!("[{}]", self.value(index)) };
        let offset = if ins.imm == 0 { String::new() } else { format!("{:+}", ins.imm) };
        format!("{}{index}{offset}", self.value(base))
    }

    /// A value that is stored in `field`, or compared with it.
    fn content(&self, field: Field, value: Val) -> String {
        let constant = self.graph.bits(value).map(|bits| bits as usize);
        let named = match field {
            _ if field.is_tag() => constant.and_then(|number| Tag::ALL.get(number)).map(|tag| format!("{tag:?}")),
            Field::Layout => constant.and_then(|number| Layout::ALL.get(number)).map(|layout| format!("{layout:?}")),
            _ => None,
        };
        named.unwrap_or_else(|| self.value(value))
    }
}

/// Addresses differ from run to run, and say nothing.
pub fn constant(bits: i64) -> String {
    if (1 << 40..1 << 47).contains(&bits) { "address".into() } else { bits.to_string() }
}

/// The text that [`parse`] reads, in which an exit lists its values.
#[cfg(test)]
pub fn print(graph: &Graph) -> String {
    use super::Part;

    struct Plain;

    impl Names for Plain {
        fn slot(&self, offset: i64) -> String {
            format!("frame{offset:+}")
        }

        fn exit(&self, printer: &Printer, value: Val) -> String {
            let exit = &printer.graph[printer.graph[value].exit.expect("it has one")];
            let part = |part: &Part| match *part {
                Part::Value(value) => printer.value(value),
                Part::Sunk(index) => format!("sunk {}", printer.values(&exit.sunk[index].values().collect::<Vec<_>>())),
            };
            format!("exit({})", exit.parts.iter().map(part).collect::<Vec<_>>().join(", "))
        }
    }

    Printer::new(graph).lines(&Plain).into_iter().map(|(_, line)| line + "\n").collect()
}
