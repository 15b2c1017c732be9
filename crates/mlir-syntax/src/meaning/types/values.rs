//! Values, and maps from them to types.

use foldhash::HashMap;

use super::TypeRef;
use crate::{Name, NameKind};

/// The [`id`](Name::id) of a value's definition, and its number in the group.
pub(super) type Value = (u32, u32);

/// The number that stands for all the values of a group.
pub(super) const ALL: u32 = u32::MAX;

pub(super) fn value_of(name: Name) -> Option<Value> {
    let definition = name.definition().filter(|name| name.kind() == NameKind::Value)?;
    let number = name.result_number().unwrap_or(0);
    ((number as usize) < definition.result_count()).then(|| (definition.id(), number))
}

pub(super) fn values_of(result: Name) -> impl Iterator<Item = Value> {
    (0..result.result_count() as u32).map(move |number| (result.id(), number))
}

/// Nearly every value is the first of its group, and those are visited in order, so a vector holds them.
#[derive(Default)]
pub(super) struct TypeMap {
    firsts: Vec<Option<TypeRef>>,
    others: HashMap<Value, TypeRef>,
}

impl TypeMap {
    pub(super) fn get(&self, value: Value) -> Option<TypeRef> {
        match value {
            (id, 0) => *self.firsts.get(id as usize)?,
            _ => self.others.get(&value).copied(),
        }
    }

    /// The type of the value, or else of its whole group.
    pub(super) fn get_or_all(&self, value: Value) -> Option<TypeRef> {
        self.get(value).or_else(|| self.get((value.0, ALL)))
    }

    pub(super) fn set(&mut self, value: Value, ty: Option<TypeRef>) {
        match (value, ty) {
            ((id, 0), _) => {
                self.firsts.resize(self.firsts.len().max(id as usize + 1), None);
                self.firsts[id as usize] = ty;
            }
            (_, Some(ty)) => _ = self.others.insert(value, ty),
            (_, None) => _ = self.others.remove(&value),
        }
    }
}
