//! An open zip file, and the changes that are written when it is closed.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::rc::Rc;

use minivm_stdlib::support::stream::wrappers::as_path;
use rustc_hash::FxHashMap;
use zip::result::ZipError;
use zip::unstable::write::FileOptionsExt;
use zip::write::FullFileOptions;
use zip::{AesMode, CompressionMethod, ZipReadOptions, ZipWriter};

use super::status::{self, Status};
use crate::prelude::*;
use crate::storage::{Extent, Replacement, from_zip_time, now, read_all, to_zip_time};

pub const DEFAULT: i64 = -1;
pub const STORED: i64 = 0;
pub const DEFLATED: i64 = 8;
pub const BZIP2: i64 = 12;
pub const TRADITIONAL: i64 = 1;
pub const AES: [(i64, AesMode); 3] = [(257, AesMode::Aes128), (258, AesMode::Aes192), (259, AesMode::Aes256)];
const UNIX: u8 = 3;

#[derive(Clone, PartialEq)]
pub enum Content {
    Original(usize),
    Text(Str),
    /// A path, a start and a length. It is read at the end.
    File(Str, u64, u64),
}

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub name: Str,
    pub content: Content,
    pub comment: Str,
    pub time: i64,
    pub system: u8,
    pub attributes: u32,
    pub method: i64,
    /// Zero for the best.
    pub level: i64,
    pub encryption: i64,
    pub password: Option<Str>,
    pub size: u64,
    pub packed_size: u64,
    pub crc: u32,
}

impl Entry {
    pub fn new(name: &[u8], content: Content, size: u64) -> Self {
        let attributes = if name.ends_with(b"/") { 0o40777 } else { 0o100666 } << 16;
        let (name, comment, password) = (Str::new(name), Str::empty(), None);
        let (method, level, encryption, packed_size, crc) = (DEFAULT, 0, 0, size, 0);
        Self {
            name,
            content,
            comment,
            time: now(),
            system: UNIX,
            attributes,
            method,
            level,
            encryption,
            password,
            size,
            packed_size,
            crc,
        }
    }
}

pub struct Archive {
    pub path: Str,
    source: Option<(zip::ZipArchive<BufReader<Extent>>, Extent)>,
    pub originals: Vec<Entry>,
    /// A deleted one keeps its index.
    entries: Vec<Option<Entry>>,
    by_name: FxHashMap<Str, usize>,
    pub comment: Str,
    pub password: Option<Str>,
    pub is_read_only: bool,
    pub keeps_empty_file: bool,
    is_truncated: bool,
    /// Streams that read from it look at this.
    pub is_closed: Rc<Cell<bool>>,
    charge: Charge,
}

impl From<ZipError> for Status {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => Self::of_system(status::ER_READ, &error),
            ZipError::InvalidPassword => status::ER_WRONGPASSWD.into(),
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => status::ER_NOPASSWD.into(),
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                status::ER_COMPNOTSUPP.into()
            }
            _ => status::ER_INCONS.into(),
        }
    }
}

#[expect(deprecated, reason = "scripts know methods by their numbers")]
fn describe(source: &mut zip::ZipArchive<BufReader<Extent>>, index: usize) -> Result<Entry, ZipError> {
    let is_encrypted = source.by_index_data(index)?.encrypted();
    let mode = is_encrypted
        .then(|| source.get_aes_verification_key_and_salt(index))
        .transpose()?
        .flatten()
        .map(|own| own.aes_mode);
    let file = source.by_index_data(index)?;
    // A name that is not UTF-8 is in the code page of DOS.
    let name = if str::from_utf8(file.name_raw()).is_ok() {
        Str::new(file.name_raw())
    } else {
        Str::new(file.name()?.as_bytes())
    };
    let aes =
        AES.into_iter().find(|(_, own)| mode.is_some_and(|mode| mode as u8 == *own as u8)).map(|(number, _)| number);
    Ok(Entry {
        name,
        content: Content::Original(index),
        comment: Str::new(file.comment_raw()),
        time: from_zip_time(file.last_modified()),
        system: file.system().into(),
        attributes: file.external_attributes(),
        method: file.compression().to_u16().into(),
        level: 0,
        encryption: aes.unwrap_or(is_encrypted.into()),
        password: None,
        size: file.size(),
        packed_size: file.compressed_size(),
        crc: file.crc32(),
    })
}

/// Fails at the end if the data is not what its entry says.
struct Checked<R> {
    reader: R,
    hasher: crc32fast::Hasher,
    crc: u32,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(target)?;
        self.hasher.update(&target[..count]);
        let is_wrong = count == 0 && !target.is_empty() && self.hasher.clone().finalize() != self.crc;
        if is_wrong { Err(io::ErrorKind::InvalidData.into()) } else { Ok(count) }
    }
}

