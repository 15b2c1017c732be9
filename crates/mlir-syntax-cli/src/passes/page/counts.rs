//! The numbers of the chart.

use std::collections::BTreeMap;

use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::Step;
use serde_json::{Value, json};

/// For each dialect, the dumps at which its count in the whole program changes, and the new counts.
#[derive(Default)]
pub struct Counts(BTreeMap<String, BTreeMap<usize, usize>>);

impl Counts {
    pub fn add(&mut self, step: &Step) {
        for (dialect, count) in step.dialect_changes() {
            self.0.entry(escape_controls(dialect)).or_default().insert(step.index, count);
        }
    }

    /// The page's `Run`. `place` gives a dump's place in the chart, and never goes down.
    pub fn into_run(self, title: &str, place: impl Fn(usize) -> usize) -> Value {
        let dialects = self.0.into_iter().map(|(dialect, changes)| {
            let mut by_place = BTreeMap::new();
            by_place.extend(changes.into_iter().map(|(index, count)| (place(index), count)));
            json!([dialect, Vec::from_iter(by_place)])
        });
        json!({"title": escape_controls(title), "dialects": Value::from_iter(dialects)})
    }
}
