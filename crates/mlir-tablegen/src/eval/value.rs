//! Values, and the variables that hold them.

use std::cell::Cell;

use super::Record;
use crate::syntax::{Expr, FileId};

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// `?`
    Unset,
    /// What could not be evaluated. As an item of a list or an unnamed argument of a dag, it may stand for several.
    Unknown,
    Int(i64),
    Text(&'a str),
    List(&'a [Value<'a>]),
    /// The operator, and the arguments with their names, which may be empty.
    Dag(&'a Value<'a>, &'a [(&'a str, Value<'a>)]),
    Record(&'a Record<'a>),
}

impl<'a> Value<'a> {
    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn int(self) -> Option<i64> {
        if let Self::Int(number) = self { Some(number) } else { None }
    }

    pub fn record(self) -> Option<&'a Record<'a>> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }

    /// The items of a list. Anything else has none.
    pub fn items(self) -> &'a [Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Whether it is unknown, or a name that no file defines, which may have any type.
    pub fn is_unknown(self) -> bool {
        matches!(self, Self::Unknown) || self.record().is_some_and(Record::is_undefined)
    }

    /// `None` if that cannot be told.
    pub fn equals(self, other: Self) -> Option<bool> {
        match (self, other) {
            (Self::Int(one), Self::Int(other)) => Some(one == other),
            (Self::Text(one), Self::Text(other)) => Some(one == other),
            (Self::Record(one), Self::Record(other)) => {
                Some(std::ptr::eq(one, other) || !one.name.is_empty() && one.name == other.name)
            }
            _ => None,
        }
    }
}

/// Where an expression is evaluated.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The innermost variable.
    pub variables: Option<&'a Variable<'a>>,
    /// The record that is being defined.
    pub record: Option<&'a Record<'a>>,
    /// Whether a name may mean one of its fields. It has none yet in the arguments of its first parent.
    pub has_fields: bool,
    /// The file that the expression stands in.
    pub file: FileId,
}

impl Scope<'_> {
    pub fn of_file(file: FileId) -> Self {
        Self { variables: None, record: None, has_fields: false, file }
    }
}

/// A `defvar`, an argument of a class, or the variable of a loop.
pub struct Variable<'a> {
    pub name: &'a str,
    pub content: Cell<Content<'a>>,
    pub outer: Option<&'a Variable<'a>>,
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Waiting(&'a Expr<'a>, Scope<'a>),
    Evaluated(Value<'a>),
}
