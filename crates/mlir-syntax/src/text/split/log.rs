//! What one line of a log is. A line comes without its line break.

use memchr::memmem;

use crate::text::lines::starts_operation;
use crate::text::tokens::string_len;
use crate::words::{BUILTIN_MODULES, SEVERITIES, is_among};

/// How a dump header starts and ends. The second is how releases before LLVM 13 wrote it.
pub(crate) const HEADERS: [(&str, &str); 2] = [("// -----// IR Dump ", "//----- //"), ("// *** IR Dump ", "***")];

/// Where a dump header starts. It may follow the last bytes of a dump that was cut off.
pub(super) fn dump_header(line: &[u8]) -> Option<usize> {
    let at = memchr::memchr_iter(b'/', line).find(|&at| line[at..].starts_with(b"// "))?;
    let (before, rest) = line.split_at(at);
    let is_header = |(start, end): (&str, &str)| {
        rest.starts_with(start.as_bytes())
            && (before.trim_ascii().is_empty() || rest.trim_ascii_end().ends_with(end.as_bytes()))
    };
    (HEADERS.into_iter().any(is_header) && memmem::find(before, b"//").is_none()).then_some(at)
}

/// Whether it is as `a.mlir:1:2: error: ...`, with any location or none.
pub(super) fn is_message(line: &[u8]) -> bool {
    const LONGEST_LOCATION: usize = 16 << 10;
    let has_severity = |text: &[u8]| SEVERITIES.iter().any(|word| text.starts_with(word.as_bytes()));
    let start = &line[..line.len().min(LONGEST_LOCATION)];
    let has_location = || code(start).any(|at| start[at..].starts_with(b": ") && has_severity(&start[at + 2..]));
    !matches!(line, [b'%' | b'#' | b'!' | b'^' | b'}', ..]) && (has_severity(line) || has_location())
}

/// Whether it is the line that points into the excerpt of a message.
pub(super) fn is_caret(line: &[u8]) -> bool {
    line.iter().all(|byte| b" \t^~".contains(byte)) && line.contains(&b'^')
}

/// Whether it starts an alias definition or a module, as a printer's output does.
pub(super) fn starts_output(line: &[u8]) -> bool {
    let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.-\"".contains(byte);
    let sigil = usize::from(matches!(line, [b'#' | b'!', ..]));
    let (name, rest) = line.split_at(sigil + line[sigil..].iter().take_while(is_name).count());
    match name {
        [b'#' | b'!', _, ..] => rest.trim_ascii_start().starts_with(b"="),
        _ => is_among(name, BUILTIN_MODULES),
    }
}

/// Whether a line at the margin can be no part of printed IR, as `Stack dump:` and `#10 0x7f` cannot.
pub(super) fn is_foreign(line: &[u8]) -> bool {
    let is_inner = matches!(line, [b'%' | b'"' | b'^' | b'{' | b'}', ..] | [b'#', b'-', b'}', ..] | [b'<', b'<', ..]);
    !(is_inner || starts_output(line) || starts_operation(line))
}

/// Whether the operation at the top level is over after this line at the margin. `None` if the line does not tell.
pub(super) fn ends_operation(line: &[u8]) -> Option<bool> {
    match line.trim_ascii_end() {
        [b'}', ..] | [b'#', b'-', b'}', ..] => Some(opened_braces(line) < 0),
        [b'#' | b'!', ..] => None,
        [b'^' | b'{', ..] | [.., b',' | b'(' | b'[' | b'=' | b':'] => Some(false),
        _ => Some(opened_braces(line) == 0),
    }
}

pub(super) fn has_no_code(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [] | [b'/', b'/', ..])
}

/// How many more braces it opens than it closes.
pub(super) fn opened_braces(line: &[u8]) -> isize {
    code(line).map(|at| isize::from(line[at] == b'{') - isize::from(line[at] == b'}')).sum()
}

/// The offsets of the bytes outside strings and before any comment.
fn code(line: &[u8]) -> impl Iterator<Item = usize> {
    let mut next = 0;
    std::iter::from_fn(move || {
        while line.get(next) == Some(&b'"') {
            next += string_len(&line[next..]);
        }
        let at = Some(next).filter(|&at| at < line.len() && !line[at..].starts_with(b"//"))?;
        next += 1;
        Some(at)
    })
}
