//! The messages that are ready for the client.

use lsp_server::RequestId;
use lsp_types::MessageType;
use lsp_types::notification::{LogMessage, Notification as _, PublishDiagnostics, ShowMessage};
use mlir_syntax::highlight::escape_controls;
use serde_json::{Value, json};

use crate::protocol::{Answer, escape_lines};

#[derive(Default)]
pub(crate) struct Outbox {
    /// As JSON text.
    messages: Vec<String>,
    /// How many requests the server has made.
    asked: u32,
}

impl Outbox {
    pub(crate) fn take(&mut self) -> impl Iterator<Item = String> {
        self.messages.drain(..)
    }

    pub(crate) fn reply(&mut self, id: RequestId, answer: Answer) {
        match answer {
            Ok(result) => self.reply_with_json(&id, &result.to_string()),
            Err((code, message)) => {
                let error = json!({"code": code as i32, "message": escape_controls(&message)});
                self.messages.push(json!({"jsonrpc": "2.0", "id": id, "error": error}).to_string());
            }
        }
    }

    pub(crate) fn reply_with_json(&mut self, id: &RequestId, result: &str) {
        self.messages.push(format!(r#"{{"jsonrpc":"2.0","id":{},"result":{result}}}"#, json!(id)));
    }

    /// Makes a request of the client, whose answer is of no use here.
    pub(crate) fn ask(&mut self, method: &str, params: Option<Value>) {
        self.asked += 1;
        let mut request = json!({"jsonrpc": "2.0", "id": self.asked, "method": method});
        params.into_iter().for_each(|params| request["params"] = params);
        self.messages.push(request.to_string());
    }

    pub(crate) fn publish_diagnostics(&mut self, params: &Value) {
        self.tell(PublishDiagnostics::METHOD, params);
    }

    /// Puts a message before the user's eyes. Editors have one line for it.
    pub(crate) fn show(&mut self, level: MessageType, message: &str) {
        let line = Vec::from_iter(message.lines().map(str::trim)).join(" ");
        self.tell(ShowMessage::METHOD, &json!({"type": level, "message": escape_controls(&line)}));
    }

    /// Writes to the editor's log of the server.
    pub(crate) fn log(&mut self, level: MessageType, message: &str) {
        self.tell(LogMessage::METHOD, &json!({"type": level, "message": escape_lines(message)}));
    }

    fn tell(&mut self, method: &str, params: &Value) {
        self.messages.push(format!(r#"{{"jsonrpc":"2.0","method":"{method}","params":{params}}}"#));
    }
}
