//! Long programs keep small frames, and deep ones fit the stack. Quadratic work would make these tests crawl.

use minivm_lang::ast::MAX_NESTING;
use minivm_lang::flow::Flow;

use crate::{compile, try_compile};

/// `template` repeated, with `#` standing for 0, 1, 2 and so on.
fn each(count: usize, template: &str, glue: &str) -> String {
    (0..count).map(|index| template.replace('#', &index.to_string())).collect::<Vec<_>>().join(glue)
}

#[test]
fn long_functions_keep_small_frames() {
    for body in [
        each(70_000, "$s += #.5;", ""),
        each(50_000, "if ($x < #) $v# = f($x + #);", ""),
        each(20_000, "if ($x == #) return #;", "else"),
        each(20_000, "l#: if ($x) goto l#;", ""),
        format!("return {};", each(20_000, "$x", " . ")),
        format!("return {};", each(20_000, "'a#'", " . ")),
        format!("return {};", each(20_000, "$x[#]", " && ")),
        format!("return $x |> {};", each(20_000, "f(...)", " |> ")),
        format!("return [{}];", each(200_000, "#", ",")),
        format!("return [{}];", each(70_000, "$x + #", ",")),
        format!("[{}] = [{}];", each(20_000, "$v#", ","), each(20_000, "$x", ",")),
        format!("switch ($x + 1) {{ {} }}", each(20_000, "case #: return 2 * #;", "")),
        format!("return match ($x) {{ {} }};", each(20_000, "'k#' => #", ",")),
    ] {
        let function = &compile(&format!("function f($x) {{ {body} }}")).hoisted_functions[0];
        assert!(function.temporaries <= 6, "{} temporaries for {}", function.temporaries, &body[..40]);
        assert!(Flow::new(function).held_temporaries(function.oplines.len() as u32 - 1).is_empty());
    }
}

#[test]
fn many_functions_and_arguments() {
    assert_eq!(compile(&each(50_000, "function f#($x) { return $x + #; }", "")).hoisted_functions.len(), 50_000);

    let script = try_compile(&format!("f({});", each(50_000, "$x ? # : 0", ","))).unwrap().script;
    let call = script.oplines.len() as u32 - 3;
    assert_eq!(Flow::new(&script).held_temporaries(call).len(), 50_001);
}

#[test]
fn the_deepest_trees_fit_in_half_the_stack() {
    let compile_deepest = |(open, middle, close, end): (&str, &str, &str, &str)| {
        let source = |depth: usize| format!("{}{middle}{}{end}", open.repeat(depth), close.repeat(depth));
        let depths: Vec<usize> = (0..=MAX_NESTING as usize).collect();
        let parse = |depth| minivm_lang::parse(source(depth).as_bytes(), minivm_lang::StartMode::Code);
        let depth = depths.partition_point(|&depth| parse(depth).is_ok()) - 1;
        assert!(depth >= 200, "{open} nests only {depth} deep");
        let file = parse(depth).unwrap();
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().name(open.into()).stack_size(4 << 20);
            thread.spawn_scoped(scope, || drop(minivm_lang::compile(&file, b"test.php", false).unwrap())).unwrap();
        });
    };
    let shapes = [
        ("f(", "1", ")", ";"),
        ("f($a[", "1", "])", ";"),
        ("[", "$x", "]", ";"),
        ("$a[", "1", "]", ";"),
        ("$a = ", "1", "", ";"),
        ("$a ??= ", "1", "", ";"),
        ("[$a] = ", "1", "", ";"),
        ("[", "$a", "]", " = $b;"),
        ("($x + ", "1", ")", ";"),
        ("($x && ", "1", ")", ";"),
        ("match ($x) { ", "1", " => 1 }", ";"),
        ("if ($x) {", "", "}", ""),
        ("foreach ($x as $y) {", "", "}", ""),
        ("switch ($x) { case 1: ", "", "}", ""),
        ("function f() {", "", "}", ""),
        ("fn() => ", "$x", "", ";"),
        ("function () { return ", "1", "; }", ";"),
        ("new A(", "1", ")", ";"),
        ("A::f(", "1", ")", ";"),
        ("", "$a", "->b()", ";"),
        ("", "$a", "?->b", ";"),
        ("", "$a", "::$b", ";"),
        ("$a?->b(", "1", ")", ";"),
        ("assert(!", "$x", ")", ";"),
        ("new class { function f() { return ", "1", "; } }", ";"),
        ("new class { public $p { get => ", "1", "; } }", ";"),
        ("new class { const C = static function () { ", "1", "; }; }", ";"),
        ("try {", "", "} catch (E) {} finally {}", ""),
        ("try {} finally {", "", "}", ""),
    ];
    let parser_thread = std::thread::Builder::new().stack_size(16 << 20);
    parser_thread.spawn(move || shapes.into_iter().for_each(compile_deepest)).unwrap().join().unwrap();
}
