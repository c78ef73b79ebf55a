//! PHP objects: a header, then the declared properties inline.
//!
//! A slot is undefined while its property is unset or uninitialized. `Closure` and `Generator` have no properties,
//! and keep their state in slots that no property names, so that freeing and collecting need to know nothing of them.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::mem::{self, ManuallyDrop, offset_of};
use std::ptr::NonNull;
use std::rc::Rc;

use super::extra::{Extra, ExtraBox};
use super::{Array, IdTable, Tag, Value, counted_pointer, release, watchers};
use crate::Class;
use crate::builtin::Cursor;
use crate::heap;

/// Followed by `slots` values.
#[repr(C)]
pub(crate) struct Header {
    count: u32,
    id: u32,
    class: &'static Class,
    slots: u32,
    flags: u16,
    /// Zero, or the [number](crate::object::MagicCalls) of a magic call that an opline is making on it.
    magic: u16,
    extra: Option<ExtraBox>,
}

/// The Rust state of a resource, or of an object of a builtin class.
pub trait Native: Any {
    /// Shows the cycle collector each value that this state owns a count of.
    fn trace(&self, _visit: &mut dyn FnMut(&Value)) {}

    /// Likewise for each value that it holds only for as long as the object with some id lives.
    fn trace_weak(&self, _visit: &mut dyn FnMut(u32, &Value)) {}

    /// Whether the arrays that it traces are only its way of storing, which PHP's collector would not count.
    fn hides_its_arrays(&self) -> bool {
        false
    }

    /// Whether closing a resource with this content leaves PHP code to run.
    fn has_finalizer(&self) -> bool {
        false
    }

    /// The array that `$object[$key]` reads and writes, for a class with [`Elements`](crate::builtin::Elements).
    fn elements(&self) -> Option<&RefCell<Value>> {
        None
    }

    /// Its place as an iterator, for a class with a [`Pacing`](crate::builtin::Pacing).
    fn cursor(&self) -> Option<&Cursor> {
        None
    }

    /// The state for a clone of the object, or `None` to start it without.
    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        None
    }
}

#[repr(transparent)]
pub struct Object(pub(super) NonNull<Header>);

counted_pointer!(Object, Object);

impl Value {
    /// In a slot: a typed property that has never been set. Unlike an unset one, it does not fall to `__get`.
    pub const UNINITIALIZED: Self = Self::new(Tag::Undef, 1);

    /// In a slot: a property that a lazy object's initializer has yet to set.
    pub(crate) const LAZY: Self = Self::new(Tag::Undef, 2);

    pub fn is_lazy(&self) -> bool {
        self.is_undef() && self.payload() == 2
    }

    #[inline(always)]
    pub(crate) fn is_uninitialized(&self) -> bool {
        self.is_undef() && self.payload() == 1
    }
}

impl Object {
    pub const CLASS_OFFSET: usize = offset_of!(Header, class);
    pub const ID_OFFSET: usize = offset_of!(Header, id);
    /// The flags follow, and then a word that starts as zero.
    pub const SLOT_COUNT_OFFSET: usize = offset_of!(Header, slots);
    pub const FLAGS_OFFSET: usize = offset_of!(Header, flags);
    pub const MAGIC_OFFSET: usize = offset_of!(Header, magic);
    /// Of the address of its rare parts, or zero.
    pub const EXTRA_OFFSET: usize = offset_of!(Header, extra);
    /// In those: of the value that has its dynamic properties, and of the addresses of its elements and its cursor.
    pub const DYNAMIC_OFFSET: usize = offset_of!(Extra, dynamic);
    pub const ELEMENTS_OFFSET: usize = offset_of!(Extra, elements);
    pub const CURSOR_OFFSET: usize = offset_of!(Extra, cursor);
    pub const SLOTS_OFFSET: usize = size_of::<Header>();
    /// Alone in the first byte, which traces clear.
    const NEEDS_DESTRUCTOR: u16 = 1;
    const WATCHED: u16 = 1 << 8;

    /// An object with these slots.
    #[inline]
    pub fn new(class: &'static Class, mut slots: impl ExactSizeIterator<Item = Value>) -> Self {
        Self::from_fn(class, slots.len(), |_| slots.next().unwrap_or_default())
    }

    /// An object with a copy of these slots.
    #[inline(always)]
    pub(crate) fn with_slots(class: &'static Class, slots: &[Value]) -> Self {
        Self::from_fn(class, slots.len(), |index| slots[index].clone())
    }

