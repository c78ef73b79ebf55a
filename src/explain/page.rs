//! The report as one page that needs nothing else. All that comes from the script is data, which the page's own
//! script puts into text nodes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use minivm_jit::{Activation, Bar, Piece, Pinned, Row, Site};
use serde_json::{Value, json};

use super::report::{self, Function, Report};
use super::sources::Line;

/// The pieces of machine code whose stages are shown, hottest first.
const LISTED_PIECES: usize = 150;

pub fn render(report: &Report) -> String {
    let mut page = Page { report, files: BTreeSet::from([0]), functions: IndexMap::new() };
    let (flame, traces) = (page.flame(), page.traces());
    let advice = report.advice.iter().map(|advice| {
        json!({"at": page.line(advice.line), "samples": advice.samples, "problem": advice.problem, "remedy": advice.remedy})
    });
    let advice = Value::from_iter(advice);
    let lines =
        Value::from_iter(report.lines.iter().map(|(&line, time)| json!([page.line(line), time.own, time.total])));
    let data = json!({
        "seconds": report.seconds,
        "samples": report.samples,
        "activities": report.activities(),
        "advice": advice,
        "verdict": report.verdict(),
        "lines": lines,
        "flame": flame,
        "traces": traces,
        "files": page.files(),
    });
    // In JSON, `<` is only ever inside a string, and without it nothing can end the element.
    let data = data.to_string().replace('<', "\\u003c");
    format!(include_str!("page.html"), style = include_str!("page.css"), data = data, script = include_str!("page.js"))
}

struct Page<'a> {
    report: &'a Report<'a>,
    /// Those that anything refers to.
    files: BTreeSet<usize>,
    /// Likewise, each with its file.
    functions: IndexMap<Pinned, usize>,
}

/// A function, as called along one path.
#[derive(Default)]
struct Flame {
    samples: u32,
    /// The own samples of each of its lines.
    lines: BTreeMap<Line, u32>,
    callees: IndexMap<Function, Flame>,
}

impl Page<'_> {
    fn line(&mut self, line: Line) -> Value {
        self.files.insert(line.file);
        json!([line.file, line.number])
    }

    fn site(&mut self, site: Option<Site>) -> Value {
        let Some((site, line)) = site.and_then(|site| Some((site, self.report.profile.sources.line_of(site)?))) else {
            return Value::Null;
        };
        self.functions.insert(site.function, line.file);
        self.line(line)
    }

    fn flame(&mut self) -> Value {
        let (profile, mut root) = (self.report.profile, Flame::default());
        for (sample, &count) in &profile.samples {
            root.samples += count;
            sample.stack.iter().rev().fold(&mut root, |caller, &call| {
                let node = caller.callees.entry(report::function(profile, call)).or_default();
                node.samples += count;
                if let Activation::Opline(site) = call {
                    self.site(Some(site));
                    profile.sources.line_of(site).inspect(|&line| *node.lines.entry(line).or_default() += count);
                }
                node
            });
        }
        self.flame_node("all", root)
    }

    fn flame_node(&mut self, name: &str, mut node: Flame) -> Value {
        node.callees.sort_by_cached_key(|_, callee| Reverse(callee.samples));
        let callees =
            Value::from_iter(node.callees.into_iter().map(|(own, callee)| self.flame_node(&own.name, callee)));
        let hottest = node.lines.into_iter().max_by_key(|&(_, samples)| samples).map(|(line, _)| self.line(line));
        json!({"name": name, "samples": node.samples, "at": hottest, "callees": callees})
    }

    fn traces(&mut self) -> Value {
        let Some(pieces) = self.report.tracer.map(|tracer| tracer.pieces()) else { return json!([]) };
        let mut samples = vec![0; pieces.len()];
        for (sample, count) in &self.report.profile.samples {
            sample.piece.inspect(|&piece| samples[piece] += count);
        }
        let mut hottest: Vec<_> = (0..pieces.len()).collect();
        hottest.sort_by_key(|&index| Reverse(samples[index]));
        hottest.truncate(LISTED_PIECES);
        let listed = pieces.iter().enumerate();
        Value::from_iter(listed.map(|(index, piece)| self.piece(piece, samples[index], hottest.contains(&index))))
    }

    fn piece(&mut self, piece: &Piece, samples: u32, is_listed: bool) -> Value {
        let stages = is_listed.then(|| piece.stages()).flatten().map(|stages| {
            let mut rows = |rows: Vec<Row>| Value::from_iter(rows.iter().map(|row| json!([self.site(row.site), row.text])));
            let (ir, exits, code) = (rows(stages.ir), rows(stages.exits), rows(stages.code));
            let bar = |bar: &Bar| json!([self.site(Some(bar.site)), bar.name, bar.start, bar.end, bar.uses, bar.places]);
            json!({"ir": ir, "exits": exits, "code": code, "intervals": Value::from_iter(stages.intervals.iter().map(bar))})
        });
        json!({
            "number": piece.number,
            "parent": piece.parent,
            "title": piece.title,
            "at": self.site(Some(piece.start)),
            "samples": samples,
            "bytes": piece.addresses.len(),
            "stages": stages,
        })
    }

    fn files(&self) -> Value {
        let sources = &self.report.profile.sources;
        let file = |&file: &usize| {
            let functions = self.functions.iter().filter(|&(_, &own)| own == file).map(|(function, _)| &function.code);
            let oplines = functions.flat_map(|code| {
                code.oplines
                    .iter()
                    .zip(0..)
                    .map(|(opline, at)| json!([opline.line, format!("{at:04} {}", code.describe(at))]))
            });
            let (lines, oplines) = (Value::from_iter(sources.lines(file)), Value::from_iter(oplines));
            (file.to_string(), json!({"name": sources.name(file), "lines": lines, "oplines": oplines}))
        };
        self.files.iter().filter(|&&file| !sources.name(file).is_empty()).map(file).collect()
    }
}
