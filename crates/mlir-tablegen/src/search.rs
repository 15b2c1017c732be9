//! Where `.td` files are: in a project, and in the LLVM that it builds with.

use std::path::{Path, PathBuf};
use std::{env, fs};

use ignore::WalkBuilder;

/// Where MLIR's root file stands in a folder of includes.
const OP_BASE: &str = "mlir/IR/OpBase.td";

/// The parts of LLVM's repository that define dialects. The rest has far more TableGen, about instruction sets.
const DIALECTS_OF_LLVM: [&str; 3] = ["mlir", "flang", "clang/include/clang/CIR"];

/// The `.td` files in these folders that git would not ignore, as canonical paths. A file stands for itself.
pub fn find_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths.iter().filter_map(|path| path.canonicalize().ok()) {
        let mut walk = WalkBuilder::new(path);
        // What a folder above ignores does not count: a build folder that is named is wanted.
        walk.require_git(false).parents(false).sort_by_file_name(Ord::cmp);
        let has_dialects = |entry: &ignore::DirEntry| {
            let (Some(parent), path) = (entry.path().parent(), entry.path()) else { return true };
            entry.file_type().is_none_or(|it| !it.is_dir()) || !is_llvm(parent) || path.ends_with("mlir")
        };
        for entry in walk.filter_entry(has_dialects).build().flatten() {
            let path = entry.path();
            if entry.file_type().is_some_and(|it| it.is_dir()) {
                if is_llvm(path) {
                    files.extend(find_files(&Vec::from_iter(DIALECTS_OF_LLVM[1..].iter().map(|part| path.join(part)))));
                }
            } else if (entry.depth() == 0 || path.extension().is_some_and(|it| it == "td")) && path.is_file() {
                files.extend(if entry.path_is_symlink() { path.canonicalize().ok() } else { Some(path.into()) });
            }
        }
    }
    files
}

fn is_llvm(folder: &Path) -> bool {
    folder.join("llvm/CMakeLists.txt").is_file() && folder.join("mlir/include").join(OP_BASE).is_file()
}

pub fn has_mlir(files: &[PathBuf]) -> bool {
    files.iter().any(|file| file.ends_with(OP_BASE))
}

/// The folders of the likeliest LLVM for a project, or none.
pub fn llvm_folders(project: &[PathBuf]) -> Vec<PathBuf> {
    let in_project = project.iter().flat_map(|root| {
        // A checkout that git ignores, or one beside the project.
        let vendored = [".", "third_party", "externals", "external", ".."]
            .into_iter()
            .flat_map(|folder| ["llvm-project", "llvm"].map(|name| root.join(folder).join(name)));
        configured(root).into_iter().chain(vendored)
    });
    let mlir_dir = env::var_os("MLIR_DIR").map(PathBuf::from);
    let path = env::var_os("PATH").unwrap_or_default();
    let tools = env::split_paths(&path).filter_map(|folder| folder.join("mlir-tblgen").canonicalize().ok());
    let system = ["/usr/local", "/usr", "/opt/homebrew/opt/llvm", "/usr/local/opt/llvm"].map(PathBuf::from);
    // Each of these is, or lies a few levels within, a checkout or an installation.
    let mut hints = in_project.chain(mlir_dir).chain(tools).chain(debian()).chain(system);
    let found = hints.find_map(|hint| hint.canonicalize().ok()?.ancestors().take(5).find_map(dialect_folders));
    found.unwrap_or_default()
}

fn dialect_folders(root: &Path) -> Option<Vec<PathBuf>> {
    if root.join("mlir/include").join(OP_BASE).is_file() {
        return Some(vec![root.join("mlir/include")]);
    }
    let include = root.join("include");
    include.join(OP_BASE).is_file().then(|| vec![include.join("mlir"), include.join("flang")])
}

/// The `MLIR_DIR` with which CMake configured the project's `build` folder.
fn configured(root: &Path) -> Option<PathBuf> {
    let cache = Some(root.join("build/CMakeCache.txt")).filter(|cache| cache.is_file())?;
    let cache = fs::read_to_string(cache).ok()?;
    cache.lines().find_map(|line| Some(line.strip_prefix("MLIR_DIR:")?.split_once('=')?.1.into()))
}

/// `/usr/lib/llvm-22` and its like, the newest first.
fn debian() -> Vec<PathBuf> {
    let version = |path: &Path| path.file_name()?.to_str()?.strip_prefix("llvm-")?.parse::<u32>().ok();
    let folders = fs::read_dir("/usr/lib").into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders = Vec::from_iter(folders.filter(|folder| version(folder).is_some()));
    folders.sort_by_key(|folder| std::cmp::Reverse(version(folder)));
    folders
}