pub fn checked(reader: impl Read + 'static, size: u64, crc: u32) -> Box<dyn Read> {
    Box::new(Checked { reader: reader.take(size), hasher: crc32fast::Hasher::new(), crc })
}

impl Archive {
    /// With no file, it starts empty.
    pub fn new(path: Str, file: Option<File>, is_truncated: bool) -> Result<Self, Status> {
        let extent = file.map(Extent::whole).transpose().map_err(|error| Status::of_system(status::ER_READ, &error))?;
        let open = |extent: Extent| zip::ZipArchive::new(BufReader::new(extent.clone())).map(|source| (source, extent));
        let mut source = extent.map(open).transpose().map_err(|_| status::ER_NOZIP)?;
        let (mut originals, mut comment) = (Vec::new(), Str::empty());
        if let Some((source, _)) = &mut source {
            originals = (0..source.len()).map(|index| describe(source, index)).collect::<Result<_, _>>()?;
            comment = Str::new(source.comment());
        }
        let (entries, by_name, password, is_read_only, keeps_empty_file, is_closed, charge) = Default::default();
        let mut archive = Self {
            path,
            source,
            originals,
            entries,
            by_name,
            comment,
            password,
            is_read_only,
            keeps_empty_file,
            is_truncated,
            is_closed,
            charge,
        };
        archive.originals.clone().into_iter().for_each(|entry| _ = archive.push(entry));
        Ok(archive)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn original_comment(&self) -> Str {
        self.source.as_ref().map(|(source, _)| Str::new(source.comment())).unwrap_or_default()
    }

    pub fn get(&self, index: i64) -> Result<&Entry, Status> {
        let entry = usize::try_from(index).ok().and_then(|index| self.entries.get(index)).ok_or(status::ER_INVAL)?;
        Ok(entry.as_ref().ok_or(status::ER_DELETED)?)
    }

    pub fn find(&self, name: &[u8]) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| Some((index, entry.as_ref()?)))
    }

    pub fn push(&mut self, entry: Entry) -> usize {
        self.by_name.entry(entry.name.clone()).or_insert(self.entries.len());
        self.entries.push(Some(entry));
        self.charge.set(3 * self.entries.capacity() * size_of::<Entry>());
        self.entries.len() - 1
    }

    /// With no entry, deletes the one that is there.
    pub fn put(&mut self, index: usize, entry: Option<Entry>) -> Result<(), Status> {
        let is_taken = entry.as_ref().and_then(|entry| self.find(&entry.name)).is_some_and(|other| other != index);
        match self.entries.get_mut(index) {
            None => Err(status::ER_INVAL.into()),
            Some(_) if is_taken => Err(status::ER_EXISTS.into()),
            Some(place) => {
                place.iter().for_each(|old| _ = self.by_name.remove(&old.name));
                self.by_name.extend(entry.as_ref().map(|new| (new.name.clone(), index)));
                *place = entry;
                Ok(())
            }
        }
    }

    pub fn revert(&mut self) {
        (self.entries, self.by_name, self.comment) = (Vec::new(), FxHashMap::default(), self.original_comment());
        self.originals.clone().into_iter().for_each(|entry| _ = self.push(entry));
    }

    /// An entry that is only deflated or stored is read as it is needed.
    pub fn reader(&mut self, vm: &Vm, content: &Content) -> Result<Result<Box<dyn Read>, Status>> {
        let index = match content {
            Content::Original(index) => *index,
            Content::Text(text) => return Ok(Ok(Box::new(io::Cursor::new(text.clone())))),
            Content::File(path, start, len) => {
                let part = File::open(as_path(path)).and_then(Extent::whole).map(|file| file.part(*start, *len));
                return Ok(part
                    .map(|part| Box::new(part) as _)
                    .map_err(|error| Status::of_system(status::ER_OPEN, &error)));
            }
        };
        let (entry, (source, extent)) = (&self.originals[index], self.source.as_mut().expect("it has entries"));
        let mut file =
            match source.by_index_with_options(index, ZipReadOptions::new().password(self.password.as_deref())) {
                Ok(file) => file,
                Err(error) => return Ok(Err(error.into())),
            };
        let packed =
            file.data_start().filter(|_| entry.encryption == 0).map(|start| extent.part(start, entry.packed_size));
        Ok(match (packed, entry.method) {
            (Some(packed), STORED) => Ok(checked(packed, entry.size, entry.crc)),
            (Some(packed), DEFLATED) => Ok(checked(flate2::read::DeflateDecoder::new(packed), entry.size, entry.crc)),
            _ => read_all(vm, &mut file)?
                .map(|text| Box::new(io::Cursor::new(text)) as _)
                .map_err(|_| status::ER_CRC.into()),
        })
    }

    pub fn is_changed(&self) -> bool {
        self.is_truncated
            || self.comment != self.original_comment()
            || !self.entries().map(|(_, entry)| entry).eq(&self.originals)
    }

    fn write_entry(
        &mut self,
        vm: &Vm,
        writer: &mut ZipWriter<BufWriter<&File>>,
        entry: &Entry,
    ) -> Result<Result<(), Status>> {
        if let (Content::Original(index), Some((source, _))) = (&entry.content, &mut self.source)
            && (Entry { name: entry.name.clone(), ..self.originals[*index].clone() }) == *entry
        {
            let copy = |file| match entry.name == self.originals[*index].name {
                true => writer.raw_copy_file(file),
                false => writer.raw_copy_file_rename(file, String::from_utf8_lossy(&entry.name)),
            };
            return Ok(source.by_index_raw(*index).and_then(copy).map_err(Status::from));
        }
        let password = entry.password.clone().or(self.password.clone());
        let write = |mut reader: Box<dyn Read>| {
            writer.start_file_with_options(options_of(entry, password.as_deref())?)?;
            io::copy(&mut reader, writer).map(drop).map_err(|error| Status::of_system(status::ER_WRITE, &error))
        };
        Ok(self.reader(vm, &entry.content)?.and_then(write))
    }

    /// `goes_on` hears how far it has come, from 0 to 1.
    pub fn save(&mut self, vm: &Vm, goes_on: &mut dyn FnMut(f64) -> Result<bool>) -> Result<Result<(), Status>> {
        let entries: Vec<_> = self.entries().map(|(_, entry)| entry.clone()).collect();
        let failure = |code| move |error: io::Error| Status::of_system(code, &error);
        if entries.is_empty() && !self.keeps_empty_file {
            let is_there = self.is_changed() && as_path(&self.path).exists();
            return Ok(if is_there {
                fs::remove_file(as_path(&self.path)).map_err(failure(status::ER_REMOVE))
            } else {
                Ok(())
            });
        } else if !self.is_changed() && self.source.is_some() {
            return Ok(Ok(()));
        }
        let replacement = match Replacement::of(&self.path) {
            Ok(replacement) => replacement,
            Err(error) => return Ok(Err(failure(status::ER_TMPOPEN)(error))),
        };
        let mut writer = ZipWriter::new(BufWriter::new(&replacement.file)).set_auto_large_file();
        for (done, entry) in entries.iter().enumerate() {
            if !goes_on(done as f64 / entries.len() as f64)? {
                return Ok(Err(status::ER_CANCELLED.into()));
            } else if let Err(status) = self.write_entry(vm, &mut writer, entry)? {
                return Ok(Err(status));
            }
        }
        let finished = writer.set_raw_comment(self.comment[..].into()).and_then(|()| Ok(writer.finish()?.flush()?));
        goes_on(1.0)?;
        Ok(finished.map_err(Status::from).and_then(|()| replacement.finish().map_err(failure(status::ER_RENAME))))
    }
}

