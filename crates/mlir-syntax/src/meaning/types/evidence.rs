//! The types that uses spell out, as `return %x : i32` does.

use super::signature::{Section, Signature, Slot};
use super::{Inference, TypeRef, value_of};
use crate::Name;
use crate::tree::body::Link;

impl<'d> Inference<'d> {
    pub(super) fn read_uses(&mut self, signature: &Signature<'d>, has_results: bool) {
        for (at, section) in signature.sections.iter().enumerate() {
            // In `%r = x.op %a : T`, `T` may as well be the result's.
            let next = signature.sections.get(at + 1).map(|next| next.link);
            if !has_results || matches!(next, Some(Link::Arrow | Link::To)) {
                self.pair(section);
            }
        }
        for &(_, group) in &signature.clauses {
            Signature::read(group).sections.iter().for_each(|section| self.pair(section));
        }
    }

    fn pair(&mut self, section: &Section<'d>) {
        if section.link != Link::Colon || section.operands.len() != section.slots.len() {
            return;
        }
        for (&operand, &slot) in section.operands.iter().zip(&section.slots) {
            if let (Some(value), Slot::Type(ty)) = (Name::of_row(operand).and_then(value_of), slot) {
                self.spelled.set(value, self.spelled.get(value).or(Some(TypeRef::Written(ty))));
            }
        }
    }
}
