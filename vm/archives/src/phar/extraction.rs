//! `extractTo`. Names have been confined on reading, and no link is made, so nothing lands outside the target.

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;

use minivm_stdlib::support::basedir;
use minivm_stdlib::support::stream::Caller;
use minivm_stdlib::support::stream::wrappers::as_path;

use super::archive::Archive;
use super::{Outcome, PHAR_EXCEPTION, ensure, names};
use crate::prelude::*;
use crate::storage::{parent_of, pour};

fn extract_entry(caller: Caller, archive: &Archive, name: &[u8], directory: &[u8], overwrites: bool) -> Outcome<()> {
    let Some(entry) = archive.contents.borrow().find(name).filter(|_| !names::is_magic(name)) else { return Ok(()) };
    let target = bytes![directory, "/", name];
    let refuse = |reason: &str| bytes!["Cannot extract \"", name, "\" to \"", target, "\", ", reason];
    let fail =
        |action: &str, path: &[u8]| bytes!["Cannot extract \"", name, "\", could not ", action, " \"", path, "\""];
    if !basedir::allows(caller, &target)? {
        return Err(refuse("openbasedir/safe mode restrictions in effect").into());
    } else if !overwrites && !entry.is_directory && as_path(&target).exists() {
        return Err(refuse("path already exists").into());
    }
    let folder = if entry.is_directory { as_path(&target) } else { parent_of(&target) };
    fs::create_dir_all(folder).map_err(|_| fail("create directory", folder.as_os_str().as_encoded_bytes()))?;
    if entry.is_directory {
        return Ok(());
    }
    let mut file = File::create(as_path(&target)).map_err(|_| fail("open for writing", &target))?;
    let (mut reader, mut written) = (archive.contents.borrow().follow(name).unwrap_or_default().reader(), Ok(()));
    let read = pour(caller.vm, &mut reader, |piece| {
        written = std::mem::replace(&mut written, Ok(())).and_then(|()| file.write_all(piece));
        Ok(())
    })?;
    read.and(written).map_err(|_| refuse("copying contents failed"))?;
    Ok(file
        .set_permissions(Permissions::from_mode(entry.permissions))
        .map_err(|_| refuse("setting file permissions failed"))?)
}

/// `wanted` are names of entries, or of directories if they end with a slash.
pub fn extract(
    caller: Caller,
    archive: &Archive,
    directory: &[u8],
    wanted: Option<Vec<Str>>,
    overwrites: bool,
) -> Result<()> {
    ensure!(
        !directory.is_empty(),
        "InvalidArgumentException",
        "Invalid argument, extraction path must be non-zero length"
    );
    let is_file = as_path(directory).metadata().is_ok_and(|own| !own.is_dir());
    ensure!(
        !is_file,
        "RuntimeException",
        "Unable to use path \"",
        directory,
        "\" for extraction, it is a file, must be a directory"
    );
    let is_made = basedir::allows(caller, directory)? && fs::create_dir_all(as_path(directory)).is_ok();
    ensure!(is_made, "RuntimeException", "Unable to create path \"", directory, "\" for extraction");
    for wanted in wanted.unwrap_or_else(|| vec![Str::empty()]) {
        let contents = archive.contents.borrow();
        let chosen: Vec<_> = match wanted.is_empty() || wanted.ends_with(b"/") {
            true => contents.entries.keys().filter(|name| name.starts_with(&wanted)).cloned().collect(),
            false => contents.entries.get_key_value(&wanted).map(|(name, _)| name.clone()).into_iter().collect(),
        };
        drop(contents);
        let is_found = !chosen.is_empty() || wanted.is_empty() || archive.mounted(&wanted).is_some();
        ensure!(
            is_found,
            PHAR_EXCEPTION,
            "phar error: attempted to extract non-existent file or directory \"",
            wanted,
            "\" from phar \"",
            archive.path,
            "\""
        );
        let extracted = chosen.iter().try_for_each(|name| extract_entry(caller, archive, name, directory, overwrites));
        extracted.map_err(|fault| {
            fault.after(bytes!["Extraction from phar \"", archive.path, "\" failed: "]).thrown_as(PHAR_EXCEPTION)
        })?;
    }
    Ok(())
}
