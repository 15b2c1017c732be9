//! The lines of all dumps and diffs. Most lines occur many times, and are kept once.

use std::collections::HashMap;

use indexmap::IndexSet;
use mlir_syntax::diff::{Hunk, Line};
use rayon::prelude::*;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use super::text;

/// Dumps wait until they have this many bytes, and are then coloured on all threads.
const BATCH_BYTES: usize = 4 << 20;

/// A dump, by the hash of its text, or a diff, with a place in [`Listings::marked`] for each line.
pub enum Listing {
    Dump { hash: u128, first_line: usize },
    Diff { lines: Vec<usize>, stretches: Value },
}

#[derive(Default)]
pub struct Listings {
    waiting: Vec<(u128, Vec<u8>)>,
    waiting_bytes: usize,
    /// The distinct lines of dumps, and the places in it of each distinct dump's lines and of each [`text::key`].
    painted: IndexSet<String>,
    dumps: HashMap<u128, Vec<usize>>,
    by_key: HashMap<u64, usize>,
    /// The distinct lines of diffs, each with its key. They get their colours once all dumps are in.
    marked: IndexSet<(u64, String)>,
}

impl Listings {
    /// Takes every dump, also those that the page leaves out: a diff may have lines from them.
    pub fn add_dump(&mut self, mut text: Vec<u8>, header_line: usize) -> Listing {
        text.drain(..memchr::memchr(b'\n', &text).map_or(text.len(), |header| header + 1));
        let hash = xxh3_128(&text);
        self.dumps.entry(hash).or_insert_with(|| {
            self.waiting_bytes += text.len();
            self.waiting.push((hash, text));
            Vec::new()
        });
        if self.waiting_bytes > BATCH_BYTES {
            self.paint_waiting();
        }
        Listing::Dump { hash, first_line: header_line + 1 }
    }

    fn paint_waiting(&mut self) {
        self.waiting_bytes = 0;
        let painted: Vec<_> = self.waiting.par_drain(..).map(|(hash, text)| (hash, text::paint_dump(&text))).collect();
        for (hash, lines) in painted {
            let places = lines.into_iter().map(|(key, line)| {
                let place = self.painted.insert_full(line).0;
                self.by_key.insert(key, place);
                place
            });
            self.dumps.insert(hash, places.collect());
        }
    }

    pub fn add_diff(&mut self, hunks: &[Hunk]) -> Listing {
        let lines = Vec::from_iter(hunks.iter().flat_map(|hunk| &hunk.lines));
        let numbers = |line: &Line| [Some(line.line), line.counterpart, line.replaces];
        let follows = |line: &&Line, next: &&Line| {
            next.change == line.change && numbers(next) == numbers(line).map(|number| Some(number? + 1))
        };
        let stretch = |run: &[&Line]| {
            let [line, counterpart, replaces] = numbers(run[0]).map(|number| number.unwrap_or(0));
            json!([run[0].change.sign(), run.len(), line, counterpart, replaces])
        };
        let place = |line: &&Line| self.marked.insert_full((text::key(&line.text), text::mark(line))).0;
        Listing::Diff {
            lines: lines.iter().map(place).collect(),
            stretches: lines.chunk_by(follows).map(stretch).collect(),
        }
    }

    pub fn finish(mut self) -> Tables {
        self.paint_waiting();
        let in_dump = |key| self.by_key.get(key).map_or("", |&place| &self.painted[place]);
        let marked = Vec::from_iter(&self.marked);
        let coloured = marked.into_par_iter().map(|(key, line)| text::colour(line, in_dump(key))).collect();
        Tables { source: self, coloured, texts: IndexSet::new(), listings: IndexSet::new() }
    }
}

/// The `texts` and `listings` of the page. They hold only what its passes show.
pub struct Tables {
    source: Listings,
    coloured: Vec<String>,
    pub texts: IndexSet<String>,
    pub listings: IndexSet<Vec<usize>>,
}

impl Tables {
    pub fn add(&mut self, listing: Listing) -> Value {
        let (lines, stretches) = match listing {
            Listing::Dump { hash, first_line } => {
                let lines = Vec::from_iter(self.source.dumps[&hash].iter().map(|&line| &self.source.painted[line]));
                let stretches = json!([[" ", lines.len(), first_line, 0, 0]]);
                (lines, stretches)
            }
            Listing::Diff { lines, stretches } => (lines.iter().map(|&line| &self.coloured[line]).collect(), stretches),
        };
        let place =
            |text: &String| self.texts.get_index_of(text).unwrap_or_else(|| self.texts.insert_full(text.clone()).0);
        json!([self.listings.insert_full(lines.into_iter().map(place).collect()).0, stretches])
    }
}
