//! What one line of a log is. A line comes without its line break.

use crate::text::lines::{contains, starts_operation};
use crate::text::tokens::string_len;
use crate::words::{BUILTIN_MODULES, SEVERITIES, is_among};

/// How a dump header starts and ends. The second is that of `-debug`, and of releases before LLVM 13.
const HEADERS: [(&str, &str); 2] = [("// -----// ", "//----- //"), ("// *** ", "***")];

/// The parts of `// -----// Pipeliner internal IR Dump After: Expand`, or of an ordinary header.
pub(crate) struct HeaderText<'t> {
    /// The words before `IR Dump`. Only a pass that prints a dump from within itself writes any.
    pub(crate) owner: &'t [u8],
    /// What follows `IR Dump`.
    pub(crate) title: &'t [u8],
    /// What a whole header ends with.
    pub(crate) end: &'static str,
}

impl<'t> HeaderText<'t> {
    pub(crate) fn of(line: &'t [u8]) -> Option<Self> {
        const LONGEST_OWNER: usize = 80;
        const WORDS: &[u8] = b"IR Dump ";
        let (rest, end) = HEADERS.iter().find_map(|(start, end)| Some((line.strip_prefix(start.as_bytes())?, *end)))?;
        let (owner, rest) =
            rest.split_at((0..rest.len().min(LONGEST_OWNER)).find(|&at| rest[at..].starts_with(WORDS))?);
        let title = rest[WORDS.len()..].trim_ascii_end();
        let says_when = title.starts_with(b"After") || title.starts_with(b"Before");
        (owner.is_empty() || says_when).then_some(Self { owner, title, end })
    }

    /// Whether it runs to the end of its line, and so is in no string.
    fn ends_line(&self) -> bool {
        let has_operation = self.title.ends_with(b")") && contains(self.title, self.end);
        self.title.ends_with(self.end.as_bytes())
            || has_operation
            || !(self.owner.is_empty() || self.title.contains(&b'"'))
    }
}

/// Where a dump header starts. It may follow a logger's prefix, or the last bytes of a dump that was cut off.
pub(crate) fn dump_header(line: &[u8]) -> Option<usize> {
    let at = memchr::memchr_iter(b'/', line).find(|&at| line[at..].starts_with(b"// "))?;
    let (before, header) = (&line[..at], HeaderText::of(&line[at..])?);
    (before.trim_ascii().is_empty() || (header.ends_line() && !contains(before, "//"))).then_some(at)
}

/// Whether it is as `a.mlir:1:2: error: ...`, with any location or none.
pub(super) fn is_message(line: &[u8]) -> bool {
    severity_start(line).is_some()
}

/// Where the `error:` of a message is, or its like.
pub(crate) fn severity_start(line: &[u8]) -> Option<usize> {
    const LONGEST_LOCATION: usize = 16 << 10;
    if matches!(line, [b'%' | b'#' | b'!' | b'^' | b'}' | b' ' | b'\t', ..]) {
        return None;
    }
    let start = &line[..line.len().min(LONGEST_LOCATION)];
    let after_colons = code(start).filter(|&at| start[at..].starts_with(b": ")).map(|at| at + 2);
    [0].into_iter()
        .chain(after_colons)
        .find(|&at| SEVERITIES.iter().any(|word| start[at..].starts_with(word.as_bytes())))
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

/// Whether it starts printed IR amid other text: a module with its aliases, or a function.
pub(crate) fn starts_dump(line: &[u8]) -> bool {
    let is_function = || line.trim_ascii_end().ends_with(b"{") && line.contains(&b'@') && starts_operation(line);
    starts_output(line) || (!matches!(line, [b'%' | b' ' | b'\t', ..]) && is_function())
}

/// Whether a foreign line is plainly a logger's, and no slip in a file of IR: it starts with a time, a `[tag]`,
/// a rule such as `===`, or a word such as `INFO:`, or it announces something with a colon.
pub(crate) fn is_logged(line: &[u8]) -> bool {
    let first = line.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let is_stamp = matches!(first, [b'0'..=b'9' | b'[', ..] | [b'A'..=b'Z', b'0'..=b'9', ..]) || first.contains(&b':');
    let is_rule =
        matches!(line, [b'=', b'=', ..] | [b'-', b'-', b'-', ..] | [b'*', b'*', ..] | [b'#', b' ' | b'#', ..]);
    is_stamp || is_rule || (!first.is_empty() && line.trim_ascii_end().ends_with(b":"))
}

/// Whether a line amid a dump is plainly another program's, as `Collecting numpy` and `#9 DONE` are.
#[cfg(feature = "diff")]
pub(crate) fn interrupts_dump(line: &[u8]) -> bool {
    let is_other = matches!(line, [b'A'..=b'Z', ..] | [b'#', b'0'..=b'9', ..]) || is_logged(line);
    is_other && !line[0].is_ascii_whitespace() && is_foreign(line) && !has_no_code(line) && !is_message(line)
}

/// Whether a line at the margin can be no part of printed IR, as `Stack dump:` and `#10 0x7f` cannot.
pub(crate) fn is_foreign(line: &[u8]) -> bool {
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

pub(crate) fn has_no_code(line: &[u8]) -> bool {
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
