//! Records: inheritance, the arguments of classes, and fields.

use std::cell::Cell;

use super::globals::{Global, Namespace};
use super::value::{Content, Scope, Variable};
use super::{Def, Evaluated, Evaluator, Value};
use crate::syntax::{Body, ClassUse, Field, Mode, Named};

/// The innermost of the `let … in` around a statement.
pub type Lets<'a> = Option<&'a Let<'a>>;

pub struct Let<'a> {
    pub fields: &'a [Field<'a>],
    pub scope: Scope<'a>,
    pub outer: Lets<'a>,
}

/// A body, with what surrounds it in the text.
#[derive(Clone, Copy)]
pub struct Template<'a> {
    pub body: Body<'a>,
    pub scope: Scope<'a>,
    pub lets: Lets<'a>,
}

pub struct Record<'a> {
    /// Empty for an instance such as `Variadic<I32>`.
    pub name: &'a str,
    /// That of its `def`, then one for each `defm` that led to it. A name that no file defines has none.
    templates: &'a [Template<'a>],
    layers: Cell<Option<&'a [Layer<'a>]>>,
}

impl<'a> Record<'a> {
    pub(super) fn new(name: &'a str, templates: &'a [Template<'a>]) -> Self {
        Self { name, templates, layers: Cell::new(None) }
    }

    pub fn is_undefined(&self) -> bool {
        self.templates.is_empty()
    }

    /// The first class that it names, with the arguments that it gives.
    pub fn written_class(&self) -> Option<Ancestor<'a>> {
        let template = self.templates.first()?;
        Some(Ancestor { class: template.body.parents.first()?, scope: template.scope })
    }
}

/// A class that a record derives from.
#[derive(Clone, Copy)]
pub struct Ancestor<'a> {
    pub class: &'a ClassUse<'a>,
    scope: Scope<'a>,
}

