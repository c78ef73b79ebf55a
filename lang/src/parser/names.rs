//! Identifiers, names, types and attributes.

use super::{Parsed, Parser, T};
use crate::ast::{Args, Attribute, AttributeGroup, Ident, Name, NameKind, Type};
use crate::error::CompileError;

pub(super) fn is_name(kind: T) -> bool {
    matches!(kind, T::Identifier | T::QualifiedName | T::FullyQualifiedName | T::RelativeName)
}

pub(super) fn is_class_name(kind: T) -> bool {
    is_name(kind) || kind == T::Static
}

/// Whether the token can name a class member or an argument, as nearly all keywords can.
pub(super) fn is_member_name(kind: T) -> bool {
    kind == T::Identifier || kind.is_keyword() && kind != T::HaltCompiler
}

/// Whether the token can start the type of a parameter or property.
pub(super) fn starts_type(kind: T) -> bool {
    is_name(kind) || matches!(kind, T::Array | T::Callable | T::Question | T::LeftParen)
}

/// Whether `static` is a type here. Before a parameter or property it would be a modifier.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StaticType {
    Allowed,
    Refused,
}

impl Parser<'_> {
    /// Consumes the current token as an identifier, whatever it is.
    pub(super) fn any_ident(&mut self) -> Ident {
        let pos = self.pos();
        let token = self.advance();
        if token.kind.is_keyword() {
            self.keywords_as_names.push(token.start);
        }
        Ident { text: self.text(token).into(), pos }
    }

    pub(super) fn ident(&mut self) -> Parsed<Ident> {
        if self.at(T::Identifier) { Ok(self.any_ident()) } else { Err(self.unexpected(&[T::Identifier])) }
    }

    pub(super) fn member_name(&mut self) -> Parsed<Ident> {
        if !is_member_name(self.token.kind) {
            return Err(self.unexpected(&[]));
        }
        if self.text(self.token) == b"<?=" {
            return Err(CompileError::parse("Cannot use \"<?=\" as an identifier", self.pos()).into());
        }
        Ok(self.any_ident())
    }

    /// Parses `$name`, and returns it without the `$`.
    pub(super) fn variable_name(&mut self) -> Parsed<Ident> {
        let pos = self.pos();
        let token = self.expect(T::Variable)?;
        Ok(Ident { text: self.text(token)[1..].into(), pos })
    }

    /// Consumes a name, or a keyword that stands for one.
    pub(super) fn any_name(&mut self) -> Name {
        let pos = self.pos();
        let token = self.advance();
        let text = self.text(token);
        let (kind, text) = match token.kind {
            T::Identifier => (NameKind::Unqualified, text.into()),
            T::QualifiedName => (NameKind::Qualified, text.into()),
            T::FullyQualifiedName => (NameKind::FullyQualified, text[1..].into()),
            T::RelativeName => (NameKind::Relative, text["namespace\\".len()..].into()),
            _ => (NameKind::Unqualified, text.to_ascii_lowercase().into()),
        };
        Name { text, kind, pos }
    }

    pub(super) fn class_name(&mut self) -> Parsed<Name> {
        if is_class_name(self.token.kind) { Ok(self.any_name()) } else { Err(self.unexpected(&[])) }
    }

    pub(super) fn class_names(&mut self) -> Parsed<Vec<Name>> {
        self.separated(T::Comma, Self::class_name)
    }

    /// Parses the type of a parameter or property, if there is one.
    pub(super) fn optional_type(&mut self) -> Parsed<Option<Type>> {
        starts_type(self.token.kind).then(|| self.ty(StaticType::Refused)).transpose()
    }

    /// Parses `: type`, if it is there.
    pub(super) fn return_type(&mut self) -> Parsed<Option<Type>> {
        self.after(T::Colon, |parser| parser.ty(StaticType::Allowed))
    }

    pub(super) fn ty(&mut self, static_type: StaticType) -> Parsed<Type> {
        if self.eat(T::Question) {
            return Ok(Type::Nullable(self.type_name(static_type)?));
        }
        if !self.at(T::LeftParen) {
            match self.peek(1) {
                T::Bar => {}
                T::Ampersand => return self.intersection(static_type),
                _ => return Ok(Type::Name(self.type_name(static_type)?)),
            }
        }
        let members = self.separated(T::Bar, |parser| parser.union_member(static_type))?;
        if members.len() == 1 { Err(self.unexpected(&[T::Bar])) } else { Ok(Type::Union(members)) }
    }

    fn union_member(&mut self, static_type: StaticType) -> Parsed<Type> {
        if !self.eat(T::LeftParen) {
            return Ok(Type::Name(self.type_name(static_type)?));
        }
        let intersection = self.intersection(static_type)?;
        self.expect_listing(T::RightParen, &[T::Ampersand, T::RightParen])?;
        Ok(intersection)
    }

    fn intersection(&mut self, static_type: StaticType) -> Parsed<Type> {
        let names = self.separated(T::Ampersand, |parser| parser.type_name(static_type))?;
        if names.len() == 1 { Err(self.unexpected(&[T::Ampersand])) } else { Ok(Type::Intersection(names)) }
    }

    fn type_name(&mut self, static_type: StaticType) -> Parsed<Name> {
        match self.token.kind {
            T::Static if static_type == StaticType::Refused => Err(self.unexpected(&[])),
            T::Array | T::Callable => Ok(self.any_name()),
            _ => self.class_name(),
        }
    }

    /// Parses any number of `#[..]`.
    pub(super) fn attributes(&mut self) -> Parsed<Vec<AttributeGroup>> {
        let mut groups = Vec::new();
        while self.eat(T::AttributeStart) {
            let attributes = self.comma_list(is_class_name, |parser| {
                let name = parser.class_name()?;
                let args = if parser.at(T::LeftParen) { *parser.arguments()? } else { Args::default() };
                Ok(Attribute { name, args })
            })?;
            self.expect(T::RightBracket)?;
            groups.push(AttributeGroup { attributes });
        }
        Ok(groups)
    }
}
