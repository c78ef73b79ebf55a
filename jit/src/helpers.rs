//! The helpers themselves.
//!
//! A helper takes and returns whole registers. [`Lent`] and the owning types say in its signature what happens to each
//! operand's count; the builder has to agree.

use std::mem::ManuallyDrop;
use std::ops::Deref;

use minivm_lang::opline::{BinaryOp, JumpTable, Opcode, Operand, Opline};
use minivm_runtime::builtin::{Builtin, Call};
use minivm_runtime::interpreter::Op;
use minivm_runtime::object::Generator;
use minivm_runtime::value::array::Layout;
use minivm_runtime::value::{IdTable, Iteration};
use minivm_runtime::{
    Anchor, Array, Class, Frame, Function, KeyRef, Object, Property, Reference, Slot, Str, Tag, Throw, Value, Vm, heap,
    interpreter, ops,
};

use crate::ir::Helper;

/// What `RunOpline` gives in place of the next opline's index, if its caller has to stop.
pub const STOP: i64 = -1;

/// An operand whose count stays with the trace.
#[repr(transparent)]
pub struct Lent<T>(ManuallyDrop<T>);

impl<T> Deref for Lent<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// The result of a helper that may decline, having changed nothing, so that the interpreter runs the opline.
#[repr(C)]
pub struct Attempt {
    payload: u64,
    declined: u64,
}

impl From<Option<Value>> for Attempt {
    fn from(result: Option<Value>) -> Self {
        result.map_or(Self { payload: 0, declined: 1 }, |value| Self { payload: value.into_raw().1, declined: 0 })
    }
}

/// The tags of a helper's untyped operands, in order.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Tags([Tag; 4]);

/// The payload of an untyped operand. Only a trace makes one, and passes its tag beside it.
#[repr(transparent)]
pub struct Payload(u64);

impl Tags {
    fn lent(self, index: usize, payload: Payload) -> ManuallyDrop<Value> {
        // SAFETY: the trace has guarded the tag of the payload, and keeps it alive during the call.
        ManuallyDrop::new(unsafe { Value::from_raw(self.0[index], payload.0) })
    }

    fn owned(self, index: usize, payload: Payload) -> Value {
        ManuallyDrop::into_inner(self.lent(index, payload))
    }
}

fn position(found: Option<usize>) -> i64 {
    found.map_or(-1, |position| position as i64)
}

/// The builder passes only integers and strings as keys.
fn as_key(value: &Value) -> KeyRef<'_> {
    value.as_str().map_or(KeyRef::Int(value.payload() as i64), KeyRef::from)
}

pub extern "C" fn find_int(array: Lent<Array>, key: i64) -> i64 {
    position(array.position_in_hash(key.into()))
}

pub extern "C" fn find_string(array: Lent<Array>, key: Lent<Str>) -> i64 {
    position(array.position_in_hash((&*key).into()))
}

pub extern "C" fn next_position(array: Lent<Array>, from: usize) -> i64 {
    position(array.next_position(from))
}

pub extern "C" fn can_append(array: Lent<Array>) -> i64 {
    array.next_key().is_ok().into()
}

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

pub extern "C" fn switch_target(table: &JumpTable, tags: Tags, subject: Payload) -> i64 {
    interpreter::switch_target(table, &tags.lent(0, subject)).map_or(-1, i64::from)
}

pub extern "C" fn is_a(class: &'static Class, wanted: &Class) -> i64 {
    class.is_a(wanted).into()
}

pub extern "C" fn has_slot_of(class: &Class, property: &Property) -> i64 {
    class.has_slot_of(property).into()
}

