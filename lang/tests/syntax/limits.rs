use minivm_lang::ast::MAX_NESTING;
use minivm_lang::compile;

use crate::parse_code;

/// Half of what a main thread has.
const STACK_BYTES: usize = 4 << 20;

fn with_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(test).unwrap().join().unwrap();
}

#[test]
fn every_kind_of_nesting_is_bounded() {
    const FORMS: &[(&str, &str)] = &[
        ("(", ")"),
        ("[", "]"),
        ("[list(", ") = 1]"),
        ("!", ""),
        ("$", ""),
        ("$a = ", ""),
        ("1 ?? ", ""),
        ("2 ** ", ""),
        ("1 ? ", " : 1"),
        ("1 + (", ")"),
        ("", " ?: 1"),
        ("", "->b()"),
        ("", " instanceof A"),
        ("f(", ")"),
        ("$a->b(", ")"),
        ("A::b(new B(", "))"),
        ("$a[", "]"),
        ("new (", ")"),
        ("clone(", ")"),
        ("exit(", ")"),
        ("\"{$a[", "]}\""),
        ("<<<A\n${", " }\nA\n"),
        ("fn() => ", ""),
        ("fn($a = ", ") => 1"),
        ("#[A(", ")] fn() => 1"),
        ("match (1) { 1 => ", "}"),
        ("new class { const A = ", "; }"),
        ("new class { public $a { get => ", "; } }"),
        ("function () { ", "; }"),
        ("{", ";}"),
        ("if (1) ", ""),
        ("if (1): ", "; endif"),
        ("for (;;) {", ";}"),
        ("foreach ($a as $b) ", ""),
        ("switch (1) { case 1: ", ";}"),
        ("try {} catch (A) {", ";}"),
        ("function f() {", ";}"),
        ("class A { function f() {", ";}}"),
        ("namespace {", ";}"),
    ];
    with_small_stack(|| {
        for (before, after) in FORMS {
            let nest = |levels: u32| format!("{}$a{};", before.repeat(levels as usize), after.repeat(levels as usize));
            let all_levels = Vec::from_iter(1..=MAX_NESTING);
            let most = all_levels.partition_point(|&levels| parse_code(&nest(levels)).is_ok()) as u32;
            assert!(most >= MAX_NESTING / 8, "{before}{after}: {most}");
            // The compiler may refuse the program, but it must not run out of stack.
            _ = compile(&parse_code(&nest(most)).unwrap(), b"deep.php", false);
            let error = parse_code(&nest(most + 1)).unwrap_err().to_string();
            assert!(error.contains("nested too deeply"), "{before}{after}: {error}");
        }
    });
}

#[test]
fn chains_inside_chains_add_up() {
    let chain = format!("{})", "->b".repeat(MAX_NESTING as usize / 2));
    assert!(parse_code(&format!("($a{chain} + ($a{chain};")).is_ok());
    assert!(parse_code(&format!("(($a{chain}{chain};")).is_err());
}

#[test]
fn length_is_not_nesting() {
    with_small_stack(|| {
        for (start, piece, end) in [
            ("1", " + 1 - $a[0]", ";"),
            ("1", " && 1", ";"),
            ("if (1) {}", " elseif (1) {} else if (1) {}", ""),
            ("[", "list($a) = 1, ", "];"),
            ("\"", "$a[0] ", "\";"),
            ("a", "\\a", ";"),
            ("", "#[A] fn() => 1;", ""),
        ] {
            assert_eq!(parse_code(&format!("{start}{}{end}", piece.repeat(20_000))).err(), None, "{piece}");
        }
    });
}
