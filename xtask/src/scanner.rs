//! Stamps src/scanner.c with a checksum of its headers, so that it changes whenever one of them does.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::root;

const STAMP: &str = "// Headers: ";

/// The path and the text of the scanner. `generated` has the new text of files that are not written yet.
pub fn stamp(generated: &[(PathBuf, String)]) -> Result<(PathBuf, String)> {
    let read = |path: &Path| match generated.iter().find(|(known, _)| known == path) {
        Some((_, text)) => Ok(text.clone()),
        None => fs::read_to_string(path),
    };
    let mut headers = String::new();
    for entry in WalkDir::new(root().join("src/scanner")).min_depth(1).sort_by_file_name() {
        headers += &read(entry?.path())?;
    }
    let path = root().join("src/scanner.c");
    let text = read(&path)?;
    let old = text.lines().find(|line| line.starts_with(STAMP)).context("src/scanner.c has lost its checksum")?;
    Ok((path, text.replace(old, &format!("{STAMP}{:016x}", checksum(&headers)))))
}

/// FNV-1a, which unlike the standard library's hash is the same in every release of Rust.
fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

#[test]
fn a_change_in_a_header_changes_the_scanner() {
    let changed = [(root().join("src/scanner/text.h"), "// a fix".to_owned())];
    assert_ne!(stamp(&changed).unwrap().1, stamp(&[]).unwrap().1);
}
