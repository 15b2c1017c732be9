//! The open documents, and the project around them: its folders, its settings and its definitions.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlir_syntax::lit::RULES;
use mlir_syntax_host::settings::{self, Settings, SettingsFinder};
use mlir_tablegen::Definitions;

use crate::file::Files;
use crate::workers::search::Unopened;

#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) files: Files,
    /// It is empty until the `.td` files have been read.
    pub(crate) definitions: Arc<Definitions>,
    /// The folders that the client has named.
    pub(crate) roots: Vec<PathBuf>,
}

/// What a look at the settings files has shown.
#[derive(Default)]
pub(crate) struct SettingsReview {
    /// The documents whose diagnostics or lenses the new settings change.
    pub(crate) affected: Vec<String>,
    /// Why files could not be read. The defaults stand in for each.
    pub(crate) faults: BTreeSet<String>,
    /// Where `.td` files are looked for.
    pub(crate) definition_folders: Vec<PathBuf>,
}

impl Workspace {
    /// The client's folders, and the project of each document that lies outside them.
    fn folders(&self) -> Vec<PathBuf> {
        let is_project = |folder: &&Path| [settings::FILE_NAME, ".git"].iter().any(|name| folder.join(name).exists());
        let mut folders = self.roots.clone();
        for path in self.files.values().filter_map(|file| file.path.as_ref()) {
            if !folders.iter().any(|folder| path.starts_with(folder)) {
                folders.extend(path.ancestors().skip(1).find(is_project).map(Into::into));
            }
        }
        folders
    }

    pub(crate) fn unopened(&self) -> Unopened {
        Unopened { folders: self.folders(), open: self.files.values().filter_map(|file| file.path.clone()).collect() }
    }

    /// Reads the settings anew, and gives each document its own.
    pub(crate) fn review_settings(&mut self) -> SettingsReview {
        let (mut finder, mut review) = (SettingsFinder::new(RULES), SettingsReview::default());
        review.definition_folders = self.folders();
        let mut settings_of = |path: &Path| {
            let settings: Arc<Settings> = finder.of(path).unwrap_or_else(|fault| {
                review.faults.insert(format!("{fault:#}"));
                Arc::default()
            });
            for folder in &settings.definitions {
                if !review.definition_folders.contains(folder) {
                    review.definition_folders.push(folder.clone());
                }
            }
            settings
        };
        self.roots.iter().for_each(|root| drop(settings_of(root)));
        for file in self.files.values_mut() {
            let Some(path) = &file.path else { continue };
            let new = settings_of(path);
            let is_excluded = new.excludes(path);
            if (&new.disable, &new.lit, is_excluded) != (&file.settings.disable, &file.settings.lit, file.is_excluded) {
                review.affected.push(file.uri.clone());
            }
            (file.settings, file.is_excluded) = (new, is_excluded);
        }
        review
    }
}
