//! The code that an archive starts with.

use super::archive::Format;
use crate::prelude::*;

pub const HALT: &[u8] = b"__HALT_COMPILER();";
const LONGEST_INDEX: usize = 400;

/// Runs `index` from a shell and `web` from a server.
pub fn starting(index: Option<&[u8]>, web: Option<&[u8]>) -> Result<Str, Vec<u8>> {
    let quoted = |name: Option<&[u8]>, kind: &str| {
        let name = name.unwrap_or(b"index.php");
        if name.len() > LONGEST_INDEX {
            let advice = format!("{} characters long, and only {LONGEST_INDEX} or less can be used", name.len());
            return Err(bytes!["Illegal ", kind, "filename passed in for stub creation, was ", advice]);
        }
        let escaped = |&byte: &u8| b"\\'".contains(&byte).then_some(b'\\').into_iter().chain([byte]);
        Ok(bytes!["'", name.iter().flat_map(escaped).collect::<Vec<_>>(), "'"])
    };
    let (index, web) = (quoted(index, "")?, quoted(web, "web ")?);
    Ok(Str::new(&bytes![
        "<?php\nPhar::interceptFileFuncs();\n",
        "set_include_path('phar://' . __FILE__ . PATH_SEPARATOR . get_include_path());\n",
        bytes!["Phar::webPhar(null, ", web, ");\n"],
        bytes!["include 'phar://' . __FILE__ . '/' . ", index, ";\n"],
        HALT,
        " ?>"
    ]))
}

pub fn default_for(format: Format) -> Str {
    let marking = |kind: &str| Str::new(&bytes!["<?php // ", kind, "-based phar archive stub file\n", HALT]);
    match format {
        Format::Phar => Str::new(&bytes![starting(None, None).unwrap_or_default(), "\r\n"]),
        Format::Tar => marking("tar"),
        Format::Zip => marking("zip"),
    }
}

/// The stub as it is stored: nothing follows the halt.
pub fn ended(given: &[u8], format: Format, path: &[u8]) -> Result<Str, Vec<u8>> {
    let end =
        given.windows(HALT.len()).position(|part| part.eq_ignore_ascii_case(HALT)).ok_or_else(|| match format {
            Format::Phar => bytes!["illegal stub for phar \"", path, "\" (__HALT_COMPILER(); is missing)"],
            Format::Tar => bytes!["illegal stub for tar-based phar \"", path, "\""],
            Format::Zip => bytes!["illegal stub for zip-based phar \"", path, "\""],
        })?;
    Ok(Str::new(&bytes![given[..end], HALT, " ?>\r\n"]))
}
