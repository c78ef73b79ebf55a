//! What an opline met.
//!
//! A step is one true observation, and beside that what has differed in others that were [alike](super::likeness). So code
//! that guards what the first had is always right, and may only be less useful than code that heeds the rest.

use std::fmt;
use std::mem::replace;
use std::ops::Deref;
use std::rc::Rc;

use minivm_runtime::builtin::Elements;
use minivm_runtime::interpreter::Phase;
use minivm_runtime::object::Pause;
use minivm_runtime::value::array::{Layout, Shape};
use minivm_runtime::{Class, Property, Tag};

use super::Suspect;
use crate::site::Pinned;
use crate::tags::TagSet;

/// What a slot, a constant or an element held.
#[derive(Clone, Copy, PartialEq)]
pub struct Seen {
    pub is_reference: bool,
    /// Whether a typed property held the reference.
    pub is_typed: bool,
    /// Of the content, if it was a reference. So is all that follows.
    pub tag: Tag,
    pub tags: TagSet,
    /// The payload, or the length of a string or a record, as near as it fits.
    pub number: i32,
    pub length_varies: bool,
    /// Whether an integer has ever been one that a hash needs its seed for.
    pub has_been_large: bool,
    /// Whether a string was a few digits and nothing else.
    pub is_digits: bool,
    pub layout: Layout,
    pub layout_varies: bool,
    /// The id of a record's shape, if it has had only one. Otherwise zero.
    pub shape: u16,
    /// Whether an array has ever had other owners.
    pub shared: bool,
    /// An object's class, or the class itself.
    pub class: Option<&'static Class>,
    pub class_varies: bool,
}

impl Seen {
    pub const NOTHING: Self = Self {
        is_reference: false,
        is_typed: false,
        tag: Tag::Undef,
        tags: TagSet::of(Tag::Undef),
        number: 0,
        length_varies: false,
        has_been_large: false,
        is_digits: false,
        layout: Layout::Empty,
        layout_varies: false,
        shape: 0,
        shared: false,
        class: None,
        class_varies: false,
    };

    /// The tag as stored.
    pub fn outer_tag(self) -> Tag {
        if self.is_reference { Tag::Ref } else { self.tag }
    }

    pub fn known_shape(self) -> Option<&'static Shape> {
        Shape::with_id(self.shape.into())
    }

    pub fn outer_tags(self) -> TagSet {
        if self.is_reference { TagSet::of(Tag::Ref) } else { self.tags }
    }

    /// Says whether that has changed it, as the other methods of this name do.
    #[inline(always)]
    fn absorb(&mut self, other: Self) -> bool {
        let is_simple = other.tag < Tag::String && other.tag != Tag::Class;
        // No guard rests on this one, so it is nothing new.
        self.has_been_large |= other.has_been_large;
        if is_simple && self.tags.has(other.tag) { false } else { self.absorb_details(other) }
    }

    fn absorb_details(&mut self, other: Self) -> bool {
        let before = *self;
        self.tags |= other.tags;
        self.shared |= other.shared;
        self.length_varies |= (other.tag == Tag::String || other.shape != 0) && other.number != self.number;
        if other.layout == Layout::Record && other.shape != self.shape {
            self.shape = 0;
        }
        self.class = self.class.or(other.class);
        self.class_varies |= other.class.is_some() && other.class != self.class;
        if (other.tag == Tag::Array || other.layout != Layout::Empty) && other.layout != self.layout {
            self.layout_varies = true;
            // Where appends differ, lists end up with the later of two layouts.
            if other.layout as u8 > self.layout as u8 {
                self.layout = other.layout;
            }
        }
        *self != before
    }
}

/// An array that an object has, and that an access to the object comes down to searching.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holding {
    DynamicProperties,
    Elements(Elements),
    /// [Those](minivm_runtime::builtin::Handlers::has_values_by_id) that are found under the ids of objects.
    ValuesById,
}

/// What stood for the integer that an array was searched for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spelling {
    Digits,
    Bool,
    /// Its id.
    Object,
}

