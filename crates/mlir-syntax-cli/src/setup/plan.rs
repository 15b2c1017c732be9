//! What each file should become. All content is made, and every change is checked, before the
//! first write, so that a refusal leaves the editor as it was.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::action::Action;
use super::mark::{is_marked, is_unedited, marked};
use super::parser::{self, Grammar};

/// Ends the name of a copy of a file that the user may have edited. A number follows if the name is taken.
const COPY: &str = ".edited";

pub enum Content {
    /// Without the mark.
    Text(String),
    Parser(Grammar),
    /// With the mark. It is made only if the file is wanted.
    Built(Box<dyn Fn() -> Result<Vec<u8>>>),
}

enum Step {
    /// A file of our own that should be there.
    Install(Content),
    /// A file that should not be there, if it is ours.
    Uninstall(Option<Content>),
    /// The new text of a file that is the user's. An empty one is removed.
    Edit { text: String, drops_edits: bool },
}

pub struct Plan {
    /// Emptied folders below this one are removed.
    base: PathBuf,
    steps: Vec<(PathBuf, Step)>,
    remarks: Vec<String>,
}

impl Content {
    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl Plan {
    pub fn new(base: PathBuf) -> Self {
        Self { base, steps: Vec::new(), remarks: Vec::new() }
    }

    pub fn own(&mut self, path: PathBuf, content: Content, wanted: bool) {
        self.steps.push((path, if wanted { Step::Install(content) } else { Step::Uninstall(Some(content)) }));
    }

    /// If the new text lacks something that the user wrote, a copy of the old one is kept.
    pub fn edit(&mut self, path: PathBuf, text: String, drops_edits: bool) {
        self.steps.push((path, Step::Edit { text, drops_edits }));
    }

    /// Something to tell the user at the end.
    pub fn remark(&mut self, text: String) {
        self.remarks.push(text);
    }

    /// Takes out our files under a folder that no step so far names: another release wrote those.
    pub fn sweep(&mut self, folder: &Path) {
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
            let is_copy = entry.file_name().to_string_lossy().contains(COPY);
            if entry.file_type().is_file() && !is_copy && self.steps.iter().all(|(path, _)| path != entry.path()) {
                self.steps.push((entry.into_path(), Step::Uninstall(None)));
            }
        }
    }

    pub fn removes_parser(&self, grammar: Grammar) -> bool {
        self.steps.iter().any(|(path, step)| {
            matches!(step, Step::Uninstall(_))
                && path.file_stem().is_some_and(|stem| stem == grammar.name)
                && fs::read(path).is_ok_and(|bytes| is_marked(&bytes))
        })
    }

    /// Makes all content and checks all changes. If a file of the user's cannot be edited, `advice`
    /// gains the lines that tell how to edit it by hand.
    pub fn check(self, advice: &mut Vec<String>) -> Result<Checked> {
        let (mut actions, mut verdict) = (Vec::new(), Ok(()));
        for (path, step) in self.steps {
            let old = read(&path)?;
            let needed = step.actions(&path, old.as_deref())?;
            let checked = needed.iter().try_for_each(Action::check);
            if let (Err(_), Step::Edit { text: new, .. }) = (&checked, &step) {
                let old = String::from_utf8_lossy(old.as_deref().unwrap_or_default());
                advice.extend(by_hand(&path, &old, new).lines().map(Into::into));
            }
            verdict = verdict.and(checked);
            actions.extend(needed);
        }
        verdict.map(|()| Checked { base: self.base, actions, remarks: self.remarks })
    }
}

/// A plan that nothing stands in the way of.
pub struct Checked {
    base: PathBuf,
    actions: Vec<Action>,
    pub remarks: Vec<String>,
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
    let patch = mlir_syntax::diff::unified(["now", "wanted"], old.as_bytes(), new.as_bytes());
    let patch = String::from_utf8_lossy(&patch);
    format!("Make this change to {}, and run setup again:\n\n{patch}", path.display())
}

/// A link that leads nowhere takes a name too.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn keep_copy(path: &Path, content: &[u8]) -> Action {
    let (mut to, mut number) = (with_suffix(path, COPY), 1);
    while is_taken(&to) {
        number += 1;
        to = with_suffix(path, &format!("{COPY}-{number}"));
    }
    Action::KeepCopy { of: path.into(), to, content: content.into() }
}

impl Step {
    fn actions(&self, path: &Path, old: Option<&[u8]>) -> Result<Vec<Action>> {
        let changes = self.changes(path, old)?;
        let is_edited =
            |old, ours: Option<&Content>| is_marked(old) && !is_unedited(path, old, ours.and_then(Content::text));
        let at_risk = old.filter(|&old| match self {
            _ if changes.is_empty() => false,
            Self::Edit { drops_edits, .. } => *drops_edits,
            Self::Install(content) => is_edited(old, Some(content)),
            Self::Uninstall(content) => is_edited(old, content.as_ref()),
        });
        Ok(at_risk.map(|old| keep_copy(path, old)).into_iter().chain(changes).collect())
    }

    /// Another grammar's file is moved aside, and put back when ours is removed.
    fn changes(&self, path: &Path, old: Option<&[u8]>) -> Result<Vec<Action>> {
        let (path, aside) = (path.to_owned(), with_suffix(path, ".before-mlir-syntax"));
        Ok(match self {
            Self::Edit { text, .. } if old.unwrap_or_default() == text.as_bytes() => vec![],
            Self::Edit { text, .. } if text.is_empty() && !path.is_symlink() => vec![Action::Remove(path)],
            Self::Edit { text, .. } => vec![Action::Write(path, text.clone().into())],
            Self::Uninstall(_) if !old.is_some_and(is_marked) => vec![],
            Self::Uninstall(_) if is_taken(&aside) => vec![Action::Remove(path.clone()), Action::Move(aside, path)],
            Self::Uninstall(_) => vec![Action::Remove(path)],
            Self::Install(content) => {
                let new = match content {
                    Content::Text(text) => marked(&path, text).into(),
                    Content::Parser(grammar) => parser::build(*grammar)?,
                    Content::Built(build) => build()?,
                };
                match old {
                    Some(old) if old == new => vec![],
                    // The user has taken the mark out of our file, and another grammar's is aside already.
                    Some(old) if !is_marked(old) && is_taken(&aside) => {
                        vec![keep_copy(&path, old), Action::Write(path, new)]
                    }
                    Some(old) if !is_marked(old) => vec![Action::Move(path.clone(), aside), Action::Write(path, new)],
                    _ => vec![Action::Write(path, new)],
                }
            }
        })
    }
}
