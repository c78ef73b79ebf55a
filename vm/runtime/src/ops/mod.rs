//! What PHP's operators and conversions do to values.
pub fn format_float(_: f64, _: i32) -> Vec<u8> {
    unimplemented!()
}
