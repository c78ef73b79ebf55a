//! The phar format: a stub, a manifest, the entries' data, and a signature.

use std::io::{self, BufWriter, Write};

use super::Writing;
use crate::phar::Outcome;
use crate::phar::archive::{COMPRESSED, Contents, Entry, Format, PERMISSIONS};
use crate::phar::manifest::{self, Listed, Manifest, SIGNED};
use crate::phar::signature::{self, Signature};
use crate::phar::stubs::HALT;
use crate::prelude::*;
use crate::storage::{Extent, read_all};

const END_MARK: &[u8] = b"GBMB";
const LONGEST_SIGNATURE: u64 = 1 << 16;

fn end_of_halt(file: &Extent) -> io::Result<Option<u64>> {
    const STEP: usize = 16 << 10;
    for start in (0..file.len()).step_by(STEP) {
        if let Some(at) = memchr::memmem::find(&file.part(start, (STEP + HALT.len()) as u64).to_vec()?, HALT) {
            return Ok(Some(start + (at + HALT.len()) as u64));
        }
    }
    Ok(None)
}

/// The signature at the end, and where it starts.
fn read_signature(file: &Extent) -> Option<(Signature, u64)> {
    let before = |end: u64, len: u64| file.part(end.checked_sub(len)?, len).to_vec().ok();
    let number = |end: u64| Some(u32::from_le_bytes(before(end, 4)?.try_into().ok()?));
    let end = before(file.len(), 4).filter(|mark| mark == END_MARK).map(|_| file.len() - 4)?;
    let algorithm = number(end)?.into();
    let (len, end) = match signature::describe(algorithm)?.1 {
        Ok(len) => (len, end - 4),
        Err(_) => (u64::from(number(end - 4)?).min(LONGEST_SIGNATURE), end - 8),
    };
    Some((Signature { algorithm, bytes: before(end, len)? }, end - len))
}

pub fn read(vm: &Vm, path: &[u8], file: &Extent) -> Outcome<Contents> {
    let corrupt = |cause: &str| bytes!["internal corruption of phar \"", path, "\" (", cause, ")"];
    let missing = if file.len() < HALT.len() as u64 { "truncated entry" } else { "__HALT_COMPILER(); not found" };
    let halt = end_of_halt(file)?.ok_or_else(|| corrupt(missing))?;
    let start = halt
        + match file.part(halt, 5).to_vec()?[..] {
            [b' ' | b'\n', b'?', b'>', b'\r', b'\n'] => 5,
            [b' ' | b'\n', b'?', b'>', b'\n', ..] => 4,
            [b' ' | b'\n', b'?', b'>', ..] => 3,
            [_, _, _, ..] => 0,
            _ => return Err(corrupt("truncated manifest at stub end").into()),
        };
    let len = manifest::length(&file.part(start, 4).to_vec()?).map_err(corrupt)?.into();
    let text = read_all(vm, &mut file.part(start + 4, len))??;
    let manifest = if (text.len() as u64) < len { Err("truncated manifest header") } else { Manifest::parse(&text) };
    let manifest = manifest.map_err(corrupt)?;
    if manifest.version < 0x1000 {
        return Err(bytes!["phar \"", path, "\" has an API version before 1.0.0, and cannot be processed"].into());
    }
    let mut contents = Contents::new(Format::Phar);
    if manifest.flags & SIGNED != 0 {
        let broken = || bytes!["phar \"", path, "\" has a broken signature"];
        let (signature, end) = read_signature(file).ok_or_else(broken)?;
        let name = match signature::describe(signature.algorithm) {
            Some((name, Ok(_))) => name.replace('-', ""),
            _ => "openssl".into(),
        };
        let refuse = |reason: &str| bytes!["phar \"", path, "\" ", name, " signature could not be verified: ", reason];
        signature.verify(vm, path, &mut file.part(0, end))?.map_err(refuse)?;
        contents.signature = Some(signature);
    }
    (contents.version, contents.stub) = (manifest.version, read_all(vm, &mut file.part(0, start))??);
    (contents.alias, contents.metadata) = (Str::new(manifest.alias), Str::new(manifest.metadata));
    let mut offset = start + 4 + len;
    for Listed { name, size, time, packed_size, crc, flags, metadata } in manifest.entries {
        let (compression, is_directory) = (i64::from(flags) & COMPRESSED, name.ends_with(b"/"));
        let data = (!is_directory).then(|| (file.part(offset, packed_size.into()), compression));
        let (size, time, crc, permissions) = (size.into(), time.into(), Some(crc), flags & PERMISSIONS);
        let entry = Entry {
            data,
            compression,
            size,
            crc,
            time,
            permissions,
            is_directory,
            metadata: Str::new(metadata),
            ..Entry::default()
        };
        contents.put_listed(vm, name, entry)?;
        offset += u64::from(packed_size);
    }
    Ok(contents)
}

pub fn write(writing: &Writing) -> Outcome<Option<Signature>> {
    let Writing { contents, path, mut file, .. } = *writing;
    let names: Vec<_> =
        contents.entries.iter().map(|(name, entry)| bytes![name, if entry.is_directory { "/" } else { "" }]).collect();
    let fit =
        |size: u64| u32::try_from(size).map_err(|_| bytes!["phar \"", path, "\" cannot hold a file of 4 GB or more"]);
    let mut entries = Vec::new();
    for (name, entry) in names.iter().zip(contents.entries.values()) {
        let (size, packed_size, time, crc) =
            (fit(entry.size)?, fit(entry.packed_size())?, entry.time as u32, entry.crc.unwrap_or(0));
        let flags = entry.permissions | entry.compression as u32;
        entries.push(Listed { name, size, time, packed_size, crc, flags, metadata: &entry.metadata });
    }
    let version = if contents.entries.values().any(|entry| entry.is_directory) { 0x1110 } else { 0x1100 };
    let flags = contents.entries.values().fold(SIGNED, |flags, entry| flags | entry.compression as u32);
    let manifest = Manifest { version, flags, alias: &contents.alias, metadata: &contents.metadata, entries }.encode();
    let mut writer = BufWriter::new(file);
    writer.write_all(&bytes![contents.stub, (manifest.len() as u32).to_le_bytes(), manifest])?;
    for (mut data, _) in contents.entries.values().filter_map(|entry| entry.data.clone()) {
        io::copy(&mut data, &mut writer)?;
    }
    writer.flush()?;
    let signature = writing.sign(&mut writing.written()?)?;
    if let Some(Signature { algorithm, bytes }) = &signature {
        let len = (*algorithm >= signature::OPENSSL).then(|| (bytes.len() as u32).to_le_bytes().to_vec());
        file.write_all(&bytes![bytes, len.unwrap_or_default(), (*algorithm as u32).to_le_bytes(), END_MARK])?;
    }
    Ok(signature)
}
