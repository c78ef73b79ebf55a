//! The uses of properties that take no more than finding them. Fast handlers and compiled code share these.

use std::mem::ManuallyDrop;

use minivm_lang::opline::TypeDeclaration;

use super::{Lookup, Scope, look_up_property};
use crate::value::array::Naming;
use crate::{Class, Object, Str, Tag, Value, Vm};

/// Where an assignment puts a property.
enum Destination {
    Slot(u32),
    Dynamic { position: usize },
    New,
}

impl Class {
    /// What `name` means, if only hooks and magic methods could stand in the way.
    #[inline]
    pub fn plain_lookup(&'static self, name: &Str, scope: Scope) -> Option<Lookup> {
        if !self.has_plain_properties || self.has_lazy_objects.get() {
            return None;
        }
        match if self.properties.is_empty() { Lookup::Dynamic } else { look_up_property(self, name, scope) } {
            Lookup::Declared(property) if property.slot().is_none() => None,
            Lookup::Dynamic if name.starts_with(b"\0") => None,
            lookup => Some(lookup),
        }
    }

    /// Whether `foreach` over such an object only has to read what is stored.
    #[inline]
    pub fn lists_plainly(&self) -> bool {
        let known = self.interfaces_known;
        self.has_plain_properties
            && !self.has_lazy_objects.get()
            && !self.magic.has_hooks
            && !known.iterator
            && !known.iterator_aggregate
    }

    /// Whether a dynamic property that is missing is simply missing.
    #[inline]
    pub fn lacks_plainly(&self) -> bool {
        self.magic.get.is_none() && self.magic.isset.is_none() && self.magic.unset.is_none()
    }

    /// Whether writing to one simply adds it.
    #[inline]
    pub fn adds_plainly(&self) -> bool {
        self.allows_dynamic_properties && self.magic.get.is_none() && self.magic.set.is_none()
    }
}

impl Object {
    /// What reading `name` gives, without a count of its own, if that takes no more than finding it. It is undefined if
    /// `isset` would simply say no.
    ///
    /// # Safety
    /// The copy is used only until the object, or a reference in it, changes.
    #[inline]
    pub unsafe fn peek_property(&self, name: &Str, scope: Scope) -> Option<ManuallyDrop<Value>> {
        let class = self.class();
        // SAFETY: the caller's.
        unsafe {
            let stored = match class.plain_lookup(name, scope)? {
                Lookup::Declared(property) if !property.has_hooks() => self.peek(property.slot()?),
                Lookup::Dynamic => {
                    let all = self.extra().and_then(|extra| extra.dynamic.as_array());
                    all.and_then(|all| Some(all.peek(all.position_of(name)?).unowned()))
                        .unwrap_or(Value::UNDEF.unowned())
                }
                _ => return None,
            };
            match stored.as_reference() {
                Some(reference) => Some(reference.peek()),
                None => (!stored.is_undef() || class.lacks_plainly()).then_some(stored),
            }
        }
    }

    /// The same as a copy, if the property is set.
    #[inline]
    pub fn read_plainly(&self, name: &Str, scope: Scope) -> Option<Value> {
        // SAFETY: the copy is counted at once.
        unsafe { self.peek_property(name, scope) }.filter(|value| !value.is_undef()).map(|value| (*value).clone())
    }

    /// Whether both have, in that slot, one value that equals itself and holds no other.
    #[inline(always)]
    pub(crate) fn holds_same_scalar(&self, other: &Object, slot: u32) -> bool {
        let (own, other) = (&self.slots()[slot as usize], &other.slots()[slot as usize]);
        let has_same_bits =
            || matches!(own.tag(), Tag::Bool | Tag::Int | Tag::String) && own.payload() == other.payload();
        own.tag() == other.tag() && (own.tag() == Tag::Null || has_same_bits())
    }

    /// Whether [`Object::assign_plainly`] would assign.
    pub fn takes_plainly(&self, vm: &Vm, name: &Str, scope: Scope, value: &Value) -> bool {
        self.plain_destination(vm, name, scope, value).is_some()
    }

    #[inline(always)]
    fn plain_destination(&self, vm: &Vm, name: &Str, scope: Scope, value: &Value) -> Option<Destination> {
        let class = self.class();
        match class.plain_lookup(name, scope)? {
            Lookup::Declared(own) if !own.has_hooks() && !own.is_readonly() && own.is_writable_from(scope) => {
                let (slot, declared) = (own.slot()?, own.declaration.declared_type.as_ref());
                let stored = &self.slots()[slot as usize];
                let is_open = if stored.is_undef() { stored.is_uninitialized() } else { stored.tag() != Tag::Ref };
                let fits = |declared: &TypeDeclaration| match value.as_object() {
                    Some(object) => vm.class_fits(object.class(), declared, Some(own.class), None),
                    None => declared.mask.contains(value.tag().type_mask()),
                };
                (is_open && declared.is_none_or(fits)).then_some(Destination::Slot(slot))
            }
            Lookup::Dynamic => {
                let all = self.extra().and_then(|extra| extra.dynamic.as_array());
                match all.and_then(|all| Some((all, all.position_of(name)?))) {
                    Some((all, position)) => {
                        (all.tag_at(position) != Tag::Ref).then_some(Destination::Dynamic { position })
                    }
                    None => class.adds_plainly().then_some(Destination::New),
                }
            }
            _ => None,
        }
    }

    /// Assigns a copy of `value`, if that takes no more than finding or adding the property. Otherwise changes nothing.
    #[inline]
    pub fn assign_plainly(&self, vm: &Vm, (name, naming): (&Str, Naming), scope: Scope, value: &Value) -> Option<()> {
        let (destination, value) = (self.plain_destination(vm, name, scope, value)?, value.clone());
        match destination {
            Destination::Slot(slot) => drop(self.replace(slot, value)),
            Destination::Dynamic { position } => {
                drop(self.with_extra(|extra| extra.dynamic.make_array().cell_at(position).exchange(value)))
            }
            Destination::New => {
                self.with_extra(|extra| _ = extra.dynamic.make_array().add_new(name.into(), value, naming))
            }
        }
        Some(())
    }

    /// Whether it has no dynamic property called `name`, and Rust is running no magic method on it.
    pub fn leaves_to_magic(&self, name: &Str) -> bool {
        let has_it = self.extra().and_then(|extra| extra.dynamic.as_array()).is_some_and(|all| all.contains(name));
        !has_it && self.guards().len() == 0
    }
}
