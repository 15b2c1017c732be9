//! The table of definitions, and the ways to look one up.

use std::path::{Path, PathBuf};

use crate::ods::{self, Contents};
use crate::{Definition, Kind, Problem, search};

/// All that a set of `.td` files defines. It never changes, so threads can share it.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    /// Sorted by name. Those of one name are in the order of their folders.
    entries: Vec<Definition>,
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
    problems: Vec<Problem>,
}

impl Definitions {
    /// Reads the files that [`find_files`](crate::find_files) finds in these folders.
    pub fn read(folders: &[PathBuf]) -> Self {
        Self::from_files(&search::find_files(folders), folders.to_vec())
    }

    /// As [`read`](Self::read), but if MLIR's own files are not among them, adds those of the first LLVM in this list:
    ///
    /// 1. the `MLIR_DIR` in a folder's `build/CMakeCache.txt`;
    /// 2. `llvm-project` or `llvm` in a folder, in its `third_party`, `externals` or `external`, or beside it;
    /// 3. the `MLIR_DIR` of the environment;
    /// 4. the one whose `mlir-tblgen` is on `PATH`;
    /// 5. the newest `/usr/lib/llvm-*`, then `/usr/local`, `/usr` and Homebrew's.
    pub fn of_project(folders: &[PathBuf]) -> Self {
        let mut files = search::find_files(folders);
        let llvm = if search::has_mlir(&files) { Vec::new() } else { search::llvm_folders(folders) };
        files.extend(search::find_files(&llvm));
        Self::from_files(&files, [folders, &llvm].concat())
    }

    /// Reads one text as if it stood in `file`. Nothing is read from the disk, so its includes lead nowhere.
    pub fn from_text(file: impl AsRef<Path>, text: &str) -> Self {
        let file = file.as_ref();
        Self::new(ods::read(|sources| vec![sources.add_text(file, text)]), Vec::new())
    }

    fn from_files(files: &[PathBuf], folders: Vec<PathBuf>) -> Self {
        Self::new(ods::read(|sources| files.iter().map(|file| sources.add_file(file)).collect()), folders)
    }

    fn new(Contents { definitions: mut entries, files, problems }: Contents, folders: Vec<PathBuf>) -> Self {
        entries.sort_by(|one, other| one.name.cmp(&other.name));
        Self { entries, folders, files, problems }
    }

    /// Every definition, sorted by name. A name that several files define comes once for each.
    pub fn iter(&self) -> impl Iterator<Item = &Definition> {
        self.entries.iter()
    }

    /// The definition of `arith.addi`, `!llvm.ptr`, `#arith.fastmath` or `--cse`. Of several, that of the first folder.
    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.entries.get(self.entries.partition_point(|entry| *entry.name < *name)).filter(|entry| entry.name == name)
    }

    /// An operation by the name that IR gives it, which may lack its dialect, as `return` does. `enclosing` names the
    /// operations around it, the innermost first, as far as they are known.
    pub fn operation(&self, name: &str, enclosing: impl IntoIterator<Item = impl AsRef<str>>) -> Option<&Definition> {
        let exact = |name: &str| self.get(name).filter(|entry| entry.kind == Kind::Operation);
        if name.contains('.') {
            return exact(name);
        }
        let in_dialect = |dialect: &str| exact(&format!("{dialect}.{name}"));
        // Most operations set their default dialect in C++ that we cannot see. It is nearly always their own.
        let mut dialects = enclosing.into_iter().filter_map(|outer| {
            let declared = exact(outer.as_ref()).and_then(|outer| outer.default_dialect.clone());
            declared.or_else(|| Some(outer.as_ref().split_once('.')?.0.to_owned()))
        });
        (dialects.find_map(|dialect| in_dialect(&dialect)))
            .or_else(|| exact(name))
            .or_else(|| ["builtin", "func"].into_iter().find_map(in_dialect))
    }

    /// A pass by its flag, as `cse`, `-cse` or `--cse=options`, or by the class that a dump's header names, as
    /// `CSEPass` or `mlir::CSE`.
    pub fn pass(&self, name: &str) -> Option<&Definition> {
        let name = name.split(['=', '{']).next().unwrap_or(name);
        let class = name.rsplit("::").next().unwrap_or(name);
        let passes = || self.iter().filter(|entry| entry.kind == Kind::Pass && !entry.record.is_empty());
        // Many passes have gained or lost this suffix from one version of LLVM to the next.
        let stem = |class| str::strip_suffix(class, "Pass").unwrap_or(class);
        (self.get(&format!("--{}", name.trim_start_matches('-'))))
            .or_else(|| passes().find(|pass| pass.record == class))
            .or_else(|| passes().find(|pass| stem(&pass.record) == stem(class)))
    }

    /// The folders that were searched, LLVM's among them.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// The files that were read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The first few faults of each file. An include that leads nowhere is none.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}
