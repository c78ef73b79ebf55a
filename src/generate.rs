//! `--generate`: the manual page and the completions, from the declaration of the options.

use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;

use crate::console::{self, Failure};
use crate::options::Options;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
}

pub fn print(wanted: Generated) -> Result<i32, Failure> {
    let (mut command, mut text) = (Options::command(), Vec::new());
    let mut complete = |shell: Shell| clap_complete::generate(shell, &mut command, "minivm", &mut text);
    match wanted {
        Generated::Bash => complete(Shell::Bash),
        Generated::Zsh => complete(Shell::Zsh),
        Generated::Fish => complete(Shell::Fish),
        Generated::Man => clap_mangen::Man::new(command).render(&mut text).expect("a vector takes any write"),
    }
    console::print(text).map(|()| 0)
}
