//! The memory of two stacks that grow away from each other, in addresses that are set aside but not reserved.
//!
//! Frames never move, so a stack needs free addresses beside it. A reservation would count against `ulimit -v`, and
//! split the mapping, of which a process may have only so many. Regions are therefore spaced out in the empty middle of
//! the address space, and each maps only what it uses. What lies unmapped around it is its guard.

use std::cell::Cell;
use std::io;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

const PAGE: usize = 64 << 10;
/// How many places are tried, should other mappings be in the way.
const ATTEMPTS: usize = 64;

/// Where the process's regions lie.
struct Places {
    /// All from here up have been handed out. Zero before the first.
    lowest: usize,
    free: Vec<Range<usize>>,
}

static PLACES: Mutex<Places> = Mutex::new(Places { lowest: 0, free: Vec::new() });

fn take_place(bytes: usize) -> io::Result<Range<usize>> {
    let mut places = PLACES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(index) = places.free.iter().rposition(|place| place.len() == bytes) {
        return Ok(places.free.swap_remove(index));
    }
    if places.lowest == 0 {
        // Linux fills addresses from the threads' stacks down. Half-way there is far from all, and as random as they are.
        places.lowest = (super::native_stack_pointer() / 2).next_multiple_of(PAGE);
    }
    places.lowest = places.lowest.checked_sub(bytes).ok_or(io::ErrorKind::OutOfMemory)?;
    Ok(places.lowest..places.lowest + bytes)
}

fn give_back(place: Range<usize>) {
    PLACES.lock().unwrap_or_else(PoisonError::into_inner).free.push(place);
}

/// Maps exactly these addresses, unless some are taken.
fn map(addresses: Range<usize>) -> io::Result<()> {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_STACK | libc::MAP_FIXED_NOREPLACE;
    let (wanted, bytes) = (addresses.start as *mut libc::c_void, addresses.len());
    // SAFETY: without `MAP_FIXED`, the call replaces nothing.
    let start = unsafe { libc::mmap(wanted, bytes, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
    if start == libc::MAP_FAILED {
        return Err(io::Error::last_os_error());
    }
    if start != wanted {
        // Before Linux 4.17, and under valgrind, the address is only a hint.
        // SAFETY: the mapping has just been made.
        unsafe { libc::munmap(start, bytes) };
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(())
}

pub(super) struct Region {
    place: Range<usize>,
    /// Where both stacks start.
    pub middle: usize,
    /// The mapped addresses run from `low` to `high`.
    low: Cell<usize>,
    high: Cell<usize>,
}

impl Region {
    /// Each pair has the bytes below the middle and those above: at first, and at most.
    pub fn new(first: (usize, usize), most: (usize, usize)) -> io::Result<Self> {
        // The page at the start of a place is never mapped, so neighbours cannot touch.
        let (below, above) = (most.0.next_multiple_of(PAGE) + PAGE, most.1.next_multiple_of(PAGE));
        for _ in 0..ATTEMPTS {
            let place = take_place(below + above)?;
            let middle = place.start + below;
            let (low, high) = (middle - first.0.next_multiple_of(PAGE), middle + first.1.next_multiple_of(PAGE));
            match map(low..high) {
                Ok(()) => return Ok(Self { place, middle, low: Cell::new(low), high: Cell::new(high) }),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => {
                    give_back(place);
                    return Err(error);
                }
            }
        }
        Err(io::ErrorKind::OutOfMemory.into())
    }

    pub fn low(&self) -> usize {
        self.low.get()
    }

    /// The lowest address that it can ever reach.
    pub fn floor(&self) -> usize {
        self.place.start + PAGE
    }

    /// The most bytes that there can be above the middle.
    pub fn room_above(&self) -> usize {
        self.place.end - self.middle
    }

    /// Makes everything from `address` to the middle usable, and says whether it could.
    pub fn reach_down(&self, address: usize) -> bool {
        let low = address / PAGE * PAGE;
        if low < self.low.get() && low >= self.floor() && map(low..self.low.get()).is_ok() {
            self.low.set(low);
        }
        low >= self.low.get()
    }

    /// Makes everything from the middle to `address` usable, and says whether it could.
    pub fn reach_up(&self, address: usize) -> bool {
        let high = address.next_multiple_of(PAGE);
        if high > self.high.get() && high <= self.place.end && map(self.high.get()..high).is_ok() {
            self.high.set(high);
        }
        high <= self.high.get()
    }

    /// Has the system take back the memory from `address` up, which stays usable.
    ///
    /// # Safety
    /// Nothing there is read before it is written again.
    pub unsafe fn discard_above(&self, address: usize) {
        let start = address.next_multiple_of(PAGE).min(self.high.get());
        // SAFETY: the range is our own, and the caller's contract covers its content.
        unsafe { libc::madvise(start as *mut libc::c_void, self.high.get() - start, libc::MADV_DONTNEED) };
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        // SAFETY: the range is our own, and whatever had frames in it is going away.
        unsafe { libc::munmap(self.low.get() as *mut libc::c_void, self.high.get() - self.low.get()) };
        give_back(self.place.clone());
    }
}
