//! The locale. minivm behaves as PHP does on a system where only "C" is installed.

use crate::prelude::*;

functions! { setlocale }

constants! { LC_CTYPE = 0, LC_NUMERIC = 1, LC_TIME = 2, LC_COLLATE = 3, LC_MONETARY = 4, LC_MESSAGES = 5, LC_ALL = 6 }

#[builtin]
fn setlocale(call: &Call, category: i64, _locales: &Value, _rest: &[Value]) -> Result<OrFalse<&'static str>> {
    for choices in &call.arguments[1..] {
        let choices = choices.as_array().cloned().unwrap_or_else(|| Array::from_iter([choices.clone()]));
        for name in choices.values() {
            // "0" asks for the current locale, and an empty name for the environment's.
            if matches!(&*ops::to_string(call.vm, &name)?, b"" | b"0" | b"C" | b"POSIX") {
                return Ok(OrFalse((LC_CTYPE..=LC_ALL).contains(&category).then_some("C")));
            }
        }
    }
    Ok(OrFalse(None))
}
