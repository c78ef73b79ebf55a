//! An archive in memory: a list of entries whose data stay in files.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::rc::Rc;

use indexmap::IndexMap;

use super::signature::Signature;
use super::tree::Tree;
use super::{Outcome, is_read_only, names};
use crate::prelude::*;
use crate::storage::{Extent, Spool, confined, now};
use crate::zip::archive::checked;

pub const NONE: i64 = 0;
pub const GZ: i64 = 0x1000;
pub const BZ2: i64 = 0x2000;
pub const COMPRESSED: i64 = 0xf000;
pub const PERMISSIONS: u32 = 0o777;
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Format {
    #[default]
    Phar = 1,
    Tar,
    Zip,
}

#[derive(Clone, Default)]
pub struct Entry {
    /// With the compression that they have now.
    pub data: Option<(Extent, i64)>,
    /// The compression to write it with.
    pub compression: i64,
    pub size: u64,
    /// A tar file has none.
    pub crc: Option<u32>,
    pub time: i64,
    pub permissions: u32,
    /// Serialized, or empty.
    pub metadata: Str,
    pub is_directory: bool,
    /// The target of a link in a tar file, and whether the link is symbolic.
    pub link: Option<(Str, bool)>,
    /// Each stream that is open on it holds a copy.
    pub users: Rc<()>,
}

impl Entry {
    pub fn file() -> Self {
        Self { time: now(), permissions: 0o666, crc: Some(0), ..Self::default() }
    }

    pub fn directory() -> Self {
        Self { permissions: 0o777, is_directory: true, ..Self::file() }
    }

    pub fn packed_size(&self) -> u64 {
        self.data.as_ref().map_or(0, |(data, _)| data.len())
    }

    /// Fails if the content is not what the entry says.
    pub fn reader(&self) -> Box<dyn Read> {
        let reader: Box<dyn Read> = match self.data.clone() {
            None => Box::new(io::empty()),
            Some((data, GZ)) => Box::new(flate2::read::DeflateDecoder::new(data)),
            Some((data, BZ2)) => Box::new(bzip2::read::BzDecoder::new(data)),
            Some((data, _)) => Box::new(data),
        };
        match self.crc {
            Some(crc) => checked(reader, self.size, crc),
            None => reader,
        }
    }

    /// Takes in a new content, or the old one to have it compressed as it should be.
    pub fn fill(&mut self, vm: &Vm, spool: &Spool, content: &mut dyn Read) -> io::Result<()> {
        let (mut content, compression) = (flate2::CrcReader::new(content), self.compression);
        let (data, size) = spool.add(vm, |file| match compression {
            GZ => {
                let mut packer = flate2::read::DeflateEncoder::new(&mut content, flate2::Compression::default());
                io::copy(&mut packer, file).map(|_| packer.total_in())
            }
            BZ2 => {
                let mut packer = bzip2::read::BzEncoder::new(&mut content, bzip2::Compression::best());
                io::copy(&mut packer, file).map(|_| packer.total_in())
            }
            _ => io::copy(&mut content, file),
        })?;
        (self.data, self.size, self.crc, self.link) =
            (Some((data, compression)), size, Some(content.crc().sum()), None);
        Ok(())
    }
}

/// What is in the file.
#[derive(Default)]
pub struct Contents {
    pub format: Format,
    /// Of the whole file.
    pub compression: i64,
    pub version: u16,
    pub stub: Str,
    pub alias: Str,
    pub metadata: Str,
    pub signature: Option<Signature>,
    pub entries: IndexMap<Str, Entry, rustc_hash::FxBuildHasher>,
    pub tree: Tree,
    charge: Charge,
}

impl Contents {
    pub fn new(format: Format) -> Self {
        Self { format, version: 0x1110, ..Self::default() }
    }

    pub fn put(&mut self, name: &[u8], entry: Entry) {
        if self.entries.insert(Str::new(name), entry).is_none() {
            self.tree.add(name);
            self.charge.set(self.entries.capacity() * 2 * size_of::<Entry>());
        }
    }

