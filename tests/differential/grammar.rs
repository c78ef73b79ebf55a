//! Reads the grammar of generated programs from the text files in `grammar/`. `docs/testing.md` describes the format.

use std::collections::HashMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub type RuleId = usize;

/// A set of flags: the themes of a program, and facts about a position in it, such as being inside a loop.
#[derive(Clone, Copy, Default)]
pub struct Flags(u64);

impl Flags {
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// Flags written as `+flag` and as `-flag`. A section requires them to be so, and a hole makes them so.
#[derive(Clone, Copy, Default)]
pub struct Signs {
    on: Flags,
    off: Flags,
}

impl Signs {
    pub fn hold_in(self, flags: Flags) -> bool {
        flags.contains(self.on) && flags.0 & self.off.0 == 0
    }

    pub fn applied_to(self, flags: Flags) -> Flags {
        flags.with(self.on).without(self.off)
    }
}

#[derive(Default)]
pub struct Hole {
    pub rule: RuleId,
    pub signs: Signs,
    /// How many expansions, each on a line of its own.
    pub repeats: Option<RangeInclusive<usize>>,
    /// The variable that `@it` stands for. The hole stays empty unless the rest of its scope uses that variable.
    pub subject: Option<String>,
    /// Whether it is the body of a function, with variables of its own.
    pub is_scope: bool,
}

pub enum Part {
    Text(String),
    /// An index into the template's holes. Two parts can share one.
    Hole(usize),
    Subject,
}

pub struct Template {
    /// Unique in the grammar.
    pub id: u64,
    pub weight: u32,
    pub condition: Signs,
    pub parts: Vec<Part>,
    pub holes: Vec<Hole>,
    /// How many of its holes can grow without end.
    pub growth: i32,
}

#[derive(Default)]
pub struct Rule {
    pub name: String,
    /// The first that applies is the simplest.
    pub templates: Vec<Template>,
}

#[derive(Default)]
pub struct Grammar {
    pub rules: Vec<Rule>,
    /// Rules that declare the function or class of their name, in the order in which a program has them.
    pub definitions: Vec<RuleId>,
    /// Each theme, with the others that it needs.
    pub themes: Vec<Flags>,
    rule_ids: HashMap<String, RuleId>,
    flag_names: Vec<String>,
    templates: u64,
}

impl Grammar {
    pub fn load(folder: &Path) -> Self {
        let mut grammar = Self::default();
        for path in files_in(&folder.join("core")) {
            grammar.read(&path, Flags::default());
        }
        for path in files_in(&folder.join("themes")) {
            let theme = grammar.add_flag(&path.file_stem().unwrap().to_string_lossy());
            grammar.themes.push(theme);
            grammar.read(&path, theme);
        }
        for rule in &grammar.rules {
            assert!(!rule.templates.is_empty(), "the grammar uses @{} and does not define it", rule.name);
        }
        grammar.measure_growth();
        grammar
    }

    pub fn rule(&self, name: &str) -> RuleId {
        self.rule_ids[name]
    }

    pub fn flag(&self, name: &str) -> Flags {
        Flags(1 << self.flag_names.iter().position(|known| known == name).expect("the grammar has the flag"))
    }

    fn add_rule(&mut self, name: &str) -> RuleId {
        *self.rule_ids.entry(name.into()).or_insert_with(|| {
            self.rules.push(Rule { name: name.into(), templates: Vec::new() });
            self.rules.len() - 1
        })
    }

    fn add_flag(&mut self, name: &str) -> Flags {
        if !self.flag_names.iter().any(|known| known == name) {
            self.flag_names.push(name.into());
        }
        self.flag(name)
    }

    fn add_sign(&mut self, signs: &mut Signs, word: &str) {
        match word.split_at(1) {
            ("+", name) => signs.on = signs.on.with(self.add_flag(name)),
            ("-", name) => signs.off = signs.off.with(self.add_flag(name)),
            _ => panic!("the grammar has `{word}` where +flag or -flag belongs"),
        }
    }

