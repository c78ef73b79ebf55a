//! Sets of tags: what a value may be.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use minivm_lang::opline::{TypeDeclaration, TypeMask};
use minivm_runtime::Tag;
use minivm_runtime::builtin::Builtin;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TagSet(u16);

impl TagSet {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self::between(Tag::Undef, Tag::Ref);
    pub const UNCOUNTED: Self = Self::between(Tag::Undef, Tag::Class);
    pub const COUNTED: Self = Self::between(Tag::String, Tag::Ref);
    /// Those whose release can lead to a destructor.
    pub const CONTAINERS: Self = Self::between(Tag::Resource, Tag::Ref);
    pub const WITH_PAYLOAD: Self = Self::between(Tag::Bool, Tag::Ref);
    /// Defined, and no reference.
    pub const PLAIN: Self = Self::between(Tag::Null, Tag::Object);
    pub const NO_REFERENCE: Self = Self::between(Tag::Undef, Tag::Object);
    /// What `isset` accepts.
    pub const SET: Self = Self::between(Tag::Bool, Tag::Object);

    pub const fn of(tag: Tag) -> Self {
        Self(1 << tag as u8)
    }

    pub const fn between(low: Tag, high: Tag) -> Self {
        Self((2 << high as u8) - (1 << low as u8))
    }

    fn of_values_where(holds: impl Fn(TypeMask) -> bool) -> Self {
        let tags = [Tag::Null, Tag::Bool, Tag::Int, Tag::Float, Tag::String, Tag::Resource, Tag::Array, Tag::Object];
        tags.into_iter().filter(|tag| holds(tag.type_mask())).fold(Self::NONE, |set, tag| set | Self::of(tag))
    }

    /// The tags whose every value has one of these types.
    pub fn accepted_by(mask: TypeMask) -> Self {
        Self::of_values_where(|own| mask.contains(own))
    }

    /// The tags that a value which has passed the declaration can have.
    pub fn allowed_by(declared: &TypeDeclaration) -> Self {
        if declared.mask.intersects(TypeMask(TypeMask::CALLABLE.0 | TypeMask::VOID.0 | TypeMask::NEVER.0)) {
            return Self::PLAIN;
        }
        let objects = if declared.classes.is_empty() { Self::NONE } else { Self::of(Tag::Object) };
        Self::of_values_where(|own| declared.mask.intersects(own)) | objects
    }

    /// The tags that a builtin's result can have.
    pub fn returned_by(builtin: &Builtin) -> Self {
        match builtin.result {
            TypeMask::VOID => Self::of(Tag::Null),
            types if types.contains(TypeMask::MIXED) => Self::PLAIN,
            types => Self::of_values_where(|own| types.intersects(own)),
        }
    }

    pub fn bits(self) -> i64 {
        self.0.into()
    }

    pub fn has(self, tag: Tag) -> bool {
        self.meets(Self::of(tag))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn may_be_counted(self) -> bool {
        self.meets(Self::COUNTED)
    }

    pub fn only(self) -> Option<Tag> {
        self.0.is_power_of_two().then(|| self.lowest())
    }

    /// Of a set that is not empty. So are `highest` and `hull`.
    pub fn lowest(self) -> Tag {
        Tag::ALL[self.0.trailing_zeros() as usize]
    }

    pub fn highest(self) -> Tag {
        Tag::ALL[self.0.ilog2() as usize]
    }

    /// The least superset that one comparison can test for.
    pub fn hull(self) -> Self {
        Self::between(self.lowest(), self.highest())
    }

    pub fn iter(self) -> impl Iterator<Item = Tag> {
        Tag::ALL.into_iter().filter(move |&tag| self.has(tag))
    }
}

impl BitOr for TagSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for TagSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for TagSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for TagSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for TagSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.iter().map(|tag| format!("{tag:?}")).collect::<Vec<_>>().join("|"))
    }
}
