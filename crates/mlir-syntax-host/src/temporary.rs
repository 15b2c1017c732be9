//! Temporary files and folders that are removed even if a signal ends the process.

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, io, process};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::signals;

type Paths = MutexGuard<'static, Vec<PathBuf>>;

fn paths() -> Paths {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file or folder that a signal removes. Dropping it removes it too.
pub struct Temporary<T> {
    // Fields are dropped in order, so the path stays listed until it is gone.
    inner: T,
    _listing: Listing,
}

struct Listing(PathBuf);

/// An empty folder among the system's temporary files.
pub fn folder() -> Result<Temporary<TempDir>> {
    Temporary::new(tempfile::tempdir).context("cannot make a temporary folder")
}

impl<T: AsRef<Path>> Temporary<T> {
    /// Calls `make` under the lock, so that there is no moment in which a signal would miss its path.
    pub(crate) fn new(make: impl FnOnce() -> io::Result<T>) -> io::Result<Self> {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| signals::on_termination(remove_all));
        let mut paths = paths();
        let inner = make()?;
        paths.push(inner.as_ref().into());
        Ok(Self { _listing: Listing(inner.as_ref().into()), inner })
    }

    /// Hands it to `work`, which removes, renames or keeps it. A signal waits until that is done.
    pub(crate) fn finish<R>(self, work: impl FnOnce(T) -> R) -> R {
        let Self { inner, _listing } = self;
        let mut paths = paths();
        paths.retain(|path| path != inner.as_ref());
        work(inner)
    }
}

impl<T> Deref for Temporary<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.inner
    }
}

impl<T> DerefMut for Temporary<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.inner
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        paths().retain(|path| *path != self.0);
    }
}

fn remove_all() -> Paths {
    let paths = paths();
    for path in paths.iter() {
        let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    }
    paths
}

/// Ends the process from any thread, and leaves nothing temporary behind.
pub fn clean_up_and_exit(status: i32) -> ! {
    let _held = remove_all();
    process::exit(status)
}
