//! Whether a member's signature or type may stand in for the one that it overrides.

use std::rc::Rc;

use minivm_lang::opline::{Attribute, Code, Parameter, TypeDeclaration, TypeMask};

use super::subtyping::{Answer, Subtyping, Type};
use super::{Linker, Outcome};
use crate::{Class, ClassConstant, Diagnostic, Function, Level, Property, Str, Vm, bytes};

/// A check that may have to wait for classes to be loaded.
pub enum Check {
    Method {
        child: Method,
        parent: Method,
    },
    Property {
        child: Typed,
        parent: &'static Property,
        variance: Variance,
    },
    Constant {
        child: &'static ClassConstant,
        parent: &'static ClassConstant,
    },
    /// The hook has to take every value of the property's type.
    SetHook {
        property: &'static Property,
        hook: Method,
    },
}

#[derive(Clone, Copy)]
pub enum Variance {
    Invariant,
    Covariant,
    Contravariant,
}

/// The type of a property, and the class in which it was written.
pub struct Typed {
    pub class: &'static Class,
    pub declared: Option<TypeDeclaration>,
}

impl Typed {
    pub(super) fn as_type(&self) -> Option<Type<'_>> {
        type_in(self.class, &self.declared)
    }
}

fn type_in<'a>(scope: &'static Class, declared: &'a Option<TypeDeclaration>) -> Option<Type<'a>> {
    Some(Type { declared: declared.as_ref()?, scope })
}

#[derive(Clone, Copy)]
pub struct Method {
    pub function: &'static Function,
    /// What `self` means, which for a trait's method is the class that uses it.
    pub scope: &'static Class,
}

impl Method {
    pub fn of(function: &'static Function) -> Self {
        Self { function, scope: function.scope.expect("a method has a class") }
    }

    pub fn code(self) -> &'static Rc<Code> {
        self.function.code().expect("a method has a declaration")
    }

    /// The parameter that receives the argument at `position`.
    fn parameter(self, position: usize) -> Option<&'static Parameter> {
        let parameters = &self.code().parameters;
        parameters.get(position).or_else(|| parameters.last().filter(|last| last.variadic))
    }

    fn return_type(self) -> Option<Type<'static>> {
        type_in(self.scope, &self.code().return_type)
    }

    fn signature(self) -> Vec<u8> {
        let code = self.code();
        let describe = |(position, parameter): (usize, &Parameter)| {
            let declared = type_in(self.scope, &parameter.declared_type).map(|declared| bytes![declared.text(), " "]);
            let is_optional = position >= code.required_parameters as usize && !parameter.variadic;
            let default = parameter.default_text.as_deref().unwrap_or(b"<default>");
            bytes![
                declared.unwrap_or_default(),
                if parameter.by_reference { "&" } else { "" },
                if parameter.variadic { "...$" } else { "$" },
                code.variables[position],
                if is_optional { bytes![" = ", default] } else { Vec::new() },
            ]
        };
        let parameters = code.parameters.iter().enumerate().map(describe).collect::<Vec<_>>().join(&b", "[..]);
        let result = self.return_type().map(|declared| bytes![": ", declared.text()]).unwrap_or_default();
        bytes![
            if code.returns_reference { "& " } else { "" },
            self.function.qualified_name(),
            "(",
            parameters,
            ")",
            result
        ]
    }
}

/// Where a method was written, or for a builtin one, where `class` was.
pub(super) fn place_of(method: &Function, class: &Class) -> (Str, u32) {
    match method.as_user().filter(|method| !method.file.is_empty()) {
        Some(method) => (method.file.clone(), method.code.line),
        None => (class.source(), class.declaration.line),
    }
}

impl Subtyping<'_> {
    /// Whether a parameter of the type `wide` takes all that one of the type `narrow` does.
    fn accepts(&mut self, wide: Option<Type>, narrow: Option<Type>) -> Answer {
        match (wide.filter(|wide| wide.declared.mask != TypeMask::MIXED), narrow) {
            (None, _) => Answer::Yes,
            (Some(_), None) => Answer::No,
            (Some(wide), Some(narrow)) => self.is_subtype(narrow, wide),
        }
    }

    /// Whether a result of the type `narrow` keeps the promise of `wide`.
    fn yields(&mut self, narrow: Option<Type>, wide: Option<Type>) -> Answer {
        match (narrow, wide) {
            (_, None) => Answer::Yes,
            (None, Some(_)) => Answer::No,
            (Some(narrow), Some(wide)) => self.is_subtype(narrow, wide),
        }
    }

    /// Whether `child` takes every call that `parent` does.
    fn takes_calls(&mut self, child: Method, parent: Method) -> Answer {
        let (own, inherited) = (child.code(), parent.code());
        if own.required_parameters > inherited.required_parameters
            || (inherited.returns_reference && !own.returns_reference)
            || (parent.parameter(usize::MAX).is_some() && child.parameter(usize::MAX).is_none())
        {
            return Answer::No;
        }
        let compare = |position| match (child.parameter(position), parent.parameter(position)) {
            (_, None) => Answer::Yes,
            (Some(own), Some(inherited)) if own.by_reference == inherited.by_reference => {
                self.accepts(type_in(child.scope, &own.declared_type), type_in(parent.scope, &inherited.declared_type))
            }
            _ => Answer::No,
        };
        (0..own.parameters.len().max(inherited.parameters.len())).map(compare).min().unwrap_or(Answer::Yes)
    }
}

