//! `ZipArchive`.

extension!(zip, ZIP_MEMBERS, Extension { name: "zip", version: Some("1.22.8"), needs: &[("pcre", "Required")] });

pub mod archive;
mod batches;
mod entries;
mod state;
mod status;
mod streams;

use archive::{Content, Entry};
use entries::{is_compression, is_encryption, require_comment};
use minivm_stdlib::support::stream::wrappers::as_path;
use minivm_stdlib::support::{basedir, paths, require_path};
use state::Which::{self, At, Named};
use state::{OVERWRITE, State, TRUNCATE, UNCHANGED, open_archive};

use crate::prelude::*;

const READ_ONLY_FLAG: i64 = 2;
const KEEPS_EMPTY_FLAG: i64 = 16;

macro_rules! properties {
    ($($type:ident $name:ident: |$state:pat_param, $archive:pat_param| $read:expr;)*) => {
        &[$(Virtual {
            declaration: concat!(stringify!($type), " $", stringify!($name)),
            read: |_, this| {
                let (state, archive) = (this.native::<State>(), this.native::<State>().archive.borrow());
                let ($state, $archive) = (state, archive.as_ref());
                Ok($read.into())
            },
            write: Some(|_, _, _| Err(Throw::error(concat!("Cannot write read-only property ZipArchive::$", stringify!($name))))),
        }),*]
    };
}

const PROPERTIES: &[Virtual] = properties! {
    int lastId: |state, _| state.last_id.get().map_or(-1, |id| id as i64);
    int status: |state, _| state.status.get().code;
    int statusSys: |state, _| state.status.get().system;
    int numFiles: |_, archive| archive.map_or(0, |archive| archive.len());
    string filename: |_, archive| archive.map(|archive| archive.path.clone()).unwrap_or_default();
    string comment: |_, archive| archive.map(|archive| archive.comment.clone()).unwrap_or_default();
};

fn all_properties(this: &Object) -> Array {
    let read = |own: &Virtual| {
        Some((Key::from(own.name()), minivm_runtime::with_running_vm(|vm| (own.read)(vm, this))?.ok()?))
    };
    PROPERTIES.iter().filter_map(read).chain(this.to_array().iter_raw()).collect()
}

const HANDLERS: Handlers = Handlers {
    is_cloneable: false,
    to_array: Some(all_properties),
    debug_info: Some(|_, this| Ok(all_properties(this))),
    ..Handlers::NONE
};

fn named<'a>(call: &Call, name: &'a [u8]) -> Result<Which<'a>> {
    call.require(!name.is_empty(), 1, NOT_EMPTY).map(|()| Named(name))
}

