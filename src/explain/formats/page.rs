//! The report as one page that needs nothing else. All that comes from the script is data, which the page's own
//! script puts into text nodes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use minivm_jit::{Bar, Piece, Pinned, Row, Site, Stages};
use serde_json::{Value, json};

use super::super::report::{Branch, Report};
use super::super::sources::Line;

/// The stages of the hottest pieces of machine code are shown, until they have had this many rows.
const ROWS_OF_STAGES: usize = 8000;
const LISTED_PIECES: usize = 200;
const LEAST_SHARE_OF_CALL: f64 = 0.001;
/// A file is shown whole if it is the user's and has at most so many lines, and else only around those that are mentioned.
const WHOLE_FILE: u32 = 1000;
const LINES_AROUND: u32 = 4;
const LONGEST_LINE: usize = 300;

pub fn render(report: &Report) -> String {
    let mut page = Page { report, mentioned: BTreeMap::new(), functions: IndexSet::new() };
    page.functions.extend(
        report
            .profile
            .samples
            .keys()
            .flat_map(|own| report.stack(own.path))
            .filter_map(|call| Some(call.site?.function)),
    );
    let advice = Value::from_iter(report.advice.iter().map(|advice| {
        json!({
            "lines": Value::from_iter(advice.lines.iter().map(|&(line, _)| page.line(Some(line)))),
            "caller": page.line(advice.called_from),
            "samples": advice.samples,
            "isFault": advice.is_minivms_fault,
            "text": format!("{} {}", advice.problem, advice.remedy),
        })
    }));
    let lines = Value::from_iter(
        report.lines().into_iter().map(|(line, own)| json!([page.line(Some(line)), own.own, own.total])),
    );
    let yours =
        report.charges_where(|_| true).into_iter().map(|(line, own)| json!([page.line(Some(line)), own.samples]));
    let yours = Value::from_iter(yours);
    let functions = report.functions().into_iter().map(|(function, time)| {
        json!([report.name(function), page.line(report.function_list[function].line), time.own, time.total])
    });
    let functions = Value::from_iter(functions);
    let holdings =
        report.holdings().into_iter().map(|own| json!([page.line(own.line), page.line(own.charged), own.bytes]));
    let holdings = Value::from_iter(holdings);
    let data = json!({
        "script": report.sources.name(0),
        "seconds": report.seconds,
        "samples": report.samples,
        "activities": report.activities(),
        "advice": advice,
        "verdict": report.verdict(),
        "lines": lines,
        "yours": yours,
        "functions": functions,
        "packages": Value::from_iter(report.packages().iter().map(|(own, time)| json!([own.name, own.is_own, time.own, time.total]))),
        "memory": report.peak.as_ref().map(|peak| json!({"peak": peak.bytes, "lines": holdings})),
        "flame": page.flame("all", &report.tree()),
        "traces": page.traces(),
        "files": page.files(),
    });
    // In JSON, `<` is only ever inside a string, and without it nothing can end the element.
    let data = data.to_string().replace('<', "\\u003c");
    format!(include_str!("page.html"), style = include_str!("page.css"), data = data, script = include_str!("page.js"))
}

struct Page<'a> {
    report: &'a Report<'a>,
    /// The lines that anything refers to, by file.
    mentioned: BTreeMap<usize, BTreeSet<u32>>,
    functions: IndexSet<Pinned>,
}

impl Page<'_> {
    fn line(&mut self, line: Option<Line>) -> Value {
        let Some(Line { file, number }) = line else { return Value::Null };
        self.mentioned.entry(file).or_default().insert(number);
        json!([file, number])
    }

    fn site(&mut self, site: Option<Site>) -> Value {
        self.functions.extend(site.map(|site| site.function));
        self.line(site.and_then(|site| self.report.sources.line_of(site)))
    }

    fn flame(&mut self, name: &str, branch: &Branch) -> Value {
        let report = self.report;
        let notable = branch.callees.iter().filter(|(_, callee)| report.share(callee.samples) >= LEAST_SHARE_OF_CALL);
        let callees = Value::from_iter(notable.map(|(&function, callee)| self.flame(report.name(function), callee)));
        let mut flame =
            json!({"name": name, "samples": branch.samples, "at": self.line(branch.lines.keys().next().copied())});
        // The macro would copy all that is below.
        flame["callees"] = callees;
        flame
    }

    /// Hottest first.
    fn traces(&mut self) -> Value {
        let Some(pieces) = self.report.tracer.map(|tracer| tracer.pieces()) else { return json!([]) };
        let mut counted: Vec<_> = pieces.iter().map(|piece| (piece, 0)).collect();
        for (sample, count) in &self.report.profile.samples {
            sample.piece.inspect(|&piece| counted[piece].1 += count);
        }
        counted.sort_by_key(|&(_, samples)| Reverse(samples));
        let mut rows = 0;
        Value::from_iter(counted.into_iter().take(LISTED_PIECES).map(|(piece, samples)| {
            let stages = (rows < ROWS_OF_STAGES).then(|| piece.stages()).flatten();
            rows +=
                stages.as_ref().map_or(0, |own| own.ir.len() + own.intervals.len() + own.exits.len() + own.code.len());
            self.piece(piece, samples, stages)
        }))
    }

    fn piece(&mut self, piece: &Piece, samples: u32, stages: Option<Stages>) -> Value {
        let stages = stages.map(|stages| {
            let mut rows = |rows: Vec<Row>| Value::from_iter(rows.iter().map(|row| json!([self.site(row.site), cut(&row.text)])));
            let (ir, exits, code) = (rows(stages.ir), rows(stages.exits), rows(stages.code));
            let bar = |bar: &Bar| json!([self.site(Some(bar.site)), bar.name, bar.start, bar.end, bar.uses, bar.places]);
            json!({"ir": ir, "exits": exits, "code": code, "intervals": Value::from_iter(stages.intervals.iter().map(bar))})
        });
        json!({
            "title": format!("{} {}", piece.number, piece.title),
            "at": self.site(Some(piece.start)),
            "samples": samples,
            "bytes": piece.addresses.len(),
            "stages": stages,
        })
    }

    fn files(&self) -> Value {
        let (sources, mut oplines) = (self.report.sources, BTreeMap::<usize, Vec<Value>>::new());
        for &function in &self.functions {
            let Some(Line { file, .. }) = sources.line_of(Site { function, at: 0 }) else { continue };
            let is_mentioned = |line: u32| self.mentioned.get(&file).is_some_and(|lines| lines.contains(&line));
            let own = function.code.oplines.iter().zip(0..).filter(|(opline, _)| is_mentioned(opline.line));
            let own =
                own.map(|(opline, at)| json!([opline.line, cut(&format!("{at:04} {}", function.code.describe(at)))]));
            oplines.entry(file).or_default().extend(own);
        }
        let file = |(&file, mentioned): (&usize, &BTreeSet<u32>)| {
            let last = sources.line_count(file);
            let around = if sources.package(file).is_own && last <= WHOLE_FILE { last } else { LINES_AROUND };
            let shown: BTreeSet<_> =
                mentioned.iter().flat_map(|&own| own.saturating_sub(around).max(1)..=last.min(own + around)).collect();
            let lines = Value::from_iter(
                shown.into_iter().map(|number| json!([number, cut(sources.whole_text(Line { file, number }))])),
            );
            let oplines = oplines.remove(&file).unwrap_or_default();
            (file.to_string(), json!({"name": sources.name(file), "lines": lines, "oplines": oplines}))
        };
        self.mentioned.iter().map(file).collect()
    }
}

fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_LINE)]
}
