//! Removing tags.

use crate::prelude::*;
use crate::standard::string::ByteSet;

#[derive(Clone, Copy, PartialEq)]
enum Markup {
    Tag,
    /// `<?xml`, which is not the first thing in the text.
    Xml,
    /// `<?`.
    Code,
    /// `<!`.
    Declaration,
    Comment,
}

/// All that can mean something inside a tag.
const SIGNS: ByteSet = ByteSet::of(b"\0<>!?\"'");

/// Finds the end of the markup that opens at `start`, if it ends. `tag` receives it as an allowed tag would be kept.
fn markup_end(text: &[u8], start: usize, tag: &mut Vec<u8>) -> Option<(usize, Markup)> {
    let (mut markup, mut quote, mut angles, mut parentheses) = (Markup::Tag, None, 0, 0);
    tag.clear();
    tag.push(b'<');
    for at in start + 1..text.len() {
        if markup == Markup::Tag && !SIGNS.contains(text[at]) {
            tag.push(text[at]);
            continue;
        }
        let (before, byte, is_tag) = (&text[..at], text[at], matches!(markup, Markup::Tag | Markup::Xml));
        let follows = |word: &[u8]| at > word.len() && before[at - word.len()..].eq_ignore_ascii_case(word);
        match (markup, byte) {
            (Markup::Comment, b'>') if before.ends_with(b"--") => return Some((at + 1, markup)),
            (Markup::Comment, _) | (_, 0) => continue,
            (_, b'>') if angles > 0 => angles -= 1,
            (_, b'<' | b'>') if quote.is_some() => {}
            (Markup::Xml, b'>') if before.ends_with(b"-") => {}
            (Markup::Code, b'>') if parentheses != 0 || !before.ends_with(b"?") => {}
            (_, b'>') => return Some((at + 1, markup)),
            (_, b'<') if is_tag && !text.get(at + 1).is_some_and(|&next| ops::is_space(next)) => angles += 1,
            (_, b'!') if is_tag && before.ends_with(b"<") => markup = Markup::Declaration,
            (_, b'?') if is_tag && before.ends_with(b"<") => markup = Markup::Code,
            (Markup::Code, b'(' | b')') if quote.is_none() => parentheses += if byte == b'(' { 1 } else { -1 },
            (Markup::Code, b'l' | b'L') if follows(b"<?xm") => markup = Markup::Xml,
            (Markup::Declaration, b'-') if before.ends_with(b"!-") => markup = Markup::Comment,
            (Markup::Declaration, b'e' | b'E') if follows(b"doctyp") => markup = Markup::Tag,
            _ => {
                if matches!(byte, b'"' | b'\'')
                    && (is_tag || !before.ends_with(b"\\"))
                    && quote.is_none_or(|open| open == byte)
                {
                    quote = quote.xor(Some(byte));
                }
                tag.extend(is_tag.then_some(byte));
            }
        }
    }
    None
}

#[builtin(no_side_effects)]
pub fn strip_tags(
    call: &Call,
    string: &[u8],
    #[default(None)] allowed_tags: Option<OneOf<{ ARRAY | STRING }>>,
) -> Result<Vec<u8>> {
    let mut allowed = allowed_tags.and_then(|tags| tags.0.as_str()).map_or_else(Vec::new, |tags| tags.to_vec());
    for name in allowed_tags.and_then(|tags| tags.0.as_array()).into_iter().flat_map(Array::values) {
        allowed.extend(bytes!["<", ops::to_string(call.vm, &name)?, ">"]);
    }
    allowed.make_ascii_lowercase();
    let (mut kept, mut tag, mut at) = (Vec::with_capacity(string.len()), Vec::with_capacity(64), 0);
    while let Some(&byte) = string.get(at) {
        if byte != b'<' || string.get(at + 1).is_some_and(|&next| ops::is_space(next)) {
            let end = memchr::memchr2(b'<', 0, &string[at + 1..]).map_or(string.len(), |len| at + 1 + len);
            kept.extend(&string[at + usize::from(byte == 0)..end]);
            at = end;
            continue;
        }
        let Some((end, markup)) = markup_end(string, at, &mut tag) else { break };
        at = end;
        if allowed.is_empty() {
            continue;
        }
        let name = tag[1..].split(|&byte| ops::is_space(byte)).next().unwrap_or_default();
        let name = name.strip_prefix(b"/").unwrap_or(name);
        let name = if tag.ends_with(name) { name.strip_suffix(b"/").unwrap_or(name) } else { name };
        if matches!(markup, Markup::Tag | Markup::Xml)
            && crate::standard::string::find(&allowed, &bytes!["<", name.to_ascii_lowercase(), ">"]).is_some()
        {
            kept.extend(tag.iter().chain(b">"));
        }
    }
    Ok(kept)
}
