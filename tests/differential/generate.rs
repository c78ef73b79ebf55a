//! Grows the tree of a program from the grammar and a seed.
//!
//! A program that used everything would leave each feature too rare to meet another, and its traces would be all calls.
//! So a seed picks a few themes, leaves out a part of their templates, and favours some of the rest.

use crate::grammar::{Flags, Grammar, Hole, RuleId, Template};
use crate::random::Random;
use crate::render;

/// What each level of nesting multiplies a template's weight by, for each of its holes that can grow.
const DECAY: f64 = 0.72;
/// What a seed multiplies a template's weight by.
const TASTES: [f64; 7] = [0.0, 0.0, 1.0, 1.0, 1.0, 2.0, 5.0];
const THEME_COUNTS: [usize; 6] = [1, 1, 2, 2, 3, 4];
/// One program in this many runs long enough for the default thresholds.
const LONG_PROGRAMS: usize = 12;

#[derive(Clone)]
pub struct Node<'g> {
    pub rule: RuleId,
    pub flags: Flags,
    pub template: &'g Template,
    /// The expansions of each of the template's holes.
    pub children: Vec<Vec<Node<'g>>>,
}

#[derive(Clone)]
pub struct Program<'g> {
    pub grammar: &'g Grammar,
    /// The main code, and then the functions and classes that it may name.
    pub trees: Vec<Node<'g>>,
}

impl<'g> Program<'g> {
    pub fn generate(grammar: &'g Grammar, seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let length = if random.below(LONG_PROGRAMS) == 0 { grammar.flag("long") } else { Flags::default() };
        let flags = (0..random.pick(&THEME_COUNTS)).fold(length, |flags, _| flags.with(random.pick(&grammar.themes)));
        let mut grower = Grower { grammar, seed, random };
        let mut trees = vec![grower.grow(grammar.rule("program"), flags, 0)];
        let mut scanned = 0;
        while let Some(tree) = trees.get(scanned) {
            for definition in render::definitions_named(grammar, &render::tree(tree)) {
                if trees.iter().all(|tree| tree.rule != definition) {
                    trees.push(grower.grow(definition, flags, 0));
                }
            }
            scanned += 1;
        }
        Self { grammar, trees }
    }

    pub fn has(&self, flag: &str) -> bool {
        self.trees[0].flags.contains(self.grammar.flag(flag))
    }
}

fn applicable(grammar: &Grammar, rule: RuleId, flags: Flags) -> Vec<&Template> {
    grammar.rules[rule].templates.iter().filter(|template| template.condition.hold_in(flags)).collect()
}

/// Whether the hole is about a variable of a theme that the program does not have.
fn is_moot(grammar: &Grammar, hole: &Hole, flags: Flags) -> bool {
    hole.subject.is_some() && applicable(grammar, hole.rule, flags).is_empty()
}

/// The least that `rule` can become.
pub fn simplest(grammar: &Grammar, rule: RuleId, flags: Flags) -> Node<'_> {
    let template = applicable(grammar, rule, flags)[0];
    let children = template.holes.iter().map(|hole| {
        let is_empty = hole.repeats.is_some() || is_moot(grammar, hole, flags);
        if is_empty { Vec::new() } else { vec![simplest(grammar, hole.rule, hole.signs.applied_to(flags))] }
    });
    Node { rule, flags, template, children: children.collect() }
}

struct Grower<'g> {
    grammar: &'g Grammar,
    seed: u64,
    random: Random,
}

impl<'g> Grower<'g> {
    fn grow(&mut self, rule: RuleId, flags: Flags, depth: i32) -> Node<'g> {
        let templates = applicable(self.grammar, rule, flags);
        assert!(!templates.is_empty(), "@{} is used where no template of it applies", self.grammar.rules[rule].name);
        let weigh = |(index, template): (usize, &&Template)| {
            let taste = Random::new(self.seed, template.id).pick(&TASTES);
            // The simplest template is never left out and does not decay, so that growth ends.
            let factor = if index == 0 { taste.max(1.0) } else { taste * DECAY.powi(depth * template.growth) };
            f64::from(template.weight) * factor
        };
        let weights: Vec<_> = templates.iter().enumerate().map(weigh).collect();
        let template = templates[self.random.weighted(&weights)];
        let children = template.holes.iter().map(|hole| {
            let (least, most) = hole.repeats.clone().map_or((1, 1), |repeats| repeats.into_inner());
            let depth = depth + template.growth.min(1);
            let count =
                if is_moot(self.grammar, hole, flags) { 0 } else { least + self.random.below(most - least + 1) };
            (0..count).map(|_| self.grow(hole.rule, hole.signs.applied_to(flags), depth)).collect()
        });
        Node { rule, flags, template, children: children.collect() }
    }
}
