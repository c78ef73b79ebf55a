#[path = "../src/standard/process/syslog_protocol.rs"]
mod syslog_protocol;

use std::fs;
use std::io::Read;
use std::os::unix::net::{UnixDatagram, UnixListener};

use syslog_protocol::{deliver, lines_of};

#[test]
fn the_filter_chooses_what_is_escaped() {
    let lines = |filter: &str| lines_of(b"a\t\x7f\xe9\nb", filter.as_bytes());
    assert_eq!(lines("no-ctrl"), [&b"a\\x09\\x7f\xe9"[..], b"b"]);
    assert_eq!(lines("ascii"), [&b"a\\x09\\x7f\\xe9"[..], b"b"]);
    assert_eq!(lines("all"), [&b"a\t\\x7f\xe9"[..], b"b"]);
    assert_eq!(lines("raw"), [b"a\t\x7f\xe9\nb"]);
}

#[test]
fn an_entry_goes_to_either_kind_of_socket_or_else_to_the_console() {
    let folder = tempfile::tempdir().unwrap();
    let [datagrams, connections, absent, console] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
    let (receiver, listener) = (UnixDatagram::bind(&datagrams).unwrap(), UnixListener::bind(&connections).unwrap());
    fs::write(&console, "").unwrap();
    for (socket, entry) in [(&datagrams, "job: one"), (&connections, "job: two"), (&absent, "job: three")] {
        deliver(socket, Some(&console), 19, entry.as_bytes());
    }
    let (mut packet, mut streamed) = ([0; 64], String::new());
    let len = receiver.recv(&mut packet).unwrap();
    assert_eq!(&packet[..len], b"<19>job: one");
    listener.accept().unwrap().0.read_to_string(&mut streamed).unwrap();
    assert_eq!(streamed, "<19>job: two\0");
    assert_eq!(fs::read(&console).unwrap(), b"job: three\r\n");
}
