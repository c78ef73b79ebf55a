//! The Callgrind format, version 1, for KCachegrind, PhpStorm and `callgrind_annotate`.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::super::profile::Path;
use super::super::report::Report;
use super::super::sampler::PERIOD;
use super::{full_name, printable};

/// Microseconds, those of them that were waiting, and bytes at the peak.
type Cost = [u64; 3];

/// By line, and by the function that is called there, if the cost is that of a call.
type Costs = BTreeMap<(u32, Option<usize>), Cost>;

pub fn render(report: &Report) -> String {
    let (functions, total) = costs(report);
    let events = &["Time_us", "Waiting_us", "Peak_bytes"][..2 + usize::from(report.peak.is_some())];
    let figures = |cost: &Cost| cost[..events.len()].iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
    let mut rows = vec![
        format!("# callgrind format\nversion: 1\ncreator: minivm {}", env!("CARGO_PKG_VERSION")),
        format!("cmd: {}\npart: 1\npositions: line\n", printable(report.sources.name(0))),
        format!("events: {}\nsummary: {}", events.join(" "), figures(&total)),
    ];
    let mut names = Names { report, files: FxHashSet::default(), functions: FxHashSet::default() };
    for (&function, costs) in &functions {
        rows.push(format!("\nfl={}\nfn={}", names.file(function), names.function(function)));
        for (&(line, callee), cost) in costs {
            if let Some(callee) = callee {
                // Sampling does not count calls, and readers take a count of zero for no call.
                let start = report.function_list[callee].line.map_or(0, |line| line.number);
                rows.push(format!(
                    "cfl={}\ncfn={}\ncalls=1 {start}",
                    names.file(Some(callee)),
                    names.function(Some(callee))
                ));
            }
            rows.push(format!("{line} {}", figures(cost)));
        }
    }
    rows.join("\n") + "\n"
}

/// By function, of which there is none while no PHP code runs; and their sum.
fn costs(report: &Report) -> (BTreeMap<Option<usize>, Costs>, Cost) {
    let time = report.profile.samples.iter().map(|(sample, &count)| {
        let microseconds = u64::from(count) * PERIOD.as_micros() as u64;
        (sample.path, [microseconds, microseconds * u64::from(sample.work.is_waiting), 0])
    });
    let memory = report.peak.iter().flat_map(|peak| &peak.by_path).map(|(&path, &bytes)| (path, [0, 0, bytes]));
    let (mut functions, mut total) = (BTreeMap::<_, Costs>::new(), Cost::default());
    for (path, cost) in time.chain(memory) {
        let add = |sum: &mut Cost| sum.iter_mut().zip(cost).for_each(|(sum, own)| *sum += own);
        for (function, (line, callee)) in places(report, path) {
            let costs = functions.entry(function).or_default();
            add(costs.entry((line, callee)).or_default());
            // `callgrind_annotate` leaves out a line that has calls and no cost of its own, be that zero.
            costs.entry((line, None)).or_default();
        }
        add(&mut total);
    }
    (functions, total)
}

/// Where a path's cost goes. Only the outermost call of a function has it, or a recursion would count many times.
fn places(report: &Report, path: Path) -> impl Iterator<Item = (Option<usize>, (u32, Option<usize>))> {
    let stack: Vec<_> =
        report.stack(path).map(|call| (call.function, call.line.map_or(0, |line| line.number))).collect();
    let own = stack.first().map_or((None, (0, None)), |&(function, line)| (Some(function), (line, None)));
    let mut entered = FxHashSet::from_iter(stack.last().map(|&(function, _)| function));
    let calls = stack.windows(2).rev().filter(|pair| entered.insert(pair[0].0));
    calls.map(|pair| (Some(pair[1].0), (pair[1].1, Some(pair[0].0)))).chain([own]).collect::<Vec<_>>().into_iter()
}

/// Each name is spelled once, after a number, so that no name can be taken for a number itself.
struct Names<'a> {
    report: &'a Report<'a>,
    files: FxHashSet<Option<usize>>,
    functions: FxHashSet<Option<usize>>,
}

impl Names<'_> {
    fn file(&mut self, function: Option<usize>) -> String {
        let file = function.and_then(|function| self.report.function_list[function].line).map(|line| line.file);
        numbered(&mut self.files, file, || {
            file.map_or("php:internal".into(), |file| printable(self.report.sources.name(file)))
        })
    }

    fn function(&mut self, function: Option<usize>) -> String {
        numbered(&mut self.functions, function, || {
            function.map_or("{minivm}".into(), |own| full_name(self.report, own))
        })
    }
}

fn numbered(spelled: &mut FxHashSet<Option<usize>>, index: Option<usize>, name: impl FnOnce() -> String) -> String {
    let number = index.map_or(1, |index| index + 2);
    if spelled.insert(index) { format!("({number}) {}", name()) } else { format!("({number})") }
}
