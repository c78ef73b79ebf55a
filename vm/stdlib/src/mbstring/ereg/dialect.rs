//! Oniguruma's options and syntaxes, as PCRE2 understands them.

use minivm_pcre2 as pcre;

use crate::pcre::engine::Regex;
use crate::prelude::*;

/// Java, GNU, grep, Emacs, Ruby, Perl, and POSIX's basic and extended ones.
const SYNTAXES: &[u8] = b"jugcrzbd";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Options {
    pub ignores_case: bool,
    is_extended: bool,
    dot_takes_newline: bool,
    anchors_at_ends_only: bool,
    finds_longest: bool,
    skips_empty: bool,
    /// The letter of the language whose syntax it is.
    syntax: u8,
}

impl Default for Options {
    fn default() -> Self {
        Self::of(b"p")
    }
}

impl Options {
    pub fn parse(letters: &[u8]) -> Result<Self> {
        match letters.iter().find(|letter| !b"ixmspln".contains(letter) && !SYNTAXES.contains(letter)) {
            Some(&letter) => Err(Throw::value_error(bytes!["Option \"", [letter], "\" is not supported"])),
            None => Ok(Self::of(letters)),
        }
    }

    fn of(letters: &[u8]) -> Self {
        let has = |any: &[u8]| letters.iter().any(|letter| any.contains(letter));
        Self {
            ignores_case: has(b"i"),
            is_extended: has(b"x"),
            dot_takes_newline: has(b"mp"),
            anchors_at_ends_only: has(b"sp"),
            finds_longest: has(b"l"),
            skips_empty: has(b"n"),
            syntax: letters.iter().copied().rfind(|letter| SYNTAXES.contains(letter)).unwrap_or(b'r'),
        }
    }

    pub fn require_support(self) -> Result<()> {
        if self.finds_longest { Err(Throw::unsupported("the mb_ereg option \"l\"")) } else { Ok(()) }
    }

    pub fn letters(self) -> String {
        let lines =
            ["", "m", "s", "p"][usize::from(self.dot_takes_newline) + 2 * usize::from(self.anchors_at_ends_only)];
        let flags = [
            (self.ignores_case, "i"),
            (self.is_extended, "x"),
            (true, lines),
            (self.finds_longest, "l"),
            (self.skips_empty, "n"),
        ];
        flags
            .into_iter()
            .filter(|(is_on, _)| *is_on)
            .flat_map(|(_, own)| own.chars())
            .chain([self.syntax.into()])
            .collect()
    }

    fn for_pcre(self) -> u32 {
        let flags = [
            (true, pcre::PCRE2_UTF | pcre::PCRE2_UCP | pcre::PCRE2_DUPNAMES | pcre::PCRE2_NEVER_BACKSLASH_C),
            (true, pcre::PCRE2_ALT_EXTENDED_CLASS),
            (self.ignores_case, pcre::PCRE2_CASELESS),
            (self.is_extended, pcre::PCRE2_EXTENDED),
            (self.dot_takes_newline, pcre::PCRE2_DOTALL),
            (!self.anchors_at_ends_only, pcre::PCRE2_MULTILINE),
        ];
        flags.into_iter().filter(|(is_on, _)| *is_on).fold(0, |all, (_, flag)| all | flag)
    }
}

pub fn compile(vm: &Vm, pattern: &[u8], options: Options) -> Result<Regex, String> {
    let pattern = match options.syntax {
        b'r' => translate(pattern),
        b'b' => translate_older(pattern, b"(){}", b"|+?"),
        b'g' => translate_older(pattern, b"(){}|+?", b""),
        b'c' => translate_older(pattern, b"(){}|", b""),
        _ => translate_older(pattern, b"", b""),
    };
    let pattern = bytes![if options.skips_empty { "(*NOTEMPTY)" } else { "" }, pattern];
    // The direct way into compiled code overlooks that mark.
    let wants_jit = vm.setting_is_on("pcre.jit") && !options.skips_empty;
    let build = |more| Regex::new(&pattern, options.for_pcre() | more, 0, wants_jit);
    let regex = build(0)?;
    // Once a group has a name, those without one do not capture.
    if regex.names.iter().any(Option::is_some) { build(pcre::PCRE2_NO_AUTO_CAPTURE) } else { Ok(regex) }
}

