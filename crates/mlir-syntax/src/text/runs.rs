//! Finds runs of whole operations in a large text, so that they can be parsed apart.
//!
//! This is a guess from braces and the starts of lines. Whoever parses the runs must verify it.

use super::tokens::string_len;
use crate::Span;

/// A text that nests deeper is not cut.
const MOST_LEVELS: usize = 256;

/// A line that is longer holds weights, which are quick to parse and dear to copy.
const LONGEST_LINE: usize = 1 << 20;

/// The inside of one open brace, or the top level. A run never crosses a brace, so when a long
/// function is cut into runs, its own first and last lines are in none.
#[derive(Default)]
struct Level {
    /// The finished operations at this level that are in no run yet.
    pending: Option<Span>,
    /// The operation that is being read has a run within its region, so it cannot be in a run itself.
    holds_run: bool,
    /// A run was taken since this brace opened. What is pending then becomes a run of its own when the
    /// brace closes. Otherwise it goes with the operation that owns the brace.
    is_cut: bool,
}

impl Level {
    fn take(&mut self, runs: &mut Vec<Span>) {
        runs.extend(self.pending.take().filter(|pending| self.is_cut && !pending.is_empty()));
    }
}

/// Runs of about `size` bytes, in order. Each is of whole lines, and an operation follows it directly.
pub(crate) fn find(text: &[u8], size: usize) -> Option<Vec<Span>> {
    let (mut runs, mut levels) = (Vec::new(), vec![Level::default()]);
    let (mut start, mut cut_at, mut goes_on) = (0, 0, false);
    for end in memchr::memchr_iter(b'\n', text) {
        let line = text[start..end].trim_ascii_start();
        if line.len() > LONGEST_LINE {
            return None;
        }
        let is_top = levels.len() == 1;
        let level = levels.last_mut()?;
        if line.starts_with(b"^") {
            level.take(&mut runs);
        } else if !goes_on && (starts_operation(line) || (is_top && matches!(text[start], b'#' | b'!'))) {
            let from = level.pending.take().filter(|_| !level.holds_run).map_or(start, |pending| pending.start);
            (level.pending, level.holds_run) = (Some(from..start), false);
            if start - cut_at >= size {
                cut_at = start;
                for level in &mut levels {
                    (level.is_cut, level.holds_run) = (true, true);
                    level.take(&mut runs);
                }
                let level = levels.last_mut()?;
                (level.pending, level.holds_run) = (Some(start..start), false);
            }
        }
        let code = follow_braces(line, &mut levels, &mut runs)?.trim_ascii_end();
        if !code.is_empty() {
            goes_on = matches!(code, [.., b',' | b'=' | b'(' | b'['] | [.., b'-', b'>'])
                || (code.ends_with(b":") && code[0] != b'^');
        }
        start = end + 1;
    }
    levels.first_mut()?.take(&mut runs);
    Some(runs)
}

/// Returns the line without its comment.
fn follow_braces<'t>(line: &'t [u8], levels: &mut Vec<Level>, runs: &mut Vec<Span>) -> Option<&'t [u8]> {
    let mut at = 0;
    while let Some(len) = line[at..].iter().position(|byte| matches!(byte, b'{' | b'}' | b'"' | b'/')) {
        at += len;
        match line[at..] {
            [b'"', ..] => at += string_len(&line[at..]) - 1,
            [b'/', b'/', ..] => return Some(&line[..at]),
            [b'{', ..] => (levels.len() < MOST_LEVELS).then(|| levels.push(Level::default()))?,
            [b'}', ..] => levels.pop()?.take(runs),
            _ => {}
        }
        at += 1;
    }
    Some(line)
}

/// `%x = dialect.name`, `dialect.name`, or either in the generic form.
fn starts_operation(line: &[u8]) -> bool {
    let results = line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"%_$.-:, ".contains(byte)).count();
    let rest = match line {
        [b'%', ..] => line[results..].strip_prefix(b"=").unwrap_or_default().trim_ascii_start(),
        _ => line,
    };
    let name = rest.strip_prefix(b"\"").unwrap_or(rest);
    let dialect = name.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    name.first().is_some_and(u8::is_ascii_alphabetic) && name.get(dialect) == Some(&b'.')
}
