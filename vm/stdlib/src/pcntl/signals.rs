//! A script's handlers for signals, and its mask of them.

use std::cell::{Cell, RefCell};
use std::mem;
use std::time::{Duration, Instant};

use libc::{c_int, sigset_t};
use nix::errno::Errno;
use nix::sys::time::TimeSpec;

use super::queue::{self, Arrival};
use super::{note, require_own_process};
use crate::prelude::*;
use crate::standard::stream::device::waiting;

const LAST_SIGNAL: i64 = 64;

system_constants! {
    SIG_IGN, SIG_DFL, SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGIOT, SIGBUS, SIGFPE, SIGKILL, SIGUSR1, SIGSEGV,
    SIGUSR2, SIGPIPE, SIGALRM, SIGTERM, SIGSTKFLT, SIGCLD = SIGCHLD, SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU,
    SIGURG, SIGXCPU, SIGXFSZ, SIGVTALRM, SIGPROF, SIGWINCH, SIGPOLL, SIGIO, SIGPWR, SIGSYS, SIGBABY = SIGSYS,
    SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK, SI_USER, SI_KERNEL, SI_QUEUE, SI_TIMER, SI_MESGQ, SI_ASYNCIO, SI_SIGIO, SI_TKILL,
    CLD_EXITED, CLD_KILLED, CLD_DUMPED, CLD_TRAPPED, CLD_STOPPED, CLD_CONTINUED, TRAP_BRKPT, TRAP_TRACE,
    BUS_ADRALN, BUS_ADRERR, BUS_OBJERR,
}

constants! {
    SIG_ERR = -1, SIGRTMIN = 34, SIGRTMAX = LAST_SIGNAL,
    POLL_IN = 1, POLL_OUT = 2, POLL_MSG = 3, POLL_ERR = 4, POLL_PRI = 5, POLL_HUP = 6,
    ILL_ILLOPC = 1, ILL_ILLOPN = 2, ILL_ILLADR = 3, ILL_ILLTRP = 4, ILL_PRVOPC = 5, ILL_PRVREG = 6, ILL_COPROC = 7,
    ILL_BADSTK = 8, FPE_INTDIV = 1, FPE_INTOVF = 2, FPE_FLTDIV = 3, FPE_FLTOVF = 4, FPE_FLTUND = 5, FPE_FLTRES = 6,
    FPE_FLTINV = 7, FPE_FLTSUB = 8, SEGV_MAPERR = 1, SEGV_ACCERR = 2,
}

#[derive(Default)]
struct Handling {
    /// By signal: a callable, `SIG_IGN` or `SIG_DFL`.
    handlers: RefCell<Array>,
    is_dispatching: Cell<bool>,
}

fn set_action(signal: c_int, handler: libc::sighandler_t, restarts: bool) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. The handler is the system's, or else `receive`, which takes what
    // `SA_SIGINFO` passes and uses only atomics.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler;
        action.sa_flags = libc::SA_SIGINFO | if restarts { libc::SA_RESTART } else { 0 };
        libc::sigfillset(&mut action.sa_mask);
        libc::sigaction(signal, &action, std::ptr::null_mut()) == 0
    }
}

