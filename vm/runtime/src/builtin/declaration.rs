//! A builtin as the compiler would have declared it, which is what inheritance and Reflection work on.

use std::fmt::Write;
use std::rc::Rc;

use minivm_lang::StartMode;
use minivm_lang::opline::{ClassDeclaration, Code};

use super::{Builtin, BuiltinClass, ClassKind, Constant, Parameter, Words};
use crate::ops::TypeMask;

/// What stands for a default that PHP does not tell.
const UNKNOWN: &str = "UNKNOWN";

fn compile(source: &str) -> Rc<Code> {
    let compiled =
        minivm_lang::parse(source.as_bytes(), StartMode::Code).and_then(|tree| minivm_lang::compile(&tree, b"", false));
    compiled.unwrap_or_else(|error| panic!("{source} does not compile: {error:?}")).script.into()
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'"))
}

fn deprecation(since: &str) -> String {
    match since.split_once(", ") {
        Some((version, message)) => format!("#[\\Deprecated(since: '{version}', message: {})] ", quoted(message)),
        None => format!("#[\\Deprecated(since: '{since}')] "),
    }
}

/// A list of types or of classes, with each class named from the root. Keywords are what starts in lower case.
fn rooted(names: &str) -> String {
    let root = |name: &str| {
        let start = name.len() - name.trim_start_matches([' ', '?']).len();
        let is_class = name[start..].starts_with(char::is_uppercase);
        format!("{}{}{}", &name[..start], if is_class { "\\" } else { "" }, &name[start..])
    };
    names.split_inclusive(['|', ',']).map(root).collect()
}

/// Empty for no type. PHP has none that admits resources, but for `mixed`.
fn type_text(types: TypeMask, class: Option<&str>) -> String {
    if types.contains(TypeMask::MIXED) {
        return "mixed".into();
    } else if types.intersects(TypeMask::RESOURCE) {
        return String::new();
    }
    let members = [
        (TypeMask::OBJECT, class.unwrap_or("object")),
        (TypeMask::CALLABLE, "callable"),
        (TypeMask::ARRAY, "array"),
        (TypeMask::STRING, "string"),
        (TypeMask::INT, "int"),
        (TypeMask::FLOAT, "float"),
        (TypeMask::FALSE, if types.contains(TypeMask::BOOL) { "bool" } else { "false" }),
        (TypeMask::VOID, "void"),
        (TypeMask::NULL, "null"),
    ];
    let names: Vec<_> = members.iter().filter(|(member, _)| types.contains(*member)).map(|(_, name)| *name).collect();
    names.join("|")
}

impl Parameter {
    fn source(&self, words: Words) -> String {
        let declared = match words.declared {
            Some(declared) => declared.into(),
            // A variable that takes a result may hold anything.
            None if self.by_reference && self.types.contains(TypeMask::MIXED) => String::new(),
            None => type_text(self.types, words.class),
        };
        let (reference, spread) = (if self.by_reference { "&" } else { "" }, if self.variadic { "..." } else { "" });
        let attribute = if self.is_sensitive { "#[\\SensitiveParameter] " } else { "" };
        let mut source = format!("{attribute}{} {reference}{spread}${}", rooted(&declared), words.name);
        if self.optional && !self.variadic {
            let default = words.default.unwrap_or(UNKNOWN);
            let is_of_class = default.contains("::") && default.starts_with(char::is_uppercase);
            _ = write!(source, " = {}{default}", if is_of_class { "\\" } else { "" });
        }
        source
    }
}

impl Builtin {
    /// Its head in PHP, under another name.
    fn source(&self, name: &str) -> String {
        let mut source = self.notes.deprecated.map(deprecation).unwrap_or_default();
        if let Some(reason) = self.notes.no_discard {
            _ = write!(source, "#[\\NoDiscard(message: {})] ", quoted(&reason.replace("{}", self.name)));
        }
        let parameters: Vec<_> =
            self.parameters.iter().enumerate().map(|(index, own)| own.source(self.words(index))).collect();
        _ = write!(source, "{}function {name}({})", self.notes.modifiers.unwrap_or_default(), parameters.join(", "));
        let result = match self.notes.declared_result {
            _ if matches!(name, "__construct" | "__destruct") => String::new(),
            Some(declared) => declared.replace("Self", self.name.split("::").next().unwrap_or_default()),
            None => type_text(self.result, None),
        };
        if result.is_empty() { source } else { format!("{source}: {}", rooted(&result)) }
    }

    /// That of a function.
    pub fn declaration(&self) -> Rc<Code> {
        compile(&format!("{} {{}}", self.source("f"))).hoisted_functions[0].clone()
    }
}

fn constant_source(name: &str, constant: &Constant) -> String {
    match constant {
        Constant::Int(value) => format!("const int {name} = {value};"),
        Constant::String(value) => format!("const string {name} = {};", quoted(value)),
        Constant::Deprecated(constant, since) => deprecation(since) + &constant_source(name, constant),
        _ => unreachable!("`#[class]` makes no other"),
    }
}

impl BuiltinClass {
    pub(crate) fn declaration(&self) -> Rc<ClassDeclaration> {
        let (namespace, name) = self.name.rsplit_once('\\').unwrap_or(("", self.name));
        let mut source = if namespace.is_empty() { String::new() } else { format!("namespace {namespace}; ") };
        source.extend(self.attribute.map(|attribute| format!("#[\\{attribute}] ")));
        _ = write!(source, "{} {name}", self.keywords);
        if self.cases.iter().any(|(_, value)| value.is_some()) {
            source += ": string";
        }
        source.extend(self.extends.map(|parents| format!(" extends {}", rooted(parents))));
        source.extend(self.implements.map(|interfaces| format!(" implements {}", rooted(interfaces))));
        source += " {";
        for (case, value) in self.cases {
            _ = write!(
                source,
                "case {case}{};",
                value.map(|value| format!(" = {}", quoted(value))).unwrap_or_default()
            );
        }
        source.extend(self.constants.iter().map(|(name, constant)| constant_source(name, constant)));
        source.extend(self.properties.iter().flat_map(|property| [property, ";"]));
        source.extend(self.virtuals.iter().map(|property| format!("public {};", rooted(property.declaration))));
        for method in self.methods {
            let is_abstract = self.kind() == ClassKind::Interface
                || method.notes.modifiers.is_some_and(|all| all.contains("abstract"));
            source += &method.source(method.own_name());
            source += if is_abstract { ";" } else { " {}" };
        }
        compile(&(source + "}")).classes[0].clone()
    }
}
