//! `--split`

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};
use mlir_syntax::Piece;
use mlir_syntax::log::{History, Step};

use super::{Action, pass_name};

/// Of a pass or a symbol in a file's name, which most systems limit to 255 bytes.
const LONGEST_PART: usize = 80;

pub struct Split<'a> {
    folder: &'a Path,
    /// The text of each dump whose step has not come yet, by index.
    texts: HashMap<usize, Vec<u8>>,
}

impl<'a> Split<'a> {
    pub fn new(folder: &'a Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(Self { folder, texts: HashMap::new() })
    }
}

impl Action for Split<'_> {
    fn dump(&mut self, index: usize, piece: Piece, _: &History) {
        self.texts.insert(index, piece.text().into());
    }

    fn step(&mut self, step: Step, is_wanted: bool, _: &mut dyn Write) -> Result<ControlFlow<()>> {
        if let Some(text) = self.texts.remove(&step.index).filter(|_| is_wanted) {
            let path = self.folder.join(file_name(&step));
            // A link of that name is replaced, not followed. What cannot be removed fails the next line.
            let _ = fs::remove_file(&path);
            let written = File::create_new(&path).and_then(|mut file| file.write_all(&text));
            written.with_context(|| format!("cannot write {}", path.display()))?;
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
