//! What PHP's engine itself has: the classes that the language knows, and the functions that look into a script.

extension!(core, CORE_MEMBERS, Extension { name: "Core" });

pub mod attributes;
pub mod closure;
pub mod collector;
pub mod constants;
pub mod declared;
pub mod enums;
pub mod errors;
pub mod exceptions;
pub mod extensions;
pub mod fiber;
pub mod generator;
pub mod interfaces;
pub mod internal_iterator;
pub mod introspection;
pub mod names;
pub mod resources;
pub mod settings;
pub mod strings;
pub mod weak;

use crate::prelude::extension;
