//! `glob`. PHP has one of its own, which differs from the C library's: it works on bytes, and only `!` negates a set.

use std::fs;
use std::ops::RangeInclusive;

use super::patterns::is_usable;
use crate::prelude::*;
use crate::standard::stream::wrappers::as_path;

constants! {
    GLOB_ERR = 4, GLOB_MARK = 8, GLOB_NOCHECK = 16, GLOB_NOSORT = 32, GLOB_BRACE = 128, GLOB_NOESCAPE = 4096,
    GLOB_ONLYDIR = 1 << 30,
    GLOB_AVAILABLE_FLAGS = GLOB_ERR | GLOB_MARK | GLOB_NOCHECK | GLOB_NOSORT | GLOB_BRACE | GLOB_NOESCAPE | GLOB_ONLYDIR,
}

/// The most patterns that braces may stand for.
const MAX_ALTERNATIVES: usize = 10_000;

/// A byte of a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Bare(u8),
    Escaped(u8),
}

use Symbol::{Bare, Escaped};

impl Symbol {
    fn byte(&self) -> u8 {
        let (Bare(byte) | Escaped(byte)) = *self;
        byte
    }
}

fn symbols_of(pattern: &[u8], flags: i64) -> Vec<Symbol> {
    let (mut symbols, mut bytes) = (Vec::new(), pattern.iter());
    while let Some(&byte) = bytes.next() {
        let is_escape = byte == b'\\' && flags & GLOB_NOESCAPE == 0;
        symbols.push(if is_escape { Escaped(*bytes.next().unwrap_or(&byte)) } else { Bare(byte) });
    }
    symbols
}

/// The positions of the brace at `start`, of the commas that are directly inside it, and of its end.
fn marks_of_braces(pattern: &[Symbol], start: usize) -> Option<Vec<usize>> {
    let (mut marks, mut depth, mut at) = (vec![start], 0, start + 1);
    loop {
        match (pattern.get(at)?, depth) {
            (Bare(b'['), _) => at += pattern[at..].iter().position(|&symbol| symbol == Bare(b']')).unwrap_or(0),
            (Bare(b'{'), _) => depth += 1,
            (Bare(b'}'), 1..) => depth -= 1,
            (Bare(b','), 0) => marks.push(at),
            (Bare(b'}'), _) => return Some([marks, vec![at]].concat()),
            _ => {}
        }
        at += 1;
    }
}

/// `None` if there are too many alternatives.
fn expand_braces(pattern: Vec<Symbol>) -> Option<Vec<Vec<Symbol>>> {
    let (mut pending, mut expanded) = (vec![pattern], Vec::new());
    while let Some(pattern) = pending.pop() {
        let start = pattern.iter().position(|&symbol| symbol == Bare(b'{'));
        let Some(start) = start.filter(|_| pattern != [Bare(b'{'), Bare(b'}')]) else {
            expanded.push(pattern);
            continue;
        };
        let Some(marks) = marks_of_braces(&pattern, start) else {
            expanded.push(Vec::new());
            continue;
        };
        let (before, after) = (&pattern[..start], &pattern[marks[marks.len() - 1] + 1..]);
        pending.extend(marks.windows(2).rev().map(|ends| [before, &pattern[ends[0] + 1..ends[1]], after].concat()));
        if pending.len() + expanded.len() > MAX_ALTERNATIVES {
            return None;
        }
    }
    Some(expanded)
}

enum Member {
    Range(RangeInclusive<u8>),
    Class(fn(&u8) -> bool),
}

enum Item {
    Byte(u8),
    /// `?`.
    Any,
    /// `*`.
    Run,
    Set {
        is_negated: bool,
        members: Vec<Member>,
    },
}

impl Item {
    fn accepts(&self, byte: u8) -> bool {
        let has_it = |member: &Member| match member {
            Member::Range(range) => range.contains(&byte),
            Member::Class(contains) => contains(&byte),
        };
        match self {
            Self::Byte(wanted) => *wanted == byte,
            Self::Any | Self::Run => true,
            Self::Set { is_negated, members } => members.iter().any(has_it) != *is_negated,
        }
    }
}

fn class_named(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| b" \t".contains(byte),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| (b' '..=b'~').contains(byte),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| ops::is_space(*byte),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}

/// Takes the members of a set, and its `]`, off the front of `rest`. `None` if the set is malformed.
fn take_members(rest: &mut &[Symbol]) -> Option<Vec<Member>> {
    let mut members = Vec::new();
    loop {
        if let [Bare(b'['), Bare(b':'), inner @ ..] = *rest
            && let Some(end) = inner.iter().position(|&symbol| symbol == Bare(b':'))
            && inner.get(end + 1) == Some(&Bare(b']'))
        {
            members.push(Member::Class(class_named(&inner[..end].iter().map(Symbol::byte).collect::<Vec<_>>())?));
            *rest = &inner[end + 2..];
            continue;
        }
        let (range, after) = match *rest {
            [] => return None,
            [Bare(b']'), after @ ..] if !members.is_empty() => {
                *rest = after;
                return Some(members);
            }
            [first, Bare(b'-'), last, after @ ..] if *last != Bare(b']') => (first.byte()..=last.byte(), after),
            [only, after @ ..] => (only.byte()..=only.byte(), after),
        };
        members.push(Member::Range(range));
        *rest = after;
    }
}

