//! The variables and regexes of one pattern.

use std::collections::HashMap;

use super::occurrence::Occurrence;
use super::rule::Rule;
use super::{numeric, regex};
use crate::text::lit::blocks::{Block, blocks, name_len};
use crate::text::quote::excerpt;
use crate::{Diagnostic, Span};

/// FileCheck matches a use on the line of its definition by a back-reference, which has one digit.
const MAX_BACK_REFERENCE: usize = 9;

#[derive(Clone, Debug, Default)]
pub(super) struct Pattern {
    /// In the order that FileCheck reads them: the uses of `[[#A:B+1]]` come before its definition.
    pub(super) occurrences: Vec<Occurrence>,
    /// The first block that a label may not hold.
    pub(super) first_variable: Option<Span>,
    /// The first thing that FileCheck refuses.
    pub(super) fault: Option<Box<Diagnostic>>,
}

impl Pattern {
    /// It goes on after a fault where it can, so that a line that is being typed keeps its variables.
    pub(super) fn read(text: &[u8], span: Span) -> Self {
        let text = &text[..span.end];
        let mut reader = Reader { text, pattern: Self::default(), groups: 0, group_of: HashMap::new() };
        let last_bar = memchr::memrchr(b'|', &text[span.clone()]).map(|at| span.start + at);
        for (kind, block) in blocks(&text[span.clone()]) {
            let block = span.start + block.start..span.start + block.end;
            match kind {
                Block::Regex => {
                    // FileCheck puts a regex in a group of its own if a `|` comes anywhere later.
                    reader.groups += usize::from(last_bar > Some(block.start));
                    reader.read_regex(block.start + 2..block.end - 2, block);
                }
                Block::Variable => reader.read_variable_block(block),
                Block::OpenRegex => reader.refuse(block, "`{{` starts a regex, and no `}}` ends it"),
                Block::OpenVariable => reader.refuse(block, "`[[` starts a variable, and no `]]` ends it"),
                Block::NestedList => {
                    let message = "`[[` starts a variable, which must end with `]]`; as text, write it `{{\\[\\[}}`";
                    reader.refuse(block, message);
                }
            }
        }
        reader.pattern
    }
}

struct Reader<'t> {
    /// The file, up to the end of the pattern.
    text: &'t [u8],
    pattern: Pattern,
    /// How many groups FileCheck's regex for the line has so far, and which one captures each variable.
    groups: usize,
    group_of: HashMap<&'t [u8], usize>,
}

impl Reader<'_> {
    fn refuse(&mut self, block: Span, message: impl Into<String>) {
        self.pattern.fault.get_or_insert_with(|| Rule::InvalidDirective.finding(block, message).into());
    }

    fn read_regex(&mut self, span: Span, block: Span) {
        match regex::count_groups(&self.text[span]) {
            Ok(groups) => self.groups += groups,
            Err(reason) => self.refuse(block, format!("FileCheck refuses this regex: {reason}")),
        }
    }

    fn read_variable_block(&mut self, block: Span) {
        let inside = block.start + 2..block.end - 2;
        let mut is_variable = true;
        let read = match self.text[inside.clone()] {
            [b'#', ..] => numeric::read(self.text, inside.start + 1..inside.end, &mut self.pattern.occurrences)
                .map(|has_expression| is_variable = has_expression),
            [b'@', ..] => numeric::check_line_offset(&self.text[inside]),
            _ => self.read_string_variable(inside, block.clone()),
        };
        if let Err(reason) = read {
            let written = excerpt(&self.text[block.clone()]);
            self.refuse(block.clone(), format!("FileCheck refuses `{written}`: {reason}"));
        }
        if is_variable {
            self.pattern.first_variable.get_or_insert(block);
        }
    }

    fn read_string_variable(&mut self, inside: Span, block: Span) -> Result<(), &'static str> {
        let span = inside.start..inside.start + name_len(&self.text[inside.clone()]);
        let name = &self.text[span.clone()];
        let is_definition = self.text[span.end] == b':';
        if name.is_empty() || (!is_definition && span.end < inside.end) {
            return Err("a variable's name holds only letters, digits and `_`, and starts with no digit");
        }
        self.pattern.occurrences.push(Occurrence { span: span.clone(), is_definition, is_numeric: false });
        if is_definition {
            self.groups += 1;
            self.group_of.insert(name, self.groups);
            if span.end + 1 < inside.end {
                self.read_regex(span.end + 1..inside.end, block);
            }
        } else if self.group_of.get(name).is_some_and(|&group| group > MAX_BACK_REFERENCE) {
            return Err("only the first 9 captures of a line can be used again on that line");
        }
        Ok(())
    }
}
