//! Writes a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::interrupt;

/// A link is followed, and an existing file keeps its permissions. A read-only file and a dangling
/// link are refused, although a rename could replace them.
pub fn write(path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let target = match path.canonicalize() {
            Ok(target) => target,
            Err(_) if path.is_symlink() => return Err(io::Error::other("it is a link that leads nowhere")),
            Err(_) => path.into(),
        };
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Unlike tempfile's own, a file made this way has the permissions that the umask gives.
        let (_guard, temporary) =
            interrupt::guard(|| tempfile::Builder::new().make_in(folder, |path| File::create_new(path)))?;
        let has_other_names = match old {
            Some(old) => take_over(&old, temporary.as_file())?,
            None => false,
        };
        let mut out = BufWriter::new(temporary.as_file());
        fill(&mut out)?;
        out.flush()?;
        drop(out);
        temporary.as_file().sync_all()?;
        if has_other_names {
            return interrupt::hold_off(|| copy_over(temporary, &target));
        }
        temporary.persist(target)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Gives a new file the owner and the permissions of an old one, and tells whether that has hard links.
fn take_over(old: &Metadata, new: &File) -> io::Result<bool> {
    #[cfg(unix)]
    let links = {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member of its group may keep that.
        let _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
        old.nlink()
    };
    #[cfg(not(unix))]
    let links = 1;
    new.set_permissions(old.permissions())?;
    Ok(links > 1)
}

/// A rename would part a file from its hard links. If the copy fails midway, the whole new text is kept.
fn copy_over(new: NamedTempFile, target: &Path) -> io::Result<()> {
    let Err(error) = fs::copy(&new, target) else { return Ok(()) };
    let (_, kept) = new.keep()?;
    Err(io::Error::other(format!("{error}; its new content is in {}", kept.display())))
}
