//! Integer ranges, which remove overflow, bounds, shift and divisor checks.
//!
//! A range starts from what was proved of the whole function, flows forward through arithmetic, and narrows in what a
//! guard dominates. The ranges of a loop's parameters are found by widening: a bound that an iteration passes moves to
//! zero or to the end of the integers, so each moves at most twice. One more walk then narrows them again.

use minivm_runtime::value::array::MAX_ELEMENTS;

use super::always_take;
use super::intervals::{always_holds, arithmetic, exact, narrowed};
use crate::ir::{BlockId, Class, Condition, Edge, Field, Flow, Graph, Helper, Ins, Op, Range, Val, ValMap};

/// Widening normally settles in two rounds; a chain of variables that feed each other could take one for each.
const ROUNDS: usize = 6;

struct Analysis<'a> {
    flow: &'a Flow,
    order: Vec<BlockId>,
    /// What holds of each value everywhere, before any analysis.
    given: ValMap<Range>,
    ranges: ValMap<Range>,
    /// Each range that a guard has narrowed for a block's dominion, as it was before. Outermost first.
    narrowings: Vec<(BlockId, Val, Range)>,
    /// For each parameter, what the edges so far in this walk have given it, and what back edges are taken to give.
    reached: ValMap<Option<Range>>,
    assumed: ValMap<Option<Range>>,
    has_changed_edges: bool,
}

/// Says whether an edge has changed.
pub fn remove_proved_checks(graph: &mut Graph, flow: &Flow) -> bool {
    let mut given = ValMap::new(graph, Range::ANY);
    for value in graph.values() {
        if let (Some(number), Class::Int) = (graph.bits(value), graph[value].class) {
            given[value] = Range::new(number, number);
        }
    }
    graph.proved_ranges.iter().for_each(|&(value, range)| given[value] = range);
    let mut analysis = Analysis {
        flow,
        order: flow.dominator_order(),
        ranges: given.clone(),
        given,
        narrowings: Vec::new(),
        reached: ValMap::new(graph, None),
        assumed: ValMap::new(graph, None),
        has_changed_edges: false,
    };
    analysis.settle_loops(graph);
    analysis.walk(graph, true);
    analysis.has_changed_edges
}

