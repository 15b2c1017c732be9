//! Reads a pass log, and tells which pass changed what.
//!
//! A log is what a compiler prints with `--mlir-print-ir-after-all` or `--mlir-print-ir-before-all`:
//! a row of dumps, each a header and one operation.
//!
//! ```
//! use mlir_syntax::diff::{Locations, render};
//! use mlir_syntax::log::Steps;
//!
//! let log = "\
//! // -----// IR Dump After Inliner (inline) //----- //
//! module {
//!   acme.func @f {
//!     %0 = acme.unused
//!     acme.return
//!   }
//! }
//! // -----// IR Dump After CSE (cse) //----- //
//! acme.func @f {
//!   acme.return
//! }
//! ";
//! let steps = Steps::new(log.as_bytes(), Locations::Ignored).collect::<Result<Vec<_>, _>>()?;
//!
//! assert_eq!((steps[0].changed, steps[1].changed), (None, Some(true)));
//! assert_eq!((steps[1].name(), &*steps[1].subject()), ("cse", "acme.func @f"));
//! assert_eq!(steps[1].count("acme.unused"), [Some(1), Some(0)]);
//! assert!(render(["before", "after"], &steps[1].diff(0)).ends_with("\n-  %0 = acme.unused\n"));
//! # Ok::<(), mlir_syntax::source::ReadError>(())
//! ```
//!
//! A dump goes from `history`, which numbers it and gives it its messages, through `queue`, which holds it back
//! while `order` cannot yet tell which operation it shows, to `blame`, which compares it with the `program` so far.

mod against;
mod blame;
mod doubts;
mod folder;
mod header;
mod history;
mod identify;
mod messages;
mod numbering;
mod order;
mod program;
mod queue;
mod search;
mod sketch;
mod step;
mod steps;
mod totals;
mod trace;

pub use against::{Pairing, Run};
pub use folder::dumps_in_order;
pub use header::{Header, When};
pub use history::History;
pub use messages::{Message, Severity};
pub use numbering::Numbering;
pub use step::{Fault, Step};
pub use steps::Steps;
pub use trace::Trace;
