//! The directories that the names of entries imply.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Tree {
    children: BTreeMap<Box<[u8]>, Tree>,
    /// The entries here and below. A directory that has been emptied is still there, but is not listed.
    population: usize,
}

fn parts(name: &[u8]) -> impl Iterator<Item = &[u8]> {
    name.split(|&byte| byte == b'/').filter(|part| !part.is_empty())
}

impl Tree {
    pub fn add(&mut self, name: &[u8]) {
        parts(name).fold(self, |tree, part| {
            let child = tree.children.entry(part.into()).or_default();
            child.population += 1;
            child
        });
    }

    /// `was_entry` if it had been added, and was not only implied.
    pub fn remove(&mut self, name: &[u8], was_entry: bool) {
        let (mut tree, mut parts) = (self, parts(name).peekable());
        while let Some(part) = parts.next() {
            let Some(child) = tree.children.get_mut(part) else { return };
            child.population -= usize::from(was_entry);
            if child.population == 0 && parts.peek().is_none() {
                return drop(tree.children.remove(part));
            }
            tree = tree.children.get_mut(part).expect("it has just been found");
        }
    }

    pub fn find(&self, name: &[u8]) -> Option<&Self> {
        parts(name).try_fold(self, |tree, part| tree.children.get(part))
    }

    /// In order.
    pub fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.children.iter().filter(|(_, child)| child.population > 0).map(|(name, _)| &**name)
    }
}
