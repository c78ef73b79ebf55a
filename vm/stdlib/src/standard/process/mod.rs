//! This process and its children.

pub mod child;
pub mod cookies;
pub mod getopt;
pub mod headers;

pub mod services;
pub mod shell;
pub mod spawn;
pub mod syslog;
mod syslog_protocol;
pub mod system;
