//! Builtin classes, and the functions that work on classes and objects.
//!
//! A class is a `BuiltinClass` in its file's `CLASSES`: a declaration in PHP, and a `#[builtin(method = ...)]` for each
//! method that has a body.

pub mod attributes;
pub mod autoload;
pub mod closure;
pub mod enums;
pub mod exceptions;
pub mod fiber;
pub mod generator;
pub mod interfaces;
pub mod internal_iterator;
pub mod introspection;
pub mod iterables;
pub mod weak;
