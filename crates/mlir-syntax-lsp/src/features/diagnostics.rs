//! What is wrong in a file.

use lsp_types::DiagnosticSeverity;
use mlir_syntax::Diagnostic;
use mlir_syntax::highlight::escape_controls;
use serde_json::{Value, json};

use crate::file::{File, Part};

/// More would slow the editor down, and help no one.
const MAX_DIAGNOSTICS: usize = 1000;

/// The parameters of `publishDiagnostics`.
pub(crate) fn of(file: &File) -> Value {
    let errors = file.parts().flat_map(|part| part.diagnostics().iter().map(move |found| error(file, part, found)));
    json!({"uri": file.uri, "version": file.version, "diagnostics": errors.take(MAX_DIAGNOSTICS).collect::<Value>()})
}

fn error(file: &File, part: Part, found: &Diagnostic) -> Value {
    let mut diagnostic = json!({
        "range": part.range(found.span()),
        "severity": DiagnosticSeverity::ERROR,
        "code": found.kind().to_string(),
        "source": "mlir-syntax",
        "message": escape_controls(found.message()),
    });
    if let Some(first) = found.related().filter(|_| file.client.shows_related) {
        let location = file.location(part.range(first));
        diagnostic["relatedInformation"] = json!([{"location": location, "message": "the first definition is here"}]);
    }
    diagnostic
}
