//! Where a script starts: in code or in text, and after which preamble.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::common::{command, minivm, run, shell};
use crate::{Folder, assert_contains};

#[test]
fn only_mphp_files_and_the_r_option_start_in_code() {
    let folder = Folder::with("a.mphp", "echo 1;").and("b.mphp", "<?php echo 2;").and("c.php", "echo 3;<?php echo 4;");
    assert_eq!(folder.run(["a.mphp"]).printed(), "1");
    assert_eq!(folder.run(["b.mphp"]).printed(), "2");
    assert_eq!(folder.run(["c.php"]).printed(), "echo 3;4");
    assert_eq!(minivm(["-r", "echo 5; ?>6"]).printed(), "56");
    assert_eq!(run(&mut command(["-n"]), "echo 7;<?php echo 8;").printed(), "echo 7;8");
}

#[test]
fn scripts_have_phps_names() {
    assert_eq!(Folder::with("a.mphp", "echo __FILE__;").run(["./a.mphp"]).printed(), "%DIR%/a.mphp");
    assert_eq!(minivm(["-r", "echo __FILE__;"]).printed(), "Command line code");
    assert_eq!(run(&mut command(["-n"]), "<?= __FILE__;").printed(), "Standard input code");
}

#[test]
fn empty_scripts_print_nothing() {
    assert_eq!(Folder::with("a.mphp", "").run(["a.mphp"]).printed(), "");
    assert_eq!(minivm(["-r", ""]).printed(), "");
    assert_eq!(minivm(["-n"]).printed(), "");
}

#[test]
fn code_may_start_with_a_dash() {
    assert_eq!(minivm(["-r", "-print 'a';"]).printed(), "a");
}

#[test]
fn a_script_may_be_a_pipe() {
    assert_eq!(run(&mut shell(r#"echo "$1" | "$0" /dev/stdin"#, "<?= 6 * 7;"), "").printed(), "42");
}

#[test]
fn preambles_and_line_endings_keep_line_numbers() {
    for (name, text) in [
        ("crlf.php", "<?php\r\n// comment\r\necho __LINE__ ?>\r\n"),
        ("bom.php", "\u{feff}<?php\n\necho __LINE__;"),
        ("bom.mphp", "\u{feff}\n\necho __LINE__;"),
        ("shebang.php", "#!/usr/bin/env minivm\n<?php\necho __LINE__;"),
        ("shebang.mphp", "#!/usr/bin/env minivm\r\n<?php\r\necho __LINE__;"),
    ] {
        assert_eq!(Folder::with(name, text).run([name]).printed(), "3", "{name}");
    }
}

#[test]
fn a_byte_order_mark_is_printed_unless_it_can_only_be_an_accident() {
    for (text, printed) in [
        ("\u{feff}id,name", "\u{feff}id,name"),
        ("\u{feff}<?= 1;", "\u{feff}1"),
        ("\u{feff}\n<?php echo 1;", "\u{feff}\n1"),
        ("\u{feff}<?PHP echo 1;", "1"),
        ("\u{feff}#!/usr/bin/env minivm\n<?php echo 1;", "1"),
    ] {
        let folder = Folder::with("marked.php", text);
        assert_eq!(folder.run(["marked.php"]).printed(), printed, "{text}");
        assert_eq!(folder.run(["-r", "include 'marked.php';"]).printed(), printed, "{text}");
    }
}

#[test]
fn the_last_line_needs_no_line_break() {
    for (text, printed) in [
        ("#!/usr/bin/env minivm", ""),
        ("<?php", ""),
        ("<?php echo 1; // comment", "1"),
        ("<?php echo 1 ?>", "1"),
        ("<?php echo <<<END\r\n  a\r\n\r\n  b\r\n  END;", "a\r\n\r\nb"),
    ] {
        assert_eq!(Folder::with("a.php", text).run(["a.php"]).printed(), printed, "{text}");
    }
}

#[test]
fn latin1_bytes_pass_through_names_strings_and_messages() {
    let outcome = Folder::with("a.php", b"\xA9<?php $caf\xE9 = 'cr\xE8me'; echo $caf\xE9, $caf\xC9;").run(["a.php"]);
    assert_eq!(outcome.printed(), "\\xa9cr\\xe8me\nWarning: Undefined variable $caf\\xc9 in %DIR%/a.php on line 1\n");
}

#[test]
fn a_folder_may_have_any_name() {
    let (folder, odd) = (Folder::with("unused", ""), Path::new(OsStr::from_bytes(b"a b (2) '$[*]:%s\n\xFF\xC3\xA9")));
    fs::create_dir(folder.0.path().join(odd)).unwrap();
    let folder = folder
        .and(odd.join("main.php"), "<?php require __DIR__ . '/beside.php'; include 'beside.php';")
        .and(odd.join("beside.php"), "<?= __FILE__;");
    assert_eq!(folder.run([odd.join("main.php")]).printed(), "%DIR%/a b (2) '$[*]:%s\n\\xffé/beside.php".repeat(2));
}

#[test]
fn utf16_is_refused() {
    let text: Vec<u8> = "\u{feff}<?php echo 1;".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let outcome = Folder::with("a.php", text).run(["a.php"]);
    assert_contains(outcome.exits_with(255), "encoded as UTF-16; save it as UTF-8 in %DIR%/a.php on line 1");
}
