//! What is sent. Nothing that a script gives as a value can start another line.

use crate::prelude::*;
use crate::standard::stream::context;
use crate::standard::string::url::{percent_decode, split_url};

#[derive(Clone, PartialEq)]
pub struct Origin {
    pub is_secure: bool,
    pub host: Vec<u8>,
    pub port: u16,
}

#[derive(Clone)]
pub struct Url {
    pub origin: Origin,
    /// With its query.
    path: Vec<u8>,
    credentials: Option<Vec<u8>>,
}

impl Origin {
    pub fn address(&self) -> Vec<u8> {
        bytes![self.host, format!(":{}", self.port)]
    }

    fn authority(&self) -> Vec<u8> {
        if self.port == if self.is_secure { 443 } else { 80 } { self.host.clone() } else { self.address() }
    }

    fn root(&self) -> Vec<u8> {
        bytes![if self.is_secure { "https://" } else { "http://" }, self.authority()]
    }
}

impl Url {
    /// As in `parse_url`, a control character becomes an underscore.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let text: Vec<_> = text.iter().map(|&byte| if byte.is_ascii_control() { b'_' } else { byte }).collect();
        let [scheme, host, port, user, password, path, query, _] = split_url(&text)?;
        let is_secure = [&b"http"[..], b"https"]
            .iter()
            .position(|own| scheme.is_some_and(|scheme| own.eq_ignore_ascii_case(scheme)))?
            == 1;
        let port =
            port.map_or(Some(if is_secure { 443 } else { 80 }), |port| str::from_utf8(port).ok()?.parse().ok())?;
        let path = bytes![
            path.filter(|path| !path.is_empty()).unwrap_or(b"/"),
            query.map(|query| bytes!["?", query]).unwrap_or_default()
        ];
        let credentials = user.map(|user| percent_decode(&bytes![user, ":", password.unwrap_or_default()], true));
        Some(Self { origin: Origin { is_secure, host: host?.into(), port }, path, credentials })
    }

    /// The text of the URL that a `Location` leads to.
    pub fn joined(&self, location: &[u8]) -> Vec<u8> {
        let (root, file) = (self.origin.root(), self.path.split(|&byte| byte == b'?').next().unwrap_or_default());
        match location {
            _ if crate::standard::stream::wrappers::scheme_of(location).is_some() => location.into(),
            [b'/', b'/', ..] => bytes![if self.origin.is_secure { "https:" } else { "http:" }, location],
            [b'/', ..] => bytes![root, location],
            [b'?', ..] => bytes![root, file, location],
            _ => bytes![root, file[..memchr::memrchr(b'/', file).map_or(0, |slash| slash + 1)], location],
        }
    }
}

pub struct Request {
    pub url: Url,
    pub method: Str,
    version: f64,
    sender: Option<Vec<u8>>,
    agent: Option<Vec<u8>>,
    headers: Vec<Vec<u8>>,
    content: Str,
}

pub fn is_named(line: &[u8], name: &str) -> bool {
    line.split_at_checked(name.len())
        .is_some_and(|(own, rest)| own.eq_ignore_ascii_case(name.as_bytes()) && rest.starts_with(b":"))
}

impl Request {
    pub fn new(vm: &Vm, url: Url, context: Option<&Resource>) -> Result<Self, Vec<u8>> {
        let option = |name| context::option(context, "http", name);
        let text = |name| option(name).and_then(|own| own.into_str().ok()).filter(|own| !own.is_empty());
        let lines =
            |text: &[u8]| text.split(|&byte| byte == b'\n').map(|line| line.trim_ascii_end().to_vec()).collect();
        let mut headers: Vec<Vec<u8>> = match option("header").as_ref().map(Value::view) {
            Some(View::String(all)) => lines(all.trim_ascii()),
            Some(View::Array(all)) => {
                all.values().filter_map(|line| Some(line.as_str()?.trim_ascii_end().to_vec())).collect()
            }
            _ => Vec::new(),
        };
        headers.retain(|line| !line.is_empty());
        let [sender, agent] = [vm.setting(b"from"), text("user_agent").or_else(|| vm.setting(b"user_agent"))]
            .map(|own| own.filter(|own| !own.is_empty()).map(|own| own.to_vec()));
        let method = text("method").unwrap_or_else(|| "GET".into());
        if headers
            .iter()
            .chain(&sender)
            .chain(&agent)
            .map(Vec::as_slice)
            .chain([&method[..]])
            .flatten()
            .any(|byte| b"\r\n\0".contains(byte))
        {
            return Err("HTTP request failed! A header or the method has a line break in it".into());
        }
        let version = option("protocol_version").map_or(1.1, |own| ops::to_float(&own));
        Ok(Self { url, method, version, sender, agent, headers, content: text("content").unwrap_or_default() })
    }

