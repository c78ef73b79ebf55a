//! Running a line in the shell.

use std::io;
use std::os::fd::OwnedFd;

use super::spawn::Program;
use crate::prelude::*;
use crate::standard::files::require_path;
use crate::standard::stream::descriptor::Descriptor;
use crate::standard::stream::handle::Open;
use crate::standard::stream::io::pass_through;
use crate::standard::stream::{Caller, Stream};

fn start(vm: &Vm, line: &[u8], mode: &[u8]) -> Result<io::Result<Open>> {
    let (reader, writer) = match io::pipe() {
        Ok((reader, writer)) => (OwnedFd::from(reader), OwnedFd::from(writer)),
        Err(error) => return Ok(Err(error)),
    };
    let (ours, theirs) = if mode.starts_with(b"r") { (reader, (1, writer)) } else { (writer, (0, reader)) };
    let mut program = Program::shell(vm, line);
    program.descriptors.push(theirs);
    Ok(program.start(vm)?.map(|child| {
        let stream = Stream::new(Descriptor::of_child(ours, child), None, mode);
        stream.close_in_script(vm);
        Open::new(stream)
    }))
}

/// Lets `read` take what the command prints, and stores its exit status.
fn run<T>(call: &Call, command: &[u8], status: Output, read: impl FnOnce(&Stream) -> Result<T>) -> Result<OrFalse<T>> {
    call.require(!command.is_empty(), 1, NOT_EMPTY).and_then(|()| require_path(call, 1, command))?;
    let Ok(open) = start(call.vm, command, b"rb")? else {
        match call.builtin.name {
            "shell_exec" => call.warning(bytes!["Unable to execute '", command, "'"])?,
            _ => call.warning(bytes!["Unable to fork [", command, "]"])?,
        }
        return assign(call.vm, status, -1i64).map(|()| OrFalse(None));
    };
    let result = read(&open)?;
    assign(call.vm, status, open.close(call.into())?).map(|()| OrFalse(Some(result)))
}

fn without_final_blanks(line: &[u8]) -> Str {
    Str::new(&line[..line.iter().rposition(|&byte| !ops::is_space(byte)).map_or(0, |last| last + 1)])
}

/// Returns the last line, without blanks at its end.
fn each_line(caller: Caller, stream: &Stream, mut visit: impl FnMut(&Str) -> Result<()>) -> Result<Str> {
    let mut last = Str::empty();
    while let Some(line) = stream.read_line(caller, usize::MAX)? {
        visit(&line)?;
        last = line;
    }
    Ok(without_final_blanks(&last))
}

#[builtin]
fn exec(
    call: &Call,
    command: &[u8],
    #[default(None)] output: Output,
    #[default(None)] result_code: Output,
) -> Result<OrFalse<Str>> {
    run(call, command, result_code, |stream| {
        let mut lines = output.map(|output| output.get().into_array().unwrap_or_default());
        let last = each_line(call.into(), stream, |line| {
            // An array whose next key is taken takes no more, as in PHP.
            lines.iter_mut().for_each(|lines| _ = lines.append(without_final_blanks(line).into()));
            Ok(())
        })?;
        assign(call.vm, output, lines.unwrap_or_default()).map(|()| last)
    })
}

#[builtin]
fn system(call: &Call, command: &[u8], #[default(None)] result_code: Output) -> Result<OrFalse<Str>> {
    run(call, command, result_code, |stream| each_line(call.into(), stream, |line| call.vm.echo(line)))
}

#[builtin(returns = "?false")]
fn passthru(call: &Call, command: &[u8], #[default(None)] result_code: Output) -> Result<OrFalse<()>> {
    run(call, command, result_code, |stream| pass_through(call.into(), stream).map(drop))
}

#[builtin]
fn shell_exec(call: &Call, command: &[u8]) -> Result<OrFalse<Option<Str>>> {
    run(call, command, None, |stream| {
        Ok(Some(stream.read_to_end(call.into(), usize::MAX)?).filter(|text| !text.is_empty()))
    })
}

#[builtin]
fn popen(call: &Call, command: &[u8], mode: &[u8]) -> Result<OrFalse<Resource>> {
    require_path(call, 1, command)?;
    let is_known = matches!(mode, [b'r' | b'w'] | [b'r' | b'w', b'b' | b'e']);
    call.require(is_known, 2, "must be one of \"r\", \"rb\", \"w\", or \"wb\"")?;
    let open = Caller::from(call).check(&bytes![command, ",", mode], "", start(call.vm, command, mode)?)?;
    Ok(OrFalse(open.map(|open| open.resource)))
}

#[builtin]
fn pclose(call: &Call, handle: &Resource) -> Result<i64> {
    Open::of(call, handle)?.close(call.into())
}

#[builtin(no_side_effects)]
fn escapeshellcmd(call: &Call, command: &[u8]) -> Result<Str> {
    require_path(call, 1, command)?;
    let command: Vec<u8> = command.utf8_chunks().flat_map(|chunk| chunk.valid().bytes()).collect();
    let last_of = |quote| memchr::memrchr(quote, &command);
    let (last_single, last_double) = (last_of(b'\''), last_of(b'"'));
    let (mut text, mut open_quote) = (Text::with_capacity(call.vm, command.len())?, None);
    for (at, &byte) in command.iter().enumerate() {
        let is_special = match byte {
            b'\'' | b'"' if open_quote == Some(byte) => open_quote.take().is_none(),
            b'\'' | b'"' if open_quote.is_none() && Some(at) < if byte == b'"' { last_double } else { last_single } => {
                open_quote.replace(byte).is_some()
            }
            _ => b"'\"#&;`|*?~<>^()[]{}$\\\n".contains(&byte),
        };
        text.push(&[b'\\', byte][usize::from(!is_special)..])?;
    }
    Ok(text.string)
}
