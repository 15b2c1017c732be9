//! Semantic tokens.
//!
//! An editor paints them over its own colours. So by default they mark only the uses of arguments,
//! which a query cannot know. A client without a grammar asks for all of them.

use lsp_types::{
    Position, SemanticToken, SemanticTokenModifier, SemanticTokens, SemanticTokensFullOptions, SemanticTokensLegend,
    SemanticTokensOptions,
};
use mlir_syntax::{Span, highlight};

use crate::client::Client;
use crate::file::{File, OpenPiece};
use crate::protocol::{Whole, Within};

/// In a longer file, tokens are given only by range.
const MAX_WHOLE_LEN: usize = 1 << 20;

const MAX_TOKENS: usize = 100_000;

/// The type of token for each capture. `a.b.c` takes that of `a.b` or `a` unless it has its own.
/// The protocol has no types for FileCheck's syntax, so editors/vscode/package.json declares them.
const TYPES: &[(&str, &str)] = &[
    ("variable.parameter", "parameter"),
    ("variable", "variable"),
    ("function.builtin", "keyword"),
    ("function", "function"),
    ("keyword", "modifier"),
    ("type", "type"),
    ("attribute", "property"),
    ("constant", "enumMember"),
    ("tag", "label"),
    ("number", "number"),
    ("string", "string"),
    ("string.regexp", "regexp"),
    ("operator", "operator"),
    ("comment", "comment"),
    ("comment.documentation", "macro"),
    ("variable.parameter.pattern", "patternDefinition"),
    ("variable.pattern", "patternVariable"),
    ("number.pattern", "patternExpression"),
];

/// The index of `parameter` in `TYPES`.
const PARAMETER: u32 = 0;

struct Token {
    span: Span,
    kind: u32,
    in_comment: bool,
}

pub(crate) fn options(client: &Client) -> SemanticTokensOptions {
    let all = client.wants_all_tokens;
    let legend = SemanticTokensLegend {
        token_types: TYPES.iter().take(if all { TYPES.len() } else { 1 }).map(|&(_, name)| name.into()).collect(),
        token_modifiers: Vec::from_iter(all.then_some(SemanticTokenModifier::DOCUMENTATION)),
    };
    // VS Code stops asking for ranges once it has any answer for the whole file, even null.
    let full = (!all).then_some(SemanticTokensFullOptions::Bool(true));
    SemanticTokensOptions { legend, range: Some(true), full, ..Default::default() }
}

pub(super) fn of_file(file: &File, _: Whole) -> Option<SemanticTokens> {
    (file.len() <= MAX_WHOLE_LEN).then(|| encode(file, 0..file.len()))
}

pub(super) fn of_range(file: &File, Within { range }: Within) -> SemanticTokens {
    encode(file, file.span(range))
}

fn encode(file: &File, span: Span) -> SemanticTokens {
    let find = if file.client.wants_all_tokens { all } else { argument_uses };
    let tokens =
        file.pieces_in(span).flat_map(|(piece, span)| find(piece, span).into_iter().map(move |it| (piece, it)));
    let mut previous = Position::default();
    let encoded = tokens.take(MAX_TOKENS).map(|(piece, token)| {
        let range = piece.range(token.span);
        let before = std::mem::replace(&mut previous, range.start);
        SemanticToken {
            delta_line: range.start.line - before.line,
            delta_start: range.start.character - if range.start.line == before.line { before.character } else { 0 },
            length: range.end.character.saturating_sub(range.start.character),
            token_type: token.kind,
            token_modifiers_bitset: token.in_comment.into(),
        }
    });
    SemanticTokens { result_id: None, data: encoded.collect() }
}

fn argument_uses(piece: OpenPiece, within: Span) -> Vec<Token> {
    let uses = piece.document().names_in(within).filter(|name| name.is_argument() && !name.is_definition());
    uses.map(|name| Token { span: name.span(), kind: PARAMETER, in_comment: false }).collect()
}

fn all(piece: OpenPiece, within: Span) -> Vec<Token> {
    let (text, mut tokens) = (piece.text(), Vec::new());
    let is_break = |byte: &u8| b"\r\n".contains(byte);
    let mut comment_end = 0;
    for (span, capture) in highlight::captures(piece.document(), within) {
        let mut names = std::iter::successors(Some(capture), |name| Some(name.rsplit_once('.')?.0));
        let Some(kind) = names.find_map(|name| TYPES.iter().position(|&(own, _)| own == name)) else { continue };
        if capture == "comment" && span.start >= comment_end {
            comment_end = text[span.start..].iter().position(is_break).map_or(text.len(), |len| span.start + len);
        }
        // Few clients take a token of several lines.
        let mut start = span.start;
        for line in text[span].split(is_break) {
            let token = Token { span: start..start + line.len(), kind: kind as u32, in_comment: start < comment_end };
            tokens.extend((!line.is_empty()).then_some(token));
            start += line.len() + 1;
        }
    }
    tokens
}
