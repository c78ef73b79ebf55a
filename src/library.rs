//! All the extensions that this build has.

use minivm_runtime::Library;
use minivm_runtime::builtin::Extension;
use minivm_stdlib::EXTENSIONS as STANDARD;

/// Those in crates of their own, by feature.
const OPTIONAL: &[&[&Extension]] = &[
    #[cfg(feature = "archives")]
    &minivm_archives::EXTENSIONS,
    #[cfg(feature = "intl")]
    &minivm_intl::EXTENSIONS,
    #[cfg(feature = "openssl")]
    &minivm_openssl::EXTENSIONS,
    #[cfg(feature = "numbers")]
    &minivm_numbers::EXTENSIONS,
    #[cfg(feature = "databases")]
    &minivm_databases::EXTENSIONS,
    #[cfg(feature = "xml")]
    &minivm_xml::EXTENSIONS,
];

const COUNT: usize = {
    let (mut count, mut group) = (STANDARD.len(), 0);
    while group < OPTIONAL.len() {
        count += OPTIONAL[group].len();
        group += 1;
    }
    count
};

static ALL: [&Extension; COUNT] = {
    let (mut all, mut done, mut group) = ([STANDARD[0]; COUNT], 0, 0);
    while done < COUNT {
        let next = if group == 0 { &STANDARD } else { OPTIONAL[group - 1] };
        all.split_at_mut(done).1.split_at_mut(next.len()).0.copy_from_slice(next);
        done += next.len();
        group += 1;
    }
    all
};

pub static LIBRARY: Library = minivm_stdlib::library(&ALL);