/// `None` if the pattern can match nothing.
fn items_of(mut rest: &[Symbol]) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    while let Some(symbol) = rest.split_off_first() {
        let is_negated = rest.first() == Some(&Bare(b'!'));
        let inside = &rest[usize::from(is_negated)..];
        items.push(match symbol {
            Bare(b'?') => Item::Any,
            Bare(b'*') => Item::Run,
            Bare(b'[') if inside.iter().skip(1).any(|&symbol| symbol == Bare(b']')) => {
                rest = inside;
                Item::Set { is_negated, members: take_members(&mut rest)? }
            }
            other => Item::Byte(other.byte()),
        });
    }
    Some(items)
}

fn matches(items: &[Item], name: &[u8]) -> bool {
    if name.starts_with(b".") && !matches!(items.first(), Some(Item::Byte(b'.'))) {
        return false;
    }
    // Only the last `*` ever has to take more, so this is never worse than the product of the lengths.
    let (mut item, mut at, mut last_run) = (0, 0, None);
    while at < name.len() {
        match (items.get(item), last_run) {
            (Some(Item::Run), _) => {
                item += 1;
                last_run = Some((item, at));
            }
            (Some(next), _) if next.accepts(name[at]) => (item, at) = (item + 1, at + 1),
            (_, Some((after_run, run_end))) => {
                (item, at) = (after_run, run_end + 1);
                last_run = Some((item, at));
            }
            (_, None) => return false,
        }
    }
    items[item..].iter().all(|item| matches!(item, Item::Run))
}

/// The paths that one part of a pattern gives in `folder`, which is empty or ends in a slash.
fn paths_in(folder: &[u8], items: &[Item]) -> Vec<Vec<u8>> {
    let literal = items.iter().map(|item| if let Item::Byte(byte) = item { Some(*byte) } else { None });
    if let Some(name) = literal.collect::<Option<Vec<u8>>>() {
        return vec![bytes![folder, name]];
    }
    let Ok(entries) = fs::read_dir(as_path(if folder.is_empty() { b"." } else { folder })) else { return Vec::new() };
    let names = entries.flatten().map(|entry| entry.file_name().into_encoded_bytes());
    let names = [b".".to_vec(), b"..".to_vec()].into_iter().chain(names);
    names.filter(|name| matches(items, name)).map(|name| bytes![folder, name]).collect()
}

fn existing_paths(vm: &Vm, pattern: &[Symbol], flags: i64) -> Result<Vec<Vec<u8>>> {
    let Some(items) = items_of(pattern) else { return Ok(Vec::new()) };
    let mut paths = vec![Vec::new()];
    for (index, part) in items.split(|item| matches!(item, Item::Byte(b'/'))).enumerate() {
        for mut folder in std::mem::take(&mut paths) {
            if index > 0 {
                folder.push(b'/');
            }
            paths.extend(paths_in(&folder, part));
            vm.reserve(paths.len() * folder.len())?;
            vm.poll()?;
        }
    }
    paths.retain(|path| fs::symlink_metadata(as_path(path)).is_ok());
    if flags & GLOB_MARK != 0 {
        for path in paths.iter_mut().filter(|path| !path.ends_with(b"/") && as_path(path).is_dir()) {
            path.push(b'/');
        }
    }
    if flags & GLOB_NOSORT == 0 {
        paths.sort_unstable();
    }
    Ok(paths)
}

/// What `glob://` lists.
pub fn matching_paths(vm: &Vm, pattern: &[u8]) -> Result<Vec<Str>> {
    Ok(existing_paths(vm, &symbols_of(pattern, 0), 0)?.iter().map(|path| Str::new(path)).collect())
}

#[builtin]
fn glob(call: &Call, pattern: &[u8], #[default(0)] flags: i64) -> Result<OrFalse<Array>> {
    if !is_usable(call, 1, pattern, "Pattern")? {
        return Ok(OrFalse(None));
    } else if flags & !GLOB_AVAILABLE_FLAGS != 0 {
        let message = "At least one of the passed flags is invalid or not supported on this platform";
        return call.warning(message).map(|()| OrFalse(None));
    }
    let pattern = symbols_of(pattern, flags);
    let Some(patterns) = (if flags & GLOB_BRACE != 0 { expand_braces(pattern) } else { Some(vec![pattern]) }) else {
        return call.warning(format!("Pattern has more than {MAX_ALTERNATIVES} alternatives")).map(|()| OrFalse(None));
    };
    let mut found = Array::new();
    for pattern in patterns {
        let mut paths = existing_paths(call.vm, &pattern, flags)?;
        if paths.is_empty() && flags & GLOB_NOCHECK != 0 {
            paths.push(pattern.iter().map(Symbol::byte).collect());
        }
        paths.retain(|path| super::basedir::permits(call.vm, path));
        for path in paths.iter().filter(|path| flags & GLOB_ONLYDIR == 0 || as_path(path).is_dir()) {
            found.push(Str::new(path));
        }
    }
    Ok(OrFalse(Some(found)))
}
