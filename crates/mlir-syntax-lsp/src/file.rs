//! An open document, with positions as the client counts them.

use lsp_types::{Location, Position, Range, TextDocumentContentChangeEvent, Uri};
use mlir_syntax::{Document, EditError, Name, Span};

use crate::capabilities::Client;

pub(crate) struct File {
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    pub(crate) document: Document,
    pub(crate) client: Client,
}

impl File {
    pub(crate) fn offset(&self, position: Position) -> Option<usize> {
        let [line, column] =
            [position.line, position.character].map(|from_zero| (from_zero as usize).saturating_add(1));
        self.document.lines().offset(mlir_syntax::Position { line, column }, self.client.unit)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let position = self.document.lines().position(offset, self.client.unit);
        Position::new(position.line as u32 - 1, position.column as u32 - 1)
    }

    /// A line past the last means the end of the text.
    pub(crate) fn span(&self, range: Range) -> Span {
        let [start, end] = [range.start, range.end].map(|at| self.offset(at).unwrap_or(self.document.text().len()));
        start.min(end)..start.max(end)
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub(crate) fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }

    pub(crate) fn name_at(&self, position: Position) -> Option<Name<'_>> {
        self.document.name_at(self.offset(position)?)
    }

    pub(crate) fn apply(&mut self, change: TextDocumentContentChangeEvent) -> Result<(), EditError> {
        match change.range {
            Some(range) => self.document.edit(self.span(range), change.text)?,
            None => self.document = Document::parse(change.text),
        }
        Ok(())
    }
}
