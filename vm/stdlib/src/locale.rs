//! The locale. minivm behaves as PHP does on a system where only "C" is installed.

use crate::prelude::*;

functions! { localeconv, nl_langinfo, setlocale }

constants! {
    LC_CTYPE = 0, LC_NUMERIC = 1, LC_TIME = 2, LC_COLLATE = 3, LC_MONETARY = 4, LC_MESSAGES = 5, LC_ALL = 6, CHAR_MAX = 127,
}

/// Lists the items of `nl_langinfo` as constants, and their values as `describe`.
macro_rules! items {
    ($($name:ident $number:literal $value:literal,)*) => {
        pub const ITEMS: Constants = &[$((stringify!($name), Constant::Int($number))),*];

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
    THOUSEP 65537 "", YESEXPR 327680 "^[yY]", NOEXPR 327681 "^[nN]", CODESET 14 "UTF-8",
}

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

#[builtin(no_side_effects)]
fn nl_langinfo(call: &Call, item: i64) -> Result<OrFalse<&'static str>> {
    match describe(item) {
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
