//! Executable memory: one reserved range, whose pages are never writable and executable at once.

use std::ops::Range;
use std::ptr;

use crate::stats::Abort;

const PAGE: usize = 4096;
/// Traces start on a cache line, so that the alignment of their loops holds.
const ALIGNMENT: usize = 64;

pub struct Arena {
    start: usize,
    size: usize,
    /// In order, and none touches the next.
    free: Vec<Range<usize>>,
}

impl Arena {
    pub fn new(size: usize) -> Result<Self, Abort> {
        // Just below the program, helpers are within reach of a 32-bit call. The kernel may pick another place.
        let hint = (Self::new as *const () as usize).saturating_sub(size + (256 << 20)) & !(PAGE - 1);
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: without `MAP_FIXED`, a new mapping replaces nothing.
        let start = unsafe { libc::mmap(hint as *mut _, size, libc::PROT_NONE, flags, -1, 0) };
        if start == libc::MAP_FAILED {
            Err(Abort::NoExecutableMemory)
        } else {
            let start = start as usize;
            Ok(Self { start, size, free: Vec::from_iter(Some(start..start + size)) })
        }
    }

    /// The lowest address that is free.
    pub fn next_address(&self) -> usize {
        self.free.first().map_or(self.end(), |range| range.start)
    }

    pub fn end(&self) -> usize {
        self.start + self.size
    }

    /// Takes the lowest place that is large enough.
    pub fn reserve(&mut self, bytes: usize) -> Result<Range<usize>, Abort> {
        let bytes = bytes.next_multiple_of(ALIGNMENT);
        let index = self.free.iter().position(|range| range.len() >= bytes).ok_or(Abort::ArenaFull)?;
        let start = self.free[index].start;
        self.free[index].start += bytes;
        if self.free[index].is_empty() {
            self.free.remove(index);
        }
        Ok(start..start + bytes)
    }

    /// Nothing runs the code there, or will.
    pub fn give_back(&mut self, mut range: Range<usize>) {
        let mut index = self.free.partition_point(|free| free.start < range.start);
        if self.free.get(index).is_some_and(|next| next.start == range.end) {
            range.end = self.free.remove(index).end;
        }
        if index > 0 && self.free[index - 1].end == range.start {
            index -= 1;
            range.start = self.free.remove(index).start;
        }
        self.free.insert(index, range);
    }

    /// Points jumps at `target`. Each is given by the address just after its 32-bit displacement.
    pub fn redirect(&mut self, jumps: &[usize], target: usize) -> Result<(), Abort> {
        let displacements: Vec<_> = jumps.iter().map(|&end| (target.wrapping_sub(end) as i32).to_le_bytes()).collect();
        self.write(&jumps.iter().zip(&displacements).map(|(&end, bytes)| (end - 4, &bytes[..])).collect::<Vec<_>>())
    }

    pub fn write(&mut self, pieces: &[(usize, &[u8])]) -> Result<(), Abort> {
        let low = pieces.iter().map(|&(address, _)| address).min().unwrap_or(self.start) & !(PAGE - 1);
        let high = pieces.iter().map(|(address, bytes)| address + bytes.len()).max().unwrap_or(low);
        assert!(self.start <= low && high <= self.start + self.size, "the write is inside the arena");
        // SAFETY: the pages are this arena's. Only this thread runs them, and it is here.
        let protect = |protection| unsafe { libc::mprotect(low as *mut _, high - low, protection) } == 0;
        if !protect(libc::PROT_READ | libc::PROT_WRITE) {
            return Err(Abort::NoExecutableMemory);
        }
        for (address, bytes) in pieces {
            // SAFETY: the range was checked and made writable above, and no Rust reference points into it.
            unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), *address as *mut u8, bytes.len()) };
        }
        if protect(libc::PROT_READ | libc::PROT_EXEC) { Ok(()) } else { Err(Abort::NoExecutableMemory) }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // SAFETY: the mapping is ours, and the JIT that could run its code is going away.
        unsafe { libc::munmap(self.start as *mut _, self.size) };
    }
}
