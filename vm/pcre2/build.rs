//! Compiles the copy of PCRE2 in `upstream`.

use std::collections::BTreeSet;
use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=upstream");
    let mut build = cc::Build::new();
    build.include("upstream/src").warnings(false).define("PCRE2_CODE_UNIT_WIDTH", "8");
    for option in ["HAVE_CONFIG_H", "PCRE2_STATIC", "SUPPORT_PCRE2_8", "SUPPORT_UNICODE"] {
        build.define(option, "1");
    }
    if matches!(&*env::var("CARGO_CFG_TARGET_ARCH")?, "x86_64" | "aarch64") {
        // This allocator makes a page executable only once it is no longer writable.
        build.define("SUPPORT_JIT", "1").define("SLJIT_WX_EXECUTABLE_ALLOCATOR", "1");
    }
    for name in exported_names()? {
        build.define(&name, &*format!("minivm_{name}"));
    }
    let mut files = Vec::new();
    for entry in fs::read_dir("upstream/src")? {
        files.push(entry?.path());
    }
    files.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    files.sort();
    Ok(build.files(files).try_compile("minivm_pcre2")?)
}

/// PCRE2's symbols. They get a prefix, or else the linker could take them from another PCRE2 in a program that embeds
/// minivm.
fn exported_names() -> Result<BTreeSet<String>, Box<dyn Error>> {
    // These have no suffix, since only the library for 8 bits has them.
    let mut names: BTreeSet<_> = ["1", "1_size", "2", "3", "4"].map(|end| format!("_pcre2_utf8_table{end}")).into();
    for header in ["pcre2.h", "pcre2_internal.h", "pcre2_compile.h"] {
        let text = fs::read_to_string(format!("upstream/src/{header}"))?;
        let stems = text.split("PCRE2_SUFFIX(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        names.extend(stems.filter(|stem| stem.contains("pcre2_")).map(|stem| format!("{stem}8")));
    }
    Ok(names)
}
