//! Linking: a declaration, its traits, its parent and its interfaces become one [`Class`], in that order.
//!
//! The order is PHP's, and decides both which error comes first and how members are listed: a class's own before
//! those it inherits. Until the end the class has no [`Members`], so nothing here may look into it.

mod checks;
mod constants;
mod enums;
mod interfaces;
mod methods;
mod properties;
mod subtyping;
mod traits;
mod verify;

use std::cell::OnceCell;
use std::mem;
use std::rc::Rc;

pub(super) use checks::Check;
use indexmap::IndexMap;
use minivm_lang::opline::{Attribute, ClassDeclaration, ClassKind, Name, Visibility};
use properties::Draft;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{KnownInterfaces, Magic, Members, visibility_name};
use crate::Property;
use crate::builtin::{BuiltinClass, Handlers};
use crate::{Class, Diagnostic, Level, Str, Throw, Vm, bytes, permanent};

type Outcome = Result<(), Throw>;

pub(super) struct Linker<'vm> {
    vm: &'vm Vm,
    pub class: &'static Class,
    /// The checks that need a class that is not there yet.
    pub waiting: Vec<Check>,
    /// The classes that they need.
    pub wanted: Vec<Name>,
    /// Held back until the class is declared.
    pub diagnostics: Vec<Diagnostic>,
    /// All but the properties.
    members: Members,
    properties: IndexMap<Str, Draft, FxBuildHasher>,
    /// Those that the declaration names or implies.
    own_interfaces: Vec<&'static Class>,
    /// The members that override another: `method` in lower case, `$property` and `$property::hook`.
    overriding: FxHashSet<Vec<u8>>,
    duplicates: Vec<traits::Duplicate>,
}

impl<'vm> Linker<'vm> {
    /// Loads the classes that the declaration builds on.
    pub fn new(vm: &'vm Vm, declaration: &Rc<ClassDeclaration>, name: Str, file: Option<&Str>) -> Result<Self, Throw> {
        let parent = declaration.parent.as_ref().map(|name| vm.load_ancestor(name, "Class")).transpose()?;
        let traits = traits::load(vm, declaration)?;
        let interfaces = declaration.interface_names().into_iter().map(|name| vm.load_ancestor(name, "Interface"));
        let own_interfaces = interfaces.collect::<Result<_, _>>()?;
        // Its members have copies of their declarations.
        permanent::count(2 * declaration.footprint());
        // SAFETY: only its class keeps it, and only the VM keeps that.
        let class = unsafe {
            permanent::keep(Class {
                name,
                declaration: declaration.clone(),
                file: file.cloned(),
                parent,
                members: OnceCell::new(),
                defaults: OnceCell::new(),
                initial_slots: OnceCell::new(),
                cases: OnceCell::new(),
                cast_template: OnceCell::new(),
                hooked_listing: OnceCell::new(),
                names: Default::default(),
            })
        };
        let (waiting, wanted, diagnostics, properties, overriding, duplicates) = Default::default();
        let members = Members { traits, ..Members::default() };
        Ok(Self {
            vm,
            class,
            waiting,
            wanted,
            diagnostics,
            members,
            properties,
            own_interfaces,
            overriding,
            duplicates,
        })
    }

    pub fn link(&mut self, builtin: Option<&'static BuiltinClass>) -> Outcome {
        let class = self.class;
        if class.kind() == ClassKind::Enum {
            self.add_enum_members()?;
            // A builtin one lists `BackedEnum` first.
            builtin.inspect(|_| self.own_interfaces.reverse());
        }
        // A builtin class lists its parent's constants first.
        if let Some(parent) = class.parent.filter(|_| builtin.is_some()) {
            self.members.constants = parent.constants.clone();
        }
        class.declaration.constants.iter().for_each(|constant| self.add_constant(constant));
        class.declaration.properties.iter().for_each(|property| self.add_property(property, |_| class.source()));
        class.declaration.methods.iter().for_each(|code| self.add_method(code, builtin));
        let abstract_methods = self.use_traits()?;
        if let Some(parent) = class.parent {
            self.extend(parent)?;
        }
        self.require_trait_methods(abstract_methods)?;
        self.implement_interfaces()?;
        self.finish(builtin);
        if builtin.is_none() {
            self.compare_duplicates()?;
            self.verify()?;
        }
        Ok(())
    }

    fn extend(&mut self, parent: &'static Class) -> Outcome {
        let (name, modifiers) = (self.class.display_name(), parent.declaration.modifiers);
        if parent.kind() != ClassKind::Class || modifiers.is_final {
            let kind = if parent.kind() == ClassKind::Class { "final class" } else { parent.kind_name() };
            return self.fail(bytes!["Class ", name, " cannot extend ", kind, " ", parent.display_name()]);
        }
        if modifiers.is_readonly != self.class.declaration.modifiers.is_readonly {
            let (own, other) =
                if modifiers.is_readonly { ("Non-readonly", "readonly") } else { ("Readonly", "non-readonly") };
            return self.fail(bytes![own, " class ", name, " cannot extend ", other, " class ", parent.display_name()]);
        }
        parent.properties.values().try_for_each(|property| self.inherit_property(property))?;
        parent.constants.values().try_for_each(|constant| self.inherit_constant(constant))?;
        parent.methods.iter().try_for_each(|(key, method)| self.inherit_method(key, method))
    }

