//! A language server for MLIR in any dialect. All that it knows of MLIR comes from `mlir-syntax`,
//! and all that it knows of a project's dialects from `mlir-tablegen`.
//!
//! ```
//! let request = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}"#;
//! let input = format!("Content-Length: {}\r\n\r\n{request}", request.len());
//! let mut output = Vec::new();
//! mlir_syntax_lsp::serve(std::io::Cursor::new(input), &mut output)?;
//! assert!(String::from_utf8_lossy(&output).contains(r#""definitionProvider":true"#));
//! # Ok::<(), std::io::Error>(())
//! ```

mod capabilities;
mod client;
mod features;
mod file;
mod guard;
mod inbox;
mod outbox;
mod protocol;
mod server;
mod transport;
mod workers;
mod workspace;

use std::io::{self, BufRead, Write};

use lsp_server::Message;

use inbox::{Event, Inbox};
use server::Server;

/// Serves one client until it sends `exit` or closes `input`.
///
/// Returns `false` if it sent `exit` without `shutdown`, for which the protocol wants the exit status 1.
pub fn serve(input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<bool> {
    let (mut inbox, reporter) = Inbox::new(input);
    let mut server = Server::new(reporter);
    let mut is_closed = false;
    while !is_closed {
        match inbox.next(server.patience()) {
            Some(Event::Message(Message::Notification(notification))) if notification.method == "exit" => {
                return Ok(server.is_shut_down());
            }
            Some(Event::Message(message)) => server.handle(message, &mut inbox),
            Some(Event::Refusal(refusal)) => refusal.write(&mut output)?,
            Some(Event::Report(report)) => server.take_report(report),
            Some(Event::Closed) => {
                server.answer_waiting();
                is_closed = true;
            }
            None => server.work(),
        }
        server.outbox.take().try_for_each(|message| transport::write(&mut output, &message))?;
    }
    Ok(true)
}

#[test]
fn a_request_that_panics_gets_an_error_and_the_next_gets_its_answer() {
    let (mut input, mut output) = (Vec::new(), Vec::new());
    for (id, method) in (1..).zip(["initialize", "test/panic", "shutdown"]) {
        Message::from(lsp_server::Request::new(id.into(), method.into(), ())).write(&mut input).unwrap();
    }
    assert!(serve(io::Cursor::new(input), &mut output).unwrap());
    let mut output = &output[..];
    let replies = serde_json::json!(Vec::from_iter(std::iter::from_fn(|| Message::read(&mut output).unwrap())));
    let error = serde_json::json!({"code": -32603, "message": "this is a bug in mlir-syntax: no such row"});
    assert_eq!(replies[1]["error"], error);
    assert_eq!(replies[2], serde_json::json!({"id": 3, "result": null}));
}
