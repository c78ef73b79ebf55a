//! Copying the members of traits into a class that is being linked.

use std::rc::Rc;

use minivm_lang::opline::{ClassDeclaration, ClassKind, Initializer, Modifiers, TraitRule, Visibility};
use rustc_hash::{FxHashMap, FxHashSet};

use super::checks::{Method, Typed};
use super::methods::key_of;
use super::properties::Hook;
use super::subtyping::Subtyping;
use super::{Check, Linker, Outcome};
use crate::{Class, ClassConstant, Function, Level, Property, Str, Throw, Value, Vm, bytes, ops};

/// A trait's method, with the name and modifiers that the class gives it.
pub(super) struct Import {
    method: &'static Function,
    name: Str,
    modifiers: Modifiers,
}

/// Two definitions of one constant or property. Their values are compared last, since they may use the class.
pub(super) struct Duplicate {
    values: [Option<Initializer>; 2],
    complaint: Vec<u8>,
}

/// The traits that a declaration uses, each once.
pub(super) fn load(vm: &Vm, declaration: &ClassDeclaration) -> Result<Vec<&'static Class>, Throw> {
    let user = declaration.name.split(|&byte| byte == 0).next().unwrap_or_default();
    let mut traits = Vec::new();
    for name in &declaration.traits {
        let used = vm.load_class(name)?.ok_or_else(|| Throw::error(bytes!["Trait \"", name, "\" not found"]))?;
        if used.kind() != ClassKind::Trait {
            return Err(Throw::error(bytes![user, " cannot use ", used.name, " - it is not a trait"]));
        }
        let subject = bytes!["Trait ", used.name, " used by ", user];
        vm.warn_if_deprecated(&used.declaration.attributes, &subject, Some(used), &used.source())?;
        if !traits.contains(&used) {
            traits.push(used);
        }
    }
    Ok(traits)
}

fn file_of(method: Option<&Function>) -> Str {
    method.and_then(Function::as_user).map(|method| method.file.clone()).unwrap_or_default()
}

