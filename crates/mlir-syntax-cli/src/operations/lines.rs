//! The lines of a listing, with a gap for each place. Dumps with the same body fill the gaps differently.

use std::io::Write;

use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Name, Operation, Piece};

use crate::report::{self, Format, Offset};

/// Room for a line of five digits and a column of two keeps the indentation in line.
const PLACE_WIDTH: usize = ":12345:12:".len();

#[derive(Default)]
pub struct Lines {
    pub text: Vec<u8>,
    /// Where in the text each place goes.
    gaps: Vec<(usize, Offset)>,
}

impl Lines {
    pub fn size(&self) -> usize {
        self.text.len() + size_of_val(&*self.gaps)
    }

    pub fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    /// Leaves a gap for the place of an operation's name.
    pub fn push_place(&mut self, piece: &Piece, operation: Operation) {
        self.gaps.push((self.text.len(), Offset::new(piece, operation.name_span().start)));
    }

    /// `%x`, or `%x#1`. Such a name needs no escaping.
    pub fn push_value(&mut self, piece: &Piece, name: Name, number: Option<usize>) {
        self.text.extend_from_slice(&piece.text()[name.span()]);
        if let Some(number) = number {
            self.push("#");
            push_number(&mut self.text, number);
        }
    }

    /// `a.mlir:7:10:   %x = acme.add %a, %b -> i32`, with `?` for a type that is not known.
    pub fn push_summary(&mut self, piece: &Piece, operation: Operation, depth: usize) {
        self.push_place(piece, operation);
        self.push(report::indent(depth));
        let mut before = "";
        for (name, number) in results(operation) {
            self.push(std::mem::replace(&mut before, ", "));
            self.push_value(piece, name, number);
        }
        self.push(if before.is_empty() { "" } else { " = " });
        self.push_visible(&operation.name());
        for (at, name) in operation.operands().enumerate() {
            self.push(if at == 0 { " " } else { ", " });
            self.push_value(piece, name, name.result_number().map(|number| number as usize));
        }
        for (at, ty) in operation.result_types().enumerate() {
            self.push(if at == 0 { " -> " } else { ", " });
            match ty.map(|ty| ty.text()) {
                Some(ty) if ty.contains('\n') => {
                    self.push_visible(&ty.lines().map(str::trim).collect::<Vec<_>>().join(" "))
                }
                ty => self.push_visible(ty.as_deref().unwrap_or("?")),
            }
        }
        self.push("\n");
    }

    fn push_visible(&mut self, text: &str) {
        if is_printable(text) { self.push(text) } else { self.push(&escape_controls(text)) }
    }

    /// The text with the places of this piece. In JSON, each line also gets its `{` and the name of the file.
    pub fn fill(&self, file: &str, piece: &Piece, format: Format) -> Vec<u8> {
        let start = match format {
            Format::Json => format!(r#"{{"file":{},"#, report::json(&file.into())),
            Format::Text => escape_controls(file),
        };
        let mut filled = Vec::with_capacity(self.text.len() + self.gaps.len() * (start.len() + 2 * PLACE_WIDTH));
        let mut copied = 0;
        for &(at, offset) in &self.gaps {
            filled.extend_from_slice(&self.text[copied..at]);
            copied = at;
            if matches!(self.text[..at], [] | [.., b'\n']) {
                filled.extend_from_slice(start.as_bytes());
            }
            let (position, place_start) = (offset.position(piece), filled.len());
            let labels = if format == Format::Json { [r#""line":"#, r#","column":"#] } else { [":", ":"] };
            for (label, number) in labels.into_iter().zip([position.line, position.column]) {
                filled.extend_from_slice(label.as_bytes());
                push_number(&mut filled, number);
            }
            if format == Format::Text {
                filled.push(b':');
                filled.resize(filled.len().max(place_start + PLACE_WIDTH) + 1, b' ');
            }
        }
        filled.extend_from_slice(&self.text[copied..]);
        filled
    }
}

/// Each result, with its number if it is one of a group.
pub fn results(operation: Operation<'_>) -> impl Iterator<Item = (Name<'_>, Option<usize>)> {
    operation.results().flat_map(|name| {
        let count = name.result_count();
        (0..count).map(move |number| (name, (count > 1).then_some(number)))
    })
}

pub fn push_number(text: &mut Vec<u8>, number: usize) {
    write!(text, "{number}").expect("a vector takes any bytes");
}

pub fn is_printable(text: &str) -> bool {
    // Without an early exit, the compiler tests many bytes at once.
    text.bytes().fold(true, |is_so, byte| is_so & matches!(byte, b' '..=b'~'))
}