fn options_of<'a>(entry: &'a Entry, password: Option<&'a [u8]>) -> Result<FullFileOptions<'a, 'a>, Status> {
    // As in libzip, what deflating would not shrink is stored, unless a method has been asked for.
    let shrinks = || match &entry.content {
        Content::Text(text) if text.len() < 8192 => {
            flate2::read::DeflateEncoder::new(&text[..], flate2::Compression::best())
                .read_to_end(&mut Vec::new())
                .is_ok_and(|len| len < text.len())
        }
        _ => entry.size > 0,
    };
    let method = match entry.method {
        DEFAULT if shrinks() => CompressionMethod::Deflated,
        DEFLATED => CompressionMethod::Deflated,
        BZIP2 => CompressionMethod::Bzip2,
        _ => CompressionMethod::Stored,
    };
    let level = Some(if (1..=9).contains(&entry.level) { entry.level } else { 9 })
        .filter(|_| method != CompressionMethod::Stored);
    let options = FullFileOptions::default().name(&entry.name).compression_method(method).compression_level(level);
    let options = options
        .last_modified_time(to_zip_time(entry.time))
        .system(entry.system.into())
        .external_attributes(entry.attributes);
    let options =
        options.large_file(entry.size > u32::MAX.into()).with_file_comment(String::from_utf8_lossy(&entry.comment));
    match (AES.into_iter().find(|(number, _)| *number == entry.encryption), password) {
        _ if entry.encryption == 0 => Ok(options),
        (_, None) => Err(status::ER_INVAL.into()),
        (Some((_, mode)), Some(password)) => Ok(options.with_aes_encryption_bytes(mode, password)),
        (None, Some(password)) => Ok(options.with_deprecated_encryption(password)?),
    }
}

impl Drop for Archive {
    fn drop(&mut self) {
        self.is_closed.set(true);
    }
}