/// The order in which Oniguruma lists the names of groups, which is that of its hash table.
pub fn listed_names(regex: &Regex) -> Vec<&Str> {
    const BINS: u32 = 11;
    let bin = |name: &&Str| {
        let hash = name.iter().fold(0u32, |hash, &byte| hash.wrapping_mul(997).wrapping_add(byte.into()));
        hash.wrapping_add(hash >> 5) % BINS
    };
    let mut names = Vec::new();
    for name in regex.names.iter().flatten() {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.reverse();
    names.sort_by_key(bin);
    names
}

/// For a syntax without nested classes, in which some signs are operators only if they are `escaped`, and some are `plain`.
fn translate_older(mut rest: &[u8], escaped: &[u8], plain: &[u8]) -> Vec<u8> {
    let (mut out, mut is_in_class) = (Vec::new(), false);
    while let Some(&byte) = rest.split_off_first() {
        match (byte, rest) {
            (b'\\', [next, after @ ..]) => {
                out.extend((is_in_class || !escaped.contains(next)).then_some(byte).into_iter().chain([*next]));
                rest = after;
            }
            (b'[', [b':', ..]) if is_in_class => {
                out.extend(bytes!["[", take_run(&mut rest, |&own| own != b']'), "]"]);
                rest.split_off_first();
            }
            (b'[' | b'|' | b'~' | b'&', _) if is_in_class => out.extend([b'\\', byte]),
            _ if !is_in_class && (escaped.contains(&byte) || plain.contains(&byte)) => out.extend([b'\\', byte]),
            _ => {
                is_in_class =
                    byte == b'[' || is_in_class && (byte != b']' || out.ends_with(b"[") || out.ends_with(b"[^"));
                out.push(byte);
            }
        }
    }
    out
}

/// Rewrites what Ruby's syntax spells differently.
fn translate(mut rest: &[u8]) -> Vec<u8> {
    let (mut out, mut class_depth) = (Vec::new(), 0);
    while !rest.is_empty() {
        let is_in_class = class_depth > 0;
        let (taken, spelling): (usize, Option<Vec<u8>>) = match rest {
            [b'\\', b'h', ..] => (2, Some("[0-9a-fA-F]".into())),
            [b'\\', b'H', ..] => (2, Some("[^0-9a-fA-F]".into())),
            [b'\\', b'u', digits @ ..] if digits.len() >= 4 => (6, Some(bytes!["\\x{", &digits[..4], "}"])),
            [b'\\', _, ..] => (2, None),
            _ if is_in_class && rest.starts_with(b"[:xdigit:]") => (10, Some("[0-9a-fA-F]".into())),
            _ if is_in_class && rest.starts_with(b"[:punct:]") => (9, Some(r"[\p{P}\p{S}]".into())),
            [b'[', b':', ..] if is_in_class => {
                (rest.iter().position(|&byte| byte == b']').map_or(1, |at| at + 1), None)
            }
            // Doubled, these are operators in PCRE2's nested classes.
            [sign @ (b'|' | b'~'), ..] if is_in_class => (1, Some(vec![b'\\', *sign])),
            [b'-', b'-', ..] if is_in_class => (2, Some(br"-\-".into())),
            [b'[', after @ ..] => {
                class_depth += 1;
                // A `]` that comes first is a member.
                (
                    1 + [&b"]"[..], b"^]"].iter().find(|first| after.starts_with(first)).map_or(0, |first| first.len()),
                    None,
                )
            }
            [b']', ..] if is_in_class => {
                class_depth -= 1;
                (1, None)
            }
            [b'(', b'?', after @ ..] if !is_in_class => {
                let flags = take_run(&mut &after[..], |byte| b"imx-".contains(byte));
                let flags: Vec<u8> = flags.iter().map(|&flag| if flag == b'm' { b's' } else { flag }).collect();
                (2 + flags.len(), Some(bytes!["(?", flags]))
            }
            _ => (1, None),
        };
        out.extend_from_slice(spelling.as_deref().unwrap_or(&rest[..taken]));
        rest = &rest[taken..];
    }
    out
}
