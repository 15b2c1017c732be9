//! Pieces from a stream.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::mem;
use std::path::Path;

use super::Piece;
use crate::Position;
use crate::source::{self, MAX_LEN, ReadError};
use crate::text::memory;
use crate::text::split::clean::{CHUNK, Cleaner};
use crate::text::split::{Context, Splitter};

/// Reads a file or a stream of any length piece by piece, and gives each as soon as the next starts.
///
/// There is at least one piece, and nothing after an error.
///
/// ```
/// use mlir_syntax::PieceReader;
///
/// let text = "%a = acme.one\n// -----\n%a = acme.two %b\n";
/// let pieces = PieceReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert!(pieces[0].document().diagnostics().is_empty());
/// let undefined = &pieces[1].document().diagnostics()[0];
/// assert_eq!(pieces[1].position(undefined.span().start).line, 3);
/// # Ok::<(), mlir_syntax::source::ReadError>(())
/// ```
#[derive(Debug)]
pub struct PieceReader<R> {
    reader: BufReader<R>,
    /// The text that is read and not yet given.
    text: Vec<u8>,
    context: Context,
    cleaner: Option<Cleaner>,
    next: (u64, Position),
    memory_limit: u64,
    is_complete: bool,
    is_done: bool,
}

impl PieceReader<File> {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        if path.as_ref().is_dir() {
            return Err(ReadError::Folder);
        }
        Ok(Self::new(File::open(path)?))
    }
}

impl<R: Read> PieceReader<R> {
    /// It has a buffer of its own.
    pub fn new(reader: R) -> Self {
        Self {
            reader: BufReader::with_capacity(CHUNK, reader),
            text: Vec::new(),
            context: Context::default(),
            cleaner: None,
            next: (0, Position { line: 1, column: 1 }),
            memory_limit: u64::MAX,
            is_complete: false,
            is_done: false,
        }
    }

    /// Refuses a piece that would take more than this many bytes once parsed, without reading all of it.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Takes a log's colour codes out of the pieces, and the prefix that a logger has put before each line.
    /// Positions and [`Piece::offset`] are still those of the file. A file of IR is left as it is.
    ///
    /// ```
    /// use mlir_syntax::{PieceReader, Position};
    ///
    /// let log = "9.5 | // -----// IR Dump After CSE (cse) //----- //\n10.25 | acme.global @g\n";
    /// let piece = PieceReader::new(log.as_bytes()).clean_logs().next().unwrap()?;
    /// assert_eq!(piece.body(), b"\nacme.global @g\n");
    /// assert_eq!(piece.position(piece.text().len() - 3), Position { line: 2, column: 21 });
    /// # Ok::<(), mlir_syntax::source::ReadError>(())
    /// ```
    #[must_use]
    pub fn clean_logs(self) -> Self {
        Self { cleaner: Some(Cleaner::default()), ..self }
    }

    fn read_piece(&mut self) -> Result<Piece, ReadError> {
        let mut splitter = Splitter::new(self.context.clone());
        // Each estimate reads all the text. So the first waits until ordinary code could pass the limit, and they grow rarer.
        let mut estimate_at = (self.memory_limit / memory::BYTES_PER_BYTE_OF_CODE).saturating_add(2 * CHUNK as u64);
        let end = loop {
            // A piece that ends with the text so far may be the last, or not.
            let end = splitter.find_end(&self.text, self.is_complete);
            if let Some(end) = end {
                while end == self.text.len() && !self.is_complete {
                    self.read_line()?;
                }
                break end;
            }
            if self.text.len() as u64 > estimate_at || self.text.len() > MAX_LEN {
                self.check_size(self.text.len())?;
                estimate_at += estimate_at / 4;
            }
            self.read_line()?;
        };
        if end as u64 > self.memory_limit / memory::MOST_BYTES_PER_BYTE || end > MAX_LEN {
            self.check_size(end)?;
        }
        let rest = self.text.split_off(end);
        let mut text = mem::replace(&mut self.text, rest);
        text.shrink_to_fit();
        let (found, context) = splitter.finish();
        let (offset, start) = self.next;
        let context = mem::replace(&mut self.context, context);
        let mut piece =
            Piece { offset, start, is_last: self.text.is_empty(), ..Piece::split_off(text, found, context) };
        if let Some(Cleaner { removals, .. }) = &mut self.cleaner {
            let mut later = removals.split_off(removals.partition_point(|removal| removal.at < end));
            later.iter_mut().for_each(|removal| removal.at -= end);
            piece.removals = mem::replace(removals, later);
        }
        self.next = piece.end();
        Ok(piece)
    }

    /// Reads a line, or a part of a long one.
    fn read_line(&mut self) -> Result<(), ReadError> {
        let is_at_start = self.next.0 == 0 && self.text.len() < 4;
        self.text.try_reserve(CHUNK.min(self.text.len())).map_err(std::io::Error::from)?;
        self.is_complete = 0
            == match &mut self.cleaner {
                Some(cleaner) => cleaner.read_line(&mut self.reader, &mut self.text)?,
                None => (&mut self.reader).take(CHUNK as u64).read_until(b'\n', &mut self.text)?,
            };
        if is_at_start { source::refuse_other_formats(&self.text) } else { Ok(()) }
    }

    fn check_size(&self, len: usize) -> Result<(), ReadError> {
        if len > MAX_LEN {
            return Err(ReadError::TooLarge);
        }
        if memory::estimate(&self.text[..len]) > self.memory_limit {
            return Err(ReadError::OverMemoryLimit { line: self.next.1.line });
        }
        Ok(())
    }
}

impl<R: Read> Iterator for PieceReader<R> {
    type Item = Result<Piece, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let piece = (!self.is_done).then(|| self.read_piece())?;
        self.is_done = piece.as_ref().map_or(true, Piece::is_last);
        Some(piece)
    }
}
