//! Builtins that call back for each element.

use minivm_runtime::object::PropertyWalk;

use super::{array_arguments, keep};
use crate::prelude::*;

constants! { ARRAY_FILTER_USE_BOTH = 1, ARRAY_FILTER_USE_KEY = 2 }

#[builtin(stays_inside)]
fn array_map(
    call: &Call,
    callback: Option<Callable>,
    array: &Array,
    #[declared("array")] arrays: &[Value],
) -> Result<Array> {
    if arrays.is_empty() {
        let Some(callback) = callback else { return Ok(array.clone()) };
        let (mut mapped, is_list) = (Array::with_capacity(array.len()), array.is_list());
        let callback = callback.repeated();
        for position in array.positions() {
            let value = callback.call([array.raw_at(position)])?;
            if is_list { mapped.push(value) } else { mapped.insert_new(array.key_ref_at(position), value) }
        }
        return Ok(mapped);
    }
    let arrays = array_arguments(call, 1..2 + arrays.len())?;
    let mut columns: Vec<_> = arrays.iter().map(|array| array.positions().map(|at| array.raw_at(at))).collect();
    let on_pairs = callback.as_ref().filter(|_| arrays.len() == 2).map(Callable::repeated::<2>);
    let map_row = |_| {
        let mut row = columns.iter_mut().map(|column| column.next().unwrap_or_default());
        match (&on_pairs, &callback) {
            (Some(callback), _) => callback.call(std::array::from_fn(|_| row.next().unwrap_or_default())),
            (_, Some(callback)) => callback.call(row.collect::<Vec<_>>()),
            (_, None) => Ok(row.collect::<Array>().into()),
        }
    };
    (0..arrays.iter().map(|array| array.len()).max().unwrap_or(0)).map(map_row).collect()
}

#[builtin(stays_inside)]
fn array_filter(
    vm: &Vm,
    array: &Array,
    #[default(None)] callback: Option<Callable>,
    #[default(0)] mode: i64,
) -> Result<Array> {
    let on_one = callback.as_ref().map(Callable::repeated);
    keep(array, |key, position| {
        let verdict = match (callback.as_ref().zip(on_one.as_ref()), mode) {
            (None, _) => array.value_at(position),
            (Some((callback, _)), ARRAY_FILTER_USE_BOTH) => {
                callback.call([array.raw_at(position), key.to_owned().into()])?
            }
            (Some((_, callback)), _) => callback.call([if mode == ARRAY_FILTER_USE_KEY {
                key.to_owned().into()
            } else {
                array.raw_at(position)
            }])?,
        };
        ops::to_bool(vm, &verdict)
    })
}

#[builtin(stays_inside)]
fn array_reduce(array: &Array, callback: Callable, #[default(Value::NULL)] initial: Value) -> Result<Value> {
    let callback = callback.repeated();
    array.positions().try_fold(initial, |carry, position| callback.call([carry, array.raw_at(position)]))
}

