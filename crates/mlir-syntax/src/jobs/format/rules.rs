//! Where each line of code belongs. docs/formatting.md states the rules for users.

use super::roles::{Bracket, Continuation, Line, Role, Structure};
use crate::Document;

/// One level, as MLIR's printer indents.
pub(super) const STEP: usize = 2;

/// A line is not aligned under a bracket that stands further than this from the start of its own.
pub(super) const FARTHEST_ALIGNMENT: usize = 60;

pub(super) struct Layout<'t> {
    text: &'t [u8],
    structure: Structure,
    /// Where the top level stands.
    margin: usize,
    /// The indent of each line: at first as written, then as placed.
    placed: Vec<usize>,
}

impl<'t> Layout<'t> {
    pub(super) fn of(document: &'t Document, margin: usize) -> Self {
        let structure = Structure::of(document);
        Self {
            text: document.text(),
            placed: structure.lines.iter().map(|line| line.indent).collect(),
            structure,
            margin,
        }
    }

    /// Each line with the indent that it should have. A comment has `None`, unless it goes on with a comment
    /// that follows code: comments.rs places the others.
    pub(super) fn place_all(mut self) -> impl Iterator<Item = (Line, Option<usize>)> {
        let mut indents = Vec::with_capacity(self.placed.len());
        for at in 0..self.placed.len() {
            let indent = self.place(at);
            self.placed[at] = indent.unwrap_or(self.written(at));
            indents.push(indent);
        }
        self.structure.lines.into_iter().zip(indents)
    }

    fn place(&self, at: usize) -> Option<usize> {
        Some(match self.structure.lines[at].role {
            Role::Fixed => self.written(at),
            _ if self.text_of(at).is_empty() => 0,
            Role::Statement(region) => self.inside(region),
            Role::Label(region) | Role::RegionEnd(region) => self.edge(region),
            Role::Continuation(line) => self.aligned(at, line).unwrap_or_else(|| self.unaligned(at, line)),
            Role::Comment => self.goes_on_with_comment(at).then(|| self.moved_with(at, at - 1))?,
            Role::Blank => self.written(at),
        })
    }

    fn inside(&self, region: Option<usize>) -> usize {
        region.map_or(self.margin, |_| self.edge(region) + STEP)
    }

    /// Where a region's labels and its `}` stand. Printers differ when its head has a line of its
    /// own: `linalg.reduce` closes it under that line, and `flow.dispatch.workgroups` under the operation.
    fn edge(&self, region: Option<usize>) -> usize {
        let Some(region) = region.map(|region| &self.structure.regions[region]) else { return 0 };
        let head = self.written(region.head);
        let is_under_head = |line: usize| match self.structure.lines[line].role {
            Role::Statement(_) => self.written(line) == head + STEP,
            _ => self.written(line) == head,
        };
        let hangs = head > self.written(region.owner) && region.witness.is_some_and(is_under_head);
        self.placed[if hangs { region.head } else { region.owner }]
    }

    /// A line that is deeper than its statement was put there on purpose, and moves with it.
    fn aligned(&self, at: usize, line: Continuation) -> Option<usize> {
        let is_anchor = |&anchor: &usize| {
            self.written(at) > self.written(anchor) && !matches!(self.structure.lines[anchor].role, Role::Fixed)
        };
        let anchor = line.bracket.map(|bracket| bracket.line).filter(is_anchor).unwrap_or(line.statement);
        (self.written(at) > self.written(line.statement)).then(|| self.moved_with(at, anchor))
    }

    fn unaligned(&self, at: usize, line: Continuation) -> usize {
        let (text, statement) = (self.text_of(at), self.placed[line.statement]);
        match (line.bracket, text) {
            (Some(bracket), _) if closes_bracket(text) => {
                let has_own_indent = self.written(bracket.head) > self.written(line.statement);
                if has_own_indent { statement } else { self.placed[bracket.head] }
            }
            // `llvm.indirectbr` prints its successors so.
            (Some(_), [b'^', ..]) => statement,
            (None, [b':' | b'-' | b'=' | b',', ..]) => statement + STEP,
            _ if line.heads_region && !self.follows_indented_clause(at) => statement,
            (Some(bracket), _) => self.after(bracket).unwrap_or(self.placed[bracket.head] + STEP),
            (None, _) => statement + STEP,
        }
    }

    /// Whether the code above is a continuation line that had no indent, and has been given one.
    fn follows_indented_clause(&self, at: usize) -> bool {
        (0..at).rfind(|&above| self.is_code(above)).is_some_and(|above| match self.structure.lines[above].role {
            Role::Continuation(Continuation { statement, .. }) => {
                self.written(above) <= self.written(statement) && self.placed[above] > self.placed[statement]
            }
            _ => false,
        })
    }

    /// The column of the code that follows a bracket on its line.
    fn after(&self, bracket: Bracket) -> Option<usize> {
        let line = &self.structure.lines[bracket.line].text;
        let rest = self.text.get(bracket.end..line.end)?.trim_ascii_start();
        let before = &self.text[line.start..line.end - rest.len()];
        let is_near = before.len() <= FARTHEST_ALIGNMENT && !rest.is_empty() && !rest.starts_with(b"//");
        is_near.then(|| self.placed[bracket.line] + String::from_utf8_lossy(before).chars().count())
    }

    /// Whether a comment stands right under one that follows code, or under further lines of that one.
    fn goes_on_with_comment(&self, at: usize) -> bool {
        const MOST_LINES: usize = 32;
        let is_further_line = |line: usize| {
            matches!(self.structure.lines[line].role, Role::Comment) && self.written(line) == self.written(at)
        };
        let first = (at.saturating_sub(MOST_LINES)..at).rfind(|&line| !is_further_line(line));
        first.filter(|&line| self.is_code(line)).is_some_and(|line| {
            let rest = self.written(at).checked_sub(self.written(line)).and_then(|from| self.text_of(line).get(from..));
            rest.is_some_and(|rest| rest.starts_with(b"//"))
        })
    }

    fn moved_with(&self, at: usize, anchor: usize) -> usize {
        self.written(at) - self.written(anchor) + self.placed[anchor]
    }

    fn written(&self, at: usize) -> usize {
        self.structure.lines[at].indent
    }

    fn text_of(&self, at: usize) -> &'t [u8] {
        &self.text[self.structure.lines[at].text.clone()]
    }

    fn is_code(&self, at: usize) -> bool {
        let line = &self.structure.lines[at];
        !line.text.is_empty() && !matches!(line.role, Role::Comment)
    }
}

pub(super) fn closes_bracket(line: &[u8]) -> bool {
    matches!(line, [b')' | b']' | b'}' | b'>', ..] | [b'#', b'-', b'}', ..])
}
