//! The messages that are ready for the client.

use lsp_server::{Message, Notification, RequestId, Response};
use lsp_types::notification::{LogMessage, Notification as _, PublishDiagnostics, ShowMessage};
use lsp_types::{LogMessageParams, MessageType, ShowMessageParams};
use mlir_syntax::highlight::escape_controls;
use serde_json::Value;

use crate::protocol::Answer;

#[derive(Default)]
pub(crate) struct Outbox(Vec<Message>);

impl Outbox {
    pub(crate) fn take(&mut self) -> impl Iterator<Item = Message> {
        self.0.drain(..)
    }

    pub(crate) fn reply(&mut self, id: RequestId, answer: Answer) {
        self.0.push(Message::Response(match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }));
    }

    pub(crate) fn publish_diagnostics(&mut self, params: Value) {
        self.0.push(Notification { method: PublishDiagnostics::METHOD.into(), params }.into());
    }

    /// Puts a message before the user's eyes.
    pub(crate) fn show(&mut self, typ: MessageType, message: &str) {
        let params = ShowMessageParams { typ, message: escape_controls(message) };
        self.0.push(Notification::new(ShowMessage::METHOD.into(), params).into());
    }

    /// Writes to the editor's log of the server.
    pub(crate) fn log(&mut self, typ: MessageType, message: &str) {
        let params = LogMessageParams { typ, message: escape_controls(message) };
        self.0.push(Notification::new(LogMessage::METHOD.into(), params).into());
    }
}
