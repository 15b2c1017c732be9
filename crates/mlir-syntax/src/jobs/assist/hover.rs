//! A few words about a name or a constant.

use crate::text::quote;
use crate::{Attribute, Document, Elements, Name, Operation, Scalar, Span, Type};

const MAX_LINES: usize = 8;
const MAX_VALUES: usize = 8;

/// The name or constant at a byte, and a few lines of MLIR about it: a value's type, the operation
/// that defines a name, what an alias stands for, and the type, shape and first values of a constant.
///
/// The lines quote the document, with any control characters that it has.
pub fn hover(document: &Document, offset: usize) -> Option<(Span, String)> {
    let Some(name) = document.name_at(offset) else {
        return document.constant_at(offset).map(|constant| (constant.span(), summary(constant)));
    };
    let definition = name.definition()?;
    let lines = match definition.aliased() {
        Some(value) => [
            None,
            Some(format!("{definition} = {}", shorten(&document.text()[value.span()]))),
            document.constant_at(value.span().start).map(summary),
        ],
        None => {
            let operation = definition.operation().filter(|_| !definition.is_argument());
            let head = operation.and_then(|operation| head(document, operation, definition));
            let head = head.unwrap_or_else(|| defining_line(document, definition));
            [typed(name), Some(head), operation.and_then(constant_of).map(describe)]
        }
    };
    Some((name.span(), lines.into_iter().flatten().collect::<Vec<_>>().join("\n")))
}

/// The uses of values within a span whose types are known: where each ends, and its type on one line.
pub fn operand_types(document: &Document, span: Span) -> impl Iterator<Item = (usize, String)> {
    let uses = document.names_in(span).filter(|name| !name.is_definition());
    uses.filter_map(|name| Some((name.span_with_number().end, one_line(name.ty()?))))
}

/// `%x : f32`. A whole group of results has no one type.
fn typed(name: Name) -> Option<String> {
    let number = name.result_number().map(|number| format!("#{number}")).unwrap_or_default();
    let ty = name.ty().filter(|_| !name.is_definition() || name.result_count() == 1)?;
    Some(format!("{name}{number} : {}", one_line(ty)))
}

fn one_line(ty: Type) -> String {
    shorten(ty.text().as_bytes()).lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// An operation up to its first region, if that takes several lines and holds the definition.
fn head(document: &Document, operation: Operation, definition: Name) -> Option<String> {
    let span = operation.span();
    let end = operation.regions().next().map_or(span.end, |region| region.span().start + 1);
    let text = Some(shorten(&document.text()[span.start..end])).filter(|_| definition.span().end <= end)?;
    let margin = document.position(span.start).column - 1;
    let unindented = |line: &'_ str| line[(line.len() - line.trim_ascii_start().len()).min(margin)..].to_owned();
    let mut lines: Vec<String> = text.lines().map(unindented).collect();
    if lines.len() > MAX_LINES {
        lines.splice(MAX_LINES.., ["…".into()]);
    }
    (lines.len() > 1).then(|| lines.join("\n"))
}

fn constant_of(operation: Operation) -> Option<Elements> {
    let attributes = operation.unnamed_attributes().chain(operation.attributes().map(|(_, value)| value));
    // A dense array on an operation is a parameter of it, not its value.
    let mut constants = attributes.filter(|value| value.ty().is_some_and(|ty| ty.shape().is_some()));
    constants.find_map(|value| value.elements().ok())
}

/// The line on which a name of this document stands, shortened if it is long.
pub fn defining_line(document: &Document, definition: Name) -> String {
    quote::line_at(document.text(), definition.span().start)
}

fn summary(constant: Attribute) -> String {
    constant.elements().map_or_else(|error| format!("// {}", shorten(error.to_string().as_bytes())), describe)
}

/// The type, the shape and the first values, as comments.
fn describe(elements: Elements) -> String {
    let shown = if elements.is_splat() { 1 } else { MAX_VALUES };
    let values = elements.values::<Scalar>().into_iter().flatten().take(shown).map(|value| value.to_string());
    let more = match elements.len() {
        _ if elements.is_splat() => " (splat)".into(),
        len if len > shown as u64 => format!(", … ({len} elements)"),
        _ => String::new(),
    };
    let ty = shorten(format!("{}, shape {:?}", elements.element_type(), elements.shape()).as_bytes());
    format!("// {ty}\n// {}{more}", shorten(values.collect::<Vec<_>>().join(", ").as_bytes()))
}

fn shorten(text: &[u8]) -> String {
    quote::shorten(text, quote::LONGEST_QUOTE)
}
