//! The report for a terminal: one screen.

use super::report::Report;
use super::sources::Line;

const WIDTH: usize = 100;
const PLACE_WIDTH: usize = 32;
const LINES: usize = 5;
const FUNCTIONS: usize = 4;
const PIECES_OF_ADVICE: usize = 3;

pub fn render(report: &Report) -> String {
    let (sources, percent) = (&report.profile.sources, |samples| format!("{:.0}%", 100.0 * report.share(samples)));
    let place = |line: Line| format!("{}:{}", cut(sources.short_name(line.file), PLACE_WIDTH), line.number);
    let is_notable = |samples| report.share(samples) >= 0.005;
    let activities = report.activities().map(|(name, samples)| format!("{name} {}", percent(samples)));
    let mut rows = vec![String::new(), format!("{} took {:.2} s", sources.short_name(0), report.seconds)];
    if report.samples > 0 {
        rows.push(format!("  {}", activities.join(", ")));
    }

    let lines = report.lines.iter().take(LINES).filter(|(_, time)| is_notable(time.own));
    let lines = lines.map(|(&line, time)| (percent(time.own), place(line), sources.text(line).into()));
    rows.extend(table("Hottest lines", lines.collect()));
    let functions =
        report.functions.iter().take(FUNCTIONS).filter(|(_, time)| is_notable(time.own)).map(|(function, time)| {
            (percent(time.own), cut(&function.name, WIDTH / 2), function.line.map_or("builtin".into(), place))
        });
    rows.extend(table("Hottest functions", functions.collect()));

    for advice in report.advice.iter().take(PIECES_OF_ADVICE) {
        rows.push(String::new());
        rows.push(format!("{}: up to {} of the time", place(advice.line), percent(advice.samples)));
        rows.push(format!("    {}", sources.text(advice.line)));
        for sentence in [&advice.problem, &advice.remedy] {
            rows.extend(textwrap::wrap(&cut(sentence, 3 * WIDTH), WIDTH - 2).iter().map(|part| format!("  {part}")));
        }
    }
    match report.advice.len() {
        0 => rows.extend([String::new(), report.verdict().into()]),
        1..=PIECES_OF_ADVICE => {}
        all => rows.extend([String::new(), format!("{} more with --explain=FILE.html", all - PIECES_OF_ADVICE)]),
    }
    rows.iter().map(|row| cut(row, WIDTH) + "\n").collect()
}

fn table(title: &str, entries: Vec<(String, String, String)>) -> Vec<String> {
    let Some(width) = entries.iter().map(|(_, name, _)| name.chars().count()).max() else { return Vec::new() };
    let entries = entries.iter().map(|(share, name, detail)| format!("  {share:>4}  {name:<width$}  {detail}"));
    [String::new(), title.into()].into_iter().chain(entries).collect()
}

/// At most `width` letters, none of which a terminal would take for a command.
fn cut(text: &str, width: usize) -> String {
    let is_long = text.chars().nth(width).is_some();
    let kept = text.chars().take(width - usize::from(is_long));
    kept.map(|letter| if letter.is_control() { ' ' } else { letter }).chain(is_long.then_some('…')).collect()
}
