//! One dump, and what its pass did.

use super::{Header, Message, When};
use crate::diff::key::mix;
use crate::diff::{self, Code, Hunk, MODULE, View};
use crate::text::lines::line_end;
use crate::text::split::log::interrupts_dump;
use crate::{Piece, Position};

/// Why what is said of a dump may be wrong, or is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Where in the log the cause is.
    pub position: Position,
    /// The cause, in words.
    pub message: String,
    /// Whether the counts are certain to be wrong, as they are with no-break spaces for spaces.
    pub is_fatal: bool,
}

/// One dump of a log, and what its pass did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Which dump of the log it is, from 1.
    pub index: usize,
    /// The line of its header.
    pub line: usize,
    /// What its header says.
    pub header: Header,
    /// The full name of the operation that it shows, as `func.func`.
    pub operation: Option<String>,
    /// The symbol of that operation, without its `@`.
    pub symbol: Option<String>,
    /// How many operations it shows, at any depth.
    pub operations: usize,
    /// Whether the pass changed the IR. `None` where the log does not tell.
    pub changed: Option<bool>,
    /// Whether the pass failed: its header says so, or an error follows its `before` dump and no `after` dump does.
    pub failed: bool,
    /// What the compiler said during the pass.
    pub messages: Vec<Message>,
    /// The index of the pass's other dump, if it has both a `before` and an `after` dump.
    pub partner: Option<usize>,
    /// What is wrong with the dump's text.
    pub fault: Option<Fault>,
    pub(super) code: Code,
    header_line: Box<[u8]>,
    pub(super) dialect_changes: Vec<(Box<str>, usize)>,
    /// A hash that the dumps of one operation share, in this log and in that of another run.
    pub(super) lineage: u64,
    /// The operation before the pass and after it, where each is known.
    pub(super) states: [Option<View>; 2],
}

impl Step {
    pub(super) fn new(index: usize, header: Header, piece: &Piece, code: &Code, root: Option<usize>) -> Self {
        let view = root.map(|root| View::of(code, root, Vec::new()));
        Self {
            index,
            line: code.first_line,
            operation: root.map(|root| code.tables().name_of(root).into()),
            symbol: root.and_then(|root| code.tables().holders[root].symbol.as_deref()).map(Into::into),
            operations: view.iter().flat_map(View::entries).filter(|entry| entry.statement().name.is_some()).count(),
            changed: None,
            failed: header.failed,
            messages: Vec::new(),
            partner: None,
            fault: None,
            code: code.clone(),
            header_line: piece.text()[..piece.text().len() - piece.body().len()].into(),
            dialect_changes: Vec::new(),
            lineage: root
                .filter(|&root| code.tables().name_of(root) != MODULE)
                .map_or(0, |root| mix(code.tables().holders[root].identity, 0)),
            states: if header.when == When::Before && !header.is_inner { [view, None] } else { [None, view] },
            header,
        }
    }

    /// Takes the state after the pass. Unless all of it has been seen, only a change is certain.
    pub(super) fn settle(&mut self, after: View, is_all_seen: bool) {
        let differs = self.states[0].as_ref().is_some_and(|before| !before.is_same(&after));
        if differs || is_all_seen {
            (self.changed, self.states[1]) = (Some(differs), Some(after));
        }
    }

    /// What the pass did, as [`diff::compare`] gives it, with the lines of the log. A function is
    /// indented alike whether its text comes from its own dump or from a module's.
    pub fn diff(&self, context: usize) -> Vec<Hunk> {
        match (self.changed, &self.states) {
            (Some(true), [Some(before), Some(after)]) => diff::compare_views(before, after, context),
            _ => Vec::new(),
        }
    }

    /// The shorter of its pass's two names, as `cse`.
    pub fn name(&self) -> &str {
        self.header.argument.as_ref().unwrap_or(&self.header.pass)
    }

    /// What the pass ran on, as `func.func @main`.
    pub fn subject(&self) -> String {
        let (operation, symbol) = match &self.header.operation {
            Some(operation) => (operation.as_str(), &self.header.symbol),
            None => (self.operation.as_deref().unwrap_or_default(), &self.symbol),
        };
        symbol.as_ref().map_or_else(|| operation.into(), |symbol| format!("{operation} @{symbol}"))
    }

    /// Whether it is the `before` dump of a pass whose `after` dump tells the same.
    pub fn is_repeat(&self) -> bool {
        self.header.when == When::Before && self.partner.is_some()
    }

    /// The dump's piece of the log, with its header.
    pub fn text(&self) -> Vec<u8> {
        let tables = self.code.tables();
        [&self.header_line, &tables.text[tables.header_len..]].concat()
    }

    /// The dialects whose number of operations in the whole program differs from that at the dump before, in order of
    /// name. Each comes with its new number, which is 0 if it is gone. A function's dump changes only its own share.
    pub fn dialect_changes(&self) -> impl Iterator<Item = (&str, usize)> {
        self.dialect_changes.iter().map(|(dialect, count)| (&**dialect, *count))
    }
}

impl Fault {
    /// A line that another program printed amid the dump. A body takes nearly any text, so it is no syntax error.
    pub(super) fn of_foreign_line(piece: &Piece, code: &Code, root: usize) -> Option<Self> {
        let (tables, body) = (code.tables(), piece.body());
        let statements = &tables.holders[root].statements;
        let [start, inside] = [statements.start, statements.end.checked_sub(1)?]
            .map(|place| tables.start_of(place).saturating_sub(tables.header_len));
        let mut starts = memchr::memchr_iter(b'\n', body.get(start..inside)?).map(|at| start + at + 1);
        let at = starts.find(|&at| body[at] != b' ' && interrupts_dump(&body[at..line_end(body, at)]))?;
        let message = "this line is no part of the dump around it, so what its pass did is unknown".into();
        Some(Self { position: piece.position(at + piece.text().len() - body.len()), message, is_fatal: false })
    }

    /// `is_whole` tells whether the piece holds an operation to its end.
    pub(super) fn of(piece: &Piece, code: &Code, is_whole: bool) -> Option<Self> {
        let tables = code.tables();
        // The tables may be those of an equal dump under another header.
        let place = |at: usize| (at + piece.text().len() - piece.body().len()).saturating_sub(tables.header_len);
        let error = tables.error.as_ref().map(|(at, message)| (place(*at).min(piece.text().len()), message));
        let odd_space = |at: usize| {
            let start = piece.text()[at..].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            start.filter(|first| !first.is_ascii() && first.is_whitespace())
        };
        let (at, message, is_fatal) = match (error, error.and_then(|(at, _)| Some((at, odd_space(at)?)))) {
            (_, Some((at, space))) => (
                at,
                format!("unexpected U+{:04X}, a no-break space or its like; use a plain space", u32::from(space)),
                true,
            ),
            _ if !piece.is_mlir() => {
                (0, "the lines of this dump are not MLIR, or have another prefix than its header".into(), false)
            }
            _ if !is_whole => {
                (0, "this dump is cut off, or mixed with other output, so what its pass did is unknown".into(), false)
            }
            (Some((at, message)), _) => (at, format!("{message}; this dump's counts may be wrong"), false),
            _ => return None,
        };
        Some(Self { position: piece.position(at), message, is_fatal })
    }
}
