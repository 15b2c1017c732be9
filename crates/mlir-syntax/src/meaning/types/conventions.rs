//! Which of the types of a custom form are its results', by its shape. docs/scripting.md lists the rules.

use std::collections::BTreeMap;

use super::LONGEST_COMPARISON;
use super::signature::{Section, Signature, Slot};
use super::{Found, Inference};
use crate::tree::body::Link;
use crate::tree::syntax::{Field, Kind, field, kind};
use crate::tree::table::Row;
use crate::words::{self, Returns, is_among};
use crate::{Operation, Type, TypeKind};

/// What the shape of an operation says about its results.
pub(super) enum Guess {
    /// One type for all.
    Alike(Found),
    Each(Vec<Option<Found>>),
    /// The last type after the operands, which counts only if the piece shows such an operation to return it.
    Unproven(Found),
}

impl<'d> Inference<'d> {
    pub(super) fn guess(&mut self, operation: Operation<'d>, signature: &Signature<'d>) -> Option<Guess> {
        let (name, count) = (operation.name(), operation.result_count());
        let upstream = words::UPSTREAM.iter().find(|(_, names)| names.iter().any(|start| name.starts_with(start)));
        let returns = upstream.map(|&(returns, _)| returns);
        if returns == Some(Returns::Unknown) && !operation.is_generic() {
            return None;
        }
        // With inputs and no operands, `: (A) -> B` is itself the result's type, as for `func.constant`.
        let has_inputs =
            signature.sections.first().is_some_and(|it| it.link == Link::Colon && it.is_list && !it.slots.is_empty());
        // So is a bare `(A) -> B`.
        let first = operation.body().and_then(Row::first_child).filter(|first| first.kind() == Kind::ParenGroup);
        let is_bare_function = first.and_then(Row::first_child).is_some_and(|input| input.kind().is_type());
        if (has_inputs || is_bare_function) && operation.operands().next().is_none() {
            return None;
        }
        if let Some(slots) = marked_results(signature, count) {
            return Some(Guess::Each(slots.into_iter().map(|slot| self.of_slot(slot)).collect()));
        }
        // With `->` or `to`, what follows the colon is no result's.
        let bare = match &signature.sections[..] {
            [only] if only.link == Link::Colon && !only.is_list => &only.slots[..],
            [] => &[],
            _ => return None,
        };
        let [first, last] = [bare.first(), bare.last()].map(|slot| self.of_slot(*slot?));
        match returns {
            Some(Returns::Index) => return Some(Guess::Alike(self.imply("index"))),
            Some(Returns::Element) => return first?.element().map(Guess::Alike),
            Some(Returns::Boolean) => return self.booleans_like(first).map(Guess::Alike),
            Some(Returns::First) if count == 1 && first.is_some() => return first.map(Guess::Alike),
            Some(Returns::Last) if count == 1 && last.is_some() => return last.map(Guess::Alike),
            Some(Returns::Last) if operation.body().is_some_and(|body| matches!(body.text(), b"true" | b"false")) => {
                return Some(Guess::Alike(self.imply("i1")));
            }
            _ => {}
        }
        if bare.is_empty() {
            let constant = signature.constant.filter(|_| count == 1 && operation.operands().next().is_none())?;
            return Some(Guess::Alike(Found::OfConstant(constant.at)));
        }
        let types: Vec<_> = bare.iter().map(|&slot| self.of_slot(slot)).collect();
        if types.len() == count && (is_arithmetic(&name) || self.is_no_operands(operation, &types)) {
            return Some(Guess::Each(types));
        }
        last.filter(|_| count == 1).map(Guess::Unproven)
    }

    /// Whether each operand is known to have none of these types, so that they can only be the results'.
    fn is_no_operands(&self, operation: Operation<'d>, types: &[Option<Found>]) -> bool {
        let [Some(ty)] = *types else { return operation.operands().next().is_none() };
        operation.operands().all(|operand| self.type_of(operand).is_some_and(|own| !self.may_be_same(own, ty)))
    }

