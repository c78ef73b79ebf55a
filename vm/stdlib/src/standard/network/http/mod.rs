//! `http://` and `https://`.

mod request;
mod response;

use std::cell::RefCell;

use request::{Request, Url, is_named};
use response::{Body, Head};

use super::{encryption, time_limit, transport};
use crate::prelude::*;
use crate::standard::stream::chunked::Chunks;
use crate::standard::stream::handle::Open;
use crate::standard::stream::socket::Socket;
use crate::standard::stream::wrappers::{self, Opened, Opening, Scheme, Schemes};
use crate::standard::stream::{Caller, Stream, context};

constants! {
    STREAM_NOTIFY_CONNECT = 2, STREAM_NOTIFY_AUTH_REQUIRED = 3, STREAM_NOTIFY_AUTH_RESULT = 10, STREAM_NOTIFY_MIME_TYPE_IS = 4,
    STREAM_NOTIFY_FILE_SIZE_IS = 5, STREAM_NOTIFY_REDIRECTED = 6, STREAM_NOTIFY_PROGRESS = 7, STREAM_NOTIFY_FAILURE = 9,
    STREAM_NOTIFY_COMPLETED = 8, STREAM_NOTIFY_RESOLVE = 1, STREAM_NOTIFY_SEVERITY_INFO = 0, STREAM_NOTIFY_SEVERITY_WARN = 1,
    STREAM_NOTIFY_SEVERITY_ERR = 2,
}

const MOST_REQUESTS: i64 = 20;
/// An option of a request to open: any status will do.
const ONLY_HEADERS: i64 = 0x200;
const HTTP: Scheme = Scheme { is_url: true, ..Scheme::new("http", "http", open) };

register!(Streams(&Schemes(&[HTTP, Scheme { name: "https", ..HTTP }])));

#[derive(Default)]
struct LastHeaders(RefCell<Option<Array>>);

/// The context's `notification`.
struct Notifier(Option<Value>);

impl Notifier {
    fn tell(&self, vm: &Vm, event: i64, message: Option<&[u8]>, code: u16, (done, size): (i64, i64)) -> Result<()> {
        let Some(callback) = &self.0 else { return Ok(()) };
        let severity = if code == 0 { STREAM_NOTIFY_SEVERITY_INFO } else { STREAM_NOTIFY_SEVERITY_ERR };
        let arguments = [
            event.into(),
            severity.into(),
            message.map_or(Value::NULL, Value::from),
            i64::from(code).into(),
            done.into(),
            size.into(),
        ];
        vm.callable(callback)?.call(arguments).map(drop)
    }
}

struct Exchange<'a> {
    caller: Caller<'a>,
    context: Option<&'a Resource>,
    takes_errors: bool,
    decodes: bool,
    lines: Array,
}

macro_rules! or_reason {
    ($outcome:expr) => {
        match $outcome {
            Ok(value) => value,
            Err(reason) => return Ok(Err(reason)),
        }
    };
}

impl Exchange<'_> {
    fn option(&self, name: &str) -> Option<Value> {
        context::option(self.context, "http", name)
    }

    fn switch(&self, name: &str) -> Option<bool> {
        self.option(name).map(|value| ops::is_truthy(&value))
    }

    fn send(&self, request: &Request) -> Result<Result<Open, Vec<u8>>> {
        let (caller, origin) = (self.caller, &request.url.origin);
        let limit = time_limit(caller.vm, self.option("timeout").map(|own| ops::to_float(&own)));
        let proxy = self.option("proxy").and_then(|own| own.into_str().ok()).filter(|own| !own.is_empty());
        let direct = bytes![if origin.is_secure { "tls://" } else { "tcp://" }, origin.address()];
        let connected = transport::connect(caller, proxy.as_deref().unwrap_or(&direct), limit, true, self.context)?;
        let connection = or_reason!(connected.map_err(|own| if own.message.is_empty() {
            "operation failed".into()
        } else {
            own.message
        }));
        let (socket, is_tunnelled) =
            (connection.device_as::<Socket>().expect("a transport gives one"), proxy.is_some() && origin.is_secure);
        socket.timeout.set(limit);
        if is_tunnelled {
            connection.write(caller, &request.for_tunnel())?;
            socket.security.host.replace(origin.host.iter().copied().filter(|byte| !b"[]".contains(byte)).collect());
            if !Head::read(caller, &connection)?.is_ok_and(|head| head.status == 200)
                || encryption::start(caller, &connection, None)? != Some(true)
            {
                return Ok(Err("Cannot connect to HTTPS server through proxy".into()));
            }
        }
        if request.lacks_content_type() {
            caller.notice("Content-type not specified assuming application/x-www-form-urlencoded")?;
        }
        connection
            .write(caller, &request.encode(caller.vm, self.switch("request_fulluri") == Some(true), is_tunnelled)?)?;
        Ok(Ok(connection))
    }

    fn run(&mut self, url: &[u8]) -> Result<Result<Body, Vec<u8>>> {
        let (vm, notifier) = (self.caller.vm, Notifier(context::notification(self.context)));
        let mut request = or_reason!(Url::parse(url).ok_or("operation failed".into()).and_then(|url| Request::new(
            vm,
            url,
            self.context
        )));
        let mut left = self.option("max_redirects").map_or(Ok(MOST_REQUESTS), |own| ops::to_int(vm, &own))?;
        loop {
            let connection = or_reason!(self.send(&request)?);
            notifier.tell(vm, STREAM_NOTIFY_CONNECT, None, 0, (0, 0))?;
            let head = or_reason!(Head::read(self.caller, &connection)?);
            let is_chunked =
                head.get("transfer-encoding").is_some_and(|own| own.eq_ignore_ascii_case(b"chunked")) && self.decodes;
            let shown = head
                .headers
                .iter()
                .filter(|line| !is_chunked || !is_named(line, "transfer-encoding"))
                .map(Vec::as_slice);
            [head.first_line.trim_ascii_end()]
                .into_iter()
                .chain(shown)
                .for_each(|line| self.lines.push(Value::from(line)));
            left -= 1;
            let follows = self.switch("follow_location").unwrap_or(matches!(head.status, 300..=303 | 307 | 308));
            if let Some(location) =
                head.get("location").filter(|own| follows && !own.is_empty() && (left > 0 || !self.takes_errors))
            {
                if left <= 0 {
                    return Ok(Err("Redirection limit reached, aborting".into()));
                }
                notifier.tell(vm, STREAM_NOTIFY_REDIRECTED, Some(location), 0, (0, 0))?;
                let target = request.url.joined(location);
                request.redirect(
                    head.status,
                    or_reason!(Url::parse(&target).ok_or_else(|| bytes!["Invalid redirect URL! ", target])),
                );
                continue;
            } else if head.status >= 400 {
                let event = if head.status == 403 { STREAM_NOTIFY_AUTH_RESULT } else { STREAM_NOTIFY_FAILURE };
                notifier.tell(vm, event, Some(&head.first_line), head.status, (0, 0))?;
                if !self.takes_errors {
                    return Ok(Err(bytes!["HTTP request failed! ", head.first_line]));
                }
            }
            let size = head.get("content-length").and_then(|own| str::from_utf8(own).ok()?.parse().ok());
            head.get("content-type")
                .map_or(Ok(()), |kind| notifier.tell(vm, STREAM_NOTIFY_MIME_TYPE_IS, Some(kind), 0, (0, 0)))?;
            size.map_or(Ok(()), |size| {
                notifier.tell(
                    vm,
                    STREAM_NOTIFY_FILE_SIZE_IS,
                    Some(format!("Content-Length: {size}").as_bytes()),
                    0,
                    (0, size),
                )
            })?;
            let (size, chunks) = (size.unwrap_or(0), is_chunked.then(Chunks::default).into());
            notifier.tell(vm, STREAM_NOTIFY_PROGRESS, None, 0, (0, size))?;
            return Ok(Ok(Body { connection, chunks, lines: self.lines.clone(), notifier, received: 0.into(), size }));
        }
    }
}

