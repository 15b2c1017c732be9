//! An open document as a lit test.

use lsp_types::Position;
use mlir_syntax::lit::{Test, Variable};
use mlir_syntax::{Diagnostic, Name, Piece, Span, assist};

use super::{File, OpenPiece};

impl File {
    /// The file as a lit test, if it is one. Its offsets are the file's.
    pub(crate) fn test(&self) -> Option<&Test> {
        let test = self.test.get_or_init(|| Test::new(self.pieces.iter().map(Piece::text))).as_ref();
        self.was_test.set(test.is_some());
        test
    }

    /// The FileCheck variable at a position.
    pub(crate) fn variable_at(&self, position: Position) -> Option<Variable<'_>> {
        let (test, offset) = self.test_in_comment(position)?;
        test.variable_at(offset)
    }

    /// The symbol that a pattern spells out at a position, and where in the file it does.
    pub(crate) fn symbol_in_pattern(&self, position: Position) -> Option<(Span, OpenPiece<'_>, Name<'_>)> {
        let (piece, offset) = self.piece_at(position)?;
        let (test, _) = self.test_in_comment(position)?;
        assist::symbol_in_pattern(test, piece.kept(), offset).map(|(span, name)| (piece.in_file(span), piece, name))
    }

    /// What FileCheck would ignore or refuse.
    pub(crate) fn warnings(&self) -> &[Diagnostic] {
        self.warnings.get_or_init(|| self.test().map(Test::diagnostics).unwrap_or_default())
    }

    /// The name at a position of a RUN line, if it may be that of a pass, and where it is.
    pub(crate) fn pass_at(&self, position: Position) -> Option<(Span, String)> {
        let (test, offset) = self.test_in_comment(position)?;
        let span = test.pass_at(offset)?;
        Some((span.clone(), String::from_utf8_lossy(&test.text()[span]).into()))
    }

    /// The test and the offset in it, for a position in a comment. In code, this saves reading the whole test.
    fn test_in_comment(&self, position: Position) -> Option<(&Test, usize)> {
        let (piece, offset) = self.piece_at(position)?;
        let test = assist::is_in_comment(piece.document(), offset).then(|| self.test())??;
        Some((test, piece.span().start + offset))
    }
}