    #[inline(always)]
    fn from_fn(class: &'static Class, count: usize, mut slot: impl FnMut(usize) -> Value) -> Self {
        // SAFETY: the id is new, and each slot is written before anything can look.
        unsafe {
            let object = Self::allocate(IdTable::take(), class, count as u32);
            (0..count).for_each(|index| object.0.add(1).cast::<Value>().add(index).write(slot(index)));
            object
        }
    }

    /// # Safety
    /// `id` has been taken for it, and the caller writes all `slots` slots before the object is used in any other way.
    #[inline(always)]
    pub unsafe fn allocate(id: u32, class: &'static Class, slots: u32) -> Self {
        let header = heap::allocate(Self::offset_of(slots)).cast::<Header>();
        IdTable::assign(id, header.as_ptr() as usize);
        let flags = if class.magic.destruct.is_some() { Self::NEEDS_DESTRUCTOR } else { 0 };
        // SAFETY: the block is new, and starts with room for the header.
        unsafe { header.write(Header { count: 1, id, class, slots, flags, magic: 0, extra: None }) };
        Self(header)
    }

    /// The object with this id, if there is one and it is not being freed.
    pub fn with_id(id: u32) -> Option<Self> {
        Self::peek_id(id)?.as_object().cloned()
    }

    /// The same, without a count of its own.
    #[inline]
    pub(super) fn peek_id(id: u32) -> Option<ManuallyDrop<Value>> {
        let object = ManuallyDrop::new(Value::new(Tag::Object, IdTable::find(id)? as u64));
        (object.owners() > 0).then_some(object)
    }

    /// Visits every object, without a count of its own. `visit` must not make or free one.
    pub(crate) fn for_each(mut visit: impl FnMut(&Self)) {
        for object in (1..=Self::last_id()).filter_map(Self::peek_id) {
            object.as_object().into_iter().for_each(&mut visit);
        }
    }

    /// How many there are. It takes time in proportion to [`Object::last_id`].
    pub(crate) fn count() -> usize {
        (1..=Self::last_id()).filter_map(IdTable::find).count()
    }

    /// The greatest id that has been used.
    pub fn last_id() -> u32 {
        IdTable::last()
    }

    #[inline(always)]
    fn header(&self) -> &Header {
        // SAFETY: `self` keeps the block alive, and this borrow ends before anything in it changes.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    pub fn class(&self) -> &'static Class {
        self.header().class
    }

    #[inline(always)]
    pub fn id(&self) -> u32 {
        self.header().id
    }

    #[inline(always)]
    pub(crate) fn address(&self) -> usize {
        self.0.as_ptr() as usize
    }

    #[inline(always)]
    pub fn owners(&self) -> u32 {
        self.header().count
    }

    #[inline(always)]
    pub fn slot_count(&self) -> u32 {
        self.header().slots
    }

    #[inline(always)]
    pub(crate) fn cell(&self, slot: u32) -> *mut Value {
        assert!(slot < self.slot_count());
        self.0.as_ptr().wrapping_add(1).cast::<Value>().wrapping_add(slot as usize)
    }

    /// The slots as stored. Nothing may change them during the borrow.
    #[inline(always)]
    pub(crate) fn slots(&self) -> &[Value] {
        // SAFETY: that many values follow the header, and `self` keeps them alive.
        unsafe { std::slice::from_raw_parts(self.0.add(1).cast().as_ptr(), self.slot_count() as usize) }
    }

    /// The distance of a slot from the object's start.
    #[inline(always)]
    pub const fn offset_of(slot: u32) -> usize {
        Self::SLOTS_OFFSET + slot as usize * size_of::<Value>()
    }

    /// [`Object::cell`] by the slot's offset.
    ///
    /// # Safety
    /// The object has a slot there.
    #[inline(always)]
    pub(crate) unsafe fn cell_at_offset(&self, offset: usize) -> NonNull<Value> {
        // SAFETY: the caller's.
        unsafe { self.0.byte_add(offset).cast() }
    }

    /// The slot as stored, without a count of its own.
    ///
    /// # Safety
    /// The copy is used only until the slot changes.
    #[inline(always)]
    pub unsafe fn peek(&self, slot: u32) -> ManuallyDrop<Value> {
        // SAFETY: `cell` checks that the slot exists.
        unsafe { (*self.cell(slot)).unowned() }
    }

    /// A copy of the slot as it is stored.
    #[inline(always)]
    pub fn get_raw(&self, slot: u32) -> Value {
        // SAFETY: nothing runs before the copy has a count.
        unsafe { (*self.peek(slot)).clone() }
    }

