//! Removes temporary files and folders when the user presses Ctrl-C.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, io, process};

/// What a shell reports for a program that SIGINT ended.
const INTERRUPTED: i32 = 130;

fn paths() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While it lives, Ctrl-C removes its path.
pub struct Guard(PathBuf);

/// Makes a temporary file or folder, so that no moment is left in which Ctrl-C would miss it.
pub fn guard<T: AsRef<Path>>(make: impl FnOnce() -> io::Result<T>) -> io::Result<(Guard, T)> {
    static HANDLER: Once = Once::new();
    // Without a handler, the work itself still succeeds.
    HANDLER.call_once(|| drop(ctrlc::set_handler(|| clean_up_and_exit(INTERRUPTED))));
    let mut paths = paths();
    let temporary = make()?;
    paths.push(temporary.as_ref().into());
    Ok((Guard(temporary.as_ref().into()), temporary))
}

/// Ctrl-C waits until `work` is done.
pub fn hold_off<T>(work: impl FnOnce() -> T) -> T {
    let _paths = paths();
    work()
}

impl Drop for Guard {
    fn drop(&mut self) {
        paths().retain(|path| *path != self.0);
    }
}

pub fn clean_up_and_exit(status: i32) -> ! {
    let paths = paths();
    for path in paths.iter() {
        let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    }
    process::exit(status)
}
