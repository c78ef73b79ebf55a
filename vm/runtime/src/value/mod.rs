//! PHP values.
//!
//! A value is a payload and a tag. Null, booleans, integers and floats are whole in the payload. For the others the
//! payload points to a heap block that starts with a 32-bit count of its owners: cloning a value adds one, dropping
//! it takes one away, and the last owner frees the block. Strings and arrays are changed in place only by a sole
//! owner, and copied first otherwise. A [`Reference`] is the opposite: a cell that all its owners change together.

pub mod array;
pub(crate) mod cycles;
mod extra;
mod ids;
mod node;
pub mod notes;
mod object;
mod peek;
mod reference;
pub mod release;
mod resource;
mod string;
pub mod watchers;
mod words;

use std::fmt;
use std::mem::{self, ManuallyDrop, offset_of};

use minivm_lang::opline::TypeMask;

pub use array::{Array, Iteration, Key, KeyRef};
pub use ids::IdTable;
pub use object::{Native, Object};
pub use peek::Peek;
pub use reference::Reference;
pub use resource::Resource;
pub use string::Str;

use crate::{Class, Function};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Tag {
    /// An unset variable, or a hole in an array. Scripts never see it.
    Undef,
    Null,
    /// The payload is 0 or 1.
    Bool,
    Int,
    Float,
    /// The callee of a call that is being prepared. Only in temporaries.
    Callee,
    /// A class. Only in temporaries, and as the context of a static call.
    Class,
    /// The first of the counted types.
    String,
    Resource,
    Array,
    Object,
    /// The position of a `foreach` by reference. Only in temporaries.
    Iteration,
    /// The last tag, so that one comparison rules it out.
    Ref,
}

impl Tag {
    /// In the order of their numbers.
    pub const ALL: [Self; 13] = {
        use Tag::*;
        [Undef, Null, Bool, Int, Float, Callee, Class, String, Resource, Array, Object, Iteration, Ref]
    };

    #[inline(always)]
    pub const fn is_counted(self) -> bool {
        self as u8 >= Tag::String as u8
    }

    /// The declared types that values with this tag fall under.
    pub const fn type_mask(self) -> TypeMask {
        match self {
            Tag::Bool => TypeMask::BOOL,
            Tag::Int => TypeMask::INT,
            Tag::Float => TypeMask::FLOAT,
            Tag::String => TypeMask::STRING,
            Tag::Resource => TypeMask::RESOURCE,
            Tag::Array => TypeMask::ARRAY,
            Tag::Object => TypeMask::OBJECT,
            _ => TypeMask::NULL,
        }
    }

    /// Whether the payload means anything.
    pub const fn has_payload(self) -> bool {
        self as u8 > Tag::Null as u8
    }
}

#[repr(C)]
pub struct Value {
    payload: u64,
    tag: Tag,
    /// Counts are not atomic, and blocks belong to their thread's heap.
    not_send: std::marker::PhantomData<*const ()>,
}

const _: () = assert!(size_of::<Value>() == 16 && offset_of!(Value, payload) == 0);

