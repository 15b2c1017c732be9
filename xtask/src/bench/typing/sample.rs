//! Picks the functions to retype.

use std::path::Path;

use anyhow::{Result, ensure};
use mlir_syntax::format::Formatter;
use mlir_syntax::{Operation, Piece};

use crate::pieces;

/// Nobody types a function with more lines, or a line with more bytes.
const MOST_LINES: usize = 80;
const LONGEST_LINE: usize = 400;

pub struct Function {
    /// Its file and line.
    pub place: String,
    /// Without their indents.
    pub lines: Vec<String>,
    /// The indices of the lines on which an operation starts.
    pub starts: Vec<usize>,
    pub has_wrapped_operation: bool,
}

impl Function {
    /// `None` if nobody would type it, or if it does not parse alone.
    pub fn new(text: &str, place: String) -> Option<Self> {
        let lines: Vec<String> = text.lines().map(|line| line.trim().into()).collect();
        let is_typed = |line: &String| line.len() <= LONGEST_LINE && !line.contains(char::is_control);
        let piece = Piece::new(text);
        let fits = (3..=MOST_LINES).contains(&lines.len()) && lines.iter().all(is_typed);
        (fits && Formatter::default().edits(&piece).is_ok()).then(|| {
            let starts = starts(&piece);
            let goes_on = |line: &str| !line.is_empty() && !line.starts_with(['/', '^', '}']);
            let has_wrapped_operation = (0..lines.len()).any(|at| goes_on(&lines[at]) && !starts.contains(&at));
            Self { place, lines, starts, has_wrapped_operation }
        })
    }
}

/// The indices of the lines on which an operation starts.
pub fn starts(piece: &Piece) -> Vec<usize> {
    let mut lines: Vec<_> = piece.document().walk().map(|it| piece.position(it.span().start).line - 1).collect();
    lines.dedup();
    lines
}

/// One function from each of `count` files that are drawn at random, so that no file of thousands outweighs the
/// rest. If there are fewer files, they are drawn again.
pub fn under(folder: &Path, count: usize, seed: u64) -> Result<Vec<Function>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut files = pieces::under(folder)?;
    random.shuffle(&mut files);
    let (mut sample, mut spare) = (Vec::new(), Vec::new());
    for (path, pieces) in &files {
        let mut functions: Vec<_> = pieces.iter().flat_map(|piece| functions_of(path, piece)).collect();
        random.shuffle(&mut functions);
        sample.extend(functions.pop());
        spare.extend(functions);
        if sample.len() == count {
            break;
        }
    }
    random.shuffle(&mut spare);
    sample.extend(spare.into_iter().take(count - sample.len()));
    ensure!(!sample.is_empty(), "{}: found no function", folder.display());
    Ok(sample)
}

/// A function defines a symbol and has a body, in which no operation does both.
fn functions_of(path: &Path, own: &pieces::Piece) -> Vec<Function> {
    let piece = Piece::new(&*own.text);
    let has_named_body = |it: Operation| it.symbol().is_some() && it.regions().next().is_some();
    let functions = piece.document().walk().filter(|&it| has_named_body(it));
    let innermost =
        functions.filter(|it| it.walk().filter(|&inner| inner.span() != it.span()).all(|it| !has_named_body(it)));
    let function = |operation: Operation| {
        let (span, at) = (operation.span(), piece.position(operation.span().start));
        // Its first indent stays, since those of the other lines tell their meaning only beside it.
        let start = own.text[..span.start].trim_end_matches([' ', '\t']).len();
        Function::new(&own.text[start..span.end], format!("{}:{}", path.display(), own.first_line + at.line - 1))
    };
    innermost.filter_map(function).collect()
}
