//! Standard output, with a buffer that nobody outside can tell is there.
//!
//! Writes go out at once, until they come in a rush. From then on they gather, and a thread sends them on at every
//! tick, whatever the VM is busy with. A tick that finds nothing ends the rush. The VM sends them itself when the buffer
//! is full, and before it has to do with anything else outside.

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::interrupt::{self, Reason};
use crate::vm::background;

const BUFFER_BYTES: usize = 32 << 10;
const TICK: Duration = Duration::from_millis(4);
/// This many writes within a tick are a rush.
const RUSH: u32 = 64;

/// Something that was printed has been lost, and all that follows will be.
pub struct Unwritable;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Direct,
    Gathering,
    /// As direct, and the thread has to end.
    Stopping,
}

struct State {
    /// `None` once a write has failed.
    sink: Option<Box<dyn Write + Send>>,
    /// Empty unless the mode is `Gathering`.
    waiting: Vec<u8>,
    mode: Mode,
}

impl State {
    /// Sends what waits, and then `more`.
    fn send(&mut self, more: &[u8]) -> Result<(), Unwritable> {
        // It stays out of its place if it fails, or panics.
        let sent = self.sink.take().and_then(|mut sink| {
            sink.write_all(&self.waiting).and_then(|()| sink.write_all(more)).and_then(|()| sink.flush()).ok()?;
            Some(sink)
        });
        self.waiting.clear();
        self.sink = Some(sent.ok_or(Unwritable)?);
        Ok(())
    }

    #[inline]
    fn gather(&mut self, bytes: &[u8]) -> bool {
        let fits =
            self.mode == Mode::Gathering && self.sink.is_some() && self.waiting.len() + bytes.len() < BUFFER_BYTES;
        if fits {
            self.waiting.extend_from_slice(bytes);
        }
        fits
    }
}

struct Shared {
    state: Mutex<State>,
    mode_changed: Condvar,
}

impl Shared {
    #[inline]
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send_at_every_tick(&self, flag: &AtomicU8) {
        let mut state = self.lock();
        loop {
            let wait = self.mode_changed.wait_while(state, |state| state.mode == Mode::Direct);
            state = wait.unwrap_or_else(PoisonError::into_inner);
            let tick = self.mode_changed.wait_timeout_while(state, TICK, |state| state.mode == Mode::Gathering);
            state = tick.unwrap_or_else(PoisonError::into_inner).0;
            if state.mode == Mode::Stopping {
                return;
            }
            if state.waiting.is_empty() {
                state.mode = Mode::Direct;
            } else if state.send(b"").is_err() {
                flag.fetch_or(Reason::Unwritable as u8, Relaxed);
            }
        }
    }
}

pub struct Outlet {
    shared: Arc<Shared>,
    timer: RefCell<Option<JoinHandle<()>>>,
    /// Whether anything has been gathered since the VM last sent it on. The thread may have done so.
    has_gathered: Cell<bool>,
    /// How many writes have gone out directly since a moment.
    direct_writes: Cell<(u32, Instant)>,
}

impl Outlet {
    pub fn new(sink: Box<dyn Write + Send>) -> Self {
        let state = Mutex::new(State { sink: Some(sink), waiting: Vec::new(), mode: Mode::Direct });
        Self {
            shared: Arc::new(Shared { state, mode_changed: Condvar::new() }),
            timer: RefCell::default(),
            has_gathered: Cell::new(false),
            direct_writes: Cell::new((0, Instant::now())),
        }
    }

    /// Adds to the buffer if nothing else has to be done, and says whether it did.
    #[inline]
    pub fn gather(&self, bytes: &[u8]) -> bool {
        self.has_gathered.get() && self.shared.lock().gather(bytes)
    }

    #[inline]
    pub fn write(&self, bytes: &[u8]) -> Result<(), Unwritable> {
        let mut state = self.shared.lock();
        if state.gather(bytes) {
            self.has_gathered.set(true);
            return Ok(());
        }
        self.send(&mut state, bytes)
    }

    #[inline(never)]
    fn send(&self, state: &mut State, bytes: &[u8]) -> Result<(), Unwritable> {
        self.has_gathered.set(false);
        state.send(bytes)?;
        if state.mode == Mode::Direct && self.is_rush() && self.start_timer() {
            state.mode = Mode::Gathering;
            self.shared.mode_changed.notify_one();
        }
        Ok(())
    }

    /// Counts a direct write.
    fn is_rush(&self) -> bool {
        let (count, since) = self.direct_writes.get();
        self.direct_writes.set(if count < RUSH { (count + 1, since) } else { (0, Instant::now()) });
        count == RUSH && since.elapsed() < TICK
    }

    /// Says whether the thread runs. If the system refuses one, writes stay direct.
    fn start_timer(&self) -> bool {
        let mut timer = self.timer.borrow_mut();
        if timer.is_none() {
            // SAFETY: the flag lives as long as this thread, and `stop_timer` joins the only other user of the reference.
            let (shared, flag) = (self.shared.clone(), unsafe { &*interrupt::flag() });
            *timer = background::spawn(move || shared.send_at_every_tick(flag));
        }
        timer.is_some()
    }

    /// Sends what waits, and ends the thread. The next rush starts another.
    pub fn stop_timer(&self) {
        let Some(timer) = self.timer.take() else { return };
        let mut state = self.shared.lock();
        // A failure shows at the next write or flush.
        _ = state.send(b"");
        state.mode = Mode::Stopping;
        drop(state);
        self.shared.mode_changed.notify_one();
        _ = timer.join();
        self.shared.lock().mode = Mode::Direct;
    }

    #[inline(always)]
    pub fn may_hold_output(&self) -> bool {
        self.has_gathered.get()
    }

    pub fn flush(&self) -> Result<(), Unwritable> {
        if self.has_gathered.replace(false) { self.shared.lock().send(b"") } else { Ok(()) }
    }

    /// After a failure, the next [`Outlet::flush`] fails too.
    pub fn flush_or_interrupt(&self) {
        if self.flush().is_err() {
            self.has_gathered.set(true);
            interrupt::raise(Reason::Unwritable);
        }
    }

    /// Sends what waits and then `message`, unless this thread was stopped in the middle of a write.
    pub fn last_words(&self, message: &[u8]) {
        let deadline = Instant::now() + 25 * TICK;
        while Instant::now() < deadline {
            if let Ok(mut state) = self.shared.state.try_lock() {
                _ = state.send(message);
                return;
            }
            std::thread::yield_now();
        }
    }
}

impl Drop for Outlet {
    fn drop(&mut self) {
        self.stop_timer();
    }
}
