//! Functions, constants and variables by name.

use std::cell::LazyCell;

use minivm_runtime::builtin::ClassKind;
use minivm_runtime::class::is_visible;
use minivm_runtime::{Frame, SymbolTable};

use crate::dump::Ancestors;
use crate::prelude::*;

functions! {
    call_user_func, call_user_func_array, clone, compact, constant, define, defined, extract, forward_static_call,
    forward_static_call_array, func_get_arg, func_get_args,
    func_num_args, function_exists, get_defined_functions, get_defined_vars, get_included_files | get_required_files,
    is_callable,
}

constants! {
    EXTR_OVERWRITE = 0, EXTR_SKIP = 1, EXTR_PREFIX_SAME = 2, EXTR_PREFIX_ALL = 3, EXTR_PREFIX_INVALID = 4,
    EXTR_PREFIX_IF_EXISTS = 5, EXTR_IF_EXISTS = 6, EXTR_REFS = 256,
}

#[builtin(stays_inside)]
fn call_user_func(call: &Call, callback: Callable, #[forwarded] args: &[Value]) -> Result<Value> {
    call.forward(&callback, args)
}

#[builtin(stays_inside)]
fn call_user_func_array(callback: Callable, args: &Array) -> Result<Value> {
    callback.call_with_array(args)
}

#[builtin(stays_inside)]
#[expect(non_snake_case, reason = "PHP's name for the parameter")]
fn clone(vm: &Vm, object: &Object, #[optional] withProperties: Option<&Array>) -> Result<Object> {
    vm.clone_object(object, withProperties, vm.scope())
}

/// Has a static method see the caller's `static`, if that is derived from the class that it would have seen.
fn with_called_class<'vm>(vm: &Vm, mut callback: Callable<'vm>) -> Callable<'vm> {
    let classes = vm.user_frame().and_then(Frame::called_class).zip(callback.target.context.as_class());
    if let Some((called, _)) = classes.filter(|(called, named)| called.is_a(named)) {
        callback.target.context = called.into();
    }
    callback
}

#[builtin(stays_inside)]
fn forward_static_call(vm: &Vm, callback: Callable, args: &[Value]) -> Result<Value> {
    vm.scope().ok_or_else(|| Throw::error("Cannot call forward_static_call() when no class scope is active"))?;
    with_called_class(vm, callback).call(args.to_vec())
}

#[builtin(stays_inside)]
fn forward_static_call_array(vm: &Vm, callback: Callable, args: &Array) -> Result<Value> {
    with_called_class(vm, callback).call_with_array(args)
}

#[builtin(stays_inside)]
fn function_exists(vm: &Vm, function: &[u8]) -> bool {
    vm.function(function).is_some()
}

#[builtin(stays_inside)]
fn is_callable(
    vm: &Vm,
    value: &Value,
    #[default(false)] syntax_only: bool,
    #[optional] callable_name: Option<&Reference>,
) -> Result<bool> {
    if let Some(name) = callable_name {
        vm.assign_reference(name, ops::callable_name(vm, value)?.into())?;
    }
    match value.view() {
        View::String(_) if syntax_only => Ok(true),
        View::Array(pair) if syntax_only => {
            let tags = [0, 1].map(|index: i64| pair.get(index).map(|member| member.tag()));
            Ok(pair.len() == 2 && matches!(tags, [Some(Tag::String | Tag::Object), Some(Tag::String)]))
        }
        _ => match vm.callable(value) {
            Err(Uncallable::Threw(throw)) => Err(throw),
            found => Ok(found.is_ok()),
        },
    }
}

#[builtin(stays_inside)]
fn get_defined_functions(call: &Call, #[optional] exclude_disabled: Option<bool>) -> Result<Array> {
    if exclude_disabled.is_some() {
        call.deprecated("The $exclude_disabled parameter has no effect since PHP 8.0")?;
    }
    let builtins = call.vm.library().functions.iter().copied().flatten();
    let internal: Array = builtins.map(|builtin| Value::from(builtin.name)).collect();
    let user: Array = call.vm.user_function_names().into_iter().map(Value::from).collect();
    Ok(record([("internal", internal.into()), ("user", user.into())]))
}

#[builtin(stays_inside)]
fn get_included_files(vm: &Vm) -> Array {
    vm.included_files().into_iter().map(Value::from).collect()
}

/// The positional arguments of the function that called the builtin.
fn calling_function(call: &Call, complaint: &str) -> Result<Frame> {
    let frame = call.vm.calling_frame()?;
    if frame.user_function().code.name.is_empty() {
        return Err(Throw::error(format!("{}() {complaint}", call.builtin.name)));
    }
    Ok(frame)
}