/// The method that opline `at` of `caller` finds in `class`, if it is one for objects that can be called.
pub extern "C" fn find_method(class: &'static Class, caller: &Function, at: u32) -> Option<&'static Function> {
    let function = caller.as_user()?;
    function.known_method(at, class).or_else(|| {
        let Operand::Const(name) = function.code.oplines[at as usize].op2 else { return None };
        callable_method(class, function.constant(name).as_str()?, caller)
    })
}

pub extern "C" fn find_named_method(
    class: &'static Class,
    name: Lent<Str>,
    caller: &Function,
) -> Option<&'static Function> {
    callable_method(class, &name, caller)
}

pub fn callable_method(class: &'static Class, name: &Str, caller: &Function) -> Option<&'static Function> {
    let method = class.method_from(name, caller.scope)?;
    (method.is_visible_from(caller.scope) && !method.modifiers.is_static).then_some(method)
}

/// Makes a frame of `window`, and gives its anchor, unless the call needs its general form.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
// SAFETY: the caller's.
pub unsafe extern "C" fn open_frame(
    vm: &Vm,
    window: Frame,
    caller: Frame,
    call: &Op,
    count: u32,
    flags: u32,
) -> Option<&'static Anchor> {
    // SAFETY: the caller's.
    unsafe { interpreter::open_frame(vm, window, caller, call, count, flags) }
}

/// Declines if they have a table of the frame's variables.
pub extern "C" fn drop_extras(frame: Frame) -> Attempt {
    frame.drop_extra_arguments().then_some(Value::NULL).into()
}

pub extern "C" fn rest_arguments(frame: Frame) -> Array {
    frame.extra_arguments().unwrap_or_default()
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

/// Opens the frame of a generator for the `FeFetch` at `fetch`, and gives its anchor.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn open_generator(vm: &Vm, object: Lent<Object>, caller: Frame, fetch: &Op) -> Attempt {
    // SAFETY: the caller's.
    let above = unsafe { caller.window(Slot::RESULT.plus(caller.user_function().frame_slots)) };
    let is_ready = |generator: &Generator| generator.is_next_to_run() && vm.has_room(above, generator.stack_slots());
    Generator::of(&object)
        .filter(is_ready)
        .map(|generator| anchor(generator.open_in_loop(caller, fetch).start()))
        .into()
}

fn anchor(anchor: &Anchor) -> Value {
    (std::ptr::from_ref(anchor) as i64).into()
}

/// Its backtrace starts at opline `op` of `frame`.
pub extern "C" fn new_exception(vm: &Vm, class: &'static Class, frame: Frame, op: &Op) -> Object {
    vm.set_position(frame, op);
    vm.instantiate(class).expect("the class has had an object")
}

