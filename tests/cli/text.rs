//! What the text and hash functions lack is named, and what they need of the system is little.

use crate::assert_contains;
use crate::common::{minivm, run, shell};

#[test]
fn what_only_php_has_is_an_error_that_names_it() {
    let cases = [
        ("mb_convert_encoding('a', 'SJIS-2004');", "the encoding SJIS-2004"),
        ("mb_detect_encoding('a', 'UTF-8,HZ');", "the encoding HZ"),
        ("iconv('JOHAB', 'UTF-8', 'a');", "the encoding JOHAB"),
        ("ini_set('default_charset', 'SJIS'); mb_split(',', \"\\x93\\x8c\");", "mb_ereg patterns in SJIS"),
        ("hash('haval128,3', '');", "the hashing algorithm haval128,3"),
        ("serialize(hash_init('md5'));", "serializing a HashContext"),
        ("password_hash('a', 'argon2id');", "Argon2"),
        ("crypt('a', '$6$salt');", "crypt() with SHA-512"),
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
