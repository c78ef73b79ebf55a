//! `ReflectionExtension`.

use super::class::ReflectionClass;
use super::routine::Routine;
use super::{REFLECTOR, Subject, class, failure};
use crate::core::extensions::{classes_of, constants_of, functions_of};
use crate::prelude::*;

pub(super) fn reflect(vm: &Vm, extension: &'static Extension) -> Object {
    super::new_reflector(vm, "ReflectionExtension", Subject::Extension(extension), &[&extension.name.into()])
}

fn reflected(this: &Object) -> Result<&'static Extension> {
    if let Subject::Extension(extension) = *super::subject(this) { Ok(extension) } else { Err(super::unconstructed()) }
}

fn functions(vm: &Vm, extension: &Extension) -> Array {
    let reflect =
        |name: &str| Some((Key::from(name), Routine::of(vm, vm.function(name.as_bytes())?, None).reflect(vm).into()));
    functions_of(extension).into_iter().filter_map(reflect).collect()
}

fn settings(vm: &Vm, extension: &Extension) -> Result<Value> {
    crate::spl::call_function(vm, "ini_get_all", [extension.name.to_ascii_lowercase().as_str().into(), Value::FALSE])
}

#[class(implements = "Reflector", of = reflected, handlers = REFLECTOR, tentative, stays_inside)]
#[property("public string $name")]
impl ReflectionExtension for Extension {
    #[method(firm)]
    alias!(ReflectionClass: __clone);

    fn __construct(vm: &Vm, this: &Object, name: &[u8]) -> Result<()> {
        let extension =
            vm.library().extension(name).ok_or_else(|| failure(bytes!["Extension \"", name, "\" does not exist"]))?;
        super::attach(this, Subject::Extension(extension), &[&extension.name.into()]);
        Ok(())
    }

    #[method(firm, returns = "string")]
    fn __to_string() -> Result<()> {
        Err(Throw::unsupported("describing an extension"))
    }

    fn get_name(&'static self) -> &'static str {
        self.name
    }

    #[method(returns = "?string")]
    fn get_version(&'static self) -> &'static str {
        self.version.unwrap_or(crate::core::constants::VERSION)
    }

    fn get_functions(&'static self, vm: &Vm) -> Array {
        functions(vm, self)
    }

    fn get_constants(&'static self, vm: &Vm) -> Array {
        constants_of(vm, self)
    }

    #[method(name = "getINIEntries", returns = "array")]
    fn get_ini_entries(&'static self, vm: &Vm) -> Result<Value> {
        settings(vm, self)
    }

    fn get_classes(&'static self, vm: &Vm) -> Array {
        class::by_name(vm, &Vec::from_iter(classes_of(self).iter().map(|class| vm.builtin_class(class.name))))
    }

    fn get_class_names(&'static self) -> Array {
        classes_of(self).iter().map(|class| Value::from(class.name)).collect::<Array>()
    }

    fn get_dependencies(&'static self) -> Array {
        self.needs.iter().map(|&(name, need)| (Key::from(name), Value::from(need))).collect::<Array>()
    }

    fn info(&'static self, vm: &Vm) -> Result<()> {
        crate::standard::information::describe_extension(vm, self)
    }

    fn is_persistent(&'static self) -> bool {
        true
    }

    fn is_temporary(&'static self) -> bool {
        false
    }
}
