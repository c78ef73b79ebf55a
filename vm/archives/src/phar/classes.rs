//! `Phar` and `PharData`, which differ only in what they open.

use std::rc::Rc;

use minivm_runtime::builtin::Argument;
use minivm_stdlib::support::stream::handle::Open;
use minivm_stdlib::support::stream::wrappers::as_path;
use minivm_stdlib::support::{file_objects, require_path};

use super::archive::{self, Archive, BZ2, Entry, Format, GZ, NONE};
use super::building::{self, Builder, Content};
use super::file_info::{READ_ONLY, serialized, unserialized};
use super::registry::{self, Location};
use super::running::{self, Running};
use super::{BAD_CALL, PHAR_EXCEPTION, UNEXPECTED, ensure, extraction, is_read_only, names, signature, stubs};
use crate::prelude::*;

const USUAL_FLAGS: i64 = 12288;
const FORMATS: [Format; 3] = [Format::Phar, Format::Tar, Format::Zip];

fn opened(this: &Object) -> Result<Rc<Archive>> {
    file_objects::attached(this)
        .ok_or_else(|| Throw::of_class(BAD_CALL, "Cannot call method on an uninitialized Phar object"))
}

pub(super) fn format_numbered(number: i64) -> Option<Format> {
    FORMATS.into_iter().find(|&format| format as i64 == number)
}

fn construct(
    call: &Call,
    filename: &[u8],
    flags: i64,
    alias: Option<&[u8]>,
    is_data: bool,
    format: Option<Format>,
) -> Result<()> {
    require_path(call, 1, filename)?;
    ensure!(opened(call.this()).is_err(), BAD_CALL, "Cannot call constructor twice");
    // The iterator makes one of its own class for each directory.
    let location = Location::of(call.vm, filename).or_else(|| Location::of(call.vm, &bytes!["phar://", filename]));
    let (name, inside) = location.map_or((filename.into(), Vec::new()), |location| (location.archive, location.entry));
    let archive = registry::open_or_create(call.into(), &name, alias.unwrap_or_default(), is_data, format);
    let archive = archive.map_err(|fault| fault.thrown_as(UNEXPECTED))?;
    if let (Some(named), Format::Phar) = (names::format_of(&name), archive.format()) {
        let (kind, subject) = if named == Format::Tar { ("tar", "") } else { ("zip", "phar ") };
        let advice = "\" already exists as a regular phar and must be deleted from disk prior to creating as a ";
        ensure!(false, UNEXPECTED, "phar ", kind, " error: ", subject, "\"", name, advice, kind, "-based phar");
    }
    ensure!(
        !is_data || archive.is_data,
        UNEXPECTED,
        "PharData class can only be used for non-executable tar and zip archives"
    );
    ensure!(is_data || !archive.is_data, UNEXPECTED, "Phar class can only be used for executable tar and zip archives");
    let url = archive.url(&inside);
    file_objects::construct_iterator(call, url.strip_suffix(b"/").unwrap_or(&url), flags, "PharFileInfo", archive)
}

fn as_text(call: &Call, number: usize, argument: &Value) -> Result<Str> {
    ops::to_string(call.vm, &call.coerce(number, argument, <&Str as Argument>::TYPES)?)
}

fn offset_name(call: &Call, offset: &Value) -> Result<Str> {
    let name = as_text(call, 1, offset)?;
    require_path(call, 1, &name).map(|()| name)
}

#[class(extends = "RecursiveDirectoryIterator", implements = "Countable, ArrayAccess", of = opened, tentative)]
impl Phar for Archive {
    const BZ2: i64 = archive::BZ2;
    const GZ: i64 = archive::GZ;
    const NONE: i64 = archive::NONE;
    const PHAR: i64 = Format::Phar as i64;
    const TAR: i64 = Format::Tar as i64;
    const ZIP: i64 = Format::Zip as i64;
    const COMPRESSED: i64 = archive::COMPRESSED;
    const PHP: i64 = 0;
    const PHPS: i64 = 1;
    const MD5: i64 = signature::MD5;
    const OPENSSL: i64 = signature::OPENSSL;
    const OPENSSL_SHA256: i64 = signature::OPENSSL_SHA256;
    const OPENSSL_SHA512: i64 = signature::OPENSSL_SHA512;
    const SHA1: i64 = signature::SHA1;
    const SHA256: i64 = signature::SHA256;
    const SHA512: i64 = signature::SHA512;

