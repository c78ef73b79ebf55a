//! The code that all traces share: entering one from Rust, leaving through an exit, and freeing a value.

use dynasmrt::{DynasmApi, DynasmLabelApi};
use minivm_runtime::Frame;

use super::assembler::{Assembler, transfer};
use super::{Arena, CALLER_SAVED, FLOATS, GENERAL, code};
use crate::regalloc::{Location, Register};
use crate::stats::Abort;

/// Every register at an exit, in the allocator's numbering. The trace's native frame follows.
#[repr(C)]
pub struct SavedRegisters([u64; 2 * GENERAL.len()]);

impl SavedRegisters {
    /// The bits at `location`.
    ///
    /// # Safety
    /// `saved` comes from the exit stub of a running trace that has a frame of `frame_bytes`, and that location.
    pub unsafe fn read(saved: *const Self, frame_bytes: i32, location: Location) -> u64 {
        // SAFETY: the stub saved the registers just below the trace's frame, whose slots count down from its top.
        unsafe {
            match location {
                Location::Register(register) => (*saved).0[register.0 as usize],
                Location::Spill(slot) => {
                    saved.add(1).byte_add(frame_bytes as usize).cast::<u64>().sub(slot as usize + 1).read()
                }
                Location::Constant(bits) => bits as u64,
            }
        }
    }
}

/// The Rust that the stubs call.
pub struct Hooks {
    /// Is given `context`, the exit's number, the [`SavedRegisters`] and the root frame. Gives the status to return, and
    /// the size of the native frame that is left.
    pub take_exit: usize,
    pub context: usize,
    /// The helper `Release`.
    pub release: usize,
}

#[derive(Clone, Copy)]
pub struct Stubs {
    enter: usize,
    /// Takes the exit's number in `eax`, and returns from the trace.
    pub(super) exit: usize,
    /// Releases the block in `rax`, whose tag is in `ecx`, and keeps the other general registers.
    pub(super) release: usize,
    /// The same, and also keeps the float registers.
    pub(super) release_keeping_floats: usize,
    /// Where each of those two goes on after its call, and how much it has put on the stack by then.
    release_returns: [(usize, usize); 2],
    /// Where the traces start.
    pub(super) end: usize,
    /// The base of the `fs` segment, near which this thread's variables lie.
    pub(super) thread: usize,
}

impl Stubs {
    pub fn new(arena: &mut Arena, hooks: &Hooks) -> Result<Self, Abort> {
        let origin = arena.next_address();
        let mut ops = Assembler::new(origin);
        asm!(ops
            ; push rbx; push rbp; push r12; push r13; push r14; push r15; push rax
            ; mov rbx, rdi
            ; call rsi
            ; pop rcx; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx
            ; ret
        );

        let exit = origin + ops.offset().0;
        let saved = size_of::<SavedRegisters>() as i32;
        asm!(ops; sub rsp, saved);
        for (&register, index) in GENERAL.iter().zip(0..) {
            asm!(ops; mov [rsp + index * 8], Rq(register); movsd [rsp + 128 + index * 8], Rx(index as u8));
        }
        asm!(ops; mov rdi, QWORD hooks.context as i64; mov esi, eax; mov rdx, rsp; mov rcx, rbx);
        transfer(&mut ops, origin, hooks.take_exit, true);
        asm!(ops; lea rsp, [rsp + rdx + saved]; ret);

        let release = origin + ops.offset().0;
        asm!(ops; release:);
        // Seven registers and the return address keep the stack aligned.
        let kept: Vec<_> = Register::each(CALLER_SAVED & !FLOATS).map(code).collect();
        kept.iter().for_each(|&register| asm!(ops; push Rq(register)));
        asm!(ops; mov rdi, rax; mov esi, ecx);
        transfer(&mut ops, origin, hooks.release, true);
        let first_return = (origin + ops.offset().0, 8 * kept.len());
        kept.iter().rev().for_each(|&register| asm!(ops; pop Rq(register)));
        asm!(ops; ret);

        let release_keeping_floats = origin + ops.offset().0;
        asm!(ops; sub rsp, 15 * 8);
        Register::each(FLOATS).map(code).for_each(|number| asm!(ops; movsd [rsp + i32::from(number) * 8], Rx(number)));
        asm!(ops; call <release);
        let release_returns = [first_return, (origin + ops.offset().0, 15 * 8)];
        Register::each(FLOATS).map(code).for_each(|number| asm!(ops; movsd Rx(number), [rsp + i32::from(number) * 8]));
        asm!(ops; add rsp, 15 * 8; ret);

        // `mov rax, fs:[0]`, where the ABI has the thread keep that base.
        let read_thread = origin + ops.offset().0;
        ops.extend([0x64, 0x48, 0x8b, 0x04, 0x25, 0, 0, 0, 0]);
        asm!(ops; ret);

        let code = ops.finalize().expect("every label is defined");
        let place = arena.reserve(code.len())?;
        arena.write(&[(place.start, &code)])?;
        // SAFETY: the code above has this signature, and is now executable.
        let thread = unsafe { std::mem::transmute::<usize, extern "C" fn() -> usize>(read_thread)() };
        let end = arena.next_address();
        Ok(Self { enter: origin, exit, release, release_keeping_floats, release_returns, end, thread })
    }

    pub(super) fn contains(self, address: usize) -> bool {
        (self.enter..self.end).contains(&address)
    }

    /// Looks through the stubs that release, to where the trace that called them goes on.
    ///
    /// # Safety
    /// A frame of this thread will go on at `resumes`, with `stack` as its stack pointer.
    pub(super) unsafe fn caller_of_release(self, mut resumes: usize, mut stack: usize) -> usize {
        for (address, pushed) in self.release_returns {
            if resumes == address {
                // SAFETY: the stub's own return address lies above what it has pushed.
                resumes = unsafe { *((stack + pushed) as *const usize) };
                stack += pushed + 8;
            }
        }
        resumes
    }

    /// Runs a root trace, and returns its status.
    ///
    /// # Safety
    /// `trace` is the address of a root trace in this arena, and `frame` is at its anchor.
    pub unsafe fn enter(self, frame: Frame, trace: usize) -> u32 {
        // SAFETY: the stub has this signature and keeps the registers that the C convention asks it to.
        unsafe { std::mem::transmute::<usize, extern "C" fn(Frame, usize) -> u32>(self.enter)(frame, trace) }
    }
}
