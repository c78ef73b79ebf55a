//! The tracing JIT of minivm.
