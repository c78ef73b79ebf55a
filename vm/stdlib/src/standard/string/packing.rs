//! `pack` and `unpack`: binary records.

use smallvec::SmallVec;

use super::encoding::{hex_digits, hex_value};
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Signed,
    Unsigned,
    Float,
}

/// How a format code stores a number.
#[derive(Clone, Copy)]
struct Field {
    kind: Kind,
    size: usize,
    is_big_endian: bool,
}

impl Field {
    fn of(code: u8) -> Option<Self> {
        let size = match code {
            b'c' | b'C' => 1,
            b's' | b'S' | b'n' | b'v' => 2,
            b'i' | b'I' | b'l' | b'L' | b'N' | b'V' | b'f' | b'g' | b'G' => 4,
            b'q' | b'Q' | b'J' | b'P' | b'd' | b'e' | b'E' => 8,
            _ => return None,
        };
        let kind = match code {
            b'c' | b's' | b'i' | b'l' | b'q' => Kind::Signed,
            b'f' | b'g' | b'G' | b'd' | b'e' | b'E' => Kind::Float,
            _ => Kind::Unsigned,
        };
        let is_big_endian = b"nNJGE".contains(&code) || (cfg!(target_endian = "big") && !b"vVPge".contains(&code));
        Some(Self { kind, size, is_big_endian })
    }

    fn write(self, text: &mut Text, value: &Value) -> Result<()> {
        let bits = match (self.kind, self.size) {
            (Kind::Float, 4) => (ops::cast_to_float(text.vm, value)? as f32).to_bits().into(),
            (Kind::Float, _) => ops::cast_to_float(text.vm, value)?.to_bits(),
            _ => ops::to_int(text.vm, value)? as u64,
        };
        if self.is_big_endian {
            text.push(&bits.to_be_bytes()[8 - self.size..])
        } else {
            text.push(&bits.to_le_bytes()[..self.size])
        }
    }

    fn read(self, bytes: &[u8]) -> Value {
        let shift_in = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian { bytes.iter().fold(0, shift_in) } else { bytes.iter().rfold(0, shift_in) };
        let unused = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (Kind::Float, 4) => f64::from(f32::from_bits(bits as u32)).into(),
            (Kind::Float, _) => f64::from_bits(bits).into(),
            (Kind::Signed, _) => ((bits as i64) << unused >> unused).into(),
            (Kind::Unsigned, _) => (bits as i64).into(),
        }
    }
}

/// Takes the count that follows a code. None stands for `*`.
fn take_count(format: &mut &[u8]) -> Option<usize> {
    if let [b'*', rest @ ..] = format {
        *format = rest;
        return None;
    }
    let (digits, rest) = format.split_at(format.iter().take_while(|byte| byte.is_ascii_digit()).count());
    *format = rest;
    let digits = digits.iter().map(|digit| usize::from(digit - b'0'));
    Some(digits.reduce(|sum, digit| (sum * 10 + digit).min(u32::MAX as usize)).unwrap_or(1))
}

fn about(code: u8, complaint: impl AsRef<[u8]>) -> Vec<u8> {
    bytes!["Type ", [code], ": ", complaint]
}

/// The count of a code that only moves.
fn distance(call: &Call, code: u8, count: Option<usize>) -> Result<usize> {
    count.map_or_else(|| call.warning(about(code, "'*' ignored")).map(|()| 1), Ok)
}

/// A code of a format, with its count and the arguments that it takes.
struct Item<'a> {
    code: u8,
    count: usize,
    values: &'a [Value],
    /// The argument as a string, if the count was its length.
    measured: Option<Str>,
}

fn read_items<'a>(call: &Call, mut format: &[u8], mut values: &'a [Value]) -> Result<SmallVec<[Item<'a>; 8]>> {
    let mut items = SmallVec::new();
    while let Some(&code) = format.split_off_first() {
        let (count, mut measured) = (take_count(&mut format), None);
        let refusal = |complaint| Throw::value_error(about(code, complaint));
        let (count, taken) = match code {
            b'x' | b'X' | b'@' => (distance(call, code, count)?, &[][..]),
            b'a' | b'A' | b'Z' | b'h' | b'H' => {
                let taken = values.split_off(..1).ok_or_else(|| refusal("not enough arguments"))?;
                match count {
                    Some(count) => (count, taken),
                    None => {
                        (measured.insert(ops::to_string(call.vm, &taken[0])?).len() + usize::from(code == b'Z'), taken)
                    }
                }
            }
            _ if Field::of(code).is_some() => {
                let count = count.unwrap_or(values.len());
                (count, values.split_off(..count).ok_or_else(|| refusal("too few arguments"))?)
            }
            _ => return Err(refusal("unknown format code")),
        };
        items.push(Item { code, count, values: taken, measured });
    }
    if !values.is_empty() {
        call.warning(format!("{} arguments unused", values.len()))?;
    }
    Ok(items)
}

fn check_positions(call: &Call, items: &[Item]) -> Result<()> {
    let mut at = 0;
    for &Item { code, count, .. } in items {
        at = match code {
            b'X' if count > at => call.warning(about(code, "outside of string")).map(|()| 0)?,
            b'X' => at - count,
            b'@' => count,
            b'h' | b'H' => at + count.div_ceil(2),
            _ => at + count * Field::of(code).map_or(1, |field| field.size),
        };
        if at > i32::MAX as usize {
            return Err(Throw::value_error(about(code, "integer overflow in format string")));
        }
    }
    Ok(())
}

