//! Reads the MLIR files of the workspace for a search.
//!
//! There is no index. A search reads the files as they are now, so it is never out of date and
//! keeps no memory, and the system's cache makes that quick.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use mlir_syntax::lit::RULES;
use mlir_syntax::source::EXTENSIONS;
use mlir_syntax_host::files::{identity, walk};
use mlir_syntax_host::settings::SettingsFinder;
use rayon::prelude::*;

use super::Cancellation;
use crate::protocol::{read_as_an_editor, uri_for};

/// A longer file holds a model's weights or a log, and is searched only while it is open.
const MAX_FILE_LEN: u64 = 32 << 20;

/// The files that are searched on disk.
pub(crate) struct Unopened {
    pub(crate) folders: Vec<PathBuf>,
    /// The editor's text of these counts instead.
    pub(crate) open: Vec<PathBuf>,
}

impl Unopened {
    /// What `search` makes of each file's URI and text, in the order of their paths.
    pub(crate) fn map<T: Send>(
        &self,
        cancellation: &Cancellation,
        search: impl Fn(String, Vec<u8>) -> Option<T> + Sync,
    ) -> Vec<T> {
        let mut seen: HashSet<_> = self.open.iter().filter_map(|path| identity(path)).collect();
        let mut paths = Vec::new();
        for folder in &self.folders {
            let mut settings = SettingsFinder::new(RULES);
            let entries = walk(folder, &mut settings, is_mlir).take_while(|_| !cancellation.is_requested());
            paths.extend(entries.flatten().filter(|path| identity(path).is_some_and(|id| seen.insert(id))));
        }
        let search_one = |path: &PathBuf| {
            let is_wanted = !cancellation.is_requested() && path.metadata().ok()?.len() <= MAX_FILE_LEN;
            search(uri_for(path)?, is_wanted.then(|| read_as_an_editor(path))?.ok()?)
        };
        paths.par_iter().filter_map(search_one).collect()
    }
}

pub(crate) fn is_mlir(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|&extension| own == extension))
}
