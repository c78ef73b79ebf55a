//! Type declarations: their masks, their canonical text, and the combinations that PHP refuses.

use rustc_hash::FxHashSet;

use super::names::{class_source, is_relative_class, last_segment};
use super::{Compiler, Result, fatal, message};
use crate::ast::{Name, NameKind, Pos, Type, UseKind};
use crate::opline::{ClassSource, TypeDeclaration, TypeMask};

/// In the order in which PHP prints them.
const BUILTIN_TYPES: [(&str, TypeMask); 13] = [
    ("mixed", TypeMask::MIXED),
    ("callable", TypeMask::CALLABLE),
    ("object", TypeMask::OBJECT),
    ("array", TypeMask::ARRAY),
    ("string", TypeMask::STRING),
    ("int", TypeMask::INT),
    ("float", TypeMask::FLOAT),
    ("bool", TypeMask::BOOL),
    ("false", TypeMask::FALSE),
    ("true", TypeMask::TRUE),
    ("void", TypeMask::VOID),
    ("never", TypeMask::NEVER),
    ("null", TypeMask::NULL),
];

fn is_one_of(name: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| name.eq_ignore_ascii_case(word.as_bytes()))
}

fn builtin_mask(name: &[u8]) -> Option<TypeMask> {
    BUILTIN_TYPES.iter().find(|builtin| is_one_of(name, &[builtin.0])).map(|builtin| builtin.1)
}

pub(super) fn is_reserved_class_name(name: &[u8]) -> bool {
    builtin_mask(name).is_some() || is_one_of(name, &["iterable", "self", "parent", "static"])
}

#[derive(Default)]
pub(super) struct DeclaredType {
    pub(super) mask: TypeMask,
    /// The alternatives that are classes. Each is an intersection, usually of one.
    classes: Vec<Vec<Vec<u8>>>,
    is_iterable: bool,
}

impl DeclaredType {
    pub(super) fn builtin(mask: TypeMask) -> Self {
        Self { mask, ..Self::default() }
    }

    pub(super) fn is_intersection(&self) -> bool {
        self.mask == TypeMask::default() && matches!(&self.classes[..], [only] if only.len() > 1)
    }

    /// Whether a property or a constant may have this type.
    pub(super) fn can_be_stored(&self) -> bool {
        !self.mask.intersects(TypeMask::CALLABLE | TypeMask::VOID | TypeMask::NEVER)
    }

    pub(super) fn text(&self) -> Vec<u8> {
        let is_union = self.classes.len() > 1 || self.mask != TypeMask::default();
        let mut parts: Vec<Vec<u8>> = Vec::new();
        for names in &self.classes {
            let joined = names.join(&b'&');
            parts.push(if names.len() > 1 && is_union { message!("(", joined, ")") } else { joined });
        }
        let mut rest = self.mask;
        for (name, mask) in BUILTIN_TYPES {
            if rest.contains(mask) {
                rest.0 &= !mask.0;
                parts.push(name.into());
            }
        }
        match &parts[..] {
            [only, null] if null == b"null" && !only.starts_with(b"(") => message!("?", only),
            _ => parts.join(&b'|'),
        }
    }

    pub(super) fn declaration(&self) -> TypeDeclaration {
        let classes = self.classes.iter().map(|names| names.iter().map(|name| name[..].into()).collect()).collect();
        TypeDeclaration {
            mask: self.mask,
            classes,
            text: String::from_utf8_lossy(&self.text()).into(),
            is_iterable: self.is_iterable,
        }
    }
}