pub extern "C" fn new_object(class: &'static Class) -> Object {
    class.plain_instance().expect("the builder has checked the class")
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

/// Calls `AllocateObject` or `NewList`.
///
/// # Safety
/// The operands are those of such a call in a trace, and the caller goes on as that would.
pub unsafe fn allocate(maker: Helper, operands: &[u64]) -> *mut u8 {
    let value: Value = match (maker, operands) {
        (Helper::AllocateObject, &[id, class, slots]) => {
            // SAFETY: a trace passes the address of a class here, and classes outlive traces.
            let class = unsafe { &*(class as *const Class) };
            allocate_object(id as u32, class, slots as u32).into()
        }
        _ => new_list(Layout::ALL[operands[0] as usize], operands[1] as usize).into(),
    };
    value.into_raw().1 as *mut u8
}

pub extern "C" fn new_closure(vm: &Vm, function: &'static Function, tags: Tags, context: Payload) -> Object {
    vm.new_closure(function, (*tags.lent(0, context)).clone())
}

/// What a trace calls when a release is more than a decrement. It hands over its count.
pub extern "C" fn release(payload: u64, tags: Tags) {
    minivm_runtime::value::release::slowly(tags.owned(0, Payload(payload)));
}

pub extern "C" fn new_array(capacity: usize) -> Array {
    Array::with_capacity(capacity)
}

pub extern "C" fn new_list(layout: Layout, capacity: usize) -> Array {
    Array::with_layout(layout, capacity)
}

/// Of an array that holds nothing counted.
pub extern "C" fn copy_array(template: Lent<Array>) -> Array {
    separate((*template).clone())
}

pub extern "C" fn clone_object(vm: &Vm, object: Lent<Object>) -> Object {
    vm.clone_object(&object, None, None).expect("the builder has checked the class")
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

pub extern "C" fn new_reference(tags: Tags, content: Payload) -> Reference {
    Reference::new(tags.owned(0, content))
}

pub extern "C" fn set_byte(mut string: Str, offset: usize, byte: u8) -> Str {
    string.as_bytes_mut()[offset] = byte;
    string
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

/// A reference to the next element of the array in `subject`, or 0 at the end.
pub extern "C" fn advance_iteration(subject: Lent<Reference>, iteration: Lent<Iteration>) -> u64 {
    let mut content = subject.replace(Value::NULL);
    let element = content.as_array_mut().and_then(|array| iteration.advance(array));
    subject.set(content);
    element.map_or(0, |(_, element)| Value::from(element).into_raw().1)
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

pub extern "C" fn is_plain_list(array: Lent<Array>) -> i64 {
    array.is_plain_list().into()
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

/// Applies an opline that only computes. Declines if that would warn or throw, or give another type than `tags` says.
pub extern "C" fn evaluate(vm: &Vm, opline: &Opline, tags: Tags, a: Payload, b: Payload) -> Attempt {
    let (a, b) = (&*tags.lent(0, a), &*tags.lent(1, b));
    vm.speculate(|| compute(vm, opline, a, b)).filter(|result| result.tag() == tags.0[2]).into()
}

/// Like [`evaluate`] for a result of any type, which it leaves in the first slot of `window`.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn evaluate_into(
    vm: &Vm,
    opline: &Opline,
    tags: Tags,
    a: Payload,
    b: Payload,
    window: Frame,
) -> Attempt {
    let result = vm.speculate(|| compute(vm, opline, &tags.lent(0, a), &tags.lent(1, b)));
    // SAFETY: the caller's.
    result.map(|result| unsafe { window.init(Slot::RESULT, result) }).map(|()| Value::NULL).into()
}

/// Whether the opline's new value depends on its two operands alone. Concatenation has helpers of its own.
pub fn can_evaluate(opline: &Opline) -> bool {
    match opline.opcode {
        Opcode::AssignOp => BinaryOp::from_extended(opline.extended) != BinaryOp::Concat,
        Opcode::PreInc | Opcode::PostInc | Opcode::PreDec | Opcode::PostDec => true,
        opcode => opcode != Opcode::Concat && opcode.only_computes(),
    }
}

pub fn compute(vm: &Vm, opline: &Opline, a: &Value, b: &Value) -> Result<Value, Throw> {
    match opline.opcode {
        Opcode::AssignOp => ops::binary(vm, BinaryOp::from_extended(opline.extended), a, b),
        Opcode::PreInc | Opcode::PostInc => ops::increment(vm, a),
        Opcode::PreDec | Opcode::PostDec => ops::decrement(vm, a),
        _ => interpreter::compute(vm, opline, a, b),
    }
}

/// Calls a builtin that has declared its effects, on the arguments in `window`, which stay the trace's.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn call_builtin(
    vm: &Vm,
    builtin: &'static Builtin,
    window: Frame,
    count: u32,
    strict: bool,
    is_method: bool,
) -> Attempt {
    // SAFETY: the caller's.
    let context = &*if is_method { unsafe { window.peek(Slot::CONTEXT) } } else { ManuallyDrop::new(Value::UNDEF) };
    let result =
        // SAFETY: the caller's.
        vm.speculate(|| (builtin.run)(&Call { vm, builtin, arguments: unsafe { window.arguments(count) }, context, strict }));
    // SAFETY: the caller's.
    result.map(|result| unsafe { window.init(Slot::RESULT, result) }).map(|()| Value::NULL).into()
}
