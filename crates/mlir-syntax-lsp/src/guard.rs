//! Keeps a bug that one request meets from ending the server.

use std::panic::{self, AssertUnwindSafe};

/// Does the work. If that panics, gives a message for the user.
///
/// What the work leaves behind stays usable: a request only fills caches, each in one step.
pub(crate) fn catching<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let cause = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        format!("this is a bug in mlir-syntax: {}", cause.unwrap_or("a panic"))
    })
}