impl Analysis<'_> {
    fn settle_loops(&mut self, graph: &mut Graph) {
        let params: Vec<Val> = self.flow.loops.iter().flat_map(|own| graph[own.header].params.clone()).collect();
        for round in 0..=ROUNDS {
            if params.is_empty() {
                return;
            }
            self.walk(graph, false);
            let reached = |param: Val| self.reached[param].expect("a header has an edge").meet(self.given[param]);
            let is_settled = params.iter().all(|&param| self.ranges[param].join(reached(param)) == self.ranges[param]);
            for &param in &params {
                self.assumed[param] = Some(match round {
                    _ if is_settled => reached(param),
                    _ if round + 1 < ROUNDS => self.ranges[param].widened_to(reached(param)),
                    _ => Range::ANY,
                });
            }
            if is_settled {
                return;
            }
        }
    }

    fn walk(&mut self, graph: &mut Graph, rewrites: bool) {
        self.order.iter().flat_map(|&block| &graph[block].params).for_each(|&param| self.reached[param] = None);
        for index in 0..self.order.len() {
            let block = self.order[index];
            self.widen_again(|flow, scope| !flow.dominates(scope, block));
            self.enter(graph, block);
            if rewrites {
                self.rewrite(graph, block);
            } else {
                graph[block].body.iter().for_each(|&value| self.follow(&graph[value], value, block));
            }
            for edge in &graph[block].edges {
                for (&param, &argument) in graph[edge.to].params.iter().zip(&edge.arguments) {
                    let range = self.ranges[argument];
                    self.reached[param] = Some(self.reached[param].map_or(range, |earlier| earlier.join(range)));
                }
            }
        }
        self.widen_again(|_, _| true);
    }

    /// Takes back the narrowings whose blocks `is_left`.
    fn widen_again(&mut self, is_left: impl Fn(&Flow, BlockId) -> bool) {
        while let Some((_, value, range)) = self.narrowings.pop_if(|(scope, ..)| is_left(self.flow, *scope)) {
            self.ranges[value] = range;
        }
    }

    fn enter(&mut self, graph: &Graph, block: BlockId) {
        for &param in &graph[block].params {
            let range = self.reached[param].into_iter().chain(self.assumed[param]).reduce(Range::join);
            self.ranges[param] = self.given[param].meet(range.unwrap_or(Range::ANY));
        }
        if let &[(from, edge)] = self.flow.predecessors(block)
            && let check @ Ins { op: Op::Guard(condition), .. } = &graph[graph[from].last()]
        {
            self.narrow(if edge == Edge::PASS { *condition } else { condition.negated() }, check, block);
        }
    }

    fn narrow(&mut self, condition: Condition, check: &Ins, block: BlockId) {
        let (a, b) = (check.operands[0], check.operands[1]);
        let (x, y) = narrowed(condition, self.ranges[a], self.ranges[b]);
        for (value, range) in [(a, x), (b, y)] {
            if range != self.ranges[value] {
                self.narrowings.push((block, value, std::mem::replace(&mut self.ranges[value], range)));
            }
        }
    }

    /// Notes what is true after `ins`.
    fn follow(&mut self, ins: &Ins, value: Val, block: BlockId) {
        let result = match (ins.op, &ins.operands[..]) {
            (Op::Guard(condition), _) if !ins.branches() => return self.narrow(condition, ins, block),
            _ if ins.class != Class::Int => return,
            (Op::Load(Field::Used | Field::Holes | Field::PushLimit), _) => Range::new(0, MAX_ELEMENTS as i64),
            (Op::Load(Field::BoolElement) | Op::Compare(_), _) => Range::new(0, 1),
            (Op::Load(field), _) if field.bytes() < 8 => Range::new(0, (1 << (8 * field.bytes())) - 1),
            (
                Op::Call(
                    Helper::FindInt
                    | Helper::FindSmallInt
                    | Helper::FindString
                    | Helper::FindSameString
                    | Helper::NextPosition,
                ),
                _,
            ) => Range::new(-1, MAX_ELEMENTS as i64),
            (op, &[a, b]) => arithmetic(op, self.ranges[a], self.ranges[b]),
            _ => Range::ANY,
        };
        self.ranges[value] = self.given[value].meet(result);
    }

    fn rewrite(&mut self, graph: &mut Graph, block: BlockId) {
        let last = graph[graph[block].last()];
        let mut body = std::mem::take(&mut graph[block].body);
        body.retain(|&value| {
            let ins = graph[value];
            let is_integer = |operand: &Val| graph[*operand].class == Class::Int;
            let pair = <[Val; 2]>::try_from(&ins.operands[..]).ok().filter(|pair| pair.iter().all(is_integer));
            let ranges = pair.map(|pair| pair.map(|operand| self.ranges[operand]));
            if let (Op::Guard(condition), Some([x, y])) = (ins.op, ranges)
                && always_holds(condition, x, y)
            {
                return false;
            }
            self.follow(&ins, value, block);
            if let Some(cheaper) = ranges.and_then(|ranges| cheaper_form(graph, &ins, ranges)) {
                graph[value] = cheaper;
            }
            true
        });
        let has_end = body.last().is_some_and(|&value| graph[value].ends_block());
        graph[block].body = body;
        if !has_end {
            always_take(graph, block, Edge::PASS, last.origin);
            self.has_changed_edges = true;
        }
    }
}

fn cheaper_form(graph: &mut Graph, ins: &Ins, [x, y]: [Range; 2]) -> Option<Ins> {
    let (a, b) = (ins.operands[0], ins.operands[1]);
    let power = graph.bits(b).filter(|&number| number > 0 && number.count_ones() == 1);
    let fits = exact(ins.op, x, y).is_some_and(|(low, high)| Range::clamped(low, high).is_all_of(low, high));
    let (op, b, imm) = match (ins.op, power) {
        (Op::AddChecked, _) if fits => (Op::Add, b, 0),
        (Op::SubChecked, _) if fits => (Op::Sub, b, 0),
        (Op::MulChecked, None) if fits => (Op::Mul, b, 0),
        (Op::MulChecked, Some(power)) if fits => (Op::ShiftLeft, graph.int(power.ilog2().into()), 0),
        (Op::Div, Some(power)) if x.low >= 0 => (Op::ShiftRight, graph.int(power.ilog2().into()), 0),
        (Op::Rem, Some(power)) if x.low >= 0 => (Op::And, graph.int(power - 1), 0),
        (Op::Div | Op::Rem, _) if x.low >= 0 => (ins.op, b, Op::NON_NEGATIVE),
        _ => return None,
    };
    Some(Ins { op, operands: [a, b][..].into(), imm, exit: None, ..*ins })
}
