//! What the project's `.td` files say about the word at a position.

use std::cmp::Reverse;
use std::iter;

use lsp_types::{MarkupContent, MarkupKind, Position, Range};
use mlir_syntax::assist;
use mlir_syntax::log::Header;
use mlir_syntax::{Operation, Span};
use mlir_tablegen::{Definition, Definitions};

use crate::client::Client;
use crate::file::{File, OpenPiece};
use crate::protocol::{Location, escape_lines, uri_for};

/// An operation, a type, an attribute or a pass, at one place of a file.
pub(super) struct Subject<'d> {
    pub(super) span: Span,
    /// With its dialect, or for a pass with two dashes.
    pub(super) name: String,
    /// A dialect may be defined in C++ or Python, and then there is none.
    pub(super) definition: Option<&'d Definition>,
}

pub(super) fn subject_at<'d>(definitions: &'d Definitions, file: &File, position: Position) -> Option<Subject<'d>> {
    let (piece, offset) = file.piece_at(position)?;
    let subject = |span, name, definition: Option<&'d Definition>| Subject {
        span,
        name: definition.map_or(name, |definition| definition.name.clone()),
        definition: definition.map(|first| nearest(definitions, first, file)),
    };
    if let Some((span, header)) = header_at(piece, offset) {
        let definition = header.argument.iter().chain([&header.pass]).find_map(|name| definitions.pass(name));
        return Some(subject(piece.in_file(span), format!("--{}", header.argument.unwrap_or(header.pass)), definition));
    }
    if let Some((span, name)) = file.pass_at(position).filter(|(_, name)| !name.is_empty()) {
        return Some(subject(span, format!("--{name}"), definitions.pass(&name)));
    }
    let term = assist::term_at(piece.document(), offset)?;
    let definition = definitions.get(&term.name).or_else(|| definitions.operation(&term.name, &term.enclosing));
    Some(subject(piece.in_file(term.span.clone()), term.full_name(), definition))
}

fn header_at(piece: OpenPiece, offset: usize) -> Option<(Span, Header)> {
    let header = piece.kept().header()?;
    let end = piece.text().len() - piece.kept().body().len();
    Some((end - header.len()..end, Header::parse(header)?)).filter(|_| offset <= end)
}

/// Its summary, its operands and results, its syntax and its description.
pub(super) fn page(client: &Client, definition: &Definition) -> MarkupContent {
    if client.reads_markdown {
        return MarkupContent { kind: MarkupKind::Markdown, value: escape_lines(&definition.markdown()) };
    }
    let mut blocks = vec![format!("{} ({})", definition.name, definition.kind)];
    blocks.extend(definition.summary.clone());
    blocks.extend(definition.sections().into_iter().map(|(title, lines)| format!("{title}\n  {}", lines.join("\n  "))));
    MarkupContent { kind: MarkupKind::PlainText, value: escape_lines(&blocks.join("\n\n")) }
}

/// A workspace may hold several projects that define one name. That of the file is the nearest to it.
fn nearest<'d>(definitions: &'d Definitions, first: &'d Definition, file: &File) -> &'d Definition {
    let Some(path) = &file.path else { return first };
    let shared =
        |definition: &&Definition| iter::zip(&definition.file, path).take_while(|(one, other)| one == other).count();
    definitions.iter().filter(|other| other.name == first.name).min_by_key(|it| Reverse(shared(it))).unwrap_or(first)
}

/// The name after its `def`.
pub(super) fn location(definition: &Definition) -> Option<Location> {
    let [line, column] = [definition.line, definition.column].map(|from_one| from_one.saturating_sub(1) as u32);
    let at = Position::new(line, column);
    Some(Location { uri: uri_for(&definition.file)?, range: Range::new(at, at) })
}

/// `%x : i1`, for a value whose type the text leaves open and the definition of its operation fixes.
pub(super) fn fixed_type(definitions: &Definitions, piece: OpenPiece, offset: usize) -> Option<String> {
    let name = piece.document().name_at(offset)?;
    let (operation, index) = assist::untyped_result(name)?;
    let enclosing = iter::successors(operation.parent(), |outer| outer.parent()).map(Operation::name);
    let ty = definitions.operation(&operation.name(), enclosing)?.result_type(index, operation.result_count())?;
    let number = name.result_number().map(|number| format!("#{number}")).unwrap_or_default();
    Some(format!("{name}{number} : {ty}"))
}
