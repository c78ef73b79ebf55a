//! PHP's XML extensions: a folder for each, all on the one tree of [`native`].

mod dom;
mod libxml;
mod native;
mod simplexml;
mod xml;
mod xmlreader;
mod xmlwriter;

use minivm_stdlib::prelude::{self, Extension};

pub const EXTENSIONS: [&Extension; 6] = [
    &libxml::EXTENSION,
    &dom::EXTENSION,
    &simplexml::EXTENSION,
    &xml::EXTENSION,
    &xmlreader::EXTENSION,
    &xmlwriter::EXTENSION,
];