#[class(implements = "Countable", handlers = HANDLERS, virtuals = PROPERTIES, tentative)]
impl ZipArchive for State {
    const CREATE: i64 = 1;
    const EXCL: i64 = 2;
    const CHECKCONS: i64 = 4;
    const OVERWRITE: i64 = 8;
    const RDONLY: i64 = 16;
    const FL_NOCASE: i64 = 1;
    const FL_NODIR: i64 = 2;
    const FL_COMPRESSED: i64 = 4;
    const FL_UNCHANGED: i64 = 8;
    #[deprecated = "8.3"]
    const FL_RECOMPRESS: i64 = 16;
    const FL_ENCRYPTED: i64 = 32;
    const FL_OVERWRITE: i64 = 8192;
    const FL_LOCAL: i64 = 256;
    const FL_CENTRAL: i64 = 512;
    const FL_ENC_GUESS: i64 = 0;
    const FL_ENC_RAW: i64 = 64;
    const FL_ENC_STRICT: i64 = 128;
    const FL_ENC_UTF_8: i64 = 2048;
    const FL_ENC_CP437: i64 = 4096;
    const FL_OPEN_FILE_NOW: i64 = 1073741824;
    const CM_DEFAULT: i64 = -1;
    const CM_STORE: i64 = 0;
    const CM_SHRINK: i64 = 1;
    const CM_REDUCE_1: i64 = 2;
    const CM_REDUCE_2: i64 = 3;
    const CM_REDUCE_3: i64 = 4;
    const CM_REDUCE_4: i64 = 5;
    const CM_IMPLODE: i64 = 6;
    const CM_DEFLATE: i64 = 8;
    const CM_DEFLATE64: i64 = 9;
    const CM_PKWARE_IMPLODE: i64 = 10;
    const CM_BZIP2: i64 = 12;
    const CM_LZMA: i64 = 14;
    const CM_LZMA2: i64 = 33;
    const CM_ZSTD: i64 = 93;
    const CM_XZ: i64 = 95;
    const CM_TERSE: i64 = 18;
    const CM_LZ77: i64 = 19;
    const CM_WAVPACK: i64 = 97;
    const CM_PPMD: i64 = 98;
    const ER_OK: i64 = 0;
    const ER_MULTIDISK: i64 = 1;
    const ER_RENAME: i64 = 2;
    const ER_CLOSE: i64 = 3;
    const ER_SEEK: i64 = 4;
    const ER_READ: i64 = 5;
    const ER_WRITE: i64 = 6;
    const ER_CRC: i64 = 7;
    const ER_ZIPCLOSED: i64 = 8;
    const ER_NOENT: i64 = 9;
    const ER_EXISTS: i64 = 10;
    const ER_OPEN: i64 = 11;
    const ER_TMPOPEN: i64 = 12;
    const ER_ZLIB: i64 = 13;
    const ER_MEMORY: i64 = 14;
    const ER_CHANGED: i64 = 15;
    const ER_COMPNOTSUPP: i64 = 16;
    const ER_EOF: i64 = 17;
    const ER_INVAL: i64 = 18;
    const ER_NOZIP: i64 = 19;
    const ER_INTERNAL: i64 = 20;
    const ER_INCONS: i64 = 21;
    const ER_REMOVE: i64 = 22;
    const ER_DELETED: i64 = 23;
    const ER_ENCRNOTSUPP: i64 = 24;
    const ER_RDONLY: i64 = 25;
    const ER_NOPASSWD: i64 = 26;
    const ER_WRONGPASSWD: i64 = 27;
    const ER_OPNOTSUPP: i64 = 28;
    const ER_INUSE: i64 = 29;
    const ER_TELL: i64 = 30;
    const ER_COMPRESSED_DATA: i64 = 31;
    const ER_CANCELLED: i64 = 32;
    const ER_DATA_LENGTH: i64 = 33;
    const ER_NOT_ALLOWED: i64 = 34;
    const ER_TRUNCATED_ZIP: i64 = 35;
    const AFL_RDONLY: i64 = 2;
    const AFL_IS_TORRENTZIP: i64 = 4;
    const AFL_WANT_TORRENTZIP: i64 = 8;
    const AFL_CREATE_OR_KEEP_FILE_FOR_EMPTY_ARCHIVE: i64 = 16;
    const OPSYS_DOS: i64 = 0;
    const OPSYS_AMIGA: i64 = 1;
    const OPSYS_OPENVMS: i64 = 2;
    const OPSYS_UNIX: i64 = 3;
    const OPSYS_VM_CMS: i64 = 4;
    const OPSYS_ATARI_ST: i64 = 5;
    const OPSYS_OS_2: i64 = 6;
    const OPSYS_MACINTOSH: i64 = 7;
    const OPSYS_Z_SYSTEM: i64 = 8;
    const OPSYS_CPM: i64 = 9;
    const OPSYS_WINDOWS_NTFS: i64 = 10;
    const OPSYS_MVS: i64 = 11;
    const OPSYS_VSE: i64 = 12;
    const OPSYS_ACORN_RISC: i64 = 13;
    const OPSYS_VFAT: i64 = 14;
    const OPSYS_ALTERNATE_MVS: i64 = 15;
    const OPSYS_BEOS: i64 = 16;
    const OPSYS_TANDEM: i64 = 17;
    const OPSYS_OS_400: i64 = 18;
    const OPSYS_OS_X: i64 = 19;
    const OPSYS_DEFAULT: i64 = 3;
    const EM_NONE: i64 = 0;
    const EM_TRAD_PKWARE: i64 = 1;
    const EM_AES_128: i64 = 257;
    const EM_AES_192: i64 = 258;
    const EM_AES_256: i64 = 259;
    const EM_UNKNOWN: i64 = 65535;
    const LENGTH_TO_END: i64 = 0;
    const LENGTH_UNCHECKED: i64 = -2;

