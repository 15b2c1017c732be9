//! Bounds memory, by limiting how much text is read and not yet printed.

use std::sync::{Condvar, Mutex, PoisonError};

/// The limit, for each thread.
const BYTES_AHEAD: usize = 2 << 20;

/// Pieces that are longer than that may still go three at a time, up to this much text together.
/// Otherwise a log of large dumps would use one thread.
const MOST_BYTES_AHEAD: usize = 64 << 20;

/// How many bytes are read and not yet printed.
#[derive(Default)]
pub struct Ahead(Mutex<usize>, Condvar);

impl Ahead {
    /// Waits for room. A piece that is larger than all of it goes alone.
    pub fn add(&self, bytes: usize) {
        let room = (BYTES_AHEAD * rayon::current_num_threads()).max((3 * bytes).min(MOST_BYTES_AHEAD));
        let ahead = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let ahead = self.1.wait_while(ahead, |ahead| *ahead > 0 && *ahead + bytes > room);
        *ahead.unwrap_or_else(PoisonError::into_inner) += bytes;
    }

    pub fn remove(&self, bytes: usize) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) -= bytes;
        self.1.notify_one();
    }
}