    #[method(name = "__construct", firm)]
    fn construct(
        call: &Call,
        filename: &[u8],
        #[default(USUAL_FLAGS, "FilesystemIterator::SKIP_DOTS | FilesystemIterator::UNIX_PATHS")] flags: i64,
        #[default(None)] alias: Option<&[u8]>,
    ) -> Result<()> {
        construct(call, filename, flags, alias, false, None)
    }

    /// It is there for subclasses to call.
    #[method(name = "__destruct", firm)]
    fn destruct() {}

    fn add_empty_dir(&self, call: &Call, directory: &[u8]) -> Result<()> {
        require_path(call, 1, directory).and_then(|()| self.require_writable(call.vm, BAD_CALL, READ_ONLY))?;
        let refuse = |reason| {
            Throw::of_class(
                BAD_CALL,
                bytes!["Directory ", directory, " does not exist and cannot be created: ", reason],
            )
        };
        let name = names::new_entry_name(directory).map_err(refuse)?;
        ensure!(!names::is_magic(name), BAD_CALL, "Cannot create a directory in magic \".phar\" directory");
        let earlier = self.contents.borrow().entries.get(name).cloned();
        if earlier.as_ref().is_some_and(|entry| !entry.is_directory) {
            return Err(refuse(bytes!["phar error: path \"", name, "\" exists and is a not a directory"]));
        }
        self.contents.borrow_mut().put(name, earlier.unwrap_or_else(Entry::directory));
        self.commit(call.vm).map(drop)
    }

    fn add_file(&self, call: &Call, filename: &[u8], #[default(None)] local_name: Option<&[u8]>) -> Result<()> {
        require_path(call, 1, filename).and_then(|()| self.require_writable(call.vm, BAD_CALL, READ_ONLY))?;
        let failure = bytes!["phar error: unable to open file \"", filename, "\" to add to phar archive"];
        let open = building::open_quietly(call.into(), filename)?
            .ok_or_else(|| Throw::of_class("RuntimeException", failure))?;
        open.using(call.into(), |stream| {
            building::add(call.into(), self, local_name.unwrap_or(filename), Content::Stream(stream))
        })
    }

    fn add_from_string(&self, call: &Call, local_name: &[u8], contents: &[u8]) -> Result<()> {
        require_path(call, 1, local_name).and_then(|()| self.require_writable(call.vm, BAD_CALL, READ_ONLY))?;
        building::add(call.into(), self, local_name, Content::Text(contents))
    }

    fn build_from_directory(&self, call: &Call, directory: &[u8], #[default(b"")] pattern: &[u8]) -> Result<Array> {
        self.require_writable(
            call.vm,
            UNEXPECTED,
            "Cannot write to archive - write operations restricted by INI setting",
        )?;
        require_path(call, 1, directory).and_then(|()| call.require(!directory.is_empty(), 1, NOT_EMPTY))?;
        let mut builder = Builder::new(call, self, Some(directory), b"RecursiveIteratorIterator");
        builder.add_tree(directory, &Str::new(pattern)).and_then(|()| builder.finish())
    }

    fn build_from_iterator(
        &self,
        call: &Call,
        #[instance_of("Traversable")] iterator: &Object,
        #[default(None)] base_directory: Option<&[u8]>,
    ) -> Result<Array> {
        self.require_writable(call.vm, UNEXPECTED, "Cannot write out phar archive, phar is read-only")?;
        let mut builder = Builder::new(call, self, base_directory, &iterator.class().name);
        call.vm.traverse(iterator, true, &mut |key, item| {
            builder.add_item(key, item.into_dereferenced()).map(|()| true)
        })?;
        builder.finish()
    }

