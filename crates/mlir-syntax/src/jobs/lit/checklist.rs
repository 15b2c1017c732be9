//! What one FileCheck call makes of a test: its directives, the definition that each use sees, and what it refuses.

use std::collections::{HashMap, HashSet};

use super::call::Call;
use super::directive::{self, Directive};
use super::occurrence::Occurrence;
use super::pattern::Pattern;
use super::rule::Rule;
use super::spelling::{self, Slip};
use crate::text::lit::directive::Kind;
use crate::text::quote::excerpt;
use crate::{Diagnostic, Span};

/// A misspelt variable is compared with this many of the definitions before it.
const MAX_CANDIDATES: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct CheckList {
    pub(super) call: Call,
    pub(super) checks: Vec<(Directive, Pattern)>,
    /// Each use, and what it sees.
    pub(super) uses: Vec<(Occurrence, Binding)>,
}

#[derive(Clone, Debug)]
pub(super) enum Binding {
    Defined(Span),
    /// Its definition comes before a label, and the call has `--enable-var-scope`.
    Forgotten(Span),
    Undefined,
}

/// The latest definition of each name, as a string or as a number, and how many labels came before it.
#[derive(Default)]
struct Scope<'t> {
    latest: HashMap<(&'t [u8], bool), (Span, usize)>,
    labels: usize,
}

impl<'t> Scope<'t> {
    fn define(&mut self, text: &'t [u8], name: &Occurrence) {
        self.latest.insert((&text[name.span.clone()], name.is_numeric), (name.span.clone(), self.labels));
    }

    fn look_up(&self, text: &'t [u8], name: &Occurrence) -> Binding {
        match self.latest.get(&(&text[name.span.clone()], name.is_numeric)).cloned() {
            Some((span, labels)) if labels == self.labels || text[span.start] == b'$' => Binding::Defined(span),
            Some((span, _)) => Binding::Forgotten(span),
            None => Binding::Undefined,
        }
    }
}

impl CheckList {
    pub(super) fn new(text: &[u8], call: Call) -> Self {
        let with_pattern = |directive: Directive| {
            let is_text = directive.is_literal || matches!(directive.kind, Kind::Comment | Kind::Empty);
            let pattern = if is_text { Pattern::default() } else { Pattern::read(text, directive.pattern.clone()) };
            (directive, pattern)
        };
        let checks: Vec<_> = directive::find(text, &call).into_iter().map(with_pattern).collect();
        Self { uses: bind(text, &call, &checks), call, checks }
    }

    /// The directive on the line of a byte, or else the next one.
    pub(super) fn directive_from(&self, offset: usize) -> Option<&Directive> {
        let index = self.checks.partition_point(|(directive, _)| directive.end < offset);
        self.checks.get(index).map(|(directive, _)| directive)
    }

