//! What names mean: the current namespace, its imports, and the constants known at compile time.

use rustc_hash::{FxHashMap, FxHashSet};

use super::object::ClassValue;
use super::{Compiler, Result, Value, fatal, message, types};
use crate::ast::{FunctionKind, Ident, MagicConst, Name, NameKind, Pos, UseItem, UseKind};
use crate::opline::{ClassKind, ClassSource, Literal, Opcode, Operand};

/// A name with its kind, in lower case where case does not matter.
type Key = (u8, Vec<u8>);

fn key(kind: UseKind, name: &[u8]) -> Key {
    (kind as u8, if kind == UseKind::Const { name.to_vec() } else { name.to_ascii_lowercase() })
}

#[derive(Default)]
pub(super) struct Names {
    /// Empty for the global namespace.
    namespace: Box<[u8]>,
    /// The full name for each alias.
    imports: FxHashMap<Key, Box<[u8]>>,
    /// The full names that this file has declared since the namespace began.
    declared: FxHashSet<Key>,
}

pub(super) struct ResolvedName<'a> {
    pub(super) name: Vec<u8>,
    /// The global name to try if `name` is not defined.
    pub(super) fallback: Option<&'a [u8]>,
}

impl Names {
    pub(super) fn in_namespace(namespace: &[u8]) -> Self {
        Self { namespace: namespace.into(), ..Self::default() }
    }

    pub(super) fn is_global(&self) -> bool {
        self.namespace.is_empty()
    }

    pub(super) fn import_of(&self, kind: UseKind, alias: &[u8]) -> Option<&[u8]> {
        if self.imports.is_empty() { None } else { self.imports.get(&key(kind, alias)).map(|name| &**name) }
    }

    fn qualify(&self, name: &[u8]) -> Vec<u8> {
        if self.is_global() { name.to_vec() } else { message!(self.namespace, "\\", name) }
    }

    pub(super) fn resolve<'a>(&self, name: &'a Name, kind: UseKind) -> ResolvedName<'a> {
        let text = &*name.text;
        let imported = match name.kind {
            NameKind::FullyQualified => Some(text.to_vec()),
            NameKind::Relative => None,
            NameKind::Unqualified => self.import_of(kind, text).map(<[u8]>::to_vec),
            NameKind::Qualified => {
                let (first, rest) = text.split_at(memchr::memchr(b'\\', text).unwrap_or(0));
                self.import_of(UseKind::Class, first).map(|prefix| [prefix, rest].concat())
            }
        };
        let falls_back = imported.is_none() && name.kind == NameKind::Unqualified && !self.is_global();
        ResolvedName { name: imported.unwrap_or_else(|| self.qualify(text)), fallback: falls_back.then_some(text) }
    }

    /// Notes the declaration of a class, function or constant, and gives its full name.
    pub(super) fn declare(&mut self, kind: UseKind, name: &Ident, pos: Pos) -> Result<Vec<u8>> {
        let full = self.qualify(&name.text);
        if self.import_of(kind, &name.text).is_some_and(|imported| key(kind, imported) != key(kind, &full)) {
            let message = match kind {
                UseKind::Function => {
                    message!("Cannot redeclare function ", full, "() (previously declared as local import)")
                }
                UseKind::Class => message!("Cannot redeclare class ", full, " (previously declared as local import)"),
                UseKind::Const => message!("Cannot declare const ", full, " because the name is already in use"),
            };
            return fatal(message, pos);
        }
        self.declared.insert(key(kind, &full));
        Ok(full)
    }
}

/// `true`, `false` or `null`, which mean the same in every namespace.
pub(super) fn special_constant(name: &[u8]) -> Option<Literal> {
    let constants = [("true", Literal::Bool(true)), ("false", Literal::Bool(false)), ("null", Literal::Null)];
    constants.into_iter().find(|constant| constant.0.as_bytes().eq_ignore_ascii_case(name)).map(|constant| constant.1)
}

/// Which of `self`, `parent` and `static` the word is.
pub(super) fn class_source(word: &[u8]) -> Option<ClassSource> {
    let sources = [ClassSource::SelfClass, ClassSource::Parent, ClassSource::Static];
    sources.into_iter().find(|source| word.eq_ignore_ascii_case(source.keyword().as_bytes()))
}

pub(super) fn is_relative_class(name: &Name) -> Option<ClassSource> {
    class_source(&name.text).filter(|_| name.kind == NameKind::Unqualified)
}

pub(super) fn last_segment(name: &[u8]) -> &[u8] {
    &name[memchr::memrchr(b'\\', name).map_or(0, |separator| separator + 1)..]
}

