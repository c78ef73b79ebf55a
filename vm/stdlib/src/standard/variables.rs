//! Variables and constants by name.

use crate::core::names::{class_in_scope, global_constant, split_class_constant};
use crate::prelude::*;
use crate::standard::dump::Ancestors;
use minivm_runtime::SymbolTable;
use std::cell::LazyCell;

constants! {
    EXTR_OVERWRITE = 0, EXTR_SKIP = 1, EXTR_PREFIX_SAME = 2, EXTR_PREFIX_ALL = 3, EXTR_PREFIX_INVALID = 4,
    EXTR_PREFIX_IF_EXISTS = 5, EXTR_IF_EXISTS = 6, EXTR_REFS = 256,
}

#[builtin(no_side_effects)]
fn constant(vm: &Vm, name: &[u8]) -> Result<Value> {
    let Some((class, name)) = split_class_constant(name) else {
        let value = global_constant(vm, name)?.ok_or_else(|| vm.undefined_constant(name))?;
        return vm.warn_of_deprecated_constant(value).map(|_| value.clone());
    };
    vm.refuse_speculation()?;
    let class = class_in_scope(vm, class)?.ok_or_else(|| Throw::error(bytes!["Class \"", class, "\" not found"]))?;
    Ok(vm.class_constant(class, name, vm.scope())?.value.get().cloned().unwrap_or_default())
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
fn compact(call: &Call, #[declared("")] _var_name: &Value, #[declared("")] _var_names: &[Value]) -> Result<Array> {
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
    #[prefer_reference]
    #[declared("array")]
    array: &Value,
    #[default(EXTR_OVERWRITE)] flags: i64,
    #[optional(r#""""#)] prefix: Option<&[u8]>,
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