impl Check {
    /// The answer, and whether all that is wrong is a tentative return type.
    fn judge(&self, types: &mut Subtyping) -> (Answer, bool) {
        let answer = match self {
            &Self::Method { child, parent } => {
                let (calls, result) =
                    (types.takes_calls(child, parent), types.yields(child.return_type(), parent.return_type()));
                if calls != Answer::No && result == Answer::No && types.vm.has_tentative_return_type(parent.function) {
                    return (calls, calls.holds());
                }
                calls.min(result)
            }
            Self::Property { child, parent, variance } => {
                match (child.as_type(), type_in(parent.class, &parent.declaration.declared_type), variance) {
                    (Some(own), Some(inherited), Variance::Covariant) => types.is_subtype(own, inherited),
                    (Some(own), Some(inherited), Variance::Contravariant) => types.is_subtype(inherited, own),
                    (own, inherited, _) => types.are_equivalent(own, inherited),
                }
            }
            Self::Constant { child, parent } => types.yields(constant_type(child), constant_type(parent)),
            Self::SetHook { property, hook } => types.accepts(
                hook.parameter(0).and_then(|value| type_in(hook.scope, &value.declared_type)),
                type_in(property.class, &property.declaration.declared_type),
            ),
        };
        (answer, false)
    }

    /// The fatal error, given the class that kept the check from an answer, if one did.
    fn failure(&self, vm: &Vm, class: &Class, missing: Option<&[u8]>) -> crate::Throw {
        let mut place = (class.source(), class.declaration.line);
        let message = match self {
            Self::Method { child, parent } => {
                place = place_of(child.function, class);
                let (child, parent) = (child.signature(), parent.signature());
                match missing {
                    Some(name) => {
                        let cause = bytes![", because class ", name, " is not available"];
                        bytes!["Could not check compatibility between ", child, " and ", parent, cause]
                    }
                    None => bytes!["Declaration of ", child, " must be compatible with ", parent],
                }
            }
            Self::Property { child, parent, variance } => {
                let requirement = match (type_in(parent.class, &parent.declaration.declared_type), variance) {
                    (None, _) => bytes!["be omitted"],
                    (Some(declared), Variance::Invariant) => bytes!["be ", declared.text()],
                    (Some(declared), Variance::Covariant) => bytes!["be subtype of ", declared.text()],
                    (Some(declared), Variance::Contravariant) => bytes!["be supertype of ", declared.text()],
                };
                let source = match parent.declaration.declared_type {
                    Some(_) => bytes![" (as in class ", parent.class.display_name(), ")"],
                    None => bytes![" to match the parent definition in class ", parent.class.display_name()],
                };
                bytes!["Type of ", child.class.display_name(), "::$", parent.name, " must ", requirement, source]
            }
            Self::Constant { child, parent } => {
                let declared = constant_type(parent).map(Type::text).unwrap_or_default();
                bytes!["Type of ", child.title(), " must be compatible with ", parent.title(), " of type ", declared]
            }
            Self::SetHook { hook, .. } => {
                let subject = bytes!["$", hook.code().variables[0], " of hook ", hook.function.qualified_name()];
                bytes!["Type of parameter ", subject, " must be compatible with property type"]
            }
        };
        vm.declaration_error(message, &place.0, place.1)
    }

    fn deprecation(&self, class: &Class) -> Option<Diagnostic> {
        let Self::Method { child, parent } = self else { return None };
        let advice = ", or the #[\\ReturnTypeWillChange] attribute should be used to temporarily suppress the notice";
        let both = bytes![child.signature(), " should either be compatible with ", parent.signature()];
        let (message, (file, line)) =
            (Str::new(&bytes!["Return type of ", both, advice]), place_of(child.function, class));
        let is_excused = Attribute::find(&child.code().attributes, "ReturnTypeWillChange").is_some();
        (!is_excused).then_some(Diagnostic { level: Level::DEPRECATED, message, file, line })
    }

    /// Makes the check for the last time, and gives the deprecation that it may draw.
    pub fn conclude(&self, vm: &Vm, class: &Class) -> Result<Option<Diagnostic>, crate::Throw> {
        let mut types = Subtyping::new(vm);
        match self.judge(&mut types) {
            (Answer::Yes, false) => Ok(None),
            (Answer::Yes, true) => Ok(self.deprecation(class)),
            (Answer::Unknown, _) => Err(self.failure(vm, class, types.missing.first().map(|name| &**name))),
            (Answer::No, _) => Err(self.failure(vm, class, None)),
        }
    }
}

fn constant_type(constant: &ClassConstant) -> Option<Type<'_>> {
    type_in(constant.class, &constant.declaration.declared_type)
}

impl Linker<'_> {
    /// Makes the check, or puts it off. The library's own classes are trusted.
    pub(super) fn check(&mut self, check: Check) -> Outcome {
        if self.class.file.is_none() {
            return Ok(());
        }
        let mut types = Subtyping::new(self.vm);
        match check.judge(&mut types) {
            (Answer::Yes, false) => {}
            (Answer::Yes, true) => self.diagnostics.extend(check.deprecation(self.class)),
            (Answer::Unknown, _) => {
                self.wanted.append(&mut types.missing);
                self.waiting.push(check);
            }
            (Answer::No, _) => return Err(check.failure(self.vm, self.class, None)),
        }
        Ok(())
    }
}
