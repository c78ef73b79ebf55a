//! What an op that reads a property, or a step that names one, remembers of it.
//!
//! The op has a class in `cache`. In `extended` it has, from the lowest bit, the [`tag_set`] that the property accepts,
//! four bits that say what a step is, and the property's offset in an object of that class. What it knew of other
//! classes stays for a while in a table that all ops share.

use std::cell::Cell;
use std::ptr;

use minivm_lang::opline::TypeMask;

use super::op::{Op, tag_set};
use crate::{Class, Object, Property, Tag, Value};

const REMEMBERED: usize = 256;

/// The addresses of an op and a class, and the op's `extended` for that class.
type Memory = Cell<(usize, usize, i32)>;

thread_local! {
    static EARLIER: [Memory; REMEMBERED] = const { [const { Cell::new((0, 0, 0)) }; REMEMBERED] };
}

/// For when ops are freed, since others may get their addresses.
pub(super) fn forget_earlier_classes() {
    EARLIER.with(|table| table.iter().for_each(|memory| memory.set((0, 0, 0))));
}

#[inline(always)]
fn with_memory<T>(op: usize, class: usize, work: impl FnOnce(&Memory) -> T) -> T {
    EARLIER.with(|table| work(&table[((op >> 5) ^ (class >> 4) ^ (class >> 12)) % REMEMBERED]))
}

impl Op {
    /// In the place of a tag that no property holds.
    const READONLY: i32 = 1 << Tag::Callee as u8;
    pub(super) const STEP_SHIFT: u32 = 12;
    const OFFSET_SHIFT: u32 = 16;

    /// `property` is declared, has no hooks, and is what the op's name means for `object`.
    pub(super) unsafe fn remember_slot(&self, object: &Object, property: &Property) {
        if self.describe_slot(object, property).is_some() {
            self.remember(object.class());
            let (op, class) = (ptr::from_ref(self) as usize, self.cache.get());
            with_memory(op, class, |memory| memory.set((op, class, self.extended.get())));
        }
    }

    /// The same for just this run of the op, whose name may be another next time.
    #[inline]
    pub(super) fn describe_slot(&self, object: &Object, property: &Property) -> Option<()> {
        let slot = property.slot().filter(|&slot| slot < object.slot_count())?;
        self.describe_property(property, u16::try_from(Object::offset_of(slot)).ok()?);
        self.cache.set(0);
        Some(())
    }

    /// For what has no type: a dynamic property, or a global.
    #[inline]
    pub(super) fn describe_untyped(&self) {
        self.extended.set(self.extended.get() & 0xf << Self::STEP_SHIFT | tag_set(TypeMask::MIXED));
        self.cache.set(0);
    }

    pub(super) unsafe fn remember_static(&self, property: &'static Property) {
        self.describe_property(property, 0);
        self.remember(property);
    }

    fn describe_property(&self, property: &Property, offset: u16) {
        let accepted = tag_set(property.declaration.declared_type.as_ref().map_or(TypeMask::MIXED, |own| own.mask));
        let readonly = if property.is_readonly() { Self::READONLY } else { 0 };
        let step = self.extended.get() & 0xf << Self::STEP_SHIFT;
        self.extended.set(accepted | readonly | step | i32::from(offset) << Self::OFFSET_SHIFT);
    }

    #[inline(always)]
    pub(super) fn accepts(&self, tag: Tag) -> bool {
        // A table, since for a shift the compiler loads the tag with its padding, and waits for the store of it.
        static BITS: [u16; Tag::ALL.len()] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 0];
        self.extended.get() as u16 & BITS[tag as usize] != 0
    }

    #[inline(always)]
    pub(super) fn is_readonly(&self) -> bool {
        self.extended.get() & Self::READONLY != 0
    }

    #[inline(always)]
    fn offset(&self) -> usize {
        (self.extended.get() as u32 >> Self::OFFSET_SHIFT) as usize
    }

    /// The property of `class` at the remembered offset.
    #[inline(always)]
    pub(super) fn property_in(&self, class: &Class) -> Option<&'static Property> {
        class.slots.get(self.offset().wrapping_sub(Object::SLOTS_OFFSET) / size_of::<Value>()).copied()
    }

    /// Makes `class` the remembered one, if it has the same property or the op has seen it lately.
    #[inline(always)]
    unsafe fn switch_to(&self, class: &Class) -> Option<()> {
        if !self.property_in(class).is_some_and(|own| {
            self.class().and_then(|known| self.property_in(known)).is_some_and(|known| ptr::eq(own, known))
        }) {
            let key = (ptr::from_ref(self) as usize, ptr::from_ref(class) as usize);
            let (op, seen, extended) = with_memory(key.0, key.1, Cell::get);
            self.extended.set(((op, seen) == key).then_some(extended)?);
        }
        self.remember(class);
        Some(())
    }

    /// The property's slot, if `object` is of the remembered class or, with `ANY_CLASS`, of one that the op can switch
    /// to. No PHP code may run during the borrow.
    #[inline(always)]
    pub(super) unsafe fn cell_in<'a, const ANY_CLASS: bool>(&self, object: &Object) -> Option<&'a mut Value> {
        if ptr::from_ref(object.class()) as usize != self.cache.get() {
            std::hint::cold_path();
            ANY_CLASS.then(|| self.switch_to(object.class()))??;
        }
        // SAFETY: an object has a slot for each property of its class, and only PHP code could reach it by another way.
        Some(unsafe { object.cell_at_offset(self.offset()).as_mut() })
    }
}
