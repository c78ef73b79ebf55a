use crate::{Str, Vm};
use minivm_lang::opline::IncludeKind;
/// A script to run.
pub struct Source;
pub(super) struct Scripts;
impl Scripts {
    pub fn new(_: Option<super::CompileHook>) -> Self {
        Self
    }
}
pub(super) fn keyword(_: IncludeKind) -> &'static str {
    ""
}
impl Vm {
    /// The paths of the main script and the files that it has included, in order.
    pub fn included_files(&self) -> Vec<Str> {
        unimplemented!()
    }
    /// Adds a function to call, with these arguments, when the script ends.
    pub fn at_shutdown(&self, _callback: crate::Value, _arguments: Vec<crate::Value>) {
        unimplemented!()
    }
}
