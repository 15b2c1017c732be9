//! Reads a lit test: its RUN lines, the FileCheck calls in them, and the directives that each call sees.
//!
//! A [`Test`] spans a whole file, since the RUN lines at the top govern every case below. All its
//! offsets count from the start of the file.
//!
//! ```
//! use mlir_syntax::lit::Test;
//!
//! let text = "\
//! // RUN: acme-opt %s | FileCheck %s
//! // CHECK: %[[SUM:.*]] = acme.add
//! // CHECK-NXT: acme.print
//! // CHECK: return %[[SUM]]
//! ";
//! let test = Test::new([text]).unwrap();
//!
//! let dead = &test.diagnostics()[0];
//! assert_eq!((&text[dead.span()], dead.fix()), ("CHECK-NXT:", Some("CHECK-NEXT:")));
//!
//! let sum = test.variable_at(text.rfind("SUM").unwrap()).unwrap();
//! assert_eq!(sum.definitions().next().unwrap().line(), "// CHECK: %[[SUM:.*]] = acme.add");
//! assert_eq!(sum.rename("TOTAL")?.len(), 2);
//! # Ok::<(), mlir_syntax::RenameError>(())
//! ```

mod call;
mod checklist;
mod dead;
mod directive;
mod failure;
mod findings;
mod links;
mod numeric;
mod occurrence;
mod pattern;
mod prose;
mod recapture;
mod regex;
mod rule;
mod script;
mod silence;
mod slips;
mod spelling;
mod symbols;
mod test;
mod update;
mod variables;
mod vocabulary;

pub use rule::RULES;
pub use test::{Test, TestReader};
pub use update::{Note, Only, Update, Updated};
pub use variables::Variable;
