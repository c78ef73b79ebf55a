//! The builtin functions of minivm.
