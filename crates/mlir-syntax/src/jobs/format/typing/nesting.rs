//! The brackets that are open after some lines, and where the next line belongs within them.

use super::shape::{Start, defines_alias, is_plain_start};
use crate::jobs::format::rules::{FARTHEST_ALIGNMENT, STEP, closes_bracket};
use crate::words;

/// An open bracket, or the top level. The numbers are indents.
#[derive(Clone, Copy)]
struct Level {
    closer: u8,
    /// It is a `{` that ends its line, and so may hold operations.
    is_block: bool,
    /// Of the line that opened it.
    head: usize,
    /// Of its closing bracket and its labels.
    edge: usize,
    /// Of its operations.
    body: usize,
    /// Of any other line.
    further: usize,
    /// An operation has started in it, since the last label.
    in_operation: bool,
    /// An operation in it, or in a level around it, has no dialect prefix.
    is_unprefixed: bool,
    /// That operation has an `@` in its first line.
    has_symbol: bool,
}

pub(super) struct Nesting {
    /// The innermost level. At first it is the one in which reading starts.
    level: Level,
    outer: Vec<Level>,
    /// The `,`, `=`, `:` or `>` of a `->` that ends the last line.
    connector: Option<u8>,
}

impl Level {
    fn block(body: usize) -> Self {
        let edge = body.saturating_sub(STEP);
        let (in_operation, is_unprefixed, has_symbol) = Default::default();
        Self {
            closer: b'}',
            is_block: true,
            head: edge,
            edge,
            body,
            further: body,
            in_operation,
            is_unprefixed,
            has_symbol,
        }
    }
}

impl Nesting {
    /// For lines of which the first has this indent.
    pub(super) fn new(indent: usize) -> Self {
        Self { level: Level::block(indent), outer: Vec::new(), connector: None }
    }

    /// The levels, from the innermost on.
    fn levels(&self) -> impl Iterator<Item = &Level> {
        std::iter::once(&self.level).chain(self.outer.iter().rev())
    }

    fn block(&self) -> &Level {
        self.levels().find(|level| level.is_block).unwrap_or(&self.level)
    }

    fn starts_operation(&self, code: &[u8]) -> bool {
        let (start, level) = (Start::of(code), &self.level);
        match (start.has_results, is_plain_start(code)) {
            // It also ends an operation that was left half-typed.
            (true, true) => true,
            _ if !level.is_block || self.connector == Some(b'=') => false,
            (false, true) => true,
            _ if self.connector.is_some() => false,
            (true, false) => start.is_name() || start.rest.is_empty(),
            _ if matches!(code, [b'#' | b'!', ..]) => self.outer.is_empty() && level.body == 0 && defines_alias(code),
            _ if !start.is_name() || words::is_among(start.word, words::CLAUSES) => code.starts_with(b"{-#"),
            _ if !level.in_operation => !start.rest.starts_with(b":"),
            _ if start.rest.starts_with(b"@") || words::is_among(start.word, words::UNPREFIXED_OPERATIONS) => true,
            _ => level.is_unprefixed && !start.rest.starts_with(b"("),
        }
    }

    fn is_label(&self, code: &[u8]) -> bool {
        code.starts_with(b"^") && self.level.is_block && self.connector.is_none()
    }

    /// Whether a line goes on with an operation, and is deeper than it. `fmt` leaves such a line alone.
    pub(super) fn is_aligned(&self, code: &[u8], indent: usize) -> bool {
        let block = self.block();
        let goes_on = !(self.starts_operation(code) || self.is_label(code) || closes_bracket(code));
        goes_on && block.in_operation && indent > block.body
    }

    /// The indent of an empty line.
    pub(super) fn guess(&self) -> usize {
        let is_complete = self.level.is_block && self.level.in_operation && self.connector.is_none();
        if is_complete { self.level.body } else { self.level.further }
    }

    /// The indent of a line of code that now has `indent`.
    pub(super) fn place(&self, code: &[u8], indent: usize) -> usize {
        let level = &self.level;
        // As `case 2 {` does, or the `{` of a function on a line of its own.
        let is_branch = code.ends_with(b"{") && words::is_among(Start::of(code).word, words::BRANCHES);
        let heads_region = level.is_block && (is_branch || (code == b"{" && level.has_symbol));
        let closer = if code.starts_with(b"#-}") { Some(&b'}') } else { code.first() };
        match closer.and_then(|&closer| self.closed_by(closer)) {
            Some(depth) => self.levels().nth(depth).unwrap_or(level).edge,
            None if may_count_results(code) => indent,
            None if self.is_label(code) => level.edge,
            None if self.starts_operation(code) || heads_region => self.block().body,
            None if self.is_aligned(code, indent) => indent,
            None => level.further,
        }
    }

