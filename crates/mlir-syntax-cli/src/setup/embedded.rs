//! The files that `setup` carries.

use include_dir::{Dir, DirEntry};

/// The text files under a folder of an embedded one, by their paths within it. `""` is the whole.
pub fn files(root: &'static Dir, folder: &str) -> Vec<(&'static str, &'static str)> {
    let mut files = Vec::new();
    let mut entries: Vec<&DirEntry> = root.entries().iter().collect();
    while let Some(entry) = entries.pop() {
        match entry {
            // A contributor who has run npm in the checkout has this folder.
            DirEntry::Dir(dir) if dir.path().ends_with("node_modules") => {}
            DirEntry::Dir(dir) => entries.extend(dir.entries()),
            DirEntry::File(file) => {
                let name = file.path().strip_prefix(folder).ok().and_then(|name| name.to_str());
                files.extend(name.zip(file.contents_utf8()));
            }
        }
    }
    files.sort_unstable();
    files
}
