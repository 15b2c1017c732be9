//! The set of files. Each is parsed once, however many include it.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::{fs, io};

use bumpalo::Bump;
use foldhash::{HashMap, HashSet};
use memchr::{memchr_iter, memmem};

use super::includes::{self, Includes};
use super::lexer::{self, Preprocessor};
use super::{Fault, Statement, parser};
use crate::Problem;

/// Some thirty times the size of the largest file in MLIR.
const LARGEST_FILE: u64 = 32 << 20;
/// How many files may be open, each included by the one before.
const DEEPEST_INCLUDE: usize = 200;
/// Later faults in a file mostly follow from the first.
const PROBLEMS_PER_FILE: usize = 5;

pub type FileId = usize;

#[derive(Default)]
pub struct Source<'a> {
    pub path: PathBuf,
    pub text: &'a str,
    pub statements: &'a [Statement<'a>],
    includes: Vec<FileId>,
    included_by: Vec<FileId>,
    is_started: bool,
    has_guard: bool,
    faults: Vec<Fault>,
    line_starts: OnceCell<Vec<usize>>,
}

impl Source<'_> {
    /// The line and the column of an offset. Both count from 1, the column in bytes.
    pub fn position(&self, at: usize) -> (usize, usize) {
        let after_breaks = || memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
        let starts = self.line_starts.get_or_init(|| [0].into_iter().chain(after_breaks()).collect());
        let line = starts.partition_point(|&start| start <= at);
        (line, at - starts[line - 1] + 1)
    }
}

pub struct Sources<'a> {
    arena: &'a Bump,
    pub files: Vec<Source<'a>>,
    ids: HashMap<PathBuf, FileId>,
    found: Includes,
    /// Whether an `include` may be looked for on the disk.
    reads_disk: bool,
    /// The files that are being read, each included by the one before.
    open: Vec<FileId>,
    macros: HashMap<&'a str, Vec<FileId>>,
}

