//! The IR, its intervals and its exits as text, for people.

use std::fmt::Write;

use minivm_lang::opline::FRAME_HEADER_SLOTS;
use minivm_runtime::Tag;
use minivm_runtime::value::array::Layout;

use crate::ir::{Class, Field, Graph, InlinedFrame, Ins, Op, SlotState, Val, ValMap};
use crate::regalloc::{Allocation, Interval, Intervals, Location};
use crate::site::{Pinned, Site};
use crate::x64::MACHINE;

/// A line of a listing, and the opline that it is for.
pub struct Row {
    pub site: Option<Site>,
    pub text: String,
}

impl Row {
    pub(crate) fn unplaced(text: impl Into<String>) -> Self {
        Self { site: None, text: text.into() }
    }
}

/// A value's lifetime, in positions of the trace.
pub struct Bar {
    pub site: Site,
    pub name: String,
    pub start: u32,
    pub end: u32,
    pub uses: Vec<u32>,
    /// Its registers, its spill slot and its hint.
    pub places: String,
}

pub fn plain(rows: &[Row]) -> String {
    rows.iter().flat_map(|row| [&row.text, "\n"]).collect()
}

/// Each row, with its source line if that is not the one before.
fn with_new_lines(rows: &[Row]) -> impl Iterator<Item = (&str, Option<u32>)> {
    rows.iter().scan(None, |last, row| {
        let line = row.site.map(Site::line);
        let is_new = std::mem::replace(last, line) != line;
        Some((&*row.text, line.filter(|_| is_new)))
    })
}

/// With a heading for each source line.
pub fn under_lines(rows: &[Row]) -> String {
    let heading = |line: Option<u32>| line.map_or_else(String::new, |line| format!("  ; line {line}\n"));
    with_new_lines(rows).map(|(text, line)| format!("{}{text}\n", heading(line))).collect()
}

/// A graph with its values numbered in order, and its exits numbered as an allocation has them if there is one.
pub struct Listing<'a> {
    graph: &'a Graph,
    numbers: ValMap<usize>,
    exits: ValMap<Option<usize>>,
}

impl<'a> Listing<'a> {
    pub fn new(graph: &'a Graph, allocation: Option<&Allocation>) -> Self {
        let (mut numbers, mut exits) = (ValMap::new(graph, 0), ValMap::new(graph, None));
        let values = graph.blocks.iter().flat_map(|block| block.params.iter().chain(&block.body));
        values
            .filter(|&&value| graph[value].class != Class::None)
            .zip(0..)
            .for_each(|(&value, number)| numbers[value] = number);
        graph.values().for_each(|value| exits[value] = graph[value].exit.map(|exit| exit.index()));
        for placed in allocation.iter().flat_map(|allocation| &allocation.blocks).flat_map(|block| &block.body) {
            exits[placed.value] = placed.exit;
        }
        Self { graph, numbers, exits }
    }

    fn name(&self, value: Val) -> String {
        match self.graph[value] {
            Ins { op: Op::Frame, .. } => "frame".into(),
            Ins { op: Op::Const, class: Class::Float, imm, .. } => format!("{:?}", f64::from_bits(imm as u64)),
            Ins { op: Op::Const, imm, .. } => constant(imm),
            _ => format!("v{}", self.numbers[value]),
        }
    }

    fn names(&self, values: &[Val]) -> String {
        values.iter().map(|&value| self.name(value)).collect::<Vec<_>>().join(", ")
    }

