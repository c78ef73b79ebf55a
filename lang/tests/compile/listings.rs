//! What each construct compiles to.

use expect_test::{Expect, expect};

use crate::compile;

fn check(source: &str, expected: Expect) {
    expected.assert_eq(&compile(source).to_string());
}

#[test]
fn loops_test_at_the_bottom() {
    check(
        "function sum($n) { $s = 0; for ($i = 0; $i < $n; $i++) $s += $i; return $s; }
         while (true) { if ($a) continue; break; }
         do { echo 1; } while (0);",
        expect![[r#"
             script:
               0000 L2   Loop(to 0004)
               0001 L2   Bool $a -> if false 0003
               0002 L2   Jmp -> 0004
               0003 L2   Jmp -> 0005
               0004 L2   Jmp -> 0000
               0005 L3   Echo 1
               0006 L3   Return 1

             function sum($n):
               0000 L1   Assign $s, 0
               0001 L1   Assign $i, 0
               0002 L1   Jmp -> 0006
               0003 L1   Loop(to 0006)
               0004 L1   AssignOp(Add) $s, $i
               0005 L1   PreInc $i
               0006 L1   IsSmaller $i, $n -> if true 0003
               0007 L1   Return $s
               0008 L1   Return null
         "#]],
    );
}

#[test]
fn conditions_never_make_a_bool() {
    check(
        "if ($a > 1 && !($b || $c === null) && isset($d, $e[1])) echo 1; elseif (is_int($a)) echo 2; else echo 3;
         if ($a ? $b : $c < 1) echo 4;
         $x = $a && $b;",
        expect![[r#"
             script:
               0000 L1   IsSmaller 1, $a -> if false 0007
               0001 L1   Bool $b -> if true 0007
               0002 L1   TypeCheck(null) $c -> if true 0007
               0003 L1   Isset $d -> if false 0007
               0004 L1   IssetDim $e, 1 -> if false 0007
               0005 L1   Echo 1
               0006 L1   Jmp -> 0011
               0007 L1   TypeCheck(int) $a -> if false 0010
               0008 L1   Echo 2
               0009 L1   Jmp -> 0011
               0010 L1   Echo 3
               0011 L2   Bool $a -> if false 0014
               0012 L2   T0 = QmAssign $b
               0013 L2   Jmp -> 0015
               0014 L2   T0 = IsSmaller $c, 1
               0015 L2   Bool T0 -> if false 0017
               0016 L2   Echo 4
               0017 L3   Bool $a -> if false 0021
               0018 L3   Bool $b -> if false 0021
               0019 L3   T0 = QmAssign true
               0020 L3   Jmp -> 0022
               0021 L3   T0 = QmAssign false
               0022 L3   Assign $x, T0
               0023 L3   Return 1
         "#]],
    );
}

#[test]
fn literals_fold_unless_they_could_fail() {
    check(
        "echo -1, -0.0, 0.0, 1 + 2 * 3, 7 / 2, 1 << 62, 'a' . 'b' . PHP_EOL, [1, 'k' => [-2.5, null]];
         echo 1 / 0, PHP_INT_MAX + 1, 1 << -1, PHP_INT_MIN % -1;
         echo [PHP_INT_MAX => 1, 2], [1, $a, &$b, ...$c];",
        expect![[r#"
             script:
               0000 L1   Echo -1
               0001 L1   Echo -0.0
               0002 L1   Echo 0.0
               0003 L1   Echo 7
               0004 L1   Echo 3.5
               0005 L1   Echo 4611686018427387904
               0006 L1   Echo "ab\n"
               0007 L1   Echo [1, "k" => [-2.5, null]]
               0008 L2   T0 = Div 1, 0
               0009 L2   Echo T0
               0010 L2   T0 = Add 9223372036854775807, 1
               0011 L2   Echo T0
               0012 L2   T0 = ShiftLeft 1, -1
               0013 L2   Echo T0
               0014 L2   T0 = Mod -9223372036854775808, -1
               0015 L2   Echo T0
               0016 L3   T0 = InitArray(2)
               0017 L3   T0 = AddArrayElement 1, 9223372036854775807
               0018 L3   T0 = AddArrayElement 2
               0019 L3   Echo T0
               0020 L3   T0 = InitArray(4)
               0021 L3   T0 = AddArrayElement 1
               0022 L3   T0 = AddArrayElement $a
               0023 L3   T1 = MakeRef $b
               0024 L3   T0 = AddArrayElement T1
               0025 L3   T0 = AddArrayUnpack $c
               0026 L3   Echo T0
               0027 L3   Return 1
         "#]],
    );
}

#[test]
fn keys_are_evaluated_before_any_fetch() {
    check(
        "echo $a[1][$i + 1][$j++];
         $a[$i + 1][] = $a;
         $a[
         $i] .=
         $b;
         unset($a[1][2], $b);
         echo empty($a[1][$i + 1]), $a[1][2] ?? $b ?: 3;",
        expect![[r#"
             script:
               0000 L1   T0 = Add $i, 1
               0001 L1   T1 = PostInc $j
               0002 L1   T2 = FetchDimR $a, 1
               0003 L1   T2 = FetchDimR T2, T0
               0004 L1   T0 = FetchDimR T2, T1
               0005 L1   Echo T0
               0006 L2   T0 = Add $i, 1
               0007 L2   T1 = QmAssign $a
               0008 L2   Assign $a, T1
               0009 L2     StepDim T0
               0010 L2     StepDim
               0011 L4   AssignOp(Concat) $a, $b
               0012 L4     StepDim $i
               0013 L6   Unset $a
               0014 L6     StepDim 1
               0015 L6     StepDim 2
               0016 L6   Unset $b
               0017 L7   T0 = Add $i, 1
               0018 L7   T1 = FetchDimIs $a, 1
               0019 L7   T0 = EmptyDim T1, T0
               0020 L7   Echo T0
               0021 L7   T0 = FetchDimIs $a, 1
               0022 L7   T0 = FetchDimIs T0, 2
               0023 L7   T0 = Coalesce T0 -> 0025
               0024 L7   T0 = QmAssign $b
               0025 L7   T0 = JmpSet T0 -> 0027
               0026 L7   T0 = QmAssign 3
               0027 L7   Echo T0
               0028 L7   Return 1
         "#]],
    );
}

#[test]
fn coalescing_assignment_evaluates_keys_once() {
    check(
        "$a[$i++] ??= 1;
         echo $b ??= 2;",
        expect![[r#"
             script:
               0000 L1   T0 = PostInc $i
               0001 L1   T1 = CopyTmp T0
               0002 L1   T1 = FetchDimIs $a, T1
               0003 L1   T1 = Coalesce T1 -> 0007
               0004 L1   T0 = Assign $a, 1
               0005 L1     StepDim T0
               0006 L1   Jmp -> 0009
               0007 L1   Free T0
               0008 L1   T0 = QmAssign T1
               0009 L1   Free T0
               0010 L2   T0 = Coalesce $b -> 0012
               0011 L2   T0 = Assign $b, 2
               0012 L2   Echo T0
               0013 L2   Return 1
         "#]],
    );
}

#[test]
fn destructuring() {
    check(
        "[$a, $b[$i + 1]] = [$b, 1];
         [$a, , [$b]] = $a;
         echo ['k' => [&$c], 'l' => $d] = $e;",
        expect![[r#"
             script:
               0000 L1   T0 = QmAssign $b
               0001 L1   Assign $a, T0
               0002 L1   T1 = Add $i, 1
               0003 L1   Assign $b, 1
               0004 L1     StepDim T1
               0005 L2   T0 = QmAssign $a
               0006 L2   T1 = FetchListR T0, 0
               0007 L2   Assign $a, T1
               0008 L2   T1 = FetchListR T0, 2
               0009 L2   T2 = FetchListR T1, 0
               0010 L2   Assign $b, T2
               0011 L2   Free T1
               0012 L2   Free T0
               0013 L3   T0 = MakeRef $e
               0014 L3   T1 = CopyTmp T0
               0015 L3   T1 = MakeRef T1
               0016 L3     StepDim "k"
               0017 L3   T2 = CopyTmp T1
               0018 L3   T2 = MakeRef T2
               0019 L3     StepDim 0
               0020 L3   AssignRef $c, T2
               0021 L3   Free T1
               0022 L3   T1 = FetchListR T0, "l"
               0023 L3   Assign $d, T1
               0024 L3   T0 = QmAssign T0
               0025 L3   Echo T0
               0026 L3   Return 1
         "#]],
    );
}

#[test]
fn foreach_writes_straight_to_variables_when_order_allows() {
    check(
        "foreach ($a as $k => $v) {}
         foreach ($a as $k => [$x]) {}
         foreach ($a as $k => &$v) {}",
        expect![[r#"
            script:
              0000 L1   T0 = FeReset $a
              0001 L1   Loop(to 0003)
              0002 L1   $v = FeFetch T0, $k -> 0004
              0003 L1   Jmp -> 0001
              0004 L1   FeFree T0
              0005 L2   T0 = FeReset $a
              0006 L2   Loop(to 0012)
              0007 L2   T4 = FeFetch T0, T3 -> 0013
              0008 L2   T5 = FetchListR T4, 0
              0009 L2   Assign $x, T5
              0010 L2   Free T4
              0011 L2   Assign $k, T3
              0012 L2   Jmp -> 0006
              0013 L2   FeFree T0
              0014 L3   Isset $a -> if false 0017
              0015 L3   T0 = MakeRef $a
              0016 L3   Jmp -> 0018
              0017 L3   T0 = QmAssign $a
              0018 L3   T0 = FeResetRef T0
              0019 L3   Loop(to 0023)
              0020 L3   T4 = FeFetchRef T0, T3 -> 0024
              0021 L3   AssignRef $v, T4
              0022 L3   Assign $k, T3
              0023 L3   Jmp -> 0019
              0024 L3   FeFree T0
              0025 L3   Return 1
        "#]],
    );
}

#[test]
fn jumps_free_what_they_leave() {
    check(
        "function f($a) {
         foreach ($a as $b) {
         again: switch ($b + 1) {
         case 1: continue 2;
         case 2: break 2;
         case 3: goto again;
         case 4: goto out;
         default: return $b + 2;
         }
         }
         out:
         }",
        expect![[r#"
            script:
              0000 L12  Return 1

            function f($a):
              0000 L2   T0 = FeReset $a
              0001 L2   Loop(to 0029)
              0002 L2   $b = FeFetch T0 -> 0030
              0003 L3   Loop(to 0020)
              0004 L3   T3 = Add $b, 1
              0005 L3   Switch T3 -> 1: 0015, 2: 0017, 3: 0019, 4: 0021, default: 0024
              0006 L4   T4 = CopyTmp T3
              0007 L4   IsEqual T4, 1 -> if true 0015
              0008 L5   T4 = CopyTmp T3
              0009 L5   IsEqual T4, 2 -> if true 0017
              0010 L6   T4 = CopyTmp T3
              0011 L6   IsEqual T4, 3 -> if true 0019
              0012 L7   T4 = CopyTmp T3
              0013 L7   IsEqual T4, 4 -> if true 0021
              0014 L7   Jmp -> 0024
              0015 L4   Free T3
              0016 L4   Jmp -> 0001
              0017 L5   Free T3
              0018 L5   Jmp -> 0030
              0019 L6   Free T3
              0020 L6   Jmp -> 0003
              0021 L7   Free T3
              0022 L7   FeFree T0
              0023 L7   Jmp -> 0031
              0024 L8   T4 = Add $b, 2
              0025 L8   Free T3
              0026 L8   FeFree T0
              0027 L8   Return T4
              0028 L8   Free T3
              0029 L2   Jmp -> 0001
              0030 L2   FeFree T0
              0031 L12  Return null
        "#]],
    );
}

#[test]
fn a_switch_has_a_table_only_when_loose_equality_is_identity() {
    check(
        "switch ($a) { case 'x': case 'y': echo 1; }
         switch ($a) { case 'x': case '1': echo 2; }
         switch ($a) { case 'x': case 1: echo 3; }
         switch (true) { case $a < 1: echo 4; }",
        expect![[r#"
             script:
               0000 L1   Switch $a -> "x": 0004, "y": 0004, default: 0005
               0001 L1   IsEqual $a, "x" -> if true 0004
               0002 L1   IsEqual $a, "y" -> if true 0004
               0003 L1   Jmp -> 0005
               0004 L1   Echo 1
               0005 L2   IsEqual $a, "x" -> if true 0008
               0006 L2   IsEqual $a, "1" -> if true 0008
               0007 L2   Jmp -> 0009
               0008 L2   Echo 2
               0009 L3   IsEqual $a, "x" -> if true 0012
               0010 L3   IsEqual $a, 1 -> if true 0012
               0011 L3   Jmp -> 0013
               0012 L3   Echo 3
               0013 L4   IsSmaller $a, 1 -> if true 0015
               0014 L4   Jmp -> 0016
               0015 L4   Echo 4
               0016 L4   Return 1
         "#]],
    );
}

#[test]
fn a_match_table_mixes_ints_and_strings() {
    check(
        "echo match ($a) { 1, '1' => 2, 3 => 4 };
         echo match ($a + 1) { $b => 1, default => 2 };",
        expect![[r#"
             script:
               0000 L1   Switch $a -> "1": 0008, 1: 0008, 3: 0010, default: 0007
               0001 L1   Isset $a -> if true 0004
               0002 L1   Free $a
               0003 L1   Jmp -> 0007
               0004 L1   IsIdentical $a, 1 -> if true 0008
               0005 L1   IsIdentical $a, "1" -> if true 0008
               0006 L1   IsIdentical $a, 3 -> if true 0010
               0007 L1   MatchError $a
               0008 L1   T0 = QmAssign 2
               0009 L1   Jmp -> 0011
               0010 L1   T0 = QmAssign 4
               0011 L1   Echo T0
               0012 L2   T0 = Add $a, 1
               0013 L2   T1 = CopyTmp T0
               0014 L2   IsIdentical T1, $b -> if true 0016
               0015 L2   Jmp -> 0018
               0016 L2   T1 = QmAssign 1
               0017 L2   Jmp -> 0019
               0018 L2   T1 = QmAssign 2
               0019 L2   Free T0
               0020 L2   T0 = QmAssign T1
               0021 L2   Echo T0
               0022 L2   Return 1
         "#]],
    );
}

#[test]
fn calls_fill_a_window() {
    check(
        "f(1, $a[0], g(), strlen($s), ...$rest, x: $b);
         $f($a + 1) |> h(...);
         exit(1);",
        expect![[r#"
            script:
              0000 L1   T0 = InitFcall "f"
              0001 L1   T4 = SendVal(0) 1
              0002 L1   T5 = SendVar(1) $a
              0003 L1     StepDim 0
              0004 L1   T6 = InitFcall "g"
              0005 L1   T6 = DoFcall(keep reference) #0
              0006 L1   T6 = SendResult(2) T6
              0007 L1   T7 = Strlen $s
              0008 L1   T7 = SendVal(3) T7
              0009 L1   T2 = InitArray(0)
              0010 L1   T2 = SendUnpack(4) $rest
              0011 L1   T2 = SendVar(4) $b, "x"
              0012 L1   T0 = DoFcall(discard) #4, T2
              0013 L1   Free T0
              0014 L2   T0 = InitDynamicCall $f
              0015 L2   T4 = Add $a, 1
              0016 L2   T4 = SendVal(0) T4
              0017 L2   T0 = DoFcall(context) #1
              0018 L2   T1 = InitFcall "h"
              0019 L2   T5 = SendVal(0) T0
              0020 L2   T1 = DoFcall(discard) #1
              0021 L2   T0 = QmAssign T1
              0022 L2   Free T0
              0023 L3   T0 = InitFcall "exit"
              0024 L3   T4 = SendVal(0) 1
              0025 L3   T0 = DoFcall(discard) #1
              0026 L3   Free T0
              0027 L3   Return 1
        "#]],
    );
}

#[test]
fn parameters_and_returns() {
    check(
        "function f(int $a, float $b = 1, null|A|string $c = B, &...$d): ?int { if ($a) return 1; return $b; }
         function &g(iterable $a): array { static $s = [1]; global $g; return $s[0]; }
         if ($a) { function h(): void { return; } }",
        expect![[r#"
            script:
              0000 L3   Bool $a -> if false 0002
              0001 L3   DeclareFunction(h)
              0002 L3   Return 1

            function f(int $a, float $b = ?, A|string|null $c = ?, &...$d): ?int:
              0000 L1   Recv $a
              0001 L1   IsPassed $b -> if true 0003
              0002 L1   Assign $b, 1.0
              0003 L1   Recv $b
              0004 L1   IsPassed $c -> if true 0007
              0005 L1   T0 = FetchConstant "B"
              0006 L1   Assign $c, T0
              0007 L1   Recv $c
              0008 L1   $d = RecvVariadic $4
              0009 L1   Bool $a -> if false 0011
              0010 L1   Return 1
              0011 L1   T0 = VerifyReturnType $b
              0012 L1   Return T0
              0013 L1   VerifyReturnType
              0014 L1   Return null

            function &g(Traversable|array $a): array:
              0000 L2   Recv $a
              0001 L2   BindStaticOrInit $s, #0 -> 0003
              0002 L2   BindStatic(0) $s, [1]
              0003 L2   BindGlobal $g, "g"
              0004 L2   T0 = MakeRef $s
              0005 L2     StepDim 0
              0006 L2   T0 = VerifyReturnType T0
              0007 L2   ReturnByRef T0
              0008 L2   VerifyReturnType
              0009 L2   ReturnByRef null

            function h(): void:
              0000 L3   Return null
              0001 L3   Return null
        "#]],
    );
}

#[test]
fn names_in_a_namespace_fall_back_to_the_global_ones() {
    check(
        r"namespace A; use X\Y; use function count;
         const C = __NAMESPACE__;
         echo strlen($s), \strlen($s), count($s), Y\f(), PHP_EOL, \PHP_EOL, namespace\C, TRUE;",
        expect![[r#"
             script:
               0000 L2   DeclareConst "A\\C", "A"
               0001 L3   T0 = InitFcall "A\\strlen", "strlen"
               0002 L3   T4 = SendVar(0) $s
               0003 L3   T0 = DoFcall #1
               0004 L3   Echo T0
               0005 L3   T0 = Strlen $s
               0006 L3   Echo T0
               0007 L3   T0 = Count $s
               0008 L3   Echo T0
               0009 L3   T0 = InitFcall "X\\Y\\f"
               0010 L3   T0 = DoFcall #0
               0011 L3   Echo T0
               0012 L3   T0 = FetchConstant "A\\PHP_EOL", "PHP_EOL"
               0013 L3   Echo T0
               0014 L3   Echo "\n"
               0015 L3   T0 = FetchConstant "A\\C"
               0016 L3   Echo T0
               0017 L3   Echo true
               0018 L3   Return 1
         "#]],
    );
}

#[test]
fn variables_by_name() {
    check(
        "echo $$a, $GLOBALS['g'][1], isset($_ENV['x']), $GLOBALS;
         $$a[1] = &$_SERVER;
         global ${$a . 1};",
        expect![[r#"
             script:
               0000 L1   T0 = FetchNamed $a
               0001 L1   Echo T0
               0002 L1   T0 = FetchNamed(global) "g"
               0003 L1   T0 = FetchDimR T0, 1
               0004 L1   Echo T0
               0005 L1   T0 = FetchNamed(global, quiet) "_ENV"
               0006 L1   T0 = IssetDim T0, "x"
               0007 L1   Echo T0
               0008 L1   T0 = FetchGlobals
               0009 L1   Echo T0
               0010 L2   T0 = MakeRef
               0011 L2     StepGlobal "_SERVER"
               0012 L2   AssignRef _, T0
               0013 L2     StepLocal $a
               0014 L2     StepDim 1
               0015 L3   T0 = Concat $a, 1
               0016 L3   T1 = CopyTmp T0
               0017 L3   T1 = MakeRef
               0018 L3     StepGlobal T1
               0019 L3   AssignRef _, T1
               0020 L3     StepLocal T0
               0021 L3   Return 1
         "#]],
    );
}

#[test]
fn strings_silence_and_inclusion() {
    check(
        r#"echo "$a", "$a\n", "x{$a[0]}y$b", @$c, print 1;
         (void) require __FILE__; ?>
         text<?php echo __COMPILER_HALT_OFFSET__; __halt_compiler();data"#,
        expect![[r#"
             script:
               0000 L1   T0 = Cast(String) $a
               0001 L1   Echo T0
               0002 L1   T0 = Concat $a, "\n"
               0003 L1   Echo T0
               0004 L1   T0 = RopeInit "x"
               0005 L1   T1 = FetchDimR $a, 0
               0006 L1   T0 = RopeAdd T1
               0007 L1   T0 = RopeAdd "y"
               0008 L1   T0 = RopeAdd $b
               0009 L1   Echo T0
               0010 L1   T0 = BeginSilence
               0011 L1   T1 = QmAssign $c
               0012 L1   EndSilence T0
               0013 L1   T0 = QmAssign T1
               0014 L1   Echo T0
               0015 L1   Echo 1
               0016 L1   Echo 1
               0017 L2   T0 = IncludeOrEval(Require) "test.php"
               0018 L2   Free T0
               0019 L3   Echo "         text"
               0020 L3   Echo 153
               0021 L3   Return 1
         "#]],
    );
}

#[test]
fn a_bare_variable_is_not_read() {
    check(
        "$a; (void) $b; $c[0];",
        expect![[r#"
        script:
          0000 L1   T0 = FetchDimR $c, 0
          0001 L1   Free T0
          0002 L1   Return 1
    "#]],
    );
}

#[test]
fn evaluated_code_returns_null_and_knows_its_folder() {
    let file = minivm_lang::parse(b"echo __DIR__;", minivm_lang::StartMode::Code).unwrap();
    let compiled = minivm_lang::compile(&file, b"/app/main.php(3) : eval()'d code", true).unwrap();
    expect![[r#"
        script:
          0000 L1   Echo "/app"
          0001 L1   Return null
    "#]]
    .assert_eq(&compiled.script.to_string());
}
