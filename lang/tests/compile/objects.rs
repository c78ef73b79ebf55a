//! What classes, closures, exceptions and generators compile to.

use expect_test::{Expect, expect};
use minivm_lang::opline::{Literal, Visibility};

use crate::compile;

fn check(source: &str, expected: Expect) {
    expected.assert_eq(&compile(source).to_string());
}

#[test]
fn members_are_paths_and_windows() {
    check(
        "class A { const N = 2; const M = B::N;
           function __construct(public int $x, public &$y) {}
           function f() { $this->x += self::N; static::$s[] = new A($this); return parent_of($this->y)->g(...); } }",
        expect![[r#"
            script:
              0000 L1   DeclareClass(A)
              0001 L3   Return 1

            initializer:
              0000 L1   T0 = FetchClass "B"
              0001 L1   T0 = FetchClassConstant T0, "N"
              0002 L1   Return T0

            function __construct(int $x, &$y):
              0000 L2   Recv $x
              0001 L2   Assign $this, $x
              0002 L2     StepProp "x"
              0003 L2   T0 = MakeRef $y
              0004 L2   AssignRef $this, T0
              0005 L2     StepProp "y"
              0006 L2   Return null

            function f():
              0000 L3   AssignOp(Add) $this, 2
              0001 L3     StepProp "x"
              0002 L3   T0 = FetchClass(static)
              0003 L3   T1 = FetchClass "A"
              0004 L3   T1 = New T1
              0005 L3   T2 = InitConstructor T1
              0006 L3   T6 = QmAssign $this
              0007 L3   T6 = SendVar(0) T6
              0008 L3   T2 = DoFcall(context) #1
              0009 L3   Free T2
              0010 L3   Assign T0, T1
              0011 L3     StepStaticProp "s"
              0012 L3     StepDim
              0013 L3   T0 = InitFcall "parent_of"
              0014 L3   T4 = SendVar(0) $this
              0015 L3     StepProp "y"
              0016 L3   T0 = DoFcall #1
              0017 L3   T0 = InitMethodCall T0, "g"
              0018 L3   T0 = MakeClosure(context)
              0019 L3   Return T0
              0020 L3   Return null
        "#]],
    );
}

#[test]
fn nullsafe_skips_the_rest_of_its_chain() {
    check(
        "echo $a?->b?->c(1)[$i]; if (isset($a?->b)) echo 1;",
        expect![[r#"
        script:
          0000 L1   TypeCheck(null) $a -> if true 0009
          0001 L1   T0 = FetchPropR $a, "b"
          0002 L1   T0 = Coalesce T0 -> 0004
          0003 L1   Jmp -> 0009
          0004 L1   T0 = InitMethodCall T0, "c"
          0005 L1   T4 = SendVal(0) 1
          0006 L1   T0 = DoFcall(context) #1
          0007 L1   T0 = FetchDimR T0, $i
          0008 L1   Jmp -> 0010
          0009 L1   T0 = QmAssign null
          0010 L1   Echo T0
          0011 L1   Isset $a -> if false 0014
          0012 L1   T0 = IssetProp $a, "b"
          0013 L1   Jmp -> 0015
          0014 L1   T0 = QmAssign false
          0015 L1   Bool T0 -> if false 0017
          0016 L1   Echo 1
          0017 L1   Return 1
    "#]],
    );
}

#[test]
fn hooks_are_methods() {
    check(
        "class A extends B { public int $p { get => parent::$p::get(); set => $value + 1; } }",
        expect![[r#"
        script:
          0000 L1   DeclareClass(A)
          0001 L1   Return 1

        function $p::get(): int:
          0000 L1   T0 = InitParentHook(get) "p"
          0001 L1   T0 = DoFcall(context) #0
          0002 L1   T0 = VerifyReturnType T0
          0003 L1   Return T0
          0004 L1   VerifyReturnType
          0005 L1   Return null

        function $p::set(int $value): void:
          0000 L1   Recv $value
          0001 L1   T0 = Add $value, 1
          0002 L1   Assign $this, T0
          0003 L1     StepProp "p"
          0004 L1   Return null
    "#]],
    );
}

#[test]
fn properties_have_what_is_implied() {
    let script = compile(
        "class A { public $v { get => $this->b; } public $b { get => $this->b; } readonly int $r; private(set) int $s; }",
    );
    let facts = script.classes[0].properties.iter().map(|it| (it.is_virtual, it.set_visibility, it.modifiers.is_final));
    let expected = [
        (true, Visibility::Public, false),
        (false, Visibility::Public, false),
        (false, Visibility::Protected, false),
        (false, Visibility::Private, true),
    ];
    assert_eq!(facts.collect::<Vec<_>>(), expected);
}

#[test]
fn arrow_functions_capture_through_each_other() {
    check(
        "$f = function ($a) use (&$b) { return fn($c) => fn() => yield $a => $c; };",
        expect![[r#"
        script:
          0000 L1   T0 = DeclareClosure(0)
          0001 L1   T1 = MakeRef $b
          0002 L1   T0 = Capture(0) T1
          0003 L1   Assign $f, T0
          0004 L1   Return 1

        function {closure:test.php:1}($a):
          0000 L1   EnterClosure $1
          0001 L1   T0 = DeclareClosure(0)
          0002 L1   T0 = Capture(0) $a, #2
          0003 L1   Return T0
          0004 L1   Return null

        function {closure:{closure:test.php:1}:1}($c):
          0000 L1   EnterClosure $1
          0001 L1   T0 = DeclareClosure(0)
          0002 L1   T0 = Capture(0) $a, #2
          0003 L1   T0 = Capture(1) $c, #2
          0004 L1   Return T0
          0005 L1   Return null

        function {closure:{closure:{closure:test.php:1}:1}:1}():
          0000 L1   EnterClosure $0
          0001 L1   GeneratorCreate
          0002 L1   T0 = Yield $c, $a
          0003 L1   GeneratorReturn T0
          0004 L1   GeneratorReturn null
    "#]],
    );
}

#[test]
fn a_return_runs_finally_outside_the_handlers_it_leaves() {
    check(
        "function f($a) { foreach ($a as $x) try { if ($x) return g(); h(); } catch (A | B $e) { break; } finally { echo 1; } }",
        expect![[r#"
            script:
              0000 L1   Return 1

            function f($a):
              0000 L1   T0 = FeReset $a
              0001 L1   Loop(to 0025)
              0002 L1   $x = FeFetch T0 -> 0026
              0003 L1   Bool $x -> if false 0009
              0004 L1   T3 = InitFcall "g"
              0005 L1   T3 = DoFcall #0
              0006 L1   T3 = FastCall T3 -> 0023
              0007 L1   FeFree T0
              0008 L1   Return T4
              0009 L1   T3 = InitFcall "h"
              0010 L1   T3 = DoFcall(discard) #0
              0011 L1   Free T3
              0012 L1   Jmp -> 0021
              0013 L1   T4 = CopyTmp T3
              0014 L1   InstanceOf T4, "A" -> if true 0018
              0015 L1   T4 = CopyTmp T3
              0016 L1   InstanceOf T4, "B" -> if true 0018
              0017 L1   Throw T3
              0018 L1   Assign $e, T3
              0019 L1   T3 = FastCall -> 0023
              0020 L1   Jmp -> 0026
              0021 L1   T3 = FastCall -> 0023
              0022 L1   Jmp -> 0025
              0023 L1   Echo 1
              0024 L1   FastRet T3
              0025 L1   Jmp -> 0001
              0026 L1   FeFree T0
              0027 L1   Return null
              0003..0006 T3 catch -> 0013
              0003..0006 T3 finally -> 0023
              0009..0012 T3 catch -> 0013
              0009..0019 T3 finally -> 0023
              0023..0024 T3 in finally
        "#]],
    );
}

#[test]
fn goto_runs_only_the_finally_blocks_it_leaves() {
    check(
        "try { try { goto a; } finally { echo 1; } a: echo 2; } finally { return 3; }",
        expect![[r#"
        script:
          0000 L1   T0 = FastCall -> 0004
          0001 L1   Jmp -> 0006
          0002 L1   T0 = FastCall -> 0004
          0003 L1   Jmp -> 0006
          0004 L1   Echo 1
          0005 L1   FastRet T0
          0006 L1   Echo 2
          0007 L1   T0 = FastCall -> 0009
          0008 L1   Jmp -> 0013
          0009 L1   Free T1
          0010 L1   Free T0
          0011 L1   Return 3
          0012 L1   FastRet T0
          0013 L1   Return 1
          0000..0001 T0 finally -> 0009
          0004..0005 T0 in finally
          0002..0007 T0 finally -> 0009
    "#]],
    );
}

#[test]
fn every_way_out_of_nested_regions_keeps_the_rules() {
    let regions = [
        "foreach ($a as $x) { # }",
        "switch (f()) { case 1: # }",
        "try { # f(); } catch (E) {}",
        "try { f(); } catch (E $e) { # } finally {}",
        "try { # f(); } finally {}",
    ];
    let finally = "try {} finally { if ($c) return $r . 1; }";
    for exit in ["return f();", "return $r;", "return;", "break 2;", "continue 3;", "goto out;", "throw $e;", finally] {
        for outer in regions {
            for inner in regions {
                let nest = outer.replace('#', &inner.replace('#', &format!("if ($c) {{ {exit} }}")));
                compile(&format!(
                    "function f() {{ while ($w) foreach ($a as $z) foreach ($a as $y) {{ {nest} out: }} }}"
                ));
            }
        }
    }
    compile("goto a; try { a: f(); } catch (E) { f(); }");
}

#[test]
fn assertions_carry_their_source() {
    for source in [
        "assert(($a + 1) * 2.0 > -$b['k'] && !$c?->d(x: 1, y: [1 => 'it\\'s']))",
        "assert($a instanceof \\B\\C ? A::$b ?? A::C : \"x{$y}z $w\\n\")",
        "assert(fn(int $a): ?int => new A(...$a))",
    ] {
        let constants = compile(&format!("{source};")).constants;
        assert!(constants.contains(&Literal::String(source.as_bytes().into())), "{source}");
    }
}

#[test]
fn defaults_are_shown_as_in_signatures() {
    let script =
        compile("namespace N; function f($a = 'abcdefghijkl', $b = [1], $c = X, $d = A::B, $e = new A, $f = null) {}");
    let texts = script.hoisted_functions[0].parameters.iter().flat_map(|parameter| parameter.default_text.as_deref());
    let texts: Vec<_> = texts.map(String::from_utf8_lossy).collect();
    assert_eq!(texts, ["'abcdefghij...'", "[...]", "N\\X", "N\\A::B", "<expression>", "null"]);
}
