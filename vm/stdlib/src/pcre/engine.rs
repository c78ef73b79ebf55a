//! PCRE2 behind a safe interface.

use std::cell::RefCell;
use std::ops::Range;
use std::ptr::{self, NonNull};

use minivm_pcre2::*;

use crate::prelude::*;

pub struct Regex {
    code: NonNull<Code>,
    match_data: NonNull<MatchData>,
    is_jitted: bool,
    /// Where the match data has its offsets.
    offsets: *const usize,
    has_verbs: bool,
    /// For each number of groups, once there has been such a match, an array with its keys.
    pub layouts: RefCell<Vec<Option<Array>>>,
    /// By number, the whole match included.
    pub names: Vec<Option<Str>>,
    pub is_utf8: bool,
    /// Whether a search that moves on by itself may find something other than a new search from the next character.
    pub depends_on_start: bool,
    charge: Charge,
}

/// What a search accepts at the place where it starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Anything,
    /// No empty match.
    NotEmpty,
    /// No empty match, and none that begins later.
    NotEmptyAnchored,
}

/// The limits and the stack that matching works with.
pub struct Limits {
    context: NonNull<MatchContext>,
    stack: *mut JitStack,
}

/// Where the groups of one match lie.
#[derive(Default)]
pub struct Captures {
    /// Up to the last group that took part.
    count: usize,
    whole: [usize; 2],
    groups: smallvec::SmallVec<[[usize; 2]; 8]>,
    pub mark: Option<Str>,
}

impl Captures {
    #[inline]
    fn keep(&mut self, pairs: &[[usize; 2]]) {
        self.count = pairs.len();
        let Some((whole, groups)) = pairs.split_first() else { return };
        // One wide load would wait for the two stores.
        self.whole = [whole[0], std::hint::black_box(whole)[1]];
        self.groups.clear();
        groups.iter().for_each(|group| self.groups.push([group[0], std::hint::black_box(group)[1]]));
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn get(&self, group: usize) -> Option<Range<usize>> {
        let &[start, end] = if group == 0 { &self.whole } else { self.groups.get(group - 1)? };
        (start != usize::MAX && group < self.count).then_some(start..end)
    }

    #[inline]
    pub fn whole(&self) -> Range<usize> {
        self.whole[0]..self.whole[1]
    }
}

impl Default for Limits {
    fn default() -> Self {
        // SAFETY: null asks for the default allocator. A null stack, if there is no JIT, is allowed too.
        unsafe {
            let context = NonNull::new(pcre2_match_context_create_8(ptr::null_mut())).expect("a small allocation");
            let stack = pcre2_jit_stack_create_8(32 << 10, 192 << 10, ptr::null_mut());
            pcre2_jit_stack_assign_8(context.as_ptr(), None, stack.cast());
            Self { context, stack }
        }
    }
}

impl Limits {
    pub fn set(&self, backtracking: u32, depth: u32) {
        // SAFETY: `self` owns the context.
        unsafe {
            pcre2_set_match_limit_8(self.context.as_ptr(), backtracking);
            pcre2_set_depth_limit_8(self.context.as_ptr(), depth);
        }
    }
}

impl Drop for Limits {
    fn drop(&mut self) {
        // SAFETY: `self` owns both.
        unsafe {
            pcre2_match_context_free_8(self.context.as_ptr());
            pcre2_jit_stack_free_8(self.stack);
        }
    }
}

impl Regex {
    /// Fails with PCRE2's message and the offset of the fault.
    pub fn new(pattern: &[u8], options: u32, extra_options: u32, wants_jit: bool) -> Result<Self, String> {
        let (mut error, mut offset, mut message) = (0, 0, [0u8; 256]);
        // SAFETY: every pointer is to a live local or slice of the length given, or is what PCRE2 just returned.
        let (code, match_data, is_jitted) = unsafe {
            let context = pcre2_compile_context_create_8(ptr::null_mut());
            assert!(!context.is_null(), "a small allocation");
            pcre2_set_compile_extra_options_8(context, extra_options);
            let code = pcre2_compile_8(pattern.as_ptr(), pattern.len(), options, &mut error, &mut offset, context);
            pcre2_compile_context_free_8(context);
            let Some(code) = NonNull::new(code) else {
                let len = pcre2_get_error_message_8(error, message.as_mut_ptr(), message.len()).max(0) as usize;
                return Err(format!("{} at offset {offset}", String::from_utf8_lossy(&message[..len])));
            };
            let is_jitted = wants_jit && pcre2_jit_compile_8(code.as_ptr(), PCRE2_JIT_COMPLETE) == 0;
            (code, pcre2_match_data_create_from_pattern_8(code.as_ptr(), ptr::null_mut()), is_jitted)
        };
        let match_data = NonNull::new(match_data).expect("a small allocation");
        // SAFETY: the match data has just been made.
        let offsets = unsafe { pcre2_get_ovector_pointer_8(match_data.as_ptr()) };
        let has_verbs = pattern.windows(2).any(|pair| pair == b"(*");
        let (names, layouts, is_utf8, depends_on_start, charge) = Default::default();
        let mut regex =
            Self { code, match_data, is_jitted, offsets, has_verbs, layouts, names, is_utf8, depends_on_start, charge };
        // A pattern that starts with `(*NO_JIT)` compiles to no code.
        regex.is_jitted &= regex.info(PCRE2_INFO_JITSIZE) > 0;
        regex.is_utf8 = regex.info(PCRE2_INFO_ALLOPTIONS) as u32 & PCRE2_UTF != 0;
        regex.depends_on_start = regex.info(PCRE2_INFO_ALLOPTIONS) as u32 & PCRE2_ANCHORED != 0
            || has_verbs
            || pattern.windows(2).any(|pair| pair == br"\G");
        regex.names = regex.read_names();
        regex.charge.set(regex.size());
        Ok(regex)
    }

