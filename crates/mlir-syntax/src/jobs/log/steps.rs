//! The steps of a log, from its bytes.

use std::collections::BTreeMap;
use std::io::Read;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::{History, Message, Step};
use crate::diff::{Code, Locations};
use crate::source::ReadError;
use crate::{Piece, PieceReader};

/// Most dumps repeat a recent one. So many bytes of them are remembered, and not parsed again.
const MOST_REMEMBERED: usize = 8 << 20;

/// The step of each dump of a log, in order. The log may have colour codes, or a prefix on each line.
pub struct Steps<P> {
    pieces: P,
    locations: Locations,
    /// `None` once the log has ended.
    history: Option<History>,
    /// By their index.
    settled: BTreeMap<usize, Step>,
    given: usize,
    stray: Vec<Message>,
    recent: HashMap<u128, Code>,
    recent_bytes: usize,
}

impl<R: Read> Steps<PieceReader<R>> {
    /// Reads no more of the log than the next step needs.
    pub fn new(log: R, locations: Locations) -> Self {
        Self::of_pieces(PieceReader::new(log).clean_logs(), locations)
    }
}

impl<P> Steps<P> {
    /// As [`new`](Steps::new), from any pieces, such as those of the files that [`dumps_in_order`](super::dumps_in_order) gives.
    pub fn of_pieces(pieces: P, locations: Locations) -> Self {
        let (settled, given, stray, recent, recent_bytes) = Default::default();
        let history = Some(History::default());
        Self { pieces, locations, history, settled, given, stray, recent, recent_bytes }
    }

    /// Once the log has ended, the messages that were printed outside any pass that it shows.
    pub fn stray_messages(&self) -> &[Message] {
        &self.stray
    }
}

impl<P: Iterator<Item = Result<Piece, ReadError>>> Iterator for Steps<P> {
    type Item = Result<Step, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(step) = self.settled.remove(&(self.given + 1)) {
                self.given += 1;
                return Some(Ok(step));
            }
            let steps = match self.pieces.next() {
                Some(Ok(piece)) => {
                    if self.recent_bytes > MOST_REMEMBERED {
                        (self.recent, self.recent_bytes) = Default::default();
                    }
                    let code = self.recent.entry(xxh3_128(piece.body())).or_insert_with(|| {
                        self.recent_bytes += piece.text().len();
                        Code::read(&piece, self.locations)
                    });
                    self.history.as_mut()?.push(&piece, code.clone())
                }
                Some(Err(error)) => return Some(Err(error)),
                None => {
                    let steps;
                    (steps, self.stray) = self.history.take()?.finish_with_messages();
                    steps
                }
            };
            self.settled.extend(steps.into_iter().map(|step| (step.index, step)));
        }
    }
}
