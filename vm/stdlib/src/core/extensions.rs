//! Which of PHP's extensions minivm has, and where PHP has what minivm lacks.

use std::sync::LazyLock;

use minivm_runtime::{Library, Missing};
use rustc_hash::FxHashMap;

use crate::prelude::*;

/// All that PHP has, in its order: lines of `extension NAME`, `function NAME...`, `class NAME METHOD...` and
/// `constant NAME...`, written by `tools/list_names.php`.
const NAMES: &str = include_str!("php_names.txt");

/// The names on the lines that start with `wanted`, each with its extension.
fn names_of_php(wanted: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut extension = "";
    NAMES.lines().filter_map(|line| line.split_once(' ')).flat_map(move |(keyword, rest)| {
        let count = match keyword {
            _ if keyword != wanted => 0,
            "class" => 1,
            _ => usize::MAX,
        };
        if keyword == "extension" {
            extension = rest;
        }
        let owner = extension;
        rest.split(' ').take(count).map(move |name| (name, owner))
    })
}

/// Where each name of one kind stands in PHP's order.
struct Ranks(LazyLock<FxHashMap<&'static str, u32>>);

static FUNCTIONS: Ranks = Ranks(LazyLock::new(|| ranks_of("function")));
static CLASSES: Ranks = Ranks(LazyLock::new(|| ranks_of("class")));
static CONSTANTS: Ranks = Ranks(LazyLock::new(|| ranks_of("constant")));

fn ranks_of(kind: &'static str) -> FxHashMap<&'static str, u32> {
    names_of_php(kind).map(|(name, _)| name).zip(0..).collect()
}

impl Ranks {
    fn sort<T>(&self, members: impl Iterator<Item = T>, name_of: fn(&T) -> &'static str) -> Vec<T> {
        let mut members: Vec<_> = members.collect();
        members.sort_by_cached_key(|member| (self.0.get(name_of(member)).unwrap_or(&u32::MAX), name_of(member)));
        members
    }
}

pub fn functions_of(extension: &Extension) -> Vec<&'static str> {
    FUNCTIONS.sort(extension.functions().map(|function| function.name), |name| name)
}

pub fn classes_of(extension: &Extension) -> Vec<&'static BuiltinClass> {
    CLASSES.sort(extension.classes().filter(|class| CLASSES.0.contains_key(class.name)), |class| class.name)
}

pub fn constants_of(vm: &Vm, extension: &Extension) -> Array {
    let names = CONSTANTS.sort(extension.constants().map(|&(name, _)| name), |name| name);
    names.into_iter().filter_map(|name| Some((Key::from(name), vm.constant(name.as_bytes())?.clone()))).collect()
}

/// The extension in which PHP has a name that minivm lacks.
pub fn extension_of(library: &Library, kind: Missing, name: &[u8]) -> Option<&'static str> {
    let name = name.strip_prefix(b"\\").unwrap_or(name);
    // In a namespace, a function or a constant falls back on the global one.
    let global = name.rsplit(|&byte| byte == b'\\').next().filter(|_| kind != Missing::Class).unwrap_or(name);
    let is_it = |known: &[u8]| match kind {
        Missing::Constant => (name == known || global == known) && library.constant(known).is_none(),
        Missing::Function | Missing::Class => {
            (name.eq_ignore_ascii_case(known) || global.eq_ignore_ascii_case(known))
                && library.function(known).is_none()
                && library.class(known).is_none()
        }
    };
    let mut names = names_of_php(match kind {
        Missing::Function => "function",
        Missing::Class => "class",
        Missing::Constant => "constant",
    });
    names.find(|(known, _)| is_it(known.as_bytes())).map(|(_, extension)| extension)
}

#[builtin(no_side_effects)]
pub fn extension_loaded(vm: &Vm, extension: &[u8]) -> bool {
    vm.library().extension(extension).is_some()
}

#[builtin(no_side_effects)]
fn get_loaded_extensions(vm: &Vm, #[default(false)] zend_extensions: bool) -> Array {
    vm.library().loaded().filter(|_| !zend_extensions).map(|extension| Value::from(extension.name)).collect()
}

#[builtin(no_side_effects)]
fn get_extension_funcs(vm: &Vm, extension: &[u8]) -> OrFalse<Array> {
    let extension = if extension.eq_ignore_ascii_case(b"zend") { b"core" } else { extension };
    let functions: Array =
        vm.library().extension(extension).into_iter().flat_map(functions_of).map(Value::from).collect();
    OrFalse(Some(functions).filter(|functions| !functions.is_empty()))
}

#[builtin(stays_inside)]
fn get_defined_constants(vm: &Vm, #[default(false)] categorize: bool) -> Array {
    let own: Array = vm.user_constants().into_iter().map(|(name, value)| (Key::from(name), value)).collect();
    let builtins = vm.library().extensions.iter().map(|extension| (extension.name, constants_of(vm, extension)));
    let groups: Vec<_> = builtins.chain([("user", own)]).collect();
    if !categorize {
        return groups.iter().flat_map(|(_, group)| group.iter()).collect();
    }
    groups.into_iter().filter(|(_, group)| !group.is_empty()).map(|(name, group)| (name.into(), group.into())).collect()
}
