//! Attributes, and where those that PHP itself acts on may stand.

use rustc_hash::FxHashSet;

use super::constant::Objects;
use super::{Compiler, Result, fatal, message};
use crate::ast::{self, Arg, AttributeGroup, Pos};
use crate::opline::{Attribute, ClassDeclaration, ClassKind, Code, TypeMask};
use Target::{Class, ClassConstant, Constant, Function, Method, Parameter, Property};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Class,
    Function,
    Method,
    Property,
    ClassConstant,
    Parameter,
    Constant,
}

impl Target {
    fn noun(self) -> &'static str {
        ["class", "function", "method", "property", "class constant", "parameter", "constant"][self as usize]
    }
}

const DELAYED: &str = "DelayedTargetValidation";
const BUILT_IN: [(&str, &[Target]); 8] = [
    ("AllowDynamicProperties", &[Class]),
    ("Attribute", &[Class]),
    (DELAYED, &[Class, Function, Method, Property, ClassConstant, Parameter, Constant]),
    ("Deprecated", &[Class, Function, Method, ClassConstant, Constant]),
    ("NoDiscard", &[Function, Method]),
    ("Override", &[Method, Property]),
    ("ReturnTypeWillChange", &[Method]),
    ("SensitiveParameter", &[Parameter]),
];

/// Whether `attributes` has `name`, and its place is to be checked now.
fn is_checked(attributes: &[Attribute], name: &str) -> bool {
    Attribute::find(attributes, name).is_some() && Attribute::find(attributes, DELAYED).is_none()
}

impl<'a> Compiler<'a> {
    /// The attributes of a declaration at `pos`, which is all of `targets`.
    #[inline(never)]
    pub(super) fn attributes(
        &mut self,
        groups: &'a [AttributeGroup],
        targets: &[Target],
        pos: Pos,
    ) -> Result<Vec<Attribute>> {
        let mut attributes = Vec::new();
        for attribute in groups.iter().flat_map(|group| &group.attributes) {
            attributes.push(self.attribute(attribute, pos)?);
        }
        check_targets(&attributes, targets, pos)?;
        Ok(attributes)
    }

    fn attribute(&mut self, ast::Attribute { name, args }: &'a ast::Attribute, pos: Pos) -> Result<Attribute> {
        if args.first_class_callable {
            return fatal("Cannot create Closure as attribute argument", pos);
        }
        let (mut arguments, mut names) = (Vec::new(), FxHashSet::default());
        for Arg { name, value, spread } in &args.list {
            match name {
                _ if *spread => return fatal("Cannot use unpacking in attribute argument list", pos),
                None if !names.is_empty() => return fatal("Cannot use positional argument after named argument", pos),
                Some(name) if !names.insert(&name.text) => {
                    return fatal(message!("Duplicate named parameter $", name.text), pos);
                }
                _ => {}
            }
            arguments.push((
                name.as_ref().map(|name| name.text.clone()),
                self.described_initializer(value, Objects::Allowed, pos)?,
            ));
        }
        Ok(Attribute { name: self.class_name(name, pos)?.into(), arguments })
    }
}

fn check_targets(attributes: &[Attribute], targets: &[Target], pos: Pos) -> Result<()> {
    for (name, allowed) in BUILT_IN {
        let mut uses = attributes.iter().filter(|attribute| attribute.name.eq_ignore_ascii_case(name.as_bytes()));
        let Some(Attribute { name: written, .. }) = uses.next() else { continue };
        if is_checked(attributes, name) && !targets.iter().any(|target| allowed.contains(target)) {
            let allowed = allowed.iter().map(|target| target.noun()).collect::<Vec<_>>().join(", ");
            let misuse = message!("Attribute \"", written, "\" cannot target ", targets[0].noun());
            return fatal(message!(misuse, " (allowed targets: ", allowed, ")"), pos);
        }
        if uses.next().is_some() {
            return fatal(message!("Attribute \"", written, "\" must not be repeated"), pos);
        }
    }
    Ok(())
}

/// Refuses the built-in attributes that only some kinds of class may have.
pub(super) fn check_class_attributes(class: &ClassDeclaration, shown: &[u8], pos: Pos) -> Result<()> {
    let kind = super::class::kind_noun(class.kind);
    let is_class = class.kind == ClassKind::Class;
    let refusals = [
        ("AllowDynamicProperties", !is_class, kind),
        ("AllowDynamicProperties", class.modifiers.is_readonly, "readonly class"),
        ("Attribute", !is_class, kind),
        ("Attribute", class.modifiers.is_abstract, "abstract class"),
        ("Deprecated", class.kind != ClassKind::Trait, kind),
    ];
    match refusals.iter().find(|(name, applies, _)| *applies && is_checked(&class.attributes, name)) {
        Some((name, _, noun)) => fatal(message!("Cannot apply #[\\", name, "] to ", noun, " ", shown), pos),
        None => Ok(()),
    }
}

/// Refuses `#[\NoDiscard]` where there is no result. `noun` is "function" or "method".
pub(super) fn check_no_discard(code: &Code, is_hook: bool, noun: &str, pos: Pos) -> Result<()> {
    if is_hook && is_checked(&code.attributes, "NoDiscard") {
        return fatal("#[\\NoDiscard] is not supported for property hooks", pos);
    }
    let adjective = match code.return_type.as_ref().map(|declared| declared.mask) {
        _ if is_hook || Attribute::find(&code.attributes, "NoDiscard").is_none() => return Ok(()),
        Some(TypeMask::VOID) => "void",
        Some(TypeMask::NEVER) => "never returning",
        _ => return Ok(()),
    };
    fatal(format!("A {adjective} {noun} does not return a value, but #[\\NoDiscard] requires a return value"), pos)
}
