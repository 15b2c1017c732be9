//! Searches in a text that is not parsed. Parsing all the tests of a project would take seconds.

use memchr::memmem;

use super::comments::pattern;
use super::expectation::{line_before, precedes_operation};
use super::nesting::Nesting;
use crate::Span;
use crate::text::lines::{comment_start, lines};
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
    let mut nesting = Nesting::new(text);
    let use_at = |at: usize| {
        let (line, end) = (line_before(text, at), at + own.len());
        let rest = Some(&text[end..]).filter(|rest| !rest.first().is_some_and(is_word_byte))?;
        let qualified = match line {
            [lead @ .., b'.'] => lead.strip_suffix(dialect.as_bytes()),
            [lead @ .., b'<'] if !is_operation => lead.strip_suffix(dialect.as_bytes()),
            _ => None,
        };
        let lead = qualified.unwrap_or(line);
        let in_pattern = match comment_start(lead) {
            Some(_) => Some(pattern(lead)?),
            None => None,
        };
        let is_use = match (in_pattern, qualified.is_some()) {
            (_, is_qualified) if !is_operation => is_qualified,
            _ if is_other_name(lead, rest) => false,
            (Some(_), true) => true,
            (None, true) => open_quote(lead).is_none_or(|quote| quote + 1 == lead.len() && opens_operands(rest)),
            (Some(pattern), false) => {
                matches!(pattern.trim_ascii(), [] | [.., b'='])
                    && nesting.dialect_in_pattern(at, own) == dialect.as_bytes()
            }
            (None, false) => awaits_operation(lead) && nesting.dialect_in_code(at) == dialect.as_bytes(),
        };
        is_use.then(|| at - (line.len() - lead.len())..end)
    };
    memmem::find_iter(text, own).filter_map(use_at).collect()
}

/// Whether the word between these two texts is a key, has a sigil, or is the end of a longer word.
fn is_other_name(lead: &[u8], rest: &[u8]) -> bool {
    rest.iter().find(|&&byte| byte != b' ') == Some(&b'=')
        || lead.last().is_some_and(|byte| is_word_byte(byte) || b"%^@!#".contains(byte))
}

/// Whether a quoted name goes on as in the generic form.
fn opens_operands(rest: &[u8]) -> bool {
    rest.strip_prefix(b"\"").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"("))
}

/// Whether an operation may start after this start of a line, or of a region on that line.
fn awaits_operation(lead: &[u8]) -> bool {
    precedes_operation(&lead[memchr::memrchr(b'{', lead).map_or(0, |brace| brace + 1)..]) && open_quote(lead).is_none()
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