/// Goes over the format three times, as PHP does, which shows in the order of warnings.
#[builtin(no_side_effects)]
fn pack(call: &Call, format: &[u8], values: &[Value]) -> Result<Str> {
    let items = read_items(call, format, values)?;
    check_positions(call, &items)?;
    let mut text = Text::new(call.vm);
    for Item { code, count, values, measured } in items {
        if let Some(field) = Field::of(code) {
            values.iter().try_for_each(|value| field.write(&mut text, value))?;
        } else if let [value] = values {
            let string = measured.map_or_else(|| ops::to_string(call.vm, value), Ok)?;
            pack_string(call, &mut text, code, count, &string)?;
        } else {
            let len = text.string.len();
            let end = match code {
                b'x' => len + count,
                b'X' => len.saturating_sub(count),
                _ => count,
            };
            if end < len { text.string = Str::new(&text.string[..end]) } else { text.fill(0, end - len)? }
        }
    }
    Ok(text.string)
}

fn pack_string(call: &Call, text: &mut Text, code: u8, count: usize, string: &[u8]) -> Result<()> {
    let kept = &string[..string.len().min(count.saturating_sub(usize::from(code == b'Z')))];
    if !matches!(code, b'h' | b'H') {
        text.push(kept)?;
        return text.fill(if code == b'A' { b' ' } else { 0 }, count - kept.len());
    }
    if kept.len() < count {
        call.warning(about(code, "not enough characters in string"))?;
    }
    let nibble = |&digit: &u8| {
        hex_value(digit)
            .map_or_else(|| call.warning(about(code, bytes!["illegal hex digit ", [digit]])).map(|()| 0), Ok)
    };
    for pair in kept.chunks(2) {
        let byte = nibble(&pair[0])? << 4 | pair.get(1).map_or(Ok(0), nibble)?;
        text.push([if code == b'H' { byte } else { byte.rotate_left(4) }])?;
    }
    Ok(())
}

fn unpack_string(code: u8, count: Option<usize>, bytes: &[u8]) -> Value {
    match code {
        b'a' => bytes.into(),
        b'A' => bytes[..bytes.iter().rposition(|byte| !b"\0 \t\r\n".contains(byte)).map_or(0, |last| last + 1)].into(),
        b'Z' => bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())].into(),
        _ => {
            let digits =
                bytes.iter().flat_map(|&byte| hex_digits(if code == b'H' { byte } else { byte.rotate_left(4) }));
            digits.take(count.unwrap_or(usize::MAX)).collect::<Vec<_>>()[..].into()
        }
    }
}

#[builtin(no_side_effects)]
fn unpack(call: &Call, mut format: &[u8], string: &[u8], #[default(0)] offset: i64) -> Result<OrFalse<Array>> {
    let input =
        string.get(offset as usize..).ok_or_else(|| call.value_error(3, "must be contained in argument #2 ($data)"))?;
    let (mut fields, mut at) = (Array::new(), 0);
    while let Some(&code) = format.split_off_first() {
        let count = take_count(&mut format);
        if count > Some(i32::MAX as usize) {
            return call.warning(about(code, "integer overflow")).map(|()| OrFalse(None));
        }
        let name = format.split(|&byte| byte == b'/').next().unwrap_or_default();
        format = format.get(name.len() + 1..).unwrap_or_default();
        let (field, left) = (Field::of(code), input.len() - at);
        let (size, repeats) = match (code, field) {
            (_, Some(field)) => (field.size, count),
            (b'x', _) => (1, count),
            (b'a' | b'A' | b'Z', _) => (count.unwrap_or(left), Some(1)),
            (b'h' | b'H', _) => (count.map_or(left, |digits| digits.div_ceil(2)), Some(1)),
            (b'X' | b'@', _) => {
                let count = distance(call, code, count)?;
                if code == b'@' && count > input.len() {
                    call.warning(about(code, "outside of string"))?;
                }
                at = match code {
                    b'X' => at.saturating_sub(count),
                    _ if count <= input.len() => count,
                    _ => at,
                };
                continue;
            }
            _ => return Err(Throw::value_error(bytes!["Invalid format type ", [code]])),
        };
        for number in 1..=repeats.unwrap_or_else(|| left / size) {
            let Some(bytes) = input.get(at..at + size) else {
                let (left, verb) = (input.len() - at, if input.len() - at == 1 { "was" } else { "were" });
                let complaint = format!("not enough input values, need {size} values but only {left} {verb} provided");
                return call.warning(about(code, complaint)).map(|()| OrFalse(None));
            };
            at += size;
            let key = match name {
                _ if code == b'x' => continue,
                [] => Key::Int(number as i64),
                _ if repeats == Some(1) => Str::new(name).into(),
                _ => Str::concat(&[name, itoa::Buffer::new().format(number).as_bytes()]).into(),
            };
            call.vm.poll()?;
            fields.insert(&key, field.map_or_else(|| unpack_string(code, count, bytes), |field| field.read(bytes)));
        }
    }
    Ok(OrFalse(Some(fields)))
}
