//! The interfaces of a class that is being linked, and who may implement the engine's own.

use std::mem;

use minivm_lang::opline::ClassKind;

use super::{Linker, Outcome};
use crate::{Class, Level, Throw, bytes};

/// The order in which PHP registers the interfaces of a builtin class: each before those that it extends.
fn builtin_order(class: &Class, own: &[&'static Class]) -> Vec<&'static Class> {
    let stringable = own.iter().filter(|interface| interface.is_builtin("Stringable"));
    let inherited = class.parent.iter().flat_map(|parent| parent.interfaces.iter().rev());
    let named = own.iter().flat_map(|interface| [interface].into_iter().chain(interface.interfaces.iter().rev()));
    let mut all = Vec::new();
    for &interface in stringable.chain(inherited).chain(named) {
        all.extend(Some(interface).filter(|interface| !all.contains(interface)));
    }
    all
}

impl Linker<'_> {
    pub(super) fn implement_interfaces(&mut self) -> Outcome {
        let (class, name, own) = (self.class, self.class.display_name(), mem::take(&mut self.own_interfaces));
        let mut all = class.parent.map_or_else(Vec::new, |parent| parent.interfaces.clone());
        if own.is_empty() {
            all.reverse();
        }
        let (inherited, listed) = (all.len(), class.file.is_none().then(|| builtin_order(class, &own)));
        for interface in own {
            if interface.kind() != ClassKind::Interface {
                let message = bytes![name, " cannot implement ", interface.name, " - it is not an interface"];
                return self.fail_at_run_time(message);
            }
            match all.iter().position(|&known| known == interface) {
                None => all.push(interface),
                Some(index) if index < inherited => {
                    interface.constants.values().try_for_each(|constant| self.inherit_constant(constant))?;
                }
                Some(_) => {
                    let complaint = " cannot implement previously implemented interface ";
                    return self.fail(bytes![class.kind_title(), " ", name, complaint, interface.name]);
                }
            }
        }
        self.members.interfaces = all.clone();
        all[..inherited].iter().try_for_each(|interface| self.check_permission(interface))?;
        all[inherited..].iter().try_for_each(|interface| self.implement(interface))?;
        if let Some(listed) = listed {
            self.members.interfaces = listed;
        }
        // A trait may have brought the method.
        if class.kind() != ClassKind::Trait
            && class.file.is_some()
            && self.members.methods.contains_key(&b"__tostring"[..])
            && !self.implements("Stringable")
        {
            let stringable = self.vm.builtin_class("Stringable");
            self.members.interfaces.push(stringable);
            self.implement(stringable)?;
        }
        Ok(())
    }

    fn implement(&mut self, interface: &'static Class) -> Outcome {
        interface.constants.values().try_for_each(|constant| self.inherit_constant(constant))?;
        interface.methods.iter().try_for_each(|(key, method)| self.inherit_method(key, method))?;
        interface.properties.values().try_for_each(|property| self.inherit_property(property))?;
        self.check_permission(interface)?;
        let known = &self.members.interfaces;
        let implied: Vec<_> = interface.interfaces.iter().rev().filter(|other| !known.contains(other)).collect();
        self.members.interfaces.extend(implied.iter().copied());
        implied.into_iter().try_for_each(|other| self.check_permission(other))
    }

    fn implements(&self, name: &str) -> bool {
        self.members.interfaces.iter().any(|interface| interface.is_builtin(name))
    }

    fn check_permission(&mut self, interface: &Class) -> Outcome {
        let (class, name) = (self.class, self.class.display_name());
        if interface.file.is_some() || class.file.is_none() || class.kind() == ClassKind::Interface {
            return Ok(());
        }
        let is_abstract = class.declaration.modifiers.is_abstract;
        let is_iterable = [self.implements("Iterator"), self.implements("IteratorAggregate")];
        let has = |method: &str| self.members.methods.contains_key(method.as_bytes());
        let message = match interface.name.as_bytes() {
            b"Traversable" if !is_abstract && is_iterable == [false; 2] => {
                let complaint = " must implement interface Traversable as part of either Iterator or IteratorAggregate";
                let error =
                    Throw::fatal(bytes![class.kind_title(), " ", name, complaint]).with_level(Level::CORE_ERROR);
                return Err(error.at("Unknown".into(), 0, self.vm.backtrace()));
            }
            b"Iterator" | b"IteratorAggregate" if is_iterable == [true; 2] => {
                bytes!["Class ", name, " cannot implement both Iterator and IteratorAggregate at the same time"]
            }
            b"Throwable" if !class.parent.is_some_and(|parent| parent.interfaces_known.throwable) => {
                let advice = if class.kind() == ClassKind::Enum { "" } else { ", extend Exception or Error instead" };
                bytes![class.kind_title(), " ", name, " cannot implement interface Throwable", advice]
            }
            b"DateTimeInterface"
                if !class.lineage().any(|base| base.is_builtin("DateTime") || base.is_builtin("DateTimeImmutable")) =>
            {
                bytes!["DateTimeInterface can't be implemented by user classes"]
            }
            b"UnitEnum" | b"BackedEnum" if class.kind() != ClassKind::Enum => {
                bytes!["Non-enum class ", name, " cannot implement interface ", interface.name]
            }
            b"BackedEnum" if class.declaration.backing_type.is_none() => {
                bytes!["Non-backed enum ", name, " cannot implement interface BackedEnum"]
            }
            b"Serializable" if !(is_abstract || has("__serialize") && has("__unserialize")) => {
                let advice = " implements the Serializable interface, which is deprecated. Implement __serialize() and \
                    __unserialize() instead (or in addition, if support for old PHP versions is necessary)";
                self.report(Level::DEPRECATED, &bytes![name, advice]);
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.fail_at_run_time(message)
    }
}