    /// [`Value::copied_element`] of the slot.
    #[inline(always)]
    pub fn copied_slot(&self, slot: u32) -> Value {
        // SAFETY: nothing runs before the copy has a count.
        unsafe { self.peek(slot).copied_element() }
    }

    /// Whether the slot holds anything.
    #[inline(always)]
    pub fn has_value_at(&self, slot: u32) -> bool {
        self.tag_at(slot) != Tag::Undef
    }

    #[inline(always)]
    pub fn tag_at(&self, slot: u32) -> Tag {
        // SAFETY: only the tag is used.
        unsafe { self.peek(slot).tag() }
    }

    /// The slot's value, through its reference if it holds one.
    #[inline(always)]
    pub fn get(&self, slot: u32) -> Value {
        // SAFETY: nothing runs before the copy has a count.
        unsafe { self.peek(slot).dereferenced() }
    }

    /// Replaces what the slot holds, with no check of its type.
    #[inline(always)]
    pub fn replace(&self, slot: u32, value: Value) -> Value {
        self.update(slot, |old| mem::replace(old, value))
    }

    /// Changes the slot in place. `change` must not run PHP code or touch this object.
    #[inline(always)]
    pub(crate) fn update<T>(&self, slot: u32, change: impl FnOnce(&mut Value) -> T) -> T {
        // SAFETY: `cell` checks that the slot exists, and nothing else reaches it during the call.
        change(unsafe { &mut *self.cell(slot) })
    }

    /// Changes the rare parts. `change` must not run PHP code or touch this object.
    pub(crate) fn with_extra<T>(&self, change: impl FnOnce(&mut Extra) -> T) -> T {
        // SAFETY: `self` keeps the block alive, and nothing else reaches the field during the call.
        change(unsafe { &mut (*self.0.as_ptr()).extra }.get_or_insert_with(ExtraBox::new))
    }

    pub(crate) fn extra(&self) -> Option<&Extra> {
        self.header().extra.as_deref()
    }

    /// The properties that the class does not declare.
    #[inline]
    pub fn dynamic_properties(&self) -> Option<Array> {
        self.extra()?.dynamic.as_array().cloned()
    }

