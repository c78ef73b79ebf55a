//! What the text and hash functions lack is named, and what they need of the system is little.

use crate::assert_contains;
use crate::common::{minivm, run, shell};

#[test]
fn what_only_php_has_is_an_error_that_names_it() {
    let cases = [
        ("iconv('JOHAB', 'UTF-8', 'a');", "the encoding JOHAB"),
        ("mb_ereg_match('a', 'a', 'l');", "the mb_ereg option \"l\""),
        ("hash('haval128,3', '');", "the hashing algorithm haval128,3"),
        ("serialize(hash_init('md5'));", "serializing a HashContext"),
        ("crypt('é', '$2x$04$abcdefghijklmnopqrstuu');", "bcrypt's $2x$ beyond ASCII"),
    ];
    for (code, feature) in cases {
        assert_contains(minivm(["-r", code]).exits_with(255), &format!("minivm does not support {feature} yet"));
    }
}

#[test]
fn settings_from_the_command_line_reach_mbstring() {
    let code = "echo implode(',', mb_detect_order()), ' ', mb_internal_encoding(), ' ', mb_substitute_character();";
    let settings = ["mbstring.language=ja", "internal_encoding=SJIS", "mbstring.substitute_character=long"];
    let outcome = minivm(settings.into_iter().flat_map(|setting| ["-d", setting]).chain(["-r", code]));
    assert_eq!(outcome.printed(), "ASCII,JIS,UTF-8,EUC-JP,SJIS SJIS long");
}

#[test]
fn randomness_needs_no_descriptor() {
    let code = "while ($files[] = @fopen('/dev/null', 'r')); echo strlen(random_bytes(9)), random_int(3, 3);";
    assert_eq!(run(&mut shell(r#"ulimit -n 32 && exec "$0" -r "$1""#, code), "").printed(), "93");
}
