//! What has gone wrong with an archive, in libzip's numbers and words.

use std::io;

use minivm_stdlib::support::stream::device::cause;

macro_rules! errors {
    ($($name:ident = $code:literal $message:literal,)*) => {
        $(pub const $name: i64 = $code;)*
        const MESSAGES: &[(i64, &str)] = &[$(($name, $message)),*];
    };
}

errors! {
    ER_OK = 0 "No error",
    ER_RENAME = 2 "Renaming temporary file failed",
    ER_READ = 5 "Read error",
    ER_WRITE = 6 "Write error",
    ER_CRC = 7 "CRC error",
    ER_ZIPCLOSED = 8 "Containing zip archive was closed",
    ER_NOENT = 9 "No such file",
    ER_EXISTS = 10 "File already exists",
    ER_OPEN = 11 "Can't open file",
    ER_TMPOPEN = 12 "Failure to create temporary file",
    ER_COMPNOTSUPP = 16 "Compression method not supported",
    ER_INVAL = 18 "Invalid argument",
    ER_NOZIP = 19 "Not a zip archive",
    ER_INCONS = 21 "Zip archive inconsistent",
    ER_REMOVE = 22 "Can't remove file",
    ER_DELETED = 23 "Entry has been deleted",
    ER_ENCRNOTSUPP = 24 "Encryption method not supported",
    ER_RDONLY = 25 "Read-only archive",
    ER_NOPASSWD = 26 "No password provided",
    ER_WRONGPASSWD = 27 "Wrong password provided",
    ER_CANCELLED = 32 "Operation cancelled",
}

#[derive(Clone, Copy, Default)]
pub struct Status {
    pub code: i64,
    /// The system's number for it, or zero.
    pub system: i64,
}

impl From<i64> for Status {
    fn from(code: i64) -> Self {
        Self { code, system: 0 }
    }
}

impl Status {
    pub fn of_system(code: i64, error: &io::Error) -> Self {
        Self { code, system: error.raw_os_error().unwrap_or(0).into() }
    }

    pub fn message(self) -> String {
        let own = MESSAGES.iter().find(|(code, _)| *code == self.code).map_or("Unknown error", |(_, message)| message);
        match self.system {
            0 => own.into(),
            number => format!("{own}: {}", cause(&io::Error::from_raw_os_error(number as i32))),
        }
    }
}
