//! Strings for the library's own words, such as the keys of its results, which are made and hashed only once.

use std::cell::Cell;
use std::mem::ManuallyDrop;

use super::Str;

const KEPT: usize = 128;

/// The address of a text, and its string. A thread's variables are quicker to reach if they have no destructor.
type Entry = Cell<Option<(usize, ManuallyDrop<Str>)>>;

thread_local! {
    static WORDS: [Entry; KEPT] = const { [const { Cell::new(None) }; _] };
}

impl Str {
    #[inline]
    pub fn word(text: &'static str) -> Self {
        let address = text.as_ptr().addr();
        WORDS.with(|words| {
            let entry = &words[(address ^ address >> 7) % KEPT];
            let word = match entry.take().map(|(own, word)| (own, ManuallyDrop::into_inner(word))) {
                Some((own, word)) if own == address && word.len() == text.len() => word,
                _ => Self::from(text),
            };
            entry.set(Some((address, ManuallyDrop::new(word.clone()))));
            word
        })
    }

    /// For when the VM's permanent things are dropped.
    pub(crate) fn forget_words() {
        WORDS.with(|words| {
            words.iter().filter_map(Cell::take).for_each(|(_, word)| drop(ManuallyDrop::into_inner(word)))
        });
    }
}
