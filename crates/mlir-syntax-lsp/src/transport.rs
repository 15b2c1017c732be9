//! Reads and writes messages. The reader of `lsp-server` stops at the first malformed one, and allocates
//! whatever length a header claims.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use serde_json::{Value, json};

pub(crate) const CANCELLED: &str = "the request was cancelled";

/// The answer to what could not be read as a message, or to a request that was cancelled.
pub(crate) struct Refusal {
    id: Value,
    code: ErrorCode,
    message: String,
}

impl Refusal {
    pub(crate) fn cancelled(id: &RequestId) -> Self {
        Self { id: json!(id), code: ErrorCode::RequestCanceled, message: CANCELLED.into() }
    }

    /// The id may be null, which `lsp_server::Response` cannot say.
    pub(crate) fn write(self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({"code": self.code as i32, "message": self.message});
        write(output, &json!({"jsonrpc": "2.0", "id": self.id, "error": error}).to_string())
    }
}

pub(crate) fn write(output: &mut impl Write, body: &str) -> io::Result<()> {
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Message, Refusal>> {
    let len = read_headers(input)?;
    let mut body = Vec::new();
    input.take(len).read_to_end(&mut body).ok().filter(|&read| read as u64 == len)?;
    Some(decode(body))
}

/// Passes over anything up to headers that give a length. After a body of unknown length, they
/// start in the middle of a line.
fn read_headers(input: &mut impl BufRead) -> Option<u64> {
    let mut len = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            len = number.trim().parse().ok();
        } else if line.trim().is_empty() && len.is_some() {
            return len;
        }
    }
}

fn decode(mut body: Vec<u8>) -> Result<Message, Refusal> {
    let parsed = serde_json::from_slice(&body).or_else(|_| {
        replace_invalid_bytes(&mut body);
        replace_lone_surrogates(&mut body);
        serde_json::from_slice(&body)
    });
    let mut value: Value = parsed.map_err(|error| Refusal {
        id: Value::Null,
        code: ErrorCode::ParseError,
        message: format!("the message is not JSON: {error}"),
    })?;
    let id = value.get("id").cloned();
    let is_response = value.get("result").or(value.get("error")).is_some();
    // They may hold a whole document, which serde would copy for each kind of message that it tries.
    let params = value.get_mut("params").map(Value::take).unwrap_or_default();
    match serde_json::from_value(value) {
        Ok(Message::Request(request)) => Ok(Request { params, ..request }.into()),
        Ok(message @ Message::Response(_)) if is_response => Ok(message),
        Ok(Message::Notification(notification)) if id.is_none() => Ok(Notification { params, ..notification }.into()),
        _ => Err(Refusal {
            id: id.filter(|id| id.is_string() || id.is_number()).unwrap_or_default(),
            code: ErrorCode::InvalidRequest,
            message: "the message is no request, response or notification".into(),
        }),
    }
}

/// Neovim sends a buffer's bytes as they are. It counts an invalid one as one column, as `?` is.
fn replace_invalid_bytes(mut body: &mut [u8]) {
    while let Err(error) = str::from_utf8(body) {
        body = &mut body[error.valid_up_to()..];
        body[0] = b'?';
    }
}

/// A JavaScript string may hold half of a surrogate pair, and a Rust string may not. U+FFFD is as wide.
fn replace_lone_surrogates(body: &mut [u8]) {
    let unit = |body: &[u8], at: usize| {
        let digits = body.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(len) = body.get(at..).and_then(|rest| rest.iter().position(|&byte| byte == b'\\')) {
        at += len;
        match (unit(body, at), unit(body, at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at += 6,
            (Some(0xD800..0xE000), _) => body[at..at + 6].copy_from_slice(b"\\uFFFD"),
            _ => {}
        }
        at += 2;
    }
}