    pub fn ir(&self) -> String {
        let row = |(text, line): (&str, Option<u32>)| match line {
            Some(line) => format!("{text:<52} ; line {line}\n"),
            None => format!("{text}\n"),
        };
        with_new_lines(&self.rows()).map(row).collect()
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for (block, name) in
            self.graph.blocks.iter().zip(["entry", "loop"].into_iter().chain(std::iter::repeat("branch")))
        {
            let typed = |&param: &Val| format!("{}: {:?}", self.name(param), self.graph[param].class).to_lowercase();
            let params: Vec<_> = block.params.iter().map(typed).collect();
            rows.push(Row::unplaced(format!("{name}({}):", params.join(", "))));
            for &value in &block.body {
                let ins = &self.graph[value];
                let result = if ins.class == Class::None { String::new() } else { format!("{} = ", self.name(value)) };
                let exit = self.exits[value].map_or_else(String::new, |exit| format!(" -> exit{exit}"));
                let text = format!("  {result}{}{exit}", self.instruction(ins).trim_end());
                rows.push(Row { site: Some(ins.site), text });
            }
            rows.extend(block.jump.iter().map(|given| Row::unplaced(format!("  jump loop({})", self.names(given)))));
        }
        rows
    }

    fn instruction(&self, ins: &Ins) -> String {
        let (name, operands) = (ins.op.name(), &ins.operands[..]);
        let slot = || slot_name(self.graph.root, &[], (ins.imm / 16) as u32);
        match ins.op {
            Op::Compare(condition) | Op::Guard(condition) => {
                let compared = match self.graph[operands[0]].op {
                    Op::Load(field) => self.content(field, operands[1]),
                    _ => self.name(operands[1]),
                };
                format!("{name}_{} {}, {compared}", condition.name(), self.name(operands[0]))
            }
            Op::Load(field) | Op::Store(field) | Op::Assume(field) => {
                let stored =
                    operands.get(2).map_or_else(String::new, |&value| format!(", {}", self.content(field, value)));
                let index =
                    if operands[1] == Val::ZERO { String::new() } else { format!("[{}]", self.name(operands[1])) };
                let offset = if ins.imm == 0 { String::new() } else { format!("+{}", ins.imm) };
                let place = match (field, operands[0]) {
                    (Field::SlotTag | Field::SlotPayload, Val::FRAME) => slot(),
                    (_, base) => format!("{}{index}{offset}", self.name(base)),
                };
                format!("{name} {} {place}{stored}", field.name())
            }
            Op::Release => format!("{name} {}", self.name(operands[0])),
            Op::ReleaseSlot => format!("{name} {}", slot()),
            Op::Call(helper) => format!("{name} {}({})", helper.name(), self.names(operands)),
            Op::CallFunction | Op::Poll | Op::CheckStacks | Op::Link => name.into(),
            _ => format!("{name} {}", self.names(operands)),
        }
    }

    /// A value that is stored in `field`, or compared with it.
    fn content(&self, field: Field, value: Val) -> String {
        let constant = self.graph.bits(value).map(|bits| bits as usize);
        let named = match field {
            _ if field.is_tag() => constant.and_then(|number| Tag::ALL.get(number)).map(|tag| format!("{tag:?}")),
            Field::Layout => constant.and_then(|number| Layout::ALL.get(number)).map(|layout| format!("{layout:?}")),
            _ => None,
        };
        named.unwrap_or_else(|| self.name(value))
    }

    pub fn intervals(&self, intervals: &Intervals, allocation: &Allocation) -> String {
        let mut text = String::new();
        if self.graph.blocks.len() > 1 {
            _ = writeln!(text, "  the loop is {}..{}", intervals.loop_start, intervals.loop_end);
        }
        for Bar { site, name, start, end, uses, places } in self.bars(intervals, allocation) {
            let uses = uses.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
            _ = writeln!(text, "  line {:<4} {name} {start}..{end} uses [{uses}]: {places}", site.line());
        }
        text
    }

