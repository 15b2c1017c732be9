//! `mlir-syntax.toml`: a project's settings. docs/settings.md describes it for users.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, path};

use anyhow::{Context, Result, anyhow};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use toml::Spanned;

/// The name of the file.
pub const FILE_NAME: &str = "mlir-syntax.toml";

/// The settings of one file, or the defaults where there is none. Paths are absolute.
#[derive(Debug, Default)]
pub struct Settings {
    /// The file that they were read from.
    pub file: Option<PathBuf>,
    /// Its folder, from which relative paths count, and in which `lit` runs.
    pub folder: PathBuf,
    /// The names of the rules that are turned off.
    pub disable: Vec<String>,
    /// Folders to look for programs in, before those of PATH.
    pub tools: Vec<PathBuf>,
    /// Folders of `.td` files.
    pub definitions: Vec<PathBuf>,
    /// The shell command that runs a test, whose path is added to it.
    pub lit: Option<String>,
    exclude: Option<Gitignore>,
}

/// The file as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    exclude: Vec<Spanned<String>>,
    disable: Vec<Spanned<String>>,
    tools: Vec<PathBuf>,
    definitions: Vec<PathBuf>,
    lit: Option<String>,
}

impl Settings {
    fn read(folder: &Path, rules: &[&str]) -> Result<Self> {
        let file = folder.join(FILE_NAME);
        let text = fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let line = |offset: usize| text.as_bytes()[..offset].split(|&byte| byte == b'\n').count();
        let fault = |offset, cause: &str| anyhow!("{}:{}: {}", file.display(), line(offset), cause.trim());
        let keys: Keys = toml::from_str(&text).map_err(|error: toml::de::Error| {
            fault(error.span().map_or(0, |span| span.start), &error.message().replace("unknown field", "unknown key"))
        })?;
        let mut exclude = GitignoreBuilder::new(folder);
        for pattern in &keys.exclude {
            let added = exclude.add_line(None, pattern.get_ref());
            added.map_err(|error| fault(pattern.span().start, &error.to_string()))?;
        }
        if let Some(rule) = keys.disable.iter().find(|rule| !rules.contains(&rule.get_ref().as_str())) {
            let cause = format!("unknown rule `{}`, expected one of {}", rule.get_ref(), rules.join(", "));
            return Err(fault(rule.span().start, &cause));
        }
        let absolute = |paths: Vec<PathBuf>| paths.iter().map(|path| folder.join(path)).collect();
        Ok(Self {
            disable: keys.disable.into_iter().map(Spanned::into_inner).collect(),
            tools: absolute(keys.tools),
            definitions: absolute(keys.definitions),
            lit: keys.lit,
            exclude: Some(exclude.build()?),
            folder: folder.into(),
            file: Some(file),
        })
    }

    /// Whether a file, or a folder that it is in, matches one of the patterns of `exclude`.
    pub fn excludes(&self, path: &Path) -> bool {
        let Some(exclude) = self.exclude.as_ref().filter(|patterns| !patterns.is_empty()) else { return false };
        let path = located(path);
        path.strip_prefix(&self.folder).is_ok_and(|path| exclude.matched_path_or_any_parents(path, false).is_ignore())
    }
}

/// Finds the settings of files, and reads each settings file once. Make a new one to see changes.
pub struct SettingsFinder {
    rules: &'static [&'static str],
    by_folder: HashMap<PathBuf, Result<Arc<Settings>, String>>,
}

impl SettingsFinder {
    /// `rules` are the names that `disable` may hold.
    pub fn new(rules: &'static [&'static str]) -> Self {
        Self { rules, by_folder: HashMap::new() }
    }

    /// The nearest settings, from a folder or a file's folder upwards. For `-`, from the current folder.
    pub fn of(&mut self, path: &Path) -> Result<Arc<Settings>> {
        let mut folder = located(path);
        if !folder.is_dir() {
            folder.pop();
        }
        self.of_folder(&folder).map_err(anyhow::Error::msg)
    }

    fn of_folder(&mut self, folder: &Path) -> Result<Arc<Settings>, String> {
        if let Some(known) = self.by_folder.get(folder) {
            return known.clone();
        }
        let settings = if folder.join(FILE_NAME).is_file() {
            Settings::read(folder, self.rules).map(Arc::new).map_err(|error| format!("{error:#}"))
        } else {
            folder.parent().map_or_else(|| Ok(Arc::default()), |parent| self.of_folder(parent))
        };
        self.by_folder.insert(folder.into(), settings.clone());
        settings
    }
}

/// An absolute path without `..`. A file that is a link keeps its own place, and so its own settings.
fn located(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.into());
    let real = match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !path.is_dir() => folder.canonicalize().map(|folder| folder.join(name)),
        _ => path.canonicalize(),
    };
    real.unwrap_or(path)
}
