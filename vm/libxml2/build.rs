//! Compiles the copy of libxml2 in `upstream`.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

/// With no catalogs, network or decompression, all that it reads comes through the loader that minivm sets.
const FEATURES: &str = "THREADS OUTPUT PUSH READER PATTERN WRITER SAX1 VALID HTML C14N XPATH XPTR XINCLUDE ICONV ISO8859X \
                        REGEXPS RELAXNG SCHEMAS";

const CONFIGURATION: &str = "#define HAVE_DECL_GETENTROPY 1
#define HAVE_STDINT_H 1
#define XML_THREAD_LOCAL _Thread_local
";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=upstream");
    println!("cargo::rerun-if-changed=src/glue.c");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::create_dir_all(out.join("libxml"))?;
    fs::write(out.join("libxml/xmlversion.h"), version_header()?)?;
    fs::write(out.join("config.h"), CONFIGURATION.to_owned() + &renamings()?)?;
    let mut files = fs::read_dir("upstream")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    files.sort();
    let mut build = cc::Build::new();
    build.includes([out, "upstream".into(), "upstream/include".into()]).warnings(false).debug(false);
    Ok(build.flag("-fvisibility=hidden").files(files).file("src/glue.c").try_compile("minivm_libxml2")?)
}

/// Fills in the `@NAME@` of the template.
fn version_header() -> Result<String, Box<dyn Error>> {
    let template = fs::read_to_string("upstream/include/libxml/xmlversion.h.in")?;
    let mut header = template.replace("@VERSION@", "2.15.4").replace("@LIBXML_VERSION_NUMBER@", "21504");
    for feature in FEATURES.split_whitespace() {
        header = header.replace(&format!("@WITH_{feature}@"), "1");
    }
    let lines = header.lines().map(|line| if line.starts_with("#if @") { "#if 0" } else { line });
    Ok(lines.collect::<Vec<_>>().join("\n").replace("@LIBXML_VERSION_EXTRA@", ""))
}

/// Gives libxml2's functions a prefix, or else the linker could mix them with those of another libxml2 in a program that
/// embeds minivm.
fn renamings() -> Result<String, Box<dyn Error>> {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let (mut names, mut macros) = (BTreeSet::new(), BTreeSet::new());
    for entry in fs::read_dir("upstream/include/libxml")?.chain(fs::read_dir("upstream/include/private")?) {
        let text = fs::read_to_string(entry?.path())?;
        let declarations = text.split("XMLPUBFUN").skip(1).chain(text.split("XML_HIDDEN").skip(1));
        let heads =
            declarations.filter_map(|rest| rest.split(';').next()?.split_once('(')).map(|(head, _)| head.trim_end());
        names.extend(heads.filter_map(|head| head.rsplit(|letter| !is_letter(letter)).next()).map(String::from));
        let definitions = text.split("#define ").skip(1);
        macros.extend(definitions.filter_map(|rest| rest.split(|letter| !is_letter(letter)).next()).map(String::from));
    }
    let mut lines = String::new();
    for name in names.difference(&macros).filter(|name| name.contains("ml")) {
        writeln!(lines, "#define {name} minivm_{name}")?;
    }
    Ok(lines)
}
