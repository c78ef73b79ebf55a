//! Lowering: spells out the runtime's short paths as IR, with a cold block for each that has to call Rust after all.
//!
//! Afterwards no instruction knows how a value is counted, allocated or searched, and so no target has to.

mod arrays;
mod calls;
mod counts;
mod cursor;
mod hashes;
mod objects;
mod strings;

use cursor::Cursor;
use minivm_runtime::heap;

use crate::ir::{self, Flow, Graph, Helper, Op, Val};

/// Where the state lies that the short paths use. All of it belongs to the VM's thread.
#[derive(Clone, Copy)]
pub struct Runtime {
    pub interrupt_flag: i64,
    /// The byte that says whether releases are being noted, if they ever are.
    pub notes_flag: Option<i64>,
    pub byte_strings: i64,
    pub id_table: i64,
    pub idle_bytes: i64,
    pub free_lists: heap::FreeLists,
    /// The first operand of `FinishCall`.
    pub tracer: i64,
}

/// Returns the graph's new shape.
pub fn lower(graph: &mut Graph, flow: &Flow, runtime: &Runtime) -> Flow {
    for &block in &flow.order {
        let (body, edges) = (std::mem::take(&mut graph[block].body), std::mem::take(&mut graph[block].edges));
        graph[block].body.reserve(body.len());
        let mut cursor = Cursor::new(graph, runtime, block);
        body.into_iter().for_each(|value| cursor.lower(value));
        let last = cursor.block;
        graph[last].edges = edges;
    }
    debug_assert_eq!(ir::verify(graph), Ok(()));
    Flow::new(graph)
}

impl Cursor<'_> {
    fn lower(&mut self, value: Val) {
        let ins = self.graph[value];
        self.origin = ins.origin;
        match ins.op {
            Op::Retain => self.retain(&ins),
            Op::Release | Op::ReleaseInTurn => self.release(&ins),
            Op::RetainAny => self.retain_any(&ins),
            Op::ReleaseAny | Op::ReleaseAnyInTurn => self.release_any(&ins),
            Op::ReleaseSlot | Op::ReleaseSlotInTurn => self.release_slot(&ins),
            Op::ByteString => self.byte_string(value),
            Op::CallFunction => self.call_function(value),
            Op::Call(Helper::OpenFrame) => self.open_frame(value),
            Op::Call(Helper::StringsIdentical) => self.strings_identical(value),
            Op::Call(Helper::IsTruthy) => self.is_truthy(value),
            Op::Call(Helper::AppendByte) => self.append_byte(value),
            Op::Call(Helper::FindSameString) => self.find_same_string(value),
            Op::Call(Helper::FindSmallInt) => self.find_small_int(value),
            Op::Call(Helper::Separate) => self.separate(value),
            Op::Call(Helper::AppendElement | Helper::InsertPastEnd) => self.append_element(value),
            Op::Call(Helper::AppendField) => self.append_field(value),
            Op::Call(Helper::LeavesToMagic) => self.leaves_to_magic(value),
            Op::Call(Helper::NewList) => self.new_list(value),
            Op::Call(Helper::TakeId) => self.take_id(value),
            Op::Call(Helper::ReturnId) => self.return_id(&ins),
            Op::Call(Helper::AllocateObject) => self.allocate_object(value),
            Op::Call(Helper::IsA | Helper::HasSlotOf | Helper::FindMethod | Helper::FindConstant) => self.recall(value),
            Op::Guard(_) => self.keep_guard(value),
            _ => self.keep(value),
        }
    }
}