    fn read(&mut self, path: &Path, theme: Flags) {
        let mut section = None;
        for entry in entries(&fs::read_to_string(path).unwrap()) {
            if let Some(text) = entry.strip_prefix("    ") {
                let (rule, condition) = section.unwrap_or_else(|| panic!("{}: no rule for {text}", path.display()));
                let template = self.template(text, condition);
                self.rules[rule as RuleId].templates.push(template);
                continue;
            }
            section = match entry.trim_end_matches(':').split(' ').collect::<Vec<_>>()[..] {
                ["needs", other] => {
                    let other = self.add_flag(other);
                    let theme = self.themes.last_mut().expect("only a theme needs another");
                    *theme = theme.with(other);
                    None
                }
                ["define", name] => {
                    let rule = self.add_rule(name);
                    assert!(self.rules[rule].templates.is_empty(), "{}: {name} is taken", path.display());
                    self.definitions.push(rule);
                    Some((rule, Signs::default()))
                }
                ref words => {
                    let mut condition = Signs { on: theme, off: Flags::default() };
                    words[1..].iter().for_each(|word| self.add_sign(&mut condition, word));
                    Some((self.add_rule(words[0]), condition))
                }
            };
        }
    }

    fn template(&mut self, text: &str, condition: Signs) -> Template {
        let weighted = text.split_once("* ").and_then(|(weight, rest)| Some((weight.parse().ok()?, rest)));
        let (weight, mut rest) = weighted.unwrap_or((1, text));
        let (mut parts, mut holes, mut labelled) = (Vec::new(), Vec::new(), HashMap::new());
        while let Some((before, after)) = rest.split_once('@') {
            parts.push(Part::Text(before.into()));
            let words;
            (words, rest) = match after.strip_prefix('{') {
                Some(braced) => braced.split_once('}').unwrap_or_else(|| panic!("a hole is not closed in {text}")),
                None => after.split_at(after.find(|letter| !is_name_letter(letter)).unwrap_or(after.len())),
            };
            match words {
                "it" => parts.push(Part::Subject),
                "at" => parts.push(Part::Text("@".into())),
                "nothing" => {}
                _ => {
                    let index =
                        if words.contains('#') { *labelled.entry(words).or_insert(holes.len()) } else { holes.len() };
                    if index == holes.len() {
                        holes.push(self.hole(words));
                    }
                    parts.push(Part::Hole(index));
                }
            }
        }
        parts.push(Part::Text(rest.into()));
        self.templates += 1;
        Template { id: self.templates, weight, condition, parts, holes, growth: 0 }
    }

    fn hole(&mut self, words: &str) -> Hole {
        let mut words = words.split(' ');
        let mut hole = Hole { rule: self.add_rule(words.next().unwrap()), ..Hole::default() };
        for word in words {
            match word.split_once("..") {
                Some((least, most)) => hole.repeats = Some(least.parse().unwrap()..=most.parse().unwrap()),
                None if word == "scope" => hole.is_scope = true,
                None if word.starts_with('$') => hole.subject = Some(word.into()),
                None if word.starts_with('#') => {}
                None => self.add_sign(&mut hole.signs, word),
            }
        }
        hole
    }

    fn measure_growth(&mut self) {
        let is_recursive: Vec<_> = (0..self.rules.len()).map(|rule| self.reaches_itself(rule)).collect();
        for (rule, &can_grow) in self.rules.iter_mut().zip(&is_recursive) {
            for template in rule.templates.iter_mut().filter(|_| can_grow) {
                template.growth = template.holes.iter().filter(|hole| is_recursive[hole.rule]).count() as i32;
            }
        }
    }

    fn reaches_itself(&self, start: RuleId) -> bool {
        let (mut reached, mut pending) = (vec![false; self.rules.len()], vec![start]);
        while let Some(rule) = pending.pop() {
            let used = self.rules[rule].templates.iter().flat_map(|template| &template.holes).map(|hole| hole.rule);
            pending.extend(used.filter(|&used| !std::mem::replace(&mut reached[used], true)));
        }
        reached[start]
    }
}

pub fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// The headings and templates of a file. A line that is indented further, or closes a brace, continues a template.
fn entries(file: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in file.lines().filter(|line| !line.is_empty() && !line.trim_start().starts_with("# ")) {
        match entries.last_mut() {
            Some(last) if line.starts_with("     ") || line.starts_with("    }") => {
                *last += &format!("\n{}", line.trim())
            }
            _ => entries.push(line.into()),
        }
    }
    entries
}
