//! Checks a document a few pieces at a time, and bounds the memory of its trees.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use super::{File, KEPT, QUICK};

impl File {
    /// Whether checking it takes so long that it had better wait for a pause in typing.
    pub(crate) fn is_slow_to_check(&self) -> bool {
        self.is_far_from_checked() || (self.was_test.get() && self.len() > QUICK)
    }

    /// Whether checking the rest of it would keep the client waiting.
    pub(crate) fn is_far_from_checked(&self) -> bool {
        let mut unchecked =
            (self.first_unchecked..self.pieces.len()).map(|at| self.piece(at)).filter(|it| !it.is_checked());
        let mut sum = 0;
        unchecked.any(|piece| {
            sum += piece.span().len();
            sum > QUICK
        })
    }

    /// Checks a few more pieces. Returns whether all are checked.
    pub(crate) fn check_some(&mut self) -> bool {
        let mut done = 0;
        while self.first_unchecked < self.pieces.len() && done <= QUICK {
            let piece = self.piece(self.first_unchecked);
            if !piece.is_checked() {
                done += piece.span().len();
                self.check(self.first_unchecked);
            }
            self.first_unchecked += 1;
        }
        self.first_unchecked == self.pieces.len()
    }

    fn check(&mut self, index: usize) {
        let (open, piece) = (self.piece(index), &self.pieces[index]);
        // A module that is most of its file is what the next request will be about.
        if self.len() <= KEPT || open.span().len() > self.len() / 2 || open.digest.last_use.get().is_some() {
            open.check();
            return;
        }
        let hash = self.by_body.hasher().hash_one(piece.body());
        let twin = self.by_body.get(&hash).filter(|&&twin| twin < self.pieces.len());
        match twin.and_then(|&twin| self.digests[twin].for_same_body(&self.pieces[twin], piece)) {
            Some(digest) => self.digests[index] = digest,
            None => {
                open.digest_fully();
                self.pieces.release(index);
                self.by_body.insert(hash, index);
            }
        }
    }

    /// Frees the trees that have gone unused the longest.
    pub(crate) fn trim(&mut self) {
        if self.len() <= KEPT {
            return;
        }
        let mut used: Vec<usize> =
            (0..self.pieces.len()).filter(|&at| self.digests[at].last_use.get().is_some()).collect();
        used.sort_by_key(|&at| Reverse(self.digests[at].last_use.get()));
        let mut kept = 0;
        for at in used.into_iter().skip(1) {
            kept += self.pieces[at].text().len();
            if kept > KEPT {
                self.digests[at].last_use.take();
                self.pieces.release(at);
            }
        }
    }
}