/// A record, flattened, is a list of these. Later fields override earlier ones.
#[derive(Clone, Copy)]
enum Layer<'a> {
    Class(&'a str),
    MissingClass(Ancestor<'a>),
    Fields(&'a [Field<'a>], Scope<'a>),
}

impl<'a> Evaluator<'a> {
    pub(super) fn bind(&self, scope: Scope<'a>, name: &'a str, content: Content<'a>) -> Scope<'a> {
        let variable = self.arena.alloc(Variable { name, content: Cell::new(content), outer: scope.variables });
        Scope { variables: Some(variable), ..scope }
    }

    /// Adds a class's parameters to `scope`. Its arguments stand in `caller`.
    pub(super) fn bind_arguments(
        &mut self,
        mut scope: Scope<'a>,
        parameters: &'a [Named<'a>],
        (arguments, caller): (&'a [Named<'a>], Scope<'a>),
    ) -> Evaluated<Scope<'a>> {
        for (index, parameter) in parameters.iter().enumerate() {
            self.spend(2 + arguments.len() / 16)?;
            let positional = arguments.get(index).filter(|argument| argument.name.is_empty());
            let content = match positional.or_else(|| arguments.iter().find(|it| it.name == parameter.name)) {
                Some(argument) => Content::Waiting(&argument.value, caller),
                None => Content::Waiting(&parameter.value, scope),
            };
            scope = self.bind(scope, parameter.name, content);
        }
        Ok(scope)
    }

    fn layers(&mut self, record: &'a Record<'a>) -> Evaluated<&'a [Layer<'a>]> {
        if let Some(layers) = record.layers.get() {
            self.spend(layers.len() / 32)?;
            return Ok(layers);
        }
        let mut layers = Vec::new();
        for template in record.templates {
            // The arguments of an instance belong to the record in which it is written.
            let scope = Scope { record: template.scope.record.or(Some(record)), ..template.scope };
            self.flatten(record, Template { scope, ..*template }, &mut layers)?;
        }
        let layers = &*self.arena.alloc_slice_copy(&layers);
        record.layers.set(Some(layers));
        Ok(layers)
    }

    fn flatten(
        &mut self,
        record: &'a Record<'a>,
        template: Template<'a>,
        layers: &mut Vec<Layer<'a>>,
    ) -> Evaluated<()> {
        let Template { body, mut scope, lets } = template;
        for (index, parent) in body.parents.iter().enumerate() {
            scope.has_fields |= index > 0;
            self.spend(2)?;
            let found = self.globals.find(&self.sources, scope.file, Namespace::Class, parent.name);
            let Some(Global::Class(class, home, lets)) = found else {
                layers.push(Layer::MissingClass(Ancestor { class: parent, scope }));
                continue;
            };
            let home = Scope { record: Some(record), ..home };
            let inner = self.bind_arguments(home, class.parameters, (parent.arguments, scope))?;
            layers.push(Layer::Class(class.name));
            self.deeper(|this| this.flatten(record, Template { body: class.body, scope: inner, lets }, layers))?;
        }
        scope.has_fields = true;
        let start = layers.len();
        layers.extend(std::iter::successors(lets, |it| it.outer).map(|it| Layer::Fields(it.fields, it.scope)));
        layers[start..].reverse();
        self.spend(layers.len() - start + 2 * body.variables.len())?;
        for variable in body.variables {
            scope = self.bind(scope, variable.name, Content::Waiting(&variable.value, scope));
        }
        if !body.fields.is_empty() {
            layers.push(Layer::Fields(body.fields, scope));
        }
        Ok(())
    }

    pub fn is_a(&mut self, record: &'a Record<'a>, class: &str) -> Evaluated<bool> {
        Ok(self.layers(record)?.iter().any(|layer| match layer {
            Layer::Class(name) => *name == class,
            Layer::MissingClass(ancestor) => ancestor.class.name == class,
            Layer::Fields(..) => false,
        }))
    }

    /// The classes that it derives from and that no file defines.
    pub fn missing_classes(&mut self, record: &'a Record<'a>) -> Evaluated<Vec<Ancestor<'a>>> {
        let missing =
            |layer: &Layer<'a>| if let Layer::MissingClass(ancestor) = layer { Some(*ancestor) } else { None };
        Ok(self.layers(record)?.iter().filter_map(missing).collect())
    }

    pub fn arguments(&mut self, ancestor: Ancestor<'a>) -> Evaluated<Vec<Value<'a>>> {
        ancestor.class.arguments.iter().map(|argument| self.evaluate(&argument.value, ancestor.scope)).collect()
    }

    /// In a file with a recursive class, evaluates every field of a `def`. Nothing may need them, but if they never
    /// end, their author wants to know.
    pub fn follow_recursion(&mut self, def: Def<'a>) -> Evaluated<()> {
        if self.has_recursion[def.file] {
            for layer in self.layers(def.record)? {
                if let Layer::Fields(fields, _) = layer {
                    fields.iter().try_for_each(|field| self.own_field(def.record, field.name).map(drop))?;
                }
            }
        }
        Ok(())
    }

    /// Unknown if `of` is no record, or has no such field.
    pub fn field(&mut self, of: Value<'a>, name: &'a str) -> Evaluated<Value<'a>> {
        let Some(record) = of.record() else { return Ok(Value::Unknown) };
        Ok(self.own_field(record, name)?.unwrap_or(Value::Unknown))
    }

    pub(super) fn own_field(&mut self, record: &'a Record<'a>, name: &'a str) -> Evaluated<Option<Value<'a>>> {
        let key = (std::ptr::from_ref(record).addr(), name);
        if let Some(&value) = self.known_fields.get(&key) {
            return Ok(Some(value));
        }
        // The last assignment that replaces the value, and those after it that add to it, from last to first.
        let mut assignments = Vec::new();
        'search: for layer in self.layers(record)?.iter().rev() {
            let Layer::Fields(fields, scope) = layer else { continue };
            self.spend(fields.len() / 32)?;
            for field in fields.iter().rev().filter(|field| field.name == name) {
                assignments.push((field, *scope));
                if field.mode == Mode::Replace {
                    break 'search;
                }
            }
        }
        let mut value = None;
        for (field, scope) in assignments.into_iter().rev() {
            let new = self.evaluate(&field.value, scope)?;
            value = Some(match value {
                None | Some(Value::Unset) => new,
                Some(old) if field.mode == Mode::Append => self.concatenate(&[old, new])?,
                Some(old) => self.concatenate(&[new, old])?,
            });
        }
        self.known_fields.extend(value.map(|value| (key, value)));
        Ok(value)
    }
}
