//! Chooses the names of FileCheck's variables.

use std::collections::{HashMap, HashSet};

use super::pattern::is_order;
use crate::{Name, NameKind, Operation};

/// For the values of a printed function, by where each is defined, the names that the source gave
/// them. Operations are paired in order, where both functions have as many of one name. `texts` are those
/// of their documents.
pub(super) fn source_names(printed: Operation, source: Operation, texts: [&[u8]; 2]) -> HashMap<usize, String> {
    let (printed_all, source_all) = (by_name(printed), by_name(source));
    let mut pairs = vec![(printed, source)];
    for (name, printed) in &printed_all {
        let source = source_all.get(name).filter(|source| source.len() == printed.len());
        pairs.extend(printed.iter().copied().zip(source.into_iter().flatten().copied()));
    }
    let mut names = HashMap::new();
    for (printed, source) in pairs {
        // Passes sort constants anew, and only their text tells them apart.
        let is_same = printed.operands().next().is_some() || body(texts[0], printed) == body(texts[1], source);
        let results = printed.results().zip(source.results()).filter(|_| is_same);
        let (printed, source) = (arguments(printed), arguments(source));
        let is_alike = printed.len() == source.len();
        let values = results.chain(printed.into_iter().zip(source).filter(|_| is_alike));
        let values = values.filter(|(_, source)| !is_number(&source.bare()));
        names.extend(values.map(|(printed, source)| (printed.span().start, source.bare().into())));
    }
    names
}

/// The operations within a function. A printer may drop or add the dialect, as in `func.call`.
fn by_name(function: Operation) -> HashMap<String, Vec<Operation>> {
    let mut operations: HashMap<_, Vec<_>> = HashMap::new();
    for operation in function.walk().filter(|operation| operation.span() != function.span()) {
        operations.entry(last_part(&operation.name()).to_owned()).or_default().push(operation);
    }
    operations
}

fn body<'t>(text: &'t [u8], operation: Operation) -> &'t [u8] {
    &text[operation.name_span().end..operation.span().end]
}

fn arguments(operation: Operation) -> Vec<Name> {
    let blocks = operation.regions().flat_map(|region| region.blocks());
    let mut all: Vec<_> = operation.arguments().chain(blocks.flat_map(|block| block.arguments())).collect();
    all.sort_by_key(|name| name.span().start);
    all.dedup();
    all
}

fn is_number(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_digit())
}

fn last_part(name: &str) -> &str {
    // torch's `aten.add.Tensor` ends in the name of an overload.
    name.rsplit('.').find(|part| part.starts_with(|c: char| c.is_ascii_lowercase())).unwrap_or(name)
}

/// What to call a name that the source does not: as it is printed, or if that is a number, after its operation.
pub(super) fn printed_name(written: &str, definition: Option<Name>) -> String {
    let result = definition.filter(|name| name.kind() == NameKind::Value && !name.is_argument());
    match result.and_then(Name::operation) {
        _ if !is_number(written) => written.into(),
        Some(operation) => last_part(&operation.name()).into(),
        None => "value".into(),
    }
}

/// The names of the variables in one scope.
#[derive(Clone, Default)]
pub(super) struct Taken {
    names: HashSet<String>,
    /// The next number to try after each name.
    counts: HashMap<String, usize>,
}

impl Taken {
    pub(super) fn reserve(&mut self, name: &str) {
        self.names.insert(name.into());
    }

    /// A name in capitals that is new in this scope. That of a global variable starts with `$`.
    pub(super) fn take(&mut self, wish: &str, is_global: bool, prefixes: &[&str]) -> String {
        let capital = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '_' };
        let capitals: String = wish.chars().map(capital).collect();
        let capitals = capitals.trim_matches('_');
        let start = if capitals.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "V" };
        let base = format!("{}{start}{capitals}", if is_global { "$" } else { "" });
        let count = self.counts.entry(base.clone()).or_default();
        loop {
            let name = if *count == 0 { base.clone() } else { format!("{base}_{count}") };
            *count += 1;
            // A colon follows the name where it is defined.
            if !is_order(&name, prefixes) && self.names.insert(name.clone()) {
                return name;
            }
        }
    }
}
