//! The `minivm` command: it reads the options, and runs, checks or times a script.

mod allocator;
mod bench;
mod console;
mod explain;
mod generate;
mod inquiry;
mod last_resort;
mod library;
mod lines;
mod lint;
mod native_stack;
mod options;
mod prompt;
mod run;
mod script;
mod settings;
mod signals;
mod snippet;
mod stress;
mod superglobals;
mod timer;

use options::Options;

fn main() {
    allocator::keep_spare_blocks();
    allocator::keep_end_of_heap();
    minivm_runtime::heap::prefer_huge_pages();
    last_resort::flush_before_panics();
    signals::end_first_process_too();
    let options = Options::from_command_line();
    let status = match options.bench {
        _ if let Some(wanted) = options.generate => generate::print(wanted),
        _ if options.version => inquiry::print_version(),
        _ if options.server.is_some() => Err(console::Failure::new("minivm does not have PHP's web server")),
        _ if options.inquiry.is_made() => inquiry::answer(&options),
        Some(rounds) => bench::compare_modes(&options, rounds),
        None if options.lint => Ok(lint::check_all(&options)),
        None => run::run(&options),
    };
    std::process::exit(status.unwrap_or_else(console::Failure::report));
}
