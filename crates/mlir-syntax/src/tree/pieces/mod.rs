//! The parts of a file that stand alone: the cases of a test, and the dumps of a log.

mod kept;
mod reader;

pub use kept::Pieces;
pub use reader::PieceReader;

use crate::text::position::Extent;
use crate::text::split::clean::Removal;
use crate::text::split::{Context, Description};
use crate::{Document, Position, Span};

/// A part of a file that stands alone: a whole module, one case of a lit test, or one dump of a pass log.
///
/// Its [`document`](Self::document) holds only its own text, so names never resolve to another
/// piece, and offsets count from its start. [`position`](Self::position) gives the file's line and column.
/// The texts of a file's pieces add up to the file, unless [`PieceReader::clean_logs`] has taken something out.
#[derive(Clone, Debug)]
pub struct Piece {
    document: Document,
    offset: u64,
    start: Position,
    extent: Extent,
    header: Option<Span>,
    is_last: bool,
    /// Where the first of the compiler's messages in it starts.
    #[cfg_attr(not(feature = "diff"), expect(dead_code, reason = "only the module `log` reads it"))]
    pub(crate) first_message: Option<usize>,
    /// The prefixes and colour codes that the file has, and its text lacks.
    removals: Vec<Removal>,
    /// What the splitter knew where it starts.
    context: Context,
}

impl Piece {
    /// Takes all of a text as one piece, whatever markers or headers it holds.
    pub fn new(text: impl Into<Vec<u8>>) -> Self {
        let text = text.into();
        Self {
            extent: Extent::of(&text),
            document: Document::of_piece(text),
            offset: 0,
            start: Position { line: 1, column: 1 },
            header: None,
            is_last: true,
            first_message: None,
            removals: Vec::new(),
            context: Context::default(),
        }
    }

    fn split_off(text: Vec<u8>, description: Description, context: Context) -> Self {
        let Description { header, is_mlir, first_message } = description;
        let mut piece = Self { header, first_message, context, ..Self::new(text) };
        piece.document.is_mlir = is_mlir;
        piece
    }

    /// False for the foreign text of a log, such as a timing report or a stack trace, and for a file such as
    /// `library.c` in a `split-file` archive. The document of such a piece has an empty tree.
    pub fn is_mlir(&self) -> bool {
        self.document.is_mlir
    }

    /// Its text, with the dump header that starts it or the line of the marker that ends it.
    pub fn text(&self) -> &[u8] {
        self.document.text()
    }

    /// The dump header that it starts with, as `// -----// IR Dump After CSE (cse) //----- //`.
    pub fn header(&self) -> Option<&[u8]> {
        self.header.clone().map(|span| &self.text()[span])
    }

    /// Its text after any dump header. Pieces with equal bodies hold the same IR.
    pub fn body(&self) -> &[u8] {
        &self.text()[self.header.as_ref().map_or(0, |header| header.end)..]
    }

    /// Its text as a document, which is parsed when its tree is first needed.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// As [`document`](Self::document), to keep or to edit.
    pub fn into_document(self) -> Document {
        self.document
    }

    /// The byte of the file at which it starts.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Where in the file it starts. The column is 1, but for a dump header that follows a line that was cut off.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where in the file a byte of its own text is, with the column in characters.
    pub fn position(&self, offset: usize) -> Position {
        let own = self.document.position(offset);
        let line = self.document.lines().span(own.line).map_or(0, |line| line.start);
        let before = self.removals[..self.removals.partition_point(|removal| removal.at <= offset)].iter().rev();
        let removed: usize = before.take_while(|it| it.at >= line).map(|it| it.characters as usize).sum();
        Extent { lines: own.line - 1, columns: own.column - 1 + removed }.after(self.start)
    }

    /// Whether prefixes or colour codes were taken out of it. Its text must then not be written back to its file.
    pub fn is_cleaned(&self) -> bool {
        !self.removals.is_empty()
    }

    /// The process that its header's prefix names, as `rank0`.
    #[cfg(feature = "diff")]
    pub(crate) fn process(&self) -> Option<&str> {
        self.removals.first()?.process.as_deref()
    }

    /// Whether the file ends with it.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// The offset and the position at which the next piece starts.
    fn end(&self) -> (u64, Position) {
        let removed: u64 = self.removals.iter().map(|removal| u64::from(removal.bytes)).sum();
        (self.offset + self.text().len() as u64 + removed, self.extent.after(self.start))
    }
}
