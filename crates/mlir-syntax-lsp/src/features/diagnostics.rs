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
    let errors = file.parts().flat_map(|part| part.diagnostics().iter().map(move |found| (part.span().start, found)));
    let all = errors.chain(file.warnings().iter().map(|found| (0, found))).take(MAX_DIAGNOSTICS);
    let diagnostics: Value = all.map(|(base, found)| present(file, base, found)).collect();
    json!({"uri": file.uri, "version": file.version, "diagnostics": diagnostics})
}

/// `base` is the byte of the file from which its spans count.
fn present(file: &File, base: usize, found: &Diagnostic) -> Value {
    let range = |span: mlir_syntax::Span| file.range(base + span.start..base + span.end);
    let mut diagnostic = json!({
        "range": range(found.span()),
        "severity": if found.is_warning() { DiagnosticSeverity::WARNING } else { DiagnosticSeverity::ERROR },
        "code": found.kind().to_string(),
        "source": "mlir-syntax",
        "message": escape_controls(found.message()),
    });
    if let Some(first) = found.related().filter(|_| file.client.shows_related) {
        let location = file.location(range(first));
        diagnostic["relatedInformation"] = json!([{"location": location, "message": "the first definition is here"}]);
    }
    diagnostic
}

/// The fixes for the lines of a range, so that the cursor need not be on the fault itself.
pub(super) fn quick_fixes(file: &File, Within { range: asked }: Within) -> Vec<Value> {
    let fixes = file.warnings().iter().filter_map(|found| {
        let (fix, range) = (found.fix()?, file.range(found.span()));
        (asked.start.line..=asked.end.line).contains(&range.start.line).then(|| {
            json!({
                "title": format!("Change to `{}`", escape_controls(fix)),
                "kind": CodeActionKind::QUICKFIX,
                "isPreferred": true,
                "diagnostics": [present(file, 0, found)],
                "edit": file.workspace_edit(vec![TextEdit::new(range, fix.into())]),
            })
        })
    });
    fixes.take(MAX_DIAGNOSTICS).collect()
}
