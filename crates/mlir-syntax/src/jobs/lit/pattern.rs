//! The variables and regexes of one pattern.

use std::collections::HashMap;

use memchr::memmem;

use super::{finding, numeric, regex};
use crate::text::quote::excerpt;
use crate::{Diagnostic, Span};

/// FileCheck matches a use on the line of its definition by a back-reference, which has one digit.
const MAX_BACK_REFERENCE: usize = 9;

/// The name of a variable, with any `$`, where it is defined or used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Occurrence {
    pub(super) span: Span,
    pub(super) is_definition: bool,
    pub(super) is_numeric: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pattern {
    /// In the order that FileCheck reads them: the uses of `[[#A:B+1]]` come before its definition.
    pub(super) occurrences: Vec<Occurrence>,
    /// The first block that a label may not hold.
    pub(super) first_variable: Option<Span>,
    /// The first thing that FileCheck refuses.
    pub(super) fault: Option<Box<Diagnostic>>,
}

/// The length of the variable name that starts a text, or 0.
pub(super) fn name_len(text: &[u8]) -> usize {
    let name = text.strip_prefix(b"$").unwrap_or(text);
    let len = name.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    if len == 0 || name[0].is_ascii_digit() { 0 } else { text.len() - name.len() + len }
}

impl Pattern {
    /// It goes on after a fault where it can, so that a line that is being typed keeps its variables.
    pub(super) fn read(text: &[u8], span: Span) -> Self {
        let text = &text[..span.end];
        let mut reader = Reader { text, pattern: Self::default(), groups: 0, group_of: HashMap::new() };
        let last_bar = memchr::memrchr(b'|', &text[span.clone()]).map(|at| span.start + at);
        let mut at = span.start;
        while let Some(len) = memchr::memchr2(b'{', b'[', &text[at..]) {
            at += len;
            let end = match text[at..] {
                [b'{', b'{', ..] => {
                    // FileCheck puts a regex in a group of its own if a `|` comes anywhere later.
                    reader.groups += usize::from(last_bar > Some(at));
                    reader.read_regex_block(at)
                }
                [b'[', b'[', b'[', ..] => Ok(at + 1),
                [b'[', b'[', ..] => reader.read_variable_block(at),
                _ => Ok(at + 1),
            };
            at = end.unwrap_or_else(|fault| {
                reader.refuse(fault);
                text.len()
            });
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
    fn refuse(&mut self, fault: Diagnostic) {
        self.pattern.fault.get_or_insert_with(|| fault.into());
    }

    /// Returns where the block ends, or the fault that hides its end.
    fn read_regex_block(&mut self, start: usize) -> Result<usize, Diagnostic> {
        let len = memmem::find(&self.text[start..], b"}}");
        let end = start + len.ok_or_else(|| finding(start..start + 2, "`{{` starts a regex, and no `}}` ends it"))?;
        self.read_regex(start + 2..end, start..end + 2);
        Ok(end + 2)
    }

    fn read_regex(&mut self, span: Span, block: Span) {
        match regex::count_groups(&self.text[span]) {
            Ok(groups) => self.groups += groups,
            Err(reason) => self.refuse(finding(block, format!("FileCheck refuses this regex: {reason}"))),
        }
    }

    fn read_variable_block(&mut self, start: usize) -> Result<usize, Diagnostic> {
        let inside = start + 2..self.block_end(start)?;
        let block = start..inside.end + 2;
        let mut is_variable = true;
        let read = match self.text[inside.clone()] {
            [b'#', ..] => numeric::read(self.text, inside.start + 1..inside.end, &mut self.pattern.occurrences)
                .map(|has_expression| is_variable = has_expression),
            [b'@', ..] => numeric::check_line_offset(&self.text[inside]),
            _ => self.read_string_variable(inside, block.clone()),
        };
        if let Err(reason) = read {
            let written = excerpt(&self.text[block.clone()]);
            self.refuse(finding(block.clone(), format!("FileCheck refuses `{written}`: {reason}")));
        }
        if is_variable {
            self.pattern.first_variable.get_or_insert(block.clone());
        }
        Ok(block.end)
    }

    /// Where the `]]` is. A regex within may hold brackets of its own.
    fn block_end(&self, start: usize) -> Result<usize, Diagnostic> {
        let (mut at, mut depth) = (start + 2, 0);
        loop {
            match self.text.get(at..).unwrap_or_default() {
                [b']', b']', ..] if depth == 0 => return Ok(at),
                [b']', ..] if depth == 0 => {
                    let message = "`[[` starts a variable, which must end with `]]`; as text, write it `{{\\[\\[}}`";
                    return Err(finding(start..at + 1, message));
                }
                [] => return Err(finding(start..start + 2, "`[[` starts a variable, and no `]]` ends it")),
                [b']', ..] => depth -= 1,
                [b'[', ..] => depth += 1,
                [b'\\', ..] => at += 1,
                _ => {}
            }
            at += 1;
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
