//! The system's log. The C library keeps one connection for the whole process, so each VM writes the messages itself.

use std::cell::RefCell;
use std::io;
use std::os::unix::net::UnixDatagram;

use crate::prelude::*;

functions! { closelog, openlog, syslog }

constants! {
    LOG_EMERG = 0, LOG_ALERT = 1, LOG_CRIT = 2, LOG_ERR = 3, LOG_WARNING = 4, LOG_NOTICE = 5, LOG_INFO = 6, LOG_DEBUG = 7,
    LOG_KERN = 0, LOG_USER = 8, LOG_MAIL = 16, LOG_DAEMON = 24, LOG_AUTH = 32, LOG_SYSLOG = 40, LOG_LPR = 48,
    LOG_NEWS = 56, LOG_UUCP = 64, LOG_CRON = 72, LOG_AUTHPRIV = 80, LOG_LOCAL0 = 128, LOG_LOCAL1 = 136, LOG_LOCAL2 = 144,
    LOG_LOCAL3 = 152, LOG_LOCAL4 = 160, LOG_LOCAL5 = 168, LOG_LOCAL6 = 176, LOG_LOCAL7 = 184,
    LOG_PID = 1, LOG_CONS = 2, LOG_ODELAY = 4, LOG_NDELAY = 8, LOG_NOWAIT = 16, LOG_PERROR = 32,
}

const FACILITY_BITS: i64 = 0x3f8;

#[derive(Clone)]
struct Sender {
    prefix: Vec<u8>,
    flags: i64,
    facility: i64,
}

impl Default for Sender {
    fn default() -> Self {
        Self { prefix: b"php".into(), flags: 0, facility: LOG_USER }
    }
}

#[derive(Default)]
struct Log(RefCell<Sender>);

#[builtin]
fn openlog(vm: &Vm, prefix: &[u8], flags: i64, facility: i64) -> bool {
    let facility = if facility != 0 && facility & !FACILITY_BITS == 0 { facility } else { LOG_USER };
    vm.state::<Log>().0.replace(Sender { prefix: prefix.into(), flags, facility });
    true
}

#[builtin]
fn closelog(vm: &Vm) -> bool {
    vm.state::<Log>().0.take();
    true
}

fn send(entry: &[u8]) -> io::Result<usize> {
    let socket = UnixDatagram::unbound()?;
    socket.set_write_timeout(Some(std::time::Duration::from_secs(1)))?;
    socket.send_to(entry, "/dev/log")
}

/// Each line is an entry. The daemon adds the time.
#[builtin]
fn syslog(vm: &Vm, priority: i64, message: &[u8]) -> Result<bool> {
    let Sender { prefix, flags, facility } = vm.state::<Log>().0.borrow().clone();
    let process = if flags & LOG_PID == 0 { String::new() } else { format!("[{}]", std::process::id()) };
    let priority = priority & (FACILITY_BITS | LOG_DEBUG) | if priority & FACILITY_BITS == 0 { facility } else { 0 };
    for line in message.split(|&byte| byte == b'\n') {
        let mut entry = Text::new(vm);
        entry.push_all(&[&prefix, process.as_bytes(), b": "])?;
        for &byte in line {
            if byte.is_ascii_control() { entry.push(format!("\\x{byte:02x}")) } else { entry.push([byte]) }?;
        }
        if flags & LOG_PERROR != 0 {
            vm.write_error(&bytes![entry.string, "\n"]);
        }
        // As in PHP, an entry that no daemon takes is lost in silence.
        _ = send(&bytes![format!("<{priority}>"), entry.string]);
    }
    Ok(true)
}
