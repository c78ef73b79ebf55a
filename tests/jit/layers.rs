//! Each folder of `jit/src` uses only those below it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::ROOT;

/// From the bottom up. The single files of the crate lie between `ir` and `record`, and `ir` uses none of them.
const LAYERS: [&[&str]; 7] =
    [&["ir"], &["record"], &["region"], &["build"], &["optimize", "lower", "regalloc"], &["target"], &["driver"]];

fn sources_under(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.into()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| sources_under(&entry.unwrap().path())).collect()
}

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|folders| folders.contains(&module))
}

/// The words of each path that starts with `crate::`, or of the first level of its braces.
fn modules_named_in(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        let heads =
            path.strip_prefix('{').map_or(vec![path], |list| list.split('}').next().unwrap().split(',').collect());
        names.extend(heads.into_iter().filter_map(|head| head.trim().split(|c: char| !c.is_alphabetic()).next()));
    }
    names
}

#[test]
fn no_folder_uses_one_above_or_beside_it() {
    let (root, mut uses) = (Path::new(ROOT).join("jit/src"), 0);
    for path in sources_under(&root).into_iter().filter(|path| !path.ends_with("lib.rs")) {
        let own = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let source = fs::read_to_string(&path).unwrap();
        for used in modules_named_in(&source).into_iter().filter(|&used| used != own) {
            let is_below = match (layer_of(own), layer_of(used)) {
                (Some(own), Some(used)) => used < own,
                (Some(own), None) => own > 0,
                (None, used) => used.is_none_or(|used| used == 0),
            };
            assert!(is_below, "{} uses {used}", path.display());
            uses += 1;
        }
    }
    assert!(uses > 100);
}

#[test]
fn the_passes_know_neither_the_builder_nor_a_vm() {
    for folder in LAYERS[4] {
        for path in sources_under(&Path::new(ROOT).join("jit/src").join(folder)) {
            let source = fs::read_to_string(&path).unwrap();
            let knows_more =
                modules_named_in(&source).iter().any(|used| layer_of(used).is_some_and(|used| used > 0 && used != 4));
            assert!(!knows_more && !source.contains("Vm"), "{}", path.display());
        }
    }
}
