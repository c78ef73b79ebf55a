//! The mechanisms of Zend's tracing JIT: for each, where it applies and where it must not.

use expect_test::expect;

use crate::{dump, loop_body, loop_mnemonics};

const SUM: &str = "function f($n) { $s = 0; for ($i = 0; $i < $n; $i++) $s += $i; return $s; } echo f(1000);";

mod use_chains {
    use super::*;

    #[test]
    fn each_opline_reads_the_current_version_and_carried_slots_become_parameters() {
        expect![[r#"
            loop(v9: int, v10: int, v11: int):
              v12 = xor v10, v11
              v13 = sub_checked v9, 1 -> exit5
              guard_ne v9, 0 -> exit6
              poll -> exit7
              jump loop(v13, v11, v12)
        "#]].assert_eq(&loop_body(
            "function f($n) { $a = 1; $b = 2; while ($n--) { $t = $a ^ $b; $a = $b; $b = $t; } return $a; } echo f(500);",
        ));
    }

    #[test]
    fn an_opline_that_reads_its_result_defines_the_next_version_of_it() {
        expect![[r#"
            loop(v11: int, v12: int):
              v13 = call concat_strings(v1, address, 6) -> exit7
              v14 = call append_byte(v13, 45)
              v15 = call append(address, 3, v14, v11) -> exit8
              v16 = call append_byte(v15, 33)
              release v12, String
              v17 = add v11, 1
              guard_lt v17, 500 -> exit9
              poll -> exit10
              jump loop(v17, v16)
        "#]]
        .assert_eq(&loop_body(
            r#"function f($p) { for ($i = 0; $i < 500; $i++) $t = "$p-$i!"; return $t; } echo f("n");"#,
        ));
    }

    #[test]
    fn a_slot_that_the_loop_only_reads_is_no_parameter() {
        let body = loop_body("function f($k) { for ($i = 0; $i < 500; $i += $k); return $i; } echo f(2);");
        expect![[r#"
            loop(v5: int):
              v6 = add_checked v5, v1 -> exit3
              guard_lt v6, 500 -> exit4
              poll -> exit5
              jump loop(v6)
        "#]]
        .assert_eq(&body);
    }
}

mod checked_guards {
    use super::*;

    #[test]
    fn types_are_checked_once_and_the_overflow_check_guards_the_result() {
        expect![[r#"
            entry():
              v0 = load slot_tag $i
              guard_eq v0, Int -> exit0
              v1 = load slot $i
              v2 = load slot_tag $s
              guard_eq v2, Int -> exit0
              v3 = load slot $s
              v4 = add_checked v3, v1 -> exit0
              v5 = add_checked v1, 1 -> exit1
              v6 = load slot_tag $n
              guard_eq v6, Int -> exit2
              v7 = load slot $n
              guard_lt v5, v7 -> exit3
              poll -> exit4
              jump loop(v4, v5)
            loop(v8: int, v9: int):
              v10 = add_checked v8, v9 -> exit5
              v11 = add v9, 1
              guard_lt v11, v7 -> exit6
              poll -> exit7
              jump loop(v10, v11)
        "#]]
        .assert_eq(&dump("ir", ": loop at", SUM));
    }

    #[test]
    fn a_declared_type_is_never_checked_unless_the_parameter_is_written() {
        let code = |body| format!("function f(int $n) {{ for ($i = 0; $i < $n; $i++); {body} }} f(500);");
        assert!(!dump("ir", ": loop at", &code("")).contains("slot_tag $n"));
        assert!(dump("ir", ": loop at", &code("$n = 'text';")).contains("slot_tag $n"));
    }

    #[test]
    fn each_element_of_a_mixed_list_is_a_new_version_with_its_own_guard() {
        expect![[r#"
            loop(v16: int, v17: int):
              guard_lt v17, v3 -> exit6
              v18 = shl v17, 4
              v19 = add v5, v18
              v20 = load element_tag v19
              guard_eq v20, Int -> exit7
              v21 = load element v19
              v22 = add v17, 1
              v23 = xor v16, v21
              poll -> exit8
              jump loop(v23, v22)
        "#]]
        .assert_eq(&loop_body(
            "function f($a) { $s = 0; foreach ($a as $v) $s ^= (int) $v; return $s; } echo f([...range(1, 500), 0.5]);",
        ));
    }
}

mod ranges {
    use super::*;

    #[test]
    fn remove_overflow_bounds_shift_and_divisor_checks() {
        expect![[r#"
            loop(v24: int, v25: int):
              v26 = and v24, 255
              guard_below v26, v7 -> exit8
              v27 = load int_element v8[v26]
              v28 = and v24, 7
              v29 = sar v27, v28
              v30 = xor v27, v29
              v31 = add v26, 1
              v32 = rem v25, v31
              v33 = xor v30, v32
              v34 = mul v26, 1000
              v35 = xor v33, v34
              v36 = xor v35, v26
              v37 = add v24, 1
              guard_lt v37, v23 -> exit9
              poll -> exit10
              jump loop(v37, v36)
        "#]]
        .assert_eq(&loop_body(
            "function f($n) {
                $table = array_fill(0, 256, 7);
                for ($i = $s = 0; $i < $n; $i++) {
                    $byte = $i & 255;
                    $s = $table[$byte] ^ $table[$byte] >> ($i & 7) ^ $s % ($byte + 1) ^ $byte * 1000;
                    $s ^= ord(chr($byte));
                }
                return $s;
            }
            echo f(1000);",
        ));
    }

    #[test]
    fn a_bounds_check_goes_when_the_length_is_known_to_be_larger() {
        let body = loop_body(
            "function f($text) {
                for ($i = $s = 0; $i < 500; $i++) if (strlen($text) > 7) $s ^= ord($text[$i & 7]);
                return $s;
            }
            echo f('abcdefgh');",
        );
        assert!(body.contains("string_byte") && !body.contains("guard_below"), "{body}");
    }

    #[test]
    fn a_trace_starts_from_a_counters_bounds_in_the_whole_function() {
        let code = |first| {
            format!("function f($k) {{ for ($i = {first}; $i < 500; $i++) $r = $i % 8; return $r; }} echo f(0);")
        };
        let (proved, unknown) = (loop_body(&code("0")), loop_body(&code("$k")));
        assert!(proved.contains("= and ") && !proved.contains("= rem "), "{proved}");
        assert!(unknown.contains("= rem "), "{unknown}");
    }

    #[test]
    fn checks_stay_where_nothing_bounds_the_operands() {
        expect![[r#"
            loop(v17: int, v18: int):
              v19 = mul_checked v18, v3 -> exit7
              guard_below v17, v10 -> exit8
              v20 = load int_element v11[v17]
              guard_below v20, 64 -> exit9
              v21 = shl 1, v20
              v22 = add_checked v19, v21 -> exit10
              guard_ne v20, 0 -> exit11
              v23 = rem v22, v20
              v24 = add v17, 1
              guard_le v24, v3 -> exit12
              poll -> exit13
              jump loop(v24, v23)
        "#]]
        .assert_eq(&loop_body(
            "function f($a, $n) {
                for ($i = $s = 0; $i <= $n; $i++) $s = ($s * $n + (1 << $a[$i])) % $a[$i];
                return $s;
            }
            echo f(array_fill(0, 501, 9), 500);",
        ));
    }
}

mod no_val {
    use super::*;

    fn code(result: &str) -> String {
        format!("function f($k) {{ for ($i = 0; $i < 500; $i++) $unread = $i ^ $k; return {result}; }} echo f(5);")
    }

    #[test]
    fn a_version_that_nobody_reads_gets_no_load_register_or_store() {
        expect![[r#"
            entry():
              v0 = load slot_tag $i
              guard_eq v0, Int -> exit0
              v1 = load slot $i
              v2 = load slot_tag $k
              guard_eq v2, Int -> exit0
              v3 = load slot $k
              v4 = xor v1, v3
              v5 = load slot_tag $unread
              guard_le v5, Class -> exit1
              v6 = add_checked v1, 1 -> exit2
              guard_lt v6, 500 -> exit3
              poll -> exit4
              jump loop(v6)
            loop(v7: int):
              v8 = add v7, 1
              guard_lt v8, 500 -> exit5
              poll -> exit6
              jump loop(v8)
        "#]]
        .assert_eq(&dump("ir", ": loop at", &code("$i")));
        assert!(!dump("exits", ": loop at", &code("$i")).contains("$unread"));
    }

    #[test]
    fn a_version_that_is_read_after_the_loop_or_by_name_is_kept() {
        for result in ["$unread", "compact('unread')['unread']"] {
            assert!(loop_body(&code(result)).contains("xor"));
            assert!(dump("exits", ": loop at", &code(result)).contains("$unread = "));
        }
    }
}

mod reference_guards {
    use super::*;

    #[test]
    fn a_reference_is_checked_once_and_its_value_stays_in_a_register() {
        expect![[r#"
            entry():
              v0 = load slot_tag $i
              guard_eq v0, Int -> exit0
              v1 = load slot $i
              v2 = load slot_tag $s
              guard_eq v2, Ref -> exit0
              v3 = load slot $s
              v4 = load ref_tag v3
              guard_eq v4, Int -> exit0
              v5 = load ref_value v3
              v6 = add_checked v5, v1 -> exit0
              store ref_value v3, v6
              v7 = xor v6, 1
              store ref_value v3, v7
              v8 = add_checked v1, 1 -> exit1
              guard_lt v8, 500 -> exit2
              poll -> exit3
              jump loop(v8, v7)
            loop(v9: int, v10: int):
              v11 = add_checked v10, v9 -> exit4
              store ref_value v3, v11
              v12 = xor v11, 1
              store ref_value v3, v12
              v13 = add v9, 1
              guard_lt v13, 500 -> exit5
              poll -> exit6
              jump loop(v13, v12)
        "#]]
        .assert_eq(&dump(
            "ir",
            ": loop at",
            "function f(&$s) { for ($i = 0; $i < 500; $i++) { $s += $i; $s ^= 1; } } $t = 0; f($t); echo $t;",
        ));
    }

    #[test]
    fn two_references_may_be_one_cell() {
        expect![[r#"
            loop(v13: int):
              v14 = load ref_value v3
              v15 = xor v14, v13
              store ref_value v3, v15
              v16 = load ref_value v8
              v17 = xor v16, v15
              store ref_value v8, v17
              v18 = add v13, 1
              guard_lt v18, 500 -> exit5
              poll -> exit6
              jump loop(v18)
        "#]]
        .assert_eq(&loop_body(
            "function f(&$a, &$b) { for ($i = 0; $i < 500; $i++) { $a ^= $i; $b ^= $a; } }
            $p = 1; $q = 2; f($p, $q); f($p, $p); echo $p, $q;",
        ));
    }

    #[test]
    fn other_code_can_rebind_only_a_variable_that_has_a_name() {
        let body = "$t = 0; $r = &$t; for ($i = 0; $i < 500; $i++) { $r ^= $i; mt_srand(); } echo $t;";
        let (local, global) = (loop_body(&format!("function f() {{ {body} }} f();")), loop_body(body));
        assert!(!local.contains("slot_tag $r") && local.contains("ref_tag"), "{local}");
        assert!(global.contains("load slot_tag $r"), "{global}");
    }
}

mod aliases {
    use super::*;

    #[test]
    fn globals_stay_in_registers() {
        expect![[r#"
            loop(v9: int, v10: int):
              v11 = sub 0, v10
              v12 = max v10, v11
              v13 = xor v9, v12
              v14 = add v10, 1
              guard_lt v14, 500 -> exit6
              poll -> exit7
              jump loop(v13, v14)
        "#]]
        .assert_eq(&loop_body("$s = 0; for ($i = 0; $i < 500; $i++) $s ^= abs($i); echo $s;"));
    }

    #[test]
    fn only_globals_are_stored_and_reloaded_around_code_that_could_reach_them() {
        let body = "$s = 0; for ($i = 0; $i < 500; $i++) { $s ^= $i; mt_srand(); } echo $s;";
        let (local, global) = (loop_body(&format!("function f() {{ {body} }} f();")), loop_body(body));
        let before_call = |body: &str| body.split("run_builtin").next().unwrap().contains("store slot $s");
        assert!(before_call(&global) && global.contains("load slot_tag $s"), "{global}");
        assert!(!before_call(&local) && !local.contains("slot_tag $s"), "{local}");
    }
}

mod intervals {
    use super::*;

    #[test]
    fn hints_join_parameters_and_reuse_a_register_at_its_last_use() {
        expect![[r#"
            the loop is 15..20
            line 1    v0 1..2 uses [2]: rsi
            line 1    v1 3..8 uses [7 8]: rsi, hint v9
            line 1    v2 4..5 uses [5]: rdi
            line 1    v3 6..7 uses [7]: rdi, hint v8
            line 1    v4 7..14 uses []: rdi, hint v8
            line 1    v5 8..14 uses [12]: rsi, hint v9
            line 1    v6 9..10 uses [10]: r8
            line 1    v7 11..20 uses [12 18]: r8
            line 1    v8 15..16 uses [16]: rdi
            line 1    v9 15..17 uses [16 17]: rsi
            line 1    v10 16..20 uses []: rdi, hint v8
            line 1    v11 17..20 uses [18]: rsi, hint v9
        "#]]
        .assert_eq(&dump("intervals", ": loop at", SUM));
        expect!["add jo add cmp jge cmp je jmp"].assert_eq(&loop_mnemonics(SUM));
    }

    #[test]
    fn an_operand_that_is_still_needed_keeps_its_register() {
        let code = "function f() { for ($i = $s = 0; $i < 500; $i++) $s ^= $i * 3 ^ $i >> 1; return $s; } echo f();";
        expect!["imul jo mov sar xor xor add cmp jge cmp je jmp"].assert_eq(&loop_mnemonics(code));
    }

    #[test]
    fn intervals_are_split_only_when_registers_run_out() {
        let code = |count: usize| {
            let each = |template: &str| (0..count).map(|n| template.replace('#', &n.to_string())).collect::<String>();
            let (start, step, sum) = (each("$v# = #;"), each("$v# ^= $i + #;"), each("$v# + "));
            format!("function f() {{ {start} for ($i = 0; $i < 500; $i++) {{ {step} }} return {sum} 0; }} echo f();")
        };
        let (few, many) = (dump("intervals", ": loop at", &code(6)), dump("intervals", ": loop at", &code(20)));
        assert!(!few.contains("spill") && !few.contains("split"), "{few}");
        assert!(many.contains("spilled to") && many.contains("split: "), "{many}");
    }
}

mod load_and_store_flags {
    use super::*;

    #[test]
    fn the_loop_stores_nothing_and_an_exit_writes_only_what_is_stale() {
        assert!(!loop_body(SUM).contains("store"));
        expect![[r#"
            exit0 (guard) to line 1, opline 0004: nothing to write
            exit1 (guard) to line 1, opline 0005: $s = rdi
            exit2 (guard) to line 1, opline 0006: $s = rdi, $i = rsi
            exit3 (departure) to line 1, opline 0007: $s = rdi
            exit4 (interrupt) to line 1, opline 0003: $s = rdi, $i = rsi
            exit5 (guard) to line 1, opline 0004: $s = rdi, $i = rsi
            exit6 (departure) to line 1, opline 0007: $s = rdi
            exit7 (interrupt) to line 1, opline 0003: $s = rdi, $i = rsi
        "#]]
        .assert_eq(&dump("exits", ": loop at", SUM));
    }

    #[test]
    fn an_exit_writes_the_tag_too_where_the_type_has_changed() {
        expect![[r#"
            exit0 (guard) to line 1, opline 0003: nothing to write
            exit1 (guard) to line 1, opline 0005: $x = Float xmm0
            exit2 (guard) to line 1, opline 0007: $x = rsi
            exit3 (departure) to line 1, opline 0009: $x = rsi
            exit4 (interrupt) to line 1, opline 0002: $x = rsi, $i = rdi
            exit5 (guard) to line 1, opline 0005: $x = Float xmm0, $i = rdi
            exit6 (departure) to line 1, opline 0009: $x = rsi
            exit7 (interrupt) to line 1, opline 0002: $x = rsi, $i = rdi
        "#]]
        .assert_eq(&dump(
            "exits",
            ": loop at",
            "function f($x) { for ($i = 0; $i < 500; $i++) { $x = $x * 0.5; $x = (int) $x; } return $x; } echo f(9);",
        ));
    }
}

mod side_traces {
    use super::*;

    #[test]
    fn start_with_their_parents_values_in_registers() {
        let code = "function f() { for ($i = $s = 0; $i < 1024; $i++) { $s ^= $i; if (($i & 519) == 519) $s ^= 5; } return $s; } echo f();";
        expect![[r#"
            entry(v0: int, v1: int):
              count_down address -> exit0
              v2 = xor v1, 5
              v3 = add_checked v0, 1 -> exit1
              guard_lt v3, 1024 -> exit2
              poll -> exit3
              store slot $i, v3
              store slot $s, v2
              v4 = load word address
              guard_ne v4, 0 -> exit4
              link v4
        "#]]
        .assert_eq(&dump("ir", "side from", code));
        let exit = dump("exits", ": loop at", code);
        let intervals = dump("intervals", "side from", code);
        let register = intervals.lines().next().unwrap().rsplit(": ").next().unwrap();
        assert!(exit.contains(&format!("$i = {register}")), "{exit}{intervals}");
    }

    #[test]
    fn load_what_the_parent_did_not_change() {
        let code = "function f($k) { for ($i = $s = 0; $i < 1024; $i++) if (($i + $k & 519) == 519) $s ^= $k; return $s; } echo f(3);";
        let side = dump("ir", "side from", code);
        assert!(side.contains("load slot $k") && !side.contains("load slot $i"), "{side}");
    }
}

mod skipped_comparisons {
    use super::*;

    fn mnemonics(condition: &str) -> String {
        loop_mnemonics(&format!(
            "function f($k) {{ for ($i = 0; $i < 500; $i++) if ({condition}) return; }} f(1 << 20); echo 1;"
        ))
    }

    #[test]
    fn a_test_is_dropped_when_the_last_instruction_set_the_flags() {
        expect!["mov and jne add cmp jge cmp je jmp"].assert_eq(&mnemonics("$i & $k"));
    }

    #[test]
    fn two_conditions_share_one_comparison() {
        expect!["cmp je jg add cmp jge cmp je jmp"].assert_eq(&mnemonics("$i == $k || $i > $k"));
    }

    #[test]
    fn a_shift_leaves_no_flags_to_trust() {
        expect!["mov xor sar test jne add cmp jge cmp je jmp"].assert_eq(&mnemonics("($i ^ $k) >> 30"));
    }
}
