//! Making objects, and questions about them and their classes.

use minivm_runtime::value::array::Naming;

use super::*;

pub extern "C" fn is_a(class: &'static Class, wanted: &Class) -> i64 {
    class.is_a(wanted).into()
}

pub extern "C" fn has_slot_of(class: &Class, property: &Property) -> i64 {
    class.has_slot_of(property).into()
}

/// Leaves the property in the first slot of `window`, with no count of its own.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn peek_property(
    object: Lent<Object>,
    name: Lent<Str>,
    caller: &Function,
    window: Frame,
) -> Attempt {
    // SAFETY: the caller's.
    let found = unsafe { object.peek_property(&name, caller.scope) };
    let Some(value) = found else { return None.into() };
    // SAFETY: the caller's.
    unsafe { window.init(Slot::RESULT, ManuallyDrop::into_inner(value)) };
    Some(Value::NULL).into()
}

pub extern "C" fn assign_property(
    vm: &Vm,
    object: Lent<Object>,
    name: Lent<Str>,
    caller: &Function,
    tags: Tags,
    value: Payload,
) -> Attempt {
    object
        .assign_plainly(vm, (&name, Naming::Computed), caller.scope, &tags.lent(0, value))
        .map(|()| Value::NULL)
        .into()
}

pub extern "C" fn assign_written_property(
    vm: &Vm,
    object: Lent<Object>,
    name: Lent<Str>,
    caller: &Function,
    tags: Tags,
    value: Payload,
) -> Attempt {
    object.assign_plainly(vm, (&name, Naming::Written), caller.scope, &tags.lent(0, value)).map(|()| Value::NULL).into()
}

/// Its backtrace starts at opline `op` of `frame`.
pub extern "C" fn new_exception(vm: &Vm, class: &'static Class, frame: Frame, op: &Op) -> Object {
    vm.set_position(frame, op);
    vm.instantiate(class).expect("the class has had an object")
}

pub extern "C" fn take_id() -> u64 {
    IdTable::take().into()
}

pub extern "C" fn return_id(id: u32) {
    IdTable::give_back(id);
}

/// Of a class without a destructor.
pub extern "C" fn allocate_object(id: u32, class: &'static Class, slots: u32) -> Object {
    // SAFETY: the builder has taken the id, and stores every slot next.
    unsafe { Object::allocate(id, class, slots) }
}

pub extern "C" fn new_closure(vm: &Vm, function: &'static Function, tags: Tags, context: Payload) -> Object {
    vm.new_closure(function, (*tags.lent(0, context)).clone())
}

pub extern "C" fn clone_object(vm: &Vm, object: Lent<Object>) -> Object {
    vm.clone_object(&object, None, None).expect("the builder has checked the class")
}

pub extern "C" fn new_object(class: &'static Class) -> Attempt {
    class.plain_instance().map(Value::from).into()
}

pub extern "C" fn find_class(vm: &Vm, name: Lent<Str>) -> Option<&'static Class> {
    vm.class_named(&name)
}

pub extern "C" fn find_constant(class: &Class, name: Lent<Str>, caller: &Function) -> Option<&'static Value> {
    class.plain_constant(&name, caller.scope)
}

pub extern "C" fn leaves_to_magic(object: Lent<Object>, name: Lent<Str>) -> i64 {
    object.leaves_to_magic(&name).into()
}

/// Steps the `foreach` whose state is at `slot`. Gives whether there was more, and leaves its value and key in `window`.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn next_of_object(vm: &Vm, frame: Frame, slot: u32, caller: &Function, window: Frame) -> Attempt {
    // SAFETY: the caller's.
    unsafe {
        let leave = |key, value| {
            window.init(Slot::RESULT, value);
            window.init(Slot::RESULT.plus(1), key);
        };
        interpreter::next_of_object(vm, frame, Slot::RESULT.plus(slot), caller.scope, leave)
            .map(|has_more| i64::from(has_more).into())
            .into()
    }
}

/// `count` of an object whose method is the library's.
pub extern "C" fn count_elements(vm: &Vm, object: Lent<Object>) -> Attempt {
    let method = object.class().magic.count.filter(|_| object.class().interfaces_known.countable);
    method
        .and_then(|method| vm.call_without_frame(method, &object.peek_value(), &[]))
        .filter(|count| count.tag() == Tag::Int)
        .into()
}
