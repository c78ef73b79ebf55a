//! The expectations are PHP 8.5's messages.

use expect_test::expect;

use crate::{parse_code, table};

fn errors(sources: &[&str]) -> String {
    table(sources, |source| parse_code(source).unwrap_err().to_string().replace("Parse error: syntax error, ", ""))
}

#[test]
fn syntax_errors_name_the_token_and_a_few_expected_ones() {
    expect![[r#"
        echo 1⏎$a;  ~  unexpected variable "$a", expecting "," or ";" on line 2
        1 'a⏎b';  ~  unexpected single-quoted string "a" on line 2
        1 "aaaaaaaaaabbbbbbbbbbccccccccccdddd";  ~  unexpected double-quoted string "aaaaaaaaaabbbbbbbbbbcccccccccc..." on line 1
        1 0x8000000000000000;  ~  unexpected floating-point number "0x8000000000000000" on line 1
        1 + ?>⏎  ~  unexpected token ";" on line 1
        1 == 2 == 3;  ~  unexpected token "==" on line 1
        f(new);  ~  unexpected token ")", expecting ":" on line 1
        f(function);  ~  unexpected token ")", expecting "(" on line 1
        f(fn);  ~  unexpected token ")", expecting "(" on line 1
        f(a as b);  ~  unexpected token "as", expecting ":" on line 1
        [&$a 1];  ~  unexpected integer "1", expecting "->" or "?->" or "[" on line 1
        ++A;  ~  unexpected token ";", expecting "->" or "?->" or "[" on line 1
        "$a[ ]";  ~  unexpected string content "", expecting "-" or identifier or variable or number on line 1
        "a  ~  unexpected end of file, expecting variable or "${" or "{$" on line 1
        <<<A⏎a⏎  ~  unexpected end of file, expecting variable or heredoc end or "${" or "{$" on line 3
        if (1) class A {}  ~  unexpected token "class" on line 1
        { use A; }  ~  unexpected token "use" on line 1
        use A;⏎,  ~  unexpected token ",", expecting end of file on line 2
        class A { a }  ~  unexpected identifier "a", expecting "function" on line 1
        function f((A&B) $a) {}  ~  unexpected variable "$a", expecting "|" on line 1
        new readonly {};  ~  unexpected token "{", expecting "class" on line 1
        foreach ($a as list($b) 1);  ~  unexpected integer "1", expecting "=>" or ")" on line 1
        for (; (void) 1;);  ~  unexpected token ";", expecting "," on line 1
    "#]].assert_eq(&errors(&[
        "echo 1\n$a;",
        "1 'a\nb';",
        "1 \"aaaaaaaaaabbbbbbbbbbccccccccccdddd\";",
        "1 0x8000000000000000;",
        "1 + ?>\n",
        "1 == 2 == 3;",
        "f(new);",
        "f(function);",
        "f(fn);",
        "f(a as b);",
        "[&$a 1];",
        "++A;",
        "\"$a[ ]\";",
        "\"a",
        "<<<A\na\n",
        "if (1) class A {}",
        "{ use A; }",
        "use A;\n,",
        "class A { a }",
        "function f((A&B) $a) {}",
        "new readonly {};",
        "foreach ($a as list($b) 1);",
        "for (; (void) 1;);",
    ]));
}

#[test]
fn the_lexer_has_errors_of_its_own() {
    expect![[r#"
        {⏎  ~  Parse error: Unclosed '{' on line 1 on line 2
        f(⏎];  ~  Parse error: Unclosed '(' on line 1 does not match ']' on line 2
        f());  ~  Parse error: Unmatched ')' on line 1
        ⏎/* a⏎  ~  Parse error: Unterminated comment starting line 2 on line 2
        089;  ~  Parse error: Invalid numeric literal on line 1
        (real) 1;  ~  Parse error: The (real) cast has been removed, use (float) instead on line 1
        "⏎\u{110000}";  ~  Parse error: Invalid UTF-8 codepoint escape sequence: Codepoint too large on line 2
        <<<A⏎  a⏎ b⏎  A;  ~  Parse error: Invalid body indentation level (expecting an indentation level of at least 2) on line 3
        <<<A⏎⇥a⏎ A;  ~  Parse error: Invalid indentation - tabs and spaces cannot be mixed on line 2
        <<<A⏎⇥ A;  ~  Parse error: Invalid indentation - tabs and spaces cannot be mixed on line 2
    "#]].assert_eq(&errors(&[
        "{\n",
        "f(\n];",
        "f());",
        "\n/* a\n",
        "089;",
        "(real) 1;",
        "\"\n\\u{110000}\";",
        "<<<A\n  a\n b\n  A;",
        "<<<A\n\ta\n A;",
        "<<<A\n\t A;",
    ]));
}

#[test]
fn bad_modifiers_are_fatal() {
    expect![[r#"
        class A { public private $a; }  ~  Fatal error: Multiple access type modifiers are not allowed on line 1
        class A { static static⏎function f() {} }  ~  Fatal error: Multiple static modifiers are not allowed on line 2
        class A { readonly const B = 1; }  ~  Fatal error: Cannot use the readonly modifier on a class constant on line 1
        function f(static $a) {}  ~  Fatal error: Cannot use the static modifier on a parameter on line 1
        final abstract class A {}  ~  Fatal error: Cannot use the final modifier on an abstract class on line 1
        new final class {};  ~  Fatal error: Cannot use the final modifier on an anonymous class on line 1
        { __halt_compiler(); }  ~  Fatal error: __HALT_COMPILER() can only be used from the outermost scope on line 1
    "#]].assert_eq(&errors(&[
        "class A { public private $a; }",
        "class A { static static\nfunction f() {} }",
        "class A { readonly const B = 1; }",
        "function f(static $a) {}",
        "final abstract class A {}",
        "new final class {};",
        "{ __halt_compiler(); }",
    ]));
}

#[test]
fn warnings_do_not_stop_the_parser() {
    let diagnostics = parse_code("(integer) 1;\n\"\n\\400\";").unwrap().diagnostics;
    let lines =
        diagnostics.iter().map(|it| format!("{:?} {}: {}\n", it.level, it.line, String::from_utf8_lossy(&it.message)));
    expect![[r#"
        Deprecated 1: Non-canonical cast (integer) is deprecated, use the (int) cast instead
        CompileWarning 3: Octal escape sequence overflow \400 is greater than \377
    "#]]
    .assert_eq(&lines.collect::<String>());
}
