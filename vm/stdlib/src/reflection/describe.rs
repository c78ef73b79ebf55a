//! What reflectors give as strings.

use minivm_lang::opline::{ClassKind, Initializer};
use minivm_runtime::Function;

use super::*;

fn text_if(holds: bool, text: &str) -> &str {
    if holds { text } else { "" }
}

fn keywords(bits: i64, order: &[i64]) -> String {
    modifier_names(bits, order).flat_map(|name| [name, " "]).collect()
}

fn comment(comment: &Option<Box<[u8]>>, indent: &str) -> Vec<u8> {
    comment.as_ref().map(|text| bytes![indent, text, "\n"]).unwrap_or_default()
}

fn value(vm: &Vm, shown: &Value) -> Vec<u8> {
    let Some(array) = shown.as_array() else { return vm.describe_value(shown, usize::MAX) };
    let element = |(key, element): (Key, Value)| match array.is_list() {
        true => value(vm, &element),
        false => bytes![value(vm, &key.into()), " => ", value(vm, &element)],
    };
    bytes!["[", Vec::from_iter(array.iter().map(element)).join(&b", "[..]), "]"]
}

fn expression(vm: &Vm, initializer: &Initializer) -> Result<Vec<u8>> {
    match initializer {
        Initializer::Code(code) if let ([closure], true) = (&code.functions[..], code.name.starts_with(b"static ")) => {
            Ok(bytes!["Closure(", closure.name, ")"])
        }
        Initializer::Code(code) => Ok(code.name.to_vec()),
        literal => vm.evaluate(literal, None, &Str::empty()).map(|literal| value(vm, &literal)),
    }
}

pub fn attribute(vm: &Vm, Attribute { name, arguments }: &Attribute) -> Result<Vec<u8>> {
    if arguments.is_empty() {
        return Ok(bytes!["Attribute [ ", name, " ]\n"]);
    }
    let mut text = bytes!["Attribute [ ", name, format!(" ] {{\n  - Arguments [{}] {{\n", arguments.len())];
    for (position, (name, initializer)) in arguments.iter().enumerate() {
        let name = name.as_ref().map(|name| bytes![name, " = "]).unwrap_or_default();
        text.extend(bytes![format!("    Argument #{position} [ "), name, expression(vm, initializer)?, " ]\n"]);
    }
    Ok(bytes![text, "  }\n}\n"])
}

pub fn parameter(vm: &Vm, routine: &Routine, position: usize) -> Result<Vec<u8>> {
    let (own, is_optional) = (&routine.code.parameters[position], routine.is_optional(position));
    let default = match routine.default(position) {
        None => bytes![text_if(is_optional && !own.variadic, " = <default>")],
        Some(_) if let Some(text) = routine.builtin_default_text(position) => bytes![" = ", text],
        Some(Initializer::Literal(_)) if let Some(name) = routine.default_constant(position) => bytes![" = ", name],
        Some(default) => bytes![" = ", expression(vm, default)?],
    };
    let need = format!("Parameter #{position} [ <{}> ", if is_optional { "optional" } else { "required" });
    let declared = own.declared_type.as_ref().map(|declared| format!("{} ", declared.text)).unwrap_or_default();
    let marks = [text_if(own.by_reference, "&"), text_if(own.variadic, "..."), "$"].concat();
    Ok(bytes![need, declared, marks, routine.code.variables[position], default, " ]"])
}

fn origin(is_user: bool, is_deprecated: bool, extension: Option<&str>) -> String {
    let extension = extension.map(|name| format!(":{name}")).unwrap_or_default();
    format!("<{}{}{extension}", if is_user { "user" } else { "internal" }, text_if(is_deprecated, ", deprecated"))
}

fn relations(routine: &Routine) -> Vec<u8> {
    let note = |relation, class: Option<&Class>| {
        class.map(|class| bytes![", ", relation, " ", class.name]).unwrap_or_default()
    };
    let Some(class) = routine.class else {
        let method = Routine { class: routine.scope(), ..routine.clone() };
        return note("prototype", method.prototype().and_then(|own| own.scope));
    };
    let overridden = class.parent.and_then(|parent| parent.method(&routine.name));
    let inheritance = match routine.scope() {
        Some(scope) if scope != class => note("inherits", Some(scope)),
        _ => note(
            "overwrites",
            overridden.filter(|own| own.modifiers.visibility != Visibility::Private).and_then(|own| own.scope),
        ),
    };
    let prototype = note("prototype", routine.prototype().and_then(|own| own.scope));
    bytes![inheritance, prototype, text_if(routine.name.eq_ignore_ascii_case(b"__construct"), ", ctor")]
}

