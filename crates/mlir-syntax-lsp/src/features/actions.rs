//! Code actions: the quick fixes, and the commands of a test.

use lsp_types::{CodeActionKind, Range, TextEdit};
use mlir_syntax::Diagnostic;
use mlir_syntax::highlight::escape_controls;
use serde::Deserialize;
use serde_json::{Value, json};

use super::commands;
use super::diagnostics::{MAX_DIAGNOSTICS, present, warnings};
use crate::file::File;

#[derive(Deserialize)]
pub(super) struct Params {
    range: Range,
    #[serde(default)]
    context: Context,
}

#[derive(Default, Deserialize)]
struct Context {
    /// The kinds that are wanted, each with those below it.
    only: Option<Vec<String>>,
}

pub(super) fn offered(file: &File, Params { range, context }: Params) -> Vec<Value> {
    let mut actions = quick_fixes(file, range);
    actions.extend(commands::actions(file, range.start.line).iter().map(|action| json!(action)));
    if let Some(only) = context.only {
        let is_wanted = |kind: &str| only.iter().any(|wanted| format!("{kind}.").starts_with(&format!("{wanted}.")));
        actions.retain(|action| action["kind"].as_str().is_some_and(is_wanted));
    }
    actions
}

/// The fixes for the lines of a range, so that the cursor need not be on the fault itself.
fn quick_fixes(file: &File, asked: Range) -> Vec<Value> {
    let fixes = warnings(file).filter(|finding| !finding.edits().is_empty()).filter_map(|finding| {
        let range = file.range(finding.span());
        (asked.start.line <= range.end.line && range.start.line <= asked.end.line).then(|| {
            let edits =
                finding.edits().iter().map(|(span, text)| TextEdit::new(file.range(span.clone()), text.clone()));
            json!({
                "title": escape_controls(&title(finding)),
                "kind": CodeActionKind::QUICKFIX,
                "isPreferred": finding.is_fix_certain(),
                "diagnostics": [present(file, 0, finding)],
                "edit": file.workspace_edit(edits.collect()),
            })
        })
    });
    fixes.take(MAX_DIAGNOSTICS).collect()
}

fn title(finding: &Diagnostic) -> String {
    match finding.fix().filter(|fix| !fix.trim().is_empty()) {
        Some(fix) => format!("Change to `{fix}`"),
        None => format!("Fix: {}", finding.message()),
    }
}
