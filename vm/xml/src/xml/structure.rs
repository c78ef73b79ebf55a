//! The two arrays of `xml_parse_into_struct()`.

use crate::prelude::*;

const DEEPEST: usize = 255;

#[derive(Default)]
pub struct Structure {
    values: Array,
    index: Array,
    /// The entry that may still get text, and that is not yet among the values.
    last: Option<Array>,
    is_last_a_start: bool,
    open_tags: Vec<Str>,
}

impl Structure {
    fn settle(&mut self) {
        self.last.take().into_iter().for_each(|entry| self.values.push(entry));
        self.is_last_a_start = false;
    }

    fn begin(&mut self, tag: &Str, entry: Array) {
        self.settle();
        let cell = self.index.cell(&Key::from(tag.clone()));
        let mut positions = std::mem::take(cell).into_array().unwrap_or_default();
        positions.push(self.values.len());
        *cell = positions.into();
        self.last = Some(entry);
    }

    fn entry(&self, tag: &Str, kind: &'static str) -> Array {
        record([("tag", tag.clone().into()), ("type", Str::word(kind).into()), ("level", self.open_tags.len().into())])
    }

    /// Says whether it is the first that is too deep.
    pub fn open(&mut self, tag: Str, attributes: Array) -> bool {
        self.open_tags.push(tag.clone());
        if self.open_tags.len() > DEEPEST {
            return self.open_tags.len() == DEEPEST + 1;
        }
        let mut entry = self.entry(&tag, "open");
        if !attributes.is_empty() {
            entry.insert(&Str::word("attributes"), attributes.into());
        }
        self.begin(&tag, entry);
        self.is_last_a_start = true;
        false
    }

    pub fn close(&mut self, tag: Str) {
        match &mut self.last {
            Some(entry) if self.is_last_a_start => entry.insert(&Str::word("type"), Str::word("complete").into()),
            _ => self.begin(&tag, self.entry(&tag, "close")),
        }
        self.settle();
        self.open_tags.pop();
    }

    /// Skippable text is only added to text.
    pub fn add_text(&mut self, text: &Str, is_skippable: bool) {
        let key = Str::word("value");
        match (&mut self.last, self.open_tags.last().cloned()) {
            (Some(entry), _) if entry.contains(&key) => {
                entry.cell(&key).as_str_mut().into_iter().for_each(|own| own.push(text))
            }
            _ if is_skippable => {}
            (Some(entry), _) => entry.insert(&key, text.clone().into()),
            (None, Some(tag)) if self.open_tags.len() <= DEEPEST => {
                let (kind, level) = (Str::word("cdata").into(), self.open_tags.len().into());
                self.begin(
                    &tag,
                    record([
                        ("tag", tag.clone().into()),
                        ("value", text.clone().into()),
                        ("type", kind),
                        ("level", level),
                    ]),
                );
            }
            (None, _) => {}
        }
    }

    pub fn finish(mut self) -> (Array, Array) {
        self.settle();
        (self.values, self.index)
    }
}
