//! Where each line belongs. docs/formatting.md states the rules for users, and the Neovim plugin's
//! indent.lua follows them; the examples in test/indent hold both to them.

use super::survey::{Bracket, Continuation, Line, Role, Survey};
use crate::Document;
use crate::text::split;

/// One level, as MLIR's printer indents.
const STEP: usize = 2;

/// A line is not aligned under a bracket that stands further than this from the start of its own.
const FARTHEST_ALIGNMENT: usize = 60;

pub(super) struct Layout<'t> {
    text: &'t [u8],
    survey: Survey,
    /// Where the top level stands.
    margin: usize,
    /// The indent of each line: at first as written, then as placed.
    placed: Vec<usize>,
}

impl<'t> Layout<'t> {
    pub(super) fn of(document: &'t Document, margin: usize) -> Self {
        let survey = Survey::of(document);
        Self { text: document.text(), placed: survey.lines.iter().map(|line| line.indent).collect(), survey, margin }
    }

    /// Each line with the indent that it should have.
    pub(super) fn place_all(mut self) -> impl Iterator<Item = (Line, usize)> {
        let mut unplaced = 0;
        for at in 0..=self.placed.len() {
            if at == self.placed.len() || self.is_code(at) {
                // Comments go by the code after them, so that is placed first.
                let code = Some(at).filter(|&at| at < self.placed.len());
                for line in code.into_iter().chain(unplaced..at) {
                    let Line { text, role, .. } = &self.survey.lines[line];
                    let is_blank = text.is_empty() && !matches!(role, Role::Fixed);
                    self.placed[line] = if is_blank { 0 } else { self.place(line, code) };
                }
                unplaced = at + 1;
            }
        }
        self.survey.lines.into_iter().zip(self.placed)
    }

    /// The indent of a line that is being typed, if all the others stay where they are.
    pub(super) fn place_one(mut self, offset: usize) -> Option<(Line, usize)> {
        let at = self.survey.lines.partition_point(|line| line.span.end < offset);
        let role = self.survey.lines.get(at)?.role;
        let code = (at..self.placed.len()).find(|&line| self.is_code(line));
        let typed = match (role, code.map(|code| self.survey.lines[code].role)) {
            (Role::Continuation(line), _) => self.while_typed(at, line),
            // A blank line within a statement.
            (Role::Statement(_), Some(Role::Continuation(_))) => code.map(|code| self.placed[code]),
            _ => None,
        };
        let indent = typed.unwrap_or_else(|| self.place(at, code));
        Some((self.survey.lines.swap_remove(at), indent))
    }

    /// The indent that a new line starts with is the editor's, so it is not kept as the author's would be.
    fn while_typed(&self, at: usize, line: Continuation) -> Option<usize> {
        let text = self.text_of(at);
        if !text.is_empty() {
            return line.bracket.filter(|_| closes_bracket(text)).map(|bracket| self.placed[bracket.head]);
        }
        let is_sibling = |&above: &usize| match self.survey.lines[above].role {
            Role::Continuation(other) => line.bracket.map(|it| it.end) == other.bracket.map(|it| it.end),
            _ => false,
        };
        let sibling = (0..at).rfind(|&above| self.is_code(above)).filter(is_sibling);
        Some(sibling.map_or_else(|| self.unaligned(at, line), |above| self.placed[above]))
    }

    /// `code` is the first line from `at` on that has any.
    fn place(&self, at: usize, code: Option<usize>) -> usize {
        match self.survey.lines[at].role {
            Role::Statement(region) => self.inside(region),
            Role::Label(region) | Role::RegionEnd(region) => self.edge(region),
            Role::Continuation(line) => self.aligned(at, line).unwrap_or_else(|| self.unaligned(at, line)),
            Role::Comment(region) => self.comment(at, region, code),
            Role::Fixed => self.written(at),
        }
    }

    fn inside(&self, region: Option<usize>) -> usize {
        region.map_or(self.margin, |_| self.edge(region) + STEP)
    }

    /// Where a region's labels and its `}` stand. Printers differ when its head has a line of its
    /// own: `linalg.reduce` closes it under that line, and `flow.dispatch.workgroups` under the operation.
    fn edge(&self, region: Option<usize>) -> usize {
        let Some(region) = region.map(|region| &self.survey.regions[region]) else { return 0 };
        let head = self.written(region.head);
        let is_under_head = |line: usize| match self.survey.lines[line].role {
            Role::Statement(_) => self.written(line) == head + STEP,
            _ => self.written(line) == head,
        };
        let hangs = head > self.written(region.owner) && region.witness.is_some_and(is_under_head);
        self.placed[if hangs { region.head } else { region.owner }]
    }

    /// A line that is deeper than its statement was put there on purpose, and moves with it.
    fn aligned(&self, at: usize, line: Continuation) -> Option<usize> {
        let is_anchor = |&anchor: &usize| {
            self.written(at) > self.written(anchor) && !matches!(self.survey.lines[anchor].role, Role::Fixed)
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
        (0..at).rfind(|&above| self.is_code(above)).is_some_and(|above| match self.survey.lines[above].role {
            Role::Continuation(Continuation { statement, .. }) => {
                self.written(above) <= self.written(statement) && self.placed[above] > self.placed[statement]
            }
            _ => false,
        })
    }

    /// The column of the code that follows a bracket on its line.
    fn after(&self, bracket: Bracket) -> Option<usize> {
        let line = &self.survey.lines[bracket.line].text;
        let rest = self.text.get(bracket.end..line.end)?.trim_ascii_start();
        let before = &self.text[line.start..line.end - rest.len()];
        let is_near = before.len() <= FARTHEST_ALIGNMENT && !rest.is_empty() && !rest.starts_with(b"//");
        is_near.then(|| self.placed[bracket.line] + String::from_utf8_lossy(before).chars().count())
    }

    fn comment(&self, at: usize, region: Option<usize>, code: Option<usize>) -> usize {
        if split::depends_on_indent(self.text_of(at)) {
            return self.written(at);
        }
        if self.goes_on_with_comment(at) {
            return self.moved_with(at, at - 1);
        }
        match code.map(|code| (code, self.survey.lines[code].role)) {
            Some((label, Role::Label(_))) if self.written(at) == self.written(label) => self.placed[label],
            Some((code, Role::Continuation(line))) => self.aligned(at, line).unwrap_or(match line.bracket {
                Some(bracket) => self.placed[code].max(self.placed[bracket.head] + STEP),
                None => self.placed[code],
            }),
            _ => self.inside(region),
        }
    }

    /// Whether a comment stands right under one that follows code, or under further lines of that one.
    fn goes_on_with_comment(&self, at: usize) -> bool {
        const MOST_LINES: usize = 32;
        let is_further_line = |line: usize| {
            matches!(self.survey.lines[line].role, Role::Comment(_)) && self.written(line) == self.written(at)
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
        self.survey.lines[at].indent
    }

    fn text_of(&self, at: usize) -> &'t [u8] {
        &self.text[self.survey.lines[at].text.clone()]
    }

    fn is_code(&self, at: usize) -> bool {
        let line = &self.survey.lines[at];
        !line.text.is_empty() && !matches!(line.role, Role::Comment(_))
    }
}

fn closes_bracket(line: &[u8]) -> bool {
    matches!(line, [b')' | b']' | b'}' | b'>', ..] | [b'#', b'-', b'}', ..])
}
