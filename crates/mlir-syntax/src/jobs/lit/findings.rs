//! Gathers what is wrong with a test.

use super::dead;
use super::test::Test;
use crate::Diagnostic;

impl Test {
    /// The lines that FileCheck ignores or refuses, in source order, as [`crate::DiagnosticKind::FileCheck`].
    ///
    /// Each holds whether or not the project's lit configuration turns variable scope on.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = self.script.faults.clone();
        let (called, _) = self.lists.split_at(self.script.calls.len());
        found.extend(dead::find(&self.text, &self.script, called));
        for list in called.iter().filter(|list| list.call.is_certain) {
            found.extend(list.refusals(&self.text));
        }
        found.sort_by_key(|diagnostic| diagnostic.span().start);
        found.dedup_by_key(|diagnostic| diagnostic.span());
        found
    }
}
