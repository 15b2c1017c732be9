//! `--split`

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use mlir_syntax::Piece;
use mlir_syntax::log::{History, Step};
use mlir_syntax_host::files::{FileId, identity};
use mlir_syntax_host::write;

use super::{Action, pass_name};
use crate::input::Input;

/// Of a pass or a symbol in a file's name, which most systems limit to 255 bytes.
const LONGEST_PART: usize = 80;

pub struct Split<'a> {
    folder: &'a Path,
    log: Option<FileId>,
    /// The text of each dump whose step has not come yet, by index.
    texts: HashMap<usize, Vec<u8>>,
}

impl<'a> Split<'a> {
    pub fn new(folder: &'a Path, log: &Input) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(Self { folder, log: identity(log.argument()), texts: HashMap::new() })
    }
}

impl Action for Split<'_> {
    fn dump(&mut self, index: usize, piece: Piece, _: &History) {
        self.texts.insert(index, piece.text().into());
    }

    fn step(&mut self, step: Step, is_wanted: bool, _: &mut dyn Write) -> Result<ControlFlow<()>> {
        if let Some(text) = self.texts.remove(&step.index).filter(|_| is_wanted) {
            let path = self.folder.join(file_name(&step));
            let is_log = self.log.is_some() && identity(&path) == self.log;
            ensure!(!is_log, "{}: this is the log, and a dump would replace it", path.display());
            write::new_file(&path, |out| out.write_all(&text))?;
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// As `00012-after-cse-main.mlir`. Only letters, digits, `-` and `_` come from the log.
fn file_name(step: &Step) -> String {
    let harmless = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let part = |text: &str| String::from('-') + &text.chars().take(LONGEST_PART).map(harmless).collect::<String>();
    let symbol = step.header.symbol.as_ref().or(step.symbol.as_ref()).map(|symbol| part(symbol));
    format!(
        "{:05}-{}{}{}.mlir",
        step.index,
        step.header.when,
        part(pass_name(&step.header)),
        symbol.unwrap_or_default()
    )
}