fn callers_arguments(call: &Call, complaint: &str) -> Result<Array> {
    let all = calling_function(call, complaint)?.passed_arguments();
    Ok(if all.layout().is_list() { all } else { all.iter().filter(|(key, _)| matches!(key, Key::Int(_))).collect() })
}

#[builtin(stays_inside)]
fn func_get_args(call: &Call) -> Result<Array> {
    callers_arguments(call, "cannot be called from the global scope")
}

#[builtin(stays_inside)]
fn func_num_args(call: &Call) -> Result<usize> {
    Ok(calling_function(call, "must be called from a function context")?.argument_count() as usize)
}

#[builtin(stays_inside)]
fn func_get_arg(call: &Call, position: i64) -> Result<Value> {
    call.require(position >= 0, 1, NOT_NEGATIVE)?;
    let complaint = "must be less than the number of the arguments passed to the currently executed function";
    let argument = callers_arguments(call, "cannot be called from the global scope")?.get(position);
    argument.ok_or_else(|| call.value_error(1, complaint))
}

#[builtin(stays_inside)]
fn define(call: &Call, constant_name: &[u8], value: &Value, #[default(false)] case_insensitive: bool) -> Result<bool> {
    call.require(memchr::memmem::find(constant_name, b"::").is_none(), 1, "cannot be a class constant")?;
    if case_insensitive {
        let reason = "is ignored since declaration of case-insensitive constants is no longer supported";
        call.vm.warning(call.about(3, reason))?;
    }
    call.vm.define_constant(constant_name, without_references(call, value, &mut Ancestors::default())?)
}

/// A copy that no assignment can change.
fn without_references(call: &Call, value: &Value, ancestors: &mut Ancestors) -> Result<Value> {
    let Some(array) = value.as_array() else { return Ok(value.clone()) };
    call.require(ancestors.enter(call.vm, array)?, 2, "cannot be a recursive array")?;
    let copy: Result<Array> =
        array.iter().map(|(key, value)| Ok((key, without_references(call, &value, ancestors)?))).collect();
    ancestors.leave(array);
    copy.map(Value::from)
}

/// The class and the constant of a name such as `A::B`.
fn split_class_constant(name: &[u8]) -> Option<(&[u8], &[u8])> {
    memchr::memmem::rfind(name, b"::").filter(|&end| end > 0).map(|end| (&name[..end], &name[end + 2..]))
}

/// The class that the caller means by `name`, which may be `self`, `parent` or `static`.
fn class_in_scope(vm: &Vm, name: &[u8]) -> Result<Option<&'static Class>> {
    let keyword = name.to_ascii_lowercase();
    let refusal = |reason| Throw::error(bytes!["Cannot access \"", keyword, "\" when ", reason]);
    let scope = || vm.scope().ok_or_else(|| refusal("no class scope is active"));
    match &*keyword {
        b"self" => scope().map(Some),
        b"parent" => scope()?.parent.ok_or_else(|| refusal("current class scope has no parent")).map(Some),
        b"static" => scope().map(|_| vm.user_frame().and_then(Frame::called_class)),
        _ => vm.load_class(name),
    }
}

#[builtin(stays_inside)]
fn defined(vm: &Vm, constant_name: &[u8]) -> Result<bool> {
    let Some((class, name)) = split_class_constant(constant_name) else {
        return Ok(vm.constant(constant_name).is_some());
    };
    let class = class_in_scope(vm, class)?.filter(|class| class.kind() != ClassKind::Trait);
    Ok(class.and_then(|class| class.constants.get(name)).is_some_and(|constant| {
        is_visible(constant.declaration.modifiers.visibility, constant.class, constant.class, vm.scope())
    }))
}

#[builtin(stays_inside)]
fn constant(vm: &Vm, name: &[u8]) -> Result<Value> {
    let Some((class, name)) = split_class_constant(name) else {
        let value = vm.constant(name).ok_or_else(|| Throw::error(bytes!["Undefined constant \"", name, "\""]))?;
        return vm.warn_of_deprecated_constant(value).map(|_| value.clone());
    };
    let class = class_in_scope(vm, class)?.ok_or_else(|| Throw::error(bytes!["Class \"", class, "\" not found"]))?;
    Ok(vm.class_constant(class, name, vm.scope())?.value.get().cloned().unwrap_or_default())
}

#[builtin(stays_inside)]
fn get_defined_vars(vm: &Vm) -> Result<Array> {
    Ok(vm.calling_frame()?.defined_variables())
}

struct Compaction<'a> {
    call: &'a Call<'a>,
    symbols: &'a SymbolTable,
    variables: Array,
    ancestors: Ancestors,
}

