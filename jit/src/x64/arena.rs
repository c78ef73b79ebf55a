//! Executable memory: one reserved range, whose pages are never writable and executable at once.

use std::ptr;

use crate::stats::Abort;

const PAGE: usize = 4096;
/// Traces start on a cache line, so that the alignment of their loops holds.
const ALIGNMENT: usize = 64;

pub struct Arena {
    start: usize,
    size: usize,
    used: usize,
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
            Ok(Self { start: start as usize, size, used: 0 })
        }
    }

    /// Where the next code will go.
    pub fn next_address(&self) -> usize {
        self.start + self.used
    }

    pub fn end(&self) -> usize {
        self.start + self.size
    }

    pub fn append(&mut self, code: &[u8]) -> Result<(), Abort> {
        if code.len() > self.size - self.used {
            return Err(Abort::ArenaFull);
        }
        self.write(&[(self.next_address(), code)])?;
        self.used = (self.used + code.len()).next_multiple_of(ALIGNMENT);
        Ok(())
    }

    /// Points jumps at `target`. Each is given by the address just after its 32-bit displacement.
    pub fn redirect(&mut self, jumps: &[usize], target: usize) -> Result<(), Abort> {
        let displacements: Vec<_> = jumps.iter().map(|&end| (target.wrapping_sub(end) as i32).to_le_bytes()).collect();
        self.write(&jumps.iter().zip(&displacements).map(|(&end, bytes)| (end - 4, &bytes[..])).collect::<Vec<_>>())
    }

    /// Overwrites the start of the trace at `old` with a jump. Nothing returns to those bytes, or loops to them.
    pub fn forward(&mut self, old: usize, new: usize) -> Result<(), Abort> {
        self.write(&[(old, &[0xe9]), (old + 1, &(new.wrapping_sub(old + 5) as i32).to_le_bytes())])
    }

    fn write(&mut self, pieces: &[(usize, &[u8])]) -> Result<(), Abort> {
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
