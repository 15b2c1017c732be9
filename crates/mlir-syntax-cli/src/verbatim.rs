//! Prints the user's own text: byte for byte into a pipe or a file, and harmless on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use mlir_syntax::Span;
use mlir_syntax::highlight::escape_controls;

pub fn write(out: &mut impl Write, text: &[u8]) -> io::Result<()> {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    if !*IS_TERMINAL {
        return out.write_all(text);
    }
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let content = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
        out.write_all(escape_controls(&String::from_utf8_lossy(content)).as_bytes())?;
        out.write_all(&line[content.len()..])?;
    }
    Ok(())
}

/// The parts of a text after edits that are in order and apart. Nothing is copied, however large the text.
pub fn edited<'t, T: AsRef<[u8]> + ?Sized + 't>(
    text: &'t [u8],
    edits: impl Iterator<Item = (Span, &'t T)>,
) -> impl Iterator<Item = &'t [u8]> {
    let edits = edits.map(|(span, new)| (span, new.as_ref())).chain([(text.len()..text.len(), &[][..])]);
    edits.scan(0, |from, (span, new)| Some([&text[std::mem::replace(from, span.end)..span.start], new])).flatten()
}
