use crate::*;
pub struct Op(pub usize);
pub(crate) struct Linked {
    pub ops: Box<[Op]>,
    pub constants: Box<[Value]>,
}
impl Linked {
    pub fn new(_: &UserFunction, _: u32) -> Self {
        unimplemented!()
    }
    pub fn loop_anchor(&self, _: u32) -> &Anchor {
        unimplemented!()
    }
}
pub(crate) fn call_from_rust(_: &Vm, _: Frame, _: u32, _: Option<Array>, _: u32) -> Result<Value, Throw> {
    unimplemented!()
}
pub(crate) fn named_position(_: &Function, _: &[u8], _: usize, _: &Array) -> Result<usize, Throw> {
    unimplemented!()
}
pub(crate) fn describe_argument(_: &Function, _: usize) -> Vec<u8> {
    unimplemented!()
}
