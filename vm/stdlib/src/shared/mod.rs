//! What several extensions use, and none owns.

pub mod charset;
pub mod held;
pub mod properties;
