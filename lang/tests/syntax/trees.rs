use expect_test::expect;
use minivm_lang::ast::*;
use minivm_lang::{StartMode, parse};

use crate::{GRAMMAR, parse_code, table};

fn expression(source: &str) -> Expr {
    match parse_code(&format!("{source};")).unwrap().stmts.remove(0).kind {
        StmtKind::Expr(expr) => expr,
        other => panic!("{other:?}"),
    }
}

/// Writes an expression with its grouping in brackets.
fn show(expr: &Expr) -> String {
    use ExprKind as E;
    let class = |class: &ClassRef| match class {
        ClassRef::Name(name) => name.text.escape_ascii().to_string(),
        ClassRef::Expr(expr) => show(expr),
    };
    let optional = |expr: &Option<Box<Expr>>| expr.as_deref().map(show).unwrap_or_default();
    let inside = match &expr.kind {
        E::Int(value) => return value.to_string(),
        E::Float(value) => return format!("{value:?}"),
        E::String(text) => return format!("'{}'", text.escape_ascii()),
        E::Var(name) => return format!("${}", name.escape_ascii()),
        E::Interpolated(parts) => parts.iter().map(show).collect::<Vec<_>>().join(" "),
        E::Unary { op, operand } => format!("{op:?} {}", show(operand)),
        E::Binary { first, rest } => {
            rest.iter().fold(show(first), |left, (op, right)| format!("{left} {op:?} {}", show(right)))
        }
        E::Coalesce { value, fallback } => format!("{} ?? {}", show(value), show(fallback)),
        E::Ternary { condition, then, otherwise } => {
            format!("{} ?{}: {}", show(condition), optional(then), show(otherwise))
        }
        E::Assign { target, value } => format!("{} = {}", show(target), show(value)),
        E::Index { base, index } => format!("{} at {}", show(base), optional(index)),
        E::Prop { object, name, .. } => format!("{}->{}", show(object), show(name)),
        E::StaticProp { class: owner, name } => format!("{}::${}", class(owner), show(name)),
        E::StaticCall { class: owner, name, .. } => format!("{}::{}()", class(owner), show(name)),
        E::InstanceOf { value, class: other } => format!("{} instanceof {}", show(value), class(other)),
        E::New { class: made, .. } => format!("new {}", class(made)),
        E::Clone(operand) => format!("clone {}", show(operand)),
        E::Print(operand) => format!("print {}", show(operand)),
        E::Yield { key, value } => format!("yield {} => {}", optional(key), optional(value)),
        other => panic!("{other:?}"),
    };
    format!("[{inside}]")
}

fn shown(sources: &[&str]) -> String {
    table(sources, |source| show(&expression(source)))
}

