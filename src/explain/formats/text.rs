//! The report for a terminal: one screen.

use std::cmp::Reverse;

use super::super::advice::Advice;
use super::super::report::{Branch, Report, Table};
use super::super::sources::Line;
use super::printable;

const WIDTH: usize = 100;
const HEIGHT: usize = 40;
const PLACE_WIDTH: usize = 32;
const TABLE_ROWS: usize = 4;
const PATH_ROWS: usize = 6;
const NOTABLE_SHARE: f64 = 0.005;
const NOTABLE_SHARE_OF_PATH: f64 = 0.05;
/// A call that passes this much of its time on to one callee is left out of the paths.
const PASSED_ON: f64 = 0.8;

/// A figure, a name and a detail.
type Entry = (String, String, String);

pub fn render(report: &Report) -> String {
    let screen = Screen(report);
    let has_dependencies = report.packages().keys().any(|package| !package.is_own);
    let tables = match (has_dependencies, screen.memory()) {
        (true, memory) if memory.is_empty() => [screen.your_lines(), screen.packages(), screen.paths()],
        (true, memory) => [memory, screen.your_lines(), screen.packages()],
        (false, memory) if memory.is_empty() => [screen.hottest_lines(), screen.hottest_functions(), screen.paths()],
        (false, memory) => [memory, screen.hottest_lines(), screen.hottest_functions()],
    };
    let mut rows = [screen.heading(), tables.concat()].concat();
    let mut unsaid = report.advice.len();
    for advice in report.advice.iter().map(|advice| screen.advice(advice)) {
        if rows.len() + advice.len() + 2 * usize::from(unsaid > 1) > HEIGHT && unsaid < report.advice.len() {
            break;
        }
        rows.extend(advice);
        unsaid -= 1;
    }
    if unsaid > 0 {
        rows.extend([String::new(), format!("{unsaid} more with --explain=FILE.html")]);
    } else if report.advice.is_empty() && !report.run.is_out_of_memory {
        rows.extend([String::new(), report.verdict().into()]);
    }
    rows.iter().map(|row| cut(row, WIDTH) + "\n").collect()
}

struct Screen<'a>(&'a Report<'a>);

