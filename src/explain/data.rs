//! The report as JSON. `docs/explain.md` describes the format; a change that could break a reader needs a new version.

use serde_json::{Value, json};

use super::report::Report;

const FORMAT_VERSION: u32 = 1;

pub fn summary(report: &Report) -> Value {
    let sources = &report.profile.sources;
    let activities = report.activities().map(|(name, samples)| (name.replace(' ', "_"), json!(samples)));
    let lines = report.lines.iter().map(|(&line, time)| {
        json!({
            "file": sources.name(line.file),
            "line": line.number,
            "source": sources.text(line),
            "own_samples": time.own,
            "total_samples": time.total,
        })
    });
    let functions = report.functions.iter().map(|(function, time)| {
        json!({
            "name": function.name,
            "file": function.line.map(|line| sources.name(line.file)),
            "line": function.line.map(|line| line.number),
            "own_samples": time.own,
            "total_samples": time.total,
        })
    });
    let advice = report.advice.iter().map(|advice| {
        json!({
            "cause": advice.cause,
            "file": sources.name(advice.line.file),
            "line": advice.line.number,
            "source": sources.text(advice.line),
            "variable": advice.variable,
            "count": advice.count,
            "samples": advice.samples,
            "problem": advice.problem,
            "remedy": advice.remedy,
        })
    });
    json!({
        "format_version": FORMAT_VERSION,
        "script": sources.name(0),
        "jit": report.tracer.is_some(),
        "seconds": report.seconds,
        "samples": report.samples,
        "activities": Value::from_iter(activities),
        "lines": Value::from_iter(lines),
        "functions": Value::from_iter(functions),
        "advice": Value::from_iter(advice),
    })
}
