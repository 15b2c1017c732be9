//! `--html`. page.js tells the shape of the data.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use mlir_syntax::Piece;
use mlir_syntax::diff::{Hunk, Line};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::{History, Step};
use mlir_syntax_host::write::{Kind, Output};
use serde_json::{Value, json};

use super::{Action, pass_name, subject};
use crate::hunks;
use crate::input::Input;

const WEB_PAGE: Kind = Kind {
    name: "a web page",
    extensions: &["html", "htm"],
    starts_so: |start| start.to_ascii_lowercase().trim_ascii_start().starts_with(b"<!doctype html"),
};

/// A longer part of a line loses its middle, so that weights do not fill the page.
const LONGEST_TEXT: usize = 600;

pub struct Page<'a> {
    output: Output,
    title: &'a str,
    context: usize,
    /// The JSON of each dump, by index.
    dumps: BTreeMap<usize, String>,
    /// The parts of lines, each with its number. Most occur many times.
    texts: HashMap<String, usize>,
    /// For each dialect, the dumps at which its count changes, and the new counts.
    dialects: BTreeMap<String, Vec<[usize; 2]>>,
    total: usize,
}

impl<'a> Page<'a> {
    pub fn new(path: &'a Path, log: &'a Input, context: usize) -> Result<Self> {
        let output = Output::new(path, &WEB_PAGE, [log.argument()])?;
        let (dumps, texts, dialects) = Default::default();
        Ok(Self { output, title: &log.name, context, dumps, texts, dialects, total: 0 })
    }

    pub fn write(self) -> Result<()> {
        let mut texts: Vec<(String, usize)> = self.texts.into_iter().collect();
        texts.sort_unstable_by_key(|&(_, number)| number);
        let data = format!(
            r#"{{"title":{},"total":{},"dialects":{},"texts":{},"dumps":[{}]}}"#,
            json!(escape_controls(self.title)),
            self.total,
            json!(Vec::from_iter(self.dialects)),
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
        let parts = hunks::segments(line).map(|text| {
            let next = self.texts.len();
            json!(*self.texts.entry(escape_controls(&hunks::shorten(text, LONGEST_TEXT))).or_insert(next))
        });
        [json!(hunks::sign(line.change)), json!(line.line)].into_iter().chain(parts).collect()
    }
}

impl Action for Page<'_> {
    fn dump(&mut self, index: usize, _: Piece, history: &History) {
        self.total = index;
        let counts: HashMap<String, usize> =
            history.dialects().map(|(name, count)| (escape_controls(name), count)).collect();
        for name in counts.keys() {
            self.dialects.entry(name.clone()).or_default();
        }
        for (name, changes) in &mut self.dialects {
            let count = counts.get(name).copied().unwrap_or(0);
            if changes.last().is_none_or(|&[_, last]| last != count) {
                changes.push([self.total, count]);
            }
        }
    }

    fn step(&mut self, step: Step, is_wanted: bool, _: &mut dyn Write) -> Result<ControlFlow<()>> {
        if is_wanted {
            let hunks = Value::from_iter(step.diff(self.context).iter().map(|hunk| self.hunk(hunk)));
            let dump = json!({
                "index": step.index,
                "line": step.line,
                "when": step.header.when.to_string(),
                "name": escape_controls(pass_name(&step.header)),
                "pass": escape_controls(&step.header.pass),
                "subject": escape_controls(&subject(&step)),
                "failed": step.header.failed,
                "changed": step.changed,
                "operations": step.operations,
                "hunks": hunks,
            });
            self.dumps.insert(step.index, dump.to_string());
        }
        Ok(ControlFlow::Continue(()))
    }
}
