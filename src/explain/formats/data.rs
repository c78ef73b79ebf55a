//! The report as JSON. `docs/explain.md` describes the format; a change that could break a reader needs a new version.

use serde_json::{Value, json};

use super::super::advice::Advice;
use super::super::report::{Branch, Report, Time};
use super::super::sources::Line;

const FORMAT_VERSION: u32 = 1;
/// A path with less of the run is left out.
const LEAST_SHARE_OF_PATH: f64 = 0.005;

pub fn summary(report: &Report) -> Value {
    let activities = report.activities_where(|_| true).map(|(name, samples)| (name.replace(' ', "_"), json!(samples)));
    let lines = report.lines().into_iter().map(|(line, time)| joined([quoted(report, Some(line)), timed(time)]));
    let functions =
        report.functions().into_iter().map(|(function, time)| joined([named(report, function), timed(time)]));
    let packages = report
        .packages()
        .into_iter()
        .map(|(own, time)| joined([json!({"name": own.name, "yours": own.is_own}), timed(time)]));
    let your_lines = report.charges_where(|_| true).into_iter().map(|(line, charge)| {
        let calls =
            charge.callees.iter().map(|(&own, samples)| joined([named(report, own), json!({"samples": samples})]));
        joined([quoted(report, Some(line)), json!({"samples": charge.samples, "calls": Value::from_iter(calls)})])
    });
    let mut paths = Vec::new();
    list_paths(report, &report.tree(), None, &mut paths);
    json!({
        "format_version": FORMAT_VERSION,
        "script": report.sources.name(0),
        "jit": report.tracer.is_some(),
        "seconds": report.seconds,
        "samples": report.samples,
        "activities": Value::from_iter(activities),
        "waiting_samples": report.samples_where(|sample| sample.work.is_waiting),
        "lines": Value::from_iter(lines),
        "functions": Value::from_iter(functions),
        "packages": Value::from_iter(packages),
        "your_lines": Value::from_iter(your_lines),
        "paths": paths,
        "advice": Value::from_iter(report.advice.iter().map(|own| advice(report, own))),
        "out_of_memory": report.run.is_out_of_memory,
        "memory": memory(report),
    })
}

/// The fields of both objects.
fn joined(objects: [Value; 2]) -> Value {
    objects
        .into_iter()
        .flat_map(|object| if let Value::Object(fields) = object { fields } else { Default::default() })
        .collect()
}

fn placed(report: &Report, line: Option<Line>) -> Value {
    json!({"file": line.map(|line| report.sources.name(line.file)), "line": line.map(|line| line.number)})
}

fn quoted(report: &Report, line: Option<Line>) -> Value {
    joined([placed(report, line), json!({"source": line.map(|line| report.sources.text(line))})])
}

fn named(report: &Report, function: usize) -> Value {
    joined([placed(report, report.function_list[function].line), json!({"name": report.name(function)})])
}

fn timed(time: Time) -> Value {
    json!({"own_samples": time.own, "total_samples": time.total})
}

/// As a list, since readers of JSON limit its depth.
fn list_paths(report: &Report, branch: &Branch, caller: Option<usize>, paths: &mut Vec<Value>) {
    for (&function, callee) in branch.callees.iter().filter(|(_, own)| report.share(own.samples) >= LEAST_SHARE_OF_PATH)
    {
        paths.push(joined([named(report, function), json!({"caller": caller, "samples": callee.samples})]));
        list_paths(report, callee, Some(paths.len() - 1), paths);
    }
}

fn advice(report: &Report, advice: &Advice) -> Value {
    let lines =
        advice.lines.iter().map(|&(line, samples)| joined([placed(report, Some(line)), json!({"samples": samples})]));
    let fields = json!({
        "cause": advice.cause,
        "variable": advice.variable,
        "count": advice.count,
        "samples": advice.samples,
        "problem": advice.problem,
        "remedy": advice.remedy,
        "minivms_fault": advice.is_minivms_fault,
        "lines": Value::from_iter(lines),
        "called_from": advice.called_from.map(|line| placed(report, Some(line))),
    });
    joined([quoted(report, Some(advice.lines[0].0)), fields])
}

fn memory(report: &Report) -> Option<Value> {
    let lines = report.holdings().into_iter().map(|own| {
        let your_line = own.charged.map(|line| placed(report, Some(line)));
        joined([quoted(report, own.line), json!({"bytes": own.bytes, "your_line": your_line})])
    });
    Some(json!({"peak_bytes": report.peak.as_ref()?.bytes, "lines": Value::from_iter(lines)}))
}
