//! Takes in what the workers hand back.

use lsp_server::{ErrorCode, RequestId};
use lsp_types::request::{ApplyWorkspaceEdit, Request as _};
use lsp_types::{MessageType, TextEdit};
use serde_json::{Value, json};

use super::Server;
use crate::workers::{Outcome, Report};

impl Server {
    pub(crate) fn take_report(&mut self, report: Report) {
        match report {
            _ if self.shut_down => {}
            Report::Definitions(definitions) => self.take_definitions(definitions),
            Report::Finished(id) => self.finish(&id),
        }
    }

    /// Waits for the task of a request, if it still has one, and answers the request.
    pub(super) fn finish(&mut self, id: &RequestId) {
        let Some(place) = self.running.iter().position(|(own, _)| own == id) else { return };
        let (id, running) = self.running.remove(place);
        match running.finish() {
            Ok(Outcome::Answer(json)) => self.outbox.reply_with_json(&id, &json),
            Ok(outcome) => {
                self.present(outcome);
                self.outbox.reply(id, Ok(Value::Null));
            }
            Err(bug) => self.outbox.reply(id, Err((ErrorCode::InternalError, bug))),
        }
    }

    /// Editors show little or nothing of the answer to a command, so its outcome goes in messages.
    fn present(&mut self, outcome: Outcome) {
        let files = &mut self.workspace.files;
        match outcome {
            Outcome::Answer(_) => {}
            Outcome::Failure(cause) => self.outbox.show(MessageType::ERROR, &cause),
            Outcome::Edits { of, edits, notes } => {
                let Some(file) = files.get(&of.uri).filter(|file| file.version == of.version) else {
                    let message = "The test changed while its compiler ran, so its CHECK lines were not updated.";
                    return self.outbox.show(MessageType::WARNING, message);
                };
                if !edits.is_empty() {
                    let edits = edits.into_iter().map(|(span, text)| TextEdit::new(file.range(span), text));
                    let edit = file.versioned_edit(edits.collect());
                    self.outbox
                        .ask(ApplyWorkspaceEdit::METHOD, Some(json!({"label": "Update CHECK lines", "edit": edit})));
                } else if notes.is_empty() {
                    self.outbox.show(MessageType::INFO, "The CHECK lines of this case pass as they are.");
                }
                notes.iter().for_each(|note| self.outbox.show(MessageType::WARNING, note));
            }
            Outcome::TestRun { of, verdict, failures, output } => {
                self.outbox.log(MessageType::LOG, &output);
                self.outbox.show(if failures.is_empty() { MessageType::INFO } else { MessageType::ERROR }, &verdict);
                if let Some(file) = files.get_mut(&of.uri).filter(|file| file.version == of.version) {
                    file.failures = failures;
                    self.unchecked.insert(of.uri);
                }
            }
        }
    }
}
