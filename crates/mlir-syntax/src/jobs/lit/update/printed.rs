//! What a compiler printed, cut into cases and then into functions.

use std::collections::HashMap;

use crate::text::lines::{MARKER, line_start, next_line, starts_line};
use crate::text::split::log::severity_start;
use crate::words::{BUILTIN_MODULES, is_among};
use crate::{Document, NameKind, Span, Symbol, SymbolKind};

/// The symbols that get directives of their own: functions, and whatever else holds none, such as a
/// global or a hardware module. Here they are all called functions.
pub(super) fn functions(document: &Document) -> Vec<Symbol<'_>> {
    let symbols: Vec<_> = document.symbols().collect();
    let mut functions: Vec<Symbol> = Vec::new();
    for (index, symbol) in symbols.iter().enumerate() {
        if functions.last().is_some_and(|outer| symbol.span.start < outer.span.end) {
            continue;
        }
        let mut inner = symbols[index + 1..].iter().take_while(|inner| inner.depth > symbol.depth);
        if symbol.kind == SymbolKind::Function || inner.all(|inner| inner.kind == SymbolKind::Variable) {
            functions.push(symbol.clone());
        }
    }
    functions
}

/// Whole lines of an output: one function, or what stands between two.
pub(super) struct Section {
    pub(super) lines: Span,
    /// The name of the function, and where its operation starts.
    pub(super) function: Option<(String, usize)>,
}

/// The output for one case.
pub(super) struct Printed {
    /// Where it starts in the whole output.
    pub(super) start: usize,
    pub(super) document: Document,
    /// They start after the definitions of aliases.
    pub(super) sections: Vec<Section>,
    /// The line that defines each alias, by its name with the sigil.
    pub(super) aliases: HashMap<Vec<u8>, Span>,
}

impl Printed {
    /// Cuts an output at the lines that `--split-input-file` puts between cases.
    pub(super) fn all(output: &[u8]) -> Vec<Self> {
        let (mut all, mut start, mut at) = (Vec::new(), 0, 0);
        while at < output.len() {
            let next = next_line(output, at);
            if output[at..next].trim_ascii_end() == MARKER {
                all.push(Self::new(start, &output[start..at]));
                start = next;
            }
            at = next;
        }
        all.push(Self::new(start, &output[start..]));
        all
    }

    fn new(start: usize, text: &[u8]) -> Self {
        let document = Document::of_piece(text.into());
        let is_alias = |kind| matches!(kind, NameKind::AttributeAlias | NameKind::TypeAlias);
        let aliases = document.names().filter(|name| name.is_definition() && is_alias(name.kind()));
        let aliases =
            aliases.map(|name| (text[name.span()].into(), name.span().start..next_line(text, name.span().end)));
        let mut operations = document.operations().map(|operation| operation.span());
        let first = operations.next().unwrap_or(text.len()..text.len());
        let (mut at, end) = (line_start(text, first.start), next_line(text, operations.last().unwrap_or(first).end));
        let mut sections = Vec::new();
        for function in functions(&document).into_iter().filter(|function| starts_line(text, function.span.start)) {
            let lines = line_start(text, function.span.start)..next_line(text, function.span.end);
            sections.push(Section { lines: at..lines.start, function: None });
            at = lines.end;
            sections.push(Section { lines, function: Some((function.name.bare().into(), function.span.start)) });
        }
        sections.push(Section { lines: at..end, function: None });
        sections.retain(|section| !section.lines.is_empty());
        Self { start, aliases: aliases.collect(), sections, document }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.document.text().trim_ascii().is_empty()
    }

    /// Whether it holds anything that a tool would print to standard error.
    pub(super) fn has_messages(&self) -> bool {
        let mut lines = self.document.text().split(|&byte| byte == b'\n');
        lines.any(|line| severity_start(line).is_some()) || !(self.is_empty() || self.is_mlir())
    }

    /// Words such as `hello world` parse as an operation, so each must have a dialect. Within a
    /// module, a line that does not parse is still written down right.
    pub(super) fn is_mlir(&self) -> bool {
        let document = &self.document;
        let error = document.syntax_error().map(|error| error.span().start);
        let is_module = |name: &str| is_among(name.as_bytes(), BUILTIN_MODULES);
        !self.sections.is_empty()
            && document.operations().all(|operation| operation.name().contains('.') || is_module(&operation.name()))
            && error.is_none_or(|at| document.operations().any(|it| is_module(&it.name()) && it.span().contains(&at)))
    }
}
