//! How an extension declares a setting.

use super::Call;
use crate::Throw;

/// Given the name and the new value, complains if need be, and says whether a script may set it.
pub type Admit = fn(&Call, &[u8], &[u8]) -> Result<bool, Throw>;

pub type Complaint = fn(&crate::Vm, &[u8]) -> Option<Vec<u8>>;

/// Given the name and a value, says what is deprecated about choosing it.
pub type Deprecation = fn(&[u8], &[u8]) -> Option<Vec<u8>>;

#[derive(Clone, Copy)]
pub struct Setting {
    pub name: &'static str,
    /// As under `php -n`. None shows as null in `ini_get_all`, and is otherwise empty.
    pub default: Option<&'static str>,
    /// Where PHP lets it be changed: a sum of [`Setting::USER`] and its kin.
    pub access: i64,
    pub admit: Option<Admit>,
    /// What to warn of, if a value that the VM is started with has to be ignored.
    pub complaint: Option<Complaint>,
    pub deprecation: Option<Deprecation>,
}

impl Setting {
    pub const USER: i64 = 1;
    pub const PER_DIRECTORY: i64 = 2;
    pub const SYSTEM: i64 = 4;

    pub const fn new(name: &'static str, default: &'static str) -> Self {
        Self { default: Some(default), ..Self::unset(name) }
    }

    pub const fn unset(name: &'static str) -> Self {
        let access = Self::USER | Self::PER_DIRECTORY | Self::SYSTEM;
        Self { name, default: None, access, admit: None, complaint: None, deprecation: None }
    }

    pub const fn system(self) -> Self {
        Self { access: Self::SYSTEM, ..self }
    }

    pub const fn per_directory(self) -> Self {
        Self { access: Self::PER_DIRECTORY | Self::SYSTEM, ..self }
    }

    pub const fn admitted_by(self, admit: Admit) -> Self {
        Self { admit: Some(admit), ..self }
    }

    pub const fn deprecated_by(self, deprecation: Deprecation) -> Self {
        Self { deprecation: Some(deprecation), ..self }
    }
}