/// One access to an element or a property.
#[derive(Clone, Copy)]
pub struct Level {
    pub container: Seen,
    /// With this, all that `container` says of arrays is about that one.
    pub holding: Option<Holding>,
    pub key: Seen,
    /// With this, `key` is the integer that the operand came to.
    pub spelling: Option<Spelling>,

    /// Where the key was in a hash, the index if that was within a list or a string, or a property's slot.
    pub position: Option<u32>,
    pub position_varies: bool,
    /// Whether there has ever been no such position.
    pub was_missing: bool,
    /// Undefined if it was always missing.
    pub element: Seen,
    /// Whether the element was always found with no search: under the very string that was asked for, not just an equal
    /// one, or in a `foreach` with no hole before it.
    pub is_direct: bool,
    /// Whether it was at least once, before another step showed otherwise.
    pub was_direct: bool,
    /// Whether a name was asked for, and the declared property without hooks that it meant.
    pub is_member: bool,
    pub property: Option<&'static Property>,
    /// Whether that is one of `$this` that the method's own class has, so that every class of `$this` has it in one slot.
    pub is_of_scope: bool,
}

impl Level {
    /// For an access that found `element` at `position`, and is special in no way.
    pub fn new(container: Seen, key: Seen, position: Option<u32>, element: Seen) -> Self {
        let (position_varies, is_direct, was_direct, is_member, property, is_of_scope) = Default::default();
        let was_missing = position.is_none();
        Self {
            container,
            holding: None,
            key,
            spelling: None,
            position,
            position_varies,
            was_missing,
            element,
            is_direct,
            was_direct,
            is_member,
            property,
            is_of_scope,
        }
    }

    pub fn is_in_array(&self) -> bool {
        (self.container.tag == Tag::Array || self.holding.is_some()) && !self.is_member
    }

    /// Whether it is a search in an array that takes no conversion of the key.
    pub fn is_locatable(&self) -> bool {
        let takes_strings = self.container.layout.has_names() || self.container.layout == Layout::Empty;
        let is_key = self.key.tag == Tag::Int || (self.key.tag == Tag::String && takes_strings);
        self.is_in_array() && is_key
    }

    pub fn exists(&self) -> bool {
        (self.is_locatable() || self.property.is_some()) && self.element.tag != Tag::Undef
    }

