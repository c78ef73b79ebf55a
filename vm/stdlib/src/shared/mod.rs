//! What several extensions use, and none owns.

pub mod charset;
pub mod properties;
