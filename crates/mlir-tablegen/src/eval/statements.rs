//! Runs statements: declares classes, and unrolls `foreach`, `if` and `defm` into records.

use std::cell::Cell;

use super::globals::{Global, Namespace};
use super::records::{Let, Lets, Template};
use super::value::{Content, Scope, Variable};
use super::{Evaluated, Evaluator, Record, Value};
use crate::syntax::{Body, ClassUse, Expr, FileId, Statement, StatementKind};

/// A `def` is looked at again later, so it costs more than an expression.
const STEPS_PER_DEF: usize = 50;

/// A record, and the place of its `def`, or of the outermost `defm` that led to it.
#[derive(Clone, Copy)]
pub struct Def<'a> {
    pub record: &'a Record<'a>,
    pub file: FileId,
    pub at: usize,
}

/// What surrounds a statement.
#[derive(Clone, Copy)]
struct Context<'a> {
    scope: Scope<'a>,
    lets: Lets<'a>,
    /// Outside every loop and `defm`, each statement is a task of its own.
    runs_once: bool,
    defm: Option<&'a Defm<'a>>,
}

struct Defm<'a> {
    name: &'a str,
    file: FileId,
    at: usize,
    /// The classes and the `let`s that it adds to each record.
    additions: Template<'a>,
    outer: Option<&'a Defm<'a>>,
}

impl<'a> Evaluator<'a> {
    /// Runs a file and its includes, but for those that have been run.
    pub fn run_file(&mut self, file: FileId) {
        self.include(file, None);
    }

    fn include(&mut self, file: FileId, lets: Lets<'a>) {
        if !std::mem::replace(&mut self.has_run[file], true) {
            let context = Context { scope: Scope::of_file(file), lets, runs_once: true, defm: None };
            // Tasks report their own failures, so there is none to pass on.
            let _ = self.run_block(self.sources.files[file].statements, context);
        }
    }

