//! Modifiers, and the combinations that PHP refuses while parsing.

use super::{Parsed, Parser, T};
use crate::ast::Modifiers as M;

/// What a list of modifiers belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Method,
    Property,
    Constant,
    Parameter,
    Hook,
}

impl Target {
    fn noun(self) -> &'static str {
        match self {
            Target::Method => "method",
            Target::Property => "property",
            Target::Constant => "class constant",
            Target::Parameter => "parameter",
            Target::Hook => "property hook",
        }
    }

    fn allowed(self) -> M {
        let parameter = M::VISIBILITY.with(M::SET_VISIBILITY).with(M::READONLY).with(M::FINAL);
        match self {
            Target::Method => M::VISIBILITY.with(M::STATIC).with(M::ABSTRACT).with(M::FINAL),
            Target::Property => parameter.with(M::STATIC).with(M::ABSTRACT),
            Target::Constant => M::VISIBILITY.with(M::FINAL),
            Target::Parameter => parameter,
            Target::Hook => M::FINAL,
        }
    }
}

pub(super) fn modifier(kind: T) -> Option<M> {
    Some(match kind {
        T::Public => M::PUBLIC,
        T::Protected => M::PROTECTED,
        T::Private => M::PRIVATE,
        T::PublicSet => M::PUBLIC_SET,
        T::ProtectedSet => M::PROTECTED_SET,
        T::PrivateSet => M::PRIVATE_SET,
        T::Static => M::STATIC,
        T::Abstract => M::ABSTRACT,
        T::Final => M::FINAL,
        T::Readonly => M::READONLY,
        _ => return None,
    })
}

fn spelling(kind: T) -> &'static str {
    kind.description().trim_matches('"')
}

impl Parser<'_> {
    /// Consumes modifiers before it is known what they belong to.
    pub(super) fn modifier_tokens(&mut self) -> Vec<T> {
        std::iter::from_fn(|| modifier(self.token.kind).map(|_| self.advance().kind)).collect()
    }

    pub(super) fn modifiers(&mut self, target: Target) -> Parsed<M> {
        let tokens = self.modifier_tokens();
        self.check_modifiers(&tokens, target)
    }

    pub(super) fn check_modifiers(&self, tokens: &[T], target: Target) -> Parsed<M> {
        tokens.iter().try_fold(M::NONE, |so_far, &kind| {
            let new = modifier(kind).filter(|&new| target.allowed().has(new)).ok_or_else(|| {
                self.fatal(format!("Cannot use the {} modifier on a {}", spelling(kind), target.noun()))
            })?;
            if [M::VISIBILITY, M::SET_VISIBILITY].into_iter().any(|group| so_far.has(group) && new.has(group)) {
                return Err(self.fatal("Multiple access type modifiers are not allowed"));
            }
            self.add_modifier(so_far, new, kind, target.noun())
        })
    }

    /// Parses the modifiers before `class`.
    pub(super) fn class_modifiers(&mut self, is_anonymous: bool) -> Parsed<M> {
        let mut modifiers = M::NONE;
        while let kind @ (T::Abstract | T::Final | T::Readonly) = self.token.kind {
            if is_anonymous && kind != T::Readonly {
                return Err(self.fatal(format!("Cannot use the {} modifier on an anonymous class", spelling(kind))));
            }
            modifiers = self.add_modifier(modifiers, modifier(kind).unwrap_or_default(), kind, "class")?;
            self.advance();
        }
        match self.token.kind {
            T::Class => Ok(modifiers),
            _ if is_anonymous => Err(self.unexpected(&[T::Class])),
            _ => Err(self.unexpected(&[T::Abstract, T::Final, T::Readonly, T::Class])),
        }
    }

    fn add_modifier(&self, so_far: M, new: M, kind: T, noun: &str) -> Parsed<M> {
        let all = so_far.with(new);
        if so_far.has(new) {
            Err(self.fatal(format!("Multiple {} modifiers are not allowed", spelling(kind))))
        } else if all.has(M::ABSTRACT) && all.has(M::FINAL) {
            Err(self.fatal(format!("Cannot use the final modifier on an abstract {noun}")))
        } else {
            Ok(all)
        }
    }
}