    fn compress_files(&self, vm: &Vm, compression: i64) -> Result<()> {
        self.require_writable(vm, BAD_CALL, "Phar is readonly, cannot change compression")?;
        ensure!(
            matches!(compression, GZ | BZ2),
            BAD_CALL,
            "Unknown compression specified, please pass one of Phar::GZ or Phar::BZ2"
        );
        let in_tar = "tar archives cannot compress individual files, use compress() to compress the whole archive";
        ensure!(self.format() != Format::Tar, BAD_CALL, "Cannot compress with Gzip compression, ", in_tar);
        self.compress_entries(vm, compression).map(drop)
    }

    #[method(returns = "true")]
    fn decompress_files(&self, vm: &Vm) -> Result<bool> {
        self.require_writable(vm, BAD_CALL, "Phar is readonly, cannot change compression")?;
        self.compress_entries(vm, NONE)
    }

    #[method(returns = "?Phar")]
    fn compress(
        &self,
        call: &Call,
        compression: i64,
        #[default(None)] extension: Option<&[u8]>,
    ) -> Result<Option<Object>> {
        self.recompress(call, compression, extension, "compress")
    }

    #[method(returns = "?Phar")]
    fn decompress(&self, call: &Call, #[default(None)] extension: Option<&[u8]>) -> Result<Option<Object>> {
        self.recompress(call, NONE, extension, "decompress")
    }

    #[method(returns = "?Phar")]
    fn convert_to_executable(
        &self,
        call: &Call,
        #[default(None)] format: Option<i64>,
        #[default(None)] compression: Option<i64>,
        #[default(None)] extension: Option<&[u8]>,
    ) -> Result<Option<Object>> {
        self.convert(call, format, compression, extension, false)
    }

    #[method(returns = "?PharData")]
    fn convert_to_data(
        &self,
        call: &Call,
        #[default(None)] format: Option<i64>,
        #[default(None)] compression: Option<i64>,
        #[default(None)] extension: Option<&[u8]>,
    ) -> Result<Option<Object>> {
        self.convert(call, format, compression, extension, true)
    }

    #[method(returns = "true")]
    fn copy(&self, vm: &Vm, from: &[u8], to: &[u8]) -> Result<bool> {
        ensure!(self.is_writable(vm), UNEXPECTED, "Cannot copy \"", from, "\" to \"", to, "\", phar is read only");
        let refuse = |reason: &str| {
            Throw::of_class(
                UNEXPECTED,
                bytes!["file \"", from, "\" cannot be copied to file \"", to, "\", ", reason, " ", self.path],
            )
        };
        let entry = match self.contents.borrow().entries.get(from) {
            _ if names::is_magic(from) => return Err(refuse("cannot copy Phar meta-file in")),
            _ if names::is_magic(to) => return Err(refuse("cannot copy to Phar meta-file in")),
            entry => entry.cloned().ok_or_else(|| refuse("file does not exist in"))?,
        };
        let name =
            names::entry_name(to).and_then(|name| if name.is_empty() { Err("empty directory") } else { Ok(name) });
        let name = name.map_err(|flaw| {
            let origin = bytes![", cannot be copied from \"", from, "\" in phar ", self.path];
            Throw::of_class(UNEXPECTED, bytes!["file \"", to, "\" contains invalid characters ", flaw, origin])
        })?;
        if self.contents.borrow().entries.contains_key(name) {
            return Err(refuse("file must not already exist in phar"));
        }
        self.contents.borrow_mut().put(name, Entry { users: Rc::default(), ..entry });
        self.commit(vm)
    }

    fn count(&self, #[default(0, "COUNT_NORMAL")] _mode: i64) -> usize {
        self.contents.borrow().entries.keys().filter(|name| !names::is_magic(name)).count()
    }

    #[method(returns = "true")]
    fn delete(&self, vm: &Vm, local_name: &[u8]) -> Result<bool> {
        self.require_writable(vm, BAD_CALL, "Cannot write out phar archive, phar is read-only")?;
        ensure!(
            self.contents.borrow().entries.contains_key(local_name),
            BAD_CALL,
            "Entry ",
            local_name,
            " does not exist and cannot be deleted"
        );
        self.contents.borrow_mut().remove(local_name);
        self.commit(vm)
    }

