//! Finds the files in folders.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::input::{Input, Language};
use crate::report::{Report, note};

/// The named files, and those in the named folders that git would not ignore, in order of name.
pub fn find(paths: &[PathBuf], language: Option<Language>, report: &mut Report) -> Vec<Input> {
    let wanted = |path: &Path| Language::of(path).is_some_and(|own| language.is_none_or(|only| only == own));
    let mut inputs = Vec::new();
    for path in paths {
        if path == Path::new("-") || !path.is_dir() {
            inputs.push(Input::new(path, language));
            continue;
        }
        let before = inputs.len();
        for entry in WalkBuilder::new(path).require_git(false).sort_by_file_name(Ord::cmp).build() {
            match entry {
                // A pipe would block; a dangling link is reported when it is read.
                Ok(entry) if wanted(entry.path()) && (entry.path().is_file() || !entry.path().exists()) => {
                    inputs.push(Input::new(entry.path(), language));
                }
                Ok(_) => {}
                Err(error) => report.failure(error),
            }
        }
        if inputs.len() == before {
            note(format_args!("{}: found no file to read in this folder", path.display()));
        }
    }
    inputs
}

/// As [`find`], for a command that has no meaning for a `.tc` file. Naming one is a failure.
pub fn find_mlir(paths: &[PathBuf], report: &mut Report) -> Vec<Input> {
    let mut inputs = find(paths, Some(Language::Mlir), report);
    inputs.retain(|input| input.require_mlir().map_err(|error| report.failure(error)).is_ok());
    inputs
}
