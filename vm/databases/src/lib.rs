//! Databases. [`pdo`] knows none of its drivers but by name, and [`engine`] is the only way into SQLite.

mod engine;
mod pdo;
mod pdo_sqlite;
mod sqlite3;

use minivm_stdlib::prelude::{self, Extension};

pub const EXTENSIONS: [&Extension; 3] = [&pdo::EXTENSION, &pdo_sqlite::EXTENSION, &sqlite3::EXTENSION];

const DRIVERS: [&pdo::driver::Driver; 1] = [&pdo_sqlite::DRIVER];