    /// How many levels out the one is that a bracket closes. Only `}` leaves a block, and only `>` heeds a `<`.
    fn closed_by(&self, closer: u8) -> Option<usize> {
        let stops = |(_, level): &(usize, &Level)| level.closer == closer || level.is_block || closer == b'>';
        self.levels().enumerate().find(stops).filter(|(_, level)| level.closer == closer).map(|(depth, _)| depth)
    }

    /// Takes in a line of code.
    pub(super) fn read(&mut self, code: &[u8], indent: usize) {
        let is_label = self.is_label(code);
        if code.is_empty() {
            return;
        } else if self.starts_operation(code) {
            self.start_operation(code, indent);
        } else if is_label {
            (self.level.in_operation, self.level.further) = (false, self.level.body);
        } else if self.is_aligned(code, indent) || !(self.block().in_operation || closes_bracket(code)) {
            self.level.further = indent;
        }
        let mut head = indent;
        for (at, &byte) in code.iter().enumerate() {
            let (before, after) = (&code[..at], &code[at + 1..]);
            match byte {
                // A comparison, or an arrow.
                b'<' if matches!(after, [b' ' | b'=', ..] | [b'-', b' ', ..]) => {}
                b'>' if before.ends_with(b"-") || (before.ends_with(b" ") && after.starts_with(b"=")) => {}
                b'(' | b'[' | b'{' | b'<' => self.open(byte, before, after, indent, head),
                b')' | b']' | b'}' | b'>' => head = self.close(byte, indent).unwrap_or(head),
                _ => {}
            }
        }
        let connects = matches!(code, [.., b',' | b'=' | b':'] | [.., b'-', b'>']);
        self.connector = code.last().copied().filter(|_| connects && !(code.ends_with(b":") && self.ends_label(code)));
    }

    /// A label's arguments may take several lines.
    fn ends_label(&self, code: &[u8]) -> bool {
        !self.level.in_operation && (code.starts_with(b"^") || code.ends_with(b"):"))
    }

    fn start_operation(&mut self, code: &[u8], indent: usize) {
        while !self.level.is_block {
            self.leave(0);
        }
        let (start, level) = (Start::of(code), &mut self.level);
        if !level.in_operation && indent == level.head + STEP {
            // The region hangs under the line with its `{`, as `linalg.reduce` prints it.
            level.edge = level.head;
        }
        if !start.word.is_empty() && !words::is_among(start.word, words::CORE_OPERATIONS) {
            level.is_unprefixed |= !start.word.contains(&b'.');
        }
        (level.body, level.further, level.in_operation) = (indent, indent + STEP, true);
        level.has_symbol = code.contains(&b'@');
    }

    fn open(&mut self, opener: u8, before: &[u8], after: &[u8], indent: usize, head: usize) {
        // Deeper nesting than this is a constant, or no code at all.
        const MOST_LEVELS: usize = 256;
        if self.outer.len() == MOST_LEVELS {
            return;
        }
        let is_block = opener == b'{' && (after.is_empty() || after == b"-#");
        let owner = self.block();
        let starts_dictionary = |end: &str| before.trim_ascii_end().ends_with(end.as_bytes());
        let is_region = is_block
            && owner.in_operation
            && matches!(self.level.closer, b'}' | b')')
            && !["=", "attributes"].into_iter().any(starts_dictionary);
        let edge = if is_region { owner.body } else { head };
        let column = before.len() + 1 + after.len() - after.trim_ascii_start().len();
        let is_aligned = !is_block && !after.is_empty() && column <= FARTHEST_ALIGNMENT;
        let inner = Level {
            closer: if opener == b'(' { b')' } else { opener + 2 },
            is_block,
            head,
            further: if is_aligned { indent + column } else { edge + STEP },
            is_unprefixed: owner.is_unprefixed,
            ..Level::block(edge + STEP)
        };
        self.outer.push(std::mem::replace(&mut self.level, inner));
    }

    /// Returns the indent of the line that opened what it closes.
    fn close(&mut self, closer: u8, indent: usize) -> Option<usize> {
        let depth = self.closed_by(closer)?;
        (0..depth).for_each(|_| self.leave(indent));
        let head = self.level.head;
        self.leave(indent);
        Some(head)
    }

    /// If the level was opened before reading started, its operation is taken to have the indent of this line.
    fn leave(&mut self, indent: usize) {
        let unseen = Level { in_operation: true, further: indent + STEP, ..Level::block(indent) };
        self.level = self.outer.pop().unwrap_or(unseen);
    }
}

/// Whether the colon that was just typed may be that of `%pair:2 = ...`.
fn may_count_results(code: &[u8]) -> bool {
    matches!(code, [b'%', .., before, b':'] if *before != b' ') && !code.contains(&b'=')
}
