//! `--html`. page.js tells the shape of the data.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use mlir_syntax::diff::{Hunk, Line};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::Step;
use mlir_syntax_host::write::{Kind, Output};
use serde_json::{Value, json};

use super::Filter;
use super::log::Action;
use crate::input::Input;

const WEB_PAGE: Kind = Kind {
    name: "a web page",
    extensions: &["html", "htm"],
    starts_so: |start| start.to_ascii_lowercase().trim_ascii_start().starts_with(b"<!doctype html"),
};

pub struct Page<'a> {
    output: Output,
    title: &'a str,
    filter: &'a Filter,
    context: usize,
    /// The JSON of each dump, by index.
    dumps: BTreeMap<usize, String>,
    /// The parts of lines, each with its number. Most occur many times.
    texts: HashMap<String, usize>,
    /// The operations of each dialect at each dump, by index.
    dialects: BTreeMap<usize, HashMap<String, usize>>,
    total: usize,
}

impl<'a> Page<'a> {
    pub fn new(path: &'a Path, log: &'a Input, filter: &'a Filter, context: usize) -> Result<Self> {
        let output = Output::new(path, &WEB_PAGE, [log.argument()])?;
        let (dumps, texts, dialects) = Default::default();
        Ok(Self { output, title: &log.name, filter, context, dumps, texts, dialects, total: 0 })
    }

    pub fn write(self) -> Result<()> {
        let mut texts: Vec<(String, usize)> = self.texts.into_iter().collect();
        texts.sort_unstable_by_key(|&(_, number)| number);
        let data = format!(
            r#"{{"title":{},"total":{},"dialects":{},"texts":{},"dumps":[{}]}}"#,
            json!(escape_controls(self.title)),
            self.total,
            json!(Vec::from_iter(changes(&self.dialects))),
            Value::from_iter(texts.into_iter().map(|(text, _)| text)),
            Vec::from_iter(self.dumps.into_values()).join(","),
        );
        // Within a script element, only `</` and `<!` mean anything to HTML.
        let data = data.replace("</", r"\u003c/").replace("<!", r"\u003c!");
        self.output.write(|out| {
            write!(
                out,
                include_str!("page.html"),
                style = include_str!("page.css"),
                script = include_str!("page.js"),
                data = data
            )
        })
    }

    fn hunk(&mut self, hunk: &Hunk) -> Value {
        let lines = Value::from_iter(hunk.lines.iter().map(|line| self.line(line)));
        json!({"within": hunk.within.as_deref().map(escape_controls), "lines": lines})
    }

    fn line(&mut self, line: &Line) -> Value {
        let parts = line.segments().into_iter().map(|text| {
            let next = self.texts.len();
            json!(*self.texts.entry(escape_controls(&text)).or_insert(next))
        });
        [json!(line.change.sign()), json!(line.line)].into_iter().chain(parts).collect()
    }
}

/// For each dialect, the dumps at which its count changes, and the new counts.
fn changes(dumps: &BTreeMap<usize, HashMap<String, usize>>) -> BTreeMap<&str, Vec<[usize; 2]>> {
    let mut dialects: BTreeMap<&str, Vec<[usize; 2]>> = BTreeMap::new();
    for (&index, counts) in dumps {
        for (name, &count) in counts {
            dialects.entry(name).or_default().push([index, count]);
        }
    }
    dialects
}

impl Action for Page<'_> {
    fn step(&mut self, step: Step, _: &Input, _: &mut dyn Write) -> Result<ControlFlow<()>> {
        self.total = self.total.max(step.index);
        self.dialects
            .insert(step.index, step.dialect_changes().map(|(name, count)| (escape_controls(name), count)).collect());
        if self.filter.wants(&step) {
            let hunks = Value::from_iter(step.diff(self.context).iter().map(|hunk| self.hunk(hunk)));
            let dump = json!({
                "index": step.index,
                "line": step.line,
                "when": step.header.when.to_string(),
                "name": escape_controls(step.name()),
                "pass": escape_controls(&step.header.pass),
                "subject": escape_controls(&step.subject()),
                "failed": step.failed,
                "changed": step.changed,
                "operations": step.operations,
                "hunks": hunks,
            });
            self.dumps.insert(step.index, dump.to_string());
        }
        Ok(ControlFlow::Continue(()))
    }
}