    fn run_block(&mut self, statements: &'a [Statement<'a>], mut context: Context<'a>) -> Evaluated<()> {
        for statement in statements {
            let (file, runs_once, before) = (context.scope.file, context.runs_once, self.defs.len());
            let mut run = |this: &mut Self| this.deeper(|this| this.run(statement, &mut context));
            if !runs_once {
                run(self)?;
            } else if self.task(file, statement.at, run).is_none() {
                self.defs.truncate(before);
            }
        }
        Ok(())
    }

    fn run(&mut self, statement: &'a Statement<'a>, context: &mut Context<'a>) -> Evaluated<()> {
        let Context { scope, lets, .. } = *context;
        match &statement.kind {
            StatementKind::Include(file) => self.include(*file, lets),
            StatementKind::Class(class) => {
                self.has_recursion[scope.file] |= class.is_recursive;
                self.globals.define(scope.file, class.name, Global::Class(class, scope, lets));
            }

            StatementKind::Multiclass(class) => {
                self.globals.define(scope.file, class.name, Global::Multiclass(class, scope, lets));
            }
            StatementKind::Def(name, body) => self.def(name.as_ref(), *body, statement.at, *context)?,
            StatementKind::Defm(name, parents) => self.defm(name.as_ref(), parents, statement.at, *context)?,
            StatementKind::Defset(name, statements) => {
                let before = self.defs.len();
                self.run_block(statements, *context)?;
                let records = self.defs[before..].iter().map(|def| Value::Record(def.record));
                let list = Value::List(self.arena.alloc_slice_fill_iter(records));
                self.define_value(scope.file, name, Content::Evaluated(list));
            }
            StatementKind::Defvar(variable) => {
                let content = match self.has_recursion[scope.file] {
                    true => Content::Evaluated(self.evaluate(&variable.value, scope)?),
                    false => Content::Waiting(&variable.value, scope),
                };
                if context.runs_once && lets.is_none() {
                    self.define_value(scope.file, variable.name, content);
                } else {
                    context.scope = self.bind(scope, variable.name, content);
                }
            }
            StatementKind::Foreach(variable, statements) => {
                for &item in self.evaluate(&variable.value, scope)?.items() {
                    self.spend(2)?;
                    let scope = self.bind(scope, variable.name, Content::Evaluated(item));
                    self.run_block(statements, Context { scope, runs_once: false, ..*context })?;
                }
            }
            StatementKind::If(condition, then, otherwise) => {
                if let Value::Int(holds) = self.evaluate(condition, scope)? {
                    self.run_block(if holds != 0 { then } else { otherwise }, *context)?;
                }
            }
            StatementKind::Let(fields, statements) => {
                let lets = Some(&*self.arena.alloc(Let { fields, scope, outer: lets }));
                self.run_block(statements, Context { lets, ..*context })?;
            }
        }
        Ok(())
    }

    fn define_value(&mut self, file: FileId, name: &'a str, content: Content<'a>) {
        let variable = self.arena.alloc(Variable { name, content: Cell::new(content), outer: None });
        self.globals.define(file, name, Global::Value(variable));
    }

    /// Empty if there is none, or if it is unknown.
    fn record_name(&mut self, name: Option<&'a Expr<'a>>, context: Context<'a>) -> Evaluated<&'a str> {
        let Some(name) = name else { return Ok("") };
        // In a multiclass, a name that does not place `NAME` itself comes after it.
        let prefix = context.defm.filter(|_| !mentions_name(name)).map_or("", |defm| defm.name);
        let parts = [Value::Text(prefix), self.evaluate_as_name(name, context.scope)?];
        Ok(self.concatenate(&parts)?.text().unwrap_or_default())
    }

    fn def(&mut self, name: Option<&'a Expr<'a>>, body: Body<'a>, at: usize, context: Context<'a>) -> Evaluated<()> {
        let name = self.record_name(name, context)?;
        let mut templates = vec![Template { body, scope: context.scope, lets: context.lets }];
        let (mut file, mut at) = (context.scope.file, at);
        for defm in std::iter::successors(context.defm, |defm| defm.outer) {
            templates.push(defm.additions);
            (file, at) = (defm.file, defm.at);
        }
        self.spend(STEPS_PER_DEF + 4 * templates.len())?;
        let record = &*self.arena.alloc(Record::new(name, self.arena.alloc_slice_copy(&templates)));
        self.define_value(file, name, Content::Evaluated(Value::Record(record)));
        self.defs.push(Def { record, file, at });
        Ok(())
    }

    /// Its parents are multiclasses, and then plain classes.
    fn defm(
        &mut self,
        name: Option<&'a Expr<'a>>,
        parents: &'a [ClassUse<'a>],
        at: usize,
        context: Context<'a>,
    ) -> Evaluated<()> {
        let Context { scope, lets, defm: outer, .. } = context;
        let name = self.record_name(name, context)?;
        self.spend(4 + parents.len())?;
        let mut find = |name| self.globals.find(&self.sources, scope.file, Namespace::Multiclass, name);
        let (multiclasses, parents) = parents.split_at(parents.iter().take_while(|it| find(it.name).is_some()).count());
        let additions = Template { body: Body { parents, ..Body::default() }, scope, lets };
        let defm = &*self.arena.alloc(Defm { name, file: scope.file, at, additions, outer });
        multiclasses.iter().try_for_each(|multiclass| self.expand(multiclass, scope, defm))
    }

    fn expand(&mut self, used: &'a ClassUse<'a>, caller: Scope<'a>, defm: &'a Defm<'a>) -> Evaluated<()> {
        let found = self.globals.find(&self.sources, caller.file, Namespace::Multiclass, used.name);
        let Some(Global::Multiclass(multiclass, home, lets)) = found else { return Ok(()) };
        let scope = self.bind(home, "NAME", Content::Evaluated(Value::Text(defm.name)));
        let scope = self.bind_arguments(scope, multiclass.parameters, (used.arguments, caller))?;
        for parent in multiclass.parents {
            self.deeper(|this| this.expand(parent, scope, defm))?;
        }
        self.run_block(multiclass.statements, Context { scope, lets, runs_once: false, defm: Some(defm) })
    }
}

fn mentions_name(expression: &Expr) -> bool {
    match expression {
        Expr::Name(name) => *name == "NAME",
        Expr::Paste(parts) => parts.iter().any(mentions_name),
        Expr::Operator(operator) => operator.operands.iter().any(mentions_name),
        _ => false,
    }
}