impl Compiler<'_> {
    /// `pos` is that of the parameter or function, which PHP's messages name.
    pub(super) fn declared_type(&mut self, written: &Type, pos: Pos) -> Result<DeclaredType> {
        let declared = match written {
            Type::Name(name) => return self.named_type(name, pos),
            Type::Intersection(names) => return self.intersection(names, pos),
            Type::Union(members) => self.union(members, pos)?,
            Type::Nullable(name) => match self.named_type(name, pos)? {
                DeclaredType { mask: TypeMask::MIXED, .. } => {
                    return fatal("Type mixed cannot be marked as nullable since mixed already includes null", pos);
                }
                DeclaredType { mask: TypeMask::NULL, .. } => return fatal("null cannot be marked as nullable", pos),
                other => DeclaredType { mask: other.mask | TypeMask::NULL, ..other },
            },
        };
        if declared.mask.contains(TypeMask::VOID) {
            return fatal("Void can only be used as a standalone type", pos);
        }
        if declared.mask.contains(TypeMask::NEVER) {
            return fatal("never can only be used as a standalone type", pos);
        }
        Ok(declared)
    }

    fn named_type(&mut self, name: &Name, pos: Pos) -> Result<DeclaredType> {
        let text = &*name.text;
        let is_iterable = is_one_of(text, &["iterable"]);
        if (is_iterable || builtin_mask(text).is_some()) && name.kind != NameKind::Unqualified {
            return fatal(message!("Type declaration '", text.to_ascii_lowercase(), "' must be unqualified"), pos);
        }
        if let Some(mask) = builtin_mask(text) {
            return Ok(DeclaredType::builtin(mask));
        }
        if is_iterable {
            return Ok(DeclaredType {
                mask: TypeMask::ARRAY,
                classes: vec![vec!["Traversable".into()]],
                is_iterable: true,
            });
        }
        if let Some(source) = is_relative_class(name) {
            return self.relative_type(source, pos);
        }
        let class = self.class_name(name, pos)?;
        if is_reserved_class_name(last_segment(&class)) {
            return fatal(message!("Cannot use \"", class, "\" as a type name as it is reserved"), pos);
        }
        if name.kind == NameKind::Unqualified && self.names.import_of(UseKind::Class, text).is_none() {
            self.warn_if_confusable(text, &class, pos);
        }
        Ok(DeclaredType { classes: vec![vec![class]], ..DeclaredType::default() })
    }

    fn relative_type(&self, source: ClassSource, pos: Pos) -> Result<DeclaredType> {
        self.check_class_scope(source, pos)?;
        let is_named = self.class.as_ref().is_some_and(|class| !class.is_anonymous);
        let class = self.known_class(source).filter(|_| is_named).unwrap_or(source.keyword().as_bytes());
        Ok(DeclaredType { classes: vec![vec![class.to_vec()]], ..DeclaredType::default() })
    }

    fn warn_if_confusable(&mut self, written: &[u8], class: &[u8], pos: Pos) {
        let explanation = match written {
            b"boolean" => "will be interpreted as a class name. Did you mean \"bool\"?",
            b"integer" => "will be interpreted as a class name. Did you mean \"int\"?",
            b"double" => "will be interpreted as a class name. Did you mean \"float\"?",
            b"resource" => "is not a supported builtin type and will be interpreted as a class name.",
            _ => return,
        };
        let import = if self.names.is_global() { "" } else { " or import the class with \"use\"" };
        let advice = message!("Write \"\\", class, "\"", import, " to suppress this warning");
        self.compile_warning(message!("\"", written, "\" ", explanation, " ", advice), pos.line);
    }

    fn intersection(&mut self, names: &[Name], pos: Pos) -> Result<DeclaredType> {
        let (mut classes, mut seen) = (Vec::new(), FxHashSet::default());
        for name in names {
            let member = self.named_type(name, pos)?;
            let text = member.text();
            if member.mask != TypeMask::default() || class_source(&text).is_some() {
                return fatal(message!("Type ", text, " cannot be part of an intersection type"), pos);
            }
            if !seen.insert(text.to_ascii_lowercase()) {
                return duplicate(&text, pos);
            }
            classes.push(text);
        }
        Ok(DeclaredType { classes: vec![classes], ..DeclaredType::default() })
    }

    fn union(&mut self, members: &[Type], pos: Pos) -> Result<DeclaredType> {
        let (mut union, mut seen) = (DeclaredType::default(), FxHashSet::default());
        let mut names_a_class = false;
        for member in members {
            let DeclaredType { mask, classes, .. } = self.declared_type(member, pos)?;
            if mask == TypeMask::MIXED {
                return fatal("Type mixed can only be used as a standalone type", pos);
            }
            if union.mask.intersects(mask) {
                return duplicate(&DeclaredType::builtin(TypeMask(union.mask.0 & mask.0)).text(), pos);
            }
            if union.mask.intersects(TypeMask::BOOL) && mask.intersects(TypeMask::BOOL) {
                return fatal("Type contains both true and false, bool must be used instead", pos);
            }
            if let [only] = &classes[..]
                && let [class] = &only[..]
                && !seen.insert(class.to_ascii_lowercase())
            {
                return duplicate(class, pos);
            }
            names_a_class |= mask == TypeMask::default();
            union.mask = union.mask | mask;
            union.classes.extend(classes);
        }
        union.classes.sort_by_key(|names| names[0] == b"static");
        check_intersections(&union.classes, pos)?;
        if names_a_class && union.mask.contains(TypeMask::OBJECT) {
            return fatal(
                message!("Type ", union.text(), " contains both object and a class type, which is redundant"),
                pos,
            );
        }
        Ok(union)
    }
}

fn duplicate<T>(name: &[u8], pos: Pos) -> Result<T> {
    fatal(message!("Duplicate type ", name, " is redundant"), pos)
}

/// Refuses an intersection that another alternative of the union already covers.
fn check_intersections(alternatives: &[Vec<Vec<u8>>], pos: Pos) -> Result<()> {
    for (index, narrow) in alternatives.iter().enumerate().rev().filter(|(_, names)| names.len() > 1) {
        let required: FxHashSet<_> = narrow.iter().map(|name| name.to_ascii_lowercase()).collect();
        let covers = |names: &[Vec<u8>]| names.iter().all(|name| required.contains(&name.to_ascii_lowercase()));
        if let Some((_, wide)) = alternatives.iter().enumerate().find(|(other, names)| *other != index && covers(names))
        {
            let relation = if wide.len() == narrow.len() { "with" } else { "as it is more restrictive than" };
            return fatal(
                message!("Type ", narrow.join(&b'&'), " is redundant ", relation, " type ", wide.join(&b'&')),
                pos,
            );
        }
    }
    Ok(())
}