    #[method(returns = "true")]
    fn del_metadata(&self, vm: &Vm) -> Result<bool> {
        self.require_writable(vm, UNEXPECTED, READ_ONLY)?;
        self.contents.borrow_mut().metadata = Str::empty();
        self.commit(vm)
    }

    fn extract_to(
        &self,
        call: &Call,
        directory: &[u8],
        #[default(None)] files: Option<OneOf<{ ARRAY | STRING }>>,
        #[default(false)] overwrite: bool,
    ) -> Result<bool> {
        require_path(call, 1, directory)?;
        let invalid = |_| {
            Throw::of_class(
                "InvalidArgumentException",
                "Invalid argument, array of filenames to extract contains non-string value",
            )
        };
        let names = |files: Array| {
            files
                .iter_raw()
                .map(|(_, name)| name.into_dereferenced().into_str().map_err(invalid))
                .collect::<Result<Vec<_>>>()
        };
        match files.map(|files| ops::to_array(call.vm, &files).and_then(names)).transpose()? {
            Some(none) if none.is_empty() => Ok(false),
            wanted => extraction::extract(call.into(), self, directory, wanted, overwrite).map(|()| true),
        }
    }

    fn get_alias(&self) -> Option<Str> {
        let alias = self.alias.borrow().clone();
        if alias.is_empty() { (!self.is_data).then(|| self.path.clone()) } else { Some(alias) }
    }

    fn get_path(&self) -> Str {
        self.path.clone()
    }

    fn get_metadata(&self, vm: &Vm, #[optional("[]")] unserialize_options: Option<&Array>) -> Result<Value> {
        let metadata = self.contents.borrow().metadata.clone();
        unserialized(vm, metadata, unserialize_options)
    }

    fn get_modified(&self) -> bool {
        self.is_modified.get()
    }

    fn get_signature(&self) -> OrFalse<Array> {
        OrFalse(self.contents.borrow().signature.as_ref().and_then(|own| {
            let hash: String = own.bytes.iter().map(|byte| format!("{byte:02X}")).collect();
            Some(record([("hash", hash.into()), ("hash_type", signature::describe(own.algorithm)?.0.into())]))
        }))
    }

    fn get_stub(&self) -> Str {
        self.contents.borrow().stub.clone()
    }

    fn get_version(&self) -> String {
        let version = self.contents.borrow().version;
        format!("{}.{}.{}", version >> 12, version >> 8 & 0xf, version >> 4 & 0xf)
    }

    fn has_metadata(&self) -> bool {
        !self.contents.borrow().metadata.is_empty()
    }

    fn is_buffering(&self) -> bool {
        self.is_buffering.get()
    }

    fn is_compressed(&self) -> OrFalse<i64> {
        OrFalse(Some(self.contents.borrow().compression).filter(|&compression| compression != NONE))
    }

    fn is_file_format(&self, format: i64) -> Result<bool> {
        Ok(self.format()
            == format_numbered(format)
                .ok_or_else(|| Throw::of_class(PHAR_EXCEPTION, "Unknown file format specified"))?)
    }

    #[method(name = "isWritable")]
    fn can_be_written(&self, vm: &Vm) -> bool {
        self.is_writable(vm) && !as_path(&self.path).metadata().is_ok_and(|file| file.permissions().readonly())
    }

    fn offset_exists(&self, call: &Call, #[declared("")] local_name: &Value) -> Result<bool> {
        let name = offset_name(call, local_name)?;
        Ok(!name.is_empty() && !names::is_magic(&name) && self.contents.borrow().tree.find(&name).is_some())
    }

    #[method(returns = "SplFileInfo")]
    fn offset_get(&self, call: &Call, #[declared("")] local_name: &Value) -> Result<Object> {
        let given = offset_name(call, local_name)?;
        let missing = |reason: Vec<u8>| Throw::of_class(BAD_CALL, bytes!["Entry ", given, " does not exist", reason]);
        let name = names::new_entry_name(&given).map_err(|reason| missing(bytes![", ", reason]))?;
        if self.format() != Format::Phar {
            self.refuse_magic(name, "get")?;
        }
        if self.contents.borrow().tree.find(name).is_none() && self.mounted(name).is_none() {
            return Err(missing(Vec::new()));
        }
        let info = call.vm.instantiate(
            file_objects::info_class(call.this()).unwrap_or_else(|| call.vm.builtin_class("PharFileInfo")),
        )?;
        call.vm.call_method(&info, "__construct", [self.url(name).into()]).map(|_| info)
    }

