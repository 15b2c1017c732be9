//! Copies new content over a file that cannot be replaced by a rename.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use tempfile::NamedTempFile;

/// The file first grows to its new length, so that a full disk shows before any old byte is lost.
/// If the copy fails after that, `new` is kept, and the error names it.
pub fn copy(new: NamedTempFile, mut old: File) -> io::Result<()> {
    let (old_length, new_length) = (old.metadata()?.len(), new.as_file().metadata()?.len());
    let shared = old_length.min(new_length);
    if let Err(error) = copy_range(new.as_file(), &mut old, shared, new_length - shared) {
        old.set_len(old_length)?;
        return Err(error);
    }
    let overwritten = copy_range(new.as_file(), &mut old, 0, shared);
    let Err(error) = overwritten.and_then(|()| old.set_len(new_length)).and_then(|()| old.sync_all()) else {
        return Ok(());
    };
    let (_, kept) = new.keep()?;
    Err(io::Error::other(format!("{error}; its whole new content is in {}", kept.display())))
}

fn copy_range(mut from: &File, to: &mut File, start: u64, length: u64) -> io::Result<()> {
    from.seek(SeekFrom::Start(start))?;
    to.seek(SeekFrom::Start(start))?;
    io::copy(&mut from.take(length), to).map(drop)
}
