//! PHP values as the builder holds them.

use minivm_runtime::Tag;

use crate::ir::{Class, Val};
use crate::tags::TagSet;

/// An unboxed value of a known type. A type without a payload has zero for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub tag: Tag,
    pub payload: Val,
}

macro_rules! constructors {
    ($($name:ident $tag:ident),*) => {$(
        pub fn $name(payload: Val) -> Self {
            Self { tag: Tag::$tag, payload }
        }
    )*};
}

impl Item {
    pub const NULL: Self = Self { tag: Tag::Null, payload: Val::ZERO };
    pub const UNDEF: Self = Self { tag: Tag::Undef, payload: Val::ZERO };

    constructors!(int Int, float Float, bool Bool, string String, array Array, object Object, callee Callee, class Class, reference Ref);

    pub fn borrowed(self) -> Held {
        Datum::from(self).borrowed()
    }

    pub fn owned(self) -> Held {
        Datum::from(self).owned()
    }
}

/// A value whose tag may be known only when the code runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Datum {
    /// What the tag can be.
    pub tags: TagSet,
    pub tag: Val,
    /// In either class of register, and anything for a type that has none.
    pub payload: Val,
}

impl From<Item> for Datum {
    fn from(Item { tag, payload }: Item) -> Self {
        Self { tags: TagSet::of(tag), tag: Val::of_tag(tag), payload }
    }
}

impl Datum {
    pub fn is(self, tag: Tag) -> bool {
        self.tags == TagSet::of(tag)
    }

    /// The same, on a path where it is known to be among `tags`.
    pub fn among(self, tags: TagSet) -> Self {
        let tags = self.tags & tags;
        Self { tags, tag: tags.only().map_or(self.tag, Val::of_tag), payload: self.payload }
    }

    pub fn borrowed(self) -> Held {
        Held { datum: self, is_owned: false }
    }

    pub fn owned(self) -> Held {
        Held { datum: self, is_owned: true }
    }
}

/// A value on its way from one place to another, with or without a count of its own.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Held {
    pub datum: Datum,
    pub is_owned: bool,
}

/// The kind of register that suits the payload of a value with these tags.
pub fn class_of(tags: TagSet) -> Class {
    if tags == TagSet::of(Tag::Float) { Class::Float } else { Class::Int }
}
