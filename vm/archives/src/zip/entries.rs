//! What `ZipArchive` does to one entry, whether that is given by name or by index.

use minivm_stdlib::support::require_path;

use super::archive::{AES, BZIP2, Content, DEFAULT, DEFLATED, Entry, STORED, TRADITIONAL};
use super::state::{self, State, UNCHANGED, Which};
use super::status::*;
use crate::prelude::*;

const LONGEST_COMMENT: usize = 0xffff;
pub const READS_NOW: i64 = 1 << 30;

pub(super) fn is_compression(method: i64) -> bool {
    matches!(method, DEFAULT | STORED | DEFLATED | BZIP2)
}

pub(super) fn is_encryption(method: i64) -> bool {
    matches!(method, 0 | TRADITIONAL) || AES.iter().any(|(own, _)| *own == method)
}

pub(super) fn require_comment(call: &Call, number: usize, comment: &[u8]) -> Result<()> {
    call.require(comment.len() <= LONGEST_COMMENT, number, "must be less than 65535 bytes")
}

impl State {
    pub(super) fn describe(&self, which: Which, flags: i64) -> Result<OrFalse<Array>> {
        Ok(OrFalse(self.entry(which, flags)?.map(|(index, entry)| {
            record([
                ("name", entry.name.into()),
                ("index", index.into()),
                ("crc", i64::from(entry.crc).into()),
                ("size", (entry.size as i64).into()),
                ("mtime", entry.time.into()),
                ("comp_size", (entry.packed_size as i64).into()),
                ("comp_method", entry.method.max(STORED).into()),
                ("encryption_method", entry.encryption.into()),
            ])
        })))
    }

    pub(super) fn set(&self, call: &Call, which: Which, change: impl FnOnce(&mut Entry)) -> Result<bool> {
        self.edit(call, which, |entry| {
            change(entry);
            Ok(())
        })
    }

    pub(super) fn rename(&self, call: &Call, which: Which, name: &Str) -> Result<bool> {
        call.require(!name.is_empty(), 2, NOT_EMPTY)?;
        self.edit(call, which, |entry| {
            let was_folder = std::mem::replace(&mut entry.name, name.clone()).ends_with(b"/");
            if was_folder == name.ends_with(b"/") { Ok(()) } else { Err(ER_INVAL.into()) }
        })
    }

    pub(super) fn set_comment(&self, call: &Call, which: Which, comment: &Str) -> Result<bool> {
        require_comment(call, 2, comment).and_then(|()| self.set(call, which, |entry| entry.comment = comment.clone()))
    }

    pub(super) fn delete(&self, vm: &Vm, which: Which) -> Result<bool> {
        self.change(vm, |archive| archive.put(state::locate(archive, which, 0)?, None))
    }

    pub(super) fn unchange(&self, vm: &Vm, which: Which) -> Result<bool> {
        self.change(vm, |archive| {
            let index = state::locate(archive, which, 0).or_else(|_| state::locate(archive, which, UNCHANGED))?;
            archive.put(index, archive.originals.get(index).cloned())
        })
    }

    pub(super) fn get_attributes(
        &self,
        vm: &Vm,
        which: Which,
        system: &Reference,
        attributes: &Reference,
        flags: i64,
    ) -> Result<bool> {
        let Some((_, entry)) = self.entry(which, flags)? else { return Ok(false) };
        assign(vm, Some(system), i64::from(entry.system))?;
        assign(vm, Some(attributes), i64::from(entry.attributes)).map(|()| true)
    }

    pub(super) fn set_compression(&self, call: &Call, which: Which, method: i64, level: i64) -> Result<bool> {
        self.edit(call, which, |entry| {
            (entry.method, entry.level) = (method, level);
            if is_compression(method) { Ok(()) } else { Err(ER_COMPNOTSUPP.into()) }
        })
    }

    pub(super) fn set_encryption(
        &self,
        call: &Call,
        which: Which,
        method: i64,
        password: Option<&Str>,
    ) -> Result<bool> {
        self.edit(call, which, |entry| {
            (entry.encryption, entry.password) = (method, password.cloned());
            if is_encryption(method) { Ok(()) } else { Err(ER_ENCRNOTSUPP.into()) }
        })
    }

    pub(super) fn add_part(
        &self,
        call: &Call,
        path: &[u8],
        name: &[u8],
        part: (i64, i64),
        at: Option<i64>,
        flags: i64,
    ) -> Result<bool> {
        require_path(call, 1, path).and_then(|()| call.require(!path.is_empty(), 1, NOT_EMPTY))?;
        let Some(mut entry) = self.entry_for_file(call, path, name, part)? else { return Ok(false) };
        if flags & READS_NOW != 0 {
            let Some(mut reader) = self.with(|archive| archive.reader(call.vm, &entry.content))? else {
                return Ok(false);
            };
            let Ok(text) = crate::storage::read_all(call.vm, &mut reader)? else { return Ok(false) };
            entry.content = Content::Text(text);
        }
        self.add(call.vm, entry, at, flags)
    }
}