/// The position of the first element for which the callback says `wanted`.
fn first_with(vm: &Vm, array: &Array, callback: Callable, wanted: bool) -> Result<Option<usize>> {
    let callback = callback.repeated();
    for position in array.positions() {
        if ops::to_bool(vm, &callback.call([array.raw_at(position), array.key_at(position).into()])?)? == wanted {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

#[builtin(stays_inside)]
fn array_find(vm: &Vm, array: &Array, callback: Callable) -> Result<Option<Value>> {
    Ok(first_with(vm, array, callback, true)?.map(|position| array.value_at(position)))
}

#[builtin(stays_inside, returns = "mixed")]
fn array_find_key(vm: &Vm, array: &Array, callback: Callable) -> Result<Option<Key>> {
    Ok(first_with(vm, array, callback, true)?.map(|position| array.key_at(position)))
}

#[builtin(stays_inside)]
fn array_any(vm: &Vm, array: &Array, callback: Callable) -> Result<bool> {
    Ok(first_with(vm, array, callback, true)?.is_some())
}

#[builtin(stays_inside)]
fn array_all(vm: &Vm, array: &Array, callback: Callable) -> Result<bool> {
    Ok(first_with(vm, array, callback, false)?.is_none())
}

struct Walk<'a> {
    vm: &'a Vm,
    callback: &'a Callable<'a>,
    extra: Option<&'a Value>,
    recurses: bool,
    /// The variables that the walk is inside of.
    ancestors: rustc_hash::FxHashSet<usize>,
}

/// Where a walk is in the array or object that its variable holds.
#[derive(Default)]
struct Progress {
    next_position: usize,
    properties: Option<PropertyWalk>,
}

impl Progress {
    fn advance(&mut self, variable: &Reference) -> Result<Option<(Value, Reference)>> {
        let object = (variable.tag() == Tag::Object).then(|| variable.get().into_object().ok()).flatten();
        let Some(object) = object else {
            if self.properties.take().is_some() {
                self.next_position = 0;
            }
            return Ok(ArrayVariable(variable).update(|array| {
                let position = array.next_position(self.next_position)?;
                self.next_position = position + 1;
                Some((array.key_at(position).into(), array.cell_at(position).make_reference()))
            }));
        };
        self.properties.take_if(|walk| walk.object != object);
        let next = self.properties.get_or_insert_with(|| PropertyWalk::new(object)).advance()?;
        Ok(next.map(|(name, property)| (name.into(), property)))
    }

    /// A reference that the callback did not keep would only slow later reads.
    fn unbind_last(&self, variable: ArrayVariable) {
        let Some(last) = self.next_position.checked_sub(1) else { return };
        variable.update(|array| {
            if !array.is_shared() && array.next_position(last) == Some(last) {
                *array.cell_at(last) = array.raw_at(last);
            }
        });
    }
}

impl Walk<'_> {
    fn start(&mut self, call: &Call, variable: &Reference) -> Result<bool> {
        if !matches!(variable.tag(), Tag::Array | Tag::Object) {
            return Err(call.wrong_type(1, "array", &variable.get()));
        }
        self.visit(variable)
    }

    /// The callback may change the variable, so each step looks at it afresh.
    fn visit(&mut self, variable: &Reference) -> Result<bool> {
        self.vm.check_native_stack()?;
        if self.recurses && !self.ancestors.insert(variable.identity()) {
            return Err(Throw::error("Recursion detected"));
        }
        let (mut progress, on_pair) = (Progress::default(), self.callback.repeated());
        while let Some((key, element)) = progress.advance(variable)? {
            if self.recurses && element.tag() == Tag::Array {
                self.visit(&element)?;
            } else if let Some(extra) = self.extra {
                self.callback.call([element.into(), key, extra.clone()])?;
            } else {
                on_pair.call([element.into(), key])?;
            }
            let tag = variable.tag();
            match tag {
                Tag::Array => progress.unbind_last(ArrayVariable(variable)),
                Tag::Object => {}
                _ => return Err(Throw::type_error("Iterated value is no longer an array or object")),
            }
        }
        self.ancestors.remove(&variable.identity());
        Ok(true)
    }
}

#[builtin(stays_inside, returns = "true")]
fn array_walk(
    call: &Call,
    #[declared("object|array")] array: &Reference,
    callback: Callable,
    #[optional] arg: Option<&Value>,
) -> Result<bool> {
    Walk { vm: call.vm, callback: &callback, extra: arg, recurses: false, ancestors: Default::default() }
        .start(call, array)
}

#[builtin(stays_inside, returns = "true")]
fn array_walk_recursive(
    call: &Call,
    #[declared("object|array")] array: &Reference,
    callback: Callable,
    #[optional] arg: Option<&Value>,
) -> Result<bool> {
    Walk { vm: call.vm, callback: &callback, extra: arg, recurses: true, ancestors: Default::default() }
        .start(call, array)
}
