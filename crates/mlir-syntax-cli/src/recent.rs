//! Remembers the results for recent pieces, since most dumps of a log repeat an earlier one.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mlir_syntax::Piece;
use xxhash_rust::xxh3::xxh3_128;

/// What an entry counts for besides its result.
const BYTES_OF_AN_ENTRY: usize = 128;

const MOST_BYTES: usize = 24 << 20;

/// What dumps with the same body share. Any other piece has none.
pub fn key(piece: &Piece) -> Option<u128> {
    piece.header().map(|_| xxh3_128(piece.body()))
}

/// Results by the body of their piece. The oldest go first, so memory does not grow with the log.
pub struct Recent<T>(Mutex<Entries<T>>);

struct Entries<T> {
    by_hash: HashMap<u128, Arc<OnceLock<T>>>,
    /// Each hash with the size of its result, oldest first.
    order: VecDeque<(u128, usize)>,
    bytes: usize,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::new(Entries { by_hash: HashMap::new(), order: VecDeque::new(), bytes: 0 }))
    }
}

impl<T: Clone> Recent<T> {
    /// The result for a recent dump with the same body, or else that of `work`, whose size in bytes
    /// `size` tells. It must not depend on the piece's header or on its place in the file.
    pub fn get(&self, piece: &Piece, work: impl FnOnce() -> T, size: impl FnOnce(&T) -> usize) -> T {
        let Some(hash) = key(piece) else { return work() };
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = lock().by_hash.entry(hash).or_default().clone();
        let mut is_new = false;
        // No lock is held during `work`: while that waits for other threads, this one may take up an equal dump.
        let result = cell.get().unwrap_or_else(|| {
            let result = work();
            cell.get_or_init(|| {
                is_new = true;
                result
            })
        });
        if is_new {
            let (bytes, mut entries) = (BYTES_OF_AN_ENTRY + size(result), lock());
            entries.order.push_back((hash, bytes));
            entries.bytes += bytes;
            while entries.bytes > MOST_BYTES
                && entries.order.len() > 1
                && let Some((oldest, bytes)) = entries.order.pop_front()
            {
                entries.by_hash.remove(&oldest);
                entries.bytes -= bytes;
            }
        }
        result.clone()
    }
}