    /// Each value's lifetime, and where it is from each position on.
    pub fn bars(&self, intervals: &Intervals, allocation: &Allocation) -> Vec<Bar> {
        let mut places = ValMap::new(self.graph, String::new());
        let mut order = Vec::new();
        for ((block, placed), start) in self.graph.blocks.iter().zip(&allocation.blocks).zip([0, intervals.loop_start])
        {
            for (&param, &at) in block.params.iter().zip(&placed.params) {
                places[param] = location(at);
                order.push(param);
            }
            for (step, position) in placed.body.iter().zip(start + 1..) {
                for (&operand, &at) in self.graph[step.value].operands.iter().zip(&step.operands) {
                    if step.reloads.iter().any(|reload| reload.to == at) {
                        _ = write!(places[operand], ", split: {} from {position}", location(at));
                    }
                }
                if let Some(register) = step.result {
                    places[step.value] = location(Location::Register(register));
                    order.push(step.value);
                }
            }
        }
        let bar = |value: Val| {
            let Interval { start, end, uses, hint } = &intervals.of[value];
            let spill = allocation.spills[value].map_or_else(String::new, |slot| format!(", spilled to spill{slot}"));
            let hint = hint.map_or_else(String::new, |param| format!(", hint {}", self.name(param)));
            let (site, places) = (self.graph[value].site, format!("{}{spill}{hint}", places[value]));
            Bar { site, name: self.name(value), start: *start, end: *end, uses: uses.to_vec(), places }
        };
        order.into_iter().map(bar).collect()
    }
}

/// Addresses differ from run to run, and say nothing.
fn constant(bits: i64) -> String {
    if (1 << 40..1 << 47).contains(&bits) { "address".into() } else { bits.to_string() }
}

fn location(location: Location) -> String {
    match location {
        Location::Register(register) => (MACHINE.register_name)(register),
        Location::Spill(slot) => format!("spill{slot}"),
        Location::Constant(bits) => constant(bits),
    }
}

fn slot_name(root: Pinned, frames: &[InlinedFrame], slot: u32) -> String {
    let frame = frames.iter().rfind(|frame| frame.base <= slot);
    let (function, base) = frame.map_or((root, 0), |frame| (frame.function, frame.base));
    let owner = frame.map_or_else(String::new, |_| format!("{}.", String::from_utf8_lossy(&function.code.name)));
    match (slot - base).checked_sub(FRAME_HEADER_SLOTS) {
        Some(index) if index < function.variables => {
            format!("{owner}${}", String::from_utf8_lossy(&function.code.variables[index as usize]))
        }
        Some(index) => format!("{owner}T{}", index - function.variables),
        None if slot - base == minivm_lang::opline::CONTEXT_OFFSET => format!("{owner}$this"),
        None => format!("{owner}result"),
    }
}

/// What each exit writes: a payload if it is stale, and its tag if that is.
pub fn exits(allocation: &Allocation) -> Vec<Row> {
    let mut rows = Vec::new();
    for (number, exit) in allocation.exits.iter().enumerate() {
        let write = |&(slot, state): &(u32, SlotState<Location>)| {
            let tag = state.stale_tag().map(|tag| format!("{tag:?}"));
            let is_sunk = exit.sunk.iter().any(|sunk| sunk.slots.contains(&slot));
            let payload = state.payload.filter(|_| state.payload_is_stale).map(|at| match (at, state.tag) {
                (Location::Constant(bits), Some(Tag::Float)) => format!("{:?}", f64::from_bits(bits as u64)),
                _ => location(at),
            });
            let parts: Vec<_> = tag
                .into_iter()
                .chain(payload)
                .chain(is_sunk.then(|| "(built)".into()))
                .chain(state.borrowed.then(|| "(retain)".into()))
                .collect();
            (!parts.is_empty()).then(|| format!("{} = {}", slot_name(exit.root(), &exit.frames, slot), parts.join(" ")))
        };
        let frames =
            exit.frames.iter().map(|frame| format!("frame of {}", String::from_utf8_lossy(&frame.function.code.name)));
        let writes: Vec<_> = frames.chain(exit.slots.iter().filter_map(write)).collect();
        let writes = if writes.is_empty() { "nothing to write".into() } else { writes.join(", ") };
        let kind = format!("{:?}", exit.kind).to_lowercase();
        let Site { at, .. } = exit.resume;
        let text = format!("  exit{number} ({kind}) to line {}, opline {at:04}: {writes}", exit.resume.line());
        rows.push(Row { site: Some(exit.resume), text });
    }
    rows
}