impl Screen<'_> {
    fn percent(&self, samples: u32) -> String {
        format!("{:.0}%", 100.0 * self.0.share(samples))
    }

    fn place(&self, line: Line) -> String {
        format!("{}:{}", cut(self.0.sources.short_name(line.file), PLACE_WIDTH), line.number)
    }

    fn quote(&self, figure: String, line: Line) -> Entry {
        (figure, self.place(line), self.0.sources.text(line).into())
    }

    /// The first few entries that have a notable number of samples.
    fn timed(&self, title: &str, entries: impl Iterator<Item = (u32, Entry)>) -> Vec<String> {
        let notable = entries.take(TABLE_ROWS).filter(|&(samples, _)| self.0.share(samples) >= NOTABLE_SHARE);
        table(title, notable.map(|(_, entry)| entry).collect())
    }

    fn heading(&self) -> Vec<String> {
        let Self(report) = self;
        let process =
            if report.run.is_forked { format!(" in the forked process {}", std::process::id()) } else { String::new() };
        let ending = match (report.run.is_out_of_memory, &report.peak) {
            (false, _) => "",
            (true, Some(_)) => ", and ran out of memory",
            (true, None) => ", and ran out of memory. --explain-memory names the lines that took it",
        };
        let title =
            format!("{} took {:.2} s{process}{ending}", cut(report.sources.short_name(0), PLACE_WIDTH), report.seconds);
        let activities: Vec<_> =
            report.activities().iter().map(|&(name, own)| format!("{name} {}", self.percent(own))).collect();
        [String::new(), title]
            .into_iter()
            .chain((report.samples > 0).then(|| format!("  {}", activities.join(", "))))
            .collect()
    }

    fn hottest_lines(&self) -> Vec<String> {
        let lines = self.0.lines().into_iter().map(|(line, time)| (time.own, self.quote(self.percent(time.own), line)));
        self.timed("Hottest lines", lines)
    }

    fn hottest_functions(&self) -> Vec<String> {
        let functions = self.0.functions().into_iter().map(|(function, time)| {
            let start = self.0.function_list[function].line.map_or("builtin".into(), |line| self.place(line));
            (time.own, (self.percent(time.own), cut(self.0.name(function), WIDTH / 2), start))
        });
        self.timed("Hottest functions", functions)
    }

    fn your_lines(&self) -> Vec<String> {
        let charges = self.0.charges_where(|_| true).into_iter();
        let lines = charges.map(|(line, own)| (own.samples, self.quote(self.percent(own.samples), line)));
        self.timed("Your lines, with the dependencies and builtins that they call", lines)
    }

    fn packages(&self) -> Vec<String> {
        let packages = self.0.packages().into_iter().map(|(package, time)| {
            let detail = format!(
                "{}{} with all that it calls",
                if package.is_own { "yours; " } else { "" },
                self.percent(time.total)
            );
            (time.own, (self.percent(time.own), cut(&package.name, WIDTH / 2), detail))
        });
        self.timed("Packages", packages)
    }

    /// The calls at which the time divides.
    fn paths(&self) -> Vec<String> {
        let mut forks = Vec::new();
        self.find_forks(&self.0.tree(), 0, &mut forks);
        let mut shown: Vec<_> = (0..forks.len()).collect();
        shown.sort_by_key(|&index| Reverse(forks[index].0));
        shown.truncate(if forks.len() > 1 { PATH_ROWS } else { 0 });
        shown.sort_unstable();
        table(
            "Calls from the top, where their time divides",
            shown.into_iter().map(|index| forks[index].1.clone()).collect(),
        )
    }

    fn find_forks(&self, caller: &Branch, depth: usize, forks: &mut Vec<(u32, Entry)>) {
        for (&function, branch) in
            caller.callees.iter().filter(|(_, own)| self.0.share(own.samples) >= NOTABLE_SHARE_OF_PATH)
        {
            let passed_on = branch.callees.first().map_or(0, |(_, callee)| callee.samples);
            let is_fork = f64::from(passed_on) < PASSED_ON * f64::from(branch.samples);
            if is_fork {
                let name =
                    "  ".repeat(depth) + &cut(self.0.name(function).rsplit('\\').next().unwrap_or_default(), WIDTH / 2);
                let hottest = branch.lines.first().map_or("builtin".into(), |(&line, _)| self.place(line));
                forks.push((branch.samples, (self.percent(branch.samples), name, hottest)));
            }
            self.find_forks(branch, depth + usize::from(is_fork), forks);
        }
    }

    fn memory(&self) -> Vec<String> {
        let Some(peak) = &self.0.peak else { return Vec::new() };
        let mut by_line = Table::<Line, u64>::default();
        for holding in self.0.holdings() {
            holding.charged.or(holding.line).inspect(|&line| *by_line.entry(line).or_default() += holding.bytes);
        }
        by_line.sort_by_key(|_, &bytes| Reverse(bytes));
        let others = (peak.bytes as u64).saturating_sub(by_line.values().sum());
        let notable = by_line
            .into_iter()
            .take(TABLE_ROWS)
            .filter(|&(_, bytes)| bytes as f64 >= NOTABLE_SHARE * peak.bytes as f64);
        let mut entries: Vec<_> = notable.map(|(line, bytes)| self.quote(size(bytes), line)).collect();
        entries.push((size(others), "no line".into(), "code, stacks, and what builtins keep inside".into()));
        table(&format!("Lines that made what was alive at the peak of {}", size(peak.bytes as u64)), entries)
    }

    fn advice(&self, advice: &Advice) -> Vec<String> {
        let (line, others) = (advice.lines[0].0, &advice.lines[1..]);
        let spread = match others {
            [] => String::new(),
            [(other, _)] => format!(" and {}", self.place(*other)),
            _ => format!(" and {} more lines", others.len()),
        };
        let fault = if advice.is_minivms_fault { ", which is minivm's fault" } else { "" };
        let caller = advice
            .called_from
            .map(|line| format!("  Your line {} leads there: {}", self.place(line), self.0.sources.text(line)));
        let heading =
            format!("{}{spread}: up to {} of the time{fault}", self.place(line), self.percent(advice.samples));
        let mut rows = vec![String::new(), heading, format!("    {}", self.0.sources.text(line))];
        for sentence in [&advice.problem, &advice.remedy] {
            rows.extend(textwrap::wrap(&cut(sentence, 3 * WIDTH), WIDTH - 2).iter().map(|part| format!("  {part}")));
        }
        rows.into_iter().chain(caller).collect()
    }
}

fn table(title: &str, entries: Vec<Entry>) -> Vec<String> {
    let widest = |part: fn(&Entry) -> &String| entries.iter().map(|entry| part(entry).chars().count()).max();
    let (Some(figures), Some(names)) = (widest(|entry| &entry.0).max(Some(4)), widest(|entry| &entry.1)) else {
        return Vec::new();
    };
    let entries =
        entries.iter().map(|(figure, name, detail)| format!("  {figure:>figures$}  {name:<names$}  {detail}"));
    [String::new(), title.into()].into_iter().chain(entries).collect()
}

fn size(bytes: u64) -> String {
    if bytes < 1 << 20 {
        format!("{} KiB", bytes >> 10)
    } else {
        format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
    }
}

/// At most `width` letters.
fn cut(text: &str, width: usize) -> String {
    let is_long = text.chars().nth(width).is_some();
    printable(&text.chars().take(width - usize::from(is_long)).chain(is_long.then_some('…')).collect::<String>())
}
