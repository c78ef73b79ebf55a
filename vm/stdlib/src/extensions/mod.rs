//! Which of PHP's extensions minivm has, and where PHP has what minivm lacks.

use minivm_runtime::Missing;

use crate::prelude::*;

functions! { dl, extension_loaded, get_defined_constants, get_extension_funcs, get_loaded_extensions }

/// Lines of `extension NAME`, `function NAME...`, `class NAME METHOD...` and `constant NAME...`, written by
/// `tools/list_names.php`.
const NAMES: &str = include_str!("names.txt");

/// In PHP's order. Each counts as loaded if the library has the function or class beside it.
const EXTENSIONS: &[(&str, &str)] = &[
    ("Core", "strlen"),
    ("date", "date"),
    ("pcre", "preg_match"),
    ("ctype", "ctype_alpha"),
    ("filter", "filter_var"),
    ("hash", "hash"),
    ("iconv", "iconv"),
    ("json", "json_encode"),
    ("mbstring", "mb_strlen"),
    ("SPL", "spl_object_id"),
    ("posix", "posix_getpid"),
    ("random", "mt_rand"),
    ("Reflection", "ReflectionClass"),
    ("standard", "substr"),
    ("tokenizer", "token_get_all"),
];

/// The loaded extension that is called `name`, as PHP spells it.
pub fn loaded(name: &[u8]) -> Option<&'static str> {
    let found =
        EXTENSIONS.iter().find(|(own, witness)| name.eq_ignore_ascii_case(own.as_bytes()) && is_builtin(witness));
    found.map(|&(own, _)| own)
}

/// The extension in which PHP has the builtin that is spelled exactly so.
pub fn owner_of(kind: Missing, name: &[u8]) -> Option<&'static str> {
    names_of_php(kind).find(|(known, _)| known.as_bytes() == name).map(|(_, extension)| extension)
}

/// What minivm has of an extension.
pub fn members_of(kind: Missing, extension: &str) -> impl Iterator<Item = &'static str> {
    names_of_php(kind).filter(move |&(name, owner)| owner == extension && is_builtin(name)).map(|(name, _)| name)
}

pub fn owner_of_constant(name: &[u8]) -> Option<&'static str> {
    // Only `TRUE`, `FALSE` and `NULL` can be written in another case.
    names_after("constant").find(|(known, _)| name.eq_ignore_ascii_case(known.as_bytes())).map(|(_, owner)| owner)
}

/// The constants that minivm has of an extension, in PHP's order.
pub fn constants_of(vm: &Vm, extension: &str) -> Array {
    let builtin = |name: &str| vm.constant(name.as_bytes()).filter(|value| vm.constant_file(value).is_none());
    let names = names_after("constant").filter(|&(_, owner)| owner == extension);
    names.filter_map(|(name, _)| Some((Key::from(name), builtin(name)?.clone()))).collect()
}

fn is_builtin(name: &str) -> bool {
    crate::LIBRARY.functions.iter().copied().flatten().any(|function| function.name == name)
        || crate::LIBRARY.classes.iter().copied().flatten().any(|class| class.name == name)
}

/// PHP's functions or classes, each with its extension.
fn names_of_php(kind: Missing) -> impl Iterator<Item = (&'static str, &'static str)> {
    names_after(if kind == Missing::Function { "function" } else { "class" })
}

/// The names on the lines that start with `wanted`, each with its extension.
fn names_after(wanted: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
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

pub fn extension_of(kind: Missing, name: &[u8]) -> Option<&'static str> {
    let name = name.strip_prefix(b"\\").unwrap_or(name);
    // A call in a namespace falls back on the global function.
    let global = name.rsplit(|&byte| byte == b'\\').next().filter(|_| kind == Missing::Function).unwrap_or(name);
    let is_it = |known: &str| [name, global].iter().any(|name| name.eq_ignore_ascii_case(known.as_bytes()));
    names_of_php(kind).find(|(known, _)| is_it(known) && !is_builtin(known)).map(|(_, extension)| extension)
}

#[builtin(no_side_effects)]
pub fn extension_loaded(extension: &[u8]) -> bool {
    loaded(extension).is_some()
}

#[builtin(no_side_effects)]
fn get_loaded_extensions(#[default(false)] zend_extensions: bool) -> Array {
    let loaded = EXTENSIONS.iter().filter(|(_, witness)| !zend_extensions && is_builtin(witness));
    loaded.map(|&(name, _)| Value::from(name)).collect()
}

#[builtin(no_side_effects)]
fn get_extension_funcs(extension: &[u8]) -> OrFalse<Array> {
    let extension = if extension.eq_ignore_ascii_case(b"zend") { b"core" } else { extension };
    let own = loaded(extension).into_iter().flat_map(|name| members_of(Missing::Function, name));
    let functions: Array = own.map(Value::from).collect();
    OrFalse(Some(functions).filter(|functions| !functions.is_empty()))
}

#[builtin]
fn get_defined_constants(vm: &Vm, #[default(false)] categorize: bool) -> Array {
    let extensions = names_after("extension").filter_map(|(_, name)| loaded(name.as_bytes()));
    let own: Array = vm.user_constants().into_iter().map(|(name, value)| (Key::from(name), value)).collect();
    let groups: Vec<_> = extensions.map(|name| (name, constants_of(vm, name))).chain([("user", own)]).collect();
    if !categorize {
        return groups.iter().flat_map(|(_, group)| group.iter()).collect();
    }
    groups.into_iter().filter(|(_, group)| !group.is_empty()).map(|(name, group)| (name.into(), group.into())).collect()
}

/// Fails as PHP's does when it cannot load the library, so a script can fall back on something else.
#[builtin]
fn dl(call: &Call, extension_filename: &[u8]) -> Result<bool> {
    let reason = "' (minivm does not support loadable extensions)";
    call.warning(bytes!["Unable to load dynamic library '", extension_filename, reason]).map(|()| false)
}

#[cfg(test)]
mod tests {
    /// One without would be missing from `get_defined_constants()`.
    #[test]
    fn every_builtin_constant_has_an_extension() {
        for (name, _) in crate::LIBRARY.constants.iter().copied().flatten() {
            assert!(super::owner_of_constant(name.as_bytes()).is_some(), "{name}");
        }
    }
}