    fn absorb(&mut self, other: &Self) -> bool {
        let flags =
            |level: &Self| (level.position.is_some(), level.position_varies, level.was_missing, level.is_direct);
        let (before, mut has_changed) =
            (flags(self), self.container.absorb(other.container) | self.key.absorb(other.key));
        self.was_direct |= self.is_direct || other.is_direct;
        match (self.position, other.position) {
            (_, None) => self.was_missing = true,
            (None, Some(_)) => {
                (self.position, self.element, self.is_direct) = (other.position, other.element, other.is_direct)
            }
            (Some(own), Some(theirs)) => {
                self.position_varies |= own != theirs;
                self.is_direct &= other.is_direct;
                has_changed |= self.element.absorb(other.element);
            }
        }
        has_changed || flags(self) != before
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Went on at this opline of the same frame.
    At(u32),
    Entered,
    Returned,
    Threw,
}

/// The header of a frame that a step entered.
#[derive(Clone, Copy)]
pub struct Entered {
    pub function: Pinned,
    pub arguments: u32,
    pub flags: u32,
    /// Where a generator resumed.
    pub pause: Option<&'static Pause>,
}

#[derive(Clone)]
pub struct Step {
    pub phase: Phase,
    pub op1: Seen,
    pub op2: Seen,
    /// The type of the value that the opline computed, if `helpers::can_evaluate` it.
    pub produced: Option<Tag>,
    /// The elements that the opline went through, outermost first.
    pub levels: Box<[Level]>,
    /// The type of the frame's context, if it has one.
    pub context: Option<Tag>,
    /// The function of the call's window, or of the closure that is to be called.
    pub callee: Option<Pinned>,
    /// Whether `SendUnpack` or `SendArray` spread a plain list or record first, or `DoFcall` had collected a short one.
    pub spreads: bool,
    /// Whether a search that runs no code could settle what no cache could: a method, a callable, a property or a variable
    /// by its name, or the next step of a `foreach` over an object.
    pub is_found_by_name: bool,
    /// Whether the opline has ever printed, warned or called PHP code from Rust, none of which can be done without a frame.
    pub needed_frame: bool,
    /// Whether `Return` has ever had a [rare ending](minivm_runtime::FrameHeader::RARE_ENDING).
    pub had_extras: bool,
    /// Whether the opline raised a diagnostic, threw without being meant to, or ended a generator in a rare way.
    pub unusual: bool,
    pub outcome: Outcome,
    /// Read as the step's own fields.
    pub(super) details: Option<Box<Details>>,
}

/// What most steps lack.
#[derive(Clone)]
pub struct Details {
    /// What the result held before, if it is a CV or is updated.
    pub destination: Seen,
    /// A builtin's arguments, the slots of the closure or generator that the opline works on, the elements of a list that
    /// is spread, or at a loop's head the slots that the loop [uses](super::LoopUse).
    pub arguments: Vec<Seen>,
    /// Past the first phase: what the frame that the opline called has returned. Or the global that it reads.
    pub returned: Seen,
    /// The second temporary of a `foreach`, or of `AssignJoined`.
    pub progress: Seen,
    pub entered: Option<Entered>,
    /// Only for a profiler.
    pub suspects: Vec<Rc<Suspect>>,
}

impl Details {
    const NONE: &Self = &Self {
        destination: Seen::NOTHING,
        arguments: Vec::new(),
        returned: Seen::NOTHING,
        progress: Seen::NOTHING,
        entered: None,
        suspects: Vec::new(),
    };

    fn absorb(&mut self, other: &Self) -> bool {
        let mut has_changed = false;
        let own =
            [&mut self.destination, &mut self.returned, &mut self.progress].into_iter().chain(&mut self.arguments);
        let theirs = [&other.destination, &other.returned, &other.progress].into_iter().chain(&other.arguments);
        for (own, theirs) in own.zip(theirs) {
            has_changed |= own.absorb(*theirs);
        }
        for suspect in &other.suspects {
            if !self.suspects.iter().any(|known| Rc::ptr_eq(known, suspect)) {
                self.suspects.push(suspect.clone());
            }
        }
        has_changed
    }
}

impl Deref for Step {
    type Target = Details;

    fn deref(&self) -> &Details {
        self.details.as_deref().unwrap_or(Details::NONE)
    }
}

impl Step {
    pub(super) fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_with(|| Box::new(Details::NONE.clone()))
    }

    /// Takes in a step that is alike, and says whether that has told anything new.
    pub(super) fn absorb(&mut self, other: &Self) -> bool {
        let mut has_changed = other.needed_frame && !replace(&mut self.needed_frame, true);
        has_changed |= other.had_extras && !replace(&mut self.had_extras, true);
        has_changed |= self.op1.absorb(other.op1) | self.op2.absorb(other.op2);
        for (own, theirs) in self.levels.iter_mut().zip(&other.levels) {
            has_changed |= own.absorb(theirs);
        }
        if self.details.is_some() || other.details.is_some() {
            has_changed |= self.details_mut().absorb(other);
        }
        has_changed
    }

    /// The functions that it points to.
    pub fn functions(&self) -> impl Iterator<Item = Pinned> {
        self.callee.into_iter().chain(self.entered.map(|entered| entered.function))
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |tag: Tag| match (tag, self.class) {
            (Tag::Array, _) if !self.layout_varies => format!("{:?} array", self.layout).to_lowercase(),
            (Tag::Object, Some(class)) if !self.class_varies => String::from_utf8_lossy(class.display_name()).into(),
            _ => format!("{tag:?}").to_lowercase(),
        };
        let names: Vec<String> = self.tags.iter().map(name).collect();
        write!(out, "{}{}", if self.is_reference { "&" } else { "" }, names.join("|"))
    }
}
