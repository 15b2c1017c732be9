//! Reads messages. The reader of `lsp-server` stops at the first malformed one, and allocates
//! whatever length a header claims.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// What could not be read as a message.
pub(crate) struct Malformed {
    id: Value,
    code: ErrorCode,
    message: String,
}

impl Malformed {
    /// The id may be null, which `lsp_server::Response` cannot say.
    pub(crate) fn answer(self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({"code": self.code as i32, "message": self.message});
        let body = json!({"jsonrpc": "2.0", "id": self.id, "error": error}).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let len = read_headers(input)?;
    let mut body = Vec::new();
    input.take(len).read_to_end(&mut body).ok().filter(|&read| read as u64 == len)?;
    Some(decode(&body))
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

fn decode(body: &[u8]) -> Result<Message, Malformed> {
    let value: Value = serde_json::from_slice(body).map_err(|error| Malformed {
        id: Value::Null,
        code: ErrorCode::ParseError,
        message: format!("the message is not JSON: {error}"),
    })?;
    let id = value.get("id").cloned();
    let is_response = value.get("result").or(value.get("error")).is_some();
    match serde_json::from_value(value) {
        Ok(message @ Message::Request(_)) => Ok(message),
        Ok(message @ Message::Response(_)) if is_response => Ok(message),
        Ok(message @ Message::Notification(_)) if id.is_none() => Ok(message),
        _ => Err(Malformed {
            id: id.filter(|id| id.is_string() || id.is_number()).unwrap_or_default(),
            code: ErrorCode::InvalidRequest,
            message: "the message is no request, response or notification".into(),
        }),
    }
}
