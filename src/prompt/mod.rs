//! The interactive prompt.

mod input;

use std::path::PathBuf;
use std::{env, fs, io};

use input::Input;
use minivm_lang::StartMode;
use minivm_runtime::{Source, Throw, ThrowKind, Vm};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::console::{self, Failure};
use crate::signals;

const HISTORY_ENTRIES: usize = 1000;

/// Reads and runs statements until Ctrl-D or `exit`, and returns the exit status.
pub fn converse(vm: &Vm) -> Result<i32, Failure> {
    let broken = |error: ReadlineError| Failure::new(format!("cannot read from the terminal: {error}"));
    let config = Config::builder().max_history_size(HISTORY_ENTRIES).map_err(broken)?.build();
    let mut editor = DefaultEditor::with_config(config).map_err(broken)?;
    // The prompt works without a history, so a file that cannot be read or written is no error.
    let history = history_path().inspect(|path| _ = editor.load_history(path));
    console::print(format!("minivm {}: type PHP, and Ctrl-D to leave.\n", env!("CARGO_PKG_VERSION")))?;

    let (mut typed, mut imports) = (String::new(), String::new());
    let ending = loop {
        if let Err(end) = vm.flush() {
            break Err(end);
        }
        console::end_line()?;
        match with_blocking_input(|| editor.readline(if typed.is_empty() { "php> " } else { "...> " })) {
            Ok(line) => typed += &line,
            Err(ReadlineError::Interrupted) => typed.clear(),
            Err(ReadlineError::Eof) => break Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                console::report("error: the input is not UTF-8, and has been dropped\n");
                typed.clear();
            }
            Err(error) => return Err(broken(error)),
        }
        let input = Input::of(&typed);
        let (Input::Expression(code) | Input::Imports(code) | Input::Statements(code)) = &input else {
            typed.push('\n');
            continue;
        };
        _ = editor.add_history_entry(std::mem::take(&mut typed));
        history.iter().for_each(|path| _ = editor.append_history(path));
        let shows_value = matches!(input, Input::Expression(_));
        match signals::stopping_at_ctrl_c(|| run(vm, format!("{imports}{code}"), shows_value)) {
            // They stay on one line, so that errors count lines from the input.
            Ok(()) if matches!(input, Input::Imports(_)) => imports += &on_one_line(code),
            Ok(()) => {}
            Err(throw) if matches!(throw.kind(), ThrowKind::Exit(_)) => break Err(throw),
            Err(throw) => _ = signals::stopping_at_ctrl_c(|| vm.report(throw)),
        }
        vm.recover();
    };
    Ok(vm.conclude(ending))
}

/// A statement, or another program at this terminal, may have made standard input non-blocking. That is restored.
fn with_blocking_input<T>(read: impl FnOnce() -> T) -> T {
    // SAFETY: these commands take no pointers.
    let fcntl = |command, flags: libc::c_int| unsafe { libc::fcntl(libc::STDIN_FILENO, command, flags) };
    let flags = fcntl(libc::F_GETFL, 0);
    fcntl(libc::F_SETFL, flags & !libc::O_NONBLOCK);
    let line = read();
    fcntl(libc::F_SETFL, flags);
    line
}

fn run(vm: &Vm, code: String, shows_value: bool) -> Result<(), Throw> {
    let value =
        vm.run_in_globals(Source { name: b"php shell code".into(), text: code.into(), mode: StartMode::Code })?;
    if shows_value {
        vm.flush()?;
        console::end_line().map_err(|_| Throw::exit(255))?;
        vm.callable(&"var_dump".into())?.call([value])?;
    }
    vm.poll()
}

/// `use` statements hold no strings, so all after `//` or `#` on a line is a comment.
fn on_one_line(imports: &str) -> String {
    let without_comment =
        |line: &'_ str| line.split("//").flat_map(|code| code.split('#')).next().unwrap_or_default().to_owned();
    imports.lines().map(|line| without_comment(line) + " ").collect()
}

fn history_path() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let folder = chosen.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("minivm");
    fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}