impl Compiler<'_> {
    pub(super) fn import(&mut self, item: &UseItem) -> Result<()> {
        let UseItem { kind, name, alias, pos } = item;
        if alias.is_none() && !name.contains(&b'\\') && self.names.is_global() {
            self.warn(message!("The use statement with non-compound name '", name, "' has no effect"), pos.line);
        }
        let alias = alias.as_ref().map_or(last_segment(name), |alias| &alias.text);
        if *kind == UseKind::Class && types::is_reserved_class_name(alias) {
            let message =
                message!("Cannot use ", name, " as ", alias, " because '", alias, "' is a special class name");
            return fatal(message, *pos);
        }
        let local = key(*kind, &self.names.qualify(alias));
        let hides_declaration = self.names.declared.contains(&local) && local != key(*kind, name);
        if hides_declaration || self.names.imports.insert(key(*kind, alias), name.clone()).is_some() {
            let kind = match kind {
                UseKind::Class => "",
                UseKind::Function => "function ",
                UseKind::Const => "const ",
            };
            return fatal(
                message!("Cannot use ", kind, name, " as ", alias, " because the name is already in use"),
                *pos,
            );
        }
        Ok(())
    }

    /// The full name of a class. `self` and its kin stay as they are.
    pub(super) fn class_name(&self, name: &Name, pos: Pos) -> Result<Vec<u8>> {
        let prefix = match name.kind {
            _ if class_source(&name.text).is_none() => return Ok(self.names.resolve(name, UseKind::Class).name),
            NameKind::FullyQualified => "\\",
            NameKind::Relative => "namespace\\",
            NameKind::Unqualified | NameKind::Qualified => return Ok(name.text.to_vec()),
        };
        fatal(message!("'", prefix, name.text, "' is an invalid class name"), pos)
    }

    pub(super) fn named_constant(&mut self, name: &Name) -> Value {
        let ResolvedName { name, fallback } = self.names.resolve(name, UseKind::Const);
        if let Some(literal) = special_constant(fallback.unwrap_or(&name)) {
            return Value::Literal(literal);
        }
        if fallback.unwrap_or(&name) == b"__COMPILER_HALT_OFFSET__"
            && let Some(offset) = self.halt_offset()
        {
            return Value::Literal(Literal::Int(offset as i64));
        }
        match &name[..] {
            b"PHP_INT_MAX" => Value::Literal(Literal::Int(i64::MAX)),
            b"PHP_INT_MIN" => Value::Literal(Literal::Int(i64::MIN)),
            b"PHP_INT_SIZE" => Value::Literal(Literal::Int(8)),
            b"PHP_EOL" => Value::string(b"\n"),
            _ => {
                let name = self.out.string(&name);
                let fallback = fallback.map_or(Operand::Unused, |name| self.out.string(name));
                self.out.emit_value(self.out.top, Opcode::FetchConstant, name, fallback).result.into()
            }
        }
    }

    pub(super) fn magic_constant(&mut self, constant: MagicConst, pos: Pos) -> Value {
        let class = self.class.as_ref().map(|class| &class.declaration);
        let own_trait = class.filter(|class| class.kind == ClassKind::Trait);
        match constant {
            MagicConst::Line => Value::Literal(Literal::Int(pos.line.into())),
            MagicConst::File => Value::string(self.path),
            MagicConst::Dir => match memchr::memrchr(b'/', self.path) {
                Some(separator) => Value::string(&self.path[..separator.max(1)]),
                None => Value::string(std::env::current_dir().unwrap_or(".".into()).as_os_str().as_encoded_bytes()),
            },
            MagicConst::Function => Value::string(match (self.body.function, self.body.hook) {
                (Some(function), _) if function.kind == FunctionKind::Method => &function.name.text,
                (_, Some(_)) => &self.body.name[class.map_or(0, |class| class.name.len() + "::".len())..],
                _ => &self.body.name,
            }),
            MagicConst::Method => Value::string(&self.body.name),
            MagicConst::Namespace => Value::string(&self.names.namespace),
            MagicConst::Class if own_trait.is_some() => {
                let base = self.out.top;
                let class = self.fetch_class(base, &ClassValue::Relative(ClassSource::SelfClass));
                self.out.emit_value(base, Opcode::FetchClassName, class, Operand::Unused).result.into()
            }
            MagicConst::Class => Value::string(class.map_or(&[], |class| &class.name)),
            MagicConst::Trait => Value::string(own_trait.map_or(&[], |class| &class.name)),
            MagicConst::Property => Value::string(self.body.hook.map_or(&[], |hook| hook.property)),
        }
    }
}
