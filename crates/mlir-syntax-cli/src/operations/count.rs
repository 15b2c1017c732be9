//! `operations --count`

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};

use mlir_syntax::Operation;
use mlir_syntax::highlight::escape_controls;
use serde_json::json;

use crate::report::{self, Format};

/// The length of the longest bar, in characters.
const BAR: usize = 30;

/// How often each name occurs.
#[derive(Default)]
pub struct Counts(HashMap<String, usize>);

impl Counts {
    pub fn of<'d>(operations: impl Iterator<Item = Operation<'d>>) -> Self {
        let mut counts = HashMap::new();
        operations.for_each(|operation| *counts.entry(operation.name()).or_insert(0) += 1);
        Self(counts.into_iter().map(|(name, count)| (name.into_owned(), count)).collect())
    }

    pub fn size(&self) -> usize {
        self.0.keys().map(|name| name.len() + size_of::<(String, usize)>()).sum()
    }

    pub fn add(&mut self, more: &Self) {
        more.0.iter().for_each(|(name, count)| *self.0.entry(name.clone()).or_insert(0) += count);
    }

    pub fn print(self, is_wanted: impl Fn(&str) -> bool, format: Format, out: &mut impl Write) -> io::Result<()> {
        let mut counts: Vec<_> = self.0.into_iter().filter(|(name, _)| is_wanted(name)).collect();
        counts.sort_by(|left, right| right.1.cmp(&left.1).then_with(|| left.0.cmp(&right.0)));
        let most = counts.first().map_or(1, |&(_, count)| count);
        let (digits, has_bars) = (most.to_string().len(), io::stdout().is_terminal());
        for (name, count) in counts {
            match format {
                Format::Json => writeln!(out, "{}", report::json(&json!({"name": name, "count": count})))?,
                _ if has_bars => writeln!(out, "{count:digits$} {:BAR$} {}", bar(count, most), escape_controls(&name))?,
                _ => writeln!(out, "{count:digits$} {}", escape_controls(&name))?,
            }
        }
        Ok(())
    }
}

/// In eighths of a character, rounded up so that no count is left without a mark.
fn bar(count: usize, most: usize) -> String {
    let eighths = (count * BAR * 8).div_ceil(most);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

#[test]
fn bars_are_to_scale_and_never_empty() {
    assert_eq!([bar(600, 600), bar(50, 600), bar(1, 600)], ["█".repeat(BAR), "██▌".into(), "▏".into()]);
}
