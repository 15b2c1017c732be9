//! Keeps up with the project on disk: its settings and its `.td` files.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use lsp_types::MessageType;
use lsp_types::request::{CodeLensRefresh, Request as _};
use mlir_tablegen::Definitions;

use super::Server;
use crate::workers::{Reporter, definitions};

/// How often the settings files are read again. They are few and short.
pub(super) const REVIEW_INTERVAL: Duration = Duration::from_secs(1);

/// Of the problems of `.td` files, no more are logged at a time.
const MAX_PROBLEMS: usize = 100;

/// What the server last saw of the project.
pub(super) struct Project {
    reviewed: Instant,
    /// The faults of settings files that the user has been shown.
    faults: BTreeSet<String>,
    definition_folders: Option<Vec<PathBuf>>,
    watcher: Sender<Vec<PathBuf>>,
}

impl Project {
    pub(super) fn new(report: Reporter) -> Self {
        let watcher = definitions::watch(report);
        Self { reviewed: Instant::now(), faults: BTreeSet::new(), definition_folders: None, watcher }
    }
}

impl Server {
    pub(super) fn review_settings_if_due(&mut self) {
        if self.project.reviewed.elapsed() >= REVIEW_INTERVAL {
            self.review_settings();
        }
    }

    pub(super) fn review_settings(&mut self) {
        let Some(client) = self.client.as_ref().filter(|_| !self.shut_down) else { return };
        let (review, project) = (self.workspace.review_settings(), &mut self.project);
        for fault in review.faults.difference(&project.faults) {
            self.outbox
                .show(MessageType::ERROR, &format!("{fault}. These settings are ignored until that is corrected."));
        }
        (project.faults, project.reviewed) = (review.faults, Instant::now());
        if !review.affected.is_empty() && client.refreshes_lenses {
            self.outbox.ask(CodeLensRefresh::METHOD, None);
        }
        self.unchecked.extend(review.affected);
        if project.definition_folders.as_ref() != Some(&review.definition_folders) {
            // The worker ends only with this sender.
            project.watcher.send(review.definition_folders.clone()).ok();
            project.definition_folders = Some(review.definition_folders);
        }
    }

    pub(super) fn take_definitions(&mut self, definitions: Result<Arc<Definitions>, String>) {
        let new = match definitions {
            Ok(new) => new,
            Err(bug) => return self.outbox.log(MessageType::ERROR, &format!("the .td files could not be read: {bug}")),
        };
        let old: BTreeSet<_> = self.workspace.definitions.problems().iter().map(ToString::to_string).collect();
        let problems = new.problems().iter().map(ToString::to_string).filter(|problem| !old.contains(problem));
        problems.take(MAX_PROBLEMS).for_each(|problem| self.outbox.log(MessageType::WARNING, &problem));
        if !new.files().is_empty() {
            let summary = format!("read {} definitions from {} .td files", new.iter().count(), new.files().len());
            self.outbox.log(MessageType::INFO, &summary);
        }
        self.workspace.definitions = new;
    }
}
