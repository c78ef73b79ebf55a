//! The locale. minivm behaves as PHP does on a system where only "C" and "C.UTF-8" are installed.

use std::cell::Cell;

use crate::prelude::*;

constants! {
    LC_CTYPE = 0, LC_NUMERIC = 1, LC_TIME = 2, LC_COLLATE = 3, LC_MONETARY = 4, LC_MESSAGES = 5, LC_ALL = 6, CHAR_MAX = 127,
}

/// Lists the items of `nl_langinfo` as constants, and their values as `describe`.
macro_rules! items {
    ($($name:ident $number:literal $value:literal,)*) => {
        register!(Constants(&[$((stringify!($name), Constant::Int($number))),*]));

        fn describe(item: i64) -> Option<&'static str> {
            match item {
                $($number => Some($value),)*
                _ => None,
            }
        }
    };
}

items! {
    ABDAY_1 131072 "Sun", ABDAY_2 131073 "Mon", ABDAY_3 131074 "Tue", ABDAY_4 131075 "Wed", ABDAY_5 131076 "Thu",
    ABDAY_6 131077 "Fri", ABDAY_7 131078 "Sat", DAY_1 131079 "Sunday", DAY_2 131080 "Monday", DAY_3 131081 "Tuesday",
    DAY_4 131082 "Wednesday", DAY_5 131083 "Thursday", DAY_6 131084 "Friday", DAY_7 131085 "Saturday",
    ABMON_1 131086 "Jan", ABMON_2 131087 "Feb", ABMON_3 131088 "Mar", ABMON_4 131089 "Apr", ABMON_5 131090 "May",
    ABMON_6 131091 "Jun", ABMON_7 131092 "Jul", ABMON_8 131093 "Aug", ABMON_9 131094 "Sep", ABMON_10 131095 "Oct",
    ABMON_11 131096 "Nov", ABMON_12 131097 "Dec", MON_1 131098 "January", MON_2 131099 "February", MON_3 131100 "March",
    MON_4 131101 "April", MON_5 131102 "May", MON_6 131103 "June", MON_7 131104 "July", MON_8 131105 "August",
    MON_9 131106 "September", MON_10 131107 "October", MON_11 131108 "November", MON_12 131109 "December",
    AM_STR 131110 "AM", PM_STR 131111 "PM", D_T_FMT 131112 "%a %b %e %H:%M:%S %Y", D_FMT 131113 "%m/%d/%y",
    T_FMT 131114 "%H:%M:%S", T_FMT_AMPM 131115 "%I:%M:%S %p", CRNCYSTR 262159 "-", RADIXCHAR 65536 ".",
    THOUSEP 65537 "", YESEXPR 327680 "^[yY]", NOEXPR 327681 "^[nN]", CODESET 14 "UTF-8", ERA 131116 "",
    ERA_YEAR 131117 "", ERA_D_FMT 131118 "", ALT_DIGITS 131119 "", ERA_D_T_FMT 131120 "", ERA_T_FMT 131121 "",
    INT_CURR_SYMBOL 262144 "", CURRENCY_SYMBOL 262145 "", MON_DECIMAL_POINT 262146 "", MON_THOUSANDS_SEP 262147 "",
    MON_GROUPING 262148 "", POSITIVE_SIGN 262149 "", NEGATIVE_SIGN 262150 "", GROUPING 65538 "", YESSTR 327682 "",
    NOSTR 327683 "",
}

const CATEGORIES: [&str; 12] = [
    "CTYPE",
    "NUMERIC",
    "TIME",
    "COLLATE",
    "MONETARY",
    "MESSAGES",
    "PAPER",
    "NAME",
    "ADDRESS",
    "TELEPHONE",
    "MEASUREMENT",
    "IDENTIFICATION",
];
const LOCALES: [&str; 5] = ["C", "C.UTF-8", "C.utf8", "C.UTF8", "C.utf-8"];

