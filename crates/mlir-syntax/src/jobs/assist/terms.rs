//! The words that a dialect defines: the names of operations, types and attributes.

use super::comments::is_in_comment;
use super::expectation::{expected_word, is_in_pattern};
use super::vocabulary::WordKind;
use crate::text::tokens::is_word_byte;
use crate::{Document, Name, Operation, Span};

/// The name of an operation, a type or an attribute, at one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// Where it is written.
    pub span: Span,
    /// As `arith.addi`, `return`, `!llvm.ptr` or `#gpu.dim`. The last is also the name of `#gpu<dim x>`.
    pub name: String,
    /// For an operation without its dialect, the names of the operations around it, the innermost first.
    pub enclosing: Vec<String>,
}

impl Term {
    /// The name with its dialect, as far as the text alone tells. Most operations lend their own
    /// dialect to those within them.
    pub fn full_name(&self) -> String {
        let mut dialects = self.enclosing.iter().filter_map(|name| Some(name.split_once('.')?.0));
        match dialects.find(|&dialect| dialect != "builtin") {
            _ if self.name.contains('.') => self.name.clone(),
            dialect => format!("{}.{}", dialect.unwrap_or(default_dialect(&self.name)), self.name),
        }
    }
}

/// The dialect of a bare name that stands in no other dialect's operation, as in a CHECK line above its function.
pub(super) fn default_dialect(bare: &str) -> &'static str {
    if matches!(bare, "call" | "return") { "func" } else { "builtin" }
}

/// The term under a cursor, in code or in a comment. Any word with a dot counts, since only a dialect
/// knows its names. A word without one counts where it names an operation.
pub fn term_at(document: &Document, offset: usize) -> Option<Term> {
    let text = document.text();
    let is_sigil = |at: usize| matches!(text.get(at), Some(b'!' | b'#'));
    let word = word_around(text, offset + usize::from(is_sigil(offset)))?;
    let spelled = |span: Span| String::from_utf8_lossy(&text[span]).into_owned();
    let term = |span, name| Some(Term { span, name, enclosing: Vec::new() });
    // In `#gpu<dim x>`, the cursor may be on either word.
    let angled = |dialect: Span| {
        let sigil = dialect.start.checked_sub(1).filter(|&at| is_sigil(at) && text.get(dialect.end) == Some(&b'<'))?;
        let mnemonic = word_around(text, dialect.end + 1).filter(|_| !text[dialect.clone()].contains(&b'.'))?;
        term(sigil..mnemonic.end, format!("{}.{}", spelled(sigil..dialect.end), spelled(mnemonic)))
    };
    let has_dot = text[word.clone()].contains(&b'.');
    match text[..word.start].last() {
        Some(b'!' | b'#') if has_dot => term(word.start - 1..word.end, spelled(word.start - 1..word.end)),
        Some(b'!' | b'#') => angled(word),
        Some(b'%' | b'^' | b'@') => None,
        _ if has_dot => term(word.clone(), spelled(word)),
        Some(b'<') => angled(word_around(text, word.start - 1)?),
        _ => {
            let mut around = document.rows_at(word.start).filter_map(Operation::of_row);
            let names_operation = if is_in_comment(document, word.end) {
                is_in_pattern(document, word.end) && expected_word(document, word.end)?.1 == WordKind::Operation
            } else {
                around.next()?.name_span() == word
            };
            let enclosing = around.map(|operation| operation.name().into()).collect();
            names_operation.then(|| Term { name: spelled(word.clone()), span: word, enclosing })
        }
    }
}

/// The word that a cursor is in or touches, without a full stop after it. It starts with a letter.
fn word_around(text: &[u8], offset: usize) -> Option<Span> {
    let (before, after) = text.split_at_checked(offset)?;
    let start = offset - before.iter().rev().take_while(|byte| is_word_byte(byte)).count();
    let end = offset + after.iter().take_while(|byte| is_word_byte(byte)).count();
    let len = text[start..end].iter().rposition(|&byte| byte != b'.')? + 1;
    (text[start].is_ascii_alphabetic() || text[start] == b'_').then_some(start..start + len)
}

/// For a value whose type the text leaves open: the operation that it is a result of, and which result it is.
pub fn untyped_result(name: Name) -> Option<(Operation, usize)> {
    let definition = name.definition().filter(|_| name.ty().is_none())?;
    let operation = definition.operation().filter(|_| !name.is_definition() || name.result_count() == 1)?;
    let place = operation.results().position(|result| result == definition)?;
    let before: usize = operation.results().take(place).map(Name::result_count).sum();
    let number = Some(name.result_number().unwrap_or(0) as usize).filter(|&it| it < definition.result_count())?;
    Some((operation, before + number))
}