pub fn routine(vm: &Vm, it: &Routine, indent: &str) -> Result<Vec<u8>> {
    let (code, is_method, is_closure) = (&it.code, it.scope().is_some(), it.as_closure().is_some());
    let title = if is_closure {
        "Closure"
    } else if is_method {
        "Method"
    } else {
        "Function"
    };
    let modifiers = keywords(
        it.modifiers(),
        &[ABSTRACT, FINAL, STATIC, PUBLIC, PROTECTED, PRIVATE][..if is_method { 6 } else { 3 }],
    );
    let origin = origin(it.file().is_some(), is_deprecated(&code.attributes), it.extension().map(|own| own.name));
    let mut text =
        bytes![comment(it.doc_comment(), indent), indent, title, " [ ", origin, relations(it), "> ", modifiers];
    text.extend(bytes![
        if is_method { "method " } else { "function " },
        text_if(code.returns_reference, "&"),
        it.name,
        " ] {\n"
    ]);
    if let Some(file) = it.file() {
        text.extend(bytes![indent, "  @@ ", file, format!(" {} - {}\n", code.line, code.end_line)]);
    }
    let variables = if is_closure { it.variables() } else { Array::new() };
    if !variables.is_empty() {
        text.extend(format!("\n{indent}  - Bound Variables [{}] {{\n", variables.len()).bytes());
        for (position, (name, _)) in variables.iter().enumerate() {
            text.extend(bytes![
                format!("{indent}      Variable #{position} [ $"),
                ops::to_string(vm, &name.into())?,
                " ]\n"
            ]);
        }
        text.extend(bytes![indent, "  }\n"]);
    }
    if !code.parameters.is_empty() || code.return_type.is_some() || it.file().is_none() {
        text.extend(format!("\n{indent}  - Parameters [{}] {{\n", code.parameters.len()).bytes());
        for position in 0..code.parameters.len() {
            text.extend(bytes![indent, "    ", parameter(vm, it, position)?, "\n"]);
        }
        text.extend(bytes![indent, "  }\n"]);
    }
    if let Some(result) = &code.return_type {
        let label = if it.has_tentative_return_type() { "Tentative return" } else { "Return" };
        text.extend(format!("  {indent}- {label} [ {} ]\n", result.text).bytes());
    }
    Ok(bytes![text, indent, "}\n"])
}

pub fn dynamic_property(name: &[u8], indent: &str) -> Vec<u8> {
    bytes![indent, "Property [ <dynamic> public $", name, " ]\n"]
}

pub fn property(vm: &Vm, it: &Property, indent: &str) -> Result<Vec<u8>> {
    let order = [ABSTRACT, FINAL, PUBLIC, PROTECTED, PRIVATE, PROTECTED_SET, PRIVATE_SET, STATIC, READONLY, VIRTUAL];
    let (own, modifiers) = (&it.declaration, keywords(super::property::modifiers(it), &order));
    let declared = own.declared_type.as_ref().map(|declared| format!("{} ", declared.text)).unwrap_or_default();
    let default = match &own.default {
        Some(default) => bytes![" = ", expression(vm, default)?],
        None => bytes![text_if(super::property::has_default(it), " = NULL")],
    };
    let hook = |hook: Option<&Function>, name| {
        hook.map(|hook| format!(" {}{name};", text_if(hook.modifiers.is_final, "final "))).unwrap_or_default()
    };
    let hooks = format!(" {{{}{} }}", hook(it.get, "get"), hook(it.set, "set"));
    let head = bytes![comment(&own.doc_comment, indent), indent, "Property [ ", modifiers, declared];
    Ok(bytes![head, "$", it.name, default, text_if(it.has_hooks(), &hooks), " ]\n"])
}

fn brief(vm: &Vm, value: &Value) -> Result<Str> {
    match value.tag() {
        Tag::Array => Ok("Array".into()),
        Tag::Object => Ok("Object".into()),
        _ => ops::to_string(vm, value),
    }
}

pub fn class_constant(vm: &Vm, it: &'static ClassConstant, indent: &str) -> Result<Vec<u8>> {
    let (own, value) = (&it.declaration, vm.constant_value(it)?);
    let modifiers = keywords(modifier_bits(own.modifiers), &[FINAL, PUBLIC, PROTECTED, PRIVATE]);
    let declared = own.declared_type.as_ref().map_or(ops::type_name(value), |declared| &declared.text);
    let head = bytes![comment(&own.doc_comment, indent), indent, "Constant [ ", modifiers, declared];
    Ok(bytes![head, " ", it.name, " ] { ", brief(vm, value)?, " }\n"])
}

