//! `ReflectionFunctionAbstract` and `ReflectionFunction`.

use minivm_runtime::object::Target;

use super::attribute::{self, Site};
use super::routine::Routine;
use super::{Subject, attach, class, describe, doc_comment, extension, parameter, reflector, split_name, types};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    reflector(BuiltinClass::new(
        "ReflectionFunctionAbstract",
        "abstract class ReflectionFunctionAbstract implements Reflector {
            public string $name;
            private function __clone(): void {}
            function inNamespace(): bool {}
            function isClosure(): bool {}
            function isDeprecated(): bool {}
            function isInternal(): bool {}
            function isUserDefined(): bool {}
            function isGenerator(): bool {}
            function isVariadic(): bool {}
            function isStatic(): bool {}
            function getClosureThis(): ?object {}
            function getClosureScopeClass(): ?ReflectionClass {}
            function getClosureCalledClass(): ?ReflectionClass {}
            function getClosureUsedVariables(): array {}
            function getDocComment(): string|false {}
            function getEndLine(): int|false {}
            function getExtension(): ?ReflectionExtension {}
            function getExtensionName(): string|false {}
            function getFileName(): string|false {}
            function getName(): string {}
            function getNamespaceName(): string {}
            function getNumberOfParameters(): int {}
            function getNumberOfRequiredParameters(): int {}
            function getParameters(): array {}
            function getShortName(): string {}
            function getStartLine(): int|false {}
            function getStaticVariables(): array {}
            function returnsReference(): bool {}
            function hasReturnType(): bool {}
            function getReturnType(): ?ReflectionType {}
            function hasTentativeReturnType(): bool {}
            function getTentativeReturnType(): ?ReflectionType {}
            function getAttributes(?string $name = null, int $flags = 0): array {}
        }",
        methods! {
            super::refuse_clone as "ReflectionFunctionAbstract::__clone", in_namespace, is_closure, is_deprecated,
            is_internal, is_user_defined, is_generator, is_variadic, is_static, get_closure_this,
            get_closure_scope_class, get_closure_called_class, get_closure_used_variables, get_doc_comment,
            get_end_line, get_extension, get_extension_name, get_file_name, get_name, get_namespace_name,
            get_number_of_parameters, get_number_of_required_parameters, get_parameters, get_short_name,
            get_start_line, get_static_variables, returns_reference, has_return_type, get_return_type,
            has_tentative_return_type, get_tentative_return_type, get_attributes,
        },
    )),
    reflector(BuiltinClass::new(
        "ReflectionFunction",
        "class ReflectionFunction extends ReflectionFunctionAbstract {
            const int IS_DEPRECATED = 2048;
            function __construct(Closure|string $function) {}
            function __toString(): string {}
            function isAnonymous(): bool {}
            #[Deprecated(since: '8.0',
                message: 'as ReflectionFunction can no longer be constructed for disabled functions')]
            function isDisabled(): bool {}
            function invoke(mixed ...$args): mixed {}
            function invokeArgs(array $args): mixed {}
            function getClosure(): Closure {}
        }",
        methods! { construct, to_string, is_anonymous, is_disabled, invoke, invoke_args, get_closure },
    )),
];

pub(super) fn routine(this: &Object) -> Result<Routine> {
    if let Subject::Routine(routine) = super::subject(this) { Ok(routine) } else { Err(super::unconstructed()) }
}

pub(super) fn named(vm: &Vm, name: &[u8]) -> Result<Routine> {
    let function = vm.function(name).ok_or_else(|| super::failure(bytes!["Function ", name, "() does not exist"]))?;
    Ok(Routine::of(vm, function, None))
}

#[builtin(stays_inside, method = "ReflectionFunction::__construct")]
fn construct(vm: &Vm, this: &Object, #[instance_of("Closure")] function: super::ObjectOrName) -> Result<()> {
    let closure = function.as_object().and_then(|closure| Routine::of_closure(vm, closure));
    let routine = closure.map_or_else(|| named(vm, &ops::to_string(vm, &function)?), Ok)?;
    attach(this, Subject::Routine(routine.clone()), &[&routine.name]);
    Ok(())
}

fn name_parts(routine: &Routine) -> (&[u8], &[u8]) {
    if routine.is_anonymous() { (b"", &routine.name) } else { split_name(&routine.name) }
}

fn line(routine: &Routine, line: u32) -> OrFalse<i64> {
    OrFalse(routine.file().map(|_| line.into()))
}

fn return_type(routine: &Routine, is_tentative: bool) -> Option<&minivm_lang::opline::TypeDeclaration> {
    routine.code.return_type.as_ref().filter(|_| routine.has_tentative_return_type() == is_tentative)
}

fn used_variables(routine: &Routine) -> Array {
    routine.variables().iter_raw().take(routine.code.captures.len()).collect()
}

fn target(routine: &Routine) -> Target {
    routine
        .as_closure()
        .map_or(Target { function: routine.function, context: Value::UNDEF }, |closure| closure.target())
}