    fn offset_set(&self, call: &Call, #[declared("")] local_name: &Value, #[declared("")] value: &Value) -> Result<()> {
        let name = offset_name(call, local_name)?;
        self.require_writable(call.vm, BAD_CALL, READ_ONLY).and_then(|()| self.refuse_magic(&name, "set"))?;
        match value.as_resource() {
            Some(resource) => {
                building::add(call.into(), self, &name, Content::Stream(&Open::of(call, resource)?.stream))
            }
            None => building::add(call.into(), self, &name, Content::Text(&as_text(call, 2, value)?)),
        }
    }

    fn offset_unset(&self, call: &Call, #[declared("")] local_name: &Value) -> Result<()> {
        let name = offset_name(call, local_name)?;
        self.require_writable(call.vm, BAD_CALL, READ_ONLY)?;
        let is_there = self.contents.borrow().entries.contains_key(&name);
        if is_there { self.delete(call.vm, &name).map(drop) } else { Ok(()) }
    }

    #[method(returns = "true")]
    fn set_alias(&self, call: &Call, alias: &Str) -> Result<bool> {
        require_path(call, 1, alias)?;
        self.require_writable(call.vm, UNEXPECTED, "Cannot write out phar archive, phar is read-only")?;
        self.require_executable("alias")?;
        ensure!(
            names::is_alias(alias),
            UNEXPECTED,
            "Invalid alias \"",
            alias,
            "\" specified for phar \"",
            self.path,
            "\""
        );
        if let Err(owner) = registry::free_alias(call.vm, alias, &self.path) {
            ensure!(
                false,
                PHAR_EXCEPTION,
                "alias \"",
                alias,
                "\" is already used for archive \"",
                owner,
                "\" and cannot be used for other archives"
            );
        }
        (self.contents.borrow_mut().alias, *self.alias.borrow_mut()) = (alias.clone(), alias.clone());
        self.commit(call.vm)
    }

    #[method(returns = "true")]
    fn set_default_stub(
        &self,
        call: &Call,
        #[default(None)] index: Option<&[u8]>,
        #[default(None)] web_index: Option<&[u8]>,
    ) -> Result<bool> {
        self.require_executable("stub")?;
        let format = self.format();
        let is_plain = format == Format::Phar || index.or(web_index).is_none();
        call.require(
            is_plain,
            if index.is_some() { 1 } else { 2 },
            "must be null for a tar- or zip-based phar stub, string given",
        )?;
        self.require_writable(call.vm, UNEXPECTED, "Cannot change stub: phar.readonly=1")?;
        let stub = stubs::starting(index, web_index).and_then(|stub| stubs::ended(&stub, format, &self.path));
        let stub = stub.map_err(|reason| Throw::of_class(UNEXPECTED, reason))?;
        self.contents.borrow_mut().stub = if format == Format::Phar { stub } else { stubs::default_for(format) };
        self.commit(call.vm)
    }

    fn set_metadata(&self, vm: &Vm, metadata: &Value) -> Result<()> {
        let metadata = self.require_writable(vm, UNEXPECTED, READ_ONLY).and_then(|()| serialized(vm, metadata))?;
        self.contents.borrow_mut().metadata = metadata;
        self.commit(vm).map(drop)
    }

    fn set_signature_algorithm(&self, vm: &Vm, algo: i64, #[default(None)] private_key: Option<&Str>) -> Result<()> {
        self.require_writable(vm, UNEXPECTED, "Cannot set signature algorithm, phar is read-only")?;
        ensure!(signature::describe(algo).is_some(), UNEXPECTED, "Unknown signature algorithm specified");
        self.signing.replace(Some((algo, private_key.cloned().unwrap_or_default())));
        self.commit(vm).map(drop)
    }

