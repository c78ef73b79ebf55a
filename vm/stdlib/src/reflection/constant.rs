//! `ReflectionClassConstant` and `ReflectionConstant`.

use super::attribute::{self, Site};
use super::class::ReflectionClass;
use super::*;

pub(super) fn reflected(this: &Object) -> Result<&'static ClassConstant> {
    if let Subject::ClassConstant(constant) = *subject(this) { Ok(constant) } else { Err(unconstructed()) }
}

fn require_name(this: &Object) -> Result<()> {
    if this.get(0).is_undef() { Err(this.class().slots[0].uninitialized()) } else { Ok(()) }
}

pub(super) fn reflect(vm: &Vm, kind: &'static str, constant: &'static ClassConstant) -> Object {
    new_reflector(vm, kind, Subject::ClassConstant(constant), &[&constant.name, &constant.class.name])
}

fn modifiers(constant: &ClassConstant) -> i64 {
    modifier_bits(constant.declaration.modifiers)
}

fn global<'vm>(vm: &'vm Vm, name: &[u8]) -> Result<&'vm Value> {
    vm.constant(name).ok_or_else(|| failure(bytes!["Constant \"", name, "\" does not exist"]))
}

fn global_name(this: &Object) -> Result<Str> {
    if let Subject::Constant(name) = &*subject(this) { Ok(name.clone()) } else { Err(unconstructed()) }
}

fn is_global_deprecated(vm: &Vm, name: &[u8]) -> Result<bool> {
    let is_listed = matches!(vm.library().constant(name), Some((Constant::Deprecated(..), _)));
    Ok(is_listed || super::is_deprecated(&vm.constant_attributes(global(vm, name)?)))
}

fn extension_of(vm: &Vm, name: &[u8]) -> Result<Option<&'static Extension>> {
    match vm.constant_file(global(vm, name)?) {
        Some(_) => Ok(None),
        None => Ok(vm.library().constant(name).map(|(_, extension)| extension)),
    }
}

#[class(implements = "Reflector", of = reflected, handlers = REFLECTOR, stays_inside)]
#[property("public string $name")]
#[property("public string $class")]
impl ReflectionClassConstant for ClassConstant {
    const IS_PUBLIC: i64 = super::PUBLIC;
    const IS_PROTECTED: i64 = super::PROTECTED;
    const IS_PRIVATE: i64 = super::PRIVATE;
    const IS_FINAL: i64 = super::FINAL;

    alias!(ReflectionClass: __clone);

    fn __construct(vm: &Vm, this: &Object, class: ObjectOrName, constant: &[u8]) -> Result<()> {
        let class = class_from(vm, &class)?;
        let missing = || failure(bytes!["Constant ", class.display_name(), "::", constant, " does not exist"]);
        let found = *class.constants.get(constant).ok_or_else(missing)?;
        attach(this, Subject::ClassConstant(found), &[&found.name, &found.class.name]);
        Ok(())
    }

    fn __to_string(&'static self, vm: &Vm, this: &Object) -> Result<Vec<u8>> {
        require_name(this).and_then(|()| describe::class_constant(vm, self, ""))
    }

    #[method(no_side_effects, tentative)]
    fn get_name(&'static self, this: &Object) -> Result<Str> {
        require_name(this).map(|()| self.name.clone())
    }

    #[method(tentative)]
    fn get_value(&'static self, vm: &Vm) -> Result<Value> {
        vm.constant_value(self).cloned()
    }

    #[method(no_side_effects, tentative)]
    fn is_public(&'static self) -> bool {
        modifiers(self) & PUBLIC != 0
    }

    #[method(no_side_effects, tentative)]
    fn is_private(&'static self) -> bool {
        modifiers(self) & PRIVATE != 0
    }

    #[method(no_side_effects, tentative)]
    fn is_protected(&'static self) -> bool {
        modifiers(self) & PROTECTED != 0
    }

    #[method(no_side_effects)]
    fn is_final(&'static self) -> bool {
        modifiers(self) & FINAL != 0
    }

    #[method(no_side_effects, tentative)]
    fn get_modifiers(&'static self) -> i64 {
        modifiers(self)
    }

    #[method(tentative, returns = "ReflectionClass")]
    fn get_declaring_class(&'static self, vm: &Vm) -> Object {
        class::reflect(vm, self.class)
    }

    #[method(no_side_effects, tentative)]
    fn get_doc_comment(&'static self) -> OrFalse<Str> {
        doc_comment(&self.declaration.doc_comment)
    }

    fn get_attributes(
        &'static self,
        call: &Call,
        #[default(None)] name: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Array> {
        Site::in_class(attribute::CLASS_CONSTANT, self.class).select(call, &self.declaration.attributes, name, flags)
    }

    #[method(no_side_effects)]
    fn is_enum_case(&'static self) -> bool {
        self.declaration.is_case
    }

    #[method(no_side_effects)]
    fn is_deprecated(&'static self) -> bool {
        super::is_deprecated(&self.declaration.attributes)
    }

    #[method(no_side_effects)]
    fn has_type(&'static self) -> bool {
        self.declaration.declared_type.is_some()
    }

    #[method(returns = "?ReflectionType")]
    fn get_type(&'static self, vm: &Vm) -> Option<Object> {
        types::reflect(vm, self.declaration.declared_type.as_ref())
    }
}

#[class(implements = "Reflector", of = global_name, handlers = REFLECTOR, stays_inside)]
#[property("public string $name")]
impl ReflectionConstant for Str {
    fn __construct(vm: &Vm, this: &Object, name: &[u8]) -> Result<()> {
        let name = name.strip_prefix(b"\\").unwrap_or(name);
        global(vm, name).map(|_| attach(this, Subject::Constant(Str::new(name)), &[&Str::new(name)]))
    }

    #[method(no_side_effects)]
    fn get_name(&self) -> Str {
        self.clone()
    }

    #[method(no_side_effects)]
    fn get_namespace_name(&self) -> &[u8] {
        split_name(self).0
    }

    #[method(no_side_effects)]
    fn get_short_name(&self) -> &[u8] {
        split_name(self).1
    }

    fn get_value(&self, vm: &Vm) -> Result<Value> {
        global(vm, self).cloned()
    }

    fn is_deprecated(&self, vm: &Vm) -> Result<bool> {
        is_global_deprecated(vm, self)
    }

    fn get_file_name(&self, vm: &Vm) -> Result<OrFalse<Str>> {
        Ok(OrFalse(vm.constant_file(global(vm, self)?)))
    }

    #[method(returns = "?ReflectionExtension")]
    fn get_extension(&self, vm: &Vm) -> Result<Option<Object>> {
        Ok(extension_of(vm, self)?.map(|own| extension::reflect(vm, own)))
    }

    fn get_extension_name(&self, vm: &Vm) -> Result<OrFalse<&'static str>> {
        Ok(OrFalse(extension_of(vm, self)?.map(|extension| extension.name)))
    }

    fn __to_string(&self, vm: &Vm) -> Result<Vec<u8>> {
        describe::constant(vm, self, global(vm, self)?, is_global_deprecated(vm, self)?)
    }

    fn get_attributes(
        &self,
        call: &Call,
        #[default(None)] name: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Array> {
        let constant = global(call.vm, self)?;
        let site = Site { target: attribute::CONSTANT, scope: None, file: call.vm.constant_file(constant) };
        site.select(call, &call.vm.constant_attributes(constant), name, flags)
    }
}
