//! Checks that a graph is well formed: blocks end properly, definitions dominate their uses, and classes agree.

use super::{BlockId, Class, Edge, Flow, Graph, Ins, Op, Part, Val, ValMap};

struct Verifier<'a> {
    graph: &'a Graph,
    flow: Flow,
    /// The block from whose start, or else from the definition in which, each value can be used.
    homes: ValMap<Option<BlockId>>,
}

pub fn verify(graph: &Graph) -> Result<(), String> {
    let mut verifier = Verifier { graph, flow: Flow::new(graph), homes: ValMap::new(graph, None) };
    if !verifier.flow.predecessors(BlockId::ENTRY).is_empty() {
        return Err("an edge leads to the entry".into());
    }
    for block in verifier.flow.order.clone() {
        verifier.block(block).map_err(|problem| format!("block {}: {problem}", block.index()))?;
    }
    Ok(())
}

impl Verifier<'_> {
    fn define(&mut self, value: Val, block: BlockId) -> Result<(), String> {
        match self.homes[value].replace(block) {
            None => Ok(()),
            Some(_) => Err(format!("{value:?} is defined twice")),
        }
    }

    fn expect_available(&self, value: Val, block: BlockId) -> Result<(), String> {
        let is_defined = self.homes[value].is_some_and(|home| self.flow.dominates(home, block));
        if self.graph.is_fixed(value) || is_defined && self.graph[value].class != Class::None {
            Ok(())
        } else {
            Err(format!("{value:?} is used where it is not defined"))
        }
    }

    fn block(&mut self, id: BlockId) -> Result<(), String> {
        let (graph, block) = (self.graph, &self.graph[id]);
        for &param in &block.params {
            if graph[param].op != Op::Param {
                return Err(format!("{param:?} is no parameter"));
            }
            self.define(param, id)?;
        }
        let (&last, others) = block.body.split_last().ok_or("it is empty")?;
        if !graph[last].ends_block() || others.iter().any(|&value| graph[value].ends_block()) {
            return Err("it has to end at its last instruction, and only there".into());
        }
        for &value in &block.body {
            let ins = &graph[value];
            self.instruction(ins, id).map_err(|problem| format!("{problem}: {value:?} = {ins:?}"))?;
            if value != last {
                self.define(value, id)?;
            }
        }
        self.edges(id, last)
    }

    fn instruction(&self, ins: &Ins, block: BlockId) -> Result<(), String> {
        let (graph, signature) = (self.graph, ins.op.signature());
        if matches!(ins.op, Op::Const | Op::Frame | Op::Param) {
            return Err("it does not belong in a body".into());
        }
        for used in ins.operands.iter().copied().chain(graph.exit_values(ins)) {
            self.expect_available(used, block)?;
        }
        let count = match ins.op {
            Op::Call(helper) | Op::RareCall(helper) => helper.operand_names().len(),
            _ => signature.operands.len(),
        };
        if ins.operands.len() != count {
            return Err(format!("it takes {count} operands"));
        }
        let wanted = |index: usize| match ins.op {
            Op::Compare(condition) | Op::Guard(condition) if condition.is_float() => Some(Class::Float),
            Op::Store(field) | Op::Assume(field) if field.bytes() == 8 => signature.operands[index],
            Op::Bits => None,
            _ => signature.operands.get(index).copied().flatten().or(Some(Class::Int)),
        };
        let suits = |(index, &operand): (usize, &Val)| wanted(index).is_none_or(|class| class == graph[operand].class);
        if !ins.operands.iter().enumerate().all(suits) {
            return Err("an operand has the wrong class".into());
        }
        if signature.result.map_or(ins.class == Class::None, |class| class != ins.class) {
            return Err("its result has the wrong class".into());
        }
        let needs_exit = matches!(ins.op, Op::Leave | Op::CallFunction | Op::CheckStacks | Op::Landing);
        match ins.exit.map(|exit| &graph[exit]) {
            None if needs_exit => Err("it lacks an exit".into()),
            Some(_) if !needs_exit && !ins.op.can_fail() => Err("it has an exit that it cannot take".into()),
            Some(exit)
                if exit.parts.iter().any(|part| matches!(*part, Part::Sunk(index) if index >= exit.sunk.len())) =>
            {
                Err("its exit names a sunk block that it lacks".into())
            }
            _ => Ok(()),
        }
    }

    fn edges(&mut self, id: BlockId, last: Val) -> Result<(), String> {
        let (graph, edges) = (self.graph, &self.graph[id].edges);
        let has_right_number = match graph[last].op {
            Op::Jump => edges.len() == 1,
            Op::Switch => !edges.is_empty(),
            op if op.is_terminator() => edges.is_empty(),
            _ => edges.len() == 2,
        };
        if !has_right_number {
            return Err("it has the wrong number of edges".into());
        }
        for Edge { to, arguments } in edges {
            arguments.iter().try_for_each(|&argument| self.expect_available(argument, id))?;
            let classes = |values: &[Val]| values.iter().map(|&value| graph[value].class).collect::<Vec<_>>();
            if classes(arguments) != classes(&graph[*to].params) {
                return Err(format!("its arguments do not suit the parameters of block {}", to.index()));
            }
            if self.flow.is_back_edge(id, *to) && !self.flow.dominates(*to, id) {
                return Err("it is in a loop that has two entries".into());
            }
        }
        if graph[last].class == Class::None {
            return self.define(last, id);
        }
        // Only success gives a result.
        let next = edges[Edge::PASS].to;
        if self.flow.predecessors(next).len() > 1 {
            return Err("a check that has a result passes straight to a join".into());
        }
        self.define(last, next)
    }
}

#[cfg(test)]
mod tests {
    use super::verify;
    use crate::ir::text::parse;

    #[track_caller]
    fn assert_refused(problem: &str, text: &str) {
        let found = verify(&parse(text)).unwrap_err();
        assert!(found.contains(problem), "{found}");
    }

    #[test]
    fn a_value_from_one_arm_cannot_be_used_after_the_join() {
        assert_refused(
            "not defined",
            "entry(v0: int):
               guard_lt v0, 5 -> left else join
             left():
               v1 = add v0, 1
               jump join()
             join():
               link v1",
        );
    }

    #[test]
    fn a_check_has_no_result_where_it_has_failed() {
        assert_refused(
            "not defined",
            "entry(v0: int):
               v1 = add_checked v0, 1 -> fits else overflows
             fits():
               return 0
             overflows():
               link v1",
        );
    }

    #[test]
    fn arguments_have_to_suit_their_parameters() {
        assert_refused("do not suit", "entry():\n jump next(1.5)\n next(v0: int):\n return 0");
        assert_refused("do not suit", "entry():\n jump next()\n next(v0: int):\n return 0");
    }

    #[test]
    fn a_loop_has_one_entry() {
        assert_refused(
            "two entries",
            "entry(v0: int):
               guard_lt v0, 5 -> first else second
             first():
               jump second()
             second():
               jump first()",
        );
    }

    #[test]
    fn operands_have_to_suit_their_instruction() {
        assert_refused("wrong class", "entry(v0: float):\n v1 = add v0, 1\n return 0");
        assert_refused("takes 2 operands", "entry(v0: int):\n v1 = call find_int(v0)\n return 0");
        assert_refused("last instruction", "entry(v0: int):\n v1 = add v0, 1");
    }
}
