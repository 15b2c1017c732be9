//! Writes spans of text so that they stay text.

use std::io::{self, Write};

use super::Format;
use super::theme;
use crate::Span;
use crate::text::lines::line_end;

pub(super) struct Painter<'a, W> {
    text: &'a [u8],
    format: Format,
    out: &'a mut W,
}

impl<'a, W: Write> Painter<'a, W> {
    pub(super) fn new(text: &'a [u8], format: Format, out: &'a mut W) -> Self {
        Self { text, format, out }
    }

    /// Each line is styled on its own, since a pager may show it without those before it.
    pub(super) fn paint(&mut self, span: Span, wrapping: &Wrapping) -> io::Result<()> {
        let mut at = span.start;
        while at < span.end {
            let end = line_end(&self.text[..span.end], at);
            if end > at {
                self.styled(&self.text[at..end], wrapping)?;
            }
            match self.text[end..] {
                _ if end == span.end => {}
                [b'\n', ..] | [b'\r', b'\n', ..] => self.out.write_all(&self.text[end..=end])?,
                _ => self.styled(b"\r", wrapping)?,
            }
            at = end + 1;
        }
        Ok(())
    }

    /// Writes words that are not the file's.
    pub(super) fn note(&mut self, note: &str) -> io::Result<()> {
        self.styled(note.as_bytes(), &Wrapping::new(self.format, "comment"))
    }

    fn styled(&mut self, text: &[u8], wrapping: &Wrapping) -> io::Result<()> {
        self.out.write_all(wrapping.opening.as_bytes())?;
        write_escaped(self.out, text, self.format == Format::Html)?;
        self.out.write_all(wrapping.closing.as_bytes())
    }
}

/// What stands before and after text to style it. Both are empty for plain text.
#[derive(Default)]
pub(super) struct Wrapping {
    opening: String,
    closing: &'static str,
}

impl Wrapping {
    /// The capture `a.b.c` may take the style of `a.b` or `a`.
    pub(super) fn new(format: Format, capture: &str) -> Self {
        let mut names = std::iter::successors(Some(capture), |name| Some(name.rsplit_once('.')?.0));
        let (opening, closing) = match (format, names.find_map(theme::style)) {
            (Format::Ansi, Some(style)) => (format!("\x1b[{}m", style.ansi), "\x1b[0m"),
            (Format::Html, Some(style)) => (format!("<span class=\"{}\">", style.capture.replace('.', "-")), "</span>"),
            _ => return Self::default(),
        };
        Self { opening, closing }
    }

    /// A pattern has the colours of code, and italics tell it from real code.
    pub(super) fn in_directive(format: Format, capture: &str) -> Self {
        let own = Self::new(format, capture);
        match format {
            _ if own.opening.is_empty() || capture.starts_with("comment") => own,
            Format::Html => {
                Self { opening: format!("<span class=\"pattern\">{}", own.opening), closing: "</span></span>" }
            }
            _ => Self { opening: own.opening.replacen('[', "[3;", 1), ..own },
        }
    }
}

fn write_escaped(out: &mut impl Write, text: &[u8], html: bool) -> io::Result<()> {
    let is_plain =
        |byte: u8| matches!(byte, b' '..=b'~' | b'\t') && !(html && matches!(byte, b'&' | b'<' | b'>' | b'"'));
    if text.iter().fold(true, |plain, &byte| plain & is_plain(byte)) {
        return out.write_all(text);
    }
    for chunk in text.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '&' if html => out.write_all(b"&amp;"),
                '<' if html => out.write_all(b"&lt;"),
                '>' if html => out.write_all(b"&gt;"),
                '"' if html => out.write_all(b"&quot;"),
                '\u{80}'..='\u{9F}' => write!(out, "\\u{:04X}", u32::from(c)),
                _ => out.write_all(picture(c).encode_utf8(&mut [0; 4]).as_bytes()),
            }?;
        }
        for &byte in chunk.invalid() {
            match byte {
                _ if html => write!(out, "<span title=\"byte 0x{byte:02X}\">\u{FFFD}</span>"),
                // These start a control sequence in a terminal that does not read UTF-8.
                0x90 | 0x98 | 0x9B | 0x9D..=0x9F => write!(out, "\\x{byte:02X}"),
                _ => out.write_all(&[byte]),
            }?;
        }
    }
    Ok(())
}

/// Unicode's picture of an ASCII control character other than the tab, as `␛` is of escape.
fn picture(c: char) -> char {
    match c {
        '\t' => c,
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(c),
        '\x7F' => '␡',
        _ => c,
    }
}

fn escaped(text: &str, html: bool) -> String {
    let mut out = Vec::new();
    write_escaped(&mut out, text.as_bytes(), html).expect("a vector takes any bytes");
    String::from_utf8_lossy(&out).into_owned()
}

/// One line of text for a terminal: control characters, line breaks too, become visible symbols.
pub fn escape_controls(text: &str) -> String {
    escaped(text, false)
}

/// As [`escape_controls`], for an HTML element or a quoted attribute.
pub fn escape_html(text: &str) -> String {
    escaped(text, true)
}
