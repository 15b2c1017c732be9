//! Evaluates expressions, but for the operators.

use super::globals::{Global, Namespace};
use super::records::Template;
use super::value::{Content, Scope, Variable};
use super::{Evaluated, Evaluator, Record, Value};
use crate::syntax::{Body, Expr};

impl<'a> Evaluator<'a> {
    pub(super) fn evaluate(&mut self, expression: &'a Expr<'a>, scope: Scope<'a>) -> Evaluated<Value<'a>> {
        self.deeper(|this| this.evaluate_here(expression, scope))
    }

    fn evaluate_here(&mut self, expression: &'a Expr<'a>, scope: Scope<'a>) -> Evaluated<Value<'a>> {
        Ok(match *expression {
            Expr::Unset => Value::Unset,
            Expr::Unknown => Value::Unknown,
            Expr::Int(number) => Value::Int(number),
            Expr::Text(text) => Value::Text(text),
            Expr::Name(name) => match self.local(name, scope)? {
                Some(value) => value,
                None => self.global_or_undefined(name, scope)?,
            },
            Expr::List(items) => {
                let items = self.evaluate_all(items, scope)?;
                self.list(&items)?
            }
            Expr::Range(first, last) => match (self.evaluate(first, scope)?, self.evaluate(last, scope)?) {
                (Value::Int(first), Value::Int(last)) => {
                    let step = if first <= last { 1 } else { -1 };
                    self.range(first, last.saturating_add(step), step)?
                }
                _ => Value::Unknown,
            },
            Expr::Dag(operator, arguments) => {
                let operator = self.evaluate(operator, scope)?;
                let arguments = arguments.iter().map(|it| Ok((it.name, self.evaluate(&it.value, scope)?)));
                let arguments = arguments.collect::<Evaluated<Vec<_>>>()?;
                self.dag(operator, &arguments)?
            }
            Expr::Instance(class) => {
                self.spend(4)?;
                let body = Body { parents: std::slice::from_ref(class), ..Body::default() };
                let templates = self.arena.alloc([Template { body, scope, lets: None }]);
                Value::Record(self.arena.alloc(Record::new("", templates)))
            }
            Expr::Field(of, name) => {
                let of = self.evaluate(of, scope)?;
                self.field(of, name)?
            }
            Expr::Index(list, indices) => {
                let list = self.evaluate(list, scope)?.items();
                let item = |index: Value| list.get(usize::try_from(index.int()?).ok()?).copied();
                let items = self.evaluate_all(indices, scope)?.into_iter().map(item).collect::<Option<Vec<_>>>();
                match (indices, items) {
                    (_, None) => Value::Unknown,
                    ([index], Some(items)) if !matches!(index, Expr::Range(..)) => items[0],
                    (_, Some(items)) => self.list(&items)?,
                }
            }
            Expr::Paste(parts) => self.paste(parts, scope, false)?,
            Expr::Operator(operator) => self.operate(operator, scope)?.unwrap_or(Value::Unknown),
        })
    }

    /// A range among the items stands for its numbers.
    pub(super) fn evaluate_all(&mut self, items: &'a [Expr<'a>], scope: Scope<'a>) -> Evaluated<Vec<Value<'a>>> {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            match (item, self.evaluate(item, scope)?) {
                (Expr::Range(..), Value::List(numbers)) => values.extend(numbers),
                (_, value) => values.push(value),
            }
        }
        Ok(values)
    }

    /// In the name of a `def`, and after a `#`, a word that is no local variable stands for itself.
    pub(super) fn evaluate_as_name(&mut self, expression: &'a Expr<'a>, scope: Scope<'a>) -> Evaluated<Value<'a>> {
        match *expression {
            Expr::Name(name) => Ok(self.local(name, scope)?.unwrap_or(Value::Text(name))),
            Expr::Paste(parts) => self.paste(parts, scope, true),
            _ => self.evaluate(expression, scope),
        }
    }

    fn paste(&mut self, parts: &'a [Expr<'a>], scope: Scope<'a>, is_name: bool) -> Evaluated<Value<'a>> {
        let mut values: Vec<Value> = Vec::with_capacity(parts.len());
        for part in parts {
            let as_name =
                values.first().map_or(is_name, |first| !matches!(first, Value::List(_)) && !first.is_unknown());
            values.push(if as_name { self.evaluate_as_name(part, scope)? } else { self.evaluate(part, scope)? });
        }
        self.concatenate(&values)
    }

    /// A variable, or a field of the record.
    fn local(&mut self, name: &'a str, scope: Scope<'a>) -> Evaluated<Option<Value<'a>>> {
        for (count, variable) in std::iter::successors(scope.variables, |variable| variable.outer).enumerate() {
            if variable.name == name {
                return self.content(variable).map(Some);
            }
            self.spend(usize::from(count % 16 == 15))?;
        }
        match scope.record {
            Some(record) if name == "NAME" => Ok(Some(Value::Text(record.name))),
            Some(record) if scope.has_fields => self.own_field(record, name),
            _ => Ok(None),
        }
    }

    pub(super) fn global(&mut self, name: &'a str, scope: Scope<'a>) -> Evaluated<Option<Value<'a>>> {
        match self.globals.find(&self.sources, scope.file, Namespace::Value, name) {
            Some(Global::Value(variable)) => self.content(variable).map(Some),
            _ => Ok(None),
        }
    }

