//! What is wrong in a file, and the quick fixes.

use lsp_types::{CodeActionKind, DiagnosticSeverity, TextEdit};
use mlir_syntax::Diagnostic;
use mlir_syntax::highlight::escape_controls;
use serde_json::{Value, json};

use crate::file::File;
use crate::protocol::Within;

/// More would slow the editor down, and help no one.
const MAX_DIAGNOSTICS: usize = 1000;

/// The parameters of `publishDiagnostics`.
pub(crate) fn of(file: &File) -> Value {
    let errors =
        file.pieces().flat_map(|piece| piece.diagnostics().iter().map(move |finding| (piece.span().start, finding)));
    let all = errors.chain(file.warnings().iter().map(|finding| (0, finding))).take(MAX_DIAGNOSTICS);
    let diagnostics: Value = all.map(|(base, finding)| present(file, base, finding)).collect();
    json!({"uri": file.uri, "version": file.version, "diagnostics": diagnostics})
}

/// `base` is the byte of the file from which its spans count.
fn present(file: &File, base: usize, finding: &Diagnostic) -> Value {
    let range = |span: mlir_syntax::Span| file.range(base + span.start..base + span.end);
    let mut diagnostic = json!({
        "range": range(finding.span()),
        "severity": if finding.is_warning() { DiagnosticSeverity::WARNING } else { DiagnosticSeverity::ERROR },
        "code": finding.rule(),
        "source": "mlir-syntax",
        "message": escape_controls(finding.message()),
    });
    if let Some(first) = finding.related().filter(|_| file.client.shows_related) {
        let location = file.location(range(first));
        diagnostic["relatedInformation"] = json!([{"location": location, "message": "the first definition is here"}]);
    }
    diagnostic
}

/// The fixes for the lines of a range, so that the cursor need not be on the fault itself.
pub(super) fn quick_fixes(file: &File, Within { range: asked }: Within) -> Vec<Value> {
    let fixes = file.warnings().iter().filter(|finding| !finding.edits().is_empty()).filter_map(|finding| {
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
