//! Properties, declared or promoted, and their hooks.

use super::attributes::Target;
use super::class::{modifiers, shown};
use super::constant::{Objects, fit_literal};
use super::function::{Header, Hook};
use super::place::{Place, Step};
use super::types::DeclaredType;
use super::{Compiler, Result, fatal, fold, message};
use crate::ast::{Function, FunctionBody, Ident, Modifiers as Written, Param, Pos, Property, PropertyGroup};
use crate::opline::Operand::{Cv, Unused};
use crate::opline::{
    Attribute, ClassKind, CodeKind, Initializer, Literal, Modifiers, Opcode, Operand, PropertyDeclaration, TypeMask,
    Visibility,
};

pub(super) fn is_promoted(parameter: &Param) -> bool {
    !parameter.modifiers.is_empty() || parameter.hooks.is_some()
}

impl<'a> Compiler<'a> {
    #[inline(never)]
    pub(super) fn properties(&mut self, group: &'a PropertyGroup) -> Result<()> {
        for item in &group.items {
            let mut property = self.declared_property(group, item)?;
            if let Some(hooks) = &item.hooks {
                self.hooks(&mut property, &item.name.text, hooks, group.pos)?;
            }
            property.attributes = self.attributes(&group.attributes, &[Target::Property], group.pos)?;
            self.own_class().declaration.properties.push(*property);
        }
        Ok(())
    }

    #[inline(never)]
    fn declared_property(&mut self, group: &'a PropertyGroup, item: &'a Property) -> Result<Box<PropertyDeclaration>> {
        let (pos, class) = (group.pos, &self.own_class().declaration);
        if class.kind == ClassKind::Enum {
            return fatal(message!("Enum ", class.name, " cannot include properties"), pos);
        }
        let in_interface = class.kind == ClassKind::Interface;
        if let Some(fault) = modifier_fault(modifiers(group.modifiers), in_interface, item.hooks.is_some()) {
            return fatal(fault, pos);
        }
        let declared = group.ty.as_ref().map(|written| self.declared_type(written, pos)).transpose()?;
        let mut property = self.new_property(&item.name, group.modifiers, declared.as_ref(), pos)?;
        property.modifiers.is_abstract |= in_interface;
        property.doc_comment = item.doc_comment.clone();
        property.default =
            item.default.as_ref().map(|value| self.described_initializer(value, Objects::Refused, pos)).transpose()?;

        let full_name = self.member_name("$", &item.name.text);
        if let (Some(Initializer::Literal(literal)), Some(mut declared)) = (&mut property.default, declared)
            && !fit_literal(literal, declared.mask)
        {
            let text = declared.text();
            if *literal == Literal::Null && !declared.is_intersection() {
                declared.mask = declared.mask | TypeMask::NULL;
                let advice = message!("Use the nullable type ", declared.text(), " to allow null default value");
                return fatal(message!("Default value for property of type ", text, " may not be null. ", advice), pos);
            }
            let misuse = message!("Cannot use ", fold::type_name(literal), " as default value for property ");
            return fatal(message!(misuse, full_name, " of type ", text), pos);
        }
        if property.modifiers.is_readonly && property.default.is_some() {
            return fatal(message!("Readonly property ", full_name, " cannot have default value"), pos);
        } else if property.modifiers.is_readonly && property.modifiers.is_static {
            return fatal(message!("Static property ", full_name, " cannot be readonly"), pos);
        }
        Ok(property)
    }

    /// Checks what declared and promoted properties have in common.
    fn new_property(
        &mut self,
        name: &'a Ident,
        written: Written,
        declared: Option<&DeclaredType>,
        pos: Pos,
    ) -> Result<Box<PropertyDeclaration>> {
        let full_name = self.member_name("$", &name.text);
        let class = self.own_class();
        let mut modifiers = modifiers(written);
        modifiers.is_readonly |= class.declaration.modifiers.is_readonly;
        let set_visibility = match () {
            () if written.has(Written::PRIVATE_SET) => Visibility::Private,
            () if written.has(Written::PROTECTED_SET) => Visibility::Protected,
            () if written.has(Written::PUBLIC_SET) => Visibility::Public,
            () if modifiers.is_readonly => modifiers.visibility.max(Visibility::Protected),
            () => modifiers.visibility,
        };
        modifiers.is_final |= set_visibility == Visibility::Private && modifiers.visibility != Visibility::Private;
        let fault = match declared {
            Some(declared) if !declared.can_be_stored() => {
                message!("Property ", full_name, " cannot have type ", declared.text())
            }
            _ if !class.properties.insert(&name.text) => message!("Cannot redeclare ", full_name),
            None if modifiers.is_readonly => message!("Readonly property ", full_name, " must have type"),
            None if written.has(Written::SET_VISIBILITY) => {
                message!("Property with asymmetric visibility ", full_name, " must have type")
            }
            _ if set_visibility < modifiers.visibility => {
                message!("Visibility of property ", full_name, " must not be weaker than set visibility")
            }
            _ => {
                let declared = declared.map(DeclaredType::declaration);
                let property =
                    PropertyDeclaration::plain(name.text.clone(), modifiers, set_visibility, declared, name.pos.line);
                return Ok(Box::new(property));
            }
        };
        fatal(fault, pos)
    }

