//! The compiler's messages, and the pass during which each was printed.

use std::fmt;

use foldhash::HashMap;

use super::{Header, Step, When};
use crate::text::lines::{line_end, line_start, next_line};
use crate::text::quote::shorten;
use crate::text::split::log::severity_start;
use crate::{Piece, words};

/// A message may quote a whole module, or its weights. It is cut after this many lines, and each line after this
/// many characters.
const MOST_LINES: usize = 60;
const LONGEST_LINE: usize = 2000;

/// How grave a message is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A remark, or a note that follows no other message.
    Remark,
    /// A warning.
    Warning,
    /// An error.
    Error,
}

/// `remark`, `warning` or `error`.
impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Remark => "remark",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// What the compiler said, as `net.py:3:1: error: op was not bufferized`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// How grave it is.
    pub severity: Severity,
    /// The line of the log on which it starts.
    pub line: usize,
    /// What stands before the severity, as `net.py:3:1`.
    pub location: Option<String>,
    /// The rest of its first line.
    pub text: String,
    /// Its lines as they were printed, with its excerpt and its notes. Very long ones are cut.
    pub full: String,
}

/// Its first line.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.full.lines().next().unwrap_or_default())
    }
}

/// A message goes on to the next that is no note, or to a blank line.
fn read(piece: &Piece) -> Vec<Message> {
    let (text, mut messages) = (piece.text(), Vec::<Message>::new());
    // How many lines the last message has, while it goes on.
    let (mut at, mut lines) = (piece.first_message.unwrap_or(text.len()), 0);
    while at < text.len() {
        let line = &text[at..line_end(text, at)];
        let short = |text: &[u8]| shorten(text.trim_ascii_end(), LONGEST_LINE);
        match severity_start(line).map(|start| line.split_at(start)) {
            Some((location, rest)) if lines == 0 || !rest.starts_with(b"note") => {
                let severity = match rest[0] {
                    b'e' => Severity::Error,
                    b'w' => Severity::Warning,
                    _ => Severity::Remark,
                };
                let said = rest.splitn(2, |&byte| byte == b':').nth(1).unwrap_or_default();
                let (location, text) = (location.strip_suffix(b": ").map(short), short(said.trim_ascii()));
                messages.push(Message { severity, line: piece.position(at).line, location, text, full: short(line) });
                lines = 1;
            }
            _ if lines == 0 || line.trim_ascii().is_empty() => lines = 0,
            _ => {
                if let Some(last) = messages.last_mut().filter(|_| lines <= MOST_LINES) {
                    last.full.extend(["\n", &if lines < MOST_LINES { short(line) } else { "…".into() }]);
                }
                lines += 1;
            }
        }
        at = next_line(text, at);
    }
    messages
}

/// The first line with which a compiler says that it has crashed.
fn crash(piece: &Piece) -> Option<Message> {
    let text = piece.text();
    let at = words::CRASH_MARKS.iter().filter_map(|mark| memchr::memmem::find(text, mark.as_bytes())).min()?;
    let full = shorten(text[line_start(text, at)..line_end(text, at)].trim_ascii(), LONGEST_LINE);
    Some(Message { severity: Severity::Error, line: piece.position(at).line, location: None, text: full.clone(), full })
}

/// Hands each message to a dump. A pass runs after its `before` dump, and before its `after` dump.
#[derive(Default)]
pub(super) struct Attribution {
    /// Those since the last dump.
    pending: Vec<Message>,
    by_dump: HashMap<usize, Vec<Message>>,
    /// The last dump, if the messages that follow it may be its own: it is a `before` dump, or has failed.
    open: Option<usize>,
    /// Failed dumps that have no error yet. With threads, MLIR holds messages back until all functions are done.
    unexplained: Vec<usize>,
    has_dumps: bool,
    /// Those that were printed outside any pass that the log shows.
    stray: Vec<Message>,
}

impl Attribution {
    /// Takes the messages of the next piece. Those of a dump's piece follow the dump.
    pub(super) fn read(&mut self, piece: &Piece) {
        // What stands before other text, and before any dump, is the build's and not the pipeline's.
        if !self.has_dumps && !piece.is_mlir() && piece.first_message.is_none() {
            self.pending.clear();
        }
        self.pending.extend(read(piece));
        if self.has_dumps && !piece.is_mlir() && !has_error(&self.pending) {
            self.pending.extend(crash(piece));
        }
    }

    pub(super) fn start_dump(&mut self, index: usize, header: &Header) {
        if header.is_inner {
            return;
        }
        if header.failed && !has_error(&self.pending) {
            self.unexplained.push(index);
        }
        let owner = if header.when == When::After { Some(index) } else { self.open };
        self.hand_over(owner, !header.failed);
        (self.open, self.has_dumps) = ((header.when == When::Before || header.failed).then_some(index), true);
    }

    fn hand_over(&mut self, owner: Option<usize>, may_explain: bool) {
        let messages = std::mem::take(&mut self.pending);
        if may_explain && has_error(&messages) && !self.unexplained.is_empty() {
            // Which error is whose is not known, so the first few that failed get them all.
            const MOST_SHARING: usize = 16;
            for failed in self.unexplained.drain(..).take(MOST_SHARING) {
                self.by_dump.entry(failed).or_default().extend(messages.iter().cloned());
            }
        } else if !messages.is_empty() {
            owner.map_or(&mut self.stray, |owner| self.by_dump.entry(owner).or_default()).extend(messages);
        }
    }

    pub(super) fn expect_no_errors(&mut self) {
        self.unexplained.clear();
    }

    /// Ends the log, and returns the messages that belong to no dump.
    pub(super) fn finish(&mut self) -> Vec<Message> {
        let owner = self.open.take();
        self.hand_over(owner, true);
        self.unexplained.clear();
        std::mem::take(&mut self.stray)
    }

    /// Gives a step its messages. Returns false if more may still come.
    pub(super) fn fill(&mut self, step: &mut Step) -> bool {
        let own = [Some(step.index), step.partner];
        if own.iter().flatten().any(|index| self.open == Some(*index) || self.unexplained.binary_search(index).is_ok())
        {
            return false;
        }
        for index in own.into_iter().flatten() {
            // A pass's `before` step is settled first, and leaves the messages for its `after` step.
            let messages =
                if step.is_repeat() { self.by_dump.get(&index).cloned() } else { self.by_dump.remove(&index) };
            step.messages.extend(messages.into_iter().flatten());
        }
        step.messages.sort_by_key(|message| message.line);
        // A `before` header cannot say that its pass is about to fail.
        step.failed |= step.header.when == When::Before && step.partner.is_none() && has_error(&step.messages);
        true
    }
}

fn has_error(messages: &[Message]) -> bool {
    messages.iter().any(|message| message.severity == Severity::Error)
}
