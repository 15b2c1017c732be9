//! Tells which pieces of a log are dumps, without parsing them.

use super::Header;
use crate::Piece;
use crate::text::lines::{contains, line_end, line_start};
use crate::text::split::log::{is_logged, starts_dump};

/// Counts the dumps of a log.
#[doc(hidden)]
#[derive(Default)]
pub struct Numbering {
    /// How many dumps it has seen.
    pub dumps: usize,
    has_headers: bool,
    /// The header for IR that may follow the last piece, if that ended with a logger's line.
    announced: Option<Header>,
    /// The first line that speaks of a dump and is no header, and why it is none.
    near_miss: Option<(usize, &'static str)>,
}

impl Numbering {
    /// Takes the next piece, and gives its header if it is a dump.
    pub fn push(&mut self, piece: &Piece) -> Option<Header> {
        let text = piece.text();
        let announced = self.announced.take().filter(|_| piece.is_mlir() && starts_dump(&text[..line_end(text, 0)]));
        let header = piece.header().map_or(announced, Header::parse);
        self.has_headers |= piece.header().is_some();
        if !piece.is_mlir() {
            let end = text.trim_ascii_end().len();
            let last = &text[line_start(text, end)..end];
            // Among headers, a module that nothing announces is the compiler's result.
            let announces =
                is_logged(last) && (!self.has_headers || last.ends_with(b":") || contains(last, "IR printer"));
            self.announced = announces.then(|| Header::announced_by(last));
        }
        self.dumps += usize::from(header.is_some());
        if self.dumps == 0 && self.near_miss.is_none() {
            self.near_miss = near_miss(piece);
        }
        header
    }

    /// For a log without a dump, the cause and what to do about it.
    pub fn why_none(&self) -> String {
        match self.near_miss {
            Some((line, cause)) => format!("there is no dump in it: line {line} {cause}"),
            None => {
                "there is no dump in it; run the compiler with --mlir-print-ir-after-all, and keep its standard error"
                    .into()
            }
        }
    }
}

fn near_miss(piece: &Piece) -> Option<(usize, &'static str)> {
    let text = piece.text();
    let at = ["IR Dump", "IR\u{A0}Dump"].iter().find_map(|words| memchr::memmem::find(text, words.as_bytes()))?;
    let line = &text[line_start(text, at)..line_end(text, at)];
    let cause = if contains(line, "\u{A0}") {
        "has a header with U+00A0 (no-break space); use plain spaces"
    } else if contains(line, "\\n") || line.trim_ascii_start().starts_with(b"{") {
        "has a header within a quoted string; decode the log first, as `jq -r` does for JSON"
    } else if contains(line, "; ***") || line.starts_with(b"*** ") {
        "has a header of LLVM's own pass manager, whose dumps are not MLIR"
    } else {
        "speaks of a dump, but is not like `// -----// IR Dump After CSE (cse) //----- //`"
    };
    Some((piece.position(at).line, cause))
}