    /// A name that no file defines, such as `I32` without LLVM's files, is kept as a record with nothing but its name.
    pub(super) fn global_or_undefined(&mut self, name: &'a str, scope: Scope<'a>) -> Evaluated<Value<'a>> {
        Ok(self.global(name, scope)?.unwrap_or_else(|| Value::Record(self.arena.alloc(Record::new(name, &[])))))
    }

    fn content(&mut self, variable: &'a Variable<'a>) -> Evaluated<Value<'a>> {
        let value = match variable.content.get() {
            Content::Evaluated(value) => value,
            Content::Waiting(expression, scope) => self.evaluate(expression, scope)?,
        };
        variable.content.set(Content::Evaluated(value));
        Ok(value)
    }

    /// Joins lists, dags or strings. Of lists and dags the known parts are kept, while half a string would mislead.
    pub(super) fn concatenate(&mut self, parts: &[Value<'a>]) -> Evaluated<Value<'a>> {
        match parts.iter().find(|part| !part.is_unknown()) {
            Some(Value::List(_)) => {
                let lists =
                    parts.iter().map(|part| if let Value::List(items) = part { *items } else { &[Value::Unknown] });
                self.spend(lists.clone().map(<[_]>::len).sum())?;
                Ok(Value::List(self.arena.alloc_slice_copy(&Vec::from_iter(lists).concat())))
            }
            Some(Value::Dag(operator, _)) => {
                let lists =
                    parts.iter().map(|part| if let Value::Dag(_, it) = part { *it } else { &[("", Value::Unknown)] });
                self.spend(lists.clone().map(<[_]>::len).sum())?;
                Ok(Value::Dag(operator, self.arena.alloc_slice_copy(&Vec::from_iter(lists).concat())))
            }
            _ => self.join(parts, ""),
        }
    }

    pub(super) fn join(&mut self, parts: &[Value<'a>], separator: &str) -> Evaluated<Value<'a>> {
        let mut joined = String::new();
        for (index, &part) in parts.iter().enumerate() {
            let before = joined.len();
            joined += if index > 0 { separator } else { "" };
            match part {
                Value::Text(text) => joined += text,
                Value::Int(number) => joined += &number.to_string(),
                Value::Record(record) if !record.name.is_empty() && !part.is_unknown() => joined += record.name,
                _ => return Ok(Value::Unknown),
            }
            self.spend_bytes(joined.len() - before)?;
        }
        Ok(Value::Text(self.arena.alloc_str(&joined)))
    }

    pub(super) fn list(&mut self, items: &[Value<'a>]) -> Evaluated<Value<'a>> {
        self.spend(items.len())?;
        Ok(Value::List(self.arena.alloc_slice_copy(items)))
    }

    pub(super) fn dag(&mut self, operator: Value<'a>, arguments: &[(&'a str, Value<'a>)]) -> Evaluated<Value<'a>> {
        self.spend(arguments.len())?;
        Ok(Value::Dag(self.arena.alloc(operator), self.arena.alloc_slice_copy(arguments)))
    }

    /// From `start` up or down to, but without, `end`. `step` is not zero.
    pub(super) fn range(&mut self, start: i64, end: i64, step: i64) -> Evaluated<Value<'a>> {
        let count = if (start < end) == (step > 0) { start.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 };
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.spend(count)?;
        let number = |index: usize| Value::Int(start.wrapping_add(step.wrapping_mul(index as i64)));
        Ok(Value::List(self.arena.alloc_slice_fill_with(count, number)))
    }
}
