//! What PHP knows of single characters. `tools/probe_encodings.php` writes the lists.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Encoding;
use super::ranges::{Ranges, hex};

/// Whether its East Asian width is "wide" or "full".
pub fn is_wide(character: char) -> bool {
    const FIRST: char = '\u{1100}';
    static WIDE: LazyLock<Ranges> = LazyLock::new(|| Ranges::parse(include_str!("data/wide.txt")));
    matches!(character, 'ぁ'..='ゖ' | 'ァ'..='ヿ' | '一'..='鿿')
        || character >= FIRST && WIDE.contains(character.into())
}

/// Whether `mb_detect_encoding` expects to meet it in real text.
pub fn is_common(character: char) -> bool {
    static COMMON: LazyLock<Ranges> = LazyLock::new(|| Ranges::parse(include_str!("data/common.txt")));
    (' '..='~').contains(&character) || COMMON.contains(character.into())
}

/// What `//TRANSLIT` writes for a character that `target` lacks, as GNU libiconv spells it.
pub fn transliterate(character: char, target: &Encoding) -> Option<String> {
    static STAND_INS: LazyLock<FxHashMap<u32, &str>> = LazyLock::new(|| {
        let entry = |line: &'static str| {
            let (code, stand_in) = line.strip_suffix("\t;")?.split_once('\t')?;
            Some((hex(code)?, stand_in))
        };
        include_str!("data/transliterations.txt").lines().filter_map(entry).collect()
    });
    let has = |text: &str| target.encode_exactly(text).is_some();
    let stand_in = match character {
        // A quotation mark is chosen only where its partner is there to close it.
        '‚' if has("‘’") => "‘",
        '‘' | '‚' if has("`´") => "`",
        '’' if has("`´") => "´",
        '‘' | '’' | '‚' => "'",
        _ if character.is_ascii() => return None,
        _ => STAND_INS.get(&character.into())?,
    };
    // No stand-in leads back to its character, so this ends.
    let spell = |part: char| if has(&part.to_string()) { Some(part.into()) } else { transliterate(part, target) };
    stand_in.chars().map(spell).collect()
}