fn open(caller: Caller, url: &[u8], request: wrappers::Request) -> Opening {
    if request.mode.iter().any(|byte| b"awx+".contains(byte)) {
        return Ok(Err("HTTP wrapper does not support writeable connections".into()));
    }
    let mut exchange =
        Exchange { caller, context: request.context, takes_errors: false, decodes: false, lines: Array::new() };
    exchange.takes_errors = request.options & ONLY_HEADERS != 0 || exchange.switch("ignore_errors") == Some(true);
    exchange.decodes = request.options & ONLY_HEADERS == 0 && exchange.switch("auto_decode") != Some(false);
    let body = exchange.run(url)?;
    let lines = Some(exchange.lines).filter(|lines| !lines.is_empty());
    caller.vm.state::<LastHeaders>().0.replace(lines.clone());
    let frame =
        caller.vm.user_frame().filter(|frame| frame.function().code().is_some_and(|code| code.has_named_variables));
    if let Some((lines, frame)) = lines.zip(frame)
        && let Some(variable) = frame.symbols().find(b"http_response_header")
    {
        variable.bind(lines.into());
    }
    Ok(body.map(|body| Opened::new(Stream::new(body, Some("http"), request.mode))))
}

#[builtin(stays_inside)]
fn http_get_last_response_headers(vm: &Vm) -> Option<Array> {
    vm.state::<LastHeaders>().0.borrow().clone()
}

#[builtin(stays_inside)]
fn http_clear_last_response_headers(vm: &Vm) {
    vm.state::<LastHeaders>().0.take();
}

#[builtin]
fn get_headers(
    call: &Call,
    url: &[u8],
    #[default(false)] associative: bool,
    #[default(None)] context: Option<&Resource>,
) -> Result<OrFalse<Array>> {
    crate::standard::files::require_path(call, 1, url)?;
    if !wrappers::locate(call.into(), url)?.is_some_and(wrappers::Wrapper::is_url) {
        return call.warning("This function may only be used against URLs").map(|()| OrFalse(None));
    }
    let context = context::given_or_default(call, context)?;
    let request = wrappers::Request { options: ONLY_HEADERS, ..wrappers::Request::new(b"r", false, Some(&context)) };
    let lines = wrappers::open(call.into(), url, request)?
        .and_then(|open| open.device_as::<Body>().map(|body| body.lines.clone()));
    Ok(OrFalse(if associative { lines.as_ref().map(by_name) } else { lines }))
}

/// Several of one name become a list.
fn by_name(lines: &Array) -> Array {
    let mut all = Array::new();
    for line in lines.values().filter_map(|line| line.into_str().ok()) {
        match crate::standard::string::url::cut(&line, b':') {
            (name, Some(value)) => {
                let (name, value) = (Key::from(Str::new(name)), Value::from(value.trim_ascii_start()));
                let earlier =
                    all.get(&name).map(|own| own.into_array().unwrap_or_else(|first| Array::from_iter([first])));
                all.insert(
                    &name,
                    earlier.map_or(value.clone(), |earlier| earlier.values().chain([value]).collect::<Array>().into()),
                );
            }
            (whole, None) => all.push(Value::from(whole)),
        }
    }
    all
}
