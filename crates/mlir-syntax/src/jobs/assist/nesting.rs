//! Follows the braces of a text that is not parsed, to tell the dialect of a bare name such as `return`.

use super::expectation::CONTEXT;
use super::terms::default_dialect;
use crate::text::lines::{MARKER, comment_start, mark_len, next_line, starts_operation};
use crate::text::tokens::{is_word_byte, string_len};

#[derive(Default)]
pub(super) struct Nesting<'t> {
    text: &'t [u8],
    /// How far the text has been read.
    at: usize,
    /// For each open brace, the dialect of the operation that owns it.
    open: Vec<&'t [u8]>,
    /// The dialect that the next brace gets.
    latest: Option<&'t [u8]>,
}

impl<'t> Nesting<'t> {
    pub(super) fn new(text: &'t [u8]) -> Self {
        Self { text, ..Self::default() }
    }

    /// The dialect of a bare name in the code at a byte: that of the operation around it.
    pub(super) fn dialect_in_code(&mut self, offset: usize) -> &[u8] {
        self.open_at(offset).last().map_or(b"builtin", |dialect| dialect)
    }

    /// The dialect of a bare name in a CHECK line at a byte. Such a line may stand at any depth of
    /// its function, so the function decides.
    pub(super) fn dialect_in_pattern(&mut self, offset: usize, bare: &str) -> &[u8] {
        let outermost = self.open_at(offset).iter().find(|&&dialect| dialect != b"builtin");
        outermost.map_or(default_dialect(bare).as_bytes(), |dialect| dialect)
    }

    /// The dialects of the operations around a byte, the outermost first. Bytes must be asked for in order.
    fn open_at(&mut self, offset: usize) -> &[&'t [u8]] {
        while self.at < offset {
            let start = self.at;
            self.at = next_line(&self.text[..offset], start);
            self.read(&self.text[start..self.at]);
        }
        &self.open
    }

    fn read(&mut self, line: &'t [u8]) {
        let (code, comment) = line.split_at(comment_start(line).unwrap_or(line.len()));
        self.note_operation(code);
        let mut at = 0;
        while let Some(len) = memchr::memchr3(b'{', b'}', b'"', &code[at..]) {
            at += len;
            match code[at] {
                b'{' => {
                    self.open.push(self.latest.unwrap_or(b"builtin"));
                    self.note_operation(&code[at + 1..]);
                }
                b'}' => self.latest = self.open.pop(),
                _ => at += string_len(&code[at..]) - 1,
            }
            at += 1;
        }
        if comment.starts_with(MARKER) {
            (self.open, self.latest) = Default::default();
        }
    }

    /// A bare word may only go on with the operation above, so it changes nothing.
    fn note_operation(&mut self, code: &'t [u8]) {
        let code = code[mark_len(code)..code.len().min(CONTEXT)].trim_ascii_start();
        if starts_operation(code) {
            let results = if code.starts_with(b"%") { memchr::memchr(b'=', code).map_or(0, |at| at + 1) } else { 0 };
            let name = code[results..].trim_ascii_start();
            let name = name.strip_prefix(b"\"").unwrap_or(name);
            let (word, rest) =
                name.split_at(name.iter().take_while(|&byte| is_word_byte(byte) && *byte != b'.').count());
            self.latest = if rest.starts_with(b".") { Some(word) } else { self.open.last().copied() };
        }
    }
}
