//! What each file should become. All content is made before the first write, so that a failure
//! to make some leaves the editor as it was.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mlir_syntax::highlight::escape_controls;

use super::{Grammar, parser};
use crate::atomic;

/// Stands in every file that setup owns. A file without it is the user's, and is never lost.
pub const MARK: &str = "Written by `mlir-syntax setup`";

pub enum Content {
    Text(String),
    Parser(Grammar),
}

enum Step {
    /// A file of our own, and whether it should be there.
    Own(Content, bool),
    /// The new text of a file that is the user's. An empty one is removed.
    Edit(String),
}

pub struct Plan {
    /// Emptied folders below this one are removed.
    base: PathBuf,
    steps: Vec<(PathBuf, Step)>,
}

enum Action {
    Write(PathBuf, Vec<u8>),
    Remove(PathBuf),
    Move(PathBuf, PathBuf),
}

impl Content {
    /// The text under a comment that holds the mark.
    pub fn marked(name: &str, text: &str) -> Self {
        let comment = if name.ends_with(".lua") { "--" } else { ";" };
        Self::Text(format!("{comment} {MARK}, which overwrites changes.\n{text}"))
    }
}

impl Plan {
    pub fn new(base: PathBuf) -> Self {
        Self { base, steps: Vec::new() }
    }

    pub fn own(&mut self, path: PathBuf, content: Content, wanted: bool) {
        self.steps.push((path, Step::Own(content, wanted)));
    }

    pub fn edit(&mut self, path: PathBuf, text: String) {
        self.steps.push((path, Step::Edit(text)));
    }

    pub fn removes_parser(&self, grammar: Grammar) -> bool {
        self.steps.iter().any(|(path, step)| {
            matches!(step, Step::Own(Content::Parser(own), false) if *own == grammar)
                && fs::read(path).is_ok_and(|bytes| is_ours(&bytes))
        })
    }

    /// Returns a line for each change.
    pub fn carry_out(self, dry_run: bool) -> Result<Vec<String>> {
        let mut actions = Vec::new();
        for (path, step) in self.steps {
            actions.extend(step.actions(path)?);
        }
        let carry_out = |action: &Action| {
            if !dry_run {
                action.carry_out(&self.base)?;
            }
            Ok(escape_controls(&action.describe(dry_run)))
        };
        actions.iter().map(carry_out).collect()
    }
}

fn is_ours(bytes: &[u8]) -> bool {
    memchr::memmem::find(bytes, MARK.as_bytes()).is_some()
}

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

impl Step {
    fn actions(self, path: PathBuf) -> Result<Vec<Action>> {
        let old = read(&path)?;
        let backup = PathBuf::from(format!("{}.before-mlir-syntax", path.display()));
        let has_backup = backup.symlink_metadata().is_ok();
        Ok(match self {
            Self::Edit(text) if old.as_deref().unwrap_or_default() == text.as_bytes() => vec![],
            Self::Edit(text) if text.is_empty() && !path.is_symlink() => vec![Action::Remove(path)],
            Self::Edit(text) => vec![Action::Write(path, text.into())],
            Self::Own(_, false) if !old.as_deref().is_some_and(is_ours) => vec![],
            Self::Own(_, false) if has_backup => vec![Action::Move(backup, path)],
            Self::Own(_, false) => vec![Action::Remove(path)],
            Self::Own(content, true) => {
                let new = match content {
                    Content::Text(text) => text.into(),
                    Content::Parser(grammar) => parser::build(grammar)?,
                };
                match old {
                    Some(old) if old == new => vec![],
                    Some(old) if !is_ours(&old) => {
                        let (shown, kept) = (path.display(), backup.display());
                        ensure!(!has_backup, "{shown} is not setup's, and {kept} is taken; move one of them away");
                        vec![Action::Move(path.clone(), backup), Action::Write(path, new)]
                    }
                    _ => vec![Action::Write(path, new)],
                }
            }
        })
    }
}

impl Action {
    fn carry_out(&self, base: &Path) -> Result<()> {
        match self {
            Self::Write(path, bytes) => {
                let folder = path.parent().unwrap_or(base);
                fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
                atomic::write(path, |out| out.write_all(bytes))
            }
            Self::Move(from, to) => fs::rename(from, to).with_context(|| format!("cannot move {}", from.display())),
            Self::Remove(path) => {
                fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
                // This fails at the first folder that holds anything else.
                let _ = path.ancestors().skip(1).take_while(|&folder| folder != base).try_for_each(fs::remove_dir);
                Ok(())
            }
        }
    }

    fn describe(&self, dry_run: bool) -> String {
        let [write, remove, rename] =
            if dry_run { ["would write", "would remove", "would move"] } else { ["wrote", "removed", "moved"] };
        match self {
            Self::Write(path, _) => format!("{write} {}", path.display()),
            Self::Remove(path) => format!("{remove} {}", path.display()),
            Self::Move(from, to) => format!("{rename} {} to {}", from.display(), to.display()),
        }
    }
}
