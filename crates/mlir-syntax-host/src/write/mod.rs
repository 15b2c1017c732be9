//! Writes every file that the commands write. After a signal or a full disk, a file is whole: old or new.
//!
//! The new content goes to a temporary file beside the old one, and is renamed over it. Where a rename
//! would lose something, such as a hard link or the owner, it is copied over the old content instead,
//! and the temporary file stays until the copy is done.

mod in_place;
mod output;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::temporary::Temporary;
pub use output::{Kind, Output};

/// Gives a file the content that `fill` writes.
///
/// A link is followed. An existing file keeps its owner, permissions, extended attributes and hard links.
/// A pipe or a device is written into. A read-only file and a dangling link are refused, although a
/// rename could replace them.
pub fn file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let written = match fs::metadata(path) {
        Err(_) if path.is_symlink() => Err(io::Error::other("it is a link that leads nowhere")),
        Err(_) => create(path, fill),
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(old) if old.is_file() => path.canonicalize().and_then(|target| replace(&target, fill)),
        Ok(_) => File::options().write(true).open(path).and_then(|stream| buffered(stream, fill)),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Makes a new file under a name that the program chose, and the user did not. Whatever had the name is
/// replaced, and a link is not followed.
pub fn new_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    create(path, fill).with_context(|| format!("cannot write {}", path.display()))
}

fn buffered(sink: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, sink);
    fill(&mut out)?;
    out.flush()
}

/// If the process is killed, the name tells the user what the file is.
fn builder() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("mlir-syntax-new-content.");
    builder
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn rename(new: Temporary<NamedTempFile>, target: &Path) -> io::Result<()> {
    new.finish(|new| new.persist(target).map(drop).map_err(|failure| failure.error))
}

fn create(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Unlike tempfile's own, a file made this way has the permissions that the umask gives.
    let new = Temporary::new(|| builder().make_in(folder_of(path), |path| File::create_new(path)))?;
    buffered(new.as_file(), fill)?;
    rename(new, path)
}

fn replace(target: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A rename needs no right to the file itself, so ask for that first.
    let old = File::options().write(true).open(target)?;
    let (new, can_rename) = match Temporary::new(|| builder().tempfile_in(folder_of(target))) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => (Temporary::new(|| builder().tempfile())?, false),
        beside => (beside?, true),
    };
    buffered(new.as_file(), fill)?;
    let can_rename = can_rename && take_over(&old, new.as_file()).unwrap_or(false);
    new.as_file().sync_all()?;
    if can_rename {
        drop(old);
        rename(new, target)
    } else {
        new.finish(|new| in_place::copy(new, old))
    }
}

/// Gives the new file all that the old one has besides its content, and tells whether that could be done.
#[cfg(unix)]
fn take_over(old: &File, new: &File) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;

    let metadata = old.metadata()?;
    // A file on another device than its folder is a mount of its own, as in a container.
    if metadata.nlink() > 1 || metadata.dev() != new.metadata()?.dev() {
        return Ok(false);
    }
    fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    // Listing fails on a file system that has no such attributes. The new file may have inherited some.
    for name in old.list_xattr().into_iter().chain(new.list_xattr()).flatten() {
        match (old.get_xattr(&name)?, new.get_xattr(&name)?) {
            (wanted, present) if wanted == present => {}
            (Some(value), _) => new.set_xattr(name, &value)?,
            (None, _) => new.remove_xattr(name)?,
        }
    }
    new.set_permissions(metadata.permissions())?;
    Ok(true)
}

/// Rust cannot yet read a file's links or its access list here, so only a copy is sure to keep them.
#[cfg(not(unix))]
fn take_over(_: &File, _: &File) -> io::Result<bool> {
    Ok(false)
}
