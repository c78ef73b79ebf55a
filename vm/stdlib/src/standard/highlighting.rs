//! Source text in colours, or without its comments and whitespace.

use crate::prelude::*;
use crate::standard::stream::scripts::read_argument;
use crate::tokenizer::ids::*;
use crate::tokenizer::{Token, tokenize};

/// The setting that has the token's colour. None for whitespace, which keeps the colour before it.
fn role(id: i64) -> Option<&'static str> {
    const QUOTE: i64 = b'"' as i64;
    Some(match id {
        T_WHITESPACE => return None,
        T_INLINE_HTML => HTML,
        T_COMMENT | T_DOC_COMMENT => "highlight.comment",
        QUOTE | T_ENCAPSED_AND_WHITESPACE | T_CONSTANT_ENCAPSED_STRING => "highlight.string",
        T_LNUMBER..=T_NUM_STRING | T_LINE..=T_NS_C | T_OPEN_TAG..=T_CLOSE_TAG => "highlight.default",
        _ => "highlight.keyword",
    })
}

const HTML: &str = "highlight.html";

#[builtin(returns = "string|true")]
fn highlight_string(vm: &Vm, string: &[u8], #[default(false)] r#return: bool) -> Result<Value> {
    let (mut page, mut open) = (Text::new(vm), HTML);
    let colour = |role: &str| bytes![" style=\"color: ", vm.setting(role.as_bytes()).unwrap_or_default(), "\">"];
    page.push_all(&[b"<pre><code", &colour(HTML)])?;
    tokenize(vm, string, 0, |Token { id, text, .. }| {
        if let Some(role) = role(id).filter(|&role| role != open) {
            page.push(if open == HTML { "" } else { "</span>" })?;
            page.push(if role == HTML { Vec::new() } else { bytes!["<span", colour(role)] })?;
            open = role;
        }
        text.iter().try_for_each(|byte| match byte {
            b'<' => page.push("&lt;"),
            b'>' => page.push("&gt;"),
            b'&' => page.push("&amp;"),
            b'\t' => page.push("    "),
            _ => page.push([*byte]),
        })
    })?;
    page.push(if open == HTML { "</code></pre>" } else { "</span></code></pre>" })?;
    if r#return { Ok(page.string.into()) } else { vm.echo(&page.string).map(|()| Value::TRUE) }
}

#[builtin(alias(show_source), returns = "string|bool")]
fn highlight_file(call: &Call, filename: &[u8], #[default(false)] r#return: bool) -> Result<Value> {
    match read_argument(call, filename)? {
        Some(source) => highlight_string(call.vm, &source, r#return),
        None => call.warning(bytes!["Failed opening '", filename, "' for highlighting"]).map(|()| Value::FALSE),
    }
}

#[builtin]
fn php_strip_whitespace(call: &Call, filename: &[u8]) -> Result<Str> {
    let (source, mut stripped) = (read_argument(call, filename)?.unwrap_or_default(), Text::new(call.vm));
    let (mut follows_space, mut follows_heredoc) = (false, false);
    tokenize(call.vm, &source, 0, |Token { id, text, .. }| {
        if std::mem::replace(&mut follows_heredoc, id == T_END_HEREDOC) {
            follows_space = true;
            return stripped.push_all(&[if id == T_WHITESPACE { b"" } else { text }, b"\n"]);
        } else if matches!(id, T_COMMENT | T_DOC_COMMENT) {
            return Ok(());
        }
        match (std::mem::replace(&mut follows_space, id == T_WHITESPACE), id) {
            (true, T_WHITESPACE) => Ok(()),
            (false, T_WHITESPACE) => stripped.push(" "),
            _ => stripped.push(text),
        }
    })?;
    Ok(stripped.string)
}