    #[method(returns = "int|bool")]
    fn open(&self, call: &Call, filename: &[u8], #[default(0)] flags: i64) -> Result<Value> {
        require_path(call, 1, filename).and_then(|()| call.require(!filename.is_empty(), 1, NOT_EMPTY))?;
        let Ok(path) = paths::simplify(filename) else {
            return call.warning("No such file or directory").map(|()| Value::FALSE);
        };
        let was_open = self.archive.borrow().is_some();
        if !basedir::allows(call.into(), filename)? || (was_open && !self.save(call)?) {
            return Ok(Value::FALSE);
        }
        let is_empty_file =
            flags & (TRUNCATE | state::READ_ONLY) == 0 && as_path(&path).metadata().is_ok_and(|file| file.len() == 0);
        if is_empty_file {
            call.deprecated("Using empty file as ZipArchive is deprecated")?;
        }
        match open_archive(&path, flags | if is_empty_file { TRUNCATE } else { 0 }) {
            Ok(archive) => self.archive.replace(Some(archive)),
            Err(status) => return Ok(status.code.into()),
        };
        self.status.take();
        Ok(Value::TRUE)
    }

    fn set_password(&self, #[sensitive] password: &Str) -> Result<bool> {
        self.with(|archive| Ok(Ok(!password.is_empty() && archive.password.insert(password.clone()) == password)))
            .map(|own| own == Some(true))
    }

    fn close(&self, call: &Call) -> Result<bool> {
        self.save(call)
    }

    fn count(&self) -> usize {
        self.archive.borrow().as_ref().map_or(0, |archive| archive.len())
    }

    fn get_status_string(&self) -> String {
        self.status.get().message()
    }

    #[method(firm)]
    fn clear_error(&self) {
        self.status.take();
    }

    fn add_empty_dir(&self, vm: &Vm, dirname: &[u8], #[default(0)] flags: i64) -> Result<bool> {
        let name = bytes![dirname.strip_suffix(b"/").unwrap_or(dirname), "/"];
        Ok(!dirname.is_empty()
            && self.add(vm, Entry::new(&name, Content::Text(Str::empty()), 0), None, flags & !OVERWRITE)?)
    }

    fn add_from_string(
        &self,
        vm: &Vm,
        name: &[u8],
        content: &Str,
        #[default(OVERWRITE, "ZipArchive::FL_OVERWRITE")] flags: i64,
    ) -> Result<bool> {
        self.add(vm, Entry::new(name, Content::Text(content.clone()), content.len() as u64), None, flags)
    }

    fn add_file(
        &self,
        call: &Call,
        filepath: &[u8],
        #[default(b"")] entryname: &[u8],
        #[default(0)] start: i64,
        #[default(0, "ZipArchive::LENGTH_TO_END")] length: i64,
        #[default(OVERWRITE, "ZipArchive::FL_OVERWRITE")] flags: i64,
    ) -> Result<bool> {
        self.add_part(
            call,
            filepath,
            if entryname.is_empty() { filepath } else { entryname },
            (start, length),
            None,
            flags,
        )
    }

    fn replace_file(
        &self,
        call: &Call,
        filepath: &[u8],
        index: i64,
        #[default(0)] start: i64,
        #[default(0, "ZipArchive::LENGTH_TO_END")] length: i64,
        #[default(0)] flags: i64,
    ) -> Result<bool> {
        call.require(index >= 0, 2, NOT_NEGATIVE)?;
        self.add_part(call, filepath, b"", (start, length), Some(index), flags)
    }

    fn add_glob(
        &self,
        call: &Call,
        pattern: &[u8],
        #[default(0)] flags: i64,
        #[optional("[]")] options: Option<&Array>,
    ) -> Result<OrFalse<Array>> {
        batches::add_all(self, call, batches::by_glob(call, pattern, flags)?, options)
    }

    fn add_pattern(
        &self,
        call: &Call,
        pattern: &Str,
        #[default(b".")] path: &[u8],
        #[optional("[]")] options: Option<&Array>,
    ) -> Result<OrFalse<Array>> {
        batches::add_all(self, call, batches::by_pattern(call, pattern, path)?, options)
    }

    fn rename_index(&self, call: &Call, index: i64, #[named("$new_name")] name: &Str) -> Result<bool> {
        self.rename(call, At(index), name)
    }

    fn rename_name(&self, call: &Call, name: &[u8], #[named("$new_name")] new: &Str) -> Result<bool> {
        self.rename(call, Named(name), new)
    }

    fn set_archive_comment(&self, call: &Call, comment: &Str) -> Result<bool> {
        require_comment(call, 1, comment)?;
        self.change(call.vm, |archive| {
            archive.comment = comment.clone();
            Ok(())
        })
    }

