//! The flow analysis, and the checker's eye for broken oplines.

use std::fmt::Write;

use expect_test::{Expect, expect};
use minivm_lang::flow::{self, Flow};
use minivm_lang::opline::{Code, Opcode, Operand};

use crate::compile;

/// Lists the first function, with the temporaries held and the CVs live at each opline. `>` marks a join.
fn check(source: &str, expected: Expect) {
    let code = &compile(source).hoisted_functions[0];
    let flow = Flow::new(code);
    let mut listing = String::new();
    for at in (0..code.oplines.len() as u32).filter(|&at| !code.oplines[at as usize].opcode.is_step()) {
        let live = code.variables.iter().zip(0..).filter(|&(_, cv)| flow.is_live(cv, at));
        let live: String = live.map(|(name, _)| format!(" ${}", name.escape_ascii())).collect();
        let join = if flow.is_join(at) { '>' } else { ' ' };
        writeln!(listing, "{at:04}{join} {:<36} {:?}{live}", code.describe(at), flow.held_temporaries(at)).unwrap();
    }
    expected.assert_eq(&listing);
}

#[test]
fn a_variable_is_dead_until_it_is_overwritten() {
    check(
        "function f($n) { for ($i = 0; $i < $n; $i++) { $t = $i * 2; $a[$t] = $t; } return $a; }",
        expect![[r#"
        0000  Assign $i, 0                         [] $n $a
        0001  Jmp -> 0008                          [] $n $i $a
        0002  Loop(to 0008)                        [] $n $i $a
        0003  T0 = Mul $i, 2                       [] $n $i $a
        0004  Assign $t, T0                        [0] $n $i $a
        0005  Assign $a, $t                        [] $n $i $t $a
        0007  PreInc $i                            [] $n $i $a
        0008> IsSmaller $i, $n -> if true 0002     [] $n $i $a
        0009  Return $a                            [] $n $a
        0010  Return null                          [] $n
    "#]],
    );
}

#[test]
fn foreach_overwrites_only_when_it_has_an_element() {
    check(
        "function f($a) { $v = 0; foreach ($a as $k => $v) echo $k; return $v; }",
        expect![[r#"
            0000  Assign $v, 0                         [] $a
            0001  T0 = FeReset $a                      [] $a $v
            0002> Loop(to 0005)                        [0, 1, 2] $a $v
            0003  $v = FeFetch T0, $k -> 0006          [0, 1, 2] $a $v
            0004  Echo $k                              [0, 1, 2] $a $v $k
            0005  Jmp -> 0002                          [0, 1, 2] $a $v
            0006  FeFree T0                            [0, 1, 2] $a $v
            0007  Return $v                            [] $a $v
            0008  Return null                          [] $a
        "#]],
    );
}

#[test]
fn a_window_holds_its_callee_collector_and_arguments() {
    check(
        "function f() { return g(1, $a ?? 2, x: 3); }",
        expect![[r#"
            0000  T0 = InitFcall "g"                   [] $a
            0001  T4 = SendVal(0) 1                    [0] $a
            0002  T5 = Coalesce $a -> 0004             [0, 4] $a
            0003  T5 = QmAssign 2                      [0, 4]
            0004> T5 = SendVal(1) T5                   [0, 4, 5]
            0005  T2 = InitArray(1)                    [0, 4, 5]
            0006  T2 = SendVal(2) 3, "x"               [0, 2, 4, 5]
            0007  T0 = DoFcall #2, T2                  [0, 2, 4, 5]
            0008  Return T0                            [0]
            0009  Return null                          []
        "#]],
    );
}

#[test]
fn variables_reached_by_name_are_always_live() {
    check(
        "function f() { $a = 1; return get_defined_vars(); }",
        expect![[r#"
            0000  Assign $a, 1                         [] $a
            0001  T0 = InitFcall "get_defined_vars"    [] $a
            0002  T0 = DoFcall #0                      [0] $a
            0003  Return T0                            [0] $a
            0004  Return null                          [] $a
        "#]],
    );
}

#[test]
fn the_checker_finds_broken_oplines() {
    let fault = |source: &str, damage: fn(&mut Code)| {
        let mut script = compile(source);
        damage(&mut script);
        flow::check(&script).unwrap_err()
    };
    let leak = fault("echo $a + 1;", |code| code.oplines[1].op1 = Operand::Cv(0));
    assert!(leak.ends_with("returns with a temporary held"), "{leak}");
    let twice = fault("echo $a + 1, 2;", |code| code.oplines[2].op1 = Operand::Tmp(0));
    assert!(twice.ends_with("has an operand that it cannot use"), "{twice}");
    let uneven = fault("echo $a ? 1 : 2;", |code| code.oplines[0].result = Operand::JumpIfFalse(4));
    assert!(uneven.ends_with("paths disagree on the temporaries held"), "{uneven}");
    let headless = fault("do {} while ($a);", |code| code.oplines[0].opcode = Opcode::Echo);
    assert!(headless.ends_with("jumps backward, but not to a Loop"), "{headless}");
}
