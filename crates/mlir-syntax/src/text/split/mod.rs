//! Decides where a piece ends, from the text alone. docs/reading.md states the rules for users.

pub(crate) mod clean;
pub(crate) mod log;
pub(crate) mod markers;
mod prefix;
mod repeats;

use markers::Markers;
use repeats::Repeats;

use super::lines::{mark_len, starts_operation};
use crate::Span;

/// What the earlier pieces of a file mean for those to come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Context {
    markers: Markers,
    /// A dump header has been seen, or printed output has started again.
    is_log: bool,
    /// The next piece starts with a header that has other text before it on its line.
    header_follows_text: bool,
}

/// What the splitter has learnt about a piece.
pub(crate) struct Description {
    /// Without its line break.
    pub(crate) header: Option<Span>,
    pub(crate) is_mlir: bool,
    /// Where the first of the compiler's messages in it starts.
    pub(crate) first_message: Option<usize>,
}

/// An end that a later line may still call off.
#[derive(Clone, Copy)]
enum Pending {
    /// Printed output or foreign text starts here, unless this line is the excerpt of a message.
    Restart(usize),
    /// A marker ends here, unless the code after it goes on with a region that is open.
    Marker(usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Line {
    Blank,
    Message,
    /// A message that ends in `see current operation:`.
    MessageBeforeBody,
    #[default]
    Other,
}

/// Looks for the end of one piece, in a text that may still grow.
#[derive(Default)]
pub(crate) struct Splitter {
    context: Context,
    header: Option<Span>,
    /// Where the next line starts, and how far it is known to have no end.
    line_start: usize,
    searched: usize,
    previous: Line,
    pending: Option<Pending>,
    has_operation: bool,
    /// The last operation at the top level is complete.
    is_closed: bool,
    after_message: bool,
    first_message: Option<usize>,
    /// Its first line with code is a logger's.
    starts_logged: bool,
    /// Whether the first line with code is foreign: no IR and no message, as a timing report is.
    starts_foreign: Option<bool>,
    /// It is a file of an archive whose name, such as `library.c`, says that it is no MLIR.
    is_other_language: bool,
    precedes_header: bool,
    /// How many braces are open after how many bytes. They are counted only at a marker.
    braces: (isize, usize),
    repeats: Repeats,
}

impl Splitter {
    pub(crate) fn new(context: Context) -> Self {
        Self { context, ..Self::default() }
    }

    /// What is known of the piece, and the context of the next.
    pub(crate) fn finish(self) -> (Description, Context) {
        let is_foreign = self.is_foreign() || (self.starts_foreign == Some(true) && self.precedes_header);
        let is_mlir = !is_foreign && !self.is_other_language;
        (Description { is_mlir, header: self.header, first_message: self.first_message }, self.context)
    }

    fn is_foreign(&self) -> bool {
        self.starts_foreign == Some(true) && self.context.is_log
    }

    /// The length of the piece that starts `text`, or `None` if more text is needed to tell. Each
    /// call must give the text of the one before, with more after it.
    pub(crate) fn find_end(&mut self, text: &[u8], is_complete: bool) -> Option<usize> {
        while self.line_start < text.len() {
            let (end, next) = match memchr::memchr2(b'\n', b'\r', &text[self.searched..]).map(|at| self.searched + at) {
                Some(end) if text[end..].starts_with(b"\r\n") => (end, end + 2),
                Some(end) if text[end] == b'\n' || end + 1 < text.len() || is_complete => (end, end + 1),
                None if is_complete => (text.len(), text.len()),
                unsure => {
                    self.searched = unsure.unwrap_or(text.len());
                    return None;
                }
            };
            let start = if self.line_start == 0 { mark_len(text) } else { self.line_start };
            if let Some(end) = self.read_line(text, start..end, next) {
                return Some(end);
            }
            (self.line_start, self.searched) = (next, next);
        }
        is_complete.then(|| self.pending.map_or(text.len(), |(Pending::Restart(end) | Pending::Marker(end))| end))
    }

    fn read_line(&mut self, text: &[u8], span: Span, next: usize) -> Option<usize> {
        let line = &text[span.clone()];
        let has_slash = memchr::memchr(b'/', line).is_some();
        let header = if has_slash { log::dump_header(line) } else { None };
        match self.pending {
            Some(Pending::Restart(end)) if !log::is_caret(line) => return Some(self.restart(end)),
            Some(Pending::Marker(end)) if header.is_some() || markers::is_at_margin(line) => return Some(end),
            Some(Pending::Marker(_)) if log::has_no_code(line) => return None,
            Some(Pending::Marker(end)) if !matches!(line, [b' ' | b'\t' | b'}', ..]) => return Some(end),
            _ => self.pending = None,
        }
        if let Some(at) = header {
            return self.follow_header(&line[..at], span);
        }
        if has_slash && self.context.markers.starts_part(line) {
            self.is_other_language |= self.line_start == 0 && markers::names_other_language(line);
            return (self.line_start > 0).then_some(self.line_start);
        }
        if has_slash && self.context.markers.splits_at(line) {
            if !self.context.markers.are_a_guess() || !self.is_within_braces(&text[..next]) {
                return Some(next);
            }
            self.pending = Some(Pending::Marker(next));
            return None;
        }
        if self.context.markers.are_in_doubt()
            && let Some(end) = self.repeats.follow(line, next)
        {
            self.context.markers.end_doubt();
            return Some(end);
        }
        self.follow_output(line)
    }

    /// `before` is what stands before the header on the line at `span`.
    fn follow_header(&mut self, before: &[u8], span: Span) -> Option<usize> {
        self.precedes_header = true;
        if !before.trim_ascii().is_empty() {
            let is_foreign = log::is_foreign(before.trim_ascii_start());
            if is_foreign && self.is_after_dump() {
                return Some(self.line_start);
            }
            self.starts_foreign.get_or_insert(is_foreign);
            self.context.header_follows_text = true;
            return Some(span.start + before.len());
        }
        if self.line_start > 0 {
            return Some(self.line_start);
        }
        (self.header, self.context.is_log) = (Some(span.start + before.len()..span.end), true);
        // That text may be a logger's prefix, which the dump's lines then have too. They are no MLIR as they stand.
        self.starts_foreign = (!std::mem::take(&mut self.context.header_follows_text)).then_some(false);
        None
    }

    fn is_after_dump(&self) -> bool {
        self.context.is_log && self.has_operation && self.is_closed
    }

    /// Ends the piece where printed output starts again, and where foreign text starts or ends.
    fn follow_output(&mut self, line: &[u8]) -> Option<usize> {
        let previous = std::mem::take(&mut self.previous);
        if line.trim_ascii_start().is_empty() {
            self.previous = Line::Blank;
        } else if log::is_caret(line) {
            self.after_message = true;
        } else if matches!(line, [b' ' | b'\t', ..] | [b'/', b'/', ..]) || previous == Line::MessageBeforeBody {
            self.is_closed &= previous != Line::MessageBeforeBody;
            // Of indented lines, only text that trails a whole dump starts anything, as that of `-debug` does.
            let trails_dump = previous == Line::Blank && self.is_after_dump() && !self.after_message;
            let starts_piece = self.line_start == 0 && self.context.is_log;
            if (trails_dump || starts_piece) && !log::has_no_code(line) && !starts_operation(line) {
                self.starts_foreign.get_or_insert(true);
                return trails_dump.then_some(self.line_start);
            }
        } else if log::is_message(line) {
            if self.is_foreign() {
                return Some(self.line_start);
            }
            let body_follows = line.trim_ascii_end().ends_with(b"see current operation:");
            self.previous = if body_follows { Line::MessageBeforeBody } else { Line::Message };
            self.after_message = true;
            self.first_message.get_or_insert(self.line_start);
            self.starts_foreign.get_or_insert(false);
        } else {
            return self.follow_code(line, previous);
        }
        None
    }

    fn follow_code(&mut self, line: &[u8], previous: Line) -> Option<usize> {
        let may_end = self.after_message || (self.context.is_log && self.is_closed);
        let closes_nothing =
            (previous == Line::Blank && self.is_after_dump()) || (self.line_start == 0 && self.context.is_log);
        let is_foreign = (may_end || self.starts_foreign.is_none())
            && (log::is_foreign(line) || (closes_nothing && line[0] == b'}'));
        if self.starts_foreign.is_none() {
            (self.starts_foreign, self.starts_logged) = (Some(is_foreign), is_foreign && log::is_logged(line));
        }
        if (self.starts_logged || self.is_foreign()) && log::starts_dump(line) && previous != Line::Message {
            self.context.is_log = true;
            return Some(self.line_start);
        }
        if self.is_foreign() {
            return None;
        }
        let follows_dump = self.context.is_log && self.has_operation && previous == Line::Blank;
        if (may_end && is_foreign) || ((self.after_message || follows_dump) && log::starts_output(line)) {
            if previous != Line::Message {
                return Some(self.restart(self.line_start));
            }
            self.pending = Some(Pending::Restart(self.line_start));
            return None;
        }
        if matches!(line[0], b'%' | b'"' | b'_' | b'a'..=b'z' | b'A'..=b'Z') {
            self.has_operation = true;
            self.after_message &= !line.trim_ascii_end().ends_with(b"{");
        }
        if self.context.is_log {
            self.is_closed = log::ends_operation(line).unwrap_or(self.is_closed);
        }
        None
    }

    fn restart(&mut self, end: usize) -> usize {
        self.starts_foreign = Some(self.starts_logged);
        self.context.is_log = true;
        end
    }

    fn is_within_braces(&mut self, text: &[u8]) -> bool {
        let (open, counted) = self.braces;
        let more: isize = text[counted..].split(|byte| b"\r\n".contains(byte)).map(log::opened_braces).sum();
        self.braces = (open + more, text.len());
        self.braces.0 > 0
    }
}

/// The pieces of a whole text. Each comes with whether it is MLIR, and there is at least one.
pub(crate) fn spans(text: &[u8]) -> Vec<(Span, bool)> {
    let (mut spans, mut context, mut start) = (Vec::new(), Context::default(), 0);
    while start < text.len() || spans.is_empty() {
        let mut splitter = Splitter::new(context);
        let end = splitter.find_end(&text[start..], true).map_or(text.len(), |len| start + len);
        let (description, after) = splitter.finish();
        spans.push((start..end, description.is_mlir));
        (start, context) = (end, after);
    }
    spans
}

/// Whether moving a comment to or from the margin may change where pieces end.
pub(crate) fn depends_on_indent(comment: &[u8]) -> bool {
    markers::is_at_margin(comment) || comment.starts_with(markers::PART)
}
