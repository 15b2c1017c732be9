//! Puts ERROR and MISSING nodes into words.

use tree_sitter::Node;

use crate::syntax::{descendants, excerpt, gap_len};
use crate::{Diagnostic, DiagnosticKind, Span};

/// The first syntax error of each line: the others mostly follow from it.
pub(crate) fn errors(root: Node, text: &[u8]) -> Vec<Diagnostic> {
    let mut found: Vec<(usize, Diagnostic)> = Vec::new();
    for parent in descendants(root, |node| node.has_error()).filter(|node| node.has_error()) {
        let mut cursor = parent.walk();
        let parts: Vec<Node> = parent.children(&mut cursor).collect();
        let mut report = |(span, message): (Span, String), row| {
            found.push((row, Diagnostic::new(DiagnosticKind::Syntax, span, message)));
        };
        if parent.is_error() {
            if !parts.iter().any(|part| part.has_error()) {
                report(unexpected(parent, &parts, text), parent.start_position().row);
            }
        } else if let Some(part) = parts.iter().find(|part| part.is_missing()) {
            report(missing(*part, parent, text), part.start_position().row);
        }
    }
    if found.is_empty() && root.has_error() {
        let innermost =
            descendants(root, |node| node.has_error()).filter(|node| node.has_error()).last().unwrap_or(root);
        let end = innermost.end_byte();
        found.push((0, Diagnostic::new(DiagnosticKind::Syntax, end..end, "the text is incomplete here")));
    }
    found.sort_by_key(|(row, diagnostic)| (*row, diagnostic.span().start));
    found.dedup_by_key(|(row, _)| *row);
    found.into_iter().map(|(_, diagnostic)| diagnostic).collect()
}

/// `dense_elements_attribute` as "dense elements attribute".
fn words(node: Node) -> String {
    node.kind().replace('_', " ")
}

fn missing(node: Node, parent: Node, text: &[u8]) -> (Span, String) {
    let here = node.byte_range();
    let what = match (node.kind(), parent.kind()) {
        ("}", "region") => return (parent.start_byte()..parent.start_byte() + 1, "this `{` is never closed".into()),
        ("\"", _) => return (parent.byte_range(), "the string is not closed on its line".into()),
        (":", "operation") => "`:` and the operation's type".into(),
        (")" | "]" | ">" | "}", kind) if kind.ends_with("_group") => format!("`{}`", node.kind()),
        (")" | "]" | ">" | "}", _) => format!("`{}` to close the {}", node.kind(), words(parent)),
        _ if !node.is_named() => format!("`{}`", node.kind()),
        ("value_use", _) => "a value".into(),
        ("integer", _) => "a number".into(),
        (kind, _) if kind.ends_with("_type") => "a type".into(),
        (kind, _) if kind.ends_with("_name") || kind == "identifier" || kind == "affine_variable" => "a name".into(),
        _ => "an attribute".into(),
    };
    let found = next_on_line(text, here.start).map(|next| format!(", found `{next}`")).unwrap_or_default();
    (here, format!("expected {what}{found}"))
}

fn next_on_line(text: &[u8], offset: usize) -> Option<String> {
    let rest = &text[offset..];
    let (gap, next) = rest.split_at(gap_len(rest));
    let word = next.iter().take(40).take_while(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).count();
    (!gap.contains(&b'\n') && !next.is_empty()).then(|| excerpt(&next[..word.max(1)]))
}

/// An ERROR holds either text that the parser skipped, or a start that it gave up on.
fn unexpected(error: Node, parts: &[Node], text: &[u8]) -> (Span, String) {
    let own = &text[error.byte_range()];
    let quoted = excerpt(own);
    let end = error.end_byte();
    let last = parts.last().map(|part| part.kind());
    let next = next_on_line(text, end);
    let first_line = own.split(|&byte| byte == b'\n').next().unwrap_or(own);
    if let Some(quote) = open_quote(first_line) {
        let start = error.start_byte();
        return (
            start + quote..start + first_line.trim_ascii_end().len(),
            "the string is not closed on its line".into(),
        );
    }
    let message = match (last, &next) {
        _ if own.starts_with(b"\\") => {
            "this is no escape; MLIR has `\\\"`, `\\\\`, `\\n`, `\\t` and two hex digits".into()
        }
        (None, _) if own.starts_with(b"}") => "this `}` closes nothing".into(),
        (Some("="), None) if own.starts_with(b"%") => "expected an operation after `=`".into(),
        (Some(token @ ("=" | "," | ":" | "->")), None) => format!("expected something after `{token}`"),
        (Some("result_name"), None) => format!("expected `=` and an operation after `{quoted}`"),
        (Some(_), None) if parts.len() > 1 => format!("`{quoted}` is incomplete"),
        (Some(_), Some(next)) if parts.len() > 1 => format!("`{quoted}` cannot go on with `{next}`"),
        _ => format!("unexpected `{quoted}`"),
    };
    (error.byte_range(), message)
}

/// Where a string starts that the line does not close.
fn open_quote(line: &[u8]) -> Option<usize> {
    let (mut open, mut escaped) = (None, false);
    for (at, &byte) in line.iter().enumerate() {
        if byte == b'"' && !escaped {
            open = open.xor(Some(at));
        }
        escaped = byte == b'\\' && !escaped;
    }
    open
}