#[test]
fn operators_group_as_in_php() {
    expect![[r#"
        1 + 2 - 3 * 4 . 5 << 6  ~  [[1 Add 2 Sub [3 Mul 4]] Concat [5 ShiftLeft 6]]
        -2 ** -3 ** 4 * 5  ~  [[Minus [2 Pow [Minus [3 Pow 4]]]] Mul 5]
        1 . 2 |> $f < 3 == 4  ~  [[[[1 Concat 2] Pipe $f] Less 3] Equal 4]
        !$a instanceof B && $c = 1 and 2  ~  [[[Not [$a instanceof B]] And [$c = 1]] And 2]
        1 ?? 2 ?? 3 ?: 4 ?: 5  ~  [[[1 ?? [2 ?? 3]] ?: 4] ?: 5]
        1 * print 2 + 3 or 4  ~  [[1 Mul [print [2 Add 3]]] Or 4]
        yield 1 => yield * 2  ~  [yield 1 => [[yield  => ] Mul 2]]
        clone ($a)->b + 1  ~  [[clone [$a->'b']] Add 1]
        new $a->b[1]()->c  ~  [[new [[$a->'b'] at 1]]->'c']
        A::$b[1] . A::$$b . A::$b()  ~  [[[A::$'b'] at 1] Concat [A::$$b] Concat [A::$b()]]
    "#]]
    .assert_eq(&shown(&[
        "1 + 2 - 3 * 4 . 5 << 6",
        "-2 ** -3 ** 4 * 5",
        "1 . 2 |> $f < 3 == 4",
        "!$a instanceof B && $c = 1 and 2",
        "1 ?? 2 ?? 3 ?: 4 ?: 5",
        "1 * print 2 + 3 or 4",
        "yield 1 => yield * 2",
        "clone ($a)->b + 1",
        "new $a->b[1]()->c",
        "A::$b[1] . A::$$b . A::$b()",
    ]));
}

#[test]
fn literals_have_their_values() {
    expect![[r#"
        0x1F . 0b11 . 0o17 . 0_17 . 1_000 . 0 . 1. . .5e-1  ~  [31 Concat 3 Concat 15 Concat 15 Concat 1000 Concat 0 Concat 1.0 Concat 0.05]
        9223372036854775807 . 9223372036854775808 . 0x8000000000000000 . 1e999  ~  [9223372036854775807 Concat 9.223372036854776e18 Concat 9.223372036854776e18 Concat inf]
        'a\'b\\c\n'  ~  'a\'b\\c\\n'
        "\x41\x4g\101\u{e9}\u{D800}\e\$\"\q\u"  ~  'A\x04gA\xc3\xa9\xed\xa0\x80\x1b$\"\\q\\u'
        "$a[0]$a[01]$a[-0]$a[-1]$a[k] $b->c->d"  ~  [[$a at 0] [$a at '01'] [$a at '-0'] [$a at -1] [$a at 'k'] ' ' [$b->'c'] '->d']
        <<<A␍⏎  a\"␍⏎␍⏎   $b c␍⏎  A  ~  ['a\\\"\r\n\r\n ' $b ' c']
        <<<'A'⏎⇥$a\n⏎⇥AB⏎⇥A  ~  '$a\\n\nAB'
        <<<A⏎A  ~  ''
    "#]].assert_eq(&shown(&[
        "0x1F . 0b11 . 0o17 . 0_17 . 1_000 . 0 . 1. . .5e-1",
        "9223372036854775807 . 9223372036854775808 . 0x8000000000000000 . 1e999",
        r"'a\'b\\c\n'",
        r#""\x41\x4g\101\u{e9}\u{D800}\e\$\"\q\u""#,
        r#""$a[0]$a[01]$a[-0]$a[-1]$a[k] $b->c->d""#,
        "<<<A\r\n  a\\\"\r\n\r\n   $b c\r\n  A",
        "<<<'A'\n\t$a\\n\n\tAB\n\tA",
        "<<<A\nA",
    ]));
}

#[test]
fn a_node_is_on_the_line_of_its_first_child() {
    let sources =
        ["return\n\n$a;", "if (\n$a\n) {}", "[\n1 =>\n2];", "$f\n(\n1);", "!\n$a +\n1;", "#[A]\nfinal\nclass\nB {}"];
    let lines = sources.map(|source| parse_code(source).unwrap().stmts[0].pos.line);
    assert_eq!(lines, [3, 2, 3, 2, 2, 3]);
}

#[test]
fn a_function_keeps_its_own_doc_comment_and_yield() {
    let file = parse_code("/** a */ #[A] function f() { fn() => yield; /** b */ }\nfunction g() { yield; }").unwrap();
    let facts = file.stmts.iter().map(|stmt| match &stmt.kind {
        StmtKind::Function(function) => (function.doc_comment.as_deref(), function.is_generator, function.end_line),
        other => panic!("{other:?}"),
    });
    assert_eq!(facts.collect::<Vec<_>>(), [(Some(&b"/** a */"[..]), false, 1), (None, true, 2)]);
}

#[test]
fn the_whole_grammar_is_accepted() {
    let file = parse(GRAMMAR, StartMode::Html).unwrap();
    let StmtKind::HaltCompiler { data_offset } = file.stmts.last().unwrap().kind else { panic!() };
    assert_eq!(&GRAMMAR[data_offset..], b" data (\n");
}
