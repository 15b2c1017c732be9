//! Which of the types of an operation its shape points at. `R` is a result's type:
//!
//! | Shape | Example |
//! | --- | --- |
//! | `-> R`, `-> (R, R)`, `-> %operand` | `%r = acme.load %p : !acme.ptr -> f32` |
//! | `to R`, `into R`, `as R` | `%r = acme.cast %a : i8 to i16` |
//! | `R from` | `%r = acme.take %v[0] : f32 from vector<4xf32>` |
//! | `=> R`, `R => R` | `%r, %done = acme.alloc : !buffer => !fence` |
//! | `outs(... : R)` | `%r = acme.fill ins(%a : f32) outs(%t : tensor<4xf32>)` |
//!
//! A shape counts only if it has as many types as there are results.

use super::signature::{Section, Signature, Slot};
use crate::tree::body::Link;
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::{Operation, words};

pub(super) enum Form {
    /// A mark gives a type to each result.
    Marked(Vec<Slot>),
    /// `%a, %b : A -> B`. Some operand has no type before the mark, so `B` may be its type and not the result's.
    Transfer { sources: Vec<Slot>, target: u32 },
    /// The types after a lone colon, which may as well be the operands'.
    Bare(Vec<Slot>),
    /// No type but that of the constant in this row, if there is one.
    Untyped(Option<u32>),
}

impl Form {
    /// `None` if the shape says nothing.
    pub(super) fn of(operation: Operation, mut signature: Signature) -> Option<Self> {
        let count = operation.result_count();
        // With inputs and no operands, `: (A) -> B` is itself the result's type, as for `func.constant`.
        let has_inputs =
            signature.sections.first().is_some_and(|it| it.link == Link::Colon && it.is_list && !it.slots.is_empty());
        // So is a bare `(A) -> B`.
        let first = operation.body().and_then(Row::first_child).filter(|first| first.kind() == Kind::ParenGroup);
        let is_bare_function = first.and_then(Row::first_child).is_some_and(|input| input.kind().is_type());
        if (has_inputs || is_bare_function) && operation.operands().next().is_none() {
            return None;
        }
        let is_plain = |section: &Section| section.link == Link::Colon && !section.is_list;
        if let [.., before, last] = &mut signature.sections[..]
            && let (Link::Arrow | Link::To, &[Slot::Type(target)]) = (last.link, &last.slots[..])
            && (count == 1 && is_plain(before) && !last.is_list && !last.is_restated)
            && operation.operands().nth(before.slots.len()).is_some()
        {
            return Some(Self::Transfer { sources: std::mem::take(&mut before.slots), target });
        }
        match (marked_results(&signature, count), &mut signature.sections[..]) {
            (Some(slots), _) => Some(Self::Marked(slots)),
            (None, [only]) if is_plain(only) => Some(Self::Bare(std::mem::take(&mut only.slots))),
            (None, []) => Some(Self::Untyped(signature.constant)),
            // With `->` or `to`, what follows the colon is no result's.
            _ => None,
        }
    }
}

/// The types that a mark such as `->`, `to` or `outs` gives to the results, if there is one for each.
fn marked_results(signature: &Signature, count: usize) -> Option<Vec<Slot>> {
    let (sections, also) = match &signature.sections[..] {
        [rest @ .., last] if last.link == Link::Also => (rest, &last.slots[..]),
        all => (all, &[][..]),
    };
    if !also.is_empty() && also.len() == count {
        return Some(also.into());
    }
    let marked = match sections {
        [.., Section { link: Link::Colon, slots, .. }, Section { link: Link::From, is_list: false, .. }] => Some(slots),
        [.., Section { link: Link::To, slots, .. }] => Some(slots),
        // In `-> %buffer[0] : T`, the arrow points at an operand.
        [
            ..,
            Section { link: Link::Arrow, slots, is_list: false, is_restated: false, .. },
            Section { link: Link::Colon, .. },
        ] if matches!(slots[..], [Slot::Like(_)]) => None,
        _ => sections.iter().rfind(|section| section.link == Link::Arrow).map(|section| &section.slots),
    };
    // In `: A => B`, both are results.
    let mut colons = sections.iter().filter(|section| section.link == Link::Colon && !also.is_empty());
    let marked = marked.or(colons.next().filter(|_| colons.next().is_none()).map(|section| &section.slots));
    let slots = match marked {
        Some(slots) => [slots, also].concat(),
        // In `outs(%b : T) : !acme.token`, the clause is only a destination.
        None if sections.iter().any(|section| section.link == Link::Colon && section.slots.len() == count) => {
            return None;
        }
        None => {
            let &(_, group) = signature.clauses.iter().find(|(word, _)| *word == words::DESTINATIONS.as_bytes())?;
            Signature::read(group).sections.into_iter().flat_map(|section| section.slots).collect()
        }
    };
    (slots.len() == count).then_some(slots)
}
