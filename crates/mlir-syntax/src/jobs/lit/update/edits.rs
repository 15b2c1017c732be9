//! Adds and removes the lines of directives, and leaves all else as it is.

use crate::Span;
use crate::jobs::lit::directive::Directive;
use crate::jobs::lit::prose::{Look, look};
use crate::text::lines::{comment_start, contains, line_end, line_start, mark_len, next_line, with_blanks};

/// A replacement, and the case that it serves.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub(super) span: Span,
    pub(super) text: String,
    pub(super) case: usize,
}

/// Where a byte of an edited text came from.
pub(super) enum Origin {
    Source(usize),
    /// An edit for this case.
    Written(usize),
}

/// Insertions at one place keep their order.
pub(super) fn sort(edits: &mut [Edit]) {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
}

/// A range of the text after the sorted edits, which lie within it.
pub(super) fn apply(text: &[u8], range: Span, edits: &[Edit]) -> Vec<u8> {
    let (mut edited, mut at) = (Vec::new(), range.start);
    for edit in edits {
        edited.extend(&text[at..edit.span.start.max(at)]);
        edited.extend(edit.text.as_bytes());
        at = at.max(edit.span.end);
    }
    edited.extend(&text[at..range.end.max(at)]);
    edited
}

/// Traces an offset in what [`apply`] gave.
pub(super) fn origin(start: usize, edits: &[Edit], mut offset: usize) -> Origin {
    let mut at = start;
    for edit in edits {
        let Some(past) = offset.checked_sub(edit.span.start.saturating_sub(at)) else { break };
        let Some(past) = past.checked_sub(edit.text.len()) else { return Origin::Written(edit.case) };
        (offset, at) = (past, at.max(edit.span.end));
    }
    Origin::Source(at + offset)
}

/// Joins the sorted edits that touch, and drops those that change nothing.
pub(super) fn merge(text: &[u8], edits: Vec<Edit>) -> Vec<(Span, String)> {
    let mut merged: Vec<(Span, String)> = Vec::new();
    for edit in edits {
        match merged.last_mut().filter(|(span, _)| span.end >= edit.span.start) {
            Some((span, new)) => {
                span.end = span.end.max(edit.span.end);
                *new += &edit.text;
            }
            None => merged.push((edit.span, edit.text)),
        }
    }
    for (span, new) in &mut merged {
        if span.end == text.len() && !text.is_empty() && !text.ends_with(b"\n") {
            new.truncate(new.trim_end_matches(['\r', '\n']).len());
        }
    }
    merged.retain(|(span, new)| text[span.clone()] != *new.as_bytes());
    merged
}

/// The lines of a test, as far as they may come and go.
pub(super) struct Source<'t> {
    pub(super) text: &'t [u8],
    pub(super) line_break: &'static str,
    /// From each comment such as `expected-error @+2` to the line that it counts to, as the starts of
    /// both lines. No line may come or go between them. They are sorted and do not overlap.
    counted: Vec<Span>,
}

impl<'t> Source<'t> {
    pub(super) fn new(text: &'t [u8]) -> Self {
        let after = |&at: &usize| Some(next_line(text, at)).filter(|&next| next < text.len());
        let starts: Vec<usize> = std::iter::successors(Some(0), after).collect();
        let line = |index: usize| &text[starts[index]..line_end(text, starts[index])];
        let mut counted: Vec<Span> = Vec::new();
        let mut spans: Vec<_> = (0..starts.len())
            .filter_map(|index| {
                let target = index.saturating_add_signed(counted_lines(line(index))?).min(starts.len() - 1);
                Some(starts[index.min(target)]..starts[index.max(target)])
            })
            .collect();
        spans.sort_by_key(|span| span.start);
        for span in spans {
            match counted.last_mut().filter(|last| last.end >= span.start) {
                Some(last) => last.end = last.end.max(span.end),
                None => counted.push(span),
            }
        }
        Self { text, line_break: if text[line_end(text, 0)..].starts_with(b"\r\n") { "\r\n" } else { "\n" }, counted }
    }

    fn counted_over(&self, line: usize) -> Option<&Span> {
        self.counted.get(self.counted.partition_point(|span| span.end < line)).filter(|span| span.start < line)
    }

    /// Where lines can be put that should stand directly above the line of a byte.
    pub(super) fn place_above(&self, at: usize) -> usize {
        let line = line_start(self.text, at);
        self.counted_over(line).map_or(line, |span| span.start).max(mark_len(self.text))
    }

    pub(super) fn indent_at(&self, line: usize) -> String {
        String::from_utf8_lossy(&self.text[with_blanks(self.text, line..line)]).into()
    }

    /// What to delete so that a directive is gone. Code and prose before it stay. One that is outside
    /// a comment, shares its line with an `expected-*`, or is the middle of a sentence, cannot go.
    pub(super) fn removal(&self, directive: &Directive) -> Option<Span> {
        let (text, name) = (self.text, directive.name.start);
        let line = line_start(text, name).max(mark_len(text));
        let comment = line + comment_start(&text[line..name])?;
        if names_expectation(&text[name..directive.end]) {
            return None;
        }
        let is_alone = text[comment..name].iter().all(|byte| b"/ \t".contains(byte));
        if !is_alone && look(&String::from_utf8_lossy(&text[directive.pattern.clone()])) <= Look::Words {
            return None;
        }
        let start = with_blanks(text, if is_alone { comment..comment } else { name..name }).start;
        Some(match start == line {
            true if self.counted_over(line).is_none() => line..next_line(text, name),
            true => comment + 2..directive.end,
            false => start..directive.end,
        })
    }
}

fn names_expectation(text: &[u8]) -> bool {
    ["error", "note", "remark", "warning"].iter().any(|severity| contains(text, &format!("expected-{severity}")))
}

/// How many lines further an `expected-*` comment points. Those with `@below` and `@above` form a
/// chain, in which each holds on to its neighbour.
fn counted_lines(line: &[u8]) -> Option<isize> {
    let rest = &line[memchr::memmem::find(line, b"expected-")?..];
    let rest = rest[rest.iter().position(|byte| b"@{".contains(byte))?..].strip_prefix(b"@")?;
    let len = rest.iter().take_while(|byte| b"+-0123456789".contains(byte)).count();
    match rest {
        [b'b', ..] => Some(1),
        [b'a', ..] => Some(-1),
        _ => str::from_utf8(&rest[..len]).ok()?.parse().ok(),
    }
}
