//! Puts ERROR and MISSING nodes into words.

use tree_sitter::Node;

use crate::text::lines::{line_end, line_start, lines};
use crate::text::lookalike;
use crate::text::quote::excerpt;
use crate::text::tokens::gap_len;
use crate::tree::syntax::{descendants, kind};
use crate::{Diagnostic, DiagnosticKind, Span};

const NEVER_CLOSED: &str = "this `{` is never closed";
const INCOMPLETE: &str = "the text is incomplete here";

const STATEMENTS: &[&str] = &["operation", "block", "attribute_alias_definition", "type_alias_definition"];

/// The first syntax error of each line: the others mostly follow from it.
pub(crate) fn errors(root: Node, text: &[u8]) -> Vec<Diagnostic> {
    let mut found: Vec<(Span, String)> = Vec::new();
    found.extend(root.is_error().then(|| unexpected(root, None, text)));
    for parent in descendants(root, |node| node.has_error()).filter(|node| node.has_error() && !node.is_error()) {
        let parts: Vec<Node> = parent.children(&mut parent.walk()).collect();
        // Recovery leaves an empty ERROR on the good line before a comment and a broken line.
        let errors = parts.iter().enumerate().filter(|(_, part)| part.is_error() && !part.byte_range().is_empty());
        found.extend(errors.map(|(at, &error)| {
            unclosed(parent, &parts, at).unwrap_or_else(|| unexpected(error, parts.get(at + 1).copied(), text))
        }));
        found.extend(parts.iter().position(Node::is_missing).map(|at| missing(&parts[..=at], parent, text)));
    }
    if found.is_empty() && root.has_error() {
        let innermost =
            descendants(root, |node| node.has_error()).filter(|node| node.has_error()).last().unwrap_or(root);
        let end = innermost.end_byte();
        found.push((end..end, INCOMPLETE.into()));
    }
    found.sort_by_key(|(span, _)| span.start);
    let mut last_line = None;
    found.retain(|(span, _)| {
        let is_first = last_line.is_none_or(|end| span.start > end);
        if is_first {
            last_line = Some(line_end(text, span.start));
        }
        is_first
    });
    let explained = found.into_iter().map(|(span, message)| {
        // The parser may notice such a character early: on the line before, or where its region opens.
        let next = span.end + gap_len(&text[span.end..]);
        let around = line_start(text, span.start)..line_end(text, next);
        let mut own = lines(&text[around.clone()]).map(|line| around.start + line.start..around.start + line.end);
        own.find_map(|line| lookalike::find(text, line)).unwrap_or((span, message))
    });
    let mut found: Vec<_> =
        explained.map(|(span, message)| Diagnostic::new(DiagnosticKind::Syntax, span, message)).collect();
    found.dedup();
    found
}

/// `dense_elements_attribute` as "dense elements attribute".
fn words(node: Node) -> String {
    node.kind().replace('_', " ")
}

