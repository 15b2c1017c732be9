//! What each file should become. All content is made, and every change is checked, before the
//! first write, so that a refusal leaves the editor as it was.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use similar::TextDiff;
use walkdir::WalkDir;

use super::action::Action;
use super::embedded::{MARK, is_marked};
use super::parser::{self, Grammar};

pub enum Content {
    Text(String),
    Parser(Grammar),
}

enum Step {
    /// A file of our own that should be there.
    Install(Content),
    /// A file that should not be there, if it is ours.
    Uninstall,
    /// The new text of a file that is the user's. An empty one is removed.
    Edit(String),
}

pub struct Plan {
    /// Emptied folders below this one are removed.
    base: PathBuf,
    steps: Vec<(PathBuf, Step)>,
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
        self.steps.push((path, if wanted { Step::Install(content) } else { Step::Uninstall }));
    }

    pub fn edit(&mut self, path: PathBuf, text: String) {
        self.steps.push((path, Step::Edit(text)));
    }

    /// Takes out our files under a folder that no step so far names: another release wrote those.
    pub fn sweep(&mut self, folder: &Path) {
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
            if entry.file_type().is_file() && self.steps.iter().all(|(path, _)| path != entry.path()) {
                self.steps.push((entry.into_path(), Step::Uninstall));
            }
        }
    }

    pub fn removes_parser(&self, grammar: Grammar) -> bool {
        self.steps.iter().any(|(path, step)| {
            matches!(step, Step::Uninstall)
                && path.file_stem().is_some_and(|stem| stem == grammar.name)
                && fs::read(path).is_ok_and(|bytes| is_marked(&bytes))
        })
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.steps.iter().any(|(path, _)| other.steps.iter().any(|(theirs, _)| path == theirs))
    }

    /// Makes all content and checks all changes. If a file of the user's cannot be edited, `advice`
    /// gains the lines that tell how to edit it by hand.
    pub fn check(self, advice: &mut Vec<String>) -> Result<Checked> {
        let (mut actions, mut verdict) = (Vec::new(), Ok(()));
        for (path, step) in self.steps {
            let old = read(&path)?;
            let needed = step.actions(&path, old.as_deref())?;
            let checked = needed.iter().try_for_each(Action::check);
            if let (Err(_), Step::Edit(new)) = (&checked, &step) {
                let old = String::from_utf8_lossy(old.as_deref().unwrap_or_default());
                advice.extend(by_hand(&path, &old, new).lines().map(Into::into));
            }
            verdict = verdict.and(checked);
            actions.extend(needed);
        }
        verdict.map(|()| Checked { base: self.base, actions })
    }
}

/// A plan that nothing stands in the way of.
pub struct Checked {
    base: PathBuf,
    actions: Vec<Action>,
}

impl Checked {
    /// `changes` gains a line for each change that was made, also if a later one fails.
    pub fn carry_out(&self, dry_run: bool, changes: &mut Vec<String>) -> Result<()> {
        for action in &self.actions {
            if !dry_run {
                action.carry_out(&self.base)?;
            }
            changes.push(action.describe(dry_run));
        }
        Ok(())
    }
}

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn by_hand(path: &Path, old: &str, new: &str) -> String {
    if let Some(added) = new.strip_prefix(old) {
        return format!("Add this to the end of {}, and run setup again:\n\n{}", path.display(), added.trim_start());
    }
    let patch = TextDiff::from_lines(old, new).unified_diff().to_string();
    format!("Make this change to {}, and run setup again:\n\n{patch}", path.display())
}

impl Step {
    fn actions(&self, path: &Path, old: Option<&[u8]>) -> Result<Vec<Action>> {
        let (path, backup) = (path.to_owned(), PathBuf::from(format!("{}.before-mlir-syntax", path.display())));
        let has_backup = backup.symlink_metadata().is_ok();
        Ok(match self {
            Self::Edit(text) if old.unwrap_or_default() == text.as_bytes() => vec![],
            Self::Edit(text) if text.is_empty() && !path.is_symlink() => vec![Action::Remove(path)],
            Self::Edit(text) => vec![Action::Write(path, text.clone().into())],
            Self::Uninstall if !old.is_some_and(is_marked) => vec![],
            Self::Uninstall if has_backup => vec![Action::Remove(path.clone()), Action::Move(backup, path)],
            Self::Uninstall => vec![Action::Remove(path)],
            Self::Install(content) => {
                let new = match content {
                    Content::Text(text) => text.clone().into(),
                    Content::Parser(grammar) => parser::build(*grammar)?,
                };
                match old {
                    Some(old) if old == new => vec![],
                    Some(old) if !is_marked(old) => {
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
