//! What is wrong in a file.

use lsp_types::DiagnosticSeverity;
use mlir_syntax::Diagnostic;
use mlir_syntax::highlight::escape_controls;
use serde_json::{Value, json};

use crate::file::File;
use crate::protocol::escape_lines;

/// More would slow the editor down, and help no one.
pub(super) const MAX_DIAGNOSTICS: usize = 1000;

/// The parameters of `publishDiagnostics`.
pub(crate) fn of(file: &File) -> Value {
    let errors = file.pieces().filter(|_| !file.is_excluded).flat_map(|piece| {
        let wanted =
            piece.diagnostics().iter().filter(move |it| !it.is_turned_off(piece.text(), &file.settings.disable));
        wanted.map(move |finding| present(file, piece.span().start, finding))
    });
    let failures = file.failures.iter().map(|failure| {
        let mut diagnostic = present(file, 0, failure);
        // It quotes a program's output, whose lines belong apart.
        diagnostic["message"] = escape_lines(failure.message()).into();
        diagnostic
    });
    let all = failures.chain(errors).chain(warnings(file).map(|finding| present(file, 0, finding)));
    json!({"uri": file.uri, "version": file.version, "diagnostics": Value::from_iter(all.take(MAX_DIAGNOSTICS))})
}

/// The findings about a lit test that neither the settings nor a comment turn off.
pub(super) fn warnings(file: &File) -> impl Iterator<Item = &Diagnostic> {
    file.test().filter(|_| !file.is_excluded).into_iter().flat_map(|test| {
        file.warnings().iter().filter(|finding| !finding.is_turned_off(test.text(), &file.settings.disable))
    })
}

/// `base` is the byte of the file from which its spans count.
pub(super) fn present(file: &File, base: usize, finding: &Diagnostic) -> Value {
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
