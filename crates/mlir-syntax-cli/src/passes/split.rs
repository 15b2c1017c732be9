//! `--split`

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use mlir_syntax::log::Step;
use mlir_syntax_host::files::{FileId, identity};
use mlir_syntax_host::write;

use super::Filter;
use super::log::{Action, Log};
use crate::input::Input;

/// Of a pass or a symbol in a file's name, which most systems limit to 255 bytes.
const LONGEST_PART: usize = 80;

pub struct Split<'a> {
    folder: &'a Path,
    filter: &'a Filter,
    /// The files that are being read.
    inputs: HashSet<FileId>,
}

impl<'a> Split<'a> {
    pub fn new(folder: &'a Path, log: &Log, filter: &'a Filter) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(Self { folder, filter, inputs: log.files.iter().filter_map(|file| identity(file.argument())).collect() })
    }
}

impl Action for Split<'_> {
    fn step(&mut self, step: Step, _: &Input, _: &mut dyn Write) -> Result<ControlFlow<()>> {
        if self.filter.wants(&step) {
            let path = self.folder.join(file_name(&step));
            let is_log = identity(&path).is_some_and(|file| self.inputs.contains(&file));
            ensure!(!is_log, "{}: this is the log, and a dump would replace it", path.display());
            write::new_file(&path, |out| out.write_all(&step.text()))?;
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// As `00012-after-cse-main.mlir`. Only letters, digits, `-` and `_` come from the log.
fn file_name(step: &Step) -> String {
    let harmless = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let part = |text: &str| String::from('-') + &text.chars().take(LONGEST_PART).map(harmless).collect::<String>();
    let symbol = step.header.symbol.as_ref().or(step.symbol.as_ref()).map(|symbol| part(symbol));
    format!("{:05}-{}{}{}.mlir", step.index, step.header.when, part(step.name()), symbol.unwrap_or_default())
}
