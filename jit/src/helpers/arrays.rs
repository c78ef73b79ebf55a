//! Searching, making and changing arrays.

use super::*;

pub extern "C" fn find_int(array: Lent<Array>, key: i64) -> i64 {
    position(array.position_in_hash(key.into()))
}

pub extern "C" fn find_string(array: Lent<Array>, key: Lent<Str>) -> i64 {
    position(array.position_in_hash((&*key).into()))
}

/// Declines unless the string stands for an integer key.
pub extern "C" fn parse_key(string: Lent<Str>) -> Attempt {
    if let KeyRef::Int(number) = (&*string).into() { Some(number.into()) } else { None }.into()
}

pub extern "C" fn next_position(array: Lent<Array>, from: usize) -> i64 {
    position(array.next_position(from))
}

pub extern "C" fn can_append(array: Lent<Array>) -> i64 {
    array.next_key().is_ok().into()
}

pub extern "C" fn new_array(capacity: usize) -> Array {
    Array::with_capacity(capacity)
}

pub extern "C" fn separate(mut array: Array) -> Array {
    array.separate();
    array
}

pub extern "C" fn insert_element(mut array: Array, tags: Tags, value: Payload, key: Payload) -> Array {
    array.insert(as_key(&tags.lent(1, key)), tags.owned(0, value));
    array
}

/// Takes over the count of `array`, unless it declines because the element is a reference.
pub extern "C" fn assign_element(Lent(mut array): Lent<Array>, tags: Tags, value: Payload, key: Payload) -> Attempt {
    let is_done = array.insert_unless_reference(as_key(&tags.lent(1, key)), &tags.lent(0, value));
    is_done.then(|| ManuallyDrop::into_inner(array).into()).into()
}

pub extern "C" fn append_element(mut array: Array, tags: Tags, value: Payload) -> Array {
    array.push(tags.owned(0, value));
    array
}

pub extern "C" fn remove_element(mut array: Array, tags: Tags, key: Payload) -> Array {
    array.remove(as_key(&tags.lent(0, key)));
    array
}

/// A reference to the next element of the array in `subject`, or 0 at the end. Leaves the key in `window`, if that is wanted.
///
/// # Safety
/// The first slot of the window owns nothing.
pub unsafe extern "C" fn advance_iteration(
    subject: Lent<Reference>,
    iteration: Lent<Iteration>,
    wants_key: bool,
    window: Frame,
) -> u64 {
    let mut content = subject.replace(Value::NULL);
    let next = content.as_array_mut().and_then(|array| {
        let (position, element) = iteration.bind_next(array)?;
        if wants_key {
            // SAFETY: the caller's.
            unsafe { window.init(Slot::RESULT, array.key_at(position).into()) };
        }
        Some(Value::from(element).into_raw().1)
    });
    subject.set(content);
    next.unwrap_or(0)
}

pub extern "C" fn is_plain_list(array: Lent<Array>) -> i64 {
    array.is_plain_list().into()
}

pub extern "C" fn new_list(layout: Layout, capacity: usize, shape: Option<&'static Shape>) -> Array {
    shape.map_or_else(|| Array::with_layout(layout, capacity), |shape| Array::with_shape(shape, capacity))
}

pub extern "C" fn insert_field(mut array: Array, tags: Tags, value: Payload, key: Lent<Str>) -> Array {
    array.insert_field(&key, tags.owned(0, value));
    array
}

/// Like [`assign_element`].
pub extern "C" fn assign_field(Lent(mut array): Lent<Array>, tags: Tags, value: Payload, key: Lent<Str>) -> Attempt {
    if array.position_of(KeyRef::Str(&key)).is_some_and(|position| array.tag_at(position) == Tag::Ref) {
        return None.into();
    }
    array.insert_field(&key, (*tags.lent(0, value)).clone());
    Some(ManuallyDrop::into_inner(array).into()).into()
}

/// Takes over the count of `array`, unless it declines.
pub extern "C" fn spread(Lent(mut array): Lent<Array>, source: Lent<Array>, may_share: bool) -> Attempt {
    array.spread(&source, may_share).map(|()| ManuallyDrop::into_inner(array).into()).into()
}