    /// One may leave out a last parameter that has its default, as `!tt.ptr<f32>` does of `!tt.ptr<f32, 1>`.
    fn may_be_same(&self, left: Found, right: Found) -> bool {
        let extends = |long: Found, short: Found| {
            let rest = self.text(long)?.strip_prefix(self.text(short)?.strip_suffix(b">")?)?;
            Some(matches!(rest, [b',', b' ', b'0'..=b'9', b'>'] | [b',', b'0'..=b'9', b'>']))
        };
        self.are_same(left, right) || extends(left, right).or(extends(right, left)) == Some(true)
    }

    /// `i1`, or for `vector<4xf32>`, `vector<4xi1>`.
    fn booleans_like(&mut self, compared: Option<Found>) -> Option<Found> {
        let ty = compared.and_then(|found| found.written(self.document)).map(Type::resolve);
        let is_shaped = |ty: &Type| matches!(kind(ty.own_node()), Kind::TensorType | Kind::VectorType);
        let Some(shaped) = ty.filter(is_shaped) else {
            return ty.is_none_or(|ty| ty.kind() != TypeKind::Unknown).then(|| self.imply("i1"));
        };
        let element = field(shaped.own_node(), Field::Element)?;
        let (text, span) = (self.document.text(), shaped.span());
        let spelled = [&text[span.start..element.start_byte()], b"i1", &text[element.end_byte()..span.end]].concat();
        let implied = (alias_definitions(shaped).unwrap_or_default(), String::from_utf8_lossy(&spelled).into());
        (!shaped.own_node().has_error()).then(|| self.imply_with_aliases(implied))
    }
}

/// A line for each alias that a type leads to, each after those that it uses. `None` if they are too long to compare.
fn alias_definitions(ty: Type) -> Option<String> {
    let (mut lines, mut pending, mut spare) = (BTreeMap::new(), vec![ty.span()], LONGEST_COMPARISON);
    while let Some(span) = pending.pop() {
        for (name, value) in ty.document.names_in(span).filter_map(|name| Some((name, name.aliased()?))) {
            spare = spare.checked_sub(value.span().len())?;
            lines.insert(name.definition()?.span().start, format!("{name} = {}\n", value.text()));
            pending.push(value.span());
        }
    }
    Some(lines.into_values().collect())
}

/// The types that a mark such as `->`, `to` or `outs` gives to the results, if there is one for each.
fn marked_results<'d>(signature: &Signature<'d>, count: usize) -> Option<Vec<Slot<'d>>> {
    let (sections, also) = match &signature.sections[..] {
        [rest @ .., last] if last.link == Link::Also => (rest, &last.slots[..]),
        all => (all, &[][..]),
    };
    if !also.is_empty() && also.len() == count {
        return Some(also.into());
    }
    let marked = match sections {
        [.., Section { link: Link::Colon, slots, .. }, Section { link: Link::From, .. }] => Some(slots),
        [.., Section { link: Link::To, slots, .. }] => Some(slots),
        _ => sections.iter().rfind(|section| section.link == Link::Arrow).map(|section| &section.slots),
    };
    // In `: A => B`, both are results.
    let marked = marked.or(sections.last().filter(|_| !also.is_empty()).map(|section| &section.slots));
    let slots = match marked {
        Some(slots) => [slots, also].concat(),
        None => {
            let &(_, group) = signature.clauses.iter().find(|(word, _)| *word == words::DESTINATIONS.as_bytes())?;
            Signature::read(group).sections.into_iter().flat_map(|section| section.slots).collect()
        }
    };
    (slots.len() == count).then_some(slots)
}

/// Whether the name after the dialect is a word such as `add`, with or without a type: `addi`, `fadd`, `add.i32`.
fn is_arithmetic(name: &str) -> bool {
    let own = name.split('.').nth(1).unwrap_or_default();
    let stems = ["", "f", "i", "s", "u", "si", "ui"].iter();
    let mut stems = stems.flat_map(|sort| [own.strip_suffix(sort), own.strip_prefix(sort)]).flatten();
    stems.any(|stem| is_among(stem.as_bytes(), words::ARITHMETIC))
}
