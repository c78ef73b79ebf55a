//! From what the parser meets to the calls of handlers. What has no handler goes to the default one, as it was written.

use minivm_runtime::object::Target;

use super::{ENCODINGS, Parser, XML_ERROR_EXTERNAL_ENTITY_HANDLING};
use crate::native::pushing::{EntityKind, Event, Name, Tag};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Role {
    Start,
    End,
    Text,
    Instruction,
    Default,
    UnparsedEntity,
    Notation,
    ExternalEntity,
    Namespace,
    /// As in PHP, it is never called.
    NamespaceEnd,
}

/// The object and the name, for a handler that was given by its name alone.
pub fn as_method(handler: &Value) -> Option<(Object, Str)> {
    let parts = handler.as_array().filter(|parts| parts.len() == 3)?;
    Some((parts.get(0)?.into_object().ok()?, parts.get(1)?.into_str().ok()?))
}

struct Telling<'a> {
    vm: &'a Vm,
    this: &'a Object,
    parser: &'a Parser,
}

impl Telling<'_> {
    fn handler(&self, role: Role) -> Option<Value> {
        self.parser.handlers.element(&Key::Int(role as i64))
    }

    fn is_wanted(&self, role: Role) -> bool {
        let is_structured =
            matches!(role, Role::Start | Role::End | Role::Text) && self.parser.structure.borrow().is_some();
        is_structured || self.handler(role).is_some()
    }

    fn call<const N: usize>(&self, role: Role, arguments: [Value; N]) -> Result<Value> {
        let Some(handler) = self.handler(role).filter(|handler| !handler.is_null()) else { return Ok(Value::NULL) };
        let arguments: smallvec::SmallVec<[Value; 6]> =
            [self.this.clone().into()].into_iter().chain(arguments).collect();
        match as_method(&handler) {
            Some((object, name)) => {
                let method = object.class().method(&name.to_ascii_lowercase()).expect("it has been found before");
                self.vm.callable_of(Target { function: method, context: object.into() }).call(arguments)
            }
            None => self.vm.callable(&handler)?.call(arguments),
        }
    }

    fn encoded(&self, text: &[u8]) -> Str {
        let end = ENCODINGS[self.parser.encoding.get()].1;
        if end == u32::MAX {
            return Str::new(text);
        }
        let byte = |character: char| if u32::from(character) < end { character as u8 } else { b'?' };
        Str::new(&String::from_utf8_lossy(text).chars().map(byte).collect::<Vec<_>>())
    }

    fn word(&self, text: Option<&[u8]>) -> Value {
        text.map_or(Value::FALSE, |text| self.encoded(text).into())
    }

    fn name(&self, name: Name) -> Str {
        let mut name = match name.uri.zip(self.parser.separator.get()) {
            Some((uri, separator)) => self.encoded(&bytes![uri, separator, name.local]),
            None => self.encoded(name.local),
        };
        if !self.parser.keeps_case.get() {
            name.as_bytes_mut().make_ascii_uppercase();
        }
        name
    }

    fn tag_name(&self, name: Name) -> Str {
        match (self.name(name), self.parser.skipped_bytes.get()) {
            (name, 0) => name,
            (name, skipped) => Str::new(name.get(skipped..).unwrap_or_default()),
        }
    }

    fn by_default(&self, text: &[u8]) -> Result<()> {
        self.call(Role::Default, [self.word(Some(text))]).map(drop)
    }

    fn start(&self, tag: Tag) -> Result<()> {
        for (prefix, uri) in tag.declarations {
            self.call(Role::Namespace, [self.word(prefix), self.word(uri)])?;
        }
        if !self.is_wanted(Role::Start) {
            return self.by_default(&bytes![tag.source, ">"]);
        }
        let pair = |(name, value)| (Key::from(self.name(name)), Value::from(self.encoded(value)));
        let (name, attributes) = (self.tag_name(tag.name), tag.attributes.into_iter().map(pair).collect::<Array>());
        self.call(Role::Start, [name.clone().into(), attributes.clone().into()])?;
        let is_cut =
            self.parser.structure.borrow_mut().as_mut().is_some_and(|structure| structure.open(name, attributes));
        if is_cut {
            crate::libxml::caller(self.vm).warn("Maximum depth exceeded - Results truncated")
        } else {
            self.vm.reserve(0)
        }
    }

    fn end(&self, name: Name) -> Result<()> {
        if !self.is_wanted(Role::End) {
            let prefix = name.prefix.map(|prefix| bytes![prefix, ":"]).unwrap_or_default();
            return self.by_default(&bytes!["</", prefix, name.local, ">"]);
        }
        let name = self.tag_name(name);
        self.call(Role::End, [name.clone().into()])?;
        self.parser.structure.borrow_mut().iter_mut().for_each(|structure| structure.close(name.clone()));
        Ok(())
    }

    fn text(&self, text: &[u8]) -> Result<()> {
        if !self.is_wanted(Role::Text) {
            return self.by_default(text);
        }
        let text = self.encoded(text);
        self.call(Role::Text, [text.clone().into()])?;
        let is_skippable = self.parser.skips_white.get() && text.iter().all(|byte| b" \t\n".contains(byte));
        self.parser.structure.borrow_mut().iter_mut().for_each(|structure| structure.add_text(&text, is_skippable));
        self.vm.reserve(0)
    }

    fn reference(
        &self,
        kind: EntityKind,
        [name, system_id, public_id, content]: [Option<&[u8]>; 4],
    ) -> Result<Option<i32>> {
        let is_plain_text = kind == EntityKind::Predefined && self.is_wanted(Role::Text);
        match kind {
            EntityKind::External if self.is_wanted(Role::ExternalEntity) => {
                let answer =
                    self.call(Role::ExternalEntity, [name, Some(b""), system_id, public_id].map(|own| self.word(own)))?;
                return Ok((ops::to_int(self.vm, &answer)? == 0).then_some(XML_ERROR_EXTERNAL_ENTITY_HANDLING as i32));
            }
            EntityKind::External => {}
            _ if self.is_wanted(Role::Default) && !is_plain_text => {
                self.by_default(&bytes!["&", name.unwrap_or_default(), ";"])?
            }
            _ => content.map_or(Ok(()), |content| self.text(content))?,
        }
        Ok(None)
    }
}

/// Gives the code of an error to stop the parser.
pub(super) fn handle(vm: &Vm, this: &Object, parser: &Parser, event: Event) -> Result<Option<i32>> {
    let telling = Telling { vm, this, parser };
    let word = |text| telling.word(text);
    match event {
        Event::Start(tag) => telling.start(tag)?,
        Event::End(name) => telling.end(name)?,
        Event::Text(text) => telling.text(text)?,
        Event::Comment(text) => telling.by_default(&bytes!["<!--", text, "-->"])?,
        Event::Instruction(target, text) if !telling.is_wanted(Role::Instruction) => {
            telling.by_default(&bytes!["<?", target, " ", text.unwrap_or_default(), "?>"])?;
        }
        Event::Instruction(target, text) => _ = telling.call(Role::Instruction, [Some(target), text].map(word))?,
        Event::Notation([name, system_id, public_id]) => {
            _ = telling.call(Role::Notation, [name, None, system_id, public_id].map(word))?;
        }
        Event::UnparsedEntity([name, system_id, public_id, notation]) => {
            _ = telling.call(Role::UnparsedEntity, [name, None, system_id, public_id, notation].map(word))?;
        }
        Event::Reference(kind, texts) => return telling.reference(kind, texts),
    }
    Ok(None)
}
