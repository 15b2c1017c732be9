//! The operating system, as a value: the rules of each can then be tested on any.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::HomeDirError;

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    /// The BSDs have the same rules.
    Linux,
    MacOs,
    Windows,
}

impl System {
    pub const HERE: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::MacOs,
        _ => Self::Linux,
    };
}

/// Refuses a relative folder, which would have setup write into the current one.
pub fn absolute(folder: Result<PathBuf, HomeDirError>) -> Result<PathBuf> {
    folder.ok().filter(|folder| folder.is_absolute()).context("cannot find the home folder; set HOME")
}