    #[method(returns = "true")]
    fn set_stub(&self, call: &Call, #[declared("")] stub: &Value, #[optional] length: Option<i64>) -> Result<bool> {
        self.require_writable(call.vm, UNEXPECTED, "Cannot change stub, phar is read-only")?;
        self.require_executable("stub")?;
        let text = match stub.as_resource() {
            Some(resource) => {
                call.vm.deprecated("Calling Phar::setStub(resource $stub, int $length) is deprecated")?;
                Open::of(call, resource)?
                    .read_to_end(call.into(), length.filter(|&len| len > 0).map_or(usize::MAX, |len| len as usize))?
            }
            None => as_text(call, 1, stub)?,
        };
        self.contents.borrow_mut().stub =
            stubs::ended(&text, self.format(), &self.path).map_err(|reason| Throw::of_class(PHAR_EXCEPTION, reason))?;
        self.commit(call.vm)
    }

    fn start_buffering(&self) {
        self.is_buffering.set(true);
    }

    fn stop_buffering(&self, vm: &Vm) -> Result<()> {
        self.require_writable(vm, UNEXPECTED, "Cannot write out phar archive, phar is read-only")?;
        self.is_buffering.set(false);
        self.commit(vm).map(drop)
    }

    #[method(final, static, firm)]
    fn api_version() -> &'static str {
        "1.1.1"
    }

    #[method(final, static, firm)]
    fn can_compress(#[default(0)] _compression: i64) -> bool {
        true
    }

    #[method(final, static, firm)]
    fn can_write(vm: &Vm) -> bool {
        !is_read_only(vm)
    }

    #[method(final, static, firm)]
    fn create_default_stub(
        #[default(None)] index: Option<&[u8]>,
        #[default(None)] web_index: Option<&[u8]>,
    ) -> Result<Str> {
        stubs::starting(index, web_index).map_err(|reason| Throw::of_class(PHAR_EXCEPTION, reason))
    }

    #[method(final, static, firm)]
    fn get_supported_compression() -> Array {
        ["GZ", "BZIP2"].map(Value::from).into_iter().collect()
    }

    #[method(final, static, firm)]
    fn get_supported_signatures(vm: &Vm) -> Array {
        let is_supported = |(_, _, kind): &(_, _, Result<_, _>)| kind.is_ok() || vm.function(b"openssl_sign").is_some();
        signature::ALGORITHMS.into_iter().filter(is_supported).map(|(_, name, _)| Value::from(name)).collect()
    }

    #[method(final, static, firm)]
    fn intercept_file_funcs(vm: &Vm) {
        vm.state::<Running>().intercepts.set(true);
    }

    #[method(final, static, firm)]
    fn is_valid_phar_filename(filename: &[u8], #[default(true)] executable: bool) -> bool {
        names::suits(filename, !executable)
    }

    #[method(final, static, firm)]
    fn load_phar(call: &Call, filename: &[u8], #[default(None)] alias: Option<&[u8]>) -> Result<bool> {
        require_path(call, 1, filename)?;
        registry::open(call.into(), filename, alias.unwrap_or_default())
            .map(|_| true)
            .map_err(|fault| fault.thrown_as(PHAR_EXCEPTION))
    }

    #[method(final, static, firm)]
    fn map_phar(call: &Call, #[default(None)] alias: Option<&[u8]>, #[default(0)] _offset: i64) -> Result<bool> {
        running::map(call.into(), alias.unwrap_or_default())
            .map(|()| true)
            .map_err(|fault| fault.thrown_as(PHAR_EXCEPTION))
    }

    #[method(final, static, firm)]
    fn running(vm: &Vm, #[default(true)] return_phar: bool) -> Vec<u8> {
        let location = Location::of(vm, &vm.location().0);
        location.map(|location| bytes![if return_phar { "phar://" } else { "" }, location.archive]).unwrap_or_default()
    }

    #[method(final, static, firm)]
    fn mount(call: &Call, phar_path: &[u8], external_path: &[u8]) -> Result<()> {
        require_path(call, 1, phar_path).and_then(|()| require_path(call, 2, external_path))?;
        running::mount(call.into(), phar_path, external_path)
    }

    /// Only a web server's variables are changed, so there is nothing to do but check.
    #[method(final, static, firm)]
    fn mung_server(variables: &Array) -> Result<()> {
        let expected = " passed to Phar::mungServer(), expecting an array of any of these strings: PHP_SELF, REQUEST_URI, SCRIPT_FILENAME, SCRIPT_NAME";
        ensure!(!variables.is_empty(), PHAR_EXCEPTION, "No values", expected);
        ensure!(variables.len() <= 4, PHAR_EXCEPTION, "Too many values", expected);
        ensure!(
            variables.iter_raw().all(|(_, name)| name.into_dereferenced().into_str().is_ok()),
            PHAR_EXCEPTION,
            "Non-string value",
            expected
        );
        Ok(())
    }

    #[method(final, static, firm, returns = "true")]
    fn unlink_archive(call: &Call, filename: &[u8]) -> Result<bool> {
        require_path(call, 1, filename)?;
        let archive = registry::open(call.into(), filename, b"");
        let archive = archive.map_err(|fault| {
            fault.after(bytes!["Unknown phar archive \"", filename, "\": "]).thrown_as(PHAR_EXCEPTION)
        })?;
        let is_inside = running::current(call.vm).is_some_and(|current| Rc::ptr_eq(&current, &archive));
        ensure!(!is_inside, PHAR_EXCEPTION, "phar archive \"", filename, "\" cannot be unlinked from within itself");
        let advice = "\" has open file handles or objects.  fclose() all file handles, and unset() all objects prior to calling unlinkArchive()";
        ensure!(!registry::is_in_use(&archive, 1), PHAR_EXCEPTION, "phar archive \"", filename, advice);
        registry::forget(call.vm, &archive.path);
        minivm_stdlib::support::call_function(call.vm, "unlink", [archive.path.clone().into()]).map(|_| true)
    }

    /// Outside a web server it is `mapPhar`.
    #[method(final, static, firm)]
    fn web_phar(
        call: &Call,
        #[default(None)] alias: Option<&[u8]>,
        #[default(None)] _index: Option<&[u8]>,
        #[default(None)] _file_not_found_script: Option<&[u8]>,
        #[optional("[]")] _mime_types: Option<&Array>,
        #[default(None)] _rewrite: Option<Callable>,
    ) -> Result<()> {
        <Self as Phar>::map_phar(call, alias, 0).map(drop)
    }
}

