//! What to tell the author about each cause.

use minivm_jit::{Abort, Cause};
use minivm_runtime::Tag;

use super::Kind;

const NOT_YOURS: &str = "Nothing is wrong with the script, and PHP may be faster here.";

/// The problem, and the remedy. `count` and `places` are those of all the lines that have the cause.
pub fn words(kind: &Kind, count: u64, places: usize) -> (String, String) {
    let here = if places > 1 { "most of all here" } else { "here" };
    let (problem, remedy): (String, &str) = match kind {
        Kind::Habit(suspect) => return of_habit(&suspect.cause, suspect.variable.as_deref(), &approximately(count)),
        Kind::GeneralForm(opcode) => {
            (format!("Compiled code leaves some cases to the interpreter, {here}, in `{opcode:?}`."), NOT_YOURS)
        }
        Kind::Interpreted => (
            format!("Code runs in the interpreter, {here}, until it has run often enough to repay compiling."),
            "A longer run gains more. On code that runs only a few times, PHP may be faster.",
        ),
        Kind::Compiling => (
            format!("The JIT watches and compiles code, {here}."),
            "That is done once, so a longer run gains more. `--bench` shows whether it has paid.",
        ),
        Kind::Loading => (
            format!("Source is compiled to oplines, {here}, which minivm does again in each run."),
            "Load only what the run needs, and evaluate each piece of code once.",
        ),
        Kind::Collecting => (
            format!("The cycle collector runs as the heap grows, {here}."),
            "Break cycles once they are done with, or call `gc_disable` around work that makes none.",
        ),
        Kind::Waiting(builtin) => (
            format!(
                "The script waits{}, {here}, and no engine can shorten that.",
                builtin.as_ref().map_or_else(String::new, |name| format!(" in `{name}`"))
            ),
            "Wait less often, as with batches and transactions, or for several things at once.",
        ),
        Kind::CostlyCall { function, package } => (
            format!("This line calls `{function}`, of {package}, from a loop."),
            "If its arguments repeat, call it once and keep the result. If not, it is the real work.",
        ),
    };
    (problem, remedy.into())
}

/// For the builtins that scripts use where they take time in proportion to all that came before.
pub fn better_way(builtin: &str) -> Option<&'static str> {
    match builtin {
        "in_array" | "array_search" => Some("Keep the values as the keys of an array, and look them up with `isset`."),
        "array_merge" => {
            Some("Append with `[] =`, which does not copy what is there, or merge all the parts once at the end.")
        }
        "array_unshift" => Some("Append with `[] =`, and call `array_reverse` once at the end."),
        _ => None,
    }
}

fn of_habit(cause: &Cause, variable: Option<&str>, count: &str) -> (String, String) {
    let named = |otherwise: &str| variable.map_or(otherwise.into(), |name| format!("`{name}`"));
    match cause {
        Cause::TypeChange(types) => {
            let [first, other] = types.map(type_name);
            let cast = if types.contains(&Tag::Float) { "(float)" } else { "(int)" };
            (
                format!("{} is sometimes {first} and sometimes {other} here ({count} changes).", named("A value")),
                format!("Give it one type where it is made or read in, as with `{cast}`."),
            )
        }
        Cause::Overflow => (
            format!("Arithmetic on {} overflows here, and gives a float ({count} times).", named("integers")),
            "Keep the operands small with `%` or `&`, or make them floats from the start.".into(),
        ),
        Cause::ReferenceInLoop => (
            format!("{} makes each element a reference here ({count} times).", named("This `foreach`")),
            "Drop the `&`, and write through the key: `$array[$key] = …`.".into(),
        ),
        Cause::NewReference => (
            format!("{} becomes a reference here ({count} times).", named("A value")),
            "Pass or copy it by value, and assign the result back.".into(),
        ),
        Cause::Hash => (
            format!(
                "{} has turned from a list into a hash, so each access here is a search ({count} times).",
                named("An array")
            ),
            "Fill it in the order of its keys, from 0, or start it with `array_fill`.".into(),
        ),
        Cause::Copy { other_owner } => {
            let owner = other_owner.as_deref().unwrap_or("another variable or element");
            (
                format!(
                    "{} is copied on every write here ({count} times), because {owner} shares it.",
                    named("An array")
                ),
                format!(
                    "Unset {} first, or keep only the elements that it needs.",
                    other_owner.as_deref().unwrap_or("that")
                ),
            )
        }
        Cause::ManyClasses => (
            format!(
                "{} has many classes here, so the method is looked up and not inlined ({count} calls).",
                named("The object")
            ),
            "Where classes differ only in data, make them one; or give each class a loop of its own.".into(),
        ),
        Cause::ByName => (
            format!("{} reaches variables by name here ({count} times).", named("This line")),
            "Use plain variables, or the keys of an array.".into(),
        ),
        Cause::Builtin(name) => {
            let on = variable.map_or_else(String::new, |name| format!(" on `{name}`"));
            let remedy = better_way(name).unwrap_or("If its arguments repeat, call it once and keep the result.");
            (format!("The time goes inside `{name}`, called{on} here ({count} times)."), remedy.into())
        }
        Cause::Diagnostic(message) => (
            format!("This line raises \"{message}\" ({count} times), which costs time even when it is not shown."),
            format!("Remove the cause, as by testing {} first with `isset` or `??`.", named("the value")),
        ),
        Cause::Exit => {
            (format!("Compiled code keeps leaving for the interpreter here ({count} times)."), NOT_YOURS.into())
        }
        Cause::Limit(reason @ (Abort::NoExecutableMemory | Abort::UnknownProcessor)) => (
            format!("The JIT cannot compile this: {reason} ({count} attempts)."),
            "It needs x86-64 Linux, and leave to map executable memory.".into(),
        ),
        Cause::Limit(reason) => (
            format!("The JIT has reached a limit here: {reason} ({count} times)."),
            "Split the code into smaller functions, each of which has limits of its own.".into(),
        ),
    }
}

fn type_name(tag: Tag) -> &'static str {
    match tag {
        Tag::Int => "an int",
        Tag::Float => "a float",
        _ => "a string",
    }
}

/// To two digits, since the interpreter's first runs are not counted.
fn approximately(count: u64) -> String {
    let step = 10u64.pow(count.checked_ilog10().unwrap_or(0).saturating_sub(1));
    match (count + step / 2) / step * step {
        rounded @ ..1000 => rounded.to_string(),
        rounded @ ..1_000_000 => format!("{},{:03}", rounded / 1000, rounded % 1000),
        rounded @ ..1_000_000_000 => format!("{} million", rounded as f64 / 1e6),
        rounded => format!("{} billion", rounded as f64 / 1e9),
    }
}

#[test]
fn counts_are_rounded_to_two_digits() {
    let counts = [0, 7, 994, 995, 19_944, 2_140_000, 999_600_000].map(approximately);
    assert_eq!(counts, ["0", "7", "990", "1,000", "20,000", "2.1 million", "1 billion"]);
}
