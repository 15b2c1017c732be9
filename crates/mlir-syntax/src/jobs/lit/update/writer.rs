//! Writes the directives that match what was printed for one case.

use std::collections::{HashMap, HashSet};

use super::neighbours::Neighbours;
use super::pattern::{Token, capture, push_regex, push_text, tokens};
use super::printed::{Printed, Section};
use super::variables::Variables;
use crate::Span;
use crate::jobs::lit::call::Call;
use crate::text::lines::{line_end, next_line, trimmed};
use crate::text::lit::directive::Kind;

/// A signature that is longer gets a line for each argument.
const WIDTH: usize = 100;

/// A directive without its prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) kind: Kind,
    pub(super) indent: usize,
    pub(super) pattern: String,
}

pub(super) struct Writer<'p> {
    printed: &'p Printed,
    call: &'p Call,
    prefixes: &'p [&'p str],
    /// The symbols that start a line, by that place, with the span of their name.
    labels: HashMap<usize, Span>,
    variables: Variables<'p>,
}

impl<'p> Writer<'p> {
    pub(super) fn new(
        printed: &'p Printed,
        call: &'p Call,
        prefixes: &'p [&'p str],
        neighbours: &'p Neighbours,
    ) -> Self {
        let starts: HashSet<_> =
            printed.sections.iter().filter_map(|section| Some(section.function.as_ref()?.1)).collect();
        let mut labels = HashMap::new();
        let mut function_end = 0;
        for symbol in printed.document.symbols().filter(|_| !neighbours.avoids_labels) {
            if symbol.span.start >= function_end {
                function_end = if starts.contains(&symbol.span.start) { symbol.span.end } else { 0 };
                labels.insert(symbol.span.start, symbol.name.span());
            }
        }
        Self { printed, call, prefixes, labels, variables: Variables::new(printed, prefixes, neighbours) }
    }

    /// The directives of a section. `source_names` are those that the source gave to its values.
    pub(super) fn section(&mut self, section: &Section, source_names: HashMap<usize, String>) -> Vec<Line> {
        let text = self.printed.document.text();
        self.variables.source_names = source_names;
        self.variables.forget();
        let (mut lines, mut follows, mut at) = (Vec::new(), false, section.lines.start);
        while at < section.lines.end {
            let line = trimmed(text, at..line_end(text, at));
            let (indent, code) = (line.start - at, &text[line.clone()]);
            // What only opens the file's module, or closes one after a function, tells nothing.
            let opens_file = indent == 0 && code == b"module {" && {
                let next = text[next_line(text, at)..].trim_ascii_start();
                !next.starts_with(b"}") && !next.starts_with(code)
            };
            let is_frame = section.function.is_none() && !follows && (code == b"}" || opens_file);
            if line_end(text, at) == at && follows && section.function.is_some() {
                lines.push(Line { kind: Kind::Empty, indent: 0, pattern: String::new() });
            } else if code.is_empty() || code.starts_with(b"//") || is_frame || self.defines_alias(&line) {
                follows = false;
            } else {
                self.line(line, indent, if follows { Kind::Next } else { Kind::Plain }, &mut lines);
                follows = true;
            }
            at = next_line(text, at);
        }
        if !self.call.keeps_blanks {
            let least = lines.iter().filter(|line| line.kind != Kind::Empty).map(|line| line.indent).min();
            lines.iter_mut().for_each(|line| line.indent = line.indent.saturating_sub(least.unwrap_or(0)));
        }
        lines
    }

    /// The directives that capture the aliases which the sections so far have used. They go before those.
    /// Each comes with the place of its definition in the output.
    pub(super) fn aliases(&mut self) -> Vec<(usize, Line)> {
        let text = self.printed.document.text();
        let mut all: Vec<_> = self.printed.aliases.iter().collect();
        all.sort_by_key(|(_, line)| line.start);
        // An alias is defined before those that use it, so going backwards reaches them all.
        let mut written = Vec::new();
        for (name, line) in all.into_iter().rev() {
            if let Some(variable) = self.variables.of_used_alias(name) {
                let (line, mut lines) = (trimmed(text, line.clone()), Vec::new());
                let definition = format!("{}[[{variable}:{}]] ", char::from(name[0]), capture(Some(b' ')));
                self.line(trimmed(text, line.start + name.len()..line.end), 0, Kind::Dag, &mut lines);
                let whole = |rest: Line| (line.start, Line { pattern: definition + &rest.pattern, ..rest });
                written.extend(lines.into_iter().next().map(whole));
            }
        }
        written.reverse();
        written
    }

    fn defines_alias(&self, line: &Span) -> bool {
        let name = self.printed.document.text()[line.clone()].split(|&byte| byte == b' ').next();
        name.and_then(|name| self.printed.aliases.get(name)).is_some_and(|defined| defined.start == line.start)
    }

    /// One printed line may need several directives.
    fn line(&mut self, line: Span, indent: usize, mut kind: Kind, lines: &mut Vec<Line>) {
        let text = self.printed.document.text();
        let mut tokens =
            &tokens(&self.printed.document, line.clone(), |name| self.printed.aliases.contains_key(name))[..];
        let mut is_signature = false;
        if let Some((skipped, label)) = self.label(&line, tokens) {
            self.variables.forget();
            let mut pattern = String::new();
            push_text(&mut pattern, text[label].trim_ascii(), self.prefixes);
            lines.push(Line { kind: Kind::Label, indent, pattern });
            (tokens, kind) = (&tokens[skipped..], Kind::Same);
            is_signature = line.len() > WIDTH / 2 && !tokens.iter().any(|token| matches!(token, Token::Skipped(_)));
        }
        let (mut pattern, mut captured) = (String::new(), HashSet::new());
        let mut finish = |pattern: &mut String, kind: &mut Kind| {
            if !pattern.trim().is_empty() {
                let indent = if *kind == Kind::Same { indent + 4 } else { indent };
                lines.push(Line { kind: *kind, indent, pattern: pattern.trim().into() });
                *kind = Kind::Same;
            }
            pattern.clear();
        };
        for (index, token) in tokens.iter().enumerate() {
            match token {
                Token::Text(span) => push_text(&mut pattern, &text[span.clone()], self.prefixes),
                Token::Skipped(span) => {
                    // `.*` would take what a later directive for this line must match.
                    let close = text[span.end];
                    let is_narrow =
                        self.variables.uses_again(&tokens[index..], &captured) && !text[span.clone()].contains(&close);
                    push_regex(
                        &mut pattern,
                        &if is_narrow { format!("[^{}]*", char::from(close)) } else { ".*".into() },
                    );
                }
                Token::Name(span) => {
                    let key = self.variables.key(span);
                    // FileCheck can use only the first nine captures of a directive within it, and does that slowly.
                    let starts_argument = is_signature && text[span.start] == b'%' && pattern.ends_with(", ");
                    if !self.call.matches_full_lines && (captured.contains(&key) || starts_argument) {
                        finish(&mut pattern, &mut kind);
                        captured.clear();
                    }
                    let (variable, is_new) = self.variables.of(key, span);
                    pattern.extend((!variable.has_sigil).then_some(char::from(text[span.start])));
                    let is_result = span.start == line.start && matches!(text[span.end..], [b' ', b'=', ..]);
                    let next = text[..line.end].get(span.end).copied().filter(|_| !is_result);
                    let regex = if is_new { format!(":{}", capture(next)) } else { String::new() };
                    pattern.extend(["[[", &variable.name, &regex, "]]"]);
                    captured.extend(is_new.then_some(key));
                    // Or `%1` would match the start of `%10`.
                    if !is_new && span.end == line.end && !self.call.matches_full_lines {
                        push_regex(&mut pattern, if line_end(text, line.end) > line.end { " *$" } else { "$" });
                    }
                }
            }
        }
        if self.call.matches_full_lines && matches!(tokens.last(), Some(Token::Text(last)) if last.end < line.end) {
            push_regex(&mut pattern, ".*");
        }
        finish(&mut pattern, &mut kind);
    }

    /// The label of a line that starts a symbol, and how many tokens it stands for. It can hold no variable.
    fn label(&self, line: &Span, tokens: &[Token]) -> Option<(usize, Span)> {
        let name = self.labels.get(&line.start)?;
        let (index, span) = tokens.iter().enumerate().find_map(|(index, token)| match token {
            Token::Text(span) if span.contains(&name.start) => Some((index, span.clone())),
            _ => None,
        })?;
        // In the generic form, the function's type comes before its name.
        let is_generic = self.printed.document.text()[line.start] == b'"';
        let is_possible = if self.call.matches_full_lines { span == *line } else { index == 0 || is_generic };
        is_possible.then_some((index + 1, span))
    }
}
