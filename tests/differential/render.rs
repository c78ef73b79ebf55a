//! Turns a program's tree into PHP, leaving out the functions, classes and variables that nothing uses.

use std::collections::HashSet;

use crate::generate::{Node, Program};
use crate::grammar::{Grammar, Part, RuleId, is_name_letter};

pub fn source(program: &Program) -> String {
    let grammar = program.grammar;
    let mut texts = vec![(program.trees[0].rule, tree(&program.trees[0]))];
    let mut scanned = 0;
    while let Some((_, text)) = texts.get(scanned) {
        for rule in definitions_named(grammar, text) {
            if texts.iter().all(|(known, _)| *known != rule) {
                let definition = program.trees.iter().find(|tree| tree.rule == rule);
                texts.extend(definition.map(|definition| (rule, tree(definition))));
            }
        }
        scanned += 1;
    }
    texts.sort_by_key(|(rule, _)| grammar.definitions.iter().position(|known| known == rule).unwrap_or(usize::MAX));
    indented(["<?php"].into_iter().chain(texts.iter().flat_map(|(_, text)| text.lines())))
}

pub fn definitions_named(grammar: &Grammar, text: &str) -> Vec<RuleId> {
    let names = names_in(text);
    grammar.definitions.iter().copied().filter(|&rule| names.contains(&*grammar.rules[rule].name)).collect()
}

/// The words of `text`. Those of variables keep their `$`.
fn names_in(text: &str) -> HashSet<&str> {
    text.split(|letter| !is_name_letter(letter) && letter != '$').collect()
}

/// The text of a tree that has its own variables.
pub fn tree(node: &Node) -> String {
    let mut draft = Writer { text: String::new(), used: None };
    draft.write(node, "");
    let mut writer = Writer { text: String::new(), used: Some(names_in(&draft.text)) };
    writer.write(node, "");
    writer.text
}

struct Writer<'a> {
    text: String,
    /// The names in this scope, or `None` in the draft that is written to find them.
    used: Option<HashSet<&'a str>>,
}

impl Writer<'_> {
    fn write(&mut self, node: &Node, subject: &str) {
        for part in &node.template.parts {
            match *part {
                Part::Text(ref text) => self.text += text,
                Part::Subject => self.text += subject,
                Part::Hole(index) => self.fill(node, index, subject),
            }
        }
    }

    fn fill(&mut self, node: &Node, index: usize, subject: &str) {
        let hole = &node.template.holes[index];
        let is_unused = |variable: &str| !self.used.as_ref().is_some_and(|used| used.contains(variable));
        if hole.subject.as_deref().is_some_and(is_unused) {
            return;
        }
        let separator = if hole.repeats.is_some() || hole.subject.is_some() { "\n" } else { "" };
        for child in &node.children[index] {
            self.text += separator;
            if !hole.is_scope {
                self.write(child, hole.subject.as_deref().unwrap_or(subject));
            } else if self.used.is_some() {
                self.text += &tree(child);
            }
        }
        self.text += separator;
    }
}

fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut depth) = (String::new(), 0usize);
    for line in lines.map(str::trim).filter(|line| !line.is_empty()) {
        text.extend(std::iter::repeat_n("    ", depth.saturating_sub(line.starts_with('}').into())));
        text.extend([line, "\n"]);
        depth = (depth + line.matches('{').count()).saturating_sub(line.matches('}').count());
    }
    text
}
