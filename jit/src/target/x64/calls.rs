//! The calling conventions: of Rust's helpers, and of compiled code.

use dynasmrt::DynasmApi;
use smallvec::SmallVec;

use super::arithmetic::Code;
use super::assembler::{Access, Address};
use super::emit::Emitter;
use super::{CALLER_SAVED, FLOATS, RAX, RBX, RCX, RDI, RDX, RSI, code, general};
use crate::ir::{Helper, Ins};
use crate::regalloc::{Location, Move, Placed, Register};

const ARGUMENTS: [u8; 6] = [RDI, RSI, RDX, RCX, 8, 9];
/// Where compiled code returns a payload. It is the allocator's first choice, so often nothing has to move.
const RESULT: u8 = RSI;

impl Emitter<'_> {
    fn call(&mut self, target: usize) {
        self.transfer(target, true);
    }

    fn pass(&mut self, ins: &Ins, placed: &Placed, registers: &[u8]) {
        let operands = placed.operands[..ins.operands.len()].iter().zip(registers);
        let moves: SmallVec<[_; 6]> =
            operands.map(|(&from, &to)| Move { from, to: Location::Register(general(to)) }).collect();
        self.copy_all(&moves);
    }

    /// Leaves the flags alone.
    fn take_result(&mut self, placed: &Placed) {
        if let Some(result) = placed.result.filter(|_| self.intervals.of[placed.value].mentions > 0) {
            asm!(self.ops; mov Rq(code(result)), rax);
        }
    }

    /// Returns the condition on which the helper has declined, if it can.
    pub(super) fn call_helper(&mut self, helper: Helper, ins: &Ins, placed: &Placed) -> Option<Code> {
        self.pass(ins, placed, &ARGUMENTS);
        self.call(match helper {
            Helper::CallDirectly | Helper::CallDirectlyOnScalars => ins.imm as usize,
            _ => (self.setting.helper_address)(helper),
        });
        if helper.may_decline() {
            asm!(self.ops; test edx, edx);
        }
        self.take_result(placed);
        helper.may_decline().then_some(Code::NOT_EQUAL)
    }

    pub(super) fn call_keeping_registers(&mut self, helper: Helper, ins: &Ins, placed: &Placed) {
        let live = placed.live & CALLER_SAVED;
        // Releases are so many that they share the code that saves registers.
        if helper == Helper::Release {
            let stubs = self.setting.stubs;
            self.pass(ins, placed, &[RAX, RCX]);
            return self.call(if live & FLOATS == 0 { stubs.release } else { stubs.release_keeping_floats });
        }
        let ints: Vec<_> = Register::each(live & !FLOATS).map(code).collect();
        let floats: Vec<(u8, i32)> = Register::each(live & FLOATS).map(code).zip((0..).step_by(8)).collect();
        // The stack stays aligned for the call.
        let float_bytes = 8 * (floats.len() + (ints.len() + floats.len()) % 2) as i32;
        let saved_bytes = float_bytes + 8 * ints.len() as i32;
        self.adjust_stack(-float_bytes);
        floats.iter().for_each(|&(register, at)| asm!(self.ops; movsd [rsp + at], Rx(register)));
        ints.iter().for_each(|&register| asm!(self.ops; push Rq(register)));
        self.frame_bytes += saved_bytes;
        self.pass(ins, placed, &ARGUMENTS);
        self.frame_bytes -= saved_bytes;
        self.call((self.setting.helper_address)(helper));
        ints.iter().rev().for_each(|&register| asm!(self.ops; pop Rq(register)));
        floats.iter().for_each(|&(register, at)| asm!(self.ops; movsd Rx(register), [rsp + at]));
        self.adjust_stack(float_bytes);
        self.take_result(placed);
    }

    pub(super) fn call_code(&mut self, code: Location, window: i32, placed: &Placed) -> Code {
        let code = self.in_register(code, RCX);
        self.access(Access::Address(RBX), Address::Based(RBX, window));
        asm!(self.ops; call Rq(code));
        self.access(Access::Address(RBX), Address::Based(RBX, -window));
        if let Some(result) = placed.result {
            self.copy_int(super::code(result), Location::Register(general(RESULT)));
        }
        asm!(self.ops; test eax, eax);
        Code::NOT_EQUAL
    }

    pub(super) fn link(&mut self, code: Location) {
        let code = self.in_register(code, RAX);
        self.adjust_stack(self.frame_bytes);
        asm!(self.ops; jmp Rq(code));
    }

    pub(super) fn finish_frame(&mut self, payload: Location) {
        self.copy_int(RESULT, payload);
        const _: () = assert!(crate::ir::Op::RETURNED == 0);
        self.adjust_stack(self.frame_bytes);
        asm!(self.ops; xor eax, eax; ret);
    }

    /// Returns the condition on which the second limit has been passed.
    pub(super) fn check_stacks(&mut self, placed: &Placed) -> Code {
        let [Location::Constant(native), Location::Constant(frames), Location::Constant(end), ..] = placed.operands
        else {
            unreachable!("the operands are constants")
        };
        self.load_constant(RAX, native);
        asm!(self.ops; cmp rsp, [rax]);
        self.fail_if(Code::BELOW);
        let limit = Address::Based(RAX, i32::try_from(frames - native).expect("both are in the VM"));
        let top = if end == 0 { RBX } else { RCX };
        if end != 0 {
            asm!(self.ops; lea rcx, [rbx + end as i32]);
        }
        self.access(Access::Compare(top), limit);
        Code::BELOW
    }
}