getters! {
    |vm, it| routine;
    get_name "ReflectionFunctionAbstract::getName" => it.name,
    in_namespace "ReflectionFunctionAbstract::inNamespace" => !name_parts(&it).0.is_empty(),
    get_namespace_name "ReflectionFunctionAbstract::getNamespaceName" => name_parts(&it).0,
    get_short_name "ReflectionFunctionAbstract::getShortName" => name_parts(&it).1,
    is_closure "ReflectionFunctionAbstract::isClosure" => it.as_closure().is_some() || it.is_anonymous(),
    is_deprecated "ReflectionFunctionAbstract::isDeprecated" => super::is_deprecated(&it.code.attributes),
    is_internal "ReflectionFunctionAbstract::isInternal" => it.file().is_none(),
    is_user_defined "ReflectionFunctionAbstract::isUserDefined" => it.file().is_some(),
    is_generator "ReflectionFunctionAbstract::isGenerator" => it.code.is_generator,
    is_variadic "ReflectionFunctionAbstract::isVariadic" => it.code.parameters.last().is_some_and(|last| last.variadic),
    is_static "ReflectionFunctionAbstract::isStatic" => it.modifiers() & super::STATIC != 0,
    get_closure_this "ReflectionFunctionAbstract::getClosureThis" =>
        it.context().and_then(|context| context.into_object().ok()),
    get_closure_scope_class "ReflectionFunctionAbstract::getClosureScopeClass" =>
        it.as_closure().and(it.scope()).map(|class| class::reflect(vm, class)),
    get_closure_called_class "ReflectionFunctionAbstract::getClosureCalledClass" =>
        it.as_closure().and(it.called_class().or(it.scope())).map(|class| class::reflect(vm, class)),
    get_closure_used_variables "ReflectionFunctionAbstract::getClosureUsedVariables" => used_variables(&it),
    get_static_variables "ReflectionFunctionAbstract::getStaticVariables" => it.variables(),
    get_doc_comment "ReflectionFunctionAbstract::getDocComment" => doc_comment(it.doc_comment()),
    get_file_name "ReflectionFunctionAbstract::getFileName" => OrFalse(it.file()),
    get_start_line "ReflectionFunctionAbstract::getStartLine" => line(&it, it.code.line),
    get_end_line "ReflectionFunctionAbstract::getEndLine" => line(&it, it.code.end_line),
    get_extension "ReflectionFunctionAbstract::getExtension" => it.extension().map(|name| extension::reflect(vm, name)),
    get_extension_name "ReflectionFunctionAbstract::getExtensionName" => OrFalse(it.extension()),
    get_number_of_parameters "ReflectionFunctionAbstract::getNumberOfParameters" => it.code.parameters.len(),
    get_number_of_required_parameters "ReflectionFunctionAbstract::getNumberOfRequiredParameters" =>
        i64::from(it.code.required_parameters),
    get_parameters "ReflectionFunctionAbstract::getParameters" => parameter::reflect_all(vm, &it),
    returns_reference "ReflectionFunctionAbstract::returnsReference" => it.code.returns_reference,
    has_return_type "ReflectionFunctionAbstract::hasReturnType" => return_type(&it, false).is_some(),
    get_return_type "ReflectionFunctionAbstract::getReturnType" => types::reflect(vm, return_type(&it, false)),
    has_tentative_return_type "ReflectionFunctionAbstract::hasTentativeReturnType" => return_type(&it, true).is_some(),
    get_tentative_return_type "ReflectionFunctionAbstract::getTentativeReturnType" =>
        types::reflect(vm, return_type(&it, true)),
    is_anonymous "ReflectionFunction::isAnonymous" => it.is_anonymous(),
    is_disabled "ReflectionFunction::isDisabled" => false,
    get_closure "ReflectionFunction::getClosure" =>
        it.closure.as_object().cloned().unwrap_or_else(|| vm.closure_of(target(&it))),
}

#[builtin(stays_inside, method = "ReflectionFunction::__toString")]
pub(super) fn to_string(this: &Object, vm: &Vm) -> Result<Vec<u8>> {
    describe::routine(vm, &routine(this)?, "")
}

#[builtin(stays_inside, method = "ReflectionFunctionAbstract::getAttributes")]
fn get_attributes(
    call: &Call,
    this: &Object,
    #[default(None)] name: Option<&[u8]>,
    #[default(0)] flags: i64,
) -> Result<Array> {
    let routine = routine(this)?;
    let is_method = routine.scope().is_some() && !routine.is_anonymous();
    let target = if is_method { attribute::METHOD } else { attribute::FUNCTION };
    Site { target, scope: routine.scope(), file: routine.file() }.select(call, &routine.code.attributes, name, flags)
}

#[builtin(stays_inside, method = "ReflectionFunction::invoke")]
fn invoke(call: &Call, this: &Object, #[forwarded] args: &[Value]) -> Result<Value> {
    call.forward(&call.vm.callable_of(target(&routine(this)?)), args)
}

#[builtin(stays_inside, method = "ReflectionFunction::invokeArgs")]
fn invoke_args(vm: &Vm, this: &Object, #[optional] args: Option<&Array>) -> Result<Value> {
    vm.callable_of(target(&routine(this)?)).call_with_array(&args.cloned().unwrap_or_default())
}
