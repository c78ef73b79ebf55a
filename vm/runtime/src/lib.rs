//! Values, heap, frames and interpreter of minivm.
