//! Turns the paths of a command line into inputs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use mlir_syntax::lit::RULES;
use mlir_syntax_host::files;
use mlir_syntax_host::settings::SettingsFinder;

use crate::input::{Input, Language};
use crate::report::{Report, note};

/// The named files, and those in the named folders that neither git nor the settings leave out, in order
/// of name. A file with several names is taken once.
pub fn find(paths: &[PathBuf], language: Option<Language>, report: &mut Report) -> Vec<Input> {
    let is_wanted = |path: &Path| Language::of(path).is_some_and(|own| language.is_none_or(|only| only == own));
    let (mut settings, mut inputs) = (SettingsFinder::new(RULES), Vec::new());
    // Broken settings fail every file under them, and are reported once.
    let (mut files_seen, mut errors_seen) = (HashSet::new(), HashSet::new());
    for path in paths {
        let found: Vec<_> = match path != Path::new("-") && path.is_dir() {
            true => files::walk(path, &mut settings, is_wanted).collect(),
            false => vec![Ok(path.clone())],
        };
        if found.is_empty() {
            note(format_args!("{}: found no file to read in this folder", path.display()));
        }
        for file in found {
            match file.and_then(|file| Ok((settings.of(&file)?, file))) {
                Ok((settings, file)) => {
                    if file == Path::new("-") || files::identity(&file).is_none_or(|id| files_seen.insert(id)) {
                        inputs.push(Input::new(&file, language).with_settings(settings));
                    }
                }
                Err(error) if errors_seen.insert(error.to_string()) => report.failure(format_args!("{error:#}")),
                Err(_) => {}
            }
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

/// As [`find_mlir`], for a command that changes files. Most any text parses as MLIR, so a file whose name
/// shows another language is refused.
pub fn find_to_rewrite(paths: &[PathBuf], report: &mut Report) -> Vec<Input> {
    let mut inputs = without_excluded(find_mlir(paths, report));
    inputs.retain(|input| require_own_name(input).map_err(|error| report.failure(error)).is_ok());
    inputs.into_iter().map(Input::for_rewriting).collect()
}

/// Drops the named files that the settings exclude. A hook or a CI job names every changed file.
pub fn without_excluded(mut inputs: Vec<Input>) -> Vec<Input> {
    inputs.retain(|input| {
        let is_excluded = input.path().is_some_and(|path| input.settings.excludes(path));
        if is_excluded {
            note(format_args!("{}: skipped, since the settings exclude it", input.name));
        }
        !is_excluded
    });
    inputs
}

/// Fails unless the file that would change, which a link may lead to, could be MLIR by its name.
pub fn require_own_name(input: &Input) -> Result<()> {
    let target = input.path().and_then(|path| path.canonicalize().ok());
    let is_foreign = target.is_some_and(|it| Language::of(&it).is_none() && files::is_named_as_a_language(&it));
    ensure!(!is_foreign, "{}: by its name this file is not MLIR, so it is left as it is", input.name);
    Ok(())
}
