//! What is remembered of the files that a script includes again and again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use minivm_runtime::Source;
use rustc_hash::{FxHashMap, FxHashSet};

use super::wrappers::as_path;
use crate::prelude::*;

const MOST_NAMES: usize = 4096;
const MOST_TEXT: usize = 4 << 20;

/// The names that `include_once` has found to mean a file that is included. They hold until a setting changes, or the script
/// changes its directory or the names of files.
#[derive(Default)]
pub struct Resolved {
    names: RefCell<FxHashSet<Vec<u8>>>,
    settings: Cell<u64>,
}

impl Resolved {
    /// A relative name may be found beside the running script.
    fn with_key<T>(vm: &Vm, name: &[u8], work: impl FnOnce(&[u8]) -> T) -> T {
        if name.starts_with(b"/") { work(name) } else { work(&bytes![name, "\0", vm.location().0]) }
    }

    pub(super) fn has(&self, vm: &Vm, name: &[u8]) -> bool {
        self.settings.get() == vm.settings_version()
            && Self::with_key(vm, name, |key| self.names.borrow().contains(key))
    }

    pub(super) fn add(&self, vm: &Vm, name: &[u8]) {
        let mut names = self.names.borrow_mut();
        if self.settings.replace(vm.settings_version()) != vm.settings_version() || names.len() == MOST_NAMES {
            names.clear();
        }
        Self::with_key(vm, name, |key| names.insert(key.into()));
    }

    pub fn forget(vm: &Vm) {
        vm.state::<Self>().names.take();
    }
}

/// What every change of a file's content shows in.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    identity: (u64, u64),
    size: i64,
    changed: Duration,
}

impl Stamp {
    /// None for a file that has changed so lately that another change could get the same time.
    pub fn of(name: &[u8]) -> Option<Self> {
        let now = SystemTime::UNIX_EPOCH.elapsed().ok()?;
        let status = rustix::fs::stat(as_path(name)).ok()?;
        let changed = Duration::new(status.st_ctime.try_into().ok()?, status.st_ctime_nsec as u32);
        // The kernel's clock ticks at least every 10 ms, and some file systems count in twos of seconds.
        let grain = Duration::from_millis(if changed.subsec_nanos() == 0 { 3000 } else { 30 });
        (changed + grain < now).then_some(Self {
            identity: (status.st_dev, status.st_ino),
            size: status.st_size,
            changed,
        })
    }
}

/// A file's text, with a stamp from before it was read.
type Reading = (Stamp, Rc<Source>);

/// By the absolute names that files were included under.
#[derive(Default)]
pub(super) struct Unchanged {
    files: RefCell<FxHashMap<Vec<u8>, Option<Reading>>>,
    bytes: Cell<usize>,
}

impl Unchanged {
    pub fn follows(&self, name: &[u8]) -> bool {
        self.files.borrow().contains_key(name)
    }

    pub fn source(&self, name: &[u8], stamp: Stamp) -> Option<Rc<Source>> {
        self.files.borrow().get(name)?.clone().filter(|(known, _)| *known == stamp).map(|(_, source)| source)
    }

    pub fn note(&self, name: &[u8], stamp: Option<Stamp>, source: &Rc<Source>) {
        let reading = stamp.filter(|_| source.text.len() < MOST_TEXT / 2).map(|stamp| (stamp, source.clone()));
        let (mut files, bytes) = (self.files.borrow_mut(), reading.as_ref().map_or(0, |_| source.text.len()));
        if files.len() == MOST_NAMES || self.bytes.get() + bytes > MOST_TEXT {
            files.clear();
            self.bytes.set(0);
        }
        self.bytes.update(|sum| sum + bytes);
        files.insert(name.into(), reading);
    }
}