/// The name of each category's locale. They differ in nothing else that a builtin looks at.
struct Chosen(Cell<[&'static str; CATEGORIES.len()]>);

impl Default for Chosen {
    fn default() -> Self {
        Self(Cell::new(std::array::from_fn(|category| if category == 0 { "C.UTF-8" } else { "C" })))
    }
}

/// Whether the C library would take text for UTF-8, and not for bytes.
pub fn reads_utf8(vm: &Vm) -> bool {
    vm.state::<Chosen>().0.get()[LC_CTYPE as usize] != "C"
}

fn installed(name: &[u8]) -> Option<&'static str> {
    if name == b"POSIX" { Some("C") } else { LOCALES.into_iter().find(|known| known.as_bytes() == name) }
}

/// Changes a category, or all of them, and describes the result.
fn choose(vm: &Vm, category: i64, name: &[u8]) -> Option<String> {
    let range = match category {
        LC_ALL => 0..CATEGORIES.len(),
        LC_CTYPE..LC_ALL => category as usize..category as usize + 1,
        _ => return None,
    };
    let mut chosen = vm.state::<Chosen>().0.get();
    for at in range.clone() {
        let variable = format!("LC_{}", CATEGORIES[at]);
        chosen[at] = match name {
            b"0" => chosen[at],
            b"" => {
                let mut values = ["LC_ALL", &variable, "LANG"].into_iter().filter_map(std::env::var_os);
                values
                    .find(|value| !value.is_empty())
                    .and_then(|value| installed(value.as_encoded_bytes()))
                    .unwrap_or("C")
            }
            _ if category == LC_ALL && name.contains(&b'=') => installed(
                name.split(|&byte| byte == b';')
                    .find_map(|part| part.strip_prefix(variable.as_bytes())?.strip_prefix(b"="))?,
            )?,
            _ => installed(name)?,
        };
    }
    vm.state::<Chosen>().0.set(chosen);
    if chosen[range.clone()].iter().all(|name| *name == chosen[range.start]) {
        return Some(chosen[range.start].into());
    }
    Some(range.map(|at| format!("LC_{}={}", CATEGORIES[at], chosen[at])).collect::<Vec<_>>().join(";"))
}

#[builtin]
fn setlocale(
    call: &Call,
    category: i64,
    #[declared("")] _locales: &Value,
    #[declared("")] _rest: &[Value],
) -> Result<OrFalse<Vec<u8>>> {
    for (index, choices) in call.arguments.iter().enumerate().skip(1) {
        let is_stringable = |object: &Object| object.class().method(b"__tostring").is_some();
        if choices.tag() == Tag::Resource || choices.as_object().is_some_and(|object| !is_stringable(object)) {
            return Err(call.wrong_type(index + 1, "array|string|null", choices));
        }
    }
    for choices in &call.arguments[1..] {
        let choices = choices.as_array().cloned().unwrap_or_else(|| Array::from_iter([choices.clone()]));
        for name in choices.values() {
            let name = ops::to_string(call.vm, &name)?;
            if name.len() >= 255 && !name.starts_with(b"LC_CTYPE=") {
                call.warning("Specified locale name is too long")?;
            } else if let Some(description) = choose(call.vm, category, &name) {
                return Ok(OrFalse(Some(description.into_bytes())));
            }
        }
    }
    Ok(OrFalse(None))
}

#[builtin]
fn nl_langinfo(call: &Call, item: i64) -> Result<OrFalse<&'static str>> {
    match describe(item) {
        Some("UTF-8") if call.vm.state::<Chosen>().0.get()[0] == "C" => Ok(OrFalse(Some("ANSI_X3.4-1968"))),
        None => call.warning(format!("Item '{item}' is not valid")).map(|()| OrFalse(None)),
        value => Ok(OrFalse(value)),
    }
}

#[builtin(no_side_effects)]
fn localeconv() -> Array {
    let groups: [(&str, Value); 4] = [
        ("decimal_point", ".".into()),
        (
            "thousands_sep int_curr_symbol currency_symbol mon_decimal_point mon_thousands_sep positive_sign negative_sign",
            "".into(),
        ),
        (
            "int_frac_digits frac_digits p_cs_precedes p_sep_by_space n_cs_precedes n_sep_by_space p_sign_posn n_sign_posn",
            CHAR_MAX.into(),
        ),
        ("grouping mon_grouping", Array::new().into()),
    ];
    groups.iter().flat_map(|(names, value)| names.split(' ').map(|name| (Key::from(name), value.clone()))).collect()
}