    /// The definitions that a use at this offset could name, the nearest first.
    pub(super) fn definitions_before<'r>(
        &'r self,
        text: &'r [u8],
        offset: usize,
    ) -> impl Iterator<Item = &'r Occurrence> {
        let before = &self.checks[..self.checks.partition_point(|(directive, _)| directive.name.start < offset)];
        let checks = before.iter().rev().map(|(directive, pattern)| (directive.kind, &pattern.occurrences));
        let mut only_global = false;
        checks.chain([(Kind::Plain, &self.call.definitions)]).flat_map(move |(kind, names)| {
            only_global |= kind == Kind::Label && self.call.has_variable_scope;
            let only_global = only_global;
            names.iter().rev().filter(move |name| {
                let is_kept = !only_global || text[name.span.start] == b'$';
                name.is_definition && name.span.end < offset && kind != Kind::Not && is_kept
            })
        })
    }

    /// Everything at which FileCheck would stop, though it names only the first.
    pub(super) fn refusals(&self, text: &[u8]) -> Vec<Diagnostic> {
        let (mut found, mut has_match) = (Vec::new(), false);
        for (directive, pattern) in self.checks.iter().filter(|(directive, _)| directive.kind != Kind::Comment) {
            found.extend(self.refusal(text, directive, pattern, has_match));
            has_match |= !matches!(directive.kind, Kind::Not | Kind::Dag);
        }
        found.extend(self.clashes(text));
        found.extend(self.unbound_uses(text));
        found.extend(self.unused_prefixes(text));
        found
    }

    fn refusal(&self, text: &[u8], directive: &Directive, pattern: &Pattern, has_match: bool) -> Option<Diagnostic> {
        let (span, name) = (directive.name.clone(), || excerpt(&text[directive.name.clone()]));
        let finding = |span, message: String| Rule::InvalidDirective.finding(span, message);
        Some(match directive.kind {
            Kind::Refused(reason) => {
                let message = format!("FileCheck refuses `{}`: {reason}", name());
                let prefix = String::from_utf8_lossy(&text[directive.prefix.clone()]);
                match spelling::repair(&String::from_utf8_lossy(&text[span.start..directive.end]), &[&prefix]) {
                    Some(repair) => Rule::MisspeltDirective.misspelling(
                        span.start..span.start + repair.len,
                        &message,
                        &repair.spelling,
                        repair.slip <= Slip::OneCharacter && !repair.is_ambiguous,
                    ),
                    None => finding(span, message),
                }
            }
            Kind::Empty if !directive.pattern.is_empty() => finding(span, format!("`{}` takes no pattern", name())),
            kind if kind != Kind::Empty && directive.pattern.is_empty() => {
                finding(span, format!("`{}` has no pattern", name()))
            }
            _ if pattern.fault.is_some() => *pattern.fault.clone()?,
            Kind::Label => {
                finding(pattern.first_variable.clone()?, format!("`{}` cannot define or use a variable", name()))
            }
            kind if kind.needs_match_before() && !has_match => {
                finding(span, format!("`{}` needs a directive before it, other than `-DAG` and `-NOT`", name()))
            }
            _ => return None,
        })
    }

    /// A name cannot be both a string and a number.
    fn clashes(&self, text: &[u8]) -> Vec<Diagnostic> {
        let names = self.checks.iter().flat_map(|(_, pattern)| &pattern.occurrences);
        let mut kinds = HashMap::new();
        let definitions = self.call.definitions.iter().chain(names).filter(|name| name.is_definition);
        let clashing = definitions
            .filter(|name| *kinds.entry(&text[name.span.clone()]).or_insert(name.is_numeric) != name.is_numeric);
        let describe = |name: &Occurrence| {
            let other = if name.is_numeric { "string" } else { "numeric" };
            Rule::InvalidDirective.finding(
                name.span.clone(),
                format!("`{}` is already a {other} variable", excerpt(&text[name.span.clone()])),
            )
        };
        clashing.map(describe).collect()
    }

    fn unbound_uses(&self, text: &[u8]) -> Vec<Diagnostic> {
        let unbound = self.uses.iter().filter(|(_, binding)| !matches!(binding, Binding::Defined(_)));
        if unbound.clone().next().is_none() {
            return Vec::new();
        }
        let names =
            self.call.definitions.iter().chain(self.checks.iter().flat_map(|(_, pattern)| &pattern.occurrences));
        let definitions: Vec<_> = names.filter(|name| name.is_definition).collect();
        let prefixes: Vec<_> = self.call.prefixes.iter().map(|prefix| &*prefix.name).collect();
        let under = if self.call.names_prefixes {
            format!(" under `{}`", excerpt(prefixes.join(",").as_bytes()))
        } else {
            String::new()
        };
        let describe = |(name, binding): &(Occurrence, Binding)| {
            let (span, written) = (name.span.clone(), excerpt(&text[name.span.clone()]));
            if matches!(binding, Binding::Forgotten(_)) {
                let reason = "`--enable-var-scope` forgets it at each label, unless its name starts with `$`";
                return Rule::UndefinedVariable.finding(span, format!("`{written}` is not defined here: {reason}"));
            }
            let before = &definitions[..definitions.partition_point(|definition| definition.span.start < span.start)];
            let near = before.iter().rev().take(MAX_CANDIDATES).filter(|other| other.is_numeric == name.is_numeric);
            let near = near.filter_map(|other| str::from_utf8(&text[other.span.clone()]).ok());
            let message = format!("`{written}` is not defined{under} before this line");
            match spelling::nearest(&written, near.filter(|&other| other != written)) {
                Some(likely) => Rule::UndefinedVariable.misspelling(span, &message, likely, false),
                None => Rule::UndefinedVariable.finding(span, message),
            }
        };
        // Between two labels, one missing definition is behind all the uses of a name.
        let labels = self.checks.iter().filter(|(directive, _)| directive.kind == Kind::Label);
        let (labels, mut seen): (Vec<_>, _) = (labels.map(|(directive, _)| directive.end).collect(), HashSet::new());
        let block = |name: &Occurrence| labels.partition_point(|&end| end < name.span.start);
        unbound.filter(|(name, _)| seen.insert((&text[name.span.clone()], block(name)))).map(describe).collect()
    }

    fn unused_prefixes(&self, text: &[u8]) -> Vec<Diagnostic> {
        let call = &self.call;
        let is_used =
            |name: &str| self.checks.iter().any(|(directive, _)| text[directive.prefix.clone()] == *name.as_bytes());
        let unused: Vec<_> = call.prefixes.iter().filter(|prefix| !is_used(&prefix.name)).collect();
        let is_allowed = call.allows_unused_prefixes && unused.len() < call.prefixes.len();
        if is_allowed || (call.has_implicit_checks && !call.names_prefixes) {
            return Vec::new();
        }
        let message = |name: &str| format!("no directive uses the prefix `{}`", excerpt(name.as_bytes()));
        unused
            .into_iter()
            .map(|prefix| Rule::UnusedPrefix.finding(prefix.span.clone(), message(&prefix.name)))
            .collect()
    }
}

