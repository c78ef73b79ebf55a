//! The passes, shown from the text of a graph to the text of what they make of it.

use expect_test::{Expect, expect};

use super::{Setting, optimize};
use crate::ir::text::{parse, print};

fn check(text: &str, expected: Expect) {
    let mut graph = parse(text);
    let (simplifies, follows_ranges, removes_dead, sinks) = (true, true, true, true);
    optimize(&mut graph, &Setting { simplifies, follows_ranges, removes_dead, sinks, has_destructors: false });
    expected.assert_eq(&print(&graph));
}

#[test]
fn a_repeat_is_shared_only_where_the_first_dominates_it() {
    check(
        "entry(v0: int, v1: int):
           v2 = mul v0, v1
           guard_lt v0, v1 -> left else right
         left():
           v3 = mul v0, v1
           v4 = xor v0, v1
           v5 = add v3, v4
           jump join(v5)
         right():
           jump join(v2)
         join(v6: int):
           v7 = xor v0, v1
           leave -> exit(v6, v7)",
        expect![[r#"
            entry(v0: int, v1: int):
              v2 = mul v0, v1
              guard_lt v0, v1 -> b1 else b2
            b1():
              v3 = xor v0, v1
              v4 = add v2, v3
              jump b3(v4)
            b2():
              jump b3(v2)
            b3(v5: int):
              v6 = xor v0, v1
              leave -> exit(v5, v6)
        "#]],
    );
}

#[test]
fn a_branch_that_an_earlier_one_has_decided_is_a_jump() {
    check(
        "entry(v0: int, v1: int):
           guard_lt v0, v1 -> less else more
         less():
           guard_lt v0, v1 -> first else second
         more():
           guard_lt v0, v1 -> second else third
         first():
           leave -> exit(1)
         second():
           leave -> exit(2)
         third():
           leave -> exit(3)",
        expect![[r#"
            entry(v0: int, v1: int):
              guard_lt v0, v1 -> b1 else b2
            b1():
              leave -> exit(1)
            b2():
              guard_lt v0, v1 -> exit(3)
              leave -> exit(2)
        "#]],
    );
}

#[test]
fn a_load_survives_a_join_unless_an_arm_stores_there() {
    check(
        "entry(v0: int, v1: int):
           v2 = load property v0
           v3 = load property v0+16
           guard_eq v1, 0 -> join else write
         write():
           store property v0+16, v1
           jump join
         join():
           v4 = load property v0
           v5 = load property v0+16
           leave -> exit(v2, v3, v4, v5)",
        expect![[r#"
            entry(v0: int, v1: int):
              v2 = load property v0
              v3 = load property v0+16
              guard_eq v1, 0 -> b2 else b1
            b1():
              store property v0+16, v1
              jump b2
            b2():
              v4 = load property v0+16
              leave -> exit(v2, v3, v2, v4)
        "#]],
    );
}

#[test]
fn a_field_that_a_loop_changes_on_one_arm_is_carried_in_a_parameter() {
    check(
        "entry(v0: int, v1: int):
           store ref_value v0, 0
           jump head
         head():
           v2 = load ref_value v0
           poll -> exit(v2)
           guard_lt v2, v1 -> count else head
         count():
           v3 = add v2, 1
           store ref_value v0, v3
           jump head",
        expect![[r#"
            entry(v0: int, v1: int):
              store ref_value v0, 0
              jump loop(0)
            loop(v2: int):
              poll -> exit(v2)
              guard_lt v2, v1 -> b1 else loop(v2)
            b1():
              v3 = add v2, 1
              store ref_value v0, v3
              jump loop(v3)
        "#]],
    );
}

#[test]
fn the_counters_of_nested_loops_need_no_overflow_check() {
    check(
        "entry(v0: int):
           jump outer(0)
         outer(v1: int):
           guard_lt v1, v0 -> exit(v1)
           jump inner(0)
         inner(v2: int):
           guard_lt v2, v1 -> body else next
         body():
           guard_ge v2, 0 -> exit(v2)
           v3 = add_checked v2, 1 -> exit(v2)
           jump inner(v3)
         next():
           v4 = add_checked v1, 1 -> exit(v1)
           jump outer(v4)",
        expect![[r#"
            entry(v0: int):
              jump loop(0)
            loop(v1: int):
              guard_lt v1, v0 -> exit(v1)
              jump loop2(0)
            loop2(v2: int):
              guard_lt v2, v1 -> b1 else b2
            b1():
              v3 = add v2, 1
              jump loop2(v3)
            b2():
              v4 = add v1, 1
              jump loop(v4)
        "#]],
    );
}

#[test]
fn what_one_arm_proves_of_a_range_does_not_hold_after_the_join() {
    check(
        "entry(v0: int):
           guard_lt v0, 10 -> small else join
         small():
           v1 = add_checked v0, 1 -> exit(v0)
           store word frame, v1
           jump join
         join():
           v2 = add_checked v0, 2 -> exit(v0)
           leave -> exit(v2)",
        expect![[r#"
            entry(v0: int):
              guard_lt v0, 10 -> b1 else b2
            b1():
              v1 = add v0, 1
              store word frame, v1
              jump b2
            b2():
              v2 = add_checked v0, 2 -> exit(v0)
              leave -> exit(v2)
        "#]],
    );
}

#[test]
fn an_object_that_is_made_on_both_arms_and_dies_after_the_join_is_never_allocated() {
    check(
        "entry(v0: int):
           guard_lt v0, 5 -> left else right
         left():
           v1 = call take_id()
           v2 = call allocate_object(v1, 4096, 1)
           store property_tag v2, Int
           store property v2, v0
           jump join(v2)
         right():
           v3 = call take_id()
           v4 = call allocate_object(v3, 4096, 1)
           store property_tag v4, Int
           store property v4, 7
           jump join(v4)
         join(v5: int):
           poll -> exit(v5)
           release v5, Object
           return 0",
        expect![[r#"
            entry(v0: int):
              guard_lt v0, 5 -> b1 else b2
            b1():
              v1 = call take_id()
              jump b3(v1, v0)
            b2():
              v2 = call take_id()
              jump b3(v2, 7)
            b3(v3: int, v4: int):
              poll -> exit(sunk v3, 4096, 1, 3, v4)
              v5 = call return_id(v3)
              return 0
        "#]],
    );
}

#[test]
fn an_object_that_escapes_on_one_arm_is_built_on_both() {
    check(
        "entry(v0: int):
           v1 = call take_id()
           v2 = call allocate_object(v1, 4096, 0)
           guard_eq v0, 0 -> join else escape
         escape():
           retain v2, Object
           store element v0, v2
           jump join
         join():
           release v2, Object
           return 0",
        expect![[r#"
            entry(v0: int):
              v1 = call take_id()
              guard_eq v0, 0 -> b1 else b2
            b1():
              v2 = call allocate_object(v1, 4096, 0)
              jump b3(v2)
            b2():
              v3 = call allocate_object(v1, 4096, 0)
              retain v3, Object
              store element v0, v3
              jump b3(v3)
            b3(v4: int):
              release v4, Object
              return 0
        "#]],
    );
}

#[test]
fn an_object_that_escapes_only_on_a_path_that_leaves_is_built_only_there() {
    check(
        "entry(v0: int):
           v1 = call take_id()
           v2 = call allocate_object(v1, 4096, 0)
           guard_eq v0, 0 -> dies else escape
         escape() cold:
           store element v0, v2
           return 0
         dies():
           release v2, Object
           return 0",
        expect![[r#"
            entry(v0: int):
              v1 = call take_id()
              guard_eq v0, 0 -> b1 else b2
            b1():
              v2 = call return_id(v1)
              return 0
            b2() cold:
              v3 = call allocate_object(v1, 4096, 0)
              store element v0, v3
              return 0
        "#]],
    );
}

#[test]
fn an_object_that_is_built_late_may_be_one_that_is_loaded_after_that() {
    check(
        "entry(v0: int, v1: int):
           v2 = call take_id()
           v3 = call allocate_object(v2, 4096, 1)
           store property v3, 1
           guard_eq v0, 0 -> dies else escape
         escape() cold:
           store element v0, v3
           v4 = load element v1
           store property v4, 2
           v5 = load property v3
           return v5
         dies():
           release v3, Object
           return 0",
        expect![[r#"
            entry(v0: int, v1: int):
              v2 = call take_id()
              guard_eq v0, 0 -> b1 else b2
            b1():
              v3 = call return_id(v2)
              return 0
            b2() cold:
              v4 = call allocate_object(v2, 4096, 1)
              store property v4, 1
              store element v0, v4
              v5 = load element v1
              store property v5, 2
              v6 = load property v4
              return v6
        "#]],
    );
}

#[test]
fn nothing_is_hoisted_to_a_landing_that_other_work_follows() {
    let graph = |order: [&str; 2]| {
        let [first, second] = order;
        let mut graph = parse(&format!(
            "entry(v0: int, v1: int):
               {first}
               {second}
               jump head(0)
             head(v3: int):
               v4 = mul v2, v1
               v5 = add v3, v4
               guard_lt v5, v1 -> again else done
             again():
               jump head(v5)
             done():
               leave -> exit(v5)"
        ));
        let flow = crate::ir::Flow::new(&graph);
        super::hoist::hoist_invariants(&mut graph, &flow);
        let text = print(&graph);
        text.find("mul") < text.find("jump")
    };
    assert!(graph(["v2 = load property v0", "landing -> exit()"]));
    assert!(!graph(["landing -> exit()", "v2 = load property v0"]));
}

#[test]
fn a_load_waits_for_the_tag_that_the_loop_reads_again() {
    let is_hoisted = |before: &str| {
        let mut graph = parse(&format!(
            "entry(v0: int, v1: int):
               v2 = load element_tag v0
               v3 = load element v0
               {before}
               landing -> exit()
               jump head(0)
             head(v4: int):
               v5 = load element_tag v0
               guard_eq v5, Array -> array else done
             array():
               v6 = load used v3
               v7 = add v4, v6
               guard_lt v7, v1 -> again else done
             again():
               jump head(v7)
             done():
               leave -> exit(v4)"
        ));
        let flow = crate::ir::Flow::new(&graph);
        super::hoist::hoist_invariants(&mut graph, &flow);
        let text = print(&graph);
        text.find("load used") < text.find("jump")
    };
    assert!(!is_hoisted(""));
    assert!(!is_hoisted("guard_eq v2, String -> exit()"));
    assert!(is_hoisted("guard_eq v2, Array -> exit()"));
    assert!(is_hoisted("v9 = load layout v3"));
}
