//! A comment moves with the code that it was aligned with, and any other stays where its author put it.
//! Many authors keep their CHECK lines at the margin.

use crate::Span;

/// A line of code, or a comment on a line of its own.
pub(super) struct Row {
    /// What stands before its text.
    pub(super) blanks: Span,
    /// The width of those blanks.
    pub(super) written: usize,
    /// The indent that code gets. A comment has none yet.
    pub(super) placed: Option<usize>,
    /// It starts with a closing bracket.
    pub(super) closes: bool,
}

impl Row {
    /// Whether it is code that tells a comment nothing which the line above does not.
    pub(super) fn repeats(&self, above: &Self) -> bool {
        self.placed.is_some() && (self.written, self.placed) == (above.written, above.placed)
    }
}

/// Gives each comment among `rows` to `put`, with its indent.
pub(super) fn place(rows: &[Row], mut put: impl FnMut(&Row, usize)) {
    // The last line of code, and before it each line that it is indented under.
    let mut outline: Vec<&Row> = Vec::new();
    for group in rows.split_inclusive(|row| row.placed.is_some()) {
        let below = group.last().filter(|row| row.placed.is_some());
        for comment in group.iter().filter(|row| row.placed.is_none()) {
            let above = outline.binary_search_by_key(&comment.written, |row| row.written).ok();
            // A comment at the margin is not aligned with the function around it just because that starts there.
            let above = above.filter(|&at| comment.written > 0 || at + 1 == outline.len()).map(|at| outline[at]);
            let below = below.filter(|row| row.written == comment.written);
            let code = if below.is_some_and(|row| row.closes) { above.or(below) } else { below.or(above) };
            put(comment, code.and_then(|row| row.placed).unwrap_or(comment.written));
        }
        if let Some(code) = below {
            outline.truncate(outline.partition_point(|row| row.written < code.written));
            outline.push(code);
        }
    }
}
