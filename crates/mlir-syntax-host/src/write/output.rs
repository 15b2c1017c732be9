//! A file that the user names for a command's result.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::identity;

/// A format of output, and how to know an earlier output of that format.
pub struct Kind {
    /// For messages, as "a web page".
    pub name: &'static str,
    /// The extensions that such a file has.
    pub extensions: &'static [&'static str],
    /// Whether a file with another extension is of this kind, by its first bytes.
    pub starts_so: fn(&[u8]) -> bool,
}

/// A place that a result may be written to. `-` is standard output.
pub struct Output(PathBuf);

impl Output {
    /// Refuses a path that leads to one of the inputs, where `-` is standard input, or to a file of another
    /// kind. The latter is what `--html a.log b.log` asks for. Call this before the work, so that a
    /// refusal comes at once.
    pub fn new<'a>(path: &Path, kind: &Kind, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let shown = path.display();
        if path != Path::new("-") && path.is_file() {
            let own = identity(path);
            let is_input = inputs.into_iter().any(|input| own.is_some() && identity(input) == own);
            ensure!(!is_input, "{shown}: this is an input, and the output would replace it");
            let is_same_kind = kind.fits(path).with_context(|| format!("cannot read {shown}"))?;
            ensure!(is_same_kind, "{shown}: this file is not {}, so it was not replaced", kind.name);
        }
        Ok(Self(path.into()))
    }

    /// As the user gave it.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether it is standard output, a pipe or a device.
    pub fn is_stream(&self) -> bool {
        self.0 == Path::new("-") || fs::metadata(&self.0).is_ok_and(|it| !it.is_file() && !it.is_dir())
    }

    /// As [`file`](super::file).
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.0 == Path::new("-") { Ok(super::buffered(io::stdout(), fill)?) } else { super::file(&self.0, fill) }
    }
}

impl Kind {
    /// A link's own name says nothing of the file that would be lost.
    fn fits(&self, path: &Path) -> io::Result<bool> {
        let (target, mut start) = (path.canonicalize()?, Vec::new());
        File::open(path)?.take(1024).read_to_end(&mut start)?;
        let has_extension = |own: &&str| target.extension().is_some_and(|it| it.eq_ignore_ascii_case(own));
        Ok(start.is_empty() || self.extensions.iter().any(has_extension) || (self.starts_so)(&start))
    }
}
