//! Finds the files in a folder, and tells when two names are one file.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
pub use file_id::FileId;
use ignore::WalkBuilder;
use ignore::types::{Types, TypesBuilder};

use crate::settings::SettingsFinder;

/// The wanted files under a folder, in order of name. Hidden files are left out, and so are those that
/// git would ignore or the settings exclude. An error stands for a folder or settings that cannot be read.
pub fn walk(
    folder: &Path,
    settings: &mut SettingsFinder,
    is_wanted: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = Result<PathBuf>> {
    WalkBuilder::new(folder).require_git(false).sort_by_file_name(Ord::cmp).build().filter_map(move |entry| {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error) => return Some(Err(error.into())),
        };
        // A pipe would block. A dangling link is reported when it is read.
        if !is_wanted(&path) || (!path.is_file() && path.exists()) {
            return None;
        }
        settings.of(&path).map(|settings| (!settings.excludes(&path)).then_some(path)).transpose()
    })
}

/// What all names of a file share. `-` is standard input.
pub fn identity(path: &Path) -> Option<FileId> {
    file_id::get_file_id(if path == Path::new("-") { Path::new("/dev/stdin") } else { path }).ok()
}

/// Whether a file's name shows a well-known language or format, as `t.py` and `Makefile` do.
/// Plain text and logs are none.
pub fn is_named_as_a_language(path: &Path) -> bool {
    static LANGUAGES: LazyLock<Types> = LazyLock::new(|| {
        let mut types = TypesBuilder::new();
        types.add_defaults().select("all").negate("txt").negate("log").build().expect("the default types are valid")
    });
    LANGUAGES.matched(path, false).is_whitelist()
}

/// Every file under a folder, with nothing left out, in no order.
pub fn all(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkBuilder::new(folder).standard_filters(false).build().collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().map(|entry| entry.into_path()).filter(|path| path.is_file()).collect())
}