    fn has(&self, name: &str) -> bool {
        self.headers.iter().any(|line| is_named(line, name))
    }

    fn drop_headers(&mut self, names: &[&str]) {
        let mut is_dropped = false;
        // A line that starts with a space continues the one before.
        self.headers.retain(|line| {
            is_dropped =
                if line[0].is_ascii_whitespace() { is_dropped } else { names.iter().any(|name| is_named(line, name)) };
            !is_dropped
        });
    }

    pub fn lacks_content_type(&self) -> bool {
        !self.content.is_empty() && !self.has("content-type")
    }

    pub fn redirect(&mut self, status: u16, mut url: Url) {
        if url.origin == self.url.origin {
            url.credentials = url.credentials.or(self.url.credentials.take());
        } else {
            self.drop_headers(&["authorization", "cookie", "host"]);
        }
        if !matches!(status, 307 | 308) {
            self.drop_headers(&["content-length", "content-type"]);
            self.content = Str::empty();
            self.method = if &self.method[..] == b"HEAD" { "HEAD" } else { "GET" }.into();
        }
        self.url = url;
    }

    /// Asks a proxy for a way to the host.
    pub fn for_tunnel(&self) -> Vec<u8> {
        let credentials = self
            .headers
            .iter()
            .filter(|line| is_named(line, "proxy-authorization"))
            .flat_map(|line| bytes![line, "\r\n"]);
        bytes!["CONNECT ", self.url.origin.address(), " HTTP/1.0\r\n", credentials.collect::<Vec<_>>(), "\r\n"]
    }

    /// `has_full_url` is for proxies. Only one that reads the request gets its credentials.
    pub fn encode(&self, vm: &Vm, has_full_url: bool, is_tunnelled: bool) -> Result<Vec<u8>> {
        let Self { url, method, version, content, .. } = self;
        let encoded = |own: &Vec<u8>| {
            crate::spl::call_function(vm, "base64_encode", [own.clone().into()])
                .and_then(|own| ops::to_string(vm, &own))
        };
        let needs_length = !content.is_empty() || matches!(&method[..], b"POST" | b"PUT" | b"PATCH");
        let defaults = [
            ("Authorization", url.credentials.as_ref().map(encoded).transpose()?.map(|own| bytes!["Basic ", own])),
            ("Host", Some(url.origin.authority())),
            ("Connection", Some("close".into())),
            ("From", self.sender.clone()),
            ("User-Agent", self.agent.clone()),
            ("Content-Length", needs_length.then(|| content.len().to_string().into())),
        ];
        let defaults = defaults
            .into_iter()
            .filter(|(name, _)| !self.has(name))
            .filter_map(|(name, value)| Some(bytes![name, ": ", value?]));
        let own = self.headers.iter().filter(|line| !is_tunnelled || !is_named(line, "proxy-authorization")).cloned();
        let kind = self.lacks_content_type().then(|| b"Content-Type: application/x-www-form-urlencoded".to_vec());
        let first = bytes![
            method,
            " ",
            if has_full_url { url.origin.root() } else { Vec::new() },
            url.path,
            format!(" HTTP/{version:.1}")
        ];
        let lines: Vec<_> = [first].into_iter().chain(defaults).chain(own).chain(kind).collect();
        Ok(bytes![lines.join(&b"\r\n"[..]), "\r\n\r\n", content])
    }
}
