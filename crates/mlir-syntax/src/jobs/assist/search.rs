//! Searches in a text that is not parsed. Parsing all the tests of a project takes seconds, and
//! these take a hundredth of that.

use memchr::memmem;

use super::comments::pattern;
use super::expectation::{CONTEXT, line_before, precedes_operation};
use super::terms::default_dialect;
use crate::Span;
use crate::text::lines::{MARKER, comment_start, lines, mark_len, next_line, starts_operation};
use crate::text::lit::script::keyword;
use crate::text::tokens::{is_word_byte, string_len};

/// Where code and CHECK lines use an operation, a type or an attribute, or RUN lines use a pass.
///
/// `name` is as in `func.return`, `!llvm.ptr`, `#gpu.dim` or `--cse`. Prose and strings do not count.
pub fn uses_of(text: &[u8], name: &str) -> Vec<Span> {
    if let Some(pass) = name.strip_prefix("--") {
        return uses_of_pass(text, pass);
    }
    let Some((dialect, own)) = name.split_once('.').filter(|(_, own)| !own.is_empty()) else { return Vec::new() };
    let is_operation = !name.starts_with(['!', '#']);
    let mut nesting = Nesting { text, ..Nesting::default() };
    let use_at = |at: usize| {
        let (line, end) = (line_before(text, at), at + own.len());
        let rest = Some(&text[end..]).filter(|rest| !rest.first().is_some_and(is_word_byte))?;
        let qualified = match line {
            [lead @ .., b'.'] => lead.strip_suffix(dialect.as_bytes()),
            [lead @ .., b'<'] if !is_operation => lead.strip_suffix(dialect.as_bytes()),
            _ => None,
        };
        let lead = qualified.unwrap_or(line);
        let span = at - (line.len() - lead.len())..end;
        if !is_operation {
            return (qualified.is_some() && (comment_start(lead).is_none() || pattern(lead).is_some())).then_some(span);
        }
        let is_key = matches!(rest.iter().find(|&&byte| byte != b' '), Some(b'='));
        if is_key || lead.last().is_some_and(|byte| is_word_byte(byte) || b"%^@!#".contains(byte)) {
            return None;
        }
        let is_use = match comment_start(lead).map(|_| pattern(lead)) {
            Some(None) => false,
            Some(Some(_)) if qualified.is_some() => true,
            None if qualified.is_some() => match open_quote(lead) {
                Some(quote) => {
                    quote + 1 == lead.len() && rest.strip_prefix(b"\"")?.trim_ascii_start().starts_with(b"(")
                }
                None => true,
            },
            Some(Some(pattern)) => {
                matches!(pattern.trim_ascii(), [] | [.., b'='])
                    && nesting
                        .open_at(at)
                        .iter()
                        .find(|&&open| open != b"builtin")
                        .map_or(default_dialect(own).as_bytes(), |open| open)
                        == dialect.as_bytes()
            }
            None => {
                let statement = &lead[memchr::memrchr(b'{', lead).map_or(0, |brace| brace + 1)..];
                precedes_operation(statement)
                    && open_quote(lead).is_none()
                    && nesting.open_at(at).last().map_or(&b"builtin"[..], |open| open) == dialect.as_bytes()
            }
        };
        is_use.then_some(span)
    };
    memmem::find_iter(text, own).filter_map(use_at).collect()
}

fn uses_of_pass(text: &[u8], pass: &str) -> Vec<Span> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_./".contains(byte);
    let is_use = |span: &Span| {
        let line = line_before(text, span.start);
        let lead = line.strip_suffix(b"--").or(line.strip_suffix(b"-")).unwrap_or(line);
        !lead.last().is_some_and(is_part)
            && !text.get(span.end).is_some_and(is_part)
            && keyword(line, 0..line.len()).is_some()
    };
    memmem::find_iter(text, pass).map(|at| at..at + pass.len()).filter(is_use).collect()
}

/// Where the string starts that the start of a line leaves open.
fn open_quote(lead: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr(b'"', &lead[at..])?;
        let end = at + string_len(&lead[at..]);
        if end == lead.len() && (end == at + 1 || lead[end - 1] != b'"') {
            return Some(at);
        }
        at = end;
    }
}

/// Follows the braces of a text, to tell the dialect of a bare name such as `return`.
#[derive(Default)]
struct Nesting<'t> {
    text: &'t [u8],
    /// How far the text has been read.
    at: usize,
    /// For each open brace, the dialect of the operation that owns it.
    open: Vec<&'t [u8]>,
    /// The dialect that the next brace gets.
    latest: Option<&'t [u8]>,
}

impl<'t> Nesting<'t> {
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

/// The length of the shortest name of a symbol that code defines or uses, among those that hold
/// `query` in either case. If there is none, parsing the text would find no such symbol either.
pub fn shortest_symbol_with(text: &[u8], query: &str) -> Option<usize> {
    let query = query.to_lowercase();
    let holds_query = |name: &&[u8]| match name.is_ascii() {
        true => query.is_empty() || name.windows(query.len()).any(|it| it.eq_ignore_ascii_case(query.as_bytes())),
        false => String::from_utf8_lossy(name).to_lowercase().contains(&query),
    };
    let key = memmem::Finder::new("sym_name");
    let shortest_in = |code: &[u8]| {
        let values = key.find_iter(code).filter_map(|at| Some(at + memchr::memchr(b'"', &code[at..])?));
        let names = memchr::memchr_iter(b'@', code).map(|at| at + 1).chain(values).map(|at| match &code[at..] {
            quoted @ [b'"', ..] => &quoted[1..(string_len(quoted) - 1).max(1)],
            bare => &bare[..bare.iter().take_while(|byte| is_word_byte(byte)).count()],
        });
        names.filter(holds_query).map(<[u8]>::len).min()
    };
    let code = lines(text).map(|line| &text[line]).map(|line| &line[..comment_start(line).unwrap_or(line.len())]);
    code.filter_map(shortest_in).min()
}
