//! Writes the page: its markup, styles and script, and its packed data.

use std::collections::BTreeMap;
use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use mlir_syntax::highlight::{self, escape_html};
use mlir_syntax_host::write::{Kind, Output};
use serde::Serialize;
use serde_json::Value;

use super::listings::Listings;
use super::pass::Pass;
use super::text;
use crate::passes::log::Log;

const WEB_PAGE: Kind = Kind {
    name: "a web page",
    extensions: &["html", "htm"],
    starts_so: |start| start.to_ascii_lowercase().trim_ascii_start().starts_with(b"<!doctype html"),
};

/// Each comes after those that it imports. They are joined into one module, less their `import` lines.
const SCRIPTS: [&str; 12] = [
    include_str!("script/dom.js"),
    include_str!("script/log.js"),
    include_str!("script/code.js"),
    include_str!("script/fold.js"),
    include_str!("script/diff.js"),
    include_str!("script/list.js"),
    include_str!("script/search.js"),
    include_str!("script/bands.js"),
    include_str!("script/legend.js"),
    include_str!("script/scale.js"),
    include_str!("script/chart.js"),
    include_str!("script/page.js"),
];

/// The part of the page's `Log` that is no line of code. script/log.js tells what each field is.
#[derive(Serialize)]
pub struct Overview {
    pub runs: Vec<Value>,
    pub length: usize,
    pub start: usize,
    pub stray: Vec<Value>,
    pub context: usize,
    #[serde(skip)]
    pub terms: BTreeMap<String, Vec<usize>>,
}

#[derive(Serialize)]
struct Data {
    #[serde(flatten)]
    overview: Overview,
    terms: Vec<(String, Vec<usize>)>,
    passes: Vec<Pass<Value>>,
    styles: Vec<String>,
    texts: Vec<String>,
    listings: Vec<Vec<usize>>,
}

pub struct File {
    output: Output,
    title: String,
}

impl File {
    /// Fails at once if `path` is no place for a page.
    pub fn new(path: &Path, logs: &[&Log]) -> Result<Self> {
        let inputs = logs.iter().flat_map(|log| &log.files).map(|file| file.argument());
        let title = Vec::from_iter(logs.iter().map(|log| &*log.input.name)).join(" against ");
        Ok(Self { output: Output::new(path, &WEB_PAGE, inputs)?, title })
    }

    pub fn write(self, mut overview: Overview, passes: Vec<Pass>, listings: Listings) -> Result<()> {
        let mut tables = listings.finish();
        let passes = passes.into_iter().map(|Pass { labels, dump, diff }| Pass {
            labels,
            dump: tables.add(dump),
            diff: diff.map(|diff| tables.add(diff)),
        });
        let passes = passes.collect();
        // The script searches them by halves, and JavaScript compares strings by UTF-16 units.
        let mut terms = Vec::from_iter(std::mem::take(&mut overview.terms));
        terms.sort_by(|one, other| one.0.encode_utf16().cmp(other.0.encode_utf16()));
        let (texts, listings) = (Vec::from_iter(tables.texts), Vec::from_iter(tables.listings));
        let data = Data { overview, terms, passes, styles: text::classes(), texts, listings };

        let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::new(4)));
        serde_json::to_writer(&mut packer, &data)?;
        let packed = BASE64_STANDARD.encode(packer.into_inner()?.finish()?);
        let lines = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
        self.output.write(|out| {
            write!(
                out,
                include_str!("page.html"),
                title = escape_html(&self.title),
                colours = highlight::stylesheet(),
                style = include_str!("page.css"),
                script = script,
                data = packed
            )
        })
    }
}
