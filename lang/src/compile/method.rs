//! Methods, and the rules on their modifiers and bodies.

use std::rc::Rc;

use super::attributes::Target;
use super::class::{modifiers, shown};
use super::function::Header;
use super::types::DeclaredType;
use super::{Compiler, Result, fatal, message};
use crate::ast::{Function, FunctionBody};
use crate::opline::{ClassKind, CodeKind, Modifiers, TypeMask, Visibility};

impl<'a> Compiler<'a> {
    pub(super) fn method(&mut self, method: &'a Function) -> Result<()> {
        let header = self.method_header(method)?;
        let code = self.function(method, header)?;
        self.check_magic_method(&code, method.pos)?;
        self.own_class().declaration.methods.push(Rc::clone(&code));
        Ok(())
    }

    #[inline(never)]
    fn method_header(&mut self, method: &'a Function) -> Result<Box<Header<'a>>> {
        let Function { name, pos, .. } = method;
        let mut header = Header::new(CodeKind::Method, name.text.to_vec());
        header.modifiers = modifiers(method.modifiers);
        let Modifiers { visibility, is_final, .. } = header.modifiers;
        if is_final && visibility == Visibility::Private && !name.text.eq_ignore_ascii_case(b"__construct") {
            let text = "Private methods cannot be final as they are never overridden by other classes";
            self.compile_warning(text, pos.line);
        }
        if let Some(fault) = self.method_fault(method, header.modifiers) {
            return fatal(fault, *pos);
        }
        header.modifiers.is_abstract = method.body == FunctionBody::None;
        if name.text.eq_ignore_ascii_case(b"__toString") {
            header.implied_return = Some(DeclaredType::builtin(TypeMask::STRING).declaration());
        }
        header.attributes = self.attributes(&method.attributes, &[Target::Method], *pos)?;
        Ok(header)
    }

    fn method_fault(&mut self, method: &Function, modifiers: Modifiers) -> Option<Vec<u8>> {
        let Modifiers { visibility, is_abstract, is_final, .. } = modifiers;
        let name = &method.name.text;
        let full_name = message!(self.member_name("", name), "()");
        let class = self.own_class();
        let kind = class.declaration.kind;
        let in_interface = kind == ClassKind::Interface;
        let has_body = method.body != FunctionBody::None;
        let adjective = if in_interface { "Interface" } else { "Abstract" };
        Some(match kind {
            ClassKind::Class if is_abstract && class.is_anonymous => {
                message!("Anonymous class method ", name, "() must not be abstract")
            }
            ClassKind::Class if is_abstract && !class.declaration.modifiers.is_abstract => {
                let consequence = "() and must therefore be declared abstract";
                message!("Class ", shown(&class.declaration.name), " declares abstract method ", name, consequence)
            }
            ClassKind::Enum if is_abstract => message!("Enum method ", full_name, " must not be abstract"),
            ClassKind::Interface if is_abstract => message!("Interface method ", full_name, " must not be abstract"),
            ClassKind::Interface if visibility != Visibility::Public => {
                message!("Access type for interface method ", full_name, " must be public")
            }
            ClassKind::Interface if is_final => message!("Interface method ", full_name, " must not be final"),
            ClassKind::Class if is_abstract && visibility == Visibility::Private => {
                message!("Abstract function ", full_name, " cannot be declared private")
            }
            _ if (is_abstract || in_interface) && has_body => {
                message!(adjective, " function ", full_name, " cannot contain body")
            }
            _ if !is_abstract && !in_interface && !has_body => {
                message!("Non-abstract method ", full_name, " must contain body")
            }
            _ if !class.methods.insert(name.to_ascii_lowercase()) => message!("Cannot redeclare ", full_name),
            _ => return None,
        })
    }
}
