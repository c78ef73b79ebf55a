//! Folded stacks, for flame-graph tools: a line for each path, with its functions from the outermost and its samples.

use std::collections::BTreeMap;

use super::super::report::Report;
use super::full_name;

pub fn render(report: &Report) -> String {
    let names: Vec<_> =
        (0..report.function_list.len()).map(|function| full_name(report, function).replace(';', ",")).collect();
    let mut stacks = BTreeMap::<String, u32>::new();
    for (sample, count) in &report.profile.samples {
        let waiting = sample.work.is_waiting.then_some("{waiting}");
        let mut stack: Vec<_> =
            waiting.into_iter().chain(report.stack(sample.path).map(|call| &*names[call.function])).collect();
        stack.extend(sample.path.is_none().then_some("{minivm}"));
        stack.reverse();
        *stacks.entry(stack.join(";")).or_default() += count;
    }
    stacks.into_iter().map(|(stack, samples)| format!("{stack} {samples}\n")).collect()
}
