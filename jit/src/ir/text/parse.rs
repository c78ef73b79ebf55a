//! Reads a graph from its text, so that a pass can be tested with no script. It panics at what it cannot read.

use minivm_runtime::Tag;
use minivm_runtime::value::array::Layout;
use rustc_hash::FxHashMap;

use crate::ir::{BlockId, Class, Condition, Edge, Exit, ExitKind, Field, Graph, Helper, Ins, Op, Origin, Part, Val};

#[derive(Default)]
struct Parser<'a> {
    graph: Graph,
    blocks: FxHashMap<&'a str, BlockId>,
    values: FxHashMap<&'a str, Val>,
}

/// The first block is the entry. Names are free, except that those of values start with `v`.
pub fn parse(text: &str) -> Graph {
    let (mut parser, mut block) = (Parser::default(), BlockId::ENTRY);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match line.strip_suffix(':') {
            Some(heading) => block = parser.heading(heading),
            None => parser.line(block, line),
        }
    }
    parser.graph
}

/// `name(a, b)` or `name`, as the name and the items.
fn applied(text: &str) -> (&str, Vec<&str>) {
    let (name, rest) = text.split_once('(').unwrap_or((text, ")"));
    (name.trim(), items(rest.split(')').next().unwrap()))
}

fn items(list: &str) -> Vec<&str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// `name` or `name: class`.
fn typed(text: &str) -> (&str, Class) {
    let (name, class) = text.split_once(": ").unwrap_or((text, "int"));
    (name, if class == "float" { Class::Float } else { Class::Int })
}

fn find<T: Copy>(all: &[T], name_of: impl Fn(T) -> &'static str, name: &str) -> T {
    *all.iter().find(|&&item| name_of(item) == name).unwrap_or_else(|| panic!("what is `{name}`?"))
}

impl<'a> Parser<'a> {
    fn block(&mut self, name: &'a str) -> BlockId {
        let is_first = self.blocks.is_empty();
        *self.blocks.entry(name).or_insert_with(|| if is_first { BlockId::ENTRY } else { self.graph.add_block(0) })
    }

    fn value(&mut self, text: &'a str) -> Val {
        let tag = Tag::ALL.iter().position(|tag| format!("{tag:?}") == text);
        let layout = Layout::ALL.iter().position(|layout| format!("{layout:?}") == text);
        match text {
            "frame" => Val::FRAME,
            _ if text.starts_with('v') => {
                let unknown = Ins::new(Op::Param, Class::Int, &[], Origin::default());
                *self.values.entry(text).or_insert_with(|| self.graph.add(unknown))
            }
            _ if let Some(number) = tag.or(layout) => self.graph.int(number as i64),
            _ if let Ok(number) = text.parse() => self.graph.int(number),
            _ => self.graph.float(text.parse().unwrap_or_else(|_| panic!("what is `{text}`?"))),
        }
    }

    fn values(&mut self, texts: Vec<&'a str>) -> Vec<Val> {
        texts.into_iter().map(|text| self.value(text)).collect()
    }

    fn heading(&mut self, heading: &'a str) -> BlockId {
        let (name, params) = applied(heading);
        let block = self.block(name);
        self.graph[block].coldness = heading.matches(" cold").count() as u8;
        for (name, class) in params.into_iter().map(typed) {
            let param = self.value(name);
            self.graph[param].class = class;
            self.graph[block].params.push(param);
        }
        block
    }

    fn line(&mut self, block: BlockId, line: &'a str) {
        let (result, rest) = line.split_once(" = ").map_or((None, line), |(result, rest)| (Some(typed(result)), rest));
        let (instruction, onward) = match rest.strip_prefix("jump ") {
            Some(edge) => ("jump", edge),
            None => rest.split_once(" -> ").unwrap_or((rest, "")),
        };
        let mut ins = self.instruction(instruction);
        ins.class = ins.op.signature().result.or(result.map(|(_, class)| class)).unwrap();
        for target in onward.split(" else ").flat_map(|part| part.split(" or ")).filter(|target| !target.is_empty()) {
            let (name, arguments) = applied(target);
            let arguments = self.values(arguments);
            if name == "exit" {
                let parts = arguments.into_iter().map(Part::Value).collect();
                let exit = Exit { kind: ExitKind::Guard, snapshot: 0, parts, sunk: Vec::new() };
                ins.exit = Some(self.graph.add_exit(exit));
            } else {
                let to = self.block(name);
                self.graph[block].edges.push(Edge { to, arguments });
            }
        }
        let value = match result {
            Some((name, _)) => self.value(name),
            None => self.graph.add(ins),
        };
        self.graph[value] = ins;
        self.graph[block].body.push(value);
    }

