//! Where an `ArrayObject` or `ArrayIterator` has its elements: in an array, in another of the two, or in the
//! properties of any object.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::KeyRef;
use minivm_runtime::builtin::{Cursor, Elements, Visibility};
use minivm_runtime::value::array::Layout;

use crate::prelude::*;

#[derive(Clone, Default)]
pub struct Container {
    /// Its subject is the storage: an array, an object, or null for an empty array.
    cursor: Cursor,
    /// Whether the elements are the container's own properties instead.
    pub is_own_storage: Cell<bool>,
    pub is_sorting: Cell<bool>,
    pub flags: Cell<i64>,
    pub iterator_class: Cell<Option<&'static Class>>,
}

impl Native for Container {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.storage().trace(visit);
    }

    fn elements(&self) -> Option<&RefCell<Value>> {
        Some(self.storage().cell())
    }

    fn cursor(&self) -> Option<&Cursor> {
        Some(&self.cursor)
    }

    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        let (flags, iterator_class) = (self.flags.clone(), self.iterator_class.clone());
        Some(Rc::new(Self { flags, iterator_class, is_own_storage: self.is_own_storage.clone(), ..Self::default() }))
    }
}

impl Container {
    #[inline(always)]
    pub fn storage(&self) -> &Held {
        &self.cursor.subject
    }

    /// The iterator's position among `elements`, unless it is past the end. In a new order it keeps its position,
    /// whatever element has come to lie there.
    #[inline(always)]
    pub fn place(&self, Visible { elements, order }: &Visible) -> Option<usize> {
        let position = elements.next_position(self.cursor.position.get() as usize);
        let noted = self.cursor.key.cell().borrow();
        match KeyRef::exact(&noted).filter(|_| self.cursor.key_order.get() == *order) {
            Some(key) if position.is_none_or(|at| elements.key_ref_at(at) != key) => {
                elements.position_of(key).or(position)
            }
            _ => position,
        }
    }

    /// Moves to the first element at or after `from`.
    #[inline(always)]
    pub fn move_to(&self, Visible { elements, order }: &Visible, from: usize) -> Option<usize> {
        let position = elements.next_position(from);
        self.cursor.position.set(position.unwrap_or(elements.end_position()) as i64);
        self.cursor.key.set(position.map_or(Value::NULL, |position| elements.key_at(position).into()));
        self.cursor.key_order.set(*order);
        position
    }

    #[inline(always)]
    pub fn advance(&self, visible: &Visible) -> Option<usize> {
        self.move_to(visible, self.place(visible).map_or(visible.elements.end_position(), |position| position + 1))
    }

    /// For a new `storage`.
    pub fn restart(&self) {
        self.cursor.position.set(0);
        self.forget_key();
        self.note_new_order();
    }

    /// Stays at its position, whatever element comes to lie there.
    pub fn forget_key(&self) {
        self.cursor.key.clear();
    }

    fn note_new_order(&self) {
        self.cursor.order.update(|order| order.wrapping_add(1));
    }

    pub fn refuse_while_sorting(&self) -> Result<()> {
        match self.is_sorting.get() {
            true => Err(Throw::error("Modification of ArrayObject during sorting is prohibited")),
            false => Ok(()),
        }
    }
}

pub fn is_container(object: &Object) -> bool {
    object.class().handlers().elements == Some(Elements::Open)
}

/// The elements that can be counted and iterated over.
pub struct Visible {
    pub elements: Array,
    /// Changes when they are sorted or exchanged.
    order: u32,
}

pub enum Backing {
    Array(Rc<Container>),
    Properties(Object),
}

impl Backing {
    #[inline(always)]
    pub fn of(this: &Object) -> Self {
        let container = this.native::<Container>();
        let has_array = container.storage().cell().borrow().tag() != Tag::Object && !container.is_own_storage.get();
        if has_array { Self::Array(this.shared_native()) } else { Self::behind(this) }
    }

    #[inline(never)]
    fn behind(this: &Object) -> Self {
        let mut owner = this.clone();
        loop {
            let container = owner.native::<Container>();
            match container.storage().object() {
                _ if container.is_own_storage.get() => return Self::Properties(owner),
                None => return Self::Array(owner.shared_native()),
                Some(inner) if is_container(&inner) => owner = inner,
                Some(object) => return Self::Properties(object),
            }
        }
    }

