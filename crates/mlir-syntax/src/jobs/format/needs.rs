//! The white space that a lit test depends on.

use crate::text::lines::{comment_start, contains, lines, mark_len};
use crate::text::split::markers;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Needs {
    /// FileCheck compares the spaces of patterns.
    pub(super) strict_whitespace: bool,
    /// A pattern names the column of some code in the file.
    pub(super) columns: bool,
}

impl Needs {
    /// `texts` are the pieces of a file, in order.
    pub(super) fn of<'t>(texts: impl IntoIterator<Item = &'t [u8]>) -> Self {
        let (mut needs, mut is_test) = (Self::default(), false);
        for text in texts {
            is_test |= contains(text, "RUN:");
            if !is_test {
                continue;
            }
            let text = &text[mark_len(text)..];
            for line in lines(text).map(|line| &text[line]) {
                match markers::command(line) {
                    Some(command) => needs.strict_whitespace |= contains(command, "-strict-whitespace"),
                    None => needs.columns |= pattern(line).is_some_and(names_a_column),
                }
            }
        }
        needs
    }
}

/// FileCheck takes any word as a prefix, so only the colon is certain.
pub(super) fn may_hold_directive(line: &[u8]) -> bool {
    comment_start(line).is_some_and(|comment| line[comment..].contains(&b':'))
}

/// What follows a first word such as `CHECK-NEXT:` in a line's comment.
fn pattern(line: &[u8]) -> Option<&[u8]> {
    let comment = line[comment_start(line)? + 2..].trim_ascii_start();
    let (word, rest) = comment.split_at(memchr::memchr(b':', comment)?);
    (word.first()?.is_ascii_uppercase() && !word.contains(&b' ')).then(|| &rest[1..])
}

/// As `[[@LINE+1]]:5`, `test.mlir":12:5`, `{{.*}}:12:5` and a bare `12:5` do.
fn names_a_column(pattern: &[u8]) -> bool {
    let has_line_variable = contains(pattern, "@LINE");
    memchr::memchr_iter(b':', pattern).filter(|&at| pattern.get(at + 1).is_some_and(u8::is_ascii_digit)).any(|at| {
        let digits = pattern[..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let before = &pattern[..at - digits];
        match digits {
            0 => has_line_variable && before.ends_with(b"]]"),
            _ => {
                before == b" "
                    || ["mlir:", "mlir\":", "}}:", "}}\":"].iter().any(|file| before.ends_with(file.as_bytes()))
            }
        }
    })
}
