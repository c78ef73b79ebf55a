//! The allocator on graphs that are written or generated as text, for a small machine that does not exist.

use std::fmt::Write;

use super::{Allocation, Intervals, Location, Machine, Register, allocate, check};
use crate::ir::text::parse;
use crate::ir::{BlockId, Flow, Graph, Op, verify};

/// Four registers, of which a call destroys three. The highest shows that a set can hold 64.
static MACHINE: Machine = Machine {
    ints: 0b111 | 1 << 63,
    floats: 0,
    frame: Register(8),
    clobbers: |ins| if matches!(ins.op, Op::Call(_)) { 0b111 } else { 0 },
    register_name: |register| format!("r{}", register.0),
};

fn allocated(text: &str) -> (Graph, Flow, Allocation) {
    let graph = parse(text);
    assert_eq!(verify(&graph), Ok(()), "{text}");
    let flow = Flow::new(&graph);
    let allocation = allocate((&graph, &flow), &MACHINE, &Intervals::new(&graph, &flow, &MACHINE), &[], 0);
    assert_eq!(check(&graph, &flow, &MACHINE, &allocation), Ok(()), "{text}");
    (graph, flow, allocation)
}

const LOOP_WITH_COLD_CALL: &str = "
    entry():
      v0 = load word frame
      jump head(0, 0)
    head(v1: int, v2: int):
      guard_ne v1, v0 -> next(v2) else rare
    rare() cold:
      v3 = call can_append(v2)
      jump next(v3)
    next(v4: int):
      v5 = add v1, 1
      v6 = xor v4, v5
      poll -> exit(v6)
      jump head(v5, v6)";

#[test]
fn a_call_in_a_cold_block_costs_the_hot_path_no_store_and_no_move() {
    let (graph, flow, allocation) = allocated(LOOP_WITH_COLD_CALL);
    assert!(allocation.spill_slots > 0 && graph.values().all(|value| allocation.spills[value].is_none()));
    for &block in flow.order.iter().filter(|&&block| block != BlockId::ENTRY && graph[block].coldness == 0) {
        let placed = &allocation.blocks[block];
        assert!(placed.body.iter().all(|step| step.before.is_empty()) && placed.edges[0].is_empty(), "{placed:#?}");
    }
}

#[test]
fn the_checker_misses_no_move_that_is_taken_away() {
    let (graph, flow, allocation) = allocated(LOOP_WITH_COLD_CALL);
    let mut removed = 0;
    for &block in &flow.order {
        let placed = &allocation.blocks[block];
        let on_edges = (0..placed.edges.len()).filter(|&edge| !placed.edges[edge].is_empty());
        let before_steps = (0..placed.body.len()).filter(|&step| !placed.body[step].before.is_empty());
        for (is_on_edge, index) in on_edges.map(|edge| (true, edge)).chain(before_steps.map(|step| (false, step))) {
            let mut broken = allocation.clone();
            let own = &mut broken.blocks[block];
            _ = if is_on_edge { own.edges[index].pop() } else { own.body[index].before.pop() };
            assert!(check(&graph, &flow, &MACHINE, &broken).is_err());
            removed += 1;
        }
    }
    assert!(removed >= 3);
}

#[test]
fn the_checker_sees_an_exit_that_looks_in_the_wrong_place() {
    let (graph, flow, mut allocation) = allocated(LOOP_WITH_COLD_CALL);
    *allocation.exits[0].values_mut().next().unwrap() = Location::Spill(0);
    assert!(check(&graph, &flow, &MACHINE, &allocation).unwrap_err().contains("is not in Spill(0)"));
}

/// Writes nested diamonds and loops, in which any value that is in scope may be used.
struct Generator {
    seed: u64,
    text: String,
    names: usize,
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.seed >> 33) as usize % bound
    }

    fn name(&mut self, prefix: char) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn pick(&mut self, scope: &[String], count: usize) -> String {
        (0..count).map(|_| scope[self.below(scope.len())].clone()).collect::<Vec<_>>().join(", ")
    }

    fn line(&mut self, line: String) {
        writeln!(self.text, "{line}").unwrap();
    }

    /// Starts a block with new parameters, which come into scope.
    fn open(&mut self, block: &str, params: usize, coldness: usize, scope: &mut Vec<String>) {
        let names: Vec<_> = (0..params).map(|_| self.name('v')).collect();
        let typed: Vec<_> = names.iter().map(|name| format!("{name}: int")).collect();
        self.line(format!("{block}({}){}:", typed.join(", "), " cold".repeat(coldness)));
        scope.extend(names);
    }

    fn statements(&mut self, scope: &mut Vec<String>, depth: usize, coldness: usize) {
        for _ in 0..1 + self.below(5) {
            let (result, pair, one) = (self.name('v'), self.pick(scope, 2), self.pick(scope, 1));
            let (kept, count) = (self.pick(scope, 3), self.below(6));
            match self.below(if depth == 0 { 4 } else { 7 }) {
                0 => self.line(format!("{result} = sub {pair}")),
                1 => self.line(format!("{result} = add_checked {pair} -> exit({kept})")),
                2 => self.line(format!("{result} = call can_append({one})")),
                3 => self.line(format!("{result} = rare_call find_int({pair})")),
                4 | 5 => {
                    let [pass, fail, join] = ['b'; 3].map(|prefix| self.name(prefix));
                    self.line(format!("{result} = sub_checked {pair} -> {pass} else {fail}({one})"));
                    let colder = coldness + self.below(2);
                    for (block, params, coldness) in [(pass, 0, coldness), (fail, 1, colder)] {
                        let mut inner = scope.clone();
                        inner.extend((params == 0).then(|| result.clone()));
                        self.open(&block, params, coldness, &mut inner);
                        self.statements(&mut inner, depth - 1, coldness);
                        let arguments = self.pick(&inner, count);
                        self.line(format!("jump {join}({arguments})"));
                    }
                    self.open(&join, count, coldness, scope);
                    continue;
                }
                _ => {
                    let ([header, after], first) = (['b'; 2].map(|prefix| self.name(prefix)), self.pick(scope, count));
                    self.line(format!("jump {header}({first})"));
                    let coldness = coldness + self.below(2);
                    self.open(&header, count, coldness, scope);
                    self.statements(scope, depth - 1, coldness);
                    let again = self.pick(scope, count);
                    self.line(format!("guard_lt {pair} -> {header}({again}) else {after}"));
                    self.open(&after, 0, coldness, scope);
                    continue;
                }
            }
            scope.push(result);
        }
    }
}

#[test]
fn generated_graphs_pass_the_checker() {
    for seed in 0..500 {
        let mut generator = Generator { seed, text: "entry():\nv0 = load word frame\n".into(), names: 0 };
        let mut scope = vec!["v0".to_owned(), "7".to_owned()];
        generator.statements(&mut scope, 3, 0);
        let kept = generator.pick(&scope, 6);
        generator.line(format!("leave -> exit({kept})"));
        allocated(&generator.text);
    }
}
