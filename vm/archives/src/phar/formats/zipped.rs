//! Zip files. Metadata are comments. The signature is the last entry, and covers all but itself and the end record.

use std::io::{self, BufReader, BufWriter, Read, Write};

use zip::result::ZipError;
use zip::write::FullFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{SIGNATURE, Writing, take_text};
use crate::phar::archive::{BZ2, Contents, Entry, Format, GZ, NONE, PERMISSIONS};
use crate::phar::signature::Signature;
use crate::phar::{Fault, Outcome};
use crate::prelude::*;
use crate::storage::{Extent, from_zip_time, to_zip_time};

const METHODS: [(i64, CompressionMethod); 3] =
    [(NONE, CompressionMethod::Stored), (GZ, CompressionMethod::Deflated), (BZ2, CompressionMethod::Bzip2)];
const END_RECORD: u64 = 22;

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        Self::Said(bytes!["phar error: ", error.to_string()])
    }
}

pub fn read(vm: &Vm, path: &[u8], file: &Extent) -> Outcome<Contents> {
    let refuse = |reason: &str| bytes!["phar error: ", reason, " in zip-based phar \"", path, "\""];
    let mut source =
        ZipArchive::new(BufReader::new(file.clone())).map_err(|_| refuse("end of central directory not found"))?;
    let (mut contents, directory) = (Contents::new(Format::Zip), source.central_directory_start());
    contents.metadata = Str::new(source.comment());
    let mut signed = None;
    for index in 0..source.len() {
        let member = source.by_index_raw(index).map_err(|_| refuse("corrupted central directory entry"))?;
        let method = METHODS.into_iter().find(|(_, method)| *method == member.compression());
        let compression = method.ok_or_else(|| refuse("unsupported compression method"))?.0;
        if member.encrypted() {
            return Err(refuse("Cannot process encrypted zip files").into());
        } else if signed.is_some() {
            return Err(refuse("entries exist after signature").into());
        } else if member.name_raw() == SIGNATURE {
            let listing = file.part(directory, member.central_header_start().saturating_sub(directory));
            signed = Some(file.part(0, member.header_start()).chain(listing));
        }
        let is_directory = member.name_raw().ends_with(b"/");
        let data = member
            .data_start()
            .filter(|_| !is_directory)
            .map(|start| (file.part(start, member.compressed_size()), compression));
        let (size, crc, time) = (member.size(), Some(member.crc32()), from_zip_time(member.last_modified()));
        let (permissions, metadata) =
            (member.unix_mode().unwrap_or(PERMISSIONS) & PERMISSIONS, Str::new(member.comment_raw()));
        let entry =
            Entry { data, compression, size, crc, time, permissions, metadata, is_directory, ..Entry::default() };
        contents.put_listed(vm, member.name_raw(), entry)?;
    }
    if let Some(signed) = signed {
        let signature = Signature::decode(&take_text(vm, &mut contents, SIGNATURE)?);
        let holds = signature.verify(vm, path, &mut signed.chain(&contents.metadata[..]))?;
        holds.map_err(|reason| refuse(&format!("signature cannot be verified: {reason}")))?;
        contents.signature = Some(signature);
    }
    Ok(contents)
}

fn append(
    writer: &mut ZipWriter<impl Write + io::Seek>,
    name: &[u8],
    entry: &Entry,
    content: &mut dyn Read,
) -> Outcome<()> {
    let comment = str::from_utf8(&entry.metadata)
        .map_err(|_| Throw::unsupported("metadata that are not UTF-8 on an entry of a zip-based phar"))?;
    let method = METHODS.into_iter().find(|(own, _)| *own == entry.compression).unwrap_or(METHODS[0]).1;
    let (name, kind) =
        if entry.is_directory { (bytes![name, "/"], libc::S_IFDIR) } else { (name.into(), libc::S_IFREG) };
    let options =
        FullFileOptions::default().name(&name).compression_method(method).last_modified_time(to_zip_time(entry.time));
    let options =
        options.external_attributes((kind | entry.permissions) << 16).large_file(entry.size > u32::MAX.into());
    writer.start_file_with_options(options.with_file_comment(comment))?;
    Ok(io::copy(content, writer).map(drop)?)
}

pub fn write(writing: &Writing) -> Outcome<Option<Signature>> {
    let Writing { contents, file, .. } = *writing;
    let mut writer = ZipWriter::new(BufWriter::new(file));
    contents.entries.iter().try_for_each(|(name, entry)| append(&mut writer, name, entry, &mut entry.reader()))?;
    writing.descriptions().try_for_each(|(name, text)| append(&mut writer, name, &Entry::file(), &mut &text[..]))?;
    writer.set_raw_comment(contents.metadata[..].into())?;
    writer.finish()?.flush()?;
    let written = writing.written()?;
    let signed = written.part(0, written.len() - END_RECORD - contents.metadata.len() as u64);
    let signature = writing.sign(&mut signed.chain(&contents.metadata[..]))?;
    if let Some(signature) = &signature {
        let mut writer = ZipWriter::new_append(file)?;
        append(&mut writer, SIGNATURE, &Entry::file(), &mut &signature.encode()[..])?;
        writer.finish()?;
    }
    Ok(signature)
}
