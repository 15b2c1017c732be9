//! The thread that reads the inputs into pieces.

use anyhow::Result;
use mlir_syntax::Piece;

use super::ahead::Ahead;
use crate::recent;
use crate::report::without_panic;

/// What a piece counts for besides its text, so that tiny pieces are bounded too.
const BYTES_OF_A_PIECE: usize = 4 << 10;

/// A piece on its way, or what has become of it.
pub struct Job<T> {
    pub input: usize,
    pub bytes: usize,
    pub ends_input: bool,
    /// A hash that dumps with the same body share.
    pub key: Option<u128>,
    pub content: Result<T>,
}

/// Hands each piece of one input to `send`, until that gives `None`. A panic becomes the input's last job,
/// since the main thread would otherwise wait for ever.
pub fn read<I: Iterator<Item = Result<Piece>>>(
    (input, name): (usize, &str),
    open: impl FnOnce() -> I,
    ahead: &Ahead,
    send: impl Fn(Job<Piece>) -> Option<()>,
) -> Option<()> {
    let give = |content: Result<Piece>| {
        let bytes = BYTES_OF_A_PIECE + content.as_ref().map_or(0, |piece| piece.text().len());
        let ends_input = content.as_ref().map_or(true, Piece::is_last);
        let key = content.as_ref().ok().and_then(recent::key);
        ahead.add(bytes);
        send(Job { input, bytes, ends_input, key, content })
    };
    without_panic(name, || Ok(open().try_for_each(give))).unwrap_or_else(|error| give(Err(error)))
}

#[test]
fn a_panic_ends_its_input_with_an_error() {
    let (sender, jobs) = std::sync::mpsc::channel();
    let pieces = || (0..3).map(|at| if at == 0 { Ok(Piece::new("x.a")) } else { panic!("broken") });
    read((0, "a.mlir"), pieces, &Ahead::default(), |job| sender.send(job).ok());
    let errors: Vec<_> = jobs.try_iter().map(|job| job.content.err().map(|error| error.to_string())).collect();
    assert_eq!(errors, [None, Some("a.mlir: stopped by a bug in this program: broken".into())]);
}