impl Compaction<'_> {
    fn add(&mut self, names: &Value, argument: usize) -> Result<()> {
        match names.view() {
            View::String(name) => match self.symbols.find(name).and_then(|variable| variable.get()) {
                Some(value) => self.variables.insert(name, value),
                None if **name == *b"this" => {
                    self.call
                        .vm
                        .calling_frame()?
                        .this()
                        .into_iter()
                        .for_each(|this| self.variables.insert(name, this.into()));
                }
                None => self.call.warning(bytes!["Undefined variable $", name])?,
            },
            View::Array(names) if self.ancestors.enter(self.call.vm, names)? => {
                names.values().try_for_each(|name| self.add(&name, argument))?;
                self.ancestors.leave(names);
            }
            View::Array(_) => return Err(Throw::error("Recursion detected")),
            _ => {
                let given = ops::value_name(names);
                self.call.warning(format!("Argument #{argument} must be string or array of strings, {given} given"))?;
            }
        }
        Ok(())
    }
}

#[builtin(stays_inside)]
fn compact(call: &Call, _var_name: &Value, _var_names: &[Value]) -> Result<Array> {
    let symbols = &call.vm.calling_frame()?.symbols();
    let mut compaction = Compaction { call, symbols, variables: Array::new(), ancestors: Ancestors::default() };
    call.arguments.iter().zip(1..).try_for_each(|(names, argument)| compaction.add(names, argument))?;
    Ok(compaction.variables)
}

fn is_identifier(name: &[u8]) -> bool {
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..);
    name.first().is_some_and(|first| !first.is_ascii_digit()) && name.iter().all(is_allowed)
}

#[builtin(stays_inside)]
fn extract(
    call: &Call,
    #[prefer_reference] array: &Value,
    #[default(EXTR_OVERWRITE)] flags: i64,
    #[optional] prefix: Option<&[u8]>,
) -> Result<usize> {
    let (rule, binds) = (flags & !EXTR_REFS, flags & EXTR_REFS != 0);
    let mut source = array.dereferenced().into_array().map_err(|other| call.wrong_type(1, "array", &other))?;
    call.require((EXTR_OVERWRITE..=EXTR_IF_EXISTS).contains(&rule), 2, "must be a valid extract type")?;
    let needs_prefix = (EXTR_PREFIX_SAME..=EXTR_PREFIX_IF_EXISTS).contains(&rule);
    call.require(prefix.is_some() || !needs_prefix, 3, "is required when using this extract type")?;
    let prefix = prefix.unwrap_or_default();
    call.require(prefix.is_empty() || is_identifier(prefix), 3, "must be a valid identifier")?;
    let (frame, mut count) = (call.vm.calling_frame()?, 0);
    let symbols = LazyCell::new(|| frame.symbols());
    let mut references = Vec::new();
    if binds {
        source.separate();
        let positions: Vec<_> = source.positions().collect();
        references = positions.into_iter().map(|position| source.cell_at(position).make_reference()).collect();
        array.as_reference().inspect(|variable| variable.set(source.clone().into()));
    }
    for (ordinal, (key, value)) in source.iter().enumerate() {
        let is_number = matches!(key, Key::Int(_));
        let name = match key {
            Key::Str(name) => name,
            Key::Int(number) => number.to_string().as_str().into(),
        };
        let exists = rule != EXTR_OVERWRITE && symbols.find(&name).is_some_and(|variable| variable.get().is_some());
        let is_prefixed = match rule {
            EXTR_PREFIX_ALL if name.is_empty() => continue,
            EXTR_PREFIX_ALL => true,
            EXTR_PREFIX_INVALID => !is_identifier(&name) || *name == *b"this",
            _ if is_number => continue,
            EXTR_SKIP if exists => continue,
            EXTR_IF_EXISTS | EXTR_PREFIX_IF_EXISTS if !exists => continue,
            EXTR_PREFIX_SAME | EXTR_PREFIX_IF_EXISTS => exists || *name == *b"this",
            _ => false,
        };
        let name = if is_prefixed { Str::concat(&[prefix, b"_", &name]) } else { name };
        match &*name {
            b"this" if rule == EXTR_OVERWRITE => return Err(Throw::error("Cannot re-assign $this")),
            b"GLOBALS" if matches!(rule, EXTR_IF_EXISTS | EXTR_PREFIX_IF_EXISTS) => continue,
            b"GLOBALS" => {}
            b"this" => continue,
            name if !is_identifier(name) => continue,
            name if binds => symbols.variable(name).bind(references[ordinal].clone().into()),
            name => {
                if let Err(value) = frame.assign_own(name, value).or_else(|value| symbols.assign_plainly(name, value)) {
                    call.vm.assign_reference(&symbols.variable(name).make_reference(), value)?;
                }
            }
        }
        count += 1;
    }
    Ok(count)
}
