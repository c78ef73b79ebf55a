//! The inline paths of quick helpers. Each leaves its result in `rax`, or else jumps to a rare path, which saves the
//! registers that are in use and calls the helper after all.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};
use minivm_runtime::value::IdTable;
use minivm_runtime::value::array::{Bucket, Layout, Storage};
use minivm_runtime::{Object, Str, Tag, Value, heap};

use super::emit::Emitter;
use super::{CALLER_SAVED, FLOATS, RAX, RCX, code};
use crate::helpers::Helper;
use crate::ir::Ins;
use crate::memo::Memo;
use crate::regalloc::{Location, Placed, Register};

const LENGTH: i32 = Str::LEN_OFFSET as i32;
const FREE_ID: i8 = IdTable::FREE_ID_OFFSET as i8;
const ID_ENTRIES: i8 = IdTable::START_OFFSET as i8;
const BYTES: i32 = Str::BYTES_OFFSET as i32;

impl Emitter<'_> {
    pub(super) fn quick_call(&mut self, helper: Helper, ins: &Ins, placed: &Placed, to: u8) {
        let (slow, done) = (self.ops.new_dynamic_label(), self.ops.new_dynamic_label());
        let (operands, count, live) = (placed.operands, ins.operands.len(), placed.live & CALLER_SAVED);
        let mut memo = None;
        match (helper, operands) {
            (Helper::StringsIdentical, [Location::Register(a), b, ..] | [b, Location::Register(a), ..]) => {
                self.strings_identical(code(a), b, slow)
            }
            (Helper::FindSameString, [Location::Register(array), key, ..]) => {
                self.find_same_string(code(array), key, slow)
            }
            (Helper::IsTruthy, [Location::Register(string), ..]) => self.is_truthy(code(string)),
            (Helper::Separate, [Location::Register(array), ..]) => {
                asm!(self.ops; cmp DWORD [Rq(code(array))], BYTE 1; jne =>slow; mov rax, Rq(code(array)))
            }
            (
                Helper::AppendElement,
                [Location::Register(array), Location::Constant(tag), value, Location::Constant(layout), ..],
            ) => self.append_element(code(array), Layout::ALL[layout as usize], tag as i8, value, slow),
            (Helper::TakeId, _) => self.take_id(to, slow),
            (Helper::ReturnId, [Location::Register(id), ..]) => self.return_id(code(id)),
            (
                Helper::AllocateObject,
                [Location::Register(id), Location::Constant(class), Location::Constant(slots), ..],
            ) if let Some(list) = heap::free_list(Object::offset_of(slots as u32)) => {
                self.allocate_object(code(id), class, slots as i32, list, slow)
            }
            (Helper::AppendByte, [Location::Register(string), byte, ..]) => self.append_byte(code(string), byte, slow),
            (_, [Location::Register(key), ..])
                if let (true, Location::Constant(table)) = (helper.is_memoized(), operands[count.max(1) - 1]) =>
            {
                self.find_memo(code(key), table);
                asm!(self.ops; cmp [rcx], Rq(code(key)); jne =>slow; mov rax, [BYTE rcx + 8]);
                memo = Some(code(key));
            }
            _ => asm!(self.ops; jmp =>slow),
        }
        asm!(self.ops; =>done; mov Rq(to), rax);
        self.out_of_line(slow, done, move |emitter, back| {
            let (ints, floats) = (Register::each(live & !FLOATS).map(code), Register::each(live & FLOATS).map(code));
            let pushed: Vec<_> = ints.chain(memo.iter().flat_map(|&key| [key, RCX])).collect();
            let floats: Vec<_> = floats.zip((0..).step_by(8)).collect();
            // The stack stays aligned for the call.
            let float_bytes = 8 * (floats.len() + (pushed.len() + floats.len()) % 2) as i32;
            let (kept, for_memo) = pushed.split_at(pushed.len() - if memo.is_some() { 2 } else { 0 });
            emitter.adjust_stack(-float_bytes);
            floats.iter().for_each(|&(register, at): &(u8, i32)| asm!(emitter.ops; movsd [rsp + at], Rx(register)));
            pushed.iter().for_each(|&register| asm!(emitter.ops; push Rq(register)));
            emitter.call_helper(helper, &operands[..count]);
            if !for_memo.is_empty() {
                asm!(emitter.ops; pop rcx; pop QWORD [rcx]; mov [BYTE rcx + 8], rax);
            }
            kept.iter().rev().for_each(|&register| asm!(emitter.ops; pop Rq(register)));
            floats.iter().for_each(|&(register, at)| asm!(emitter.ops; movsd Rx(register), [rsp + at]));
            emitter.adjust_stack(float_bytes);
            asm!(emitter.ops; jmp =>back);
        });
    }

    /// Leaves in `rcx` the address of the entry that `key` would have.
    fn find_memo(&mut self, key: u8, table: i64) {
        const _: () = assert!(size_of::<Memo>() == Memo::ENTRIES * 16);
        self.load_constant(RCX, table);
        asm!(self.ops
            ; imul eax, Rd(key), 0x9e37_79b1_u32 as i32
            ; shr eax, (32 - Memo::ENTRIES.ilog2()) as i8
            ; shl eax, 4
            ; add rcx, rax
        );
    }

    /// Only strings of one length above one, with the same first byte, need the helper.
    fn strings_identical(&mut self, a: u8, b: Location, slow: DynamicLabel) {
        let b = self.in_register(b, RCX);
        asm!(self.ops
            ; mov eax, [Rq(a) + LENGTH]
            ; cmp eax, [Rq(b) + LENGTH]
            ; jne BYTE >decided
            ; test eax, eax
            ; jz BYTE >decided
            ; movzx eax, BYTE [Rq(a) + BYTES]
            ; cmp al, [Rq(b) + BYTES]
            ; jne BYTE >decided
            ; cmp Rq(a), Rq(b)
            ; je BYTE >decided
            ; cmp DWORD [Rq(a) + LENGTH], BYTE 1
            ; jne =>slow
            ; decided:
            ; sete al
            ; movzx eax, al
        );
    }

    /// Looks only at the first place in the index, and only for the very same string.
    fn find_same_string(&mut self, array: u8, key: Location, slow: DynamicLabel) {
        let (capacity, data) = (Storage::CAPACITY_OFFSET as i32, Storage::DATA_OFFSET as i32);
        let bucket_shift = size_of::<Bucket>().ilog2() as i8;
        let hashed = self.in_register(key, RAX);
        asm!(self.ops
            ; mov eax, [Rq(hashed) + Str::HASH_OFFSET as i32]
            ; mov ecx, [Rq(array) + capacity]
            ; lea ecx, [rcx + rcx - 1]
            ; and eax, ecx
            // The index follows the buckets.
            ; lea rax, [rax + rcx * 4 + 4]
            ; shl rax, 2
            ; add rax, [Rq(array) + data]
            ; and ecx, [rax]
            ; jz =>slow
            ; dec ecx
            ; shl rcx, bucket_shift
            ; add rcx, [Rq(array) + data]
        );
        const _: () = assert!(size_of::<Bucket>() == 2 * 4 * size_of::<u32>());
        let key = self.in_register(key, RAX);
        asm!(self.ops
            ; cmp [rcx + Bucket::KEY_OFFSET as i32], Rq(key)
            ; jne =>slow
            ; cmp BYTE [rcx + Bucket::KEY_TAG_OFFSET as i32], Tag::String as i8
            ; jne =>slow
            ; mov rax, rcx
            ; sub rax, [Rq(array) + data]
            ; shr rax, bucket_shift
        );
    }

    fn is_truthy(&mut self, string: u8) {
        asm!(self.ops
            ; mov eax, [BYTE Rq(string) + LENGTH as i8]
            ; cmp eax, BYTE 1
            ; jne BYTE >decided
            ; movzx eax, BYTE [BYTE Rq(string) + BYTES as i8]
            ; xor eax, BYTE b'0' as i8
            ; decided:
        );
    }

    /// For an unshared list of `layout` that has room.
    fn append_element(&mut self, array: u8, layout: Layout, tag: i8, value: Location, slow: DynamicLabel) {
        const USED: i8 = Storage::USED_OFFSET as i8;
        asm!(self.ops
            ; cmp DWORD [Rq(array)], BYTE 1
            ; jne =>slow
            ; cmp BYTE [BYTE Rq(array) + Storage::LAYOUT_OFFSET as i8], layout as i8
            ; jne =>slow
            ; mov ecx, [BYTE Rq(array) + USED]
            ; cmp ecx, [BYTE Rq(array) + Storage::PUSH_LIMIT_OFFSET as i8]
            ; jae =>slow
            ; inc DWORD [BYTE Rq(array) + USED]
            ; shl rcx, layout.stride().ilog2() as i8
            ; add rcx, [BYTE Rq(array) + Storage::DATA_OFFSET as i8]
        );
        let value = self.in_register(value, RAX);
        match layout {
            Layout::Bools => asm!(self.ops; mov [rcx], Rb(value)),
            Layout::Mixed => asm!(self.ops; mov [rcx], Rq(value); mov BYTE [rcx + Value::TAG_OFFSET as i32], tag),
            _ => asm!(self.ops; mov [rcx], Rq(value)),
        }
        asm!(self.ops; mov rax, Rq(array));
    }

    fn take_id(&mut self, to: u8, slow: DynamicLabel) {
        self.load_constant(RCX, IdTable::address() as i64);
        asm!(self.ops
            ; mov eax, [BYTE rcx + FREE_ID]
            ; test eax, eax
            ; jz =>slow
            ; mov Rq(to), [BYTE rcx + ID_ENTRIES]
            ; mov Rq(to), [BYTE Rq(to) + rax * 8 - 8]
            ; shr Rq(to), 1
            ; mov [BYTE rcx + FREE_ID], Rd(to)
        );
    }

    fn return_id(&mut self, id: u8) {
        self.load_constant(RCX, IdTable::address() as i64);
        asm!(self.ops
            ; mov eax, [BYTE rcx + FREE_ID]
            ; mov [BYTE rcx + FREE_ID], Rd(id)
            ; lea rax, [BYTE rax + rax + 1]
            ; mov rcx, [BYTE rcx + ID_ENTRIES]
            ; mov [BYTE rcx + Rq(id) * 8 - 8], rax
        );
    }

    fn allocate_object(&mut self, id: u8, class: i64, slots: i32, free_list: usize, slow: DynamicLabel) {
        const _: () = assert!(Object::SLOT_COUNT_OFFSET + 16 == Object::SLOTS_OFFSET);
        self.load_constant(RCX, free_list as i64);
        // The scratch float register carries the link, since no other is left.
        asm!(self.ops; mov rax, [rcx]; test rax, rax; jz =>slow; movq xmm15, [rax]; movq [rcx], xmm15);
        let idle = i32::try_from(heap::idle_bytes() as i64 - free_list as i64).expect("both are in the heap's state");
        asm!(self.ops; sub QWORD [rcx + idle], Object::offset_of(slots as u32) as i32);
        self.load_constant(RCX, (IdTable::address() + IdTable::START_OFFSET) as i64);
        asm!(self.ops; mov rcx, [rcx]; mov [BYTE rcx + Rq(id) * 8 - 8], rax);
        self.load_constant(RCX, class);
        asm!(self.ops
            ; mov DWORD [rax], 1
            ; mov [BYTE rax + Object::ID_OFFSET as i8], Rd(id)
            ; mov [BYTE rax + Object::CLASS_OFFSET as i8], rcx
            ; mov QWORD [BYTE rax + Object::SLOT_COUNT_OFFSET as i8], slots
            ; mov QWORD [BYTE rax + Object::SLOT_COUNT_OFFSET as i8 + 8], 0
        );
    }

    fn append_byte(&mut self, string: u8, byte: Location, slow: DynamicLabel) {
        asm!(self.ops
            ; cmp DWORD [Rq(string)], BYTE 1
            ; jne =>slow
            ; mov eax, [Rq(string) + LENGTH]
            ; cmp eax, [Rq(string) + Str::CAPACITY_OFFSET as i32]
            ; jae =>slow
        );
        let byte = self.in_register(byte, RCX);
        asm!(self.ops
            ; mov [Rq(string) + rax + BYTES], Rb(byte)
            ; inc eax
            ; mov [Rq(string) + LENGTH], eax
            ; mov DWORD [Rq(string) + Str::HASH_OFFSET as i32], 0
            ; mov rax, Rq(string)
        );
    }
}
