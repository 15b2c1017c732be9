//! Reads a pass log, and tells which pass changed what.
//!
//! A log is what a compiler prints with `--mlir-print-ir-after-all` or `--mlir-print-ir-before-all`:
//! a row of dumps, each a header and one operation.
//!
//! ```
//! use mlir_syntax::PieceReader;
//! use mlir_syntax::diff::{Code, Locations};
//! use mlir_syntax::log::History;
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
//! let (mut history, mut steps) = (History::default(), Vec::new());
//! for piece in PieceReader::new(log.as_bytes()) {
//!     let piece = piece?;
//!     steps.extend(history.push(&piece, Code::read(&piece, Locations::Ignored)));
//! }
//! steps.extend(history.finish());
//!
//! assert_eq!((steps[0].changed, steps[1].changed), (None, Some(true)));
//! assert_eq!(steps[1].diff(0)[0].lines[0].text, "  %0 = acme.unused");
//! # Ok::<(), mlir_syntax::source::ReadError>(())
//! ```

mod header;
mod history;
mod identify;
mod program;
mod sketch;
mod step;

pub use header::{Header, When};
pub use history::History;
pub use step::Step;