/// A value taken apart, for matching. Undefined reads as null.
#[derive(Clone, Copy, Debug)]
pub enum View<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(&'a Str),
    Array(&'a Array),
    Object(&'a Object),
    Resource(&'a Resource),
}

macro_rules! counted {
    ($type:ty, $tag:ident, $borrow:ident $(, $borrow_mut:ident, $take:ident)?) => {
        impl From<$type> for Value {
            #[inline(always)]
            fn from(owner: $type) -> Self {
                // SAFETY: the type is a transparent pointer to its counted block, and the value takes over its count.
                Self::new(Tag::$tag, unsafe { mem::transmute::<$type, u64>(owner) })
            }
        }

        impl Value {
            #[inline(always)]
            pub fn $borrow(&self) -> Option<&$type> {
                // SAFETY: with this tag, the payload is such a pointer.
                (self.tag == Tag::$tag).then(|| unsafe { &*(&raw const self.payload).cast::<$type>() })
            }
            $(
                #[inline(always)]
                pub fn $borrow_mut(&mut self) -> Option<&mut $type> {
                    // SAFETY: with this tag, the payload is such a pointer.
                    (self.tag == Tag::$tag).then(|| unsafe { &mut *(&raw mut self.payload).cast::<$type>() })
                }

                /// The content, or the value back if it has another type.
                #[inline(always)]
                pub fn $take(self) -> Result<$type, Value> {
                    if self.tag != Tag::$tag {
                        return Err(self);
                    }
                    // SAFETY: with this tag, the payload is such a pointer, and it takes over the value's count.
                    Ok(unsafe { mem::transmute::<u64, $type>(self.into_raw().1) })
                }
            )?
        }
    };
}

counted!(Str, String, as_str, as_str_mut, into_str);
counted!(Array, Array, as_array, as_array_mut, into_array);
counted!(Object, Object, as_object, as_object_mut, into_object);
counted!(Reference, Ref, as_reference, as_reference_mut, into_reference);
counted!(Resource, Resource, as_resource);
counted!(Iteration, Iteration, as_iteration);

impl Value {
    pub const UNDEF: Self = Self::new(Tag::Undef, 0);
    pub const NULL: Self = Self::new(Tag::Null, 0);
    pub const FALSE: Self = Self::new(Tag::Bool, 0);
    pub const TRUE: Self = Self::new(Tag::Bool, 1);
    pub const TAG_OFFSET: usize = offset_of!(Value, tag);

    #[inline(always)]
    const fn new(tag: Tag, payload: u64) -> Self {
        Self { payload, tag, not_send: std::marker::PhantomData }
    }

    /// # Safety
    /// `payload` is valid for `tag`, and the value may take over one count of it.
    #[inline(always)]
    pub const unsafe fn from_raw(tag: Tag, payload: u64) -> Self {
        Self::new(tag, payload)
    }

    /// Gives up the value without releasing it.
    #[inline(always)]
    pub fn into_raw(self) -> (Tag, u64) {
        let this = ManuallyDrop::new(self);
        (this.tag, this.payload)
    }

    #[inline(always)]
    pub const fn tag(&self) -> Tag {
        self.tag
    }

    #[inline(always)]
    pub const fn payload(&self) -> u64 {
        self.payload
    }

    /// # Panics
    /// On a reference, which [`Value::dereferenced`] removes, and on the types that only temporaries hold.
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        match self.tag {
            Tag::Undef | Tag::Null => View::Null,
            Tag::Bool => View::Bool(self.payload != 0),
            Tag::Int => View::Int(self.payload as i64),
            Tag::Float => View::Float(f64::from_bits(self.payload)),
            _ => match (self.as_str(), self.as_array(), self.as_object()) {
                (Some(string), ..) => View::String(string),
                (_, Some(array), _) => View::Array(array),
                (.., Some(object)) => View::Object(object),
                _ => View::Resource(self.as_resource().unwrap_or_else(|| unreachable!("a {:?} has no view", self.tag))),
            },
        }
    }

    #[inline(always)]
    pub fn is_undef(&self) -> bool {
        self.tag == Tag::Undef
    }

    /// Whether the value is null or undefined.
    #[inline(always)]
    pub fn is_null(&self) -> bool {
        self.tag <= Tag::Null
    }

    #[inline(always)]
    pub fn as_bool(&self) -> Option<bool> {
        (self.tag == Tag::Bool).then_some(self.payload != 0)
    }

    #[inline(always)]
    pub fn as_int(&self) -> Option<i64> {
        (self.tag == Tag::Int).then_some(self.payload as i64)
    }

    #[inline(always)]
    pub fn as_float(&self) -> Option<f64> {
        (self.tag == Tag::Float).then_some(f64::from_bits(self.payload))
    }

    /// How many values share this one's block; zero if it has none.
    #[inline(always)]
    pub fn owners(&self) -> u32 {
        // SAFETY: a counted block starts with its count, and this value keeps it alive.
        if self.tag.is_counted() { unsafe { *(self.payload as *const u32) } } else { 0 }
    }

    /// A copy of the value, or of the content if it is a reference.
    #[inline(always)]
    pub fn dereferenced(&self) -> Value {
        match self.as_reference() {
            Some(reference) => reference.get(),
            None => self.clone(),
        }
    }

    #[inline(always)]
    pub fn into_dereferenced(self) -> Value {
        match self.into_reference() {
            Ok(reference) => reference.get(),
            Err(value) => value,
        }
    }

    /// A borrow that can be moved about as the value could.
    #[inline(always)]
    pub fn alias(&self) -> Peek<'_> {
        // SAFETY: `self` keeps the count for as long as it is borrowed.
        unsafe { Peek::new(self.tag, self.payload) }
    }

    /// A copy with no count of its own. Payload and tag are read apart, since they were written apart and one wide load
    /// would stall.
    ///
    /// # Safety
    /// The copy is used only while the value has an owner, and is not released unless that owner is forgotten.
    #[inline(always)]
    pub unsafe fn unowned(&self) -> ManuallyDrop<Value> {
        ManuallyDrop::new(Self::new(self.tag, self.payload))
    }

    /// [`mem::replace`] that moves payload and tag apart, as they are always written.
    #[inline(always)]
    pub(crate) fn exchange(&mut self, value: Value) -> Value {
        let old = Self::new(self.tag, self.payload);
        mem::forget(mem::replace(self, value));
        old
    }

    /// The content if this is a reference, and else the value itself. No PHP code may run during the borrow.
    #[inline(always)]
    pub(crate) fn target_mut(&mut self) -> &mut Value {
        match self.as_reference().map(Reference::as_ptr) {
            // SAFETY: `self` keeps the reference alive, and only PHP code could reach it by another way.
            Some(content) => unsafe { &mut *content },
            None => self,
        }
    }

    /// A copy for another array: a reference that nothing else shares becomes its content.
    #[inline(always)]
    pub fn copied_element(&self) -> Value {
        match self.as_reference() {
            Some(reference) if !reference.is_shared() => reference.get(),
            _ => self.clone(),
        }
    }

    /// The array, after making it an empty one if it was anything else.
    #[inline]
    pub(crate) fn make_array(&mut self) -> &mut Array {
        if self.tag != Tag::Array {
            *self = Array::new().into();
        }
        self.as_array_mut().expect("it has just been made one")
    }

    /// Turns the value into a reference unless it is one, and returns that. Undefined becomes null.
    #[inline]
    pub fn make_reference(&mut self) -> Reference {
        if let Some(reference) = self.as_reference() {
            return reference.clone();
        }
        let value = self.exchange(Value::UNDEF);
        let reference = Reference::new(if value.is_undef() { Value::NULL } else { value });
        mem::forget(mem::replace(self, reference.clone().into()));
        reference
    }

    #[inline(always)]
    pub fn as_class(&self) -> Option<&'static Class> {
        // SAFETY: with this tag, the payload is the address of a class, and classes are never freed.
        (self.tag == Tag::Class).then(|| unsafe { &*(self.payload as *const Class) })
    }

    /// The function of a callee, which the caller knows to be a declared one and so never freed.
    #[inline(always)]
    pub(crate) fn as_callee(&self) -> Option<&'static Function> {
        // SAFETY: with this tag, the payload is the address of a function.
        (self.tag == Tag::Callee).then(|| unsafe { &*(self.payload as *const Function) })
    }
}

