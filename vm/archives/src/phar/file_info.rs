//! `PharFileInfo`.

use std::io;
use std::rc::Rc;

use minivm_stdlib::support::{call_function, file_objects, require_path};

use super::archive::{Archive, BZ2, Entry, Format, GZ, NONE, PERMISSIONS};
use super::registry::Location;
use super::{BAD_CALL, PHAR_EXCEPTION, UNEXPECTED, ensure};
use crate::prelude::*;
use crate::storage::read_all;

const RUNTIME: &str = "RuntimeException";
pub const READ_ONLY: &str = "Write operations disabled by the php.ini setting phar.readonly";

pub fn serialized(vm: &Vm, metadata: &Value) -> Result<Str> {
    ops::to_string(vm, &call_function(vm, "serialize", [metadata.clone()])?)
}

/// Metadata are unserialized only here, when a script asks for them.
pub fn unserialized(vm: &Vm, metadata: Str, options: Option<&Array>) -> Result<Value> {
    let options = options.cloned().unwrap_or_default();
    if metadata.is_empty() {
        Ok(Value::NULL)
    } else {
        call_function(vm, "unserialize", [metadata.into(), options.into()])
    }
}

struct Member {
    archive: Rc<Archive>,
    name: Vec<u8>,
}

fn member(this: &Object) -> Result<Rc<Member>> {
    file_objects::attached(this)
        .ok_or_else(|| Throw::of_class(BAD_CALL, "Cannot call method on an uninitialized PharFileInfo object"))
}

impl Member {
    fn entry(&self) -> Entry {
        self.archive.contents.borrow().find(&self.name).unwrap_or_default()
    }

    /// `action` ends the message for a directory that has no entry.
    fn change(&self, vm: &Vm, action: &str, change: impl FnOnce(&mut Entry)) -> Result<()> {
        let subject = if action == "chmod" { bytes!["\"", self.name, "\" "] } else { Vec::new() };
        let is_changed = self.archive.contents.borrow_mut().entries.get_mut(&self.name[..]).map(change).is_some();
        ensure!(
            is_changed,
            BAD_CALL,
            "Phar entry ",
            subject,
            "is a temporary directory (not an actual entry in the archive), cannot ",
            action
        );
        self.archive.save(vm).map_err(|fault| fault.thrown_as(PHAR_EXCEPTION))
    }

    fn set_compression(&self, vm: &Vm, compression: i64, action: &str) -> Result<bool> {
        ensure!(!self.entry().is_directory, BAD_CALL, "Phar entry is a directory, cannot set compression");
        ensure!(self.archive.is_writable(vm), BAD_CALL, "Phar is readonly, cannot ", action);
        self.change(vm, action, |entry| entry.compression = compression).map(|()| true)
    }
}

#[class(extends = "SplFileInfo", of = member, tentative)]
impl PharFileInfo for Member {
    #[method(name = "__construct", firm)]
    fn construct(call: &Call, filename: &[u8]) -> Result<()> {
        require_path(call, 1, filename)?;
        ensure!(member(call.this()).is_err(), BAD_CALL, "Cannot call constructor twice");
        let invalid =
            bytes!["'", filename, "' is not a valid phar archive URL (must have at least phar://filename.phar)"];
        let location = Location::of(call.vm, filename).ok_or_else(|| Throw::of_class(RUNTIME, invalid))?;
        let archive = location.open(call.into());
        let archive = archive
            .map_err(|fault| fault.after(bytes!["Cannot open phar file '", filename, "': "]).thrown_as(RUNTIME))?;
        let name = location.entry;
        let is_there = archive.contents.borrow().tree.find(&name).is_some() || archive.mounted(&name).is_some();
        ensure!(is_there, RUNTIME, "Cannot access phar file entry '/", name, "' in archive '", archive.path, "'");
        file_objects::construct_info(call.this(), filename, Rc::new(Member { archive, name }));
        Ok(())
    }

