//! Classes, interfaces, traits and enums: their heads, constants, cases and trait rules.

use std::mem;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::{Target, check_class_attributes};
use super::constant::{Objects, fit_literal};
use super::names::is_relative_class;
use super::types::is_reserved_class_name;
use super::{Body, Compiler, Result, fatal, fold, message};
use crate::ast::{self, ClassDecl, ConstGroup, EnumCase, Member, Modifiers as Written, Pos, TraitAdaptation, TraitUse};
use crate::opline::Operand::Unused;
use crate::opline::{
    ClassDeclaration, ClassKind, ClassSource, ConstantDeclaration, Initializer, Modifiers, Name, Opcode, Operand,
    TraitRule, TypeMask, Visibility,
};

/// The class that is being compiled.
#[derive(Default)]
pub(super) struct ClassScope<'a> {
    pub(super) declaration: ClassDeclaration,
    pub(super) is_anonymous: bool,
    /// The index of each constant.
    pub(super) constants: FxHashMap<&'a [u8], usize>,
    pub(super) properties: FxHashSet<&'a [u8]>,
    /// In lower case.
    pub(super) methods: FxHashSet<Vec<u8>>,
}

/// What a class declaration sets aside.
type Outer<'a> = Box<(Option<Box<ClassScope<'a>>>, Body<'a>)>;

/// A name as messages show it: an anonymous class's ends at its zero byte.
pub(super) fn shown(name: &[u8]) -> &[u8] {
    &name[..memchr::memchr(0, name).unwrap_or(name.len())]
}

pub(super) fn kind_noun(kind: ClassKind) -> &'static str {
    match kind {
        ClassKind::Class => "class",
        ClassKind::Interface => "interface",
        ClassKind::Trait => "trait",
        ClassKind::Enum => "enum",
    }
}

pub(super) fn modifiers(written: Written) -> Modifiers {
    let visibility = match (written.has(Written::PRIVATE), written.has(Written::PROTECTED)) {
        (true, _) => Visibility::Private,
        (_, true) => Visibility::Protected,
        _ => Visibility::Public,
    };
    Modifiers {
        visibility,
        is_static: written.has(Written::STATIC),
        is_abstract: written.has(Written::ABSTRACT),
        is_final: written.has(Written::FINAL),
        is_readonly: written.has(Written::READONLY),
    }
}

