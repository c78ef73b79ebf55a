//! Tests for classes of bytes.

extension!(ctype, CTYPE_MEMBERS, Extension { name: "ctype" });

use crate::prelude::*;

macro_rules! character_classes {
    ($($name:ident: $test:expr,)*) => {
        $(
            #[builtin(no_side_effects)]
            fn $name(call: &Call, text: &Value) -> Result<bool> {
                match text.as_str() {
                    Some(text) => Ok(!text.is_empty() && text.iter().all($test)),
                    None => class_of_other(call, text, $test),
                }
            }
        )*
    };
}

character_classes! {
    ctype_alnum: u8::is_ascii_alphanumeric,
    ctype_alpha: u8::is_ascii_alphabetic,
    ctype_cntrl: u8::is_ascii_control,
    ctype_digit: u8::is_ascii_digit,
    ctype_graph: u8::is_ascii_graphic,
    ctype_lower: u8::is_ascii_lowercase,
    ctype_print: |byte| (b' '..=b'~').contains(byte),
    ctype_punct: u8::is_ascii_punctuation,
    ctype_space: |&byte| ops::is_space(byte),
    ctype_upper: u8::is_ascii_uppercase,
    ctype_xdigit: u8::is_ascii_hexdigit,
}

/// A small integer stands for a byte, and a large one for its digits.
#[cold]
fn class_of_other(call: &Call, value: &Value, test: fn(&u8) -> bool) -> Result<bool> {
    call.deprecated(format!("Argument of type {} will be interpreted as string in the future", ops::type_name(value)))?;
    Ok(match value.as_int() {
        Some(code @ -128..=255) => test(&(code as u8)),
        Some(256..) => test(&b'0'),
        Some(_) => test(&b'0') && test(&b'-'),
        None => false,
    })
}