    fn get_archive_comment(&self, #[default(0)] flags: i64) -> Result<OrFalse<Str>> {
        self.with(|archive| {
            Ok(Ok(if flags & UNCHANGED == 0 { archive.comment.clone() } else { archive.original_comment() }))
        })
        .map(OrFalse)
    }

    #[method(firm)]
    fn set_archive_flag(&self, vm: &Vm, flag: i64, value: i64) -> Result<bool> {
        if !matches!(flag, READ_ONLY_FLAG | KEEPS_EMPTY_FLAG) && value != 0 {
            return Err(Throw::unsupported("torrentzip"));
        }
        self.change(vm, |archive| {
            archive.is_read_only = flag == READ_ONLY_FLAG && value != 0;
            archive.keeps_empty_file = if flag == KEEPS_EMPTY_FLAG { value != 0 } else { archive.keeps_empty_file };
            Ok(())
        })
    }

    #[method(firm)]
    fn get_archive_flag(&self, flag: i64, #[default(0)] _flags: i64) -> Result<i64> {
        let is_set = |own: &archive::Archive| {
            (flag == READ_ONLY_FLAG && own.is_read_only) || (flag == KEEPS_EMPTY_FLAG && own.keeps_empty_file)
        };
        Ok((self.with(|archive| Ok(Ok(is_set(archive))))? == Some(true)).into())
    }

    fn set_comment_index(&self, call: &Call, index: i64, comment: &Str) -> Result<bool> {
        self.set_comment(call, At(index), comment)
    }

    fn set_comment_name(&self, call: &Call, name: &[u8], comment: &Str) -> Result<bool> {
        self.set_comment(call, named(call, name)?, comment)
    }

    fn set_mtime_index(&self, call: &Call, index: i64, timestamp: i64, #[default(0)] _flags: i64) -> Result<bool> {
        self.set(call, At(index), |entry| entry.time = timestamp)
    }

    fn set_mtime_name(&self, call: &Call, name: &[u8], timestamp: i64, #[default(0)] _flags: i64) -> Result<bool> {
        self.set(call, Named(name), |entry| entry.time = timestamp)
    }

    fn get_comment_index(&self, index: i64, #[default(0)] flags: i64) -> Result<OrFalse<Str>> {
        Ok(OrFalse(self.entry(At(index), flags)?.map(|(_, entry)| entry.comment)))
    }

    fn get_comment_name(&self, call: &Call, name: &[u8], #[default(0)] flags: i64) -> Result<OrFalse<Str>> {
        Ok(OrFalse(self.entry(named(call, name)?, flags)?.map(|(_, entry)| entry.comment)))
    }

    fn delete_index(&self, vm: &Vm, index: i64) -> Result<bool> {
        self.delete(vm, At(index))
    }

    fn delete_name(&self, vm: &Vm, name: &[u8]) -> Result<bool> {
        self.delete(vm, Named(name))
    }

    fn stat_name(&self, call: &Call, name: &[u8], #[default(0)] flags: i64) -> Result<OrFalse<Array>> {
        self.describe(named(call, name)?, flags)
    }

    fn stat_index(&self, index: i64, #[default(0)] flags: i64) -> Result<OrFalse<Array>> {
        self.describe(At(index), flags)
    }

    fn locate_name(&self, name: &[u8], #[default(0)] flags: i64) -> Result<OrFalse<usize>> {
        Ok(OrFalse(self.entry(Named(name), flags)?.map(|(index, _)| index)))
    }

    fn get_name_index(&self, index: i64, #[default(0)] flags: i64) -> Result<OrFalse<Str>> {
        Ok(OrFalse(self.entry(At(index), flags)?.map(|(_, entry)| entry.name)))
    }

    fn unchange_archive(&self, vm: &Vm) -> Result<bool> {
        self.change(vm, |archive| {
            archive.comment = archive.original_comment();
            Ok(())
        })
    }

    fn unchange_all(&self, vm: &Vm) -> Result<bool> {
        self.change(vm, |archive| {
            archive.revert();
            Ok(())
        })
    }

    fn unchange_index(&self, vm: &Vm, index: i64) -> Result<bool> {
        self.unchange(vm, At(index))
    }

    fn unchange_name(&self, vm: &Vm, name: &[u8]) -> Result<bool> {
        self.unchange(vm, Named(name))
    }