    /// It is there for subclasses to call.
    #[method(name = "__destruct", firm)]
    fn destruct() {}

    fn chmod(&self, vm: &Vm, perms: i64) -> Result<()> {
        let place = bytes!["\"", self.name, "\" in phar \"", self.archive.path, "\""];
        ensure!(
            self.archive.is_writable(vm),
            PHAR_EXCEPTION,
            "Cannot modify permissions for file ",
            place,
            ", write operations are prohibited"
        );
        self.change(vm, "chmod", |entry| entry.permissions = perms as u32 & PERMISSIONS)
    }

    #[method(returns = "true")]
    fn compress(&self, vm: &Vm, compression: i64) -> Result<bool> {
        let in_tar = "Cannot compress with Gzip compression, not possible with tar-based phar archives";
        ensure!(self.archive.format() != Format::Tar, BAD_CALL, in_tar);
        ensure!(matches!(compression, GZ | BZ2), BAD_CALL, "Unknown compression type specified");
        self.set_compression(vm, compression, "change compression")
    }

    #[method(returns = "true")]
    fn decompress(&self, vm: &Vm) -> Result<bool> {
        let entry = self.entry();
        Ok(entry.compression == NONE && !entry.is_directory || self.set_compression(vm, NONE, "decompress")?)
    }

    #[method(returns = "true")]
    fn del_metadata(&self, vm: &Vm) -> Result<bool> {
        ensure!(self.archive.is_writable(vm), UNEXPECTED, READ_ONLY);
        self.change(vm, "delete metadata", |entry| entry.metadata = Str::empty()).map(|()| true)
    }

    fn get_compressed_size(&self) -> i64 {
        self.entry().packed_size() as i64
    }

    #[method(name = "getCRC32")]
    fn get_crc(&self) -> Result<i64> {
        let entry = self.entry();
        ensure!(!entry.is_directory, BAD_CALL, "Phar entry is a directory, does not have a CRC");
        Ok(entry.crc.unwrap_or(0).into())
    }

    fn get_content(&self, vm: &Vm) -> Result<Str> {
        let refusal =
            bytes!["phar error: Cannot retrieve contents, \"", self.name, "\" in phar \"", self.archive.path, "\""];
        ensure!(!self.entry().is_directory, BAD_CALL, refusal, " is a directory");
        let entry = self.archive.contents.borrow().follow(&self.name).unwrap_or_default();
        read_all(vm, &mut entry.reader())?
            .map_err(|_| Throw::of_class(BAD_CALL, bytes![refusal, ": ", self.archive.corrupt(&self.name)]))
    }

    fn get_metadata(&self, vm: &Vm, #[optional("[]")] unserialize_options: Option<&Array>) -> Result<Value> {
        unserialized(vm, self.entry().metadata, unserialize_options)
    }

    /// An entry has no flags beside its permissions and compression.
    fn get_phar_flags(&self) -> i64 {
        0
    }

    fn has_metadata(&self) -> bool {
        !self.entry().metadata.is_empty()
    }

    fn is_compressed(&self, #[default(None)] compression: Option<i64>) -> Result<bool> {
        ensure!(matches!(compression, None | Some(GZ | BZ2)), BAD_CALL, "Unknown compression type specified");
        Ok(self.entry().compression & compression.unwrap_or(GZ | BZ2) != 0)
    }

    #[method(name = "isCRCChecked")]
    fn is_crc_checked(&self) -> bool {
        io::copy(&mut self.entry().reader(), &mut io::sink()).is_ok()
    }

    fn set_metadata(&self, vm: &Vm, metadata: &Value) -> Result<()> {
        ensure!(self.archive.is_writable(vm), UNEXPECTED, READ_ONLY);
        let metadata = serialized(vm, metadata)?;
        self.change(vm, "set metadata", |entry| entry.metadata = metadata)
    }
}
