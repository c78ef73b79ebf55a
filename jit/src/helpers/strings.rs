//! Comparing, joining and printing strings.

use super::*;

pub extern "C" fn compare_strings(a: Lent<Str>, b: Lent<Str>) -> i64 {
    ops::compare_strings(&a, &b) as i64
}

pub extern "C" fn strings_equal(a: Lent<Str>, b: Lent<Str>) -> i64 {
    ops::strings_equal(&a, &b).into()
}

pub extern "C" fn strings_identical(a: Lent<Str>, b: Lent<Str>) -> i64 {
    (a.len() == b.len() && a.first() == b.first() && *a == *b).into()
}

/// Not zero if it is.
pub extern "C" fn is_truthy(string: Lent<Str>) -> i64 {
    (!matches!(string.as_bytes(), b"" | b"0")).into()
}

pub extern "C" fn is_object_truthy(object: Lent<Object>) -> i64 {
    ops::is_object_truthy(&object).into()
}

pub extern "C" fn append_byte(mut string: Str, byte: u8) -> Str {
    string.push(&[byte]);
    string
}

/// Takes over the count of `string`, unless it declines.
pub extern "C" fn append_string(Lent(mut string): Lent<Str>, piece: Lent<Str>) -> Attempt {
    if string.is_same(&piece) || !(string.has_room(piece.len()) || heap::fits_string(string.len() + piece.len())) {
        return None.into();
    }
    string.push(&piece);
    Some(ManuallyDrop::into_inner(string).into()).into()
}

pub extern "C" fn set_byte(mut string: Str, offset: usize, byte: u8) -> Str {
    string.as_bytes_mut()[offset] = byte;
    string
}

pub extern "C" fn echo(vm: &Vm, tags: Tags, value: Payload) -> Attempt {
    let is_done =
        ops::plain_text(&tags.lent(0, value), &mut itoa::Buffer::new()).is_some_and(|text| vm.echo_quietly(text));
    is_done.then_some(Value::NULL).into()
}

/// Declines unless the string is nothing but a few digits.
pub extern "C" fn parse_digits(string: Lent<Str>) -> Attempt {
    ops::parse_digits(&string).map(Value::from).into()
}

/// Leaves room for `spare` more bytes.
pub extern "C" fn concat_strings(a: Lent<Str>, b: Lent<Str>, spare: usize) -> Attempt {
    let bytes = a.len() + b.len() + spare;
    match bytes {
        ..=1 if spare == 0 => Some(if a.is_empty() { b.clone() } else { a.clone() }.into()),
        _ => heap::fits_string(bytes).then(|| Str::concat_with_room(&[&a, &b], spare).into()),
    }
    .into()
}

/// The same for any operands.
pub extern "C" fn concat(vm: &Vm, tags: Tags, a: Payload, b: Payload, spare: usize) -> Attempt {
    let (a, b) = (tags.lent(0, a), tags.lent(1, b));
    match (ops::plain_text(&a, &mut itoa::Buffer::new()), ops::plain_text(&b, &mut itoa::Buffer::new())) {
        (Some(a @ ([] | [_])), Some([])) if spare == 0 => Some(Str::new(a).into()),
        (Some(a), Some(b)) if heap::fits_string(a.len() + b.len() + spare) => {
            Some(Str::concat_with_room(&[a, b], spare).into())
        }
        _ => vm.speculate(|| ops::binary(vm, BinaryOp::Concat, &a, &b)),
    }
    .into()
}

/// Takes over the count of `string`, unless it declines.
pub extern "C" fn append(vm: &Vm, tags: Tags, Lent(mut string): Lent<Str>, piece: Payload) -> Attempt {
    let piece = tags.lent(0, piece);
    // The piece is counted, because it may be the string itself.
    let appended = vm.speculate(|| ops::append(vm, &mut string, &(*piece).clone()));
    appended.map(|()| ManuallyDrop::into_inner(string).into()).into()
}
