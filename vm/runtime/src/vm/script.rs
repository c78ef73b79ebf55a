//! Running scripts: the main one, included files and evaluated code.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::rc::Rc;
use std::{fs, io};

use indexmap::IndexSet;
use minivm_lang::error::{self, ErrorKind};
use minivm_lang::lexer::Lexer;
use minivm_lang::opline::{Code, IncludeKind};
use minivm_lang::{Compiled, Precedents, StartMode, ast, source};

use super::kept_scripts::{Circumstances, KeptScripts};
use super::{CompileHook, Diagnostic, Level};
use crate::builtin::Inclusion;
use crate::object::Scope;
use crate::symbols::Attachment;
use crate::{Array, Frame, Function, Str, SymbolTable, Tag, Throw, Value, Vm, bytes, interpreter};

/// Once the finished scripts and closures that the JIT has pinned take this much, it is asked to forget them. If it will
/// not, as under a profiler, the top level and the closures of a new script are only interpreted.
const PINNED_BYTES: usize = 2 << 20;

/// A script to run.
#[derive(Clone)]
pub struct Source {
    /// What messages and `__FILE__` call it.
    pub name: Vec<u8>,
    pub text: Vec<u8>,
    pub mode: StartMode,
}

impl Source {
    /// The text of a file. A `.mphp` file starts in code mode.
    pub fn new(name: Vec<u8>, text: Vec<u8>) -> Self {
        let mode = start_mode(Path::new(OsStr::from_bytes(&name)));
        Self { name, text, mode }
    }

    /// Reads a file, and names it by its real path.
    pub fn read(path: &Path) -> io::Result<Self> {
        let text = fs::read(path)?;
        // A pipe, such as a shell's `<(...)`, has no real path.
        let name = path.canonicalize().unwrap_or_else(|_| path.into()).into_os_string().into_encoded_bytes();
        Ok(Self { name, text, mode: start_mode(path) })
    }
}

fn start_mode(path: &Path) -> StartMode {
    let is_mphp = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mphp"));
    if is_mphp { StartMode::CodeOrTag } else { StartMode::Html }
}

pub(super) struct Scripts {
    on_compile: Option<CompileHook>,
    pub included: RefCell<IndexSet<Str>>,
    kept: KeptScripts,
    /// Scripts that have ended, but that traces still point into.
    pinned: RefCell<Vec<Rc<Function>>>,
    pinned_bytes: Cell<usize>,
    /// Whether the JIT has refused to forget them.
    keeps_pins: Cell<bool>,
    pub at_shutdown: RefCell<VecDeque<(Value, Array)>>,
}

impl Scripts {
    pub fn new(on_compile: Option<CompileHook>) -> Self {
        let (included, kept, pinned, pinned_bytes, keeps_pins, at_shutdown) = Default::default();
        Self { on_compile, included, kept, pinned, pinned_bytes, keeps_pins, at_shutdown }
    }
}

/// Whether it declares nothing, and has no state of its own.
fn is_repeatable(code: &Code) -> bool {
    code.hoisted_functions.is_empty()
        && code.classes.is_empty()
        && code.static_variables == 0
        && code.functions.iter().all(|inner| is_repeatable(inner))
}

pub(super) fn keyword(kind: IncludeKind) -> &'static str {
    match kind {
        IncludeKind::Include => "include",
        IncludeKind::IncludeOnce => "include_once",
        IncludeKind::Require => "require",
        IncludeKind::RequireOnce => "require_once",
        IncludeKind::Eval => "eval",
    }
}

impl Vm {
    /// Compiles a script and declares what takes effect before it runs, reports any fault, and returns the exit status.
    pub fn check_script(&self, source: Source) -> i32 {
        let status = self.hosting(|| self.compile(&source, false, None).map_or_else(|throw| self.report(throw), |_| 0));
        if self.flush().is_ok() { status } else { 255 }
    }

    /// Adds a function to call, with these arguments, when the script ends.
    pub fn at_shutdown(&self, callback: Value, arguments: Vec<Value>) {
        self.scripts.at_shutdown.borrow_mut().push_back((callback, arguments.into_iter().collect()));
    }

    /// The paths of the main script and the files that it has included, in order.
    pub fn included_files(&self) -> Vec<Str> {
        self.scripts.included.borrow().iter().cloned().collect()
    }