impl Linker<'_> {
    /// Returns the abstract methods, which the parent may yet supply.
    pub(super) fn use_traits(&mut self) -> Result<Vec<Import>, Throw> {
        let (required, supplied): (Vec<_>, Vec<_>) =
            self.imports()?.into_iter().partition(|import| import.modifiers.is_abstract);
        let mut sources: FxHashMap<Str, Import> = FxHashMap::default();
        for import in supplied {
            let key = key_of(&import.name);
            match sources.get(&key) {
                Some(earlier) => self.check_collision(earlier, &import)?,
                None if self.members.methods.contains_key(&key) => {}
                None => {
                    self.add_import(&import);
                    sources.insert(key, import);
                }
            }
        }
        let traits = self.members.traits.clone();
        for used in &traits {
            used.constants.values().try_for_each(|constant| self.use_constant(constant))?;
        }
        for used in &traits {
            used.properties.values().try_for_each(|property| self.use_property(property))?;
        }
        Ok(required)
    }

    pub(super) fn require_trait_methods(&mut self, required: Vec<Import>) -> Outcome {
        let mut sources: FxHashMap<Str, &'static Function> = FxHashMap::default();
        for import in required {
            let (key, class) = (key_of(&import.name), self.class);
            let Some(&existing) = self.members.methods.get(&key) else {
                self.add_import(&import);
                sources.insert(key, import.method);
                continue;
            };
            let child = match sources.get(&key) {
                Some(&function) => Method { function, scope: class },
                None => Method::of(existing),
            };
            self.check_modifiers(child.function, import.method)?;
            self.overriding.insert(key.to_vec());
            self.check(Check::Method { child, parent: Method { function: import.method, scope: class } })?;
        }
        Ok(())
    }

    fn add_import(&mut self, Import { method, name, modifiers }: &Import) {
        let is_sealed = |modifiers: Modifiers| modifiers.is_final && modifiers.visibility == Visibility::Private;
        if is_sealed(*modifiers) && !is_sealed(method.modifiers) && !name.eq_ignore_ascii_case(b"__construct") {
            let message = b"Private methods cannot be final as they are never overridden by other classes";
            self.report(Level::COMPILE_WARNING, message);
        }
        let copy = self.new_method(Method::of(method).code(), file_of(Some(method))).renamed(name.clone(), *modifiers);
        self.members.methods.insert(key_of(name), copy.leak());
    }

    fn check_collision(&self, earlier: &Import, later: &Import) -> Outcome {
        let is_same = Rc::ptr_eq(Method::of(earlier.method).code(), Method::of(later.method).code());
        if is_same && earlier.modifiers.visibility == later.modifiers.visibility {
            return Ok(());
        }
        let target = bytes![" has not been applied as ", self.class.display_name(), "::", later.name];
        let cause = bytes![", because of collision with ", Method::of(earlier.method).scope.name, "::", earlier.name];
        self.fail(bytes!["Trait method ", later.method.qualified_name(), target, cause])
    }

    /// The methods of all the traits, after `insteadof` and `as`.
    fn imports(&self) -> Result<Vec<Import>, Throw> {
        let excluded = self.exclusions()?;
        let mut aliases: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for rule in &self.class.declaration.trait_rules {
            if let TraitRule::Alias { from, method, visibility, is_final, alias } = rule {
                let source = self.alias_source(from.as_deref(), method, alias.as_deref())?;
                aliases.entry((source, key_of(method))).or_default().push((alias, *visibility, *is_final));
            }
        }
        let mut imports = Vec::new();
        for (index, used) in self.members.traits.iter().enumerate() {
            for (key, &method) in &used.methods {
                let (key, mut kept) = ((index, key.clone()), method.modifiers);
                for &(alias, visibility, is_final) in aliases.get(&key).into_iter().flatten() {
                    let modifiers = Modifiers {
                        visibility: visibility.unwrap_or(method.modifiers.visibility),
                        is_final: is_final || method.modifiers.is_final,
                        ..method.modifiers
                    };
                    match alias {
                        Some(alias) => imports.push(Import { method, name: Str::new(alias), modifiers }),
                        None => kept = modifiers,
                    }
                }
                if !excluded.contains(&key) {
                    imports.push(Import { method, name: Str::new(method.name()), modifiers: kept });
                }
            }
        }
        Ok(imports)
    }

    /// The methods that `insteadof` leaves out, each with the index of its trait.
    fn exclusions(&self) -> Result<FxHashSet<(usize, Str)>, Throw> {
        let mut exclusions = FxHashSet::default();
        for rule in &self.class.declaration.trait_rules {
            let TraitRule::Precedence { from, method, excluded } = rule else { continue };
            let (winner, used) = self.named_trait(from)?;
            if used.method(method).is_none() {
                let subject = bytes!["A precedence rule was defined for ", used.name, "::", method];
                return self.fail(bytes![subject, " but this method does not exist"]);
            }
            for name in excluded {
                let (loser, used) = self.named_trait(name)?;
                if !exclusions.insert((loser, key_of(method))) {
                    let subject = bytes!["Failed to evaluate a trait precedence (", method, "). Method of trait "];
                    return self.fail(bytes![subject, used.name, " was defined to be excluded multiple times"]);
                }
                if loser == winner {
                    let subject =
                        bytes!["Inconsistent insteadof definition. The method ", method, " is to be used from "];
                    return self.fail(bytes![subject, used.name, ", but ", used.name, " is also on the exclude list"]);
                }
            }
        }
        Ok(exclusions)
    }

    /// The index of the trait whose method an `as` rule means.
    fn alias_source(&self, from: Option<&[u8]>, method: &[u8], alias: Option<&[u8]>) -> Result<usize, Throw> {
        if let Some(from) = from {
            let (index, used) = self.named_trait(from)?;
            return match used.method(method) {
                Some(_) => Ok(index),
                None => self.fail(bytes![
                    "An alias was defined for ",
                    used.name,
                    "::",
                    method,
                    " but this method does not exist"
                ]),
            };
        }
        let mut owners = self.members.traits.iter().enumerate().filter(|(_, used)| used.method(method).is_some());
        self.fail(match (owners.next(), owners.next(), alias) {
            (Some((index, _)), None, _) => return Ok(index),
            (Some((_, one)), Some((_, other)), _) => {
                let both = bytes![method, "(), which exists in both ", one.name, " and ", other.name];
                let advice = bytes![". Use ", one.name, "::", method, " or ", other.name, "::", method];
                bytes!["An alias was defined for method ", both, advice, " to resolve the ambiguity"]
            }
            (None, _, Some(alias)) => {
                bytes!["An alias (", alias, ") was defined for method ", method, "(), but this method does not exist"]
            }
            (None, _, None) => {
                bytes![
                    "The modifiers of the trait method ",
                    method,
                    "() are changed, but this method does not exist. Error"
                ]
            }
        })
    }

    fn named_trait(&self, name: &[u8]) -> Result<(usize, &'static Class), Throw> {
        let Some(named) = self.vm.class(name) else { return self.fail(bytes!["Could not find trait ", name]) };
        if named.kind() != ClassKind::Trait {
            let complaint = " is not a trait, Only traits may be used in 'as' and 'insteadof' statements";
            return self.fail(bytes!["Class ", named.name, complaint]);
        }
        match self.members.traits.iter().position(|&used| used == named) {
            Some(index) => Ok((index, named)),
            None => self.fail(bytes!["Required Trait ", named.name, " wasn't added to ", self.class.display_name()]),
        }
    }

    fn use_constant(&mut self, constant: &ClassConstant) -> Outcome {
        let (name, later) = (&constant.name, &constant.declaration);
        let Some(earlier) = self.members.constants.get(name).map(|earlier| &earlier.declaration) else {
            self.add_constant(later);
            return Ok(());
        };
        let is_own = self.class.declaration.constants.iter().any(|own| *own.name == **name);
        let first = self.first_to_define(is_own, |used| used.constants.contains_key(name));
        let types = [&earlier.declared_type, &later.declared_type].map(Clone::clone);
        let is_alike = earlier.modifiers == later.modifiers && !earlier.is_case && self.are_same_types(types);
        let values = [earlier.value.clone(), later.value.clone()];
        self.add_duplicate([first, constant.class], &bytes!["constant (", name, ")"], is_alike, values)
    }

    fn use_property(&mut self, property: &Property) -> Outcome {
        let (class, name, later) = (self.class, &property.name, &property.declaration);
        let Some(earlier) = self.properties.get(name).map(|earlier| &earlier.declaration) else {
            if class.declaration.modifiers.is_readonly && !later.modifiers.is_readonly {
                let complaint = " cannot use trait with a non-readonly property ";
                return self.fail(bytes!["Readonly class ", class.display_name(), complaint, property.title()]);
            }
            self.add_property(later, |hook: Hook| file_of(property.hook(hook)));
            return Ok(());
        };
        let is_own = class.declaration.properties.iter().any(|own| *own.name == **name);
        let first = self.first_to_define(is_own, |used| used.properties.contains_key(name));
        if [earlier, later].iter().any(|declaration| declaration.get.is_some() || declaration.set.is_some()) {
            let subject = self.composition([first, property.class], &bytes!["hooked property ($", name, ")"]);
            let complaint = "Conflict resolution between hooked properties is currently not supported.";
            return self.fail(bytes![subject, complaint, " Class was composed"]);
        }
        let kind = |modifiers: Modifiers| (modifiers.visibility, modifiers.is_static, modifiers.is_readonly);
        let is_alike = kind(earlier.modifiers) == kind(later.modifiers)
            && (later.declared_type.is_none() || earlier.default.is_some() == later.default.is_some())
            && self.are_same_types([earlier.declared_type.clone(), later.declared_type.clone()]);
        let values = [earlier.default.clone(), later.default.clone()];
        self.add_duplicate([first, property.class], &bytes!["property ($", name, ")"], is_alike, values)
    }

    fn first_to_define(&self, is_own: bool, defines: impl Fn(&Class) -> bool) -> &'static Class {
        self.members.traits.iter().copied().find(|used| !is_own && defines(used)).unwrap_or(self.class)
    }

    fn are_same_types(&self, types: [Option<minivm_lang::opline::TypeDeclaration>; 2]) -> bool {
        let [one, other] = types.map(|declared| Typed { class: self.class, declared });
        Subtyping::new(self.vm).are_equivalent(one.as_type(), other.as_type()).holds()
    }

    fn composition(&self, [first, second]: [&Class; 2], member: &[u8]) -> Vec<u8> {
        let (first, whole) = (first.display_name(), self.class.display_name());
        bytes![first, " and ", second.name, " define the same ", member, " in the composition of ", whole, ". "]
    }

    fn add_duplicate(
        &mut self,
        owners: [&Class; 2],
        member: &[u8],
        is_alike: bool,
        values: [Option<Initializer>; 2],
    ) -> Outcome {
        let complaint = "However, the definition differs and is considered incompatible. Class was composed";
        let complaint = bytes![self.composition(owners, member), complaint];
        if !is_alike {
            return self.fail(complaint);
        }
        self.duplicates.push(Duplicate { values, complaint });
        Ok(())
    }

    pub(super) fn compare_duplicates(&self) -> Outcome {
        let evaluate = |value: &Option<Initializer>| match value {
            Some(value) => self.vm.evaluate(value, Some(self.class), &self.class.source()),
            None => Ok(Value::NULL),
        };
        for Duplicate { values: [one, other], complaint } in &self.duplicates {
            if !ops::is_identical(self.vm, &evaluate(one)?, &evaluate(other)?)? {
                return self.fail(complaint.clone());
            }
        }
        Ok(())
    }
}
