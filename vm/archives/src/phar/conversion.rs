//! Copies of an archive in another format or compression.

use minivm_stdlib::support::basedir;
use minivm_stdlib::support::stream::wrappers::as_path;

use super::archive::{Archive, Contents, Entry, Format, GZ, NONE};
use super::{BAD_CALL, ensure, names, registry};
use crate::prelude::*;

/// The longest first.
const ENDINGS: [&str; 11] = [
    ".phar.tar.bz2",
    ".phar.tar.gz",
    ".phar.php",
    ".phar.bz2",
    ".phar.zip",
    ".phar.tar",
    ".phar.gz",
    ".tar.bz2",
    ".tar.gz",
    ".phar",
    ".tar",
];

pub struct Conversion<'a> {
    pub format: Format,
    pub compression: i64,
    pub is_data: bool,
    pub extension: Option<&'a [u8]>,
}

impl Conversion<'_> {
    fn path_for(&self, path: &[u8]) -> Vec<u8> {
        let name = names::last_part(path);
        let last_ending = || memchr::memrchr(b'.', name).filter(|&dot| dot > 0).map_or(0, |dot| name.len() - dot);
        let ending =
            ENDINGS.into_iter().find(|ending| name.ends_with(ending.as_bytes())).map_or_else(last_ending, str::len);
        let format = ["", ".tar", ".zip"][self.format as usize - 1];
        let compression = ["", ".gz", ".bz2"][(self.compression / GZ) as usize];
        let usual = bytes![if self.is_data { "" } else { ".phar" }, format, compression];
        let extension = self.extension.unwrap_or(&usual);
        bytes![path[..path.len() - ending], ".", extension.strip_prefix(b".").unwrap_or(extension)]
    }

    /// Writes the copy, and gives an object for it.
    pub fn apply(&self, call: &Call, archive: &Archive) -> Result<Option<Object>> {
        let (vm, path) = (call.vm, self.path_for(&archive.path));
        if self.format == Format::Zip && self.compression != NONE {
            let method = if self.compression == GZ { "gzip" } else { "bz2" };
            ensure!(
                false,
                BAD_CALL,
                "Cannot compress entire archive with ",
                method,
                ", zip archives do not support whole archive compression"
            );
        }
        let is_plain = self.extension.is_none_or(|own| !own.contains(&b'/') && names::entry_name(own).is_ok());
        let kind = if self.is_data { "data phar" } else { "phar" };
        ensure!(
            is_plain && names::suits(&path, self.is_data),
            BAD_CALL,
            kind,
            " \"",
            path,
            "\" has invalid extension ",
            self.extension.unwrap_or_default()
        );
        let clash = "\" to the list of phars, a phar with that name already exists";
        ensure!(registry::known(vm, &path).is_none(), BAD_CALL, "Unable to add newly converted phar \"", path, clash);
        ensure!(
            !as_path(&path).exists(),
            BAD_CALL,
            "phar \"",
            path,
            "\" exists and must be unlinked prior to conversion"
        );
        ensure!(basedir::allows(call.into(), &path)?, BAD_CALL, "unable to open new phar for writing \"", path, "\"");
        let contents = self.copy(&archive.contents.borrow()).into();
        let copy = Archive { path: Str::new(&path), is_data: self.is_data, contents, ..Archive::default() };
        copy.save(vm).map_err(|fault| fault.thrown_as(BAD_CALL))?;
        let _held = registry::enter(vm, copy);
        let object = vm.instantiate(vm.builtin_class(if self.is_data { "PharData" } else { "Phar" }))?;
        vm.call_method(&object, "__construct", [path.into()])?;
        Ok(Some(object))
    }

    fn copy(&self, source: &Contents) -> Contents {
        let mut copy = Contents::new(self.format);
        (copy.compression, copy.metadata) = (self.compression, source.metadata.clone());
        if !self.is_data && source.stub != super::stubs::default_for(source.format) {
            copy.stub = source.stub.clone();
        }
        // Only the phar format needs the stub to end just so.
        if self.format == Format::Phar {
            copy.stub = super::stubs::ended(&copy.stub, Format::Phar, b"").unwrap_or_default();
        }
        for (name, entry) in &source.entries {
            let entry = if self.format == Format::Tar {
                entry.clone()
            } else {
                source.follow(name).unwrap_or_else(Entry::file)
            };
            let compression = if self.format == Format::Tar { NONE } else { entry.compression };
            copy.put(name, Entry { compression, users: Default::default(), ..entry });
        }
        copy
    }
}
