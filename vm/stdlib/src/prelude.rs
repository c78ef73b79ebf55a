//! What nearly every file of builtins needs.

pub use std::cmp::Ordering;

pub use minivm_macros::{builtin, class};
pub use minivm_runtime::builtin::types::{ARRAY, BOOL, CALLABLE, FLOAT, INT, NULL, OBJECT, STRING};
pub use minivm_runtime::builtin::{
    ArrayVariable, Builtin, BuiltinClass, Call, Constant, Extension, Handlers, Held, OneOf, OrFalse, Setting, Virtual,
};
pub use minivm_runtime::heap::Charge;
pub use minivm_runtime::ops::{self, Number};
pub use minivm_runtime::{
    Array, Callable, Class, Key, Native, Object, Reference, Repeated, Resource, Str, Tag, Throw, Uncallable, Value,
    View, Vm, bytes,
};

pub type Result<T, E = Throw> = std::result::Result<T, E>;

/// A variable that a result goes to, if the caller gave one.
pub type Output<'a> = Option<&'a Reference>;

/// Stores a result in the variable, within the type of any property that it is.
pub fn assign(vm: &Vm, output: Output, value: impl Into<Value>) -> Result<()> {
    output.map_or(Ok(()), |variable| vm.assign_reference(variable, value.into()).map(drop))
}

pub const NOT_NEGATIVE: &str = "must be greater than or equal to 0";
pub const POSITIVE: &str = "must be greater than 0";
pub const NOT_EMPTY: &str = "must not be empty";

/// Makes a folder an extension, whose value is `EXTENSION`. It stands before the folder's modules, and gives them
/// `register!(Member(...))`. The linker gathers the members in `$members`.
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "the folder is the caller's")]
macro_rules! extension {
    ($folder:ident, $members:ident, Extension { $($field:ident: $value:expr),* $(,)? }) => {
        #[linkme::distributed_slice]
        pub static $members: [minivm_runtime::builtin::Member];

        #[allow(clippy::needless_update)]
        pub static EXTENSION: minivm_runtime::builtin::Extension = minivm_runtime::builtin::Extension {
            $($field: $value,)*
            members: || &$members,
            ..minivm_runtime::builtin::Extension::EMPTY
        };

        macro_rules! register {
            ($kind:ident($member:expr)) => {
                const _: () = {
                    #[linkme::distributed_slice(crate::$folder::$members)]
                    static MEMBER: minivm_runtime::builtin::Member = minivm_runtime::builtin::Member::$kind($member);
                };
            };
        }
    };
}

