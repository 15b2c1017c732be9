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
mod completion;
mod file;
mod hover;
mod navigation;
mod overview;
mod server;
mod transport;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use server::Server;

/// The pause in typing after which a large file is checked.
const PAUSE: Duration = Duration::from_millis(200);

/// Serves one client until it sends `exit` or closes `input`.
///
/// Returns `false` if it sent `exit` without `shutdown`, for which the protocol wants the exit status 1.
pub fn serve(mut input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<bool> {
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || while transport::read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {});
    let mut server = Server::default();
    loop {
        let next = match server.has_unchecked_files() {
            true => messages.recv_timeout(PAUSE),
            false => messages.recv().map_err(RecvTimeoutError::from),
        };
        let replies = match next {
            Ok(Ok(lsp_server::Message::Notification(notification))) if notification.method == "exit" => {
                return Ok(server.is_shut_down());
            }
            Ok(Ok(message)) => server.handle(message),
            Ok(Err(malformed)) => {
                malformed.answer(&mut output)?;
                continue;
            }
            Err(RecvTimeoutError::Timeout) => server.check_files(),
            Err(RecvTimeoutError::Disconnected) => return Ok(true),
        };
        replies.into_iter().try_for_each(|reply| reply.write(&mut output))?;
    }
}
