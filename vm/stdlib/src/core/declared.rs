//! The lists of what is declared. Test runners and autoloaders ask for them before and after each file, so they are kept.

use std::cell::RefCell;

use minivm_runtime::class::{ClassKind, Row};

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum List {
    Classes,
    Interfaces,
    Traits,
}

impl List {
    fn of(kind: ClassKind) -> Self {
        match kind {
            ClassKind::Class | ClassKind::Enum => Self::Classes,
            ClassKind::Interface => Self::Interfaces,
            ClassKind::Trait => Self::Traits,
        }
    }
}

/// One list, as far as it can no longer change.
struct Settled {
    names: Array,
    /// How many rows of the table of classes that covers.
    rows: usize,
}

#[derive(Default)]
struct Lists([RefCell<Option<Settled>>; 3]);

fn builtin_names(vm: &Vm, list: List) -> Array {
    let classes = vm.library().extensions.iter().flat_map(|extension| super::extensions::classes_of(extension));
    classes.filter(|class| List::of(class.kind()) == list).map(|class| Value::from(class.name)).collect()
}

fn declared(vm: &Vm, list: List) -> Array {
    let lists = vm.state::<Lists>();
    let mut settled = lists.0[list as usize].borrow_mut();
    let settled = settled.get_or_insert_with(|| Settled { names: builtin_names(vm, list), rows: 0 });
    let listed = |row: &Row| match row {
        Row::Named(name, class) if List::of(class.kind()) == list => Some(Value::from(name.clone())),
        _ => None,
    };
    let rows = vm.declared_classes(settled.rows);
    let ready = rows.iter().take_while(|row| !matches!(row, Row::NotReady)).count();
    rows[..ready].iter().filter_map(listed).for_each(|name| settled.names.push(name));
    settled.rows += ready;
    let mut names = settled.names.clone();
    rows[ready..].iter().filter_map(listed).for_each(|name| names.push(name));
    names
}

#[builtin(stays_inside)]
fn get_declared_classes(vm: &Vm) -> Array {
    declared(vm, List::Classes)
}

#[builtin(stays_inside)]
fn get_declared_interfaces(vm: &Vm) -> Array {
    declared(vm, List::Interfaces)
}

#[builtin(stays_inside)]
fn get_declared_traits(vm: &Vm) -> Array {
    declared(vm, List::Traits)
}
