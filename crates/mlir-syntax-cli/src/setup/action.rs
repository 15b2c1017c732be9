//! One change to the file system: whether it may be made, making it, and saying so.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mlir_syntax_host::write;

pub enum Action {
    Write(PathBuf, Vec<u8>),
    /// Saves content that is about to be changed or removed, and that the user may have edited.
    KeepCopy {
        of: PathBuf,
        to: PathBuf,
        content: Vec<u8>,
    },
    Remove(PathBuf),
    Move(PathBuf, PathBuf),
}

impl Action {
    /// Fails if the files are not ours to change. Root could change a read-only file, and a rename
    /// could replace one, but the user or a tool such as Nix made it so on purpose.
    pub fn check(&self) -> Result<()> {
        let (Self::Write(path, _) | Self::KeepCopy { to: path, .. } | Self::Remove(path) | Self::Move(path, _)) = self;
        let attempt = || {
            let nearest = path.ancestors().find(|part| part.symlink_metadata().is_ok()).unwrap_or(path);
            let name = |part: &Path| if part == path { "it".into() } else { part.display().to_string() };
            ensure!(nearest.exists(), "{} is a link that leads nowhere", name(nearest));
            let target = nearest.canonicalize()?;
            let folder = match self {
                _ if nearest != path => &target,
                Self::Write(..) => target.parent().unwrap_or(&target),
                _ => path.parent().unwrap_or(path),
            };
            for part in [nearest, folder] {
                ensure!(!fs::metadata(part)?.permissions().readonly(), "{} is read-only", name(part));
            }
            // Permission bits do not tell of another owner, or of a read-only mount.
            tempfile::tempfile_in(folder).with_context(|| format!("no file can be made in {}", folder.display()))?;
            if nearest == path && fs::metadata(path)?.is_file() && matches!(self, Self::Write(..)) {
                File::options().write(true).open(path)?;
            }
            Ok(())
        };
        attempt().with_context(|| format!("cannot change {}", path.display()))
    }

    /// Folders that it empties are removed, up to `base`.
    pub fn carry_out(&self, base: &Path) -> Result<()> {
        match self {
            Self::Write(path, bytes) | Self::KeepCopy { to: path, content: bytes, .. } => {
                let folder = path.parent().unwrap_or(base);
                fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
                write::file(path, |out| out.write_all(bytes))
            }
            Self::Move(from, to) => fs::rename(from, to).with_context(|| format!("cannot move {}", from.display())),
            Self::Remove(path) => {
                fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
                // This fails at the first folder that holds anything else.
                let _ = path.ancestors().skip(1).take_while(|&folder| folder != base).try_for_each(fs::remove_dir);
                Ok(())
            }
        }
    }

    pub fn describe(&self, dry_run: bool) -> String {
        let [write, keep, remove, rename] = match dry_run {
            true => ["would write", "would keep", "would remove", "would move"],
            false => ["wrote", "kept", "removed", "moved"],
        };
        match self {
            Self::Write(path, _) => format!("{write} {}", path.display()),
            Self::KeepCopy { of, to, .. } => {
                format!("{keep} a copy of {}, which you may have edited, as {}", of.display(), to.display())
            }
            Self::Remove(path) => format!("{remove} {}", path.display()),
            Self::Move(from, to) => format!("{rename} {} to {}", from.display(), to.display()),
        }
    }
}
