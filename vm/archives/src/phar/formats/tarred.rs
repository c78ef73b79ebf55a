//! Tar files. Metadata are entries under `.phar`, and the signature is the last entry.

use std::io::{self, BufWriter, Read, Write};

use tar::{EntryType, Header};

use super::{SIGNATURE, Writing, take_text};
use crate::phar::Outcome;
use crate::phar::archive::{Contents, Entry, Format, NONE, PERMISSIONS};
use crate::phar::signature::Signature;
use crate::prelude::*;
use crate::storage::{Extent, now};

const METADATA: &[u8] = b".phar/.metadata.bin";
const BLOCK: usize = 512;

fn metadata_of(name: &[u8]) -> Vec<u8> {
    bytes![".phar/.metadata/", name, "/.metadata.bin"]
}

pub fn starts(text: &[u8]) -> bool {
    text.get(..BLOCK).filter(|block| !block.starts_with(b"<?php")).is_some_and(|block| {
        let mut header = Header::from_byte_slice(block).clone();
        let given = header.cksum().ok();
        header.set_cksum();
        given == header.cksum().ok() || block.iter().all(|&byte| byte == 0)
    })
}

pub fn read(vm: &Vm, path: &[u8], file: &Extent) -> Outcome<Contents> {
    let corrupt = |cause: &str| bytes!["phar error: \"", path, "\" is a corrupted tar file (", cause, ")"];
    let unreadable = |error: io::Error| corrupt(&error.to_string());
    let (mut contents, mut source) = (Contents::new(Format::Tar), tar::Archive::new(file.clone()));
    let mut signed = file.part(0, 0);
    for member in source.entries_with_seek().map_err(unreadable)? {
        let member = member.map_err(unreadable)?;
        let (header, name, size) = (member.header(), member.path_bytes(), member.size());
        let (kind, data) = (header.entry_type(), file.part(member.raw_file_position(), size));
        if kind.is_pax_global_extensions() {
            continue;
        } else if kind.is_gnu_sparse() {
            return Err(Throw::unsupported("sparse files in a tar archive").into());
        } else if data.len() < size {
            return Err(corrupt("truncated").into());
        } else if *name == *SIGNATURE {
            signed = file.part(0, member.raw_header_position());
        } else if signed.len() > 0 {
            return Err(bytes!["phar error: \"", path, "\" has entries after signature, invalid phar"].into());
        }
        let link = member.link_name_bytes().filter(|_| kind.is_symlink() || kind.is_hard_link());
        let link = link.map(|target| (Str::new(&target), kind.is_symlink()));
        let is_directory = kind.is_dir() || name.ends_with(b"/");
        let (time, permissions) = (header.mtime().unwrap_or(0) as i64, header.mode().unwrap_or(0) & PERMISSIONS);
        let data = (!is_directory && link.is_none()).then_some((data, NONE));
        contents.put_listed(
            vm,
            &name,
            Entry { data, size, time, permissions, is_directory, link, ..Entry::default() },
        )?;
    }
    if contents.entries.contains_key(SIGNATURE) {
        let signature = Signature::decode(&take_text(vm, &mut contents, SIGNATURE)?);
        let refuse =
            |reason: &str| bytes!["phar error: tar-based phar \"", path, "\" signature cannot be verified: ", reason];
        signature.verify(vm, path, &mut signed)?.map_err(refuse)?;
        contents.signature = Some(signature);
    }
    contents.metadata = take_text(vm, &mut contents, METADATA)?;
    if contents.tree.find(b".phar/.metadata").is_some() {
        for name in contents.entries.keys().cloned().collect::<Vec<_>>() {
            let metadata = take_text(vm, &mut contents, &metadata_of(&name))?;
            contents.entries.entry(name).and_modify(|entry| entry.metadata = metadata);
        }
    }
    Ok(contents)
}

fn append(writer: &mut dyn Write, path: &[u8], name: &[u8], entry: &Entry, content: &mut dyn Read) -> Outcome<()> {
    let too_long = |what: &str, name: &[u8]| {
        bytes![
            "tar-based phar \"",
            path,
            "\" cannot be created, ",
            what,
            " \"",
            name,
            "\" is too long for tar file format"
        ]
    };
    let mut header = Header::new_ustar();
    let fields = header.as_ustar_mut().expect("it was made as one");
    let mut slashes = memchr::memchr_iter(b'/', name).filter(|&slash| slash <= fields.prefix.len());
    let (prefix, rest) = match name.len().checked_sub(fields.name.len() + 1) {
        None => (&b""[..], name),
        Some(earliest) => slashes
            .find(|&slash| slash >= earliest)
            .map(|at| (&name[..at], &name[at + 1..]))
            .ok_or_else(|| too_long("filename", name))?,
    };
    fields.prefix[..prefix.len()].copy_from_slice(prefix);
    fields.name[..rest.len()].copy_from_slice(rest);
    header.set_entry_type(match &entry.link {
        Some((_, true)) => EntryType::Symlink,
        Some(_) => EntryType::Link,
        None if entry.is_directory => EntryType::Directory,
        None => EntryType::Regular,
    });
    if let Some((target, _)) = &entry.link {
        header.set_link_name_literal(&target[..]).map_err(|_| too_long("link", target))?;
    }
    header.set_size(entry.size);
    header.set_mode(entry.permissions);
    header.set_mtime(entry.time.max(0) as u64);
    header.set_cksum();
    writer.write_all(header.as_bytes())?;
    let len = io::copy(content, writer)? as usize;
    Ok(writer.write_all(&[0; BLOCK][..len.next_multiple_of(BLOCK) - len])?)
}

pub fn write(writing: &Writing) -> Outcome<Option<Signature>> {
    let Writing { contents, path, file, .. } = *writing;
    let append_text = |writer: &mut dyn Write, name: &[u8], mut text: &[u8]| match text.len() as u64 {
        0 => Ok(()),
        size => append(writer, path, name, &Entry { size, time: now(), ..Entry::file() }, &mut text),
    };
    let writer = &mut BufWriter::new(file);
    for (name, entry) in &contents.entries {
        append(writer, path, name, entry, &mut entry.reader())?;
        append_text(writer, &metadata_of(name), &entry.metadata)?;
    }
    writing
        .descriptions()
        .chain([(METADATA, &contents.metadata)])
        .try_for_each(|(name, text)| append_text(writer, name, text))?;
    writer.flush()?;
    let signature = writing.sign(&mut writing.written()?)?;
    append_text(writer, SIGNATURE, &signature.as_ref().map(Signature::encode).unwrap_or_default())?;
    writer.write_all(&[0; 2 * BLOCK]).and_then(|()| writer.flush())?;
    Ok(signature)
}