    /// Declares the property for a parameter of the function in hand.
    #[inline(never)]
    pub(super) fn promote(
        &mut self,
        parameter: &'a Param,
        declared: Option<&DeclaredType>,
        attributes: &[Attribute],
    ) -> Result<()> {
        let (code, pos) = (&self.out.code, parameter.pos);
        if code.kind != CodeKind::Method || !code.name.eq_ignore_ascii_case(b"__construct") {
            return fatal("Cannot declare promoted property outside a constructor", pos);
        } else if code.modifiers.is_abstract {
            return fatal("Cannot declare promoted property in an abstract constructor", pos);
        } else if parameter.variadic {
            return fatal("Cannot declare variadic promoted property", pos);
        }
        let mut property = self.new_property(&parameter.name, parameter.modifiers, declared, pos)?;
        property.is_promoted = true;
        property.doc_comment = parameter.doc_comment.clone();
        property.attributes = attributes.to_vec();
        if let Some(hooks) = &parameter.hooks {
            self.hooks(&mut property, &parameter.name.text, hooks, pos)?;
        }
        self.own_class().declaration.properties.push(*property);
        Ok(())
    }

    pub(super) fn assign_promoted(&mut self, parameters: &[Param]) {
        for (parameter, index) in parameters.iter().zip(0..).filter(|(parameter, _)| is_promoted(parameter)) {
            if parameter.by_ref {
                let reference = self.out.emit_value(0, Opcode::MakeRef, Cv(index), Unused).result;
                self.assign_own_property(Opcode::AssignRef, &parameter.name.text, reference);
            } else {
                self.assign_own_property(Opcode::Assign, &parameter.name.text, Cv(index));
            }
        }
    }

    /// `$this->name = value`, as a whole statement.
    pub(super) fn assign_own_property(&mut self, opcode: Opcode, name: &[u8], value: Operand) {
        let step = Step { opcode: Opcode::StepProp, key: self.out.string(name), line: self.out.line };
        let place = Place { root: self.this(0), steps: vec![step] };
        self.emit_path(opcode, &place, value, Unused);
        self.out.top = 0;
    }

    fn hooks(
        &mut self,
        property: &mut PropertyDeclaration,
        name: &'a [u8],
        hooks: &'a [Function],
        pos: Pos,
    ) -> Result<()> {
        if property.modifiers.is_readonly {
            return fatal("Hooked properties cannot be readonly", pos);
        } else if hooks.is_empty() {
            return fatal("Property hook list must not be empty", pos);
        }
        let outer_uses_storage = std::mem::replace(&mut self.hook_uses_storage, false);
        for hook in hooks {
            let header = self.hook_header(property, name, hook)?;
            let is_set = header.hook.is_some_and(|hook| hook.is_set);
            let code = self.function(hook, header)?;
            if (if is_set { &mut property.set } else { &mut property.get }).replace(code).is_some() {
                return fatal(message!("Cannot redeclare property hook \"", hook.name.text, "\""), hook.pos);
            }
        }
        property.is_virtual = !std::mem::replace(&mut self.hook_uses_storage, outer_uses_storage);
        self.check_hooked(property, Pos { line: hooks[hooks.len() - 1].end_line, ..pos })
    }

