//! The system's log. The C library keeps one connection for the whole process, so each VM writes the messages itself.

use std::cell::RefCell;
use std::path::Path;

use super::spawn::c_string;
use super::syslog_protocol::{deliver, lines_of};
use crate::prelude::*;

constants! {
    LOG_EMERG = 0, LOG_ALERT = 1, LOG_CRIT = 2, LOG_ERR = 3, LOG_WARNING = 4, LOG_NOTICE = 5, LOG_INFO = 6, LOG_DEBUG = 7,
    LOG_KERN = 0, LOG_USER = 8, LOG_MAIL = 16, LOG_DAEMON = 24, LOG_AUTH = 32, LOG_SYSLOG = 40, LOG_LPR = 48,
    LOG_NEWS = 56, LOG_UUCP = 64, LOG_CRON = 72, LOG_AUTHPRIV = 80, LOG_LOCAL0 = 128, LOG_LOCAL1 = 136, LOG_LOCAL2 = 144,
    LOG_LOCAL3 = 152, LOG_LOCAL4 = 160, LOG_LOCAL5 = 168, LOG_LOCAL6 = 176, LOG_LOCAL7 = 184,
    LOG_PID = 1, LOG_CONS = 2, LOG_ODELAY = 4, LOG_NDELAY = 8, LOG_NOWAIT = 16, LOG_PERROR = 32,
}

const FACILITY_BITS: i64 = 0x3f8;

const FACILITIES: [(&str, i64); 20] = [
    ("auth", LOG_AUTH),
    ("security", LOG_AUTH),
    ("authpriv", LOG_AUTHPRIV),
    ("cron", LOG_CRON),
    ("daemon", LOG_DAEMON),
    ("ftp", 88),
    ("kern", LOG_KERN),
    ("lpr", LOG_LPR),
    ("mail", LOG_MAIL),
    ("news", LOG_NEWS),
    ("syslog", LOG_SYSLOG),
    ("uucp", LOG_UUCP),
    ("local0", LOG_LOCAL0),
    ("local1", LOG_LOCAL1),
    ("local2", LOG_LOCAL2),
    ("local3", LOG_LOCAL3),
    ("local4", LOG_LOCAL4),
    ("local5", LOG_LOCAL5),
    ("local6", LOG_LOCAL6),
    ("local7", LOG_LOCAL7),
];

const SOCKET: &str = "/dev/log";
const CONSOLE: &str = "/dev/console";

struct Sender {
    /// Set while the log is open.
    prefix: Option<Vec<u8>>,
    flags: i64,
    facility: i64,
}

impl Default for Sender {
    fn default() -> Self {
        Self { prefix: None, flags: 0, facility: LOG_USER }
    }
}

#[derive(Default)]
struct Log(RefCell<Sender>);

/// `syslog.facility`, which is a name with or without `LOG_`, or the constant's value.
fn configured_facility(vm: &Vm) -> i64 {
    let name = vm.setting(b"syslog.facility").unwrap_or_default().to_ascii_lowercase();
    let name = name.strip_prefix(b"log_").unwrap_or(&name);
    let found =
        FACILITIES.iter().find(|(known, value)| known.as_bytes() == name || value.to_string().as_bytes() == name);
    found.map_or(LOG_USER, |&(_, value)| value)
}

impl Sender {
    fn log(&self, vm: &Vm, priority: i64, message: &[u8]) {
        let process = if self.flags & LOG_PID == 0 { String::new() } else { format!("[{}]", std::process::id()) };
        let facility = if priority & FACILITY_BITS == 0 { self.facility } else { priority & FACILITY_BITS };
        for line in lines_of(message, &vm.setting(b"syslog.filter").unwrap_or_default()) {
            let entry = bytes![self.prefix.as_deref().unwrap_or(b"php"), process, ": ", line];
            if self.flags & LOG_PERROR != 0 {
                vm.write_error(&bytes![entry, if entry.ends_with(b"\n") { "" } else { "\n" }]);
            }
            let fallback = (self.flags & LOG_CONS != 0).then_some(Path::new(CONSOLE));
            deliver(Path::new(SOCKET), fallback, facility | priority & LOG_DEBUG, &entry);
        }
    }
}

#[builtin(returns = "true")]
fn openlog(vm: &Vm, prefix: &[u8], flags: i64, facility: i64) -> bool {
    let log = vm.state::<Log>();
    let facility = if facility & !FACILITY_BITS == 0 { facility } else { log.0.borrow().facility };
    log.0.replace(Sender { prefix: Some(c_string(prefix).into_bytes()), flags, facility });
    true
}

/// As in the C library, the flags and the facility stay.
#[builtin(returns = "true")]
fn closelog(vm: &Vm) -> bool {
    vm.state::<Log>().0.borrow_mut().prefix = None;
    true
}

#[builtin(returns = "true")]
fn syslog(vm: &Vm, priority: i64, message: &[u8]) -> bool {
    vm.state::<Log>().0.borrow().log(vm, priority, message);
    true
}

/// What the setting `error_log=syslog` does with a message.
pub fn log_error(vm: &Vm, priority: i64, message: &[u8]) {
    if vm.state::<Log>().0.borrow().prefix.is_none() {
        openlog(vm, &vm.setting(b"syslog.ident").unwrap_or_default(), 0, configured_facility(vm));
    }
    syslog(vm, priority, message);
}