impl<'a> Sources<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        let (files, ids, found, open, macros) = Default::default();
        Self { arena, files, ids, found, reads_disk: false, open, macros }
    }

    pub fn add_text(&mut self, path: &Path, text: &str) -> FileId {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text = self.arena.alloc_str(&text.replace("\r\n", "\n"));
        self.found.add(path);
        self.ids.insert(path.into(), self.files.len());
        self.files.push(Source { path: path.into(), text, ..Source::default() });
        self.files.len() - 1
    }

    /// `path` is canonical. A file that cannot be read counts as empty, and has a problem.
    pub fn add_file(&mut self, path: &Path) -> FileId {
        self.reads_disk = true;
        if let Some(&file) = self.ids.get(path) {
            return file;
        }
        let bytes = fs::metadata(path).and_then(|metadata| match metadata.len() {
            ..=LARGEST_FILE => fs::read(path),
            _ => Err(io::Error::other(format!("it is larger than {} MiB", LARGEST_FILE >> 20))),
        });
        let file = self.add_text(path, &String::from_utf8_lossy(bytes.as_deref().unwrap_or_default()));
        if let Err(error) = bytes {
            self.report(file, 0, format!("cannot read this file: {error}"));
        }
        file
    }

    /// Parses these files and what they include. Gives them in the order to run them in: first those that no other
    /// includes, since a file may count on the macros and the classes of the one that includes it.
    pub fn parse(&mut self, mut files: Vec<FileId>) -> Vec<FileId> {
        let included: HashSet<&str> = files.iter().flat_map(|&file| included_names(self.files[file].text)).collect();
        let name = |file: FileId| self.files[file].path.file_name().and_then(|name| name.to_str());
        files.sort_by_cached_key(|&file| name(file).is_some_and(|name| included.contains(name)));
        files.iter().for_each(|&file| self.parse_one(file));
        files
    }

    fn parse_one(&mut self, file: FileId) {
        if std::mem::replace(&mut self.files[file].is_started, true) {
            return;
        }
        let mut faults = Vec::new();
        self.open.push(file);
        let tokens = lexer::tokenize(self.files[file].text, self.arena, self, &mut faults);
        self.open.pop();
        self.files[file].statements = parser::parse(&tokens, self.arena, &mut faults);
        faults.sort_by_key(|fault| fault.at);
        faults.into_iter().for_each(|fault| self.report(file, fault.at, fault.message));
    }

    pub fn report(&mut self, file: FileId, at: usize, message: String) {
        let faults = &mut self.files[file].faults;
        if faults.len() < PROBLEMS_PER_FILE && faults.iter().all(|fault| fault.at != at) {
            faults.push(Fault { at, message });
        }
    }

    pub fn problems(&self, file: FileId) -> impl Iterator<Item = Problem> {
        let source = &self.files[file];
        source.faults.iter().map(|fault| {
            let (line, column) = source.position(fault.at);
            Problem { file: source.path.clone(), line, column, message: fault.message.clone() }
        })
    }

    /// These files, and all that they include at any depth.
    pub fn reached_from(&self, files: impl IntoIterator<Item = FileId>) -> HashSet<FileId> {
        self.closure(files, |source| &source.includes)
    }

    /// This file, and all that include it at any depth.
    pub fn reaching(&self, file: FileId) -> HashSet<FileId> {
        self.closure([file], |source| &source.included_by)
    }

    pub fn nearness(&self, one: FileId, other: FileId) -> usize {
        includes::nearness(&self.files[one].path, &self.files[other].path)
    }

    fn closure(
        &self,
        files: impl IntoIterator<Item = FileId>,
        next: impl for<'s> Fn(&'s Source<'a>) -> &'s Vec<FileId>,
    ) -> HashSet<FileId> {
        let (mut seen, mut waiting) = (HashSet::default(), Vec::from_iter(files));
        while let Some(file) = waiting.pop() {
            if seen.insert(file) {
                waiting.extend(next(&self.files[file]));
            }
        }
        seen
    }

    fn find(&mut self, name: &Path, from: FileId) -> Option<FileId> {
        let from = &self.files[from].path;
        if let Some(path) = self.found.among_found(name, from) {
            return self.ids.get(path).copied();
        }
        let path = self.reads_disk.then(|| includes::above(name, from))??;
        Some(self.add_file(&path))
    }
}

impl<'a> Preprocessor<'a> for Sources<'a> {
    /// A file that is not there is no fault: it may be LLVM's, or one that the build generates.
    fn include(&mut self, name: &str, at: usize) -> Option<FileId> {
        let from = *self.open.last()?;
        let file = self.find(Path::new(name), from)?;
        if let Some(start) = self.open.iter().position(|&open| open == file) {
            if !self.open[start..].iter().any(|&open| self.files[open].has_guard) {
                self.report(from, at, format!("\"{name}\" includes itself, with no `#ifndef` to stop it"));
            }
        } else if self.open.len() == DEEPEST_INCLUDE {
            self.report(from, at, format!("includes nest more than {DEEPEST_INCLUDE} deep here"));
            return None;
        }
        self.files[from].includes.push(file);
        self.files[file].included_by.push(from);
        self.parse_one(file);
        Some(file)
    }

    fn define(&mut self, name: &'a str, is_guard: bool) {
        let Some(&file) = self.open.last() else { return };
        self.files[file].has_guard |= is_guard;
        self.macros.entry(name).or_default().push(file);
    }

    fn is_defined(&self, name: &str) -> bool {
        self.macros.get(name).is_some_and(|definers| {
            let read = self.reached_from(self.open.iter().copied());
            definers.iter().any(|file| read.contains(file))
        })
    }
}

/// The last component of each name that the text seems to include.
fn included_names(text: &str) -> impl Iterator<Item = &str> {
    const OPENER: &str = "include \"";
    let names = memmem::find_iter(text.as_bytes(), OPENER).filter_map(|at| text[at + OPENER.len()..].split('"').next());
    names.filter_map(|name| name.rsplit('/').next())
}