    #[inline(never)]
    fn hook_header(
        &mut self,
        property: &PropertyDeclaration,
        name: &'a [u8],
        hook: &'a Function,
    ) -> Result<Box<Header<'a>>> {
        let is_set = hook.name.text.eq_ignore_ascii_case(b"set");
        let mut header = Header::new(CodeKind::Method, message!("$", name, "::", hook.name.text.to_ascii_lowercase()));
        header.hook = Some(Hook { property: name, is_set });
        header.modifiers = Modifiers {
            visibility: property.modifiers.visibility,
            is_abstract: property.modifiers.is_abstract && hook.body == FunctionBody::None,
            is_final: hook.modifiers.has(Written::FINAL),
            ..Modifiers::default()
        };
        if let Some(fault) = self.hook_fault(property, hook, header.modifiers) {
            return fatal(fault, hook.pos);
        }
        if is_set {
            header.implied_return = Some(DeclaredType::builtin(TypeMask::VOID).declaration());
            header.value_type = property.declared_type.clone();
        } else {
            header.implied_return = property.declared_type.clone();
        }
        header.attributes = self.attributes(&hook.attributes, &[Target::Method], hook.pos)?;
        Ok(header)
    }

    fn hook_fault(&mut self, property: &PropertyDeclaration, hook: &Function, modifiers: Modifiers) -> Option<Vec<u8>> {
        let Modifiers { visibility, is_abstract, is_final, .. } = modifiers;
        let (is_private, has_body) = (visibility == Visibility::Private, hook.body != FunctionBody::None);
        let in_interface = self.own_class().declaration.kind == ClassKind::Interface;
        let (kind, full_name) = (&hook.name.text, self.member_name("$", &property.name));
        let about =
            |value: &Param, rule| message!("Parameter $", value.name.text, " of ", kind, " hook ", full_name, rule);
        Some(match (&kind.to_ascii_lowercase()[..], &hook.params[..]) {
            _ if property.modifiers.is_static => "Cannot declare hooks for static property".into(),
            _ if is_final && is_private => "Property hook cannot be both final and private".into(),
            _ if in_interface && has_body => "Abstract property hook cannot have body".into(),
            _ if is_abstract && is_private => "Property hook cannot be both abstract and private".into(),
            _ if is_abstract && is_final => "Property hook cannot be both abstract and final".into(),
            _ if !is_abstract && !has_body => "Non-abstract property hook must have a body".into(),
            (b"get" | b"set", _) if !hook.has_param_list => return None,
            (b"get", _) => message!("get hook of property ", full_name, " must not have a parameter list"),
            (b"set", [value]) if value.by_ref => about(value, " must not be pass-by-reference"),
            (b"set", [value]) if value.variadic => about(value, " must not be variadic"),
            (b"set", [value]) if value.default.is_some() => about(value, " must not have a default value"),
            (b"set", [value]) if value.ty.is_some() != property.declared_type.is_some() => {
                let rule = "::set must be compatible with property type";
                message!("Type of parameter $", value.name.text, " of hook ", full_name, rule)
            }
            (b"set", [_]) => return None,
            (b"set", _) => message!(kind, " hook of property ", full_name, " must accept exactly one parameters"),
            _ => message!("Unknown hook \"", kind, "\" for property ", full_name, ", expected \"get\" or \"set\""),
        })
    }

    /// A class with a parent may inherit storage and hooks, so there these rules wait for linking.
    #[inline(never)]
    fn check_hooked(&mut self, property: &PropertyDeclaration, pos: Pos) -> Result<()> {
        let PropertyDeclaration { name, modifiers, get, set, is_virtual, .. } = property;
        let full_name = self.member_name("$", name);
        let class = &self.own_class().declaration;
        let fault = match (get, set) {
            _ if class.parent.is_some() => return Ok(()),
            _ if *is_virtual && property.default.is_some() => {
                message!("Cannot specify default value for virtual hooked property ", full_name)
            }
            (Some(get), Some(_)) if !is_virtual && get.returns_reference => {
                let rule = " with set hook may not return by reference";
                message!("Get hook of backed property ", shown(&class.name), "::", name, rule)
            }
            _ if modifiers.is_abstract && !get.iter().chain(set).any(|hook| hook.modifiers.is_abstract) => {
                message!("Abstract property ", full_name, " must specify at least one abstract hook")
            }
            (None, _) | (_, None) if *is_virtual && property.set_visibility != modifiers.visibility => {
                let adjective = if get.is_some() { "Read-only" } else { "Write-only" };
                message!(adjective, " virtual property ", full_name, " must not specify asymmetric visibility")
            }
            _ => return Ok(()),
        };
        fatal(fault, pos)
    }
}

fn modifier_fault(modifiers: Modifiers, in_interface: bool, has_hooks: bool) -> Option<&'static str> {
    let Modifiers { visibility, is_abstract, is_final, .. } = modifiers;
    Some(match in_interface {
        _ if is_final && visibility == Visibility::Private => "Property cannot be both final and private",
        true if is_final => "Property in interface cannot be final",
        true if visibility != Visibility::Public => "Property in interface cannot be protected or private",
        true if is_abstract => {
            "Property in interface cannot be explicitly abstract. All interface members are implicitly abstract"
        }
        true if !has_hooks => "Interfaces may only include hooked properties",
        false if is_abstract && !has_hooks => "Only hooked properties may be declared abstract",
        _ => return None,
    })
}
