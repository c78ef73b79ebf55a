//! Integer ranges, which remove overflow, bounds, shift and divisor checks.
//!
//! A range starts from what was proved of the whole function, flows forward through arithmetic, and narrows at each
//! guard. The ranges of the loop's parameters are found by widening: a bound that an iteration passes moves to zero
//! or to the end of the integers, so each moves at most twice. Running the loop once more then narrows them again.

use minivm_runtime::value::array::MAX_ELEMENTS;

use crate::helpers::Helper;
use crate::ir::{Class, Condition, Field, Graph, Ins, Op, Range, Val, ValMap};

/// Widening normally settles in two rounds; a chain of variables that feed each other could take one for each.
const ROUNDS: usize = 6;

type Ranges = ValMap<Range>;

pub fn remove_proved_checks(graph: &mut Graph) {
    let mut ranges = ValMap::new(graph, Range::ANY);
    for value in graph.values() {
        if let (Some(number), Class::Int) = (graph.bits(value), graph[value].class) {
            ranges[value] = Range::new(number, number);
        }
    }
    graph.proved_ranges.iter().for_each(|&(value, range)| ranges[value] = range);
    rewrite(graph, 0, &mut ranges);
    if graph.blocks.len() > 1 {
        for (&param, range) in graph.blocks[1].params.iter().zip(of_loop_params(graph, &ranges)) {
            ranges[param] = range;
        }
        rewrite(graph, 1, &mut ranges);
    }
}

fn of_loop_params(graph: &Graph, on_entry: &Ranges) -> Vec<Range> {
    let params = graph.loop_params();
    let iterate = |assumed: &[Range]| -> Vec<Range> {
        let mut ranges = on_entry.clone();
        params.iter().zip(assumed).for_each(|(of, &range)| ranges[of.param] = range);
        let mut reached: Vec<_> = params.iter().map(|of| on_entry[of.first]).collect();
        flow_round(graph, 1, ranges, &mut reached);
        reached
    };
    let mut assumed: Vec<_> = params.iter().map(|of| on_entry[of.first]).collect();
    for _ in 0..ROUNDS {
        let reached = iterate(&assumed);
        if assumed.iter().zip(&reached).all(|(&assumed, &reached)| assumed.join(reached) == assumed) {
            return reached;
        }
        assumed.iter_mut().zip(reached).for_each(|(assumed, reached)| *assumed = assumed.widened_to(reached));
    }
    iterate(&vec![Range::ANY; params.len()])
}

/// Widens `reached` by the arguments of each back edge in `block` and its branches.
fn flow_round(graph: &Graph, block: usize, mut ranges: Ranges, reached: &mut [Range]) {
    let mut branches = Vec::new();
    for &value in &graph.blocks[block].body {
        if let Some((branch, known)) = fork(graph, value, &ranges, &mut branches) {
            flow_round(graph, branch, known, reached);
        }
        flow(&graph[value], value, &mut ranges);
    }
    let arguments = graph.blocks[block].jump.iter().flatten();
    reached.iter_mut().zip(arguments).for_each(|(range, &again)| *range = range.join(ranges[again]));
}

/// The branch that `value` is the first to lead to, and what is true there.
fn fork(graph: &Graph, value: Val, ranges: &Ranges, seen: &mut Vec<usize>) -> Option<(usize, Ranges)> {
    let (branch, ins) = (graph.branch_from(value).filter(|branch| !seen.contains(branch))?, graph[value]);
    seen.push(branch);
    let mut ranges = ranges.clone();
    ranges.grow(graph, Range::ANY);
    if let (Op::Guard(condition), Op::DECIDES) = (ins.op, ins.imm) {
        flow(&Ins { op: Op::Guard(condition.negated()), ..ins }, value, &mut ranges);
    }
    Some((branch, ranges))
}

fn rewrite(graph: &mut Graph, block: usize, ranges: &mut Ranges) {
    let (mut body, mut branches) = (std::mem::take(&mut graph.blocks[block].body), Vec::new());
    body.retain(|&value| {
        if let Some((branch, mut known)) = fork(graph, value, ranges, &mut branches) {
            rewrite(graph, branch, &mut known);
        }
        let ins = graph[value];
        let is_integer = |operand: &Val| graph[*operand].class == Class::Int;
        let (true, &[a, b]) = (ins.operands.iter().all(is_integer), &ins.operands[..]) else {
            flow(&ins, value, ranges);
            return true;
        };
        let (x, y) = (ranges[a], ranges[b]);
        if matches!(ins.op, Op::Guard(condition) if always_holds(condition, x, y)) {
            return false;
        }
        flow(&ins, value, ranges);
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
            _ => return true,
        };
        graph[value] = Ins { op, operands: [a, b][..].into(), imm, exit: None, ..ins };
        true
    });
    graph.blocks[block].body = body;
    ranges.grow(graph, Range::ANY);
}

/// Updates `ranges` with what is true after `ins`.
fn flow(ins: &Ins, value: Val, ranges: &mut Ranges) {
    let result = match (ins.op, &ins.operands[..]) {
        (Op::Guard(condition), &[a, b]) => {
            (ranges[a], ranges[b]) = narrowed(condition, ranges[a], ranges[b]);
            return;
        }
        (Op::Load(Field::Used | Field::Holes | Field::PushLimit), _) => Range::new(0, MAX_ELEMENTS as i64),
        (Op::Load(Field::BoolElement) | Op::Compare(_), _) => Range::new(0, 1),
        (Op::Load(field), _) if field.bytes() < 8 => Range::new(0, (1 << (8 * field.bytes())) - 1),
        (Op::Call(Helper::FindInt | Helper::FindString | Helper::FindSameString | Helper::NextPosition), _) => {
            Range::new(-1, MAX_ELEMENTS as i64)
        }
        (op, &[a, b]) => arithmetic(op, ranges[a], ranges[b]),
        _ => Range::ANY,
    };
    ranges[value] = ranges[value].meet(result);
}

