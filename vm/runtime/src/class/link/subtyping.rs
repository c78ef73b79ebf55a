//! Whether one declared type is a subtype of another, judged by the classes that are known so far.

use minivm_lang::opline::{Name, TypeDeclaration, TypeMask};
use rustc_hash::FxHashSet;

use crate::class::table::Entry;
use crate::object::type_text;
use crate::{Class, Vm};

/// Ordered so that the least of several is their conjunction, and the greatest their disjunction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Answer {
    No,
    /// It depends on a class that is not loaded.
    Unknown,
    Yes,
}

impl Answer {
    pub fn holds(self) -> bool {
        self == Self::Yes
    }
}

impl From<bool> for Answer {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

fn all(answers: impl Iterator<Item = Answer>) -> Answer {
    answers.min().unwrap_or(Answer::Yes)
}

fn any(answers: impl Iterator<Item = Answer>) -> Answer {
    answers.max().unwrap_or(Answer::No)
}

#[derive(Clone, Copy)]
pub(super) struct Type<'a> {
    pub declared: &'a TypeDeclaration,
    /// What `self` means.
    pub scope: &'static Class,
}

impl<'a> Type<'a> {
    fn resolve(self, name: &'a [u8]) -> &'a [u8] {
        match (name, self.scope.parent) {
            (b"self" | b"static", _) => &self.scope.name,
            (b"parent", Some(parent)) => &parent.name,
            _ => name,
        }
    }

    /// As messages print it, with `self` and `parent` spelled out.
    pub fn text(self) -> Vec<u8> {
        type_text(self.declared, Some(self.scope), None)
    }
}

fn is_static(names: &[Name]) -> bool {
    matches!(names, [name] if **name == *b"static")
}

pub(super) struct Subtyping<'vm> {
    pub vm: &'vm Vm,
    /// The classes to load for the answers that were `Unknown`.
    pub missing: Vec<Name>,
}

impl<'vm> Subtyping<'vm> {
    pub fn new(vm: &'vm Vm) -> Self {
        Self { vm, missing: Vec::new() }
    }

    /// `None` is the lack of a type, which is the same as no other.
    pub fn are_equivalent(&mut self, one: Option<Type>, other: Option<Type>) -> Answer {
        match (one, other) {
            (Some(one), Some(other)) => self.is_subtype(one, other).min(self.is_subtype(other, one)),
            _ => (one.is_none() && other.is_none()).into(),
        }
    }

    pub fn is_subtype(&mut self, narrow: Type, wide: Type) -> Answer {
        let (narrow_mask, wide_mask) = (narrow.declared.mask, wide.declared.mask);
        if narrow_mask == TypeMask::NEVER || (wide_mask == TypeMask::MIXED && narrow_mask != TypeMask::VOID) {
            return Answer::Yes;
        }
        if !wide_mask.contains(narrow_mask) {
            return Answer::No;
        }
        let answer = all(narrow.declared.classes.iter().map(|names| self.is_covered(names, narrow, wide)));
        if answer == Answer::Unknown {
            for side in [narrow, wide] {
                let names = side.declared.classes.iter().flatten().map(|name| side.resolve(name));
                self.missing.extend(names.filter(|name| self.vm.class_entry(name).is_none()).map(Name::from));
            }
        }
        answer
    }

    /// Whether `wide` takes every object that is an instance of all of `names`, which are part of `narrow`.
    fn is_covered(&self, names: &[Name], narrow: Type, wide: Type) -> Answer {
        let own = || names.iter().map(|name| narrow.resolve(name));
        let by_alternative = wide.declared.classes.iter().map(|required| match is_static(required) {
            // In a final class, `static` can only be the class itself.
            true if !is_static(names) => {
                let is_own_class = own().any(|name| name.eq_ignore_ascii_case(&narrow.scope.name));
                (narrow.scope.declaration.modifiers.is_final && is_own_class).into()
            }
            true => Answer::Yes,
            false => all(required.iter().map(|base| any(own().map(|name| self.derives(name, wide.resolve(base)))))),
        });
        let exists = |name| if self.vm.class_entry(name).is_some() { Answer::Yes } else { Answer::Unknown };
        let by_mask = own().map(|name| match wide.declared.mask {
            mask if mask.contains(TypeMask::OBJECT) => exists(name),
            mask if mask.contains(TypeMask::CALLABLE) => self.derives(name, b"Closure"),
            _ => Answer::No,
        });
        any(by_alternative.chain(by_mask))
    }

    /// `instanceof` between names, of which either may be in the middle of its declaration.
    fn derives(&self, name: &[u8], base: &[u8]) -> Answer {
        if name.eq_ignore_ascii_case(base) {
            return Answer::Yes;
        }
        let (Some(entry), Some(base)) = (self.vm.class_entry(name), self.vm.class_entry(base)) else {
            return Answer::Unknown;
        };
        let (mut pending, mut seen) = (vec![entry], FxHashSet::default());
        while let Some(entry) = pending.pop() {
            match (&entry, &base) {
                _ if std::ptr::eq(entry.declaration(), base.declaration()) => return Answer::Yes,
                (Entry::Announced(declaration, _), _) if seen.insert(declaration.name.clone()) => {
                    let ancestors = declaration.parent.as_deref().into_iter().chain(declaration.interface_names());
                    pending.extend(ancestors.filter_map(|name| self.vm.class_entry(name)));
                }
                (Entry::Linked(class) | Entry::Ready(class), Entry::Linked(base) | Entry::Ready(base))
                    if class.is_a(base) =>
                {
                    return Answer::Yes;
                }
                _ => {}
            }
        }
        Answer::No
    }
}
