//! Finds the file that an `include` names. The build knows its `-I` folders, and we have no build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

/// The files that were found, by their last component.
#[derive(Default)]
pub struct Includes {
    by_name: HashMap<OsString, Vec<PathBuf>>,
}

impl Includes {
    pub fn add(&mut self, path: &Path) {
        self.by_name.entry(path.file_name().unwrap_or_default().into()).or_default().push(path.into());
    }

    /// Of the files whose path ends with `name`, the nearest to `from`.
    pub fn among_found(&self, name: &Path, from: &Path) -> Option<&Path> {
        let candidates = self.by_name.get(name.file_name()?)?.iter().filter(|path| path.ends_with(name));
        // `include "Base.td"` in a file of that name may mean another.
        let rank = |path: &&PathBuf| (*path != from, nearness(path, from), usize::MAX - path.as_os_str().len());
        candidates.rev().max_by_key(rank).map(PathBuf::as_path)
    }
}

/// Looks in each folder above `from`, and in its `include`, for those who read only a part of their project.
pub fn above(name: &Path, from: &Path) -> Option<PathBuf> {
    let mut candidates =
        from.ancestors().skip(1).flat_map(|folder| [folder.join(name), folder.join("include").join(name)]);
    candidates.find(|path| path.extension().is_some_and(|it| it == "td") && path.is_file())?.canonicalize().ok()
}

/// How many leading components two paths share.
pub fn nearness(one: &Path, other: &Path) -> usize {
    one.components().zip(other.components()).take_while(|(one, other)| one == other).count()
}
