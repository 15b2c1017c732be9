//! The pieces of test files that are meant to be valid.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

pub struct Piece {
    pub first_line: usize,
    pub text: String,
}

/// Each .mlir file under a folder, cut at its `// -----` lines.
pub fn under(folder: &Path) -> Result<Vec<(PathBuf, Vec<Piece>)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_some_and(|extension| extension == "mlir") {
            let bytes = mlir_syntax::source::read_file(&path).with_context(|| path.display().to_string());
            match bytes {
                Ok(bytes) => files.push((path, valid(&String::from_utf8_lossy(&bytes)))),
                Err(error) => eprintln!("{error:#}"),
            }
        }
    }
    ensure!(!files.is_empty(), "{}: found no .mlir file", folder.display());
    Ok(files)
}

fn valid(text: &str) -> Vec<Piece> {
    let mut pieces = vec![Piece { first_line: 1, text: String::new() }];
    for (at, line) in text.trim_start_matches('\u{FEFF}').lines().enumerate() {
        // The command must fail, or the file is an archive of others.
        if line.contains("RUN:") && line.split_whitespace().any(|word| word == "not" || word == "split-file") {
            return Vec::new();
        }
        match line.trim().strip_prefix("// -----") {
            Some(rest) if rest.bytes().all(|byte| byte == b'-') => {
                pieces.push(Piece { first_line: at + 2, text: String::new() });
            }
            _ => pieces.last_mut().into_iter().for_each(|piece| piece.text.extend([line, "\n"])),
        }
    }
    pieces.retain(|piece| !piece.text.contains("expected-error") && is_whole(&piece.text));
    pieces
}

/// False if it has no code, or if a marker stood within a region.
fn is_whole(text: &str) -> bool {
    let (mut depth, mut has_code) = (0_i64, false);
    for line in text.lines() {
        let unescaped = line.replace("\\\\", "").replace("\\\"", "");
        for outside_strings in unescaped.split('"').step_by(2) {
            let (code, comment) =
                outside_strings.split_once("//").map_or((outside_strings, false), |(code, _)| (code, true));
            depth += code.matches('{').count() as i64 - code.matches('}').count() as i64;
            has_code |= !code.trim().is_empty();
            if comment {
                break;
            }
        }
    }
    has_code && depth == 0
}

#[test]
fn pieces_that_are_meant_to_fail_are_left_out() {
    let pieces = valid("a.b \"{\" // {\n// -----\n// expected-error {{x}}\na.c\n// -----\n// prose\n// -----\na.d {\n");
    assert_eq!(pieces.iter().map(|piece| piece.first_line).collect::<Vec<_>>(), [1]);
    assert!(valid("// RUN: not acme-opt %s\na.b\n").is_empty());
}
