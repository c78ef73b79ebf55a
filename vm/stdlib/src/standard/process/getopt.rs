//! `getopt`.

use std::cell::OnceCell;

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    Nothing,
    Required,
    Optional,
}

impl Takes {
    /// Splits the colons off the end of a declaration.
    fn split(declaration: &[u8]) -> (&[u8], Self) {
        match declaration {
            [name @ .., b':', b':'] => (name, Self::Optional),
            [name @ .., b':'] => (name, Self::Required),
            name => (name, Self::Nothing),
        }
    }

    /// The letters up to the first byte that is neither one nor a colon after one.
    fn of_letters(mut letters: &[u8]) -> Vec<(&[u8], Self)> {
        let mut options = Vec::new();
        while letters.first().is_some_and(u8::is_ascii_alphanumeric) {
            let (declaration, rest) =
                letters.split_at(1 + letters[1..].iter().take(2).take_while(|&&byte| byte == b':').count());
            options.push(Self::split(declaration));
            letters = rest;
        }
        options
    }
}

fn find(options: &[(&[u8], Takes)], name: &[u8]) -> Option<Takes> {
    options.iter().find(|(known, _)| *known == name).map(|&(_, takes)| takes)
}

/// An option that comes again makes a list.
fn add(found: &mut Array, name: &[u8], value: Option<&[u8]>) {
    let (key, value) = (Key::from(Str::new(name)), value.map_or(Value::FALSE, Value::from));
    if !found.contains(&key) {
        return found.insert(&key, value);
    }
    let cell = found.cell(&key);
    let mut list = std::mem::take(cell).into_array().unwrap_or_else(|first| Array::from_iter([first]));
    list.push(value);
    *cell = list.into();
}

fn texts(vm: &Vm, list: &Array) -> Result<Vec<Str>> {
    list.values().map(|value| ops::to_string(vm, &value)).collect()
}

#[derive(Default)]
struct Arguments(OnceCell<Array>);

/// Gives `getopt` the command line, which it reads whatever the script does to `$argv`.
pub fn set_arguments(vm: &Vm, argv: Array) {
    vm.state::<Arguments>().0.get_or_init(|| argv);
}

#[builtin]
fn getopt(
    vm: &Vm,
    short_options: &[u8],
    #[default(&Array::new(), "[]")] long_options: &Array,
    #[default(None)] rest_index: Output,
) -> Result<OrFalse<Array>> {
    let Some(words) = vm.state::<Arguments>().0.get().cloned() else {
        return assign(vm, rest_index, 1i64).map(|()| OrFalse(None));
    };
    let (words, declarations) = (texts(vm, &words)?, texts(vm, long_options)?);
    let short = Takes::of_letters(short_options);
    let long: Vec<_> = declarations.iter().map(|declaration| Takes::split(declaration)).collect();
    let (mut found, mut rest) = (Array::new(), words.iter().skip(1).map(Str::as_bytes).peekable());
    while let Some(word) = rest.next_if(|word| matches!(word, [b'-', _, ..])) {
        let (name, takes, attached) = if word == b"--" {
            break;
        } else if let Some(text) = word.strip_prefix(b"--") {
            let equals = memchr::memchr(b'=', &text[..text.len() - 1]);
            let name = &text[..equals.unwrap_or(text.len())];
            let Some(takes) = find(&long, name) else { continue };
            (name, takes, equals.map(|at| &text[at + 1..]))
        } else {
            let mut valued = None;
            for at in 1..word.len() {
                let (letter, after) = (&word[at..=at], &word[at + 1..]);
                match find(&short, letter) {
                    Some(Takes::Nothing) => add(&mut found, letter, None),
                    Some(takes) => valued = Some((letter, takes, after)),
                    None => {}
                }
                if valued.is_some() || letter == b":" {
                    break;
                }
            }
            let Some((letter, takes, after)) = valued else { continue };
            (letter, takes, (!after.is_empty()).then(|| after.strip_prefix(b"=").unwrap_or(after)))
        };
        match takes {
            Takes::Nothing => add(&mut found, name, None),
            Takes::Optional => add(&mut found, name, attached),
            Takes::Required => {
                attached.or_else(|| rest.next()).into_iter().for_each(|value| add(&mut found, name, Some(value)))
            }
        }
    }
    assign(vm, rest_index, words.len().max(1) - rest.count()).map(|()| OrFalse(Some(found)))
}
