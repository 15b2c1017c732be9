//! Reads the project's `.td` files, and reads them again when one changes.
//!
//! It looks for changes itself, since not every editor watches files, and none watches an installed LLVM.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use mlir_tablegen::{Definitions, find_files};

use super::{Report, Reporter};
use crate::guard::catching;

/// How often the files that were read are looked at.
const INTERVAL: Duration = Duration::from_secs(1);

/// An editor opens several documents at its start, and each may add a folder. This pause ends such a burst.
const BURST: Duration = Duration::from_millis(50);

/// Between two walks that look for new files, it rests this many times as long as a walk takes.
const REST: u32 = 200;

/// A file's time may lag behind the clock by this much.
const CLOCK_LAG: Duration = Duration::from_millis(50);

/// Starts the worker. It reads the folders that were last sent, and ends with the sender.
pub(crate) fn watch(report: Reporter) -> Sender<Vec<PathBuf>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut wanted, mut watched) = (None, None::<Watched>);
        loop {
            match receiver.recv_timeout(if wanted.is_some() { BURST } else { INTERVAL }) {
                Ok(folders) => wanted = Some(folders),
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(folders) =
                        wanted.take().or_else(|| Some(watched.take_if(Watched::has_changed)?.folders))
                    {
                        watched = Some(Watched::read(folders, &report));
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    });
    sender
}

/// The time and the length of a file, if it is there.
type Stamp = Option<(SystemTime, u64)>;

struct Watched {
    folders: Vec<PathBuf>,
    stamps: Vec<(PathBuf, Stamp)>,
    /// The `.td` files in the folders, whether they were read or not.
    listing: Vec<PathBuf>,
    next_walk: Instant,
    was_written_meanwhile: bool,
}

impl Watched {
    fn read(folders: Vec<PathBuf>, report: &Reporter) -> Self {
        let start = SystemTime::now() - CLOCK_LAG;
        let definitions = catching(|| Arc::new(Definitions::of_project(&folders)));
        report(Report::Definitions(definitions.clone()));
        let (listing, next_walk) = walk(&folders);
        let mut files = [definitions.as_ref().map_or(&[][..], |it| it.files()), &listing].concat();
        files.sort();
        files.dedup();
        let stamps: Vec<_> = files.into_iter().map(|file| (file.clone(), stamp(&file))).collect();
        let reading = start..SystemTime::now();
        let was_written_meanwhile = stamps.iter().any(|(_, it)| it.is_some_and(|(time, _)| reading.contains(&time)));
        Self { folders, stamps, listing, next_walk, was_written_meanwhile }
    }

    fn has_changed(&mut self) -> bool {
        if self.was_written_meanwhile || self.stamps.iter().any(|(file, old)| stamp(file) != *old) {
            return true;
        }
        Instant::now() >= self.next_walk && {
            let listing;
            (listing, self.next_walk) = walk(&self.folders);
            listing != self.listing
        }
    }
}

/// The files, and when to look for them next.
fn walk(folders: &[PathBuf]) -> (Vec<PathBuf>, Instant) {
    let start = Instant::now();
    (find_files(folders), start + start.elapsed() * REST)
}

fn stamp(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