    fn extract_to(
        &self,
        call: &Call,
        pathto: &[u8],
        #[default(None)] files: Option<OneOf<{ ARRAY | STRING }>>,
    ) -> Result<bool> {
        require_path(call, 1, pathto).and_then(|()| batches::extract(self, call, pathto, files.as_deref()))
    }

    fn get_from_name(
        &self,
        call: &Call,
        name: &[u8],
        #[default(0)] len: i64,
        #[default(0)] flags: i64,
    ) -> Result<OrFalse<Str>> {
        self.read(call.vm, named(call, name)?, len, flags)
    }

    fn get_from_index(
        &self,
        vm: &Vm,
        index: i64,
        #[default(0)] len: i64,
        #[default(0)] flags: i64,
    ) -> Result<OrFalse<Str>> {
        self.read(vm, At(index), len, flags)
    }

    #[method(firm)]
    fn get_stream_index(&self, vm: &Vm, index: i64, #[default(0)] flags: i64) -> Result<OrFalse<Resource>> {
        self.stream(vm, At(index), flags)
    }

    #[method(firm)]
    fn get_stream_name(&self, vm: &Vm, name: &[u8], #[default(0)] flags: i64) -> Result<OrFalse<Resource>> {
        self.stream(vm, Named(name), flags)
    }

    #[method(firm)]
    fn get_stream(&self, vm: &Vm, name: &[u8]) -> Result<OrFalse<Resource>> {
        self.stream(vm, Named(name), 0)
    }

    fn set_external_attributes_name(
        &self,
        call: &Call,
        name: &[u8],
        opsys: i64,
        attr: i64,
        #[default(0)] _flags: i64,
    ) -> Result<bool> {
        self.set(call, Named(name), |entry| (entry.system, entry.attributes) = (opsys as u8, attr as u32))
    }

    fn set_external_attributes_index(
        &self,
        call: &Call,
        index: i64,
        opsys: i64,
        attr: i64,
        #[default(0)] _flags: i64,
    ) -> Result<bool> {
        self.set(call, At(index), |entry| (entry.system, entry.attributes) = (opsys as u8, attr as u32))
    }

    fn get_external_attributes_name(
        &self,
        call: &Call,
        name: &[u8],
        opsys: &Reference,
        attr: &Reference,
        #[default(0)] flags: i64,
    ) -> Result<bool> {
        self.get_attributes(call.vm, named(call, name)?, opsys, attr, flags)
    }

    fn get_external_attributes_index(
        &self,
        vm: &Vm,
        index: i64,
        opsys: &Reference,
        attr: &Reference,
        #[default(0)] flags: i64,
    ) -> Result<bool> {
        self.get_attributes(vm, At(index), opsys, attr, flags)
    }

    fn set_compression_name(
        &self,
        call: &Call,
        name: &[u8],
        method: i64,
        #[default(0)] compflags: i64,
    ) -> Result<bool> {
        self.set_compression(call, Named(name), method, compflags)
    }

    fn set_compression_index(
        &self,
        call: &Call,
        index: i64,
        method: i64,
        #[default(0)] compflags: i64,
    ) -> Result<bool> {
        self.set_compression(call, At(index), method, compflags)
    }

    fn set_encryption_name(
        &self,
        call: &Call,
        name: &[u8],
        method: i64,
        #[sensitive]
        #[default(None)]
        password: Option<&Str>,
    ) -> Result<bool> {
        self.set_encryption(call, Named(name), method, password)
    }

    fn set_encryption_index(
        &self,
        call: &Call,
        index: i64,
        method: i64,
        #[sensitive]
        #[default(None)]
        password: Option<&Str>,
    ) -> Result<bool> {
        self.set_encryption(call, At(index), method, password)
    }

    /// The callback hears of each entry.
    fn register_progress_callback(&self, _rate: f64, callback: OneOf<CALLABLE>) -> Result<bool> {
        self.on_progress.set(callback.0.clone());
        Ok(self.with(|_| Ok(Ok(())))?.is_some())
    }

    fn register_cancel_callback(&self, callback: OneOf<CALLABLE>) -> Result<bool> {
        self.on_cancel.set(callback.0.clone());
        Ok(self.with(|_| Ok(Ok(())))?.is_some())
    }

    #[method(static, firm)]
    fn is_compression_method_supported(method: i64, #[default(true)] _enc: bool) -> bool {
        is_compression(method)
    }

    #[method(static, firm)]
    fn is_encryption_method_supported(method: i64, #[default(true)] _enc: bool) -> bool {
        is_encryption(method)
    }
}