/// Declares integer constants to Rust and to scripts.
#[macro_export]
macro_rules! constants {
    (@value $name:ident) => { Constant::Int($name) };
    (@value $name:ident $since:expr) => { Constant::Deprecated(&Constant::Int($name), $since) };
    ($($(#[deprecated = $since:expr])? $name:ident = $value:expr),* $(,)?) => {
        $(#[allow(non_upper_case_globals)] pub const $name: i64 = $value;)*
        register!(Constants(&[$((stringify!($name), constants!(@value $name $($since)?))),*]));
    };
}

pub use {constants, extension};

/// The part of a sequence of `len` items that an offset and a length select. A negative one counts from the end.
#[inline]
pub fn span(len: usize, offset: i64, length: Option<i64>) -> std::ops::Range<usize> {
    let len = len as i64;
    let start = if offset < 0 { (len + offset).max(0) } else { offset.min(len) };
    let end = match length {
        None => len,
        Some(length @ ..0) => (len + length).max(start),
        Some(length) => start + length.min(len - start),
    };
    start as usize..end as usize
}

/// Takes the bytes that are of some kind off the front of `text`.
pub fn take_run<'a>(text: &mut &'a [u8], is_part: impl Fn(&u8) -> bool) -> &'a [u8] {
    text.split_off(..text.iter().take_while(|byte| is_part(byte)).count()).unwrap_or_default()
}

/// An array with these string keys.
pub fn record<const N: usize>(fields: [(&'static str, Value); N]) -> Array {
    record_of(N, fields)
}

/// The same, for up to `most` fields.
#[inline]
pub fn record_of(most: usize, fields: impl IntoIterator<Item = (&'static str, Value)>) -> Array {
    let mut record = Array::with_capacity(most);
    fields.into_iter().for_each(|(name, value)| match Key::from(Str::word(name)) {
        Key::Str(name) => record.insert_field(&name, value),
        number => record.insert(&number, value),
    });
    record
}

/// A string of what `write` puts at the start of `most` bytes. It says how many that is.
#[inline]
pub fn written(vm: &Vm, most: usize, write: impl FnOnce(&mut [u8]) -> usize) -> Result<Str> {
    let mut text = Text::with_capacity(vm, most)?;
    text.fill(0, most)?;
    let len = write(text.string.as_bytes_mut());
    text.string.truncate(len);
    Ok(text.finish())
}

/// A string that is being built within the memory limit.
pub struct Text<'vm> {
    pub vm: &'vm Vm,
    pub string: Str,
}

impl<'vm> Text<'vm> {
    #[inline]
    pub fn new(vm: &'vm Vm) -> Self {
        Self { vm, string: Str::with_capacity(48) }
    }

    #[inline(always)]
    pub fn with_capacity(vm: &'vm Vm, capacity: usize) -> Result<Self> {
        if !minivm_runtime::heap::fits_string(capacity) {
            vm.reserve(capacity)?;
        }
        Ok(Self { vm, string: Str::with_capacity(capacity) })
    }

    /// For a text that may have come out far shorter than the room that it was given, which a script would keep too.
    #[inline]
    pub fn finish(self) -> Str {
        const TOLERATED_ROOM: usize = 256;
        if self.string.has_room(TOLERATED_ROOM + self.string.len()) { Str::new(&self.string) } else { self.string }
    }

    #[inline]
    pub fn push(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        ops::append_bytes(self.vm, &mut self.string, bytes.as_ref())
    }

    #[inline(always)]
    pub fn push_all<const N: usize>(&mut self, parts: &[&[u8]; N]) -> Result<()> {
        #[inline(never)]
        fn growing(text: &mut Text, parts: &[&[u8]]) -> Result<()> {
            parts.iter().try_for_each(|part| text.push(part))
        }
        if self.string.push_if_room(*parts) { Ok(()) } else { growing(self, parts) }
    }

    #[inline]
    pub fn push_int(&mut self, number: impl itoa::Integer) -> Result<()> {
        self.push(itoa::Buffer::new().format(number))
    }

    #[inline]
    pub fn push_value(&mut self, value: &Value) -> Result<()> {
        ops::append(self.vm, &mut self.string, value)
    }

    #[inline(always)]
    pub fn fill(&mut self, byte: u8, count: usize) -> Result<()> {
        if count == 0 { Ok(()) } else { self.push_repeated(byte, count) }
    }

    fn push_repeated(&mut self, byte: u8, count: usize) -> Result<()> {
        if !self.string.has_room(count) {
            self.vm.reserve(count.saturating_add(self.string.len()))?;
        }
        self.string.push_repeated(byte, count);
        Ok(())
    }

    /// Appends the first `len` bytes of `pattern` repeated. It is not empty.
    #[inline]
    pub fn cycle(&mut self, pattern: &[u8], len: usize) -> Result<()> {
        if let &[byte] = pattern { self.fill(byte, len) } else { self.cycle_several(pattern, len) }
    }

    fn cycle_several(&mut self, pattern: &[u8], len: usize) -> Result<()> {
        let start = self.string.len();
        if len <= 4 * pattern.len() {
            return (0..len)
                .step_by(pattern.len())
                .try_for_each(|done| self.push(&pattern[..pattern.len().min(len - done)]));
        }
        self.fill(pattern[0], len)?;
        let (target, mut done) = (&mut self.string.as_bytes_mut()[start..], pattern.len());
        target[..done].copy_from_slice(pattern);
        while done < len {
            target.copy_within(..done.min(len - done), done);
            done *= 2;
        }
        Ok(())
    }
}
