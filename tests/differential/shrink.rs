//! Makes a failing program small, by changes to its tree that keep it within the grammar.
//!
//! A node is dropped from its list, becomes the simplest form of its rule, or gives way to a descendant of the same
//! rule. A change is kept if the source gets shorter and still fails, so shrinking ends.

use std::collections::HashSet;

use crate::generate::{self, Node, Program};
use crate::render;

/// Candidates that are run, after which the smallest so far has to do.
const MOST_RUNS: usize = 1500;

/// The hole and the position in it, for each step down from a tree's root.
type Path = Vec<(usize, usize)>;

pub fn shrink(program: Program, still_fails: impl FnMut(&str) -> bool) -> String {
    let mut shrinker = Shrinker { source: render::source(&program), program, still_fails, tried: HashSet::new() };
    loop {
        let before = shrinker.source.len();
        (0..shrinker.program.trees.len()).for_each(|tree| shrinker.visit(tree, &mut Path::new()));
        if shrinker.source.len() == before {
            return shrinker.source;
        }
    }
}

struct Shrinker<'g, F> {
    program: Program<'g>,
    source: String,
    still_fails: F,
    tried: HashSet<String>,
}

impl<'g, F: FnMut(&str) -> bool> Shrinker<'g, F> {
    fn node(&mut self, tree: usize, path: &Path) -> &mut Node<'g> {
        path.iter().fold(&mut self.program.trees[tree], |node, &(hole, position)| &mut node.children[hole][position])
    }

    /// Puts `candidate` at `path` if that is progress.
    fn attempt(&mut self, tree: usize, path: &Path, candidate: Node<'g>) -> bool {
        let original = std::mem::replace(self.node(tree, path), candidate);
        let source = render::source(&self.program);
        let is_progress =
            source.len() < self.source.len() && self.tried.insert(source.clone()) && (self.still_fails)(&source);
        if is_progress {
            self.source = source;
        } else {
            *self.node(tree, path) = original;
        }
        is_progress
    }

    fn visit(&mut self, tree: usize, path: &mut Path) {
        if self.tried.len() >= MOST_RUNS {
            return;
        }
        let node = self.node(tree, path).clone();
        let mut candidates = vec![generate::simplest(self.program.grammar, node.rule, node.flags)];
        collect_same_rule(&node, &node, &mut candidates);
        _ = candidates.into_iter().any(|candidate| self.attempt(tree, path, candidate));

        let template = self.node(tree, path).template;
        for (index, hole) in template.holes.iter().enumerate() {
            for position in (0..self.node(tree, path).children[index].len()).rev() {
                if hole.repeats.is_some() {
                    let mut shorter = self.node(tree, path).clone();
                    shorter.children[index].remove(position);
                    if self.attempt(tree, path, shorter) {
                        continue;
                    }
                }
                path.push((index, position));
                self.visit(tree, path);
                path.pop();
            }
        }
    }
}

/// Adds the topmost descendants of `node` that could stand in for `wanted`.
fn collect_same_rule<'g>(wanted: &Node, node: &Node<'g>, found: &mut Vec<Node<'g>>) {
    for child in node.children.iter().flatten() {
        if child.rule == wanted.rule {
            found.push(child.clone());
        } else {
            collect_same_rule(wanted, child, found);
        }
    }
}