#[builtin]
fn pcntl_signal(
    call: &Call,
    signal: i64,
    #[declared("")] handler: &Value,
    #[optional("true")] restart_syscalls: Option<bool>,
) -> Result<bool> {
    require_own_process(call)?;
    call.require(signal >= 1, 1, "must be greater than or equal to 1")?;
    call.require(signal <= LAST_SIGNAL, 1, &format!("must be less than {}", LAST_SIGNAL + 1))?;
    let action = match handler.as_int() {
        Some(fixed @ (0 | 1)) => fixed as libc::sighandler_t,
        Some(_) => return Err(call.value_error(2, "must be either SIG_DFL or SIG_IGN when an integer value is given")),
        None if call.vm.callable(handler).is_err() => {
            note(call.vm, rustix::io::Errno::INVAL);
            return Err(call.type_error(2, format!("must be of type callable|int, {} given", ops::type_name(handler))));
        }
        None => queue::receive as extern "C" fn(_, _, _) as libc::sighandler_t,
    };
    if !set_action(signal as c_int, action, restart_syscalls.unwrap_or(signal != libc::SIGALRM.into())) {
        return Err(Throw::fatal(format!("Error installing signal handler for {signal}")));
    }
    // Compiled code has to reckon with PHP code at each poll.
    call.vm.expect_destructors();
    call.vm.dispatch_signals.set(Some(dispatch));
    let (handling, key) = (call.vm.state::<Handling>(), Key::Int(signal));
    let earlier = handling.handlers.borrow().get(&key);
    handling.handlers.borrow_mut().insert(&key, handler.clone());
    drop(earlier);
    _ = change_mask(libc::SIG_UNBLOCK, &set_of([signal as c_int]));
    Ok(true)
}

#[builtin(stays_inside, returns = "")]
fn pcntl_signal_get_handler(call: &Call, signal: i64) -> Result<Value> {
    call.require((1..=LAST_SIGNAL).contains(&signal), 1, &format!("must be between 1 and {LAST_SIGNAL}"))?;
    Ok(call.vm.state::<Handling>().handlers.borrow().get(&Key::Int(signal)).unwrap_or(0i64.into()))
}

/// Handlers do not interrupt each other.
fn dispatch(vm: &Vm) -> Result<()> {
    let handling = vm.state::<Handling>();
    if handling.is_dispatching.replace(true) {
        return Ok(());
    }
    let outcome = queue::take_all().iter().try_for_each(|arrival| {
        let signal = arrival.signal();
        let handler = handling.handlers.borrow().get(&Key::Int(signal.into()));
        let Some(handler) = handler.filter(|handler| handler.as_int().is_none()) else { return Ok(()) };
        vm.callable(&handler)?.call([i64::from(signal).into(), arrival.describe_as(signal).into()]).map(drop)
    });
    handling.is_dispatching.set(false);
    queue::interrupt_if_any_waits();
    outcome
}

#[builtin(stays_inside)]
fn pcntl_signal_dispatch(vm: &Vm) -> Result<bool> {
    vm.dispatch_signals.get().map_or(Ok(()), |dispatch| dispatch(vm)).map(|()| true)
}

#[builtin(stays_inside)]
fn pcntl_async_signals(call: &Call, #[default(None)] enable: Option<bool>) -> Result<bool> {
    let was_enabled = call.vm.owns_process() && queue::is_interrupting();
    if let Some(enable) = enable {
        require_own_process(call)?;
        queue::set_interrupting(enable);
    }
    Ok(was_enabled)
}

#[builtin]
fn pcntl_alarm(call: &Call, seconds: i64) -> Result<i64> {
    // SAFETY: the call takes no pointers.
    require_own_process(call).map(|()| unsafe { libc::alarm(seconds as libc::c_uint) }.into())
}

fn set_of(signals: impl IntoIterator<Item = c_int>) -> sigset_t {
    // SAFETY: all zeros is an empty set, and the call refuses a number that is out of range.
    unsafe {
        let mut set = mem::zeroed();
        signals.into_iter().for_each(|signal| _ = libc::sigaddset(&mut set, signal));
        set
    }
}

/// Returns the signals that were blocked.
fn change_mask(mode: c_int, set: &sigset_t) -> impl Iterator<Item = i64> + use<> {
    let mut earlier = set_of([]);
    // SAFETY: the call reads one set and writes another.
    unsafe { libc::pthread_sigmask(mode, set, &mut earlier) };
    // SAFETY: the call reads the set.
    (1..=LAST_SIGNAL).filter(move |&signal| unsafe { libc::sigismember(&earlier, signal as c_int) } == 1)
}