#[class(extends = "RecursiveDirectoryIterator", implements = "Countable, ArrayAccess", of = opened, tentative)]
impl PharData for Archive {
    #[method(name = "__construct", firm)]
    fn construct(
        call: &Call,
        filename: &[u8],
        #[default(USUAL_FLAGS, "FilesystemIterator::SKIP_DOTS | FilesystemIterator::UNIX_PATHS")] flags: i64,
        #[default(None)] alias: Option<&[u8]>,
        #[default(0)] format: i64,
    ) -> Result<()> {
        construct(call, filename, flags, alias, true, format_numbered(format))
    }

    #[method(name = "__destruct", firm)]
    fn destruct() {}

    alias!(Phar: add_empty_dir, add_file, add_from_string, build_from_directory, build_from_iterator, compress_files, decompress_files);
    #[method(returns = "?PharData")]
    alias!(Phar: compress, decompress);
    alias!(Phar: convert_to_executable, convert_to_data, copy, count, delete, del_metadata, extract_to, get_alias, get_path);
    alias!(Phar: get_metadata, get_modified, get_signature, get_stub, get_version, has_metadata, is_buffering, is_compressed);
    alias!(Phar: is_file_format, is_writable, offset_exists, offset_get, offset_set, offset_unset);
    #[method(returns = "bool")]
    alias!(Phar: set_alias, set_default_stub);
    alias!(Phar: set_metadata, set_signature_algorithm);
    #[method(firm)]
    alias!(Phar: set_stub);
    alias!(Phar: start_buffering, stop_buffering);
    #[method(firm)]
    alias!(Phar: api_version, can_compress, can_write, create_default_stub, get_supported_compression, get_supported_signatures);
    #[method(firm)]
    alias!(Phar: intercept_file_funcs, is_valid_phar_filename, load_phar, map_phar, running, mount, mung_server, unlink_archive, web_phar);
}