/// The least and greatest true result of an addition, a subtraction or a multiplication.
fn exact(op: Op, a: Range, b: Range) -> Option<(i128, i128)> {
    let [a_low, a_high, b_low, b_high] = [a.low, a.high, b.low, b.high].map(i128::from);
    match op {
        Op::Add | Op::AddChecked => Some((a_low + b_low, a_high + b_high)),
        Op::Sub | Op::SubChecked => Some((a_low - b_high, a_high - b_low)),
        Op::Mul | Op::MulChecked => {
            let corners = [a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high];
            corners.into_iter().min().zip(corners.into_iter().max())
        }
        Op::ShiftLeft if b.low >= 0 && b.high < 63 => exact(Op::Mul, a, Range::new(1 << b.low, 1 << b.high)),
        _ => None,
    }
}

fn arithmetic(op: Op, a: Range, b: Range) -> Range {
    if let Some((low, high)) = exact(op, a, b) {
        let (range, is_checked) =
            (Range::clamped(low, high), matches!(op, Op::AddChecked | Op::SubChecked | Op::MulChecked));
        return if is_checked || range.is_all_of(low, high) { range } else { Range::ANY };
    }
    match op {
        Op::And if a.low >= 0 && b.low >= 0 => Range::new(0, a.high.min(b.high)),
        Op::And if a.low >= 0 || b.low >= 0 => Range::new(0, if a.low >= 0 { a.high } else { b.high }),
        Op::Or | Op::Xor if a.low >= 0 && b.low >= 0 => {
            Range::new(0, (u64::MAX >> (a.high | b.high | 1).leading_zeros()) as i64)
        }
        Op::ShiftRight if b.low >= 0 && b.high < 64 => {
            Range::new((a.low >> b.low).min(a.low >> b.high), (a.high >> b.low).max(a.high >> b.high))
        }
        Op::Div if b.low > 0 => Range::new((a.low / b.low).min(a.low / b.high), (a.high / b.low).max(a.high / b.high)),
        Op::Rem => {
            // The remainder has the dividend's sign, and is nearer to zero than both operands.
            let largest = (b.low.unsigned_abs().max(b.high.unsigned_abs()).max(1) - 1) as i64;
            Range::new(a.low.max(-largest).min(0), a.high.min(largest).max(0))
        }
        Op::Min => Range::new(a.low.min(b.low), a.high.min(b.high)),
        Op::Max => Range::new(a.low.max(b.low), a.high.max(b.high)),
        _ => Range::ANY,
    }
}

fn always_holds(condition: Condition, a: Range, b: Range) -> bool {
    match condition {
        Condition::Equal => a.low == a.high && a == b,
        Condition::NotEqual => a.high < b.low || b.high < a.low,
        Condition::Less => a.high < b.low,
        Condition::LessOrEqual => a.high <= b.low,
        Condition::Greater => a.low > b.high,
        Condition::GreaterOrEqual => a.low >= b.high,
        Condition::Below => a.low >= 0 && a.high < b.low,
        _ => false,
    }
}

/// The ranges of two operands of which `condition` holds.
fn narrowed(condition: Condition, a: Range, b: Range) -> (Range, Range) {
    let ordered = |a: Range, b: Range, gap: i64| {
        (
            a.meet(Range::new(i64::MIN, b.high.saturating_sub(gap))),
            b.meet(Range::new(a.low.saturating_add(gap), i64::MAX)),
        )
    };
    let reversed = |(b, a)| (a, b);
    match condition {
        Condition::Equal => (a.meet(b), b.meet(a)),
        Condition::NotEqual if b.low == b.high && a.low == b.low && a.low < a.high => {
            (Range::new(a.low + 1, a.high), b)
        }
        Condition::Less => ordered(a, b, 1),
        Condition::LessOrEqual => ordered(a, b, 0),
        Condition::Greater => reversed(ordered(b, a, 1)),
        Condition::GreaterOrEqual => reversed(ordered(b, a, 0)),
        Condition::Below if b.low >= 0 => ordered(a.meet(Range::new(0, i64::MAX)), b, 1),
        _ => (a, b),
    }
}

impl Range {
    fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    fn clamped(low: i128, high: i128) -> Self {
        let clamp = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Self::new(clamp(low), clamp(high))
    }

    fn is_all_of(self, low: i128, high: i128) -> bool {
        (i128::from(self.low), i128::from(self.high)) == (low, high)
    }

    fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The values in both. With none, the code that follows never runs, and `self` does as well as any range.
    fn meet(self, other: Self) -> Self {
        Some(Self::new(self.low.max(other.low), self.high.min(other.high)))
            .filter(|both| both.low <= both.high)
            .unwrap_or(self)
    }

    fn widened_to(self, reached: Self) -> Self {
        let low = if reached.low >= self.low {
            self.low
        } else if reached.low >= 0 {
            0
        } else {
            i64::MIN
        };
        Self::new(low, if reached.high <= self.high { self.high } else { i64::MAX })
    }
}