    /// Also says whether the function can run again in place of a new one.
    #[inline(never)]
    pub(super) fn compile(&self, source: &Source, is_eval: bool, scope: Scope) -> Result<(Function, bool), Throw> {
        self.check_stack_for_compiler()?;
        self.free_unused_code_if_due();
        let unpacked = self.unpack(source)?;
        let source = unpacked.as_ref().unwrap_or(source);
        let tree = self.parse(source);
        let (is_parsed, numbered_classes) = (tree.is_ok(), self.classes.numbered.get());
        let compiled = tree.and_then(|tree| self.compile_tree(&tree, &source.name, is_eval));
        if let Some(hook) = &self.scripts.on_compile {
            hook(self, &source.name, &source.text, compiled.as_ref().map(|compiled| &compiled.script));
        }
        let file = Str::new(&source.name);
        self.observer.get().into_iter().for_each(|observer| observer.on_source(&file, source));
        let diagnostics = compiled.as_ref().map_or_else(|error| &error.diagnostics, |compiled| &compiled.diagnostics);
        let place = |error::Diagnostic { level, message, line }: &error::Diagnostic| Diagnostic {
            level: Level::from(*level),
            message: Str::new(message),
            file: file.clone(),
            line: *line,
        };
        let is_repeatable = diagnostics.is_empty()
            && numbered_classes == self.classes.numbered.get()
            && compiled.as_ref().is_ok_and(|own| own.halt_offset.is_none() && is_repeatable(&own.script));
        let mut held: Vec<_> = diagnostics.iter().map(place).collect();
        // The handler hears of a file only once its functions and classes are there, but of an `eval` at once.
        let raised = if is_eval { self.raise_held(std::mem::take(&mut held), Ok(())) } else { Ok(()) };
        let compiled = compiled.map_err(|error| {
            let throw = match error.kind {
                ErrorKind::Parse => Throw::of_class("ParseError", error.message),
                ErrorKind::Fatal if !is_parsed => Throw::of_class("CompileError", error.message),
                ErrorKind::Fatal => Throw::fatal(error.message).with_level(Level::COMPILE_ERROR),
            };
            throw.at(file.clone(), error.line, self.backtrace())
        });
        let declared = compiled.and_then(|compiled| self.declare_early(compiled, &file, &mut held));
        let outcome = if declared.as_ref().is_err_and(Throw::is_fatal) { declared } else { raised.and(declared) };
        let script = self.raise_held(held, outcome)?;
        let script = self.new_function(Rc::new(script), file).in_scope(scope);
        if let Some(script) = script.as_user().filter(|_| !self.make_room_for_pins()) {
            script.never_trace();
        }
        Ok((script, is_repeatable))
    }

    /// The script inside, if the file is an archive.
    fn unpack(&self, source: &Source) -> Result<Option<Source>, Throw> {
        let mut unpackers = self.library().extensions.iter().filter_map(|extension| extension.unpack_script);
        unpackers.find_map(|unpack| unpack(self, source).transpose()).transpose()
    }

    fn parse(&self, Source { text, mode, .. }: &Source) -> Result<ast::File, error::CompileError> {
        let start = if *mode == StartMode::Code { source::BEGINNING } else { source::skip_preamble(text, *mode)? };
        minivm_lang::parse_with(text, Lexer::new(text, start, *mode)?.with_short_tags(self.has_short_tags()))
    }

    /// Says whether there is room.
    fn make_room_for_pins(&self) -> bool {
        if self.scripts.pinned_bytes.get() + self.pinned_closure_bytes() < PINNED_BYTES {
            return true;
        }
        let Some(jit) = self.jit.as_ref().filter(|_| !self.scripts.keeps_pins.get()) else { return false };
        let mut unused = self.unused_closures();
        unused.extend(self.scripts.pinned.borrow().iter().cloned());
        if !jit.forget(self, &unused) {
            self.scripts.keeps_pins.set(true);
            return false;
        }
        unused.iter().filter_map(|function| function.as_user()).for_each(|function| function.pinned.set(false));
        drop((unused, self.scripts.pinned.take(), self.scripts.pinned_bytes.take()));
        self.free_unused_code();
        true
    }

    fn compile_tree(&self, tree: &ast::File, name: &[u8], is_eval: bool) -> Result<Compiled, error::CompileError> {
        let precedents = Precedents {
            numbered_classes: self.classes.numbered.get(),
            has_class: &|name| self.class(name).is_some(),
            has_constant: &|name| self.constant(name).is_some(),
        };
        minivm_lang::compile_after(precedents, tree, name, is_eval)
            .inspect(|compiled| self.classes.numbered.set(compiled.numbered_classes))
    }

    /// Declares what takes effect before a script runs, and adds the diagnostics of that to `held`.
    fn declare_early(&self, compiled: Compiled, file: &Str, held: &mut Vec<Diagnostic>) -> Result<Code, Throw> {
        let Compiled { script, halt_offset, .. } = compiled;
        if let Some(offset) = halt_offset {
            self.set_halt_offset(file, offset);
        }
        for code in &script.hoisted_functions {
            self.declare_function(code, file).map_err(|throw| throw.with_level(Level::COMPILE_ERROR))?;
        }
        self.declare_classes_early(&script, file, held)?;
        Ok(script)
    }

