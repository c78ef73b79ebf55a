//! Classes, interfaces, traits and enums.

use super::expr::node;
use super::modifiers::{Target, modifier};
use super::names::{StaticType, is_class_name, is_member_name};
use super::{Parsed, Parser, T};
use crate::ast::{
    AttributeGroup, ClassDecl, ClassKind, ConstGroup, ConstItem, EnumCase, Expr, ExprKind, FunctionKind, Ident, Member,
    Modifiers, Pos, Property, PropertyGroup, TraitAdaptation, TraitUse,
};

impl Parser<'_> {
    pub(super) fn at_class_declaration(&mut self) -> bool {
        match self.token.kind {
            T::Class | T::Interface | T::Trait | T::Enum | T::Abstract | T::Final => true,
            T::Readonly => self.peek(1) != T::LeftParen,
            _ => false,
        }
    }

    pub(super) fn class_declaration(&mut self, attributes: Vec<AttributeGroup>) -> Parsed<Box<ClassDecl>> {
        let (kind, modifiers) = match self.token.kind {
            T::Interface => (ClassKind::Interface, Modifiers::NONE),
            T::Trait => (ClassKind::Trait, Modifiers::NONE),
            T::Enum => (ClassKind::Enum, Modifiers::NONE),
            _ => (ClassKind::Class, self.class_modifiers(false)?),
        };
        let mut class = self.class_keyword(kind, modifiers, attributes);
        class.name = Some(self.ident()?);
        self.class_rest(&mut class)?;
        Ok(class)
    }

    /// Parses what follows a `new` at `start` that names no class.
    pub(super) fn anonymous_class(&mut self, start: Pos) -> Parsed<Expr> {
        let attributes = self.attributes()?;
        let modifiers = self.class_modifiers(true)?;
        let mut class = self.class_keyword(ClassKind::Class, modifiers, attributes);
        let args = if self.at(T::LeftParen) { self.arguments()? } else { Box::default() };
        self.class_rest(&mut class)?;
        let pos = start.on_line_of(class.pos);
        Ok(node(ExprKind::NewAnonymous { class, args }, pos))
    }

    #[inline(never)]
    fn class_keyword(
        &mut self,
        kind: ClassKind,
        modifiers: Modifiers,
        attributes: Vec<AttributeGroup>,
    ) -> Box<ClassDecl> {
        let pos = self.pos();
        self.advance();
        Box::new(ClassDecl {
            kind,
            name: None,
            modifiers,
            parent: None,
            interfaces: Vec::new(),
            backing_type: None,
            members: Vec::new(),
            attributes,
            doc_comment: None,
            pos,
            end_line: pos.line,
        })
    }

    /// Parses from after the name to the closing brace.
    fn class_rest(&mut self, class: &mut ClassDecl) -> Parsed<()> {
        match class.kind {
            ClassKind::Class => class.parent = self.after(T::Extends, Self::class_name)?,
            ClassKind::Enum => class.backing_type = self.return_type()?,
            ClassKind::Interface | ClassKind::Trait => {}
        }
        let before_interfaces = if class.kind == ClassKind::Interface { T::Extends } else { T::Implements };
        if class.kind != ClassKind::Trait && self.eat(before_interfaces) {
            class.interfaces = self.class_names()?;
        }
        class.doc_comment = self.take_doc_comment();
        self.expect(T::LeftBrace)?;
        while !self.at(T::RightBrace) {
            class.members.push(self.nested(Self::member)?);
        }
        class.end_line = self.advance().line;
        Ok(())
    }

    fn member(&mut self) -> Parsed<Member> {
        if self.at(T::Use) {
            return self.trait_use();
        }
        let start = self.pos();
        let attributes = self.attributes()?;
        let modifiers = self.modifier_tokens();
        match self.token.kind {
            T::Function => {
                let modifiers = self.check_modifiers(&modifiers, Target::Method)?;
                self.function(FunctionKind::Method, modifiers, attributes).map(Member::Method)
            }
            T::Const => self.constants(self.check_modifiers(&modifiers, Target::Constant)?, attributes, start),
            _ if !modifiers.is_empty() => {
                self.properties(self.check_modifiers(&modifiers, Target::Property)?, attributes, start)
            }
            T::Var => {
                self.advance();
                self.properties(Modifiers::PUBLIC, attributes, start)
            }
            T::Case => self.enum_case(attributes),
            _ => Err(self.unexpected(&[T::Function])),
        }
    }

    #[inline(never)]
    fn properties(&mut self, modifiers: Modifiers, attributes: Vec<AttributeGroup>, start: Pos) -> Parsed<Member> {
        let ty = self.optional_type()?;
        let pos = start.on_line_of(ty.as_ref().map_or(self.pos(), |ty| ty.pos()));
        let mut items = self.separated(T::Comma, |parser| {
            let name = parser.variable_name()?;
            let default = parser.after(T::Assign, Self::expr)?;
            Ok(Property { name, default, hooks: None, doc_comment: parser.take_doc_comment() })
        })?;
        match &mut items[..] {
            [only] if self.at(T::LeftBrace) => only.hooks = self.hooks()?,
            _ => _ = self.expect_listing(T::Semicolon, &[T::Comma, T::Semicolon])?,
        }
        Ok(Member::Properties(PropertyGroup { modifiers, ty, items, attributes, pos }))
    }

    #[inline(never)]
    fn constants(&mut self, modifiers: Modifiers, attributes: Vec<AttributeGroup>, start: Pos) -> Parsed<Member> {
        self.advance();
        let is_untyped = match self.token.kind {
            T::Identifier | T::Array | T::Callable | T::Static => self.peek(1) == T::Assign,
            kind => is_member_name(kind),
        };
        let ty = if is_untyped { None } else { Some(self.ty(StaticType::Allowed)?) };
        let items = self.list_to_semicolon(|parser| parser.const_item(Self::member_name))?;
        let pos = start.on_line_of(items[0].name.pos);
        Ok(Member::Consts(ConstGroup { modifiers, ty, items, attributes, pos }))
    }

    pub(super) fn const_item(&mut self, name: fn(&mut Self) -> Parsed<Ident>) -> Parsed<ConstItem> {
        let name = name(self)?;
        self.expect(T::Assign)?;
        Ok(ConstItem { name, value: self.expr()?, doc_comment: self.take_doc_comment() })
    }

    #[inline(never)]
    fn enum_case(&mut self, attributes: Vec<AttributeGroup>) -> Parsed<Member> {
        self.advance();
        let doc_comment = self.take_doc_comment();
        let name = self.member_name()?;
        let value = self.after(T::Assign, Self::expr)?;
        self.expect(T::Semicolon)?;
        Ok(Member::Case(EnumCase { name, value, attributes, doc_comment }))
    }

    #[inline(never)]
    fn trait_use(&mut self) -> Parsed<Member> {
        let start = self.pos();
        self.advance();
        let traits = self.class_names()?;
        let mut adaptations = Vec::new();
        if !self.eat(T::Semicolon) {
            self.expect_listing(T::LeftBrace, &[T::Comma, T::Semicolon, T::LeftBrace])?;
            while !self.eat(T::RightBrace) {
                adaptations.push(self.trait_adaptation()?);
                self.expect(T::Semicolon)?;
            }
        }
        let pos = start.on_line_of(traits[0].pos);
        Ok(Member::TraitUse(TraitUse { traits, adaptations, pos }))
    }

    fn trait_adaptation(&mut self) -> Parsed<TraitAdaptation> {
        let names_trait = match self.token.kind {
            T::Identifier => !matches!(self.peek(1), T::As | T::Colon),
            T::Static => self.peek(1) == T::DoubleColon,
            kind => is_class_name(kind),
        };
        let trait_name = names_trait.then(|| self.any_name());
        if names_trait {
            self.expect(T::DoubleColon)?;
        }
        let method = self.member_name()?;
        let trait_name = match trait_name {
            Some(trait_name) if self.eat(T::InsteadOf) => {
                return Ok(TraitAdaptation::Precedence { trait_name, method, instead_of: self.class_names()? });
            }
            other => other,
        };
        self.expect(T::As)?;
        let written = modifier(self.token.kind).map(|_| self.advance().kind);
        let modifiers = self.check_modifiers(written.as_slice(), Target::Method)?;
        let alias = (written.is_none() || is_member_name(self.token.kind)).then(|| self.member_name()).transpose()?;
        Ok(TraitAdaptation::Alias { trait_name, method, modifiers, alias })
    }
}
