//! The signatures that magic methods must have.

use super::types::DeclaredType;
use super::{Compiler, Result, fatal, message};
use crate::ast::Pos;
use crate::opline::{Attribute, Code, TypeDeclaration, TypeMask, Visibility};

const ANY: TypeMask = TypeMask::MIXED;
const ARRAY: TypeMask = TypeMask::ARRAY;
const STRING: TypeMask = TypeMask::STRING;
const VOID: Returns = Returns::Within(TypeMask::VOID);

#[derive(Clone, Copy, PartialEq)]
enum Returns {
    Anything,
    /// It may declare no type at all.
    Nothing,
    Within(TypeMask),
}

const STATIC: u8 = 1;
const ANY_VISIBILITY: u8 = 2;

/// The name, what each parameter must accept if their number is fixed, the return type, and flags.
type Magic = (&'static str, Option<&'static [TypeMask]>, Returns, u8);

const MAGIC_METHODS: [Magic; 17] = [
    ("__construct", None, Returns::Nothing, ANY_VISIBILITY),
    ("__destruct", Some(&[]), Returns::Nothing, ANY_VISIBILITY),
    ("__clone", Some(&[]), VOID, ANY_VISIBILITY),
    ("__get", Some(&[STRING]), Returns::Anything, 0),
    ("__set", Some(&[STRING, ANY]), VOID, 0),
    ("__unset", Some(&[STRING]), VOID, 0),
    ("__isset", Some(&[STRING]), Returns::Within(TypeMask::BOOL), 0),
    ("__call", Some(&[STRING, ARRAY]), Returns::Anything, 0),
    ("__callStatic", Some(&[STRING, ARRAY]), Returns::Anything, STATIC),
    ("__toString", Some(&[]), Returns::Within(STRING), 0),
    ("__debugInfo", Some(&[]), Returns::Within(TypeMask(ARRAY.0 | TypeMask::NULL.0)), 0),
    ("__serialize", Some(&[]), Returns::Within(ARRAY), 0),
    ("__unserialize", Some(&[ARRAY]), VOID, 0),
    ("__sleep", Some(&[]), Returns::Within(ARRAY), 0),
    ("__wakeup", Some(&[]), VOID, 0),
    ("__set_state", Some(&[ARRAY]), Returns::Within(TypeMask::OBJECT), STATIC),
    ("__invoke", None, Returns::Anything, 0),
];

fn is_called(method: &Code, name: &str) -> bool {
    method.name.eq_ignore_ascii_case(name.as_bytes())
}

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn check_magic_method(&mut self, method: &Code, pos: Pos) -> Result<()> {
        let Some(&(_, parameters, returns, flags)) = MAGIC_METHODS.iter().find(|magic| is_called(method, magic.0))
        else {
            return Ok(());
        };
        let name = self.member_name("", &method.name);
        if let Some(fault) = shape_fault(method, parameters, flags & STATIC != 0) {
            return fatal(message!("Method ", name, "() ", fault), pos);
        }
        if flags & ANY_VISIBILITY == 0 && method.modifiers.visibility != Visibility::Public {
            self.warn(message!("The magic method ", name, "() must have public visibility"), pos.line);
        }
        for (index, (&mask, parameter)) in parameters.unwrap_or_default().iter().zip(&method.parameters).enumerate() {
            if mask != ANY && parameter.declared_type.as_ref().is_some_and(|declared| !declared.mask.intersects(mask)) {
                let which = message!(format!("(): Parameter #{} ($", index + 1), method.variables[index], ")");
                let required = DeclaredType::builtin(mask).text();
                return fatal(message!(name, which, " must be of type ", required, " when declared"), pos);
            }
        }
        match (returns, &method.return_type) {
            (Returns::Nothing | VOID, _) if Attribute::find(&method.attributes, "NoDiscard").is_some() => {
                fatal(message!("Method ", name, " cannot be #[\\NoDiscard]"), pos)
            }
            (Returns::Nothing, Some(_)) => fatal(message!("Method ", name, "() cannot declare a return type"), pos),
            (Returns::Within(mask), Some(declared)) if !is_within(declared, mask) => {
                let required = DeclaredType::builtin(mask).text();
                fatal(message!(name, "(): Return type must be ", required, " when declared"), pos)
            }
            _ => Ok(()),
        }
    }
}

fn shape_fault(method: &Code, expected: Option<&[TypeMask]>, is_static: bool) -> Option<String> {
    let fixed = || method.parameters.iter().filter(|parameter| !parameter.variadic);
    Some(match expected.map(<[_]>::len) {
        Some(0) if fixed().count() != 0 => "cannot take arguments".into(),
        Some(1) if fixed().count() != 1 => "must take exactly 1 argument".into(),
        Some(count) if fixed().count() != count => format!("must take exactly {count} arguments"),
        Some(_) if fixed().any(|parameter| parameter.by_reference) => "cannot take arguments by reference".into(),
        _ if method.modifiers.is_static == is_static => return None,
        _ => if is_static { "must be static" } else { "cannot be static" }.into(),
    })
}

fn is_within(declared: &TypeDeclaration, mask: TypeMask) -> bool {
    declared.mask == TypeMask::NEVER
        || (mask.contains(declared.mask) && (declared.classes.is_empty() || mask == TypeMask::OBJECT))
}