impl<'a> Compiler<'a> {
    /// The class whose members are being compiled.
    pub(super) fn own_class(&mut self) -> &mut ClassScope<'a> {
        self.class.as_mut().expect("a member is compiled within its class")
    }

    /// `Class::member`, for messages.
    pub(super) fn member_name(&mut self, prefix: &str, member: &[u8]) -> Vec<u8> {
        message!(shown(&self.own_class().declaration.name), "::", prefix, member)
    }

    /// Whether `self` is sure to mean the class in hand, or to mean nothing.
    pub(super) fn is_scope_known(&self) -> bool {
        match (&self.class, self.body.function.map(|function| function.kind)) {
            (_, Some(ast::FunctionKind::Closure | ast::FunctionKind::Arrow)) => false,
            (Some(class), _) => class.declaration.kind != ClassKind::Trait,
            (None, function) => function.is_some(),
        }
    }

    /// The name that `self` or `parent` is sure to mean.
    pub(super) fn known_class(&self, source: ClassSource) -> Option<&[u8]> {
        let class = &self.class.as_ref().filter(|_| self.is_scope_known())?.declaration;
        match source {
            ClassSource::SelfClass => Some(&class.name),
            ClassSource::Parent => class.parent.as_deref(),
            ClassSource::Static | ClassSource::Named => None,
        }
    }

    pub(super) fn check_class_scope(&self, source: ClassSource, pos: Pos) -> Result<()> {
        match &self.class {
            _ if !self.is_scope_known() => Ok(()),
            None => fatal(format!("Cannot use \"{}\" when no class scope is active", source.keyword()), pos),
            Some(class) if source == ClassSource::Parent && class.declaration.parent.is_none() => {
                fatal("Cannot use \"parent\" when current class scope has no parent", pos)
            }
            Some(_) => Ok(()),
        }
    }

    /// Gives the temporary that holds the class, if it is anonymous.
    #[inline(never)]
    pub(super) fn declare_class(&mut self, class: &'a ClassDecl, is_top_level: bool) -> Result<Operand> {
        let outer = self.begin_class(class, is_top_level)?;
        for member in &class.members {
            match member {
                Member::Method(method) => self.method(method),
                Member::Properties(group) => self.properties(group),
                Member::Consts(group) => self.constants(group),
                Member::Case(case) => self.enum_case(case),
                Member::TraitUse(used) => self.trait_use(used),
            }?;
        }
        self.end_class(class, outer)
    }

    #[inline(never)]
    fn begin_class(&mut self, class: &'a ClassDecl, is_top_level: bool) -> Result<Outer<'a>> {
        let pos = class.pos;
        let kind = match class.kind {
            ast::ClassKind::Class => ClassKind::Class,
            ast::ClassKind::Interface => ClassKind::Interface,
            ast::ClassKind::Trait => ClassKind::Trait,
            ast::ClassKind::Enum => ClassKind::Enum,
        };
        let name = class.name.as_ref().map(|name| self.declare_class_name(name, kind, pos)).transpose()?;
        let parent = class.parent.as_ref().map(|parent| self.referenced_class(parent, "class", pos)).transpose()?;
        let interfaces = class.interfaces.iter().map(|name| self.referenced_class(name, "interface", pos));
        let interfaces = interfaces.collect::<Result<Vec<_>>>()?;
        let name = name.unwrap_or_else(|| {
            let prefix = parent.as_ref().or(interfaces.first()).map_or(&b"class"[..], |name| name);
            let number = self.take_class_number();
            message!(prefix, "@anonymous\0", self.path, format!(":{}${number:x}", pos.line))
        });
        let mut modifiers = modifiers(class.modifiers);
        modifiers.is_final |= kind == ClassKind::Enum;
        let declaration = ClassDeclaration {
            name: name.into(),
            kind,
            modifiers,
            line: pos.line,
            end_line: class.end_line,
            doc_comment: class.doc_comment.clone(),
            is_top_level,
            parent,
            interfaces,
            ..ClassDeclaration::default()
        };
        let scope = Box::new(ClassScope { declaration, is_anonymous: class.name.is_none(), ..ClassScope::default() });
        let outer = Box::new((self.class.replace(scope), mem::take(&mut self.body)));

        let attributes = self.attributes(&class.attributes, &[Target::Class], pos)?;
        let declaration = &mut self.own_class().declaration;
        declaration.attributes = attributes;
        check_class_attributes(declaration, shown(&declaration.name), pos)?;
        if let Some(written) = &class.backing_type {
            let backing = self.declared_type(written, pos)?.declaration();
            if !matches!(backing.mask, TypeMask::INT | TypeMask::STRING) || !backing.classes.is_empty() {
                return fatal(format!("Enum backing type must be int or string, {} given", backing.text), pos);
            }
            self.own_class().declaration.backing_type = Some(backing);
        }
        Ok(outer)
    }

    fn take_class_number(&mut self) -> u32 {
        let number = self.precedents.numbered_classes;
        self.precedents.numbered_classes = number.wrapping_add(1);
        number
    }

    fn is_declared_early(&self, declaration: &ClassDeclaration) -> bool {
        declaration.may_be_declared_early()
            && declaration.parent.as_deref().is_none_or(|name| self.is_class_declared(name))
    }

    /// Whether PHP would have declared the class by the time that it compiles this.
    pub(super) fn is_class_declared(&self, name: &[u8]) -> bool {
        self.early_classes.contains(&name.to_ascii_lowercase()) || (self.precedents.has_class)(name)
    }

    fn declare_class_name(&mut self, name: &ast::Ident, kind: ClassKind, pos: Pos) -> Result<Vec<u8>> {
        let article = if matches!(kind, ClassKind::Interface | ClassKind::Enum) { "an" } else { "a" };
        let role = format!("{article} {} name", kind_noun(kind));
        if self.class.is_some() {
            return fatal("Class declarations may not be nested", pos);
        } else if is_reserved_class_name(&name.text) {
            return fatal(message!("Cannot use \"", name.text, "\" as ", role, " as it is reserved"), pos);
        } else if *name.text == *b"_" {
            self.deprecate(format!("Using \"_\" as {role} is deprecated since 8.4"), pos.line);
        }
        self.names.declare(ast::UseKind::Class, name, pos)
    }

    /// A parent, interface or trait, which `self` and its kin cannot be.
    fn referenced_class(&self, name: &ast::Name, noun: &str, pos: Pos) -> Result<Name> {
        if is_relative_class(name).is_some() {
            return fatal(message!("Cannot use \"", name.text, "\" as ", noun, " name, as it is reserved"), pos);
        }
        self.class_name(name, pos).map(Name::from)
    }

    #[inline(never)]
    fn end_class(&mut self, class: &ClassDecl, mut outer: Outer<'a>) -> Result<Operand> {
        let mut declaration = mem::take(&mut self.own_class().declaration);
        declaration.diagnostics_before = self.diagnostics.len();
        if self.is_declared_early(&declaration) {
            self.early_classes.insert(declaration.name.to_ascii_lowercase());
        } else if class.name.is_some() {
            self.take_class_number();
        }
        (self.class, self.body) = mem::take(&mut *outer);
        let result = if class.name.is_none() { self.out.new_temporary() } else { Unused };
        self.out.line = class.pos.line;
        self.out.emit(Opcode::DeclareClass, Unused, Unused, result).extended = self.out.code.classes.len() as u32;
        self.out.code.classes.push(Rc::new(declaration));
        Ok(result)
    }

    #[inline(never)]
    fn constants(&mut self, group: &'a ConstGroup) -> Result<()> {
        let (pos, modifiers) = (group.pos, modifiers(group.modifiers));
        for item in &group.items {
            let full_name = self.member_name("", &item.name.text);
            let declared = group.ty.as_ref().map(|written| self.declared_type(written, pos)).transpose()?;
            if let Some(declared) = declared.as_ref().filter(|declared| !declared.can_be_stored()) {
                return fatal(message!("Class constant ", full_name, " cannot have type ", declared.text()), pos);
            }
            if modifiers.is_final && modifiers.visibility == Visibility::Private {
                let reason = " cannot be final as it is not visible to other classes";
                return fatal(message!("Private constant ", full_name, reason), pos);
            }
            let mut value = self.initializer(&item.value, Objects::Refused, pos)?;
            if let (Initializer::Literal(literal), Some(declared)) = (&mut value, &declared)
                && !fit_literal(literal, declared.mask)
            {
                let misuse = message!("Cannot use ", fold::type_name(literal), " as value for class constant ");
                return fatal(message!(misuse, full_name, " of type ", declared.text()), pos);
            }
            if self.own_class().declaration.kind == ClassKind::Interface && modifiers.visibility != Visibility::Public {
                return fatal(message!("Access type for interface constant ", full_name, " must be public"), pos);
            }
            let constant = ConstantDeclaration {
                name: item.name.text.clone(),
                modifiers,
                declared_type: declared.map(|declared| declared.declaration()),
                value: Some(value),
                is_case: false,
                doc_comment: item.doc_comment.clone(),
                attributes: self.attributes(&group.attributes, &[Target::ClassConstant], pos)?,
                line: item.name.pos.line,
            };
            self.add_constant(&item.name.text, constant, pos)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn enum_case(&mut self, EnumCase { name, value, attributes, doc_comment }: &'a EnumCase) -> Result<()> {
        let (class, pos) = (&self.own_class().declaration, name.pos);
        if class.kind != ClassKind::Enum {
            return fatal("Case can only be used in enums", pos);
        } else if class.backing_type.is_some() && value.is_none() {
            return fatal(message!("Case ", name.text, " of backed enum ", class.name, " must have a value"), pos);
        } else if class.backing_type.is_none() && value.is_some() {
            return fatal(
                message!("Case ", name.text, " of non-backed enum ", class.name, " must not have a value"),
                pos,
            );
        }
        let case = ConstantDeclaration {
            name: name.text.clone(),
            modifiers: Modifiers::default(),
            declared_type: None,
            value: value.as_ref().map(|value| self.initializer(value, Objects::Refused, pos)).transpose()?,
            is_case: true,
            doc_comment: doc_comment.clone(),
            attributes: self.attributes(attributes, &[Target::ClassConstant], pos)?,
            line: pos.line,
        };
        self.add_constant(&name.text, case, pos)
    }

    fn add_constant(&mut self, name: &'a [u8], constant: ConstantDeclaration, pos: Pos) -> Result<()> {
        if name.eq_ignore_ascii_case(b"class") {
            return fatal("A class constant must not be called 'class'; it is reserved for class name fetching", pos);
        }
        let class = self.own_class();
        if class.constants.insert(name, class.declaration.constants.len()).is_some() {
            return fatal(message!("Cannot redefine class constant ", self.member_name("", name)), pos);
        }
        class.declaration.constants.push(constant);
        Ok(())
    }

    #[inline(never)]
    fn trait_use(&mut self, TraitUse { traits, adaptations, pos }: &TraitUse) -> Result<()> {
        let class = &self.own_class().declaration;
        if class.kind == ClassKind::Interface {
            let rule = "Cannot use traits inside of interfaces. ";
            return fatal(message!(rule, traits[0].text, " is used in ", class.name), *pos);
        }
        for name in traits {
            let name = self.referenced_class(name, "trait", *pos)?;
            self.own_class().declaration.traits.push(name);
        }
        for adaptation in adaptations {
            let rule = self.trait_rule(adaptation, *pos)?;
            self.own_class().declaration.trait_rules.push(rule);
        }
        Ok(())
    }

    fn trait_rule(&self, adaptation: &TraitAdaptation, pos: Pos) -> Result<TraitRule> {
        let resolve = |name| self.referenced_class(name, "trait", pos);
        Ok(match adaptation {
            TraitAdaptation::Precedence { trait_name, method, instead_of } => TraitRule::Precedence {
                from: resolve(trait_name)?,
                method: method.text.clone(),
                excluded: instead_of.iter().map(resolve).collect::<Result<_>>()?,
            },
            TraitAdaptation::Alias { trait_name, method, modifiers: written, alias } => {
                let Modifiers { visibility, is_static, is_abstract, is_final, .. } = modifiers(*written);
                if is_static || is_abstract {
                    let word = if is_static { "static" } else { "abstract" };
                    return fatal(format!("Cannot use \"{word}\" as method modifier in trait alias"), pos);
                }
                TraitRule::Alias {
                    from: trait_name.as_ref().map(resolve).transpose()?,
                    method: method.text.clone(),
                    visibility: written.has(Written::VISIBILITY).then_some(visibility),
                    is_final,
                    alias: alias.as_ref().map(|alias| alias.text.clone()),
                }
            }
        })
    }
}
