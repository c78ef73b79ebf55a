//! The IR, its intervals and its exits as text, for people.

use std::fmt::Write;

use minivm_lang::opline::FRAME_HEADER_SLOTS;

use crate::build::{InlinedFrame, Legend, Unsettled};
use crate::ir::text::{Names, Printer, constant};
use crate::ir::{Class, Flow, Graph, Op, Part, Val, ValMap};
use crate::regalloc::{Allocation, Interval, Intervals, Location};
use crate::site::{Pinned, Site};
use crate::target::{self, Emitted, MACHINE};

/// A line of a listing, and the opline that it is for.
pub struct Row {
    pub site: Option<Site>,
    pub text: String,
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

/// A graph, with the names that its source has.
pub struct Listing<'a> {
    printer: Printer<'a>,
    legend: &'a Legend,
    /// The number of each check's exit.
    exits: ValMap<Option<usize>>,
}

impl Names for Listing<'_> {
    fn slot(&self, offset: i64) -> String {
        slot_name(self.legend.root, &[], (offset / 16) as u32)
    }

    fn exit(&self, _: &Printer, value: Val) -> String {
        format!("exit{}", self.exits[value].unwrap_or_default())
    }
}

impl<'a> Listing<'a> {
    pub fn new(graph: &'a Graph, legend: &'a Legend) -> Self {
        let mut exits = ValMap::new(graph, None);
        graph.values().for_each(|value| exits[value] = graph[value].exit.map(|exit| exit.index()));
        Self { printer: Printer::new(graph), legend, exits }
    }

    /// Numbers the exits as `allocation` does, which is that of the graph when it has been `lowered`.
    pub fn with_exits_of(mut self, lowered: &Graph, allocation: &Allocation) -> Self {
        let graph = self.printer.graph;
        let checks: Vec<_> = lowered
            .block_ids()
            .flat_map(|block| &allocation.blocks[block].body)
            .filter(|step| step.exit.is_some())
            .collect();
        for value in graph.values().filter(|&value| graph[value].exit.is_some()) {
            // Lowering may have handed the exit to another check.
            let heir = || checks.iter().find(|step| lowered[step.value].exit == graph[value].exit);
            self.exits[value] = checks.iter().find(|step| step.value == value).or_else(heir).and_then(|step| step.exit);
        }
        self
    }

    fn row(&self, (value, text): (Option<Val>, String)) -> Row {
        let ins = value.map(|value| &self.printer.graph[value]).filter(|ins| ins.op != Op::Jump);
        Row { site: ins.map(|ins| self.legend.site(ins.origin)), text }
    }

    pub fn ir(&self) -> String {
        let row = |(text, line): (&str, Option<u32>)| match line {
            Some(line) => format!("{text:<52} ; line {line}\n"),
            None => format!("{text}\n"),
        };
        with_new_lines(&self.rows()).map(row).collect()
    }

    pub fn rows(&self) -> Vec<Row> {
        self.printer.lines(self).into_iter().map(|line| self.row(line)).collect()
    }

    pub fn code(&self, emitted: &Emitted) -> Vec<Row> {
        target::disassemble(emitted).into_iter().map(|line| self.row(line)).collect()
    }

    pub fn intervals(&self, intervals: &Intervals, allocation: &Allocation) -> String {
        let mut text = String::new();
        for (start, end) in Flow::new(self.printer.graph).loops.iter().map(|own| intervals.span_of(own)) {
            _ = writeln!(text, "  the loop is {start}..{end}");
        }
        for Bar { site, name, start, end, uses, places } in self.bars(intervals, allocation) {
            let uses = uses.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
            _ = writeln!(text, "  line {:<4} {name} {start}..{end} uses [{uses}]: {places}", site.line());
        }
        text
    }

    /// Each value's lifetime, and where it is from each position on.
    pub fn bars(&self, intervals: &Intervals, allocation: &Allocation) -> Vec<Bar> {
        let (graph, mut order) = (self.printer.graph, Vec::new());
        let mut places = ValMap::new(graph, String::new());
        for &block in &self.printer.order {
            let placed = &allocation.blocks[block];
            for (&param, &at) in graph[block].params.iter().zip(&placed.params) {
                places[param] = location(at);
                order.push(param);
            }
            for (step, position) in placed.body.iter().zip(intervals.spans[block].0 + 1..) {
                for (&operand, &at) in graph[step.value].operands.iter().zip(&step.operands) {
                    if step.before.iter().any(|reload| reload.to == at) {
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
            let Interval { start, end, uses, hint, .. } = &intervals.of[value];
            let spill = allocation.spills[value].map_or_else(String::new, |slot| format!(", spilled to spill{slot}"));
            let hint = hint.map_or_else(String::new, |param| format!(", hint {}", self.printer.value(param)));
            let (site, places) = (self.legend.site(graph[value].origin), format!("{}{spill}{hint}", places[value]));
            let uses = uses.iter().map(|&(position, _)| position).collect();
            Bar { site, name: self.printer.value(value), start: *start, end: *end, uses, places }
        };
        order.into_iter().map(bar).collect()
    }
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
pub fn exits(legend: &Legend, allocation: &Allocation) -> Vec<Row> {
    let mut rows = Vec::new();
    for (number, placed) in allocation.exits.iter().enumerate() {
        let (exit, mut parts) = (&legend.snapshots[placed.snapshot as usize], placed.parts.iter());
        let write = |own: &Unsettled| {
            let (tag, payload) = own.parts(|class| match *parts.next().expect("there is a part for each value") {
                Part::Value(Location::Constant(bits)) if class == Class::Float => {
                    format!("{:?}", f64::from_bits(bits as u64))
                }
                Part::Value(at) => location(at),
                Part::Sunk(_) => "(built)".into(),
            });
            let tag = own.tag_is_stale.then(|| tag.unwrap_or_else(|| format!("{:?}", own.tags)));
            let parts = tag
                .into_iter()
                .chain(payload.filter(|_| own.payload_is_stale))
                .chain(own.borrowed.then(|| "(retain)".into()));
            format!("{} = {}", slot_name(legend.root, &exit.frames, own.slot), parts.collect::<Vec<_>>().join(" "))
        };
        let frames =
            exit.frames.iter().map(|frame| format!("frame of {}", String::from_utf8_lossy(&frame.function.code.name)));
        let writes: Vec<_> = frames.chain(exit.slots.iter().map(write)).collect();
        let writes = if writes.is_empty() { "nothing to write".into() } else { writes.join(", ") };
        let kind = format!("{:?}", placed.kind).to_lowercase();
        let Site { at, .. } = exit.resume;
        let text = format!("  exit{number} ({kind}) to line {}, opline {at:04}: {writes}", exit.resume.line());
        rows.push(Row { site: Some(exit.resume), text });
    }
    rows
}
