//! The part of PCRE2's C interface that minivm uses, for code units of 8 bits. `upstream/src/pcre2.h` is its definition.

#![no_std]

use core::ffi::{c_int, c_void};
use core::marker::{PhantomData, PhantomPinned};

pub const PCRE2_CASELESS: u32 = 0x8;
pub const PCRE2_DOLLAR_ENDONLY: u32 = 0x10;
pub const PCRE2_DOTALL: u32 = 0x20;
pub const PCRE2_DUPNAMES: u32 = 0x40;
pub const PCRE2_EXTENDED: u32 = 0x80;
pub const PCRE2_MULTILINE: u32 = 0x400;
pub const PCRE2_NO_AUTO_CAPTURE: u32 = 0x2000;
pub const PCRE2_UCP: u32 = 0x2_0000;
pub const PCRE2_UNGREEDY: u32 = 0x4_0000;
pub const PCRE2_UTF: u32 = 0x8_0000;
pub const PCRE2_NEVER_BACKSLASH_C: u32 = 0x10_0000;
pub const PCRE2_ALT_EXTENDED_CLASS: u32 = 0x800_0000;
pub const PCRE2_NO_UTF_CHECK: u32 = 0x4000_0000;
pub const PCRE2_ANCHORED: u32 = 0x8000_0000;

pub const PCRE2_EXTRA_CASELESS_RESTRICT: u32 = 0x80;
pub const PCRE2_JIT_COMPLETE: u32 = 0x1;
pub const PCRE2_NOTEMPTY_ATSTART: u32 = 0x8;

pub const PCRE2_ERROR_NOMATCH: c_int = -1;
pub const PCRE2_ERROR_UTF8_ERR1: c_int = -3;
pub const PCRE2_ERROR_UTF8_ERR21: c_int = -23;
pub const PCRE2_ERROR_BADOFFSET: c_int = -33;
pub const PCRE2_ERROR_BADUTFOFFSET: c_int = -36;
pub const PCRE2_ERROR_JIT_STACKLIMIT: c_int = -46;
pub const PCRE2_ERROR_MATCHLIMIT: c_int = -47;
pub const PCRE2_ERROR_DEPTHLIMIT: c_int = -53;

pub const PCRE2_INFO_ALLOPTIONS: u32 = 0;
pub const PCRE2_INFO_CAPTURECOUNT: u32 = 4;
pub const PCRE2_INFO_JITSIZE: u32 = 10;
pub const PCRE2_INFO_NAMECOUNT: u32 = 17;
pub const PCRE2_INFO_NAMEENTRYSIZE: u32 = 18;
pub const PCRE2_INFO_NAMETABLE: u32 = 19;
pub const PCRE2_INFO_SIZE: u32 = 22;

pub const PCRE2_CONFIG_JIT: u32 = 1;
pub const PCRE2_CONFIG_VERSION: u32 = 11;

/// Declares types that only PCRE2 looks into.
macro_rules! opaque {
    ($($name:ident),*) => {
        $(#[repr(C)] pub struct $name([u8; 0], PhantomData<(*mut u8, PhantomPinned)>);)*
    };
}

opaque!(Code, CompileContext, GeneralContext, JitStack, MatchContext, MatchData);

/// Declares functions under the names that `build.rs` gives them.
macro_rules! functions {
    ($(fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)?;)*) => {
        unsafe extern "C" {
            $(
                #[link_name = concat!("minivm_", stringify!($name))]
                pub fn $name($($parameter: $type),*) $(-> $result)?;
            )*
        }
    };
}

functions! {
    fn pcre2_config_8(what: u32, answer: *mut c_void) -> c_int;
    fn pcre2_get_error_message_8(error: c_int, buffer: *mut u8, len: usize) -> c_int;

    fn pcre2_compile_context_create_8(general: *mut GeneralContext) -> *mut CompileContext;
    fn pcre2_compile_context_free_8(context: *mut CompileContext);
    fn pcre2_set_compile_extra_options_8(context: *mut CompileContext, options: u32) -> c_int;
    fn pcre2_compile_8(
        pattern: *const u8, len: usize, options: u32, error: *mut c_int, offset: *mut usize,
        context: *mut CompileContext,
    ) -> *mut Code;
    fn pcre2_code_free_8(code: *mut Code);
    fn pcre2_pattern_info_8(code: *const Code, what: u32, answer: *mut c_void) -> c_int;

    fn pcre2_match_context_create_8(general: *mut GeneralContext) -> *mut MatchContext;
    fn pcre2_match_context_free_8(context: *mut MatchContext);
    fn pcre2_set_depth_limit_8(context: *mut MatchContext, limit: u32) -> c_int;
    fn pcre2_set_match_limit_8(context: *mut MatchContext, limit: u32) -> c_int;
    fn pcre2_match_data_create_from_pattern_8(code: *const Code, general: *mut GeneralContext) -> *mut MatchData;
    fn pcre2_match_data_free_8(data: *mut MatchData);
    fn pcre2_match_8(
        code: *const Code, subject: *const u8, len: usize, start: usize, options: u32, data: *mut MatchData,
        context: *mut MatchContext,
    ) -> c_int;
    fn pcre2_get_mark_8(data: *mut MatchData) -> *const u8;
    fn pcre2_get_ovector_pointer_8(data: *mut MatchData) -> *mut usize;

    fn pcre2_jit_compile_8(code: *mut Code, options: u32) -> c_int;
    fn pcre2_jit_match_8(
        code: *const Code, subject: *const u8, len: usize, start: usize, options: u32, data: *mut MatchData,
        context: *mut MatchContext,
    ) -> c_int;
    fn pcre2_jit_stack_create_8(first_size: usize, most: usize, general: *mut GeneralContext) -> *mut JitStack;
    fn pcre2_jit_stack_assign_8(
        context: *mut MatchContext, callback: Option<unsafe extern "C" fn(*mut c_void) -> *mut JitStack>,
        stack: *mut c_void,
    );
    fn pcre2_jit_stack_free_8(stack: *mut JitStack);
}
