//! The pieces of test files that are meant to be valid.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mlir_syntax::PieceReader;
use mlir_syntax::source::{self, ReadError};
use walkdir::WalkDir;

pub struct Piece {
    pub first_line: usize,
    pub text: String,
}

/// Each .mlir file under a folder, with its pieces.
pub fn under(folder: &Path) -> Result<Vec<(PathBuf, Vec<Piece>)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_some_and(|extension| extension == "mlir") {
            let pieces = source::read_file(&path).and_then(|text| valid(&text));
            match pieces.with_context(|| path.display().to_string()) {
                Ok(pieces) => files.push((path, pieces)),
                Err(error) => eprintln!("{error:#}"),
            }
        }
    }
    ensure!(!files.is_empty(), "{}: found no .mlir file", folder.display());
    Ok(files)
}

fn valid(text: &[u8]) -> Result<Vec<Piece>, ReadError> {
    let mut pieces = Vec::new();
    for piece in PieceReader::new(text) {
        let piece = piece?;
        // The callers join pieces with markers of their own, at which mlir-opt must find the only ones.
        let text = String::from_utf8_lossy(piece.text()).trim_start_matches('\u{FEFF}').replace("// -----", "// .....");
        // The command must fail, or the file is an archive of others.
        let is_excluded = |line: &str| line.split_whitespace().any(|word| word == "not" || word == "split-file");
        if text.lines().any(|line| line.contains("RUN:") && is_excluded(line)) {
            return Ok(Vec::new());
        }
        let has_code = text.lines().map(str::trim).any(|line| !line.is_empty() && !line.starts_with("//"));
        if has_code && !text.contains("expected-error") {
            let text = text.lines().flat_map(|line| [line, "\n"]).collect();
            pieces.push(Piece { first_line: piece.start().line, text });
        }
    }
    Ok(pieces)
}

#[test]
fn pieces_that_are_meant_to_fail_are_left_out() {
    let text = b"a.b\n// -----\n// expected-error {{x}}\na.c\n// -----\n// prose\n// -----\na.d\n";
    assert_eq!(valid(text).unwrap().iter().map(|piece| piece.first_line).collect::<Vec<_>>(), [1, 8]);
    assert!(valid(b"// RUN: not acme-opt %s\na.b\n").unwrap().is_empty());
}