/// `parts` are the children of `parent` up to the one that is missing.
fn missing(parts: &[Node], parent: Node, text: &[u8]) -> (Span, String) {
    let node = parts[parts.len() - 1];
    // The parser puts it after any comments that follow the code.
    let code = parts.iter().rev().skip(1).find(|&&part| !kind(part).is_comment());
    let at = code.map_or(node.start_byte(), Node::end_byte);
    let here = at..at;
    let next = here.end + gap_len(&text[here.end..]);
    let what = match (node.kind(), parent.kind()) {
        ("}", "region") => return (parent.start_byte()..parent.start_byte() + 1, NEVER_CLOSED.into()),
        ("{", _) if text[next..].starts_with(b"^") => {
            return (next..next + 1, "this block is outside any region".into());
        }
        ("\"", _) => return (parent.byte_range(), "the string is not closed on its line".into()),
        (":", "operation") => "`:` and the operation's type".into(),
        (")" | "]" | ">" | "}", kind) if kind.ends_with("_group") => format!("`{}`", node.kind()),
        (")" | "]" | ">" | "}", _) => format!("`{}` to close the {}", node.kind(), words(parent)),
        _ if !node.is_named() => format!("`{}`", node.kind()),
        ("value_use", _) => "a value".into(),
        ("integer", _) => "a number".into(),
        (_, "unknown_type") => "a type".into(),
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

/// Error recovery may skip the sound content of a bracket that its line leaves open.
fn unclosed(parent: Node, parts: &[Node], error: usize) -> Option<(Span, String)> {
    let [open, error] = parts.get(error.checked_sub(1)?..)? else { return None };
    let here = error.end_byte()..error.end_byte();
    match open.kind() {
        _ if leaves(*error).any(was_refused) => None,
        "{" if parent.kind() == "region" => Some((open.byte_range(), NEVER_CLOSED.into())),
        "(" => Some((here, "expected `)`".into())),
        "[" => Some((here, "expected `]`".into())),
        "<" => Some((here, "expected `>`".into())),
        "{" => Some((here, "expected `}`".into())),
        _ => None,
    }
}

/// An ERROR holds either text that the parser skipped, or a start that it gave up on.
fn unexpected(error: Node, after: Option<Node>, text: &[u8]) -> (Span, String) {
    // Recovery may take good lines into the ERROR of the broken one after them.
    let is_good = |part: &Node| !part.has_error() && (part.is_extra() || STATEMENTS.contains(&part.kind()));
    let good_end = error.children(&mut error.walk()).take_while(is_good).last().map(|good| good.end_byte());
    let start = good_end.map_or(error.start_byte(), |end| end + gap_len(&text[end..]));
    let span = start..error.end_byte().max(text.len().min(start + 1));
    let own = &text[span.clone()];
    let first_line = own.split(|&byte| byte == b'\n').next().unwrap_or(own).trim_ascii_end();
    if let Some(quote) = open_quote(first_line) {
        return (start + quote..start + first_line.len(), "the string is not closed on its line".into());
    }
    if own.starts_with(b"}") && matches!(text[..start], [] | [.., b'\n' | b'\r']) {
        return (start..start + 1, "this `}` closes nothing".into());
    }
    if own.starts_with(b"\\") {
        let message = r#"this is no escape; MLIR has `\"`, `\\`, `\n`, `\t` and two hex digits"#;
        return (span, message.into());
    }
    let mut previous: Option<Node> = None;
    for leaf in
        leaves(error).filter(|leaf| leaf.start_byte() >= start).chain(after.into_iter().flat_map(leaves).take(1))
    {
        let is_after = leaf.start_byte() >= error.end_byte();
        match previous.filter(|previous| previous.end_position().row < leaf.start_position().row) {
            Some(_) if is_after => break,
            _ if !was_refused(leaf) => previous = Some(leaf).filter(|_| !is_after).or(previous),
            // What is wrong is that the line before ended.
            Some(previous) => {
                let expected = expected_at(leaf).unwrap_or("more".into());
                return (previous.end_byte()..previous.end_byte(), format!("expected {expected}"));
            }
            None => return refusal(leaf, text),
        }
    }
    let quoted = excerpt(own);
    let is_started = error.child_count() > 1 && next_on_line(text, error.end_byte()).is_none();
    let message = match previous.map(|last| last.kind()) {
        Some("=") if own.starts_with(b"%") => "expected an operation after `=`".into(),
        Some(token @ ("=" | "," | ":" | "->")) => format!("expected something after `{token}`"),
        Some("{") => return (error.end_byte() - 1..error.end_byte(), NEVER_CLOSED.into()),
        Some("result_name") => format!("expected `=` and an operation after `{quoted}`"),
        Some(_) if is_started => format!("`{quoted}` is incomplete"),
        _ if own.is_empty() => INCOMPLETE.into(),
        _ => format!("unexpected `{quoted}`"),
    };
    (span, message)
}

fn refusal(leaf: Node, text: &[u8]) -> (Span, String) {
    let found = excerpt(&text[leaf.byte_range()]);
    let message = match expected_at(leaf) {
        Some(expected) => format!("expected {expected}, found `{found}`"),
        None => format!("unexpected `{found}`"),
    };
    (leaf.byte_range(), message)
}

/// The tokens of a node, but for those of its parts that have errors of their own.
fn leaves(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let nodes = descendants(node, |part| part.is_error() || !part.has_error());
    nodes.filter(|node| node.child_count() == 0 && !node.byte_range().is_empty() && !kind(*node).is_comment())
}

/// The symbols that the parser could take where it read a token. State 0 is error recovery.
fn acceptable(leaf: Node) -> impl Iterator<Item = u16> {
    let state = Some(leaf.parse_state()).filter(|&state| state != 0);
    state.and_then(|state| leaf.language().lookahead_iterator(state)).into_iter().flatten()
}

fn was_refused(leaf: Node) -> bool {
    acceptable(leaf).all(|symbol| symbol != leaf.grammar_id())
}

/// What would have been right, if that is short to say.
fn expected_at(leaf: Node) -> Option<String> {
    const MOST: usize = 3;
    let language = leaf.language();
    let names = || acceptable(leaf).filter_map(|symbol| Some((symbol, language.node_kind_for_id(symbol)?)));
    let categories = [("attribute", "an attribute"), ("type", "a type"), ("affine_expression", "an expression")];
    let is_category = |name| names().any(|(symbol, own)| own == name && language.node_kind_is_supertype(symbol));
    if names().any(|(_, name)| matches!(name, "result_name" | "paren_group")) {
        return None;
    }
    let category = categories.iter().find(|(name, _)| is_category(*name)).map(|(_, words)| words.to_string());
    let mut words: Vec<String> = names()
        .filter_map(|(symbol, name)| match name {
            ")" | "]" | ">" | "}" if language.node_kind_is_visible(symbol) => Some(format!("`{name}`")),
            _ if category.is_some() => None,
            "value_use" => Some("a value".into()),
            "identifier" => Some("a name".into()),
            "integer" => Some("a number".into()),
            "string" => Some("a string".into()),
            _ if language.node_kind_is_named(symbol) || !language.node_kind_is_visible(symbol) => None,
            _ => Some(format!("`{name}`")),
        })
        .collect();
    words.extend(category);
    words.sort();
    words.dedup();
    let (last, others) = words.split_last().filter(|_| words.len() <= MOST)?;
    Some(if others.is_empty() { last.clone() } else { format!("{} or {last}", others.join(", ")) })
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
