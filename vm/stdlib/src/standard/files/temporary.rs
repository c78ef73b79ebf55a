//! Temporary files.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

use super::{basedir, require_path};
use crate::prelude::*;
use crate::standard::environment;
use crate::standard::stream::descriptor::{Descriptor, let_children_inherit};
use crate::standard::stream::handle::Open;
use crate::standard::stream::wrappers::as_path;
use crate::standard::stream::{Caller, PLAIN_FILE, Stream};

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const RANDOM_LETTERS: u32 = 19;
const LONGEST_PREFIX: usize = 63;

pub fn folder(vm: &Vm) -> Vec<u8> {
    let choices = [vm.setting(b"sys_temp_dir"), environment::variable(vm, b"TMPDIR")];
    let chosen = choices.into_iter().flatten().find(|choice| !choice.is_empty());
    chosen.map_or_else(|| b"/tmp".into(), |folder| folder.strip_suffix(b"/").unwrap_or(&folder).into())
}

/// A new file that only its owner can read.
pub fn create(vm: &Vm, folder: &[u8], prefix: &[u8]) -> io::Result<(File, PathBuf)> {
    let folder = as_path(folder).canonicalize()?;
    loop {
        let random = RandomState::new();
        let letters = (0..RANDOM_LETTERS).map(|index| LETTERS[random.hash_one(index) as usize % LETTERS.len()]);
        let path = folder.join(as_path(&prefix.iter().copied().chain(letters).collect::<Vec<_>>()));
        match File::options().read(true).write(true).create_new(true).mode(0o600).open(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
            Ok(file) => return let_children_inherit(vm, &file).map(|()| (file, path)),
        }
    }
}

#[builtin]
fn sys_get_temp_dir(vm: &Vm) -> Vec<u8> {
    folder(vm)
}

#[builtin]
fn tempnam(call: &Call, directory: &[u8], prefix: &[u8]) -> Result<OrFalse<Str>> {
    require_path(call, 1, directory).and_then(|()| require_path(call, 2, prefix))?;
    let prefix = crate::standard::string::paths::basename(prefix, b"");
    let prefix = &prefix[..prefix.len().min(LONGEST_PREFIX)];
    if !directory.is_empty() && !basedir::allows(call.into(), directory)? {
        return Ok(OrFalse(None));
    }
    let mut created = create(call.vm, directory, prefix);
    if created.is_err() {
        if !basedir::allows(call.into(), &folder(call.vm))? {
            return Ok(OrFalse(None));
        }
        if !directory.is_empty() {
            Caller::from(call).notice("file created in the system's temporary directory")?;
        }
        created = create(call.vm, &folder(call.vm), prefix);
    }
    Ok(OrFalse(created.ok().map(|(_, path)| Str::new(path.as_os_str().as_bytes()))))
}

#[builtin]
fn tmpfile(vm: &Vm) -> OrFalse<Resource> {
    OrFalse(create(vm, &folder(vm), b"php").ok().map(|(file, path)| {
        let uri = Str::new(path.as_os_str().as_bytes());
        let stream = Stream::new(Descriptor::temporary(file, path), PLAIN_FILE, b"r+b");
        stream.uri.replace(Some(uri));
        Open::new(stream).resource
    }))
}
