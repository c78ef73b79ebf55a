//! The mechanisms of Zend's tracing JIT: for each, where it applies and where it must not.

use expect_test::expect;

use crate::{dump, loop_body, loop_mnemonics};

const SUM: &str = "function f($n) { $s = 0; for ($i = 0; $i < $n; $i++) $s += $i; return $s; } echo f(1000);";

mod use_chains {
    use super::*;

    #[test]
    fn each_opline_reads_the_current_version_and_carried_slots_become_parameters() {
        expect![""].assert_eq(&loop_body(
            "function f($n) { $a = 1; $b = 2; while ($n--) { $t = $a ^ $b; $a = $b; $b = $t; } return $a; } echo f(500);",
        ));
    }

    #[test]
    fn an_opline_that_reads_its_result_defines_the_next_version_of_it() {
        expect![""].assert_eq(&loop_body(
            r#"function f($p) { for ($i = 0; $i < 500; $i++) $t = "$p-$i!"; return $t; } echo f("n");"#,
        ));
    }

    #[test]
    fn a_slot_that_the_loop_only_reads_is_no_parameter() {
        let body = loop_body("function f($k) { for ($i = 0; $i < 500; $i += $k); return $i; } echo f(2);");
        expect![""].assert_eq(&body);
    }
}

mod checked_guards {
    use super::*;

    #[test]
    fn types_are_checked_once_and_the_overflow_check_guards_the_result() {
        expect![""].assert_eq(&dump("ir", ": loop at", SUM));
    }

    #[test]
    fn a_declared_type_is_never_checked_unless_the_parameter_is_written() {
        let code = |body| format!("function f(int $n) {{ for ($i = 0; $i < $n; $i++); {body} }} f(500);");
        assert!(!dump("ir", ": loop at", &code("")).contains("slot_tag $n"));
        assert!(dump("ir", ": loop at", &code("$n = 'text';")).contains("slot_tag $n"));
    }

    #[test]
    fn each_element_of_a_mixed_list_is_a_new_version_with_its_own_guard() {
        expect![""].assert_eq(&loop_body(
            "function f($a) { $s = 0; foreach ($a as $v) $s ^= (int) $v; return $s; } echo f([...range(1, 500), 0.5]);",
        ));
    }
}

mod ranges {
    use super::*;

    #[test]
    fn remove_overflow_bounds_shift_and_divisor_checks() {
        expect![""].assert_eq(&loop_body(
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
        expect![""].assert_eq(&loop_body(
            "function f($a, $n) {
                for ($i = $s = 0; $i <= $n; $i++) $s = ($s * 3 + (1 << $a[$i])) % $a[$i];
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
        expect![""].assert_eq(&dump("ir", ": loop at", &code("$i")));
        assert!(!dump("exits", ": loop at", &code("$i")).contains("$unread"));
    }

    #[test]
    fn a_version_that_is_read_after_the_loop_or_by_name_is_kept() {
        for result in ["$unread", "compact('unread')['unread']"] {
            assert!(loop_body(&code(result)).contains("xor"));
            assert!(dump("exits", ": loop at", &code(result)).contains("$unread = r"));
        }
    }
}

mod reference_guards {
    use super::*;

    #[test]
    fn a_reference_is_checked_once_and_its_value_stays_in_a_register() {
        expect![""].assert_eq(&dump(
            "ir",
            ": loop at",
            "function f(&$s) { for ($i = 0; $i < 500; $i++) { $s += $i; $s ^= 1; } } $t = 0; f($t); echo $t;",
        ));
    }

    #[test]
    fn two_references_may_be_one_cell() {
        expect![""].assert_eq(&loop_body(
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
        expect![""].assert_eq(&loop_body("$s = 0; for ($i = 0; $i < 500; $i++) $s ^= abs($i); echo $s;"));
    }

    #[test]
    fn only_globals_are_stored_and_reloaded_around_code_that_could_reach_them() {
        let body = "$s = 0; for ($i = 0; $i < 500; $i++) { $s ^= $i; mt_srand(); } echo $s;";
        let (local, global) = (loop_body(&format!("function f() {{ {body} }} f();")), loop_body(body));
        assert!(global.contains("store slot $s") && global.contains("load slot $s"), "{global}");
        assert!(!local.contains("$s"), "{local}");
    }
}

mod intervals {
    use super::*;

    #[test]
    fn hints_join_parameters_and_reuse_a_register_at_its_last_use() {
        expect![""].assert_eq(&dump("intervals", ": loop at", SUM));
        expect![""].assert_eq(&loop_mnemonics(SUM));
    }

    #[test]
    fn an_operand_that_is_still_needed_keeps_its_register() {
        let code = "function f() { for ($i = $s = 0; $i < 500; $i++) $s ^= $i * 3 ^ $i >> 1; return $s; } echo f();";
        expect![""].assert_eq(&loop_mnemonics(code));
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
        expect![""].assert_eq(&dump("exits", ": loop at", SUM));
    }

    #[test]
    fn an_exit_writes_the_tag_too_where_the_type_has_changed() {
        expect![""].assert_eq(&dump(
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
        let code = "function f() { for ($i = $s = 0; $i < 500; $i++) { $s ^= $i; if ($i % 8 == 1) $s ^= 5; } return $s; } echo f();";
        expect![""].assert_eq(&dump("ir", "side from", code));
        let exit = dump("exits", ": loop at", code);
        let intervals = dump("intervals", "side from", code);
        let register = intervals.lines().next().unwrap().rsplit(": ").next().unwrap();
        assert!(exit.contains(&format!("$s = {register}")), "{exit}{intervals}");
    }

    #[test]
    fn load_what_the_parent_did_not_change() {
        let code = "function f($k) { for ($i = $s = 0; $i < 500; $i++) if (($i + $k) % 8 == 4) $s ^= $k; return $s; } echo f(3);";
        let side = dump("ir", "side from", code);
        assert!(side.contains("load slot $k") && !side.contains("slot_tag $k"), "{side}");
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
        expect![""].assert_eq(&mnemonics("$i & $k"));
    }

    #[test]
    fn two_conditions_share_one_comparison() {
        expect![""].assert_eq(&mnemonics("$i == $k || $i > $k"));
    }

    #[test]
    fn a_shift_leaves_no_flags_to_trust() {
        expect![""].assert_eq(&mnemonics("$i >> 10"));
    }
}