    /// Runs a script with the variables of `scope` and the class and object of `includer`, and returns what it returns.
    pub(super) fn run_source(
        &self,
        source: Source,
        is_eval: bool,
        scope: Rc<SymbolTable>,
        includer: Option<Frame>,
    ) -> Result<Value, Throw> {
        let (script, _) = self.compile(&source, is_eval, includer.and_then(|frame| frame.function().scope))?;
        drop(source);
        self.run_compiled(Rc::new(script), scope, includer)
    }

    /// Runs a file that has been included before.
    fn run_again(&self, source: Rc<Source>, includer: Frame) -> Result<Value, Throw> {
        let (scope, context) = (includer.function().scope, includer.this().map_or(Tag::Undef, |_| Tag::Object));
        let circumstances = Circumstances { scope, context, definitions: self.count_definitions() };
        if let Some(script) = self.scripts.kept.find(&source, circumstances) {
            return self.run_compiled(script, includer.symbols(), Some(includer));
        }
        let (script, is_repeatable) = self.compile(&source, false, scope)?;
        let script = Rc::new(script);
        if is_repeatable {
            self.scripts.kept.keep(source, circumstances, script.clone()).into_iter().for_each(|old| self.retire(old));
        }
        self.run_compiled(script, includer.symbols(), Some(includer))
    }

    fn run_compiled(
        &self,
        script: Rc<Function>,
        scope: Rc<SymbolTable>,
        includer: Option<Frame>,
    ) -> Result<Value, Throw> {
        let frame = self.open_window(&script, 0)?;
        // SAFETY: `open_window` has reserved room for the window above all that is in use.
        unsafe { frame.set_context(includer.map_or(Value::UNDEF, |includer| includer.context_for_closure(&script))) };
        // SAFETY: `open_window` has reserved room for the window above all that is in use.
        let result = unsafe {
            interpreter::run_script(self, frame, |frame| {
                let attachment = Attachment::new(&scope, frame);
                frame.with_extras(|extras| (extras.symbols, extras.attachment) = (Some(scope), Some(attachment)));
            })
        };
        self.retire(script);
        result
    }

    /// Lets go of a script. After its last owner, it is still kept if the JIT has pinned it.
    fn retire(&self, script: Rc<Function>) {
        if let Some(own) = script.as_user().filter(|own| own.pinned.get() && Rc::strong_count(&script) == 1) {
            self.scripts.pinned_bytes.update(|bytes| bytes + own.stop_counting());
            self.scripts.pinned.borrow_mut().push(script);
        }
    }

    /// Runs the file or the code `subject` in the scope of `frame`.
    pub(crate) fn include(&self, kind: IncludeKind, subject: &[u8], frame: Frame) -> Result<Value, Throw> {
        if kind == IncludeKind::Eval && subject.is_empty() {
            return Ok(Value::FALSE);
        }
        if kind == IncludeKind::Eval {
            let (file, line) = self.location();
            let name = bytes![file, "(", itoa::Buffer::new().format(line), ") : eval()'d code"];
            return self.run_source(
                Source { name, text: subject.into(), mode: StartMode::Code },
                true,
                frame.symbols(),
                Some(frame),
            );
        }
        if subject.is_empty() {
            return Err(Throw::value_error("Path must not be empty"));
        }
        if let Some(end) = memchr::memchr(0, subject) {
            return self.fail_to_include(kind, &subject[..end]);
        }
        let is_once = matches!(kind, IncludeKind::IncludeOnce | IncludeKind::RequireOnce);
        match (self.library().read_included)(self, subject, keyword(kind), is_once)? {
            Inclusion::Read(source) if self.has_included(&source.name) => self.run_again(source, frame),
            Inclusion::Read(source) => {
                self.scripts.included.borrow_mut().insert(Str::new(&source.name));
                self.run_source(Rc::unwrap_or_clone(source), false, frame.symbols(), Some(frame))
            }
            Inclusion::Known => Ok(Value::TRUE),
            Inclusion::Failed => self.fail_to_include(kind, subject),
        }
    }

    pub fn has_included(&self, name: &[u8]) -> bool {
        self.scripts.included.borrow().contains(name)
    }

    /// Includes a file with variables of its own.
    pub fn include_apart(&self, source: Source) -> Result<(), Throw> {
        self.scripts.included.borrow_mut().insert(Str::new(&source.name));
        self.run_source(source, false, Rc::default(), None).map(drop)
    }

    pub(super) fn fail_to_include(&self, kind: IncludeKind, path: &[u8]) -> Result<Value, Throw> {
        let keyword = keyword(kind);
        let searched = bytes![" (include_path='", self.setting(b"include_path").unwrap_or_default(), "')"];
        if matches!(kind, IncludeKind::Require | IncludeKind::RequireOnce) {
            return Err(Throw::error(bytes!["Failed opening required '", path, "'", searched]));
        }
        self.warning(bytes![keyword, "(): Failed opening '", path, "' for inclusion", searched]).map(|()| Value::FALSE)
    }
}