    /// About how many bytes it takes.
    pub fn size(&self) -> usize {
        const PER_GROUP: usize = 2 * size_of::<usize>() + size_of::<Option<Str>>();
        size_of::<Self>() + self.info(PCRE2_INFO_SIZE) + self.info(PCRE2_INFO_JITSIZE) + PER_GROUP * self.names.len()
    }

    /// A number or an address that PCRE2 knows of the pattern.
    fn info(&self, what: u32) -> usize {
        const _: () = assert!(cfg!(target_endian = "little"), "a 32-bit answer fills the low half");
        let mut answer = 0usize;
        // SAFETY: no answer is wider than a pointer.
        unsafe { pcre2_pattern_info_8(self.code.as_ptr(), what, (&raw mut answer).cast()) };
        answer
    }

    fn read_names(&self) -> Vec<Option<Str>> {
        let mut names = vec![None; self.info(PCRE2_INFO_CAPTURECOUNT) + 1];
        let (count, size) = (self.info(PCRE2_INFO_NAMECOUNT), self.info(PCRE2_INFO_NAMEENTRYSIZE));
        for index in 0..count {
            // SAFETY: the table has `count` entries of `size` bytes, and lives as long as the code.
            let entry = unsafe {
                std::slice::from_raw_parts((self.info(PCRE2_INFO_NAMETABLE) + index * size) as *const u8, size)
            };
            let name = entry[2..].split(|&byte| byte == 0).next().map(Str::new);
            names[usize::from(u16::from_be_bytes([entry[0], entry[1]]))] = name;
        }
        names
    }

    /// Prepares to search `text` from `start` on. Fails with PCRE2's code if a UTF-8 pattern cannot read it.
    pub fn subject<'a>(&'a self, text: &'a [u8], start: usize) -> Result<Subject<'a>, i32> {
        match text.get(start..) {
            None => Err(PCRE2_ERROR_BADOFFSET),
            Some([0x80..0xc0, ..]) if self.is_utf8 && start > 0 => Err(PCRE2_ERROR_BADUTFOFFSET),
            Some(_) => Ok(Subject { regex: self, text, checked_from: usize::MAX }),
        }
    }
}

/// A text that a pattern is searching.
pub struct Subject<'a> {
    regex: &'a Regex,
    text: &'a [u8],
    /// From here on, the text is known to be UTF-8.
    checked_from: usize,
}

impl Subject<'_> {
    /// Says that the whole text is UTF-8, which spares PCRE2 the check.
    pub fn with_proof(self, proof: &str) -> Self {
        Self { checked_from: if ptr::eq(proof.as_bytes(), self.text) { 0 } else { self.checked_from }, ..self }
    }

    /// Looks for a match from `start` on, or fails with PCRE2's code.
    #[inline(always)]
    pub fn find(&mut self, limits: &Limits, start: usize, rule: Start, captures: &mut Captures) -> Result<bool, i32> {
        let (Self { regex, text, .. }, data) = (&*self, self.regex.match_data.as_ptr());
        let is_safe = start <= text.len()
            && (!regex.is_utf8 || (start >= self.checked_from && !matches!(text.get(start), Some(0x80..0xc0))));
        let options = match rule {
            Start::Anything => 0,
            Start::NotEmpty => PCRE2_NOTEMPTY_ATSTART,
            Start::NotEmptyAnchored => PCRE2_NOTEMPTY_ATSTART | PCRE2_ANCHORED,
        } | if is_safe { PCRE2_NO_UTF_CHECK } else { 0 };
        // Compiled code cannot be anchored afterwards.
        let is_direct = is_safe && regex.is_jitted && rule != Start::NotEmptyAnchored;
        let run = if is_direct { pcre2_jit_match_8 } else { pcre2_match_8 };
        // SAFETY: the checks that PCRE2 skips are those of `is_safe`. It runs no other code, so the match data is
        // read before it is used again, and holds as many pairs as the result says.
        unsafe {
            let count =
                run(regex.code.as_ptr(), text.as_ptr(), text.len(), start, options, data, limits.context.as_ptr());
            if count <= 0 && count != PCRE2_ERROR_NOMATCH {
                return Err(count);
            }
            captures.keep(std::slice::from_raw_parts(regex.offsets.cast(), count.max(0) as usize));
            if regex.has_verbs {
                let mark = pcre2_get_mark_8(data);
                captures.mark = (!mark.is_null()).then(|| Str::new(std::ffi::CStr::from_ptr(mark.cast()).to_bytes()));
            }
        }
        self.checked_from = self.checked_from.min(start);
        Ok(captures.count() > 0)
    }
}

impl Drop for Regex {
    fn drop(&mut self) {
        // SAFETY: `self` owns both.
        unsafe {
            pcre2_match_data_free_8(self.match_data.as_ptr());
            pcre2_code_free_8(self.code.as_ptr());
        }
    }
}

/// The number and the date of PCRE2's release.
pub fn version() -> String {
    let mut text = [0u8; 64];
    // SAFETY: PCRE2 documents that this writes at most 24 bytes.
    let len = unsafe { pcre2_config_8(PCRE2_CONFIG_VERSION, text.as_mut_ptr().cast()) };
    String::from_utf8_lossy(&text[..len.max(1) as usize - 1]).into_owned()
}

pub fn has_jit() -> bool {
    let mut answer = 0u32;
    // SAFETY: this request writes one `u32`.
    unsafe { pcre2_config_8(PCRE2_CONFIG_JIT, (&raw mut answer).cast()) };
    answer == 1
}
