//! The checks and steps that the methods which change an archive share.

use super::archive::{Archive, BZ2, Format, GZ, NONE};
use super::classes::format_numbered;
use super::conversion::Conversion;
use super::{BAD_CALL, PHAR_EXCEPTION, UNEXPECTED, ensure, is_read_only, names};
use crate::prelude::*;

impl Archive {
    pub(super) fn commit(&self, vm: &Vm) -> Result<bool> {
        self.save(vm).map(|()| true).map_err(|fault| fault.thrown_as(PHAR_EXCEPTION))
    }

    pub(super) fn require_writable(&self, vm: &Vm, class: &'static str, complaint: &str) -> Result<()> {
        if self.is_writable(vm) { Ok(()) } else { Err(Throw::of_class(class, complaint)) }
    }

    pub(super) fn require_executable(&self, subject: &str) -> Result<()> {
        let kind = if self.format() == Format::Tar { "tar" } else { "zip" };
        ensure!(!self.is_data, UNEXPECTED, "A Phar ", subject, " cannot be set in a plain ", kind, " archive");
        Ok(())
    }

    pub(super) fn compress_entries(&self, vm: &Vm, compression: i64) -> Result<bool> {
        let mut contents = self.contents.borrow_mut();
        contents
            .entries
            .values_mut()
            .filter(|entry| !entry.is_directory)
            .for_each(|entry| entry.compression = compression);
        drop(contents);
        self.commit(vm)
    }

    pub(super) fn convert(
        &self,
        call: &Call,
        format: Option<i64>,
        compression: Option<i64>,
        extension: Option<&[u8]>,
        is_data: bool,
    ) -> Result<Option<Object>> {
        let choices = if is_data { "Phar::TAR or Phar::ZIP" } else { "Phar::PHAR, Phar::TAR or Phar::ZIP" };
        let unknown =
            || Throw::of_class(BAD_CALL, bytes!["Unknown file format specified, please pass one of ", choices]);
        let format =
            format.filter(|&number| number != 0).map_or(Some(self.format()), format_numbered).ok_or_else(unknown)?;
        ensure!(
            !is_data || format != Format::Phar,
            UNEXPECTED,
            "Cannot write out data phar archive, use Phar::TAR or Phar::ZIP"
        );
        ensure!(
            is_data || !is_read_only(call.vm),
            UNEXPECTED,
            "Cannot write out executable phar archive, phar is read-only"
        );
        let compression =
            compression.unwrap_or(if format == Format::Zip { NONE } else { self.contents.borrow().compression });
        let unknown = "Unknown compression specified, please pass one of Phar::GZ or Phar::BZ2";
        ensure!(matches!(compression, NONE | GZ | BZ2), BAD_CALL, unknown);
        Conversion { format, compression, is_data, extension }.apply(call, self)
    }

    pub(super) fn recompress(
        &self,
        call: &Call,
        compression: i64,
        extension: Option<&[u8]>,
        action: &str,
    ) -> Result<Option<Object>> {
        ensure!(self.is_writable(call.vm), UNEXPECTED, "Cannot ", action, " phar archive, phar is read-only");
        ensure!(
            self.format() != Format::Zip,
            UNEXPECTED,
            "Cannot ",
            action,
            " zip-based archives with whole archive compression"
        );
        self.convert(call, None, Some(compression), extension, self.is_data)
    }

    pub(super) fn refuse_magic(&self, name: &[u8], verb: &str) -> Result<()> {
        let place = bytes![" directly in phar \"", self.path, "\", use ", verb];
        ensure!(name != b".phar/stub.php", BAD_CALL, "Cannot ", verb, " stub \"", name, "\"", place, "Stub");
        ensure!(name != b".phar/alias.txt", BAD_CALL, "Cannot ", verb, " alias \"", name, "\"", place, "Alias");
        let adverb = if verb == "get" { "directly " } else { "" };
        ensure!(
            !names::is_magic(name),
            BAD_CALL,
            "Cannot ",
            adverb,
            verb,
            " any files or directories in magic \".phar\" directory"
        );
        Ok(())
    }
}
