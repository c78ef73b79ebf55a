//! The attribute that declares a builtin of minivm.