    /// For a name that a file gives, which could be anything.
    pub fn put_listed(&mut self, vm: &Vm, name: &[u8], entry: Entry) -> Outcome<()> {
        if name.len() > names::LONGEST {
            return Err(
                bytes![format!("phar error: the name of an entry is longer than {} bytes", names::LONGEST)].into()
            );
        }
        let name = confined(name);
        if !name.is_empty() {
            self.put(&name, entry);
        }
        Ok(vm.poll()?)
    }

    pub fn remove(&mut self, name: &[u8]) -> Option<Entry> {
        let entry = self.entries.shift_remove(name);
        self.tree.remove(name, entry.is_some());
        entry
    }

    /// A directory that is only implied has an entry here too.
    pub fn find(&self, name: &[u8]) -> Option<Entry> {
        let implied = || self.tree.find(name).map(|_| Entry { time: 0, ..Entry::directory() });
        self.entries.get(name).cloned().or_else(implied)
    }

    /// The entry that has the content. A link leads only to another entry.
    pub fn follow(&self, name: &[u8]) -> Option<Entry> {
        let mut name = name.to_vec();
        for _ in 0..MOST_LINKS {
            let entry = self.find(&name)?;
            let Some((target, _)) = &entry.link else { return Some(entry) };
            let from_root = Some(confined(target)).filter(|target| self.entries.contains_key(&target[..]));
            name = from_root.unwrap_or_else(|| confined(&bytes![name, "/../", target]));
        }
        None
    }
}

#[derive(Default)]
pub struct Archive {
    pub path: Str,
    /// Whether it cannot be run, and so may always be written.
    pub is_data: bool,
    pub contents: RefCell<Contents>,
    /// What URLs may call it. It need not be the one in the file.
    pub alias: RefCell<Str>,
    pub spool: Spool,
    /// What tells its file from a later one. None while there is no file.
    pub stamp: Cell<Option<[i64; 4]>>,
    pub is_running: Cell<bool>,
    pub is_buffering: Cell<bool>,
    pub is_modified: Cell<bool>,
    /// The algorithm to sign with, and its private key.
    pub signing: RefCell<Option<(i64, Str)>>,
    /// Names inside, and the files or directories outside that they stand for.
    pub mounts: RefCell<Vec<(Vec<u8>, Vec<u8>)>>,
}

impl Archive {
    pub fn is_writable(&self, vm: &Vm) -> bool {
        self.is_data || !is_read_only(vm)
    }

    pub fn format(&self) -> Format {
        self.contents.borrow().format
    }

    pub fn url(&self, name: &[u8]) -> Vec<u8> {
        bytes!["phar://", self.path, "/", name]
    }

    pub fn mounted(&self, name: &[u8]) -> Option<Vec<u8>> {
        self.mounts.borrow().iter().find_map(|(inside, outside)| {
            name.strip_prefix(&inside[..])
                .filter(|rest| rest.is_empty() || rest.starts_with(b"/"))
                .map(|rest| bytes![outside, rest])
        })
    }

    /// Gives an entry a new content. It keeps its permissions and metadata.
    pub fn store(&self, vm: &Vm, name: &[u8], content: &mut dyn Read, permissions: Option<u32>) -> Outcome<()> {
        let earlier = self.contents.borrow().entries.get(name).cloned();
        if earlier.as_ref().is_some_and(|entry| entry.is_directory) {
            return Err(bytes!["phar error: path \"", name, "\" is a directory"].into());
        }
        let mut entry = Entry { time: now(), compression: NONE, ..earlier.unwrap_or_else(Entry::file) };
        entry.permissions = permissions.unwrap_or(entry.permissions);
        entry.fill(vm, &self.spool, content)?;
        self.contents.borrow_mut().put(name, entry);
        Ok(())
    }

    pub fn corrupt(&self, name: &[u8]) -> Vec<u8> {
        bytes!["phar error: internal corruption of phar \"", self.path, "\" (crc32 mismatch on file \"", name, "\")"]
    }
}
