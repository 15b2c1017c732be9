//! One row of the page's list, with all that the page shows for it.

use std::cmp::Reverse;
use std::collections::HashMap;

use mlir_syntax::diff::{Change, Hunk, Line};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::{Message, Severity, Step};
use serde::Serialize;
use serde_json::{Value, json};

use super::listings::{Listing, Listings};

/// script/log.js tells what each field is.
#[derive(Serialize)]
pub struct Pass<L = Listing> {
    #[serde(flatten)]
    pub labels: Labels,
    pub dump: L,
    pub diff: Option<L>,
}

#[derive(Serialize)]
pub struct Labels {
    pub place: usize,
    pub partner: Option<usize>,
    pub name: String,
    title: String,
    subject: String,
    pub facts: Vec<String>,
    pub notes: Vec<String>,
    pub badge: Option<&'static str>,
    pub failed: bool,
    pub changed: Option<bool>,
    pub messages: Vec<Value>,
    headings: Vec<(usize, String)>,
    #[serde(skip)]
    pub has_error: bool,
}

impl Pass {
    /// It has no diff yet.
    pub fn new(step: &Step, dump: Listing) -> Self {
        let (header, mut notes) = (&step.header, Vec::new());
        notes.extend(step.failed.then(|| "The pass failed.".into()));
        notes.extend(
            step.fault
                .as_ref()
                .map(|fault| escape_controls(&format!("Line {}: {}.", fault.position.line, fault.message))),
        );
        let labels = Labels {
            place: step.index,
            partner: step.partner,
            name: escape_controls(&if header.is_inner { format!("stage {}", step.name()) } else { step.name().into() }),
            title: escape_controls(&header.pass),
            subject: escape_controls(&step.subject()),
            facts: facts(step),
            notes,
            badge: None,
            failed: step.failed,
            changed: step.changed,
            messages: messages(&step.messages, ""),
            headings: Vec::new(),
            has_error: step.messages.iter().any(|message| message.severity == Severity::Error),
        };
        Self { labels, dump, diff: None }
    }

    /// `diff` gives the hunks for a number of lines of context.
    pub fn set_diff(&mut self, diff: impl Fn(usize) -> Vec<Hunk> + Sync, listings: &mut Listings) {
        let (whole, bare) = rayon::join(|| diff(usize::MAX), || diff(0));
        let lines = || whole.iter().flat_map(|hunk| &hunk.lines);
        let id = |line: &Line| (line.change, line.line);
        let within: HashMap<(Change, usize), &str> =
            bare.iter().filter_map(|hunk| Some((id(hunk.lines.first()?), hunk.within.as_deref()?))).collect();
        let heading = |(row, line)| Some((row, escape_controls(within.get(&id(line))?)));
        self.labels.headings = lines().enumerate().filter_map(heading).collect();
        if lines().any(|line| !line.renames.is_empty()) {
            let note = "removed lines show values by their new names, and mark with ' those that are gone";
            self.labels.facts.push(note.into());
        }
        self.diff = (!whole.is_empty()).then(|| listings.add_diff(&whole));
    }
}

pub fn facts(step: &Step) -> Vec<String> {
    let header = &step.header;
    let options = header.options.as_ref().map(|options| format!(" {{{options}}}")).unwrap_or_default();
    let when = if header.is_inner { "within".into() } else { header.when.to_string() };
    vec![
        escape_controls(&format!("{}{options}", header.pass)),
        format!("dumped {when} the pass, at line {}", step.line),
        format!("operations: {}", step.operations),
    ]
}

/// The gravest come first. `prefix` tells whose they are.
pub fn messages(messages: &[Message], prefix: &str) -> Vec<Value> {
    let mut messages = Vec::from_iter(messages);
    messages.sort_by_key(|message| Reverse(message.severity));
    let text = |message: &Message| Vec::from_iter(message.full.lines().map(escape_controls)).join("\n");
    messages
        .into_iter()
        .map(|it| json!({"severity": it.severity.to_string(), "text": format!("{prefix}{}", text(it))}))
        .collect()
}
