//! `-l`.

use crate::Folder;
use crate::common::{command, run};

fn folder() -> Folder {
    Folder::with("good.php", "<?php class A {} echo 'ran';").and("bad.mphp", "echo 1;\necho 2 3;")
}

#[test]
fn a_good_file_is_not_run() {
    assert_eq!(folder().run(["-l", "good.php"]).printed(), "No syntax errors detected in good.php\n");
}

#[test]
fn every_file_is_checked() {
    assert_eq!(
        folder().run(["-l", "bad.mphp", "good.php"]).exits_with(255),
        "\nParse error: syntax error, unexpected integer \"3\", expecting \",\" or \";\" in bad.mphp on line 2\n\
         Errors parsing bad.mphp\nNo syntax errors detected in good.php\n"
    );
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let outcome = folder().run(["-l", "missing.php", "good.php"]);
    assert_eq!(outcome.exits_with(1), "No syntax errors detected in good.php\n");
    assert_eq!(outcome.stderr, "Could not open input file: missing.php (No such file or directory)\n");
}

#[test]
fn without_a_file_standard_input_is_checked() {
    assert_eq!(run(&mut command(["-l"]), "<?php 1;").printed(), "No syntax errors detected in Standard input code\n");
}

#[test]
fn the_compilers_deprecations_and_errors_are_reported() {
    assert_eq!(
        run(&mut command(["-l"]), "<?php function f(int $a = null) {}\nbreak;").exits_with(255),
        "\nDeprecated: f(): Implicitly marking parameter $a as nullable is deprecated, the explicit nullable type must \
         be used instead in Standard input code on line 1\n\
         \nFatal error: 'break' not in the 'loop' or 'switch' context in Standard input code on line 2\n\
         Stack trace:\n#0 {main}\nErrors parsing Standard input code\n"
    );
}

#[test]
fn what_is_declared_before_a_file_runs_is_checked_and_then_forgotten() {
    let folder = Folder::with("a.php", "<?php function f() {} class A extends ArrayObject { function count() {} }")
        .and("b.php", "<?php class A { final function f() {} }\nclass B extends A { function f() {} }");
    let deprecated = "\nDeprecated: Return type of A::count() should either be compatible with ArrayObject::count(): \
         int, or the #[\\ReturnTypeWillChange] attribute should be used to temporarily suppress the notice in a.php on \
         line 1\nNo syntax errors detected in a.php\n";
    let fatal = "\nFatal error: Cannot override final method A::f() in b.php on line 2\n\
         Stack trace:\n#0 {main}\nErrors parsing b.php\n";
    assert_eq!(folder.run(["-l", "a.php", "a.php", "b.php"]).exits_with(255), [deprecated, deprecated, fatal].concat());
}