/// Follows the order in which FileCheck matches, which is not quite that of the text: it looks for a
/// `-NOT` only once the next directive, or the next run of `-DAG`, has matched and defined its variables.
fn bind(text: &[u8], call: &Call, checks: &[(Directive, Pattern)]) -> Vec<(Occurrence, Binding)> {
    let (mut scope, mut uses, mut waiting) = (Scope::default(), Vec::new(), Vec::<&Pattern>::new());
    call.definitions.iter().for_each(|name| scope.define(text, name));
    let mut checks = checks.iter().filter(|(directive, _)| directive.kind != Kind::Comment).peekable();
    while let Some((directive, pattern)) = checks.next() {
        let next = checks.peek().map(|(next, _)| next.kind);
        if directive.kind == Kind::Not {
            waiting.push(pattern);
        } else {
            bind_line(text, pattern, &scope, &mut uses);
            pattern.occurrences.iter().filter(|name| name.is_definition).for_each(|name| scope.define(text, name));
        }
        let goes_on = match directive.kind {
            Kind::Not => next.is_some(),
            Kind::Dag => next == Some(Kind::Dag),
            _ => false,
        };
        if !goes_on {
            waiting.drain(..).for_each(|pattern| bind_line(text, pattern, &scope, &mut uses));
        }
        scope.labels += usize::from(directive.kind == Kind::Label && call.has_variable_scope);
    }
    uses
}

/// A string may be used on the line that defines it; a number may not.
fn bind_line<'t>(text: &'t [u8], pattern: &Pattern, scope: &Scope<'t>, uses: &mut Vec<(Occurrence, Binding)>) {
    let mut line = Scope::default();
    for name in &pattern.occurrences {
        if !name.is_definition {
            let own = Some(line.look_up(text, name)).filter(|own| matches!(own, Binding::Defined(_)));
            uses.push((name.clone(), own.unwrap_or_else(|| scope.look_up(text, name))));
        } else if !name.is_numeric {
            line.define(text, name);
        }
    }
}
