//! A language server for MLIR in any dialect. All that it knows of MLIR comes from `mlir-syntax`.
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
mod features;
mod file;
mod inbox;
mod protocol;
mod server;
mod transport;

use std::io::{self, BufRead, Write};

use lsp_server::Message;

use inbox::{Inbox, Next};
use server::Server;

/// Serves one client until it sends `exit` or closes `input`.
///
/// Returns `false` if it sent `exit` without `shutdown`, for which the protocol wants the exit status 1.
pub fn serve(input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<bool> {
    let (mut inbox, mut server) = (Inbox::new(input), Server::default());
    loop {
        let mut is_closed = false;
        match inbox.next(server.patience()) {
            Next::Message(Message::Notification(notification)) if notification.method == "exit" => {
                return Ok(server.is_shut_down());
            }
            Next::Message(message) => server.handle(message, &inbox),
            Next::Refusal(refusal) => refusal.write(&mut output)?,
            Next::Quiet => server.work(),
            Next::Closed => {
                server.answer_waiting();
                is_closed = true;
            }
        }
        server.take_replies().try_for_each(|reply| reply.write(&mut output))?;
        if is_closed {
            return Ok(true);
        }
    }
}
