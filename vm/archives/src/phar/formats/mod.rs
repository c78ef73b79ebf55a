//! Reading an archive's file and writing it, in any of three formats, each of which may be compressed as a whole.

mod native;
mod tarred;
mod zipped;

use std::fs::File;
use std::io::{self, Read};

use super::archive::{Archive, BZ2, Contents, Format, GZ, NONE};
use super::signature::{SHA256, Signature};
use super::{Outcome, names, registry, stubs};
use crate::prelude::*;
use crate::storage::{Extent, Replacement, Spool, read_all};

const STUB: &[u8] = b".phar/stub.php";
const ALIAS: &[u8] = b".phar/alias.txt";
const SIGNATURE: &[u8] = b".phar/signature.bin";

fn compression_of(start: &[u8]) -> i64 {
    match start {
        [0x1f, 0x8b, 8, ..] => GZ,
        [b'B', b'Z', b'h', ..] => BZ2,
        _ => NONE,
    }
}

fn format_of(start: &[u8]) -> Format {
    match start {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Format::Zip,
        _ if tarred::starts(start) => Format::Tar,
        _ => Format::Phar,
    }
}

/// Whether the stub is not simply the start of the file.
pub fn hides_stub(text: &[u8]) -> bool {
    compression_of(text) != NONE || format_of(text) != Format::Phar
}

pub fn read(vm: &Vm, path: &[u8], mut file: Extent) -> Outcome<Contents> {
    let start = |file: &Extent| file.part(0, 512).to_vec();
    let compression = compression_of(&start(&file)?);
    if compression != NONE {
        let mut unpacked: Box<dyn Read> = match compression {
            GZ => Box::new(flate2::read::MultiGzDecoder::new(file)),
            _ => Box::new(bzip2::read::MultiBzDecoder::new(file)),
        };
        let failure = |_| bytes!["unable to decompress phar archive \"", path, "\" to temporary file"];
        file = Spool::default().add(vm, |spool| io::copy(&mut unpacked, spool)).map_err(failure)?.0;
    }
    let mut contents = match format_of(&start(&file)?) {
        Format::Phar => native::read(vm, path, &file)?,
        Format::Tar => tarred::read(vm, path, &file)?,
        Format::Zip => zipped::read(vm, path, &file)?,
    };
    contents.compression = compression;
    if contents.format != Format::Phar {
        (contents.stub, contents.alias) = (take_text(vm, &mut contents, STUB)?, take_text(vm, &mut contents, ALIAS)?);
    }
    if !names::is_alias(&contents.alias) {
        return Err(bytes!["phar error: invalid alias \"", contents.alias, "\" in phar \"", path, "\""].into());
    } else if contents.signature.is_none() && !contents.stub.is_empty() && vm.setting_is_on("phar.require_hash") {
        let kind = ["", "tar-based ", "zip-based "][contents.format as usize - 1];
        return Err(bytes![kind, "phar \"", path, "\" does not have a signature"].into());
    }
    Ok(contents)
}

/// Removes an entry that says something of the archive. Empty if there is none.
fn take_text(vm: &Vm, contents: &mut Contents, name: &[u8]) -> Outcome<Str> {
    contents.remove(name).map_or(Ok(Str::empty()), |entry| Ok(read_all(vm, &mut entry.reader())??))
}

/// What a format needs to write an archive.
struct Writing<'a> {
    vm: &'a Vm,
    path: &'a [u8],
    contents: &'a Contents,
    file: &'a File,
    signing: Option<(i64, Str)>,
}

impl Writing<'_> {
    fn written(&self) -> io::Result<Extent> {
        Extent::whole(self.file.try_clone()?)
    }

    fn sign(&self, signed: &mut dyn Read) -> Outcome<Option<Signature>> {
        self.signing.as_ref().map(|signing| Signature::make(self.vm, self.path, signing, signed)).transpose()
    }

    /// The entries in which a tar or zip file keeps what the phar format has fields for.
    fn descriptions(&self) -> impl Iterator<Item = (&[u8], &Str)> {
        [(ALIAS, &self.contents.alias), (STUB, &self.contents.stub)].into_iter().filter(|(_, text)| !text.is_empty())
    }
}

impl Archive {
    /// To be called after each change.
    pub fn save(&self, vm: &Vm) -> Outcome<()> {
        self.is_modified.set(true);
        let mut contents = self.contents.borrow_mut();
        let is_unborn = contents.entries.is_empty() && contents.stub.is_empty() && self.stamp.get().is_none();
        if self.is_buffering.get() || is_unborn {
            return Ok(());
        } else if contents.stub.is_empty() && !self.is_data {
            contents.stub = stubs::default_for(contents.format);
        }
        let format = contents.format;
        for (name, entry) in contents.entries.iter_mut().filter(|(_, entry)| entry.data.is_some()) {
            let is_packed_right = entry.data.as_ref().is_some_and(|(_, own)| *own == entry.compression);
            if !is_packed_right || entry.crc.is_none() && format != Format::Tar {
                entry.fill(vm, &self.spool, &mut entry.reader()).map_err(|_| self.corrupt(name))?;
            }
        }
        drop(contents);
        let signature = self.write(vm, &self.contents.borrow())?;
        self.contents.borrow_mut().signature = signature;
        self.stamp.set(registry::stamp_of(&self.path));
        self.is_modified.set(false);
        minivm_stdlib::support::status::forget(vm);
        Ok(())
    }

    fn write(&self, vm: &Vm, contents: &Contents) -> Outcome<Option<Signature>> {
        let draft = || {
            Replacement::of(&self.path).map_err(|_| bytes!["unable to open new phar for writing \"", self.path, "\""])
        };
        let earlier = contents.signature.as_ref().map(|own| own.algorithm).or((!self.is_data).then_some(SHA256));
        let signing = self.signing.borrow().clone().or(earlier.map(|algorithm| (algorithm, Str::empty())));
        let plain = draft()?;
        let writing = Writing { vm, path: &self.path, contents, file: &plain.file, signing };
        let signature = match contents.format {
            Format::Phar => native::write(&writing)?,
            Format::Tar => tarred::write(&writing)?,
            Format::Zip => zipped::write(&writing)?,
        };
        let mut packer: Box<dyn Read> = match contents.compression {
            GZ => Box::new(flate2::read::GzEncoder::new(writing.written()?, flate2::Compression::default())),
            BZ2 => Box::new(bzip2::read::BzEncoder::new(writing.written()?, bzip2::Compression::best())),
            _ => return Ok(plain.finish().map(|()| signature)?),
        };
        let packed = draft()?;
        io::copy(&mut packer, &mut &packed.file)?;
        Ok(packed.finish().map(|()| signature)?)
    }
}