pub fn constant(vm: &Vm, name: &[u8], value: &Value, is_deprecated: bool) -> Result<Vec<u8>> {
    let is_persistent = vm.constant_file(value).is_none() && value.tag() != Tag::Resource;
    let is_special = ["true", "false", "null"].iter().any(|word| name.eq_ignore_ascii_case(word.as_bytes()));
    let name = if is_special { name.to_ascii_uppercase() } else { name.to_vec() };
    let flags = match (is_persistent, is_deprecated) {
        (true, true) => "<persistent, deprecated> ",
        (true, false) => "<persistent> ",
        (false, true) => "<deprecated> ",
        (false, false) => "",
    };
    Ok(bytes!["Constant [ ", flags, ops::type_name(value), " ", name, " ] { ", brief(vm, value)?, " }\n"])
}

fn case(vm: &Vm, it: &'static ClassConstant) -> Result<Vec<u8>> {
    let backing =
        vm.constant_value(it)?.as_object().filter(|case| case.slot_count() > 1).map(|case| brief(vm, &case.get(1)));
    let backing = backing.transpose()?.map(|text| bytes![" = ", text]).unwrap_or_default();
    Ok(bytes![comment(&it.declaration.doc_comment, MEMBER), MEMBER, "Case ", it.name, backing, "\n"])
}

/// The indentation of a class's members.
const MEMBER: &str = "    ";

fn section(title: &str, separator: &str, members: &mut dyn Iterator<Item = Result<Vec<u8>>>) -> Result<Vec<u8>> {
    let members = members.collect::<Result<Vec<_>>>()?;
    Ok(bytes![format!("\n  - {title} [{}] {{\n", members.len()), members.join(separator.as_bytes()), "  }\n"])
}

fn heading(it: &'static Class, is_object: bool) -> Vec<u8> {
    let kind = it.kind_name();
    let title = if is_object { "Object of class".into() } else { kind[..1].to_uppercase() + &kind[1..] };
    let bits = class::modifiers(it) | bit_if(class::lacks_bodies(it), ABSTRACT);
    let modifiers = keywords(bit_if(it.kind() == ClassKind::Class, bits), &[ABSTRACT, FINAL, READONLY_CLASS]);
    let is_iterable = it.magic.has_hooks || class::is_traversable(it) && it.kind() != ClassKind::Interface;
    let origin = origin(it.file.is_some(), false, class::extension_of(it).map(|own| own.name));
    let mut text =
        bytes![title, " [ ", origin, "> ", text_if(is_iterable, "<iterateable> "), modifiers, kind, " ", it.name];
    text.extend(it.declaration.backing_type.iter().flat_map(|backing| bytes![": ", *backing.text]));
    text.extend(it.parent.iter().flat_map(|parent| bytes![" extends ", parent.name]));
    if !it.interfaces.is_empty() {
        let names = Vec::from_iter(it.interfaces.iter().map(|interface| &*interface.name)).join(&b", "[..]);
        text.extend(bytes![if it.kind() == ClassKind::Interface { " extends " } else { " implements " }, names]);
    }
    let lines = format!(" {}-{}\n", it.declaration.line, it.declaration.end_line);
    let place = it.file.as_ref().map(|file| bytes!["  @@ ", file, lines]).unwrap_or_default();
    bytes![comment(&it.declaration.doc_comment, ""), text, " ] {\n", place]
}

pub fn class(vm: &Vm, it: &'static Class, object: Option<&Object>) -> Result<Vec<u8>> {
    let constants = |is_case| it.constants.values().filter(move |own| own.declaration.is_case == is_case);
    let properties = |title, is_static| {
        let chosen = members::properties(it).filter(|own| own.declaration.modifiers.is_static == is_static);
        section(title, "", &mut chosen.map(|own| property(vm, own, MEMBER)))
    };
    let methods = |title, is_static| {
        let chosen = members::methods(it).filter(|own| own.modifiers.is_static == is_static);
        section(title, "\n", &mut chosen.map(|own| routine(vm, &Routine::of(vm, own, Some(it)), MEMBER)))
    };
    let mut text = heading(it, object.is_some());
    if constants(true).next().is_some() {
        text.extend(section("Enum cases", "", &mut constants(true).map(|own| case(vm, own)))?);
    }
    text.extend(section("Constants", "", &mut constants(false).map(|own| class_constant(vm, own, MEMBER)))?);
    text.extend(bytes![
        properties("Static properties", true)?,
        methods("Static methods", true)?,
        properties("Properties", false)?
    ]);
    if object.is_some() {
        let dynamic = members::dynamic_properties(object);
        let mut each = dynamic.iter().map(|(name, _)| Ok(dynamic_property(&ops::to_string(vm, &name.into())?, MEMBER)));
        text.extend(section("Dynamic properties", "", &mut each)?);
    }
    Ok(bytes![text, methods("Methods", false)?, "}\n"])
}
