//! `get_meta_tags`: the names and contents of the `meta` tags in the head of a page.

use crate::prelude::*;
use crate::standard::stream::io::open_without_context;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a [u8]),
    Quoted(&'a [u8]),
    Sign(u8),
}

fn next_token<'a>(page: &mut &'a [u8]) -> Option<Token<'a>> {
    take_run(page, |byte| b"\n\r\t".contains(byte));
    if page.first()?.is_ascii_alphanumeric() {
        return Some(Token::Word(take_run(page, |byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte))));
    }
    let sign = *page.split_off_first()?;
    if !b"\"'".contains(&sign) {
        return Some(Token::Sign(sign));
    }
    // A bracket ends it too, since the quote may have been an apostrophe.
    let quoted = take_run(page, |byte| ![sign, b'<', b'>'].contains(byte));
    *page = page.strip_prefix(&[sign]).unwrap_or(page);
    Some(Token::Quoted(quoted))
}

fn meta_tags(mut page: &[u8]) -> Array {
    let (mut tags, mut previous, mut is_in_tag, mut is_in_meta) = (Array::new(), None, false, false);
    // The values of `name` and `content`, and which of them is being read.
    let (mut values, mut awaited) = ([None::<&[u8]>; 2], None);
    while let Some(token) = next_token(&mut page) {
        match (previous, token) {
            (Some(Token::Sign(b'<')), Token::Word(word)) => is_in_meta = word.eq_ignore_ascii_case(b"meta"),
            (Some(Token::Sign(b'/')), Token::Word(word)) if is_in_tag && word.eq_ignore_ascii_case(b"head") => break,
            (Some(Token::Sign(b'=')), Token::Word(value) | Token::Quoted(value))
                if let Some(index) = awaited.take() =>
            {
                values[index] = Some(value);
            }
            (_, Token::Word(word)) if is_in_meta => {
                awaited =
                    ["name", "content"].iter().position(|name| word.eq_ignore_ascii_case(name.as_bytes())).or(awaited);
            }
            (_, Token::Sign(b'<')) => {
                values = if awaited.take().is_some() { [None; 2] } else { values };
                is_in_tag = true;
            }
            (_, Token::Sign(b'>')) => {
                if let [Some(name), content] = std::mem::take(&mut values) {
                    let safe =
                        |byte: &u8| if b".\\+*?[^]$() ".contains(byte) { b'_' } else { byte.to_ascii_lowercase() };
                    tags.insert(
                        &Str::new(&name.iter().map(safe).collect::<Vec<_>>()),
                        content.unwrap_or_default().into(),
                    );
                }
                (awaited, is_in_tag, is_in_meta) = (None, false, false);
            }
            _ => {}
        }
        previous = Some(token);
    }
    tags
}

#[builtin]
fn get_meta_tags(call: &Call, filename: &[u8], #[default(false)] use_include_path: bool) -> Result<OrFalse<Array>> {
    let Some(open) = open_without_context(call, filename, b"rb", use_include_path)? else { return Ok(OrFalse(None)) };
    let page = open.using(call.into(), |stream| stream.read_until_at_end(call.into(), usize::MAX))?;
    Ok(OrFalse(Some(meta_tags(&page))))
}