impl From<&'static Class> for Value {
    #[inline(always)]
    fn from(class: &'static Class) -> Self {
        Self::new(Tag::Class, std::ptr::from_ref(class) as u64)
    }
}

impl From<&'static Function> for Value {
    #[inline(always)]
    fn from(function: &'static Function) -> Self {
        Self::new(Tag::Callee, std::ptr::from_ref(function) as u64)
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        if self.tag.is_counted() {
            // SAFETY: a counted block starts with its count, and this value keeps it alive.
            unsafe { *(self.payload as *mut u32) += 1 };
        }
        Self::new(self.tag, self.payload)
    }
}

impl Drop for Value {
    #[inline(always)]
    fn drop(&mut self) {
        if self.tag.is_counted() {
            // SAFETY: this value owns one count of the block.
            unsafe { release_one(self.payload as *mut u32, self.tag) };
        }
    }
}

/// # Safety
/// The caller gives up one count that it owns of `block`, whose type is `tag`.
#[inline(always)]
unsafe fn release_one(block: *mut u32, tag: Tag) {
    // SAFETY: a counted block starts with its count.
    unsafe {
        let owners = *block;
        *block = owners - 1;
        if notes::is_slow_release(owners) {
            finish_release(block, tag);
        }
    }
}

/// Frees a block that has lost its last owner, or notes that it has lost another.
///
/// # Safety
/// `block` is valid for the counted type `tag`.
#[inline(never)]
unsafe extern "C" fn finish_release(block: *mut u32, tag: Tag) {
    // SAFETY: a counted block starts with its count, and at zero it has no owner.
    unsafe {
        if *block != 0 {
            notes::note(block as u64, tag);
        } else if tag == Tag::String {
            Str::destroy(block.cast());
        } else {
            release::destroy(block as u64, tag);
        }
    }
}

/// Implements `Clone` and `Drop` for a transparent pointer to a block that starts with its count.
macro_rules! counted_pointer {
    ($type:ty, $tag:ident) => {
        impl $type {
            /// It as a value without a count of its own.
            #[inline(always)]
            pub fn peek_value(&self) -> $crate::value::Peek<'_> {
                // SAFETY: `self` keeps the count for as long as it is borrowed.
                unsafe { $crate::value::Peek::new($crate::value::Tag::$tag, self.0.as_ptr() as u64) }
            }
        }

        impl Clone for $type {
            #[inline(always)]
            fn clone(&self) -> Self {
                // SAFETY: the block starts with its count, and `self` keeps it alive.
                unsafe { *self.0.as_ptr().cast::<u32>() += 1 };
                Self(self.0)
            }
        }

        impl Drop for $type {
            #[inline(always)]
            fn drop(&mut self) {
                // SAFETY: `self` owns one count of the block.
                unsafe { $crate::value::release_one(self.0.as_ptr().cast(), $crate::value::Tag::$tag) };
            }
        }
    };
}
use counted_pointer;

impl Default for Value {
    fn default() -> Self {
        Self::NULL
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(value: bool) -> Self {
        Self::new(Tag::Bool, value.into())
    }
}

impl From<i64> for Value {
    #[inline(always)]
    fn from(value: i64) -> Self {
        Self::new(Tag::Int, value as u64)
    }
}

impl From<usize> for Value {
    #[inline(always)]
    fn from(value: usize) -> Self {
        Self::from(value as i64)
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self::new(Tag::Float, value.to_bits())
    }
}

impl From<&[u8]> for Value {
    fn from(bytes: &[u8]) -> Self {
        Str::new(bytes).into()
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Self {
        Self::from(&bytes[..])
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::from(text.as_bytes())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tag {
            Tag::Undef | Tag::Callee | Tag::Class | Tag::Iteration | Tag::Ref => self.tag.fmt(out),
            _ => self.view().fmt(out),
        }
    }
}
