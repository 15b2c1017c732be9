//! A few lines about a name or a constant.

use crate::{Attribute, Document, Name, Scalar, Span};

const MAX_CHARACTERS: usize = 400;
const MAX_VALUES: usize = 8;

/// The name or constant at a byte, and a few lines of MLIR about it: the line that defines a name,
/// what an alias stands for, and the type, shape and first values of a constant.
///
/// The lines quote the document, with any control characters that it has.
pub fn hover(document: &Document, offset: usize) -> Option<(Span, String)> {
    match document.name_at(offset) {
        Some(name) => Some((name.span(), describe(document, name.definition()?))),
        None => document.constant_at(offset).map(|constant| (constant.span(), summary(constant))),
    }
}

fn describe(document: &Document, definition: Name) -> String {
    let (text, constant) = match definition.aliased() {
        Some(value) => {
            let text = format!("{definition} = {}", shorten(&document.text()[value.span()]));
            (text, document.constant_at(value.span().start))
        }
        None => {
            let operation = definition.operation().filter(|_| !definition.is_argument());
            let attributes = operation.into_iter().flat_map(|operation| {
                operation.unnamed_attributes().chain(operation.attributes().map(|(_, value)| value))
            });
            // A dense array on an operation is a parameter of it, not its value.
            let mut constants = attributes.filter(|value| value.ty().is_some_and(|ty| ty.shape().is_some()));
            (defining_line(document, definition), constants.find(|value| value.elements().is_ok()))
        }
    };
    constant.map_or(text.clone(), |constant| format!("{text}\n{}", summary(constant)))
}

/// The line on which a name of this document stands, shortened if it is long.
pub fn defining_line(document: &Document, definition: Name) -> String {
    let start = definition.span().start;
    let line = document.lines().span(document.position(start).line).unwrap_or(definition.span());
    let is_far = start - line.start > MAX_CHARACTERS / 2;
    let text = shorten(document.text()[if is_far { start } else { line.start }..line.end].trim_ascii());
    if is_far { format!("…{text}") } else { text }
}

/// The type, the shape and the first values, as comments.
fn summary(constant: Attribute) -> String {
    let elements = match constant.elements() {
        Ok(elements) => elements,
        Err(error) => return format!("// {}", shorten(error.to_string().as_bytes())),
    };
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
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * MAX_CHARACTERS + 4)]);
    match start.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &start[..end]),
        None => start.into(),
    }
}