    /// Gives the class its members.
    fn finish(&mut self, builtin: Option<&'static BuiltinClass>) {
        self.lay_out_properties();
        let (class, mut members) = (self.class, mem::take(&mut self.members));
        let method = |name: &str| members.methods.get(name.as_bytes()).copied();
        members.magic = Magic {
            construct: method("__construct"),
            destruct: method("__destruct"),
            get: method("__get"),
            set: method("__set"),
            isset: method("__isset"),
            unset: method("__unset"),
            call: method("__call"),
            call_static: method("__callstatic"),
            invoke: method("__invoke"),
            to_string: method("__tostring"),
            clone: method("__clone"),
            debug_info: method("__debuginfo"),
            offset_get: method("offsetget"),
            offset_set: method("offsetset"),
            offset_exists: method("offsetexists"),
            offset_unset: method("offsetunset"),
            count: method("count"),
            rewind: method("rewind"),
            get_iterator: method("getiterator"),
            iterator: method("valid")
                .and_then(|valid| Some([method("next")?, valid, method("current")?, method("key")?])),
            has_hooks: members.properties.values().chain(&members.slots).any(|property| property.has_hooks()),
        };
        let has = |name| members.interfaces.iter().chain([&class]).any(|interface| interface.is_builtin(name));
        members.interfaces_known = KnownInterfaces {
            array_access: has("ArrayAccess"),
            countable: has("Countable"),
            iterator: has("Iterator"),
            iterator_aggregate: has("IteratorAggregate"),
            throwable: has("Throwable"),
        };
        members.builtin = builtin.or_else(|| class.parent?.builtin);
        members.allows_dynamic_properties = class.is_builtin("stdClass")
            || Attribute::find(&class.declaration.attributes, "AllowDynamicProperties").is_some()
            || class.parent.is_some_and(|parent| parent.allows_dynamic_properties);
        members.handlers = builtin.and_then(|builtin| builtin.handlers).or_else(|| class.parent?.handlers);
        let (handlers, magic) = (members.handlers, members.magic);
        let is_special = |own: &Handlers| {
            own.computed_properties.is_some()
                || own.has_elements_as_properties.is_some()
                || own.overloads.is_some_and(|overloads| overloads.has_properties)
        };
        if handlers.is_some_and(|own| own.is_truthy.is_some()) {
            self.vm.expect_falsy_objects();
        }
        members.has_plain_properties = !handlers.is_some_and(is_special) && !class.is_builtin("__PHP_Incomplete_Class");
        let is_public = |property: &&Property| property.declaration.modifiers.visibility == Visibility::Public;
        members.has_only_public_slots = !magic.has_hooks && members.slots.iter().all(is_public);
        let accessors = [magic.offset_get, magic.offset_set, magic.offset_exists, magic.offset_unset];
        let others = [magic.get, magic.set, magic.isset, magic.count, magic.to_string];
        members.has_accessors =
            magic.has_hooks || accessors.into_iter().chain(others).flatten().any(|method| method.as_user().is_some());
        let are_builtin = accessors.into_iter().flatten().all(|method| method.as_builtin().is_some());
        members.elements = handlers.and_then(|handlers| handlers.elements).filter(|_| are_builtin);
        let hashes_by_id = || members.methods.get(&b"gethash"[..]).is_none_or(|method| method.as_builtin().is_some());
        members.has_values_by_id = are_builtin && handlers.is_some_and(|own| own.has_values_by_id) && hashes_by_id();
        members.step = handlers.and_then(|handlers| handlers.step).filter(|_| magic.iterates_with_builtins());
        permanent::count(members.footprint());
        _ = class.members.set(members);
    }

    /// A fatal error at the start of the declaration.
    fn fail<T>(&self, message: Vec<u8>) -> Result<T, Throw> {
        Err(self.vm.declaration_error(message, &self.class.source(), self.class.declaration.line))
    }

    /// The same at the level of a run-time error, as PHP has it for a few.
    fn fail_at_run_time(&self, message: Vec<u8>) -> Outcome {
        self.fail(message).map_err(|throw| throw.with_level(Level::ERROR))
    }

    fn report(&mut self, level: Level, message: &[u8]) {
        let (file, line) = (self.class.source(), self.class.declaration.line);
        self.diagnostics.push(Diagnostic { level, message: Str::new(message), file, line });
    }
}

/// The message for a member that is less visible than the one in `parent`, which has the visibility `required`.
fn access_level(member: &[u8], required: Visibility, parent: &Class) -> Vec<u8> {
    let (level, weaker) = (visibility_name(required), if required == Visibility::Public { "" } else { " or weaker" });
    bytes!["Access level to ", member, " must be ", level, " (as in class ", parent.display_name(), ")", weaker]
}
