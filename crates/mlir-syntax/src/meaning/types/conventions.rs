//! The types of an operation's results, from its [form](super::form), its name and the types of its operands.

use std::collections::BTreeMap;

use super::form::Form;
use super::habits::Habit;
use super::signature::Slot;
use super::{Inference, LONGEST_COMPARISON, TypeRef};
use crate::tree::syntax::{Field, Kind, field, kind};
use crate::words::Returns;
use crate::{Operation, Type, TypeKind};

/// What the shape of an operation says about its results.
pub(super) enum Guess {
    /// One type for all.
    Alike(TypeRef),
    Each(Vec<Option<TypeRef>>),
    /// A type that may be an operand's. It counts only if the piece shows such an operation to return it.
    Unproven(TypeRef),
}

impl<'d> Inference<'d> {
    pub(super) fn guess(&mut self, operation: Operation<'d>, form: &Form, habit: &Habit) -> Option<Guess> {
        let count = operation.result_count();
        if habit.returns == Some(Returns::Unknown) && !operation.is_generic() {
            return None;
        }
        let bare = match *form {
            Form::Marked(ref slots) => {
                return Some(Guess::Each(slots.iter().map(|&slot| self.of_slot(slot)).collect()));
            }
            Form::Transfer { ref sources, target } => {
                let target = TypeRef::Written(target);
                let is_doubtful = habit.is_store || self.is_destination(operation, sources, target);
                return Some(if is_doubtful { Guess::Unproven(target) } else { Guess::Alike(target) });
            }
            Form::Bare(ref slots) => &slots[..],
            Form::Untyped(_) => &[],
        };
        let [first, last] = [bare.first(), bare.last()].map(|slot| self.of_slot(*slot?));
        match habit.returns {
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
        if let Form::Untyped(constant) = *form {
            let constant = constant.filter(|_| count == 1 && operation.operands().next().is_none())?;
            return Some(Guess::Alike(TypeRef::OfConstant(constant)));
        }
        let types: Vec<_> = bare.iter().map(|&slot| self.of_slot(slot)).collect();
        if types.len() == count && (habit.is_arithmetic || self.is_no_operands(operation, &types)) {
            return Some(Guess::Each(types));
        }
        last.filter(|_| count == 1).map(Guess::Unproven)
    }

    /// Whether the type after a mark is that of an operand which can be written to. An operation that changes a
    /// tensor or a number returns the new one, but one that fills a buffer may return anything, such as a token.
    fn is_destination(&self, operation: Operation<'d>, sources: &[Slot], target: TypeRef) -> bool {
        let may_be_buffer = |ty: Type| matches!(ty.kind(), TypeKind::Memref | TypeKind::Dialect | TypeKind::Unknown);
        if !target.written(self.document).is_some_and(may_be_buffer) {
            return false;
        }
        let is_target = |ty: &TypeRef| self.are_same(*ty, target);
        let operands = operation.operands().filter_map(|operand| self.type_of(operand)).filter(is_target).count();
        operands > sources.iter().filter_map(|&slot| self.of_slot(slot)).filter(is_target).count()
    }

    /// Whether each operand is known to have none of these types, so that they can only be the results'.
    fn is_no_operands(&self, operation: Operation<'d>, types: &[Option<TypeRef>]) -> bool {
        let [Some(ty)] = *types else { return operation.operands().next().is_none() };
        operation.operands().all(|operand| self.type_of(operand).is_some_and(|own| !self.may_be_same(own, ty)))
    }

    /// One may leave out a last parameter that has its default, as `!tt.ptr<f32>` does of `!tt.ptr<f32, 1>`.
    fn may_be_same(&self, left: TypeRef, right: TypeRef) -> bool {
        let extends = |long: TypeRef, short: TypeRef| {
            let rest = self.text(long)?.strip_prefix(self.text(short)?.strip_suffix(b">")?)?;
            Some(matches!(rest, [b',', b' ', b'0'..=b'9', b'>'] | [b',', b'0'..=b'9', b'>']))
        };
        self.are_same(left, right) || extends(left, right).or(extends(right, left)) == Some(true)
    }

    /// `i1`, or for `vector<4xf32>`, `vector<4xi1>`.
    fn booleans_like(&mut self, compared: Option<TypeRef>) -> Option<TypeRef> {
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
