//! What is sent to the system's log, and how. It uses nothing of the VM, so that its test builds alone.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::path::Path;
use std::time::Duration;

/// How long a daemon that takes nothing may hold up the script.
const PATIENCE: Option<Duration> = Some(Duration::from_secs(1));

/// The entries that a message makes under a value of `syslog.filter`.
pub fn lines_of(message: &[u8], filter: &[u8]) -> Vec<Vec<u8>> {
    let until_null = |text: &[u8]| text.iter().copied().take_while(|&byte| byte != 0).collect();
    if filter == b"raw" {
        return vec![until_null(message)];
    }
    let escape = |line: &[u8]| {
        let mut escaped = Vec::new();
        for &byte in line {
            match byte {
                b' '..=b'~' => escaped.push(byte),
                0x80.. if filter != b"ascii" => escaped.push(byte),
                ..b' ' if filter == b"all" => escaped.push(byte),
                _ => escaped.extend(format!("\\x{byte:02x}").bytes()),
            }
        }
        until_null(&escaped)
    };
    message.split(|&byte| byte == b'\n').map(escape).collect()
}

/// The daemon adds the time. As in PHP, an entry that neither it nor the console takes is lost in silence.
pub fn deliver(socket: &Path, console: Option<&Path>, priority: i64, entry: &[u8]) {
    if send(socket, &[format!("<{priority}>").as_bytes(), entry].concat()).is_err()
        && let Some(console) = console
        && let Ok(mut console) = File::options().write(true).custom_flags(libc::O_NOCTTY).open(console)
    {
        _ = console.write_all(&[entry, b"\r\n"].concat());
    }
}

fn send(path: &Path, packet: &[u8]) -> io::Result<()> {
    let socket = UnixDatagram::unbound()?;
    socket.set_write_timeout(PATIENCE)?;
    match socket.send_to(packet, path) {
        // Some daemons listen for connections, on which a null byte ends an entry.
        Err(error) if error.raw_os_error() == Some(libc::EPROTOTYPE) => {
            let mut connection = UnixStream::connect(path)?;
            connection.set_write_timeout(PATIENCE)?;
            connection.write_all(&[packet, b"\0"].concat())
        }
        result => result.map(drop),
    }
}
