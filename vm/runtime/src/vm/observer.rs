//! All that the runtime knows of a profiler.

use std::rc::Rc;

use crate::{Array, Source, Str, Vm, interpreter};

pub trait Observer {
    /// A script is about to be compiled. Its functions will have this very string as their file.
    fn on_source(&self, file: &Str, source: &Source);

    /// A warning, a notice or a deprecation is being raised at the VM's position, whether or not it will be shown.
    fn on_diagnostic(&self, vm: &Vm, message: &[u8]);

    /// The first poll since [`Reason::Sample`](crate::interrupt::Reason::Sample) was raised.
    fn on_sample(&self, vm: &Vm);

    fn on_event(&self, vm: &Vm, event: Event);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The script is ending for want of memory.
    OutOfMemory,
    /// This process is the child of a fork.
    Forked,
    /// Another program is about to take the place of this process, unless it cannot be run.
    Replaced,
}

/// What a function on the native stack says that the VM is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    /// The interpreter's loop. The frames outside it belong to other PHP calls.
    Loop,
    /// The interpreter runs one opline for a trace.
    GeneralForm,
    /// The interpreter takes over from a trace.
    Exit,
    /// Source is being compiled to oplines.
    FrontEnd,
    Jit,
    Collector,
    /// A shared array is being copied for a write.
    Copy,
    Builtin(&'static str),
}

impl Vm {
    /// Only the first observer is kept.
    pub fn observe(&self, observer: Rc<dyn Observer>) {
        _ = self.observer.set(observer);
    }

    pub fn announce(&self, event: Event) {
        self.observer.get().into_iter().for_each(|observer| observer.on_event(self, event));
    }

    /// By the addresses of their functions, none of which is inlined. Several builtins may have one address.
    pub fn landmarks(&self) -> Vec<(usize, Landmark)> {
        let own = [
            (interpreter::run as *const (), Landmark::Loop),
            (Self::compile as *const (), Landmark::FrontEnd),
            (Self::collect_cycles as *const (), Landmark::Collector),
            (Array::duplicate as *const (), Landmark::Copy),
        ];
        let extensions = self.library().extensions.iter();
        let builtins = extensions.flat_map(|own| own.functions().chain(own.classes().flat_map(|class| class.methods)));
        let builtins = builtins.flat_map(|builtin| {
            let entries = [builtin.run as *const ()].into_iter().chain(builtin.direct.map(|entry| entry as *const ()));
            entries.map(|entry| (entry, Landmark::Builtin(builtin.name)))
        });
        own.into_iter().chain(builtins).map(|(function, landmark)| (function as usize, landmark)).collect()
    }
}
