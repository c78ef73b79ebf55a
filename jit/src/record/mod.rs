//! What has run, as plain data: the profile of each warm function, and recordings of single paths.
//!
//! Both come from *samples*. To take one is to look at what an opline is about to use, and then to step the interpreter.

mod likeness;
mod loops;
mod naming;
mod observe;
mod profile;
mod recorder;
mod step;
mod suspects;

pub use loops::{LoopUse, Use};
pub use profile::{Case, Note, Profile, Profiler, Profiles};
pub use recorder::{Recorded, Recording, record};
pub use step::{Entered, Holding, Level, Outcome, Seen, Spelling, Step};
pub use suspects::{Cause, Suspect, Suspects};