    fn instruction(&mut self, text: &'a str) -> Ins {
        let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
        let condition = |name: &str| find(&Condition::ALL, |(_, text)| text, name).0;
        let (op, operands, imm) = match name {
            "load" | "store" | "assume" | "increase" => return self.access(name, rest),
            "call" | "rare_call" => {
                let (helper, operands) = applied(rest);
                let helper = find(Helper::ALL, Helper::name, helper);
                (if name == "call" { Op::Call(helper) } else { Op::RareCall(helper) }, self.values(operands), 0)
            }
            _ if let Some(name) = name.strip_prefix("guard_") => {
                (Op::Guard(condition(name)), self.values(items(rest)), 0)
            }
            _ if let Some(name) = name.strip_prefix("select_") => {
                (Op::Select(condition(name)), self.values(items(rest)), 0)
            }
            _ if let Some(name) = name.strip_prefix("compare_") => {
                (Op::Compare(condition(name)), self.values(items(rest)), 0)
            }
            _ => match find(Op::PLAIN, Op::name, name) {
                op @ (Op::Retain | Op::Release | Op::ReleaseInTurn) => {
                    let operands = self.values(items(rest));
                    (op, vec![operands[0]], self.graph[operands[1]].imm)
                }
                op @ (Op::ReleaseSlot | Op::ReleaseSlotInTurn) => (op, Vec::new(), self.place(rest).1),
                op @ (Op::CallFunction | Op::Poll | Op::CheckStacks) => {
                    (op, vec![Val::ZERO; op.signature().operands.len()], 0)
                }
                op => (op, self.values(items(rest)), 0),
            },
        };
        Ins { imm, ..Ins::new(op, Class::None, &operands, Origin::default()) }
    }

    /// `field base[index]+offset, value`, after the instruction's name.
    fn access(&mut self, name: &str, rest: &'a str) -> Ins {
        let (field, rest) = rest.split_once(' ').unwrap();
        let (field, parts) = (find(Field::ALL, Field::name, field), items(rest));
        let op = find(&[Op::Load(field), Op::Store(field), Op::Assume(field), Op::Increase(field)], Op::name, name);
        let (mut operands, imm) = self.place(parts[0]);
        operands.extend(self.values(parts[1..].to_vec()));
        Ins { imm, ..Ins::new(op, Class::None, &operands, Origin::default()) }
    }

    /// The base and the index, and the offset.
    fn place(&mut self, text: &'a str) -> (Vec<Val>, i64) {
        let (indexed, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (base, index) = indexed.trim_end_matches(']').split_once('[').unwrap_or((indexed, "0"));
        (self.values(vec![base, index]), offset.parse().unwrap_or(0))
    }
}

#[test]
fn text_that_is_read_and_printed_stays_the_same() {
    let text = "\
entry(v0: int, v1: float):
  v2: float = load slot frame+64
  v3 = load element_tag v0[v0]+16
  guard_eq v3, Object -> exit(v0, 2.5)
  jump loop(0)
loop(v4: int):
  v5 = add_checked v4, 1 -> b1 else b2(v1)
b1():
  v6 = call find_int(v0, v5)
  release v0, Array
  switch v6 -> loop(v5) or b2(v2)
b2(v7: float) cold:
  leave -> exit(v7)
";
    let graph = parse(text);
    assert_eq!(crate::ir::verify(&graph), Ok(()));
    assert_eq!(super::print(&graph), text);
}