fn set_in_argument(call: &Call, number: usize, signals: &Array, may_be_empty: bool) -> Result<sigset_t> {
    call.require(may_be_empty || !signals.is_empty(), number, NOT_EMPTY)?;
    let signal_in = |value: Value| {
        let signal =
            value.as_int().or(ops::coerce(call.vm, &value, ops::TypeMask::INT, false)?.and_then(|own| own.as_int()));
        let wrong_type = || format!("signals must be of type int, {} given", ops::value_name(&value));
        let signal = signal.ok_or_else(|| call.type_error(number, wrong_type()))?;
        let range = format!("signals must be between 1 and {LAST_SIGNAL}");
        call.require((1..=LAST_SIGNAL).contains(&signal), number, &range).map(|()| signal as c_int)
    };
    Ok(set_of(signals.values().map(signal_in).collect::<Result<Vec<_>>>()?))
}

#[builtin]
fn pcntl_sigprocmask(call: &Call, mode: i64, signals: &Array, #[optional("null")] old_signals: Output) -> Result<bool> {
    require_own_process(call)?;
    let is_known = [libc::SIG_BLOCK, libc::SIG_UNBLOCK, libc::SIG_SETMASK].map(i64::from).contains(&mode);
    call.require(is_known, 1, "must be one of SIG_BLOCK, SIG_UNBLOCK, or SIG_SETMASK")?;
    let set = set_in_argument(call, 2, signals, mode == libc::SIG_SETMASK.into())?;
    assign(call.vm, old_signals, change_mask(mode as c_int, &set).map(Value::from).collect::<Array>())?;
    call.vm.poll().map(|()| true)
}

fn wait_for(call: &Call, set: &sigset_t, info: Output, timeout: Option<Duration>) -> Result<OrFalse<i64>> {
    require_own_process(call)?;
    let (start, handled) = (Instant::now(), super::queue::delivered_signals());
    let outcome = waiting(call.vm, || {
        let left = timeout.map(|timeout| TimeSpec::from(timeout.saturating_sub(start.elapsed())));
        // SAFETY: all zeros is a valid `siginfo_t`, and the call writes one. With no timeout it waits for ever.
        let (signal, details) = unsafe {
            let mut details = mem::zeroed();
            (
                libc::sigtimedwait(set, &mut details, left.as_ref().map_or(std::ptr::null(), |left| left.as_ref())),
                details,
            )
        };
        // Only a signal that the script handles may cut the wait short.
        match Errno::result(signal) {
            Err(Errno::EINTR) if super::queue::delivered_signals() == handled => Err(Errno::EINTR),
            result => Ok(result.map(|signal| (signal, details))),
        }
    })?;
    let (signal, details) = match outcome.unwrap_or(Err(Errno::EINTR)) {
        Ok(arrived) => arrived,
        Err(error) => {
            (error != Errno::EAGAIN).then(|| note(call.vm, error));
            return call.vm.poll().map(|()| OrFalse(None));
        }
    };
    assign(call.vm, info, Arrival::from(&details).describe_as(signal)).map(|()| OrFalse(Some(signal.into())))
}

#[builtin]
fn pcntl_sigwaitinfo(call: &Call, signals: &Array, #[optional("[]")] info: Output) -> Result<OrFalse<i64>> {
    wait_for(call, &set_in_argument(call, 1, signals, false)?, info, None)
}

#[builtin]
fn pcntl_sigtimedwait(
    call: &Call,
    signals: &Array,
    #[optional("[]")] info: Output,
    #[default(0)] seconds: i64,
    #[default(0)] nanoseconds: i64,
) -> Result<OrFalse<i64>> {
    let set = set_in_argument(call, 1, signals, false)?;
    call.require(seconds >= 0, 3, NOT_NEGATIVE)?;
    call.require((0..1_000_000_000).contains(&nanoseconds), 4, "must be between 0 and 1e9")?;
    if seconds == 0 && nanoseconds == 0 {
        let either = "At least one of argument #3 ($seconds) or argument #4 ($nanoseconds)";
        return Err(Throw::value_error(format!("pcntl_sigtimedwait(): {either} must be greater than 0")));
    }
    wait_for(call, &set, info, Some(Duration::new(seconds as u64, nanoseconds as u32)))
}
