//! The files that `setup` carries, and the mark by which it knows them again.

/// The C sources and the editors' files, by their paths in the repository.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// Stands in every file that setup owns. A file without it is the user's, and is never lost.
pub const MARK: &str = "Written by `mlir-syntax setup`";

/// The files under a folder, by their paths within it.
pub fn embedded(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().filter_map(move |&(path, text)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, text)))
}

pub fn is_marked(bytes: &[u8]) -> bool {
    memchr::memmem::find(bytes, MARK.as_bytes()).is_some()
}
