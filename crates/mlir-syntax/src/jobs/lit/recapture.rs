//! Finds a variable that is captured again where a use was meant. `return %[[X:.*]]` matches any value.

use std::collections::HashSet;

use super::checklist::CheckList;
use super::rule::Rule;
use crate::text::lines::{contains, lines};
use crate::text::lit::blocks::{Block, blocks, name_len};
use crate::text::lit::directive::Kind;
use crate::text::quote::excerpt;
use crate::text::tokens::is_word_byte;
use crate::words::{BINDING_OPERATIONS, CORE_OPERATIONS, UNPREFIXED_OPERATIONS, is_among};
use crate::{Diagnostic, Span};

/// A pattern that is longer is not looked at, since each capture is compared with all of it.
const LONGEST_PATTERN: usize = 4096;

/// Where in an operation a capture stands.
#[derive(PartialEq)]
enum Place {
    /// It is a result or an argument.
    Definition,
    Operand,
    Unknown,
}

/// Only the value of an earlier result or argument of the same function can have been meant.
pub(super) fn find(text: &[u8], list: &CheckList) -> Vec<Diagnostic> {
    let (mut defined, mut found) = (HashSet::new(), Vec::new());
    // The operation so far, over its `-SAME` lines, with `$` for each block.
    let (mut before, mut previous_end) = (Vec::new(), 0);
    for (directive, _) in
        list.checks.iter().filter(|(it, _)| !matches!(it.kind, Kind::Comment | Kind::Not) && !it.is_literal)
    {
        let pattern = &text[directive.pattern.clone()];
        let gap = &text[std::mem::replace(&mut previous_end, directive.end)..directive.name.start];
        if directive.kind == Kind::Label || starts_function(pattern) || parts_functions(gap) {
            defined.clear();
        }
        if directive.kind != Kind::Same || before.len() > LONGEST_PATTERN {
            before.clear();
        }
        before.push(b' ');
        if pattern.len() > LONGEST_PATTERN {
            continue;
        }
        let (mut shape, mut captures, mut at) = (std::mem::take(&mut before), Vec::new(), 0);
        for (kind, block) in blocks(pattern) {
            shape.extend(&pattern[std::mem::replace(&mut at, block.end)..block.start]);
            let name = block.start + 2..block.start + 2 + name_len(&pattern[block.start + 2..]);
            if kind == Block::Variable && !name.is_empty() && pattern[name.end] == b':' {
                let is_value = shape.ends_with(b"%") || pattern[name.end + 1] == b'%';
                captures.push((shape.len(), name, block.end, is_value));
            }
            shape.push(b'$');
        }
        shape.extend(&pattern[at..]);
        let absolute = |span: Span| directive.pattern.start + span.start..directive.pattern.start + span.end;
        // The operands are read before the results, which may take the name of one.
        let mut results = Vec::new();
        for (at, name, end, is_value) in captures {
            let written = &pattern[name.clone()];
            match place(&shape[..at], &shape[at + 1..]) {
                Place::Definition if is_value => results.push(written),
                Place::Operand if is_value && defined.contains(written) => {
                    let message = format!(
                        "`{0}` is captured again, so any value passes here; to check it, write `[[{0}]]`",
                        excerpt(written)
                    );
                    let finding = Rule::RecapturedVariable.finding(absolute(name.start - 2..end), message);
                    found.push(finding.with_suggestion([(absolute(name.end..end - 2), String::new())]));
                }
                _ => _ = defined.remove(written),
            }
        }
        defined.extend(results);
        before = shape;
    }
    found
}

/// Whether the text between two directives shows that they are of different functions, though no label says so.
fn parts_functions(gap: &[u8]) -> bool {
    let mut lines = lines(gap).map(|line| &gap[line]);
    contains(gap, "// -----")
        || contains(&gap.to_ascii_uppercase(), "LABEL:")
        || (lines.any(|line| line == b"}") && lines.any(starts_function))
}

fn starts_function(pattern: &[u8]) -> bool {
    let head = pattern.split(|&byte| byte == b'(').next().unwrap_or_default();
    head.contains(&b'@')
        && !contains(head, "call")
        && (contains(head, "func") || contains(head, "module") || head[0] == b'@')
}

fn place(before: &[u8], after: &[u8]) -> Place {
    let mut words = before.split(|byte| !is_word_byte(byte) && !b"!#@%".contains(byte)).filter(|word| !word.is_empty());
    let is_operation = |word: &&[u8]| {
        word[0].is_ascii_lowercase()
            && (word.contains(&b'.') || is_among(word, CORE_OPERATIONS) || is_among(word, UNPREFIXED_OPERATIONS))
    };
    let operation = words.clone().find(is_operation).and_then(|name| name.rsplit(|&byte| byte == b'.').next());
    // Past the other names of a list, as in `%a, %b = ...` and `(%i, %j) in (...)`.
    let rest = &after[after.iter().take_while(|byte| b"$%, ):0123456789".contains(byte)).count()..];
    let is_bound = rest.starts_with(b"=") || rest.starts_with(b"in ") || rest.starts_with(b"in(");
    let is_signature = before.contains(&b'^') && operation.is_none() || starts_function(before.trim_ascii_start());
    match operation {
        _ if is_signature => Place::Definition,
        None if is_bound => Place::Definition,
        None => Place::Unknown,
        Some(_) if after.trim_ascii_start().starts_with(b"=") => Place::Definition,
        Some(name) => {
            let is_start =
                before.trim_ascii_end().strip_suffix(b"%").unwrap_or(before).trim_ascii_end().ends_with(b"=");
            let is_renamed = words.rfind(|word| !word.starts_with(b"%") && *word != b"$") == Some(b"as");
            let may_bind = is_bound || is_renamed || after.starts_with(b":") || is_among(name, BINDING_OPERATIONS);
            if may_bind && !is_start { Place::Unknown } else { Place::Operand }
        }
    }
}