    /// The same, without a count of its own.
    ///
    /// # Safety
    /// Nothing changes the dynamic properties during the borrow.
    #[inline]
    pub unsafe fn peek_dynamic(&self) -> Option<super::Peek<'_>> {
        Some(self.extra()?.dynamic.as_array()?.peek_value())
    }

    /// Where they are kept: an array, or undefined. It stays there for as long as the object lives.
    #[inline]
    pub fn dynamic_cell(&self) -> *mut Value {
        self.with_extra(|extra| &raw mut extra.dynamic)
    }

    pub fn set_dynamic_properties(&self, properties: Array) {
        drop(self.with_extra(|extra| extra.dynamic.exchange(properties.into())));
    }

    /// Where its native state has the array of [`Native::elements`], unless it has none or that is locked.
    #[inline]
    pub fn elements_cell(&self) -> Option<NonNull<Value>> {
        self.extra()?.elements
    }

    /// Has every access to its elements go through its class's handlers, or stop doing so.
    pub fn lock_elements(&self, is_locked: bool) {
        self.with_extra(|extra| extra.show_elements(!is_locked));
    }

    #[inline(always)]
    pub fn magic_call(&self) -> u16 {
        self.header().magic
    }

    #[inline(always)]
    pub(crate) fn set_magic_call(&self, number: u16) {
        // SAFETY: `self` keeps the block alive, and no borrow of the header is.
        unsafe { (*self.0.as_ptr()).magic = number };
    }

    /// Its native state, if it has one yet.
    #[inline]
    pub fn peek_native(&self) -> Option<&dyn Native> {
        self.extra()?.peek_native()
    }

    pub fn any_native(&self) -> Option<Rc<dyn Native>> {
        self.extra()?.native()
    }

    /// The object's Rust state, which is made on first use. Its class decides the type, and it panics if asked for another.
    #[inline]
    pub fn native<T: Native + Default>(&self) -> &T {
        #[cold]
        fn make<T: Native + Default>(object: &Object) -> &T {
            object.start_native(T::default());
            object.native()
        }
        self.extra().and_then(Extra::native_as).unwrap_or_else(|| make(self))
    }

    /// [`Object::native`], for what outlasts the borrow of the object.
    pub fn shared_native<T: Native + Default>(&self) -> Rc<T> {
        self.native::<T>();
        let native: Rc<dyn Any> = self.extra().and_then(Extra::native).expect("it has been made");
        native.downcast().expect("it has that type")
    }

    /// Gives the state to an object that has none.
    #[inline]
    pub fn start_native<T: Native>(&self, state: T) {
        self.set_native(Rc::new(state));
    }

    #[inline]
    pub(crate) fn set_native(&self, native: Rc<dyn Native>) {
        self.with_extra(|extra| extra.set_native(native));
    }

    /// Whether it has ever had a [`Watcher`](watchers::Watcher).
    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        self.header().flags & Self::WATCHED != 0
    }

    pub(super) fn mark_watched(&self) {
        // SAFETY: `self` keeps the block alive, and no borrow of the header is.
        unsafe { (*self.0.as_ptr()).flags |= Self::WATCHED };
    }

    pub(crate) fn needs_destructor(&self) -> bool {
        self.header().flags & Self::NEEDS_DESTRUCTOR != 0
    }

    /// Releases all that the object holds. No script may see it again.
    pub(crate) fn empty(&self) {
        if self.is_watched() {
            watchers::tell_of_end(self.id());
        }
        // SAFETY: `self` keeps the block alive, and no borrow of the header is.
        if let Some(extra) = unsafe { (*self.0.as_ptr()).extra.take() } {
            extra.release();
        }
        for slot in 0..self.slot_count() {
            release_slot(&mut release::Run::new(), self.class(), slot as usize, self.replace(slot, Value::UNDEF));
        }
    }

    /// Frees the object whatever its count, and without looking at its class.
    ///
    /// # Safety
    /// The object has been emptied, and no other owner uses it again.
    pub(crate) unsafe fn free_emptied(self) {
        // SAFETY: the caller's.
        unsafe { Self::free(ManuallyDrop::new(self).0) }
    }

    /// Says whether something has to run when the last owner goes, and returns whether that was so before.
    pub fn set_needs_destructor(&self, needs: bool) -> bool {
        let (needed, others) = (self.needs_destructor(), self.header().flags & !Self::NEEDS_DESTRUCTOR);
        // SAFETY: `self` keeps the block alive, and no borrow of the header is.
        unsafe { (*self.0.as_ptr()).flags = if needs { others | Self::NEEDS_DESTRUCTOR } else { others } };
        needed
    }

    /// Frees the object, or has it wait for its destructor.
    ///
    /// # Safety
    /// The object has no owner left.
    #[inline]
    pub(super) unsafe fn destroy(header: NonNull<Header>) {
        // SAFETY: nothing else can reach the object. Each slot is read once, and the block outlives them.
        unsafe {
            let Header { flags, id, .. } = *header.as_ptr();
            if flags & Self::NEEDS_DESTRUCTOR != 0 {
                (*header.as_ptr()).count = 1;
                return release::wait_for_destructor(Self(header));
            } else if flags != 0 {
                watchers::tell_of_end(id);
            }
            let fields = &mut *header.as_ptr();
            let (class, slots) = (fields.class, fields.slots as usize);
            if let Some(extra) = fields.extra.take() {
                extra.release();
            }
            let mut run = release::Run::new();
            for slot in 0..slots {
                release_slot(&mut run, class, slot, header.add(1).cast::<Value>().add(slot).read());
            }
            release::free_object(header);
        }
    }

    /// # Safety
    /// The object has been destroyed.
    #[inline]
    pub(super) unsafe fn free(header: NonNull<Header>) {
        // SAFETY: the block came from `new`, and nothing in it owns anything.
        let (id, slots) = unsafe { (header.as_ref().id, header.as_ref().slots as usize) };
        IdTable::give_back(id);
        // SAFETY: likewise.
        unsafe { heap::free(header.cast(), Self::SLOTS_OFFSET + slots * size_of::<Value>()) };
    }
}

#[inline(always)]
fn release_slot(run: &mut release::Run, class: &Class, slot: usize, value: Value) {
    #[cold]
    fn unconstrain(class: &Class, slot: usize, value: &Value) {
        if let Some((reference, property)) = value.as_reference().zip(class.slots.get(slot)) {
            reference.remove_constraint(property);
        }
    }
    if value.tag().is_counted() {
        if value.tag() == Tag::Ref {
            unconstrain(class, slot, &value);
        }
        run.release(value);
    } else {
        mem::forget(value);
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}#{}", self.class().name.escape_ascii(), self.id())
    }
}