    /// Private and protected properties included.
    pub fn all(&self) -> Array {
        match self {
            Self::Array(container) => container.storage().array(),
            Self::Properties(object) if object.class().slots.is_empty() => {
                object.dynamic_properties().unwrap_or_default()
            }
            Self::Properties(object) => object.to_array(),
        }
    }

    #[inline(always)]
    pub fn visible(&self) -> Visible {
        match self {
            Self::Array(container) => {
                Visible { elements: container.storage().array(), order: container.cursor.order.get() }
            }
            Self::Properties(object) => Visible { elements: self.public_properties(object), order: 0 },
        }
    }

    #[inline(never)]
    fn public_properties(&self, object: &Object) -> Array {
        let is_public = |(key, _): &(Key, Value)| !matches!(key, Key::Str(name) if name.starts_with(b"\0"));
        if object.slot_count() > 0 { self.all().iter_raw().filter(is_public).collect() } else { self.all() }
    }

    /// Takes the elements in a new order. A `foreach` over dynamic properties keeps its position too.
    pub fn reorder(&self, mut sorted: Array) {
        if sorted.end_position() != sorted.len() {
            // An iterator's position has to count elements, so a list with holes will not do.
            let mut dense = Array::with_layout(Layout::Hash, sorted.len());
            sorted.iter_raw().for_each(|(key, value)| dense.insert(&key, value));
            dense.inherit_next_key(&sorted);
            sorted = dense;
        }
        self.update(|elements| elements.replace_elements(sorted, |ordinal| ordinal));
        if let Self::Array(container) = self {
            container.note_new_order();
        }
    }

    /// The slot of the public property that `key` names.
    fn slot(&self, key: &Key) -> Option<(&Object, u32)> {
        let (Self::Properties(object), Key::Str(name)) = (self, key) else { return None };
        let property = object.class().properties.get(name)?;
        Some((object, property.slot().filter(|_| property.declaration.modifiers.visibility == Visibility::Public)?))
    }

    /// Changes in place the elements that are not declared properties. `change` must not run PHP code.
    pub fn update<T>(&self, change: impl FnOnce(&mut Array) -> T) -> T {
        match self {
            Self::Array(container) => container.storage().update(change),
            Self::Properties(object) => {
                let mut properties = object.dynamic_properties().unwrap_or_default();
                object.set_dynamic_properties(Array::new());
                (change(&mut properties), object.set_dynamic_properties(properties)).0
            }
        }
    }

    pub fn get(&self, key: &Key) -> Option<Value> {
        self.all().get(key)
    }

    /// Sets an element, or with none removes it. As in PHP, the type of a property is ignored, unless it is one that the
    /// library relies on.
    pub fn set(&self, vm: &Vm, key: &Key, value: Option<Value>) -> Result<()> {
        match (self.slot(key), value) {
            (Some((object, slot)), value) => {
                let property = object.class().slots[slot as usize];
                let value = match value.map(Value::into_dereferenced) {
                    Some(value) if property.class.file.is_none() => vm.check_property(property, value)?,
                    value => value.unwrap_or(Value::UNDEF),
                };
                object.replace(slot, value).as_reference().inspect(|old| old.remove_constraint(property));
            }
            (None, Some(value)) => self.update(|elements| elements.insert(key, value)),
            (None, None) => drop(self.update(|elements| elements.remove(key))),
        }
        Ok(())
    }

    pub fn bind(&self, vm: &Vm, key: &Key) -> Result<Reference> {
        let Some((object, slot)) = self.slot(key) else {
            return Ok(self.update(|elements| elements.cell(key).make_reference()));
        };
        let property = object.class().slots[slot as usize];
        if property.is_readonly() {
            return Err(Throw::error(bytes!["Cannot acquire reference to readonly property ", property.label()]));
        } else if !object.has_value_at(slot) {
            self.set(vm, key, Some(Value::NULL))?;
        }
        Ok(object.get_raw(slot).as_reference().cloned().unwrap_or_else(|| {
            let reference = Reference::new(object.get(slot));
            reference.add_constraint(property);
            object.replace(slot, reference.clone().into());
            reference
        }))
    }
}
